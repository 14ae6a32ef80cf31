//! Every command, for both doors.

use super::entry::Entry;

pub fn all() -> Vec<Entry> {
    vec![
        // Playing
        Entry::old("run", super::run::Args::execute),
        //
        Entry::of::<super::trace::Request>("trace"),
        Entry::of::<super::timeline::Request>("timeline"),
        // fight
        //
        // research
        //
        // explain
        //
        Entry::old("compare", super::compare::Args::execute),
        //
        Entry::old("sweep", super::sweep::Args::execute),
        //
        Entry::old("sensitivity", super::sensitivity::Args::execute),
        //
        Entry::of::<super::tune::Request>("tune"),
        //
        Entry::of::<super::check::Request>("check"),
        //
        super::scenario::entry(),
        //
        Entry::of::<super::import::Request>("import"),
        //
        Entry::of::<super::export::Request>("export"),
        //
        Entry::of::<super::save::Request>("save"),
        //
        // fit
        //
        Entry::of::<super::selector::Request>("selector"),
        //
        Entry::of::<super::zones::Request>("zones"),
        //
        super::odds::entry(),
    ]
}
