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
        Entry::old("import", super::import::Args::execute),
        //
        Entry::old("export", super::export::Args::execute),
        //
        Entry::old("save", super::save::Args::execute),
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
