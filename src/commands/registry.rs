//! Every command, for both doors.

use super::entry::Entry;

pub fn all() -> Vec<Entry> {
    vec![
        // Playing
        Entry::of::<super::run::Request>("run"),
        //
        Entry::of::<super::trace::Request>("trace"),
        Entry::of::<super::timeline::Request>("timeline"),
        super::fight::entry(),
        //
        Entry::of::<super::research::Request>("research"),
        //
        Entry::of::<super::explain::Request>("explain"),
        //
        Entry::of::<super::compare::Request>("compare"),
        //
        Entry::of::<super::sweep::Request>("sweep"),
        //
        Entry::of::<super::sensitivity::Request>("sensitivity"),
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
        Entry::of::<super::fit::Request>("fit"),
        //
        Entry::of::<super::selector::Request>("selector"),
        //
        Entry::of::<super::zones::Request>("zones"),
        //
        super::odds::entry(),
    ]
}
