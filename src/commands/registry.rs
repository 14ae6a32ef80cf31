//! Every command, for both doors.

use super::entry::Entry;
use super::*;

/// Under the headings of `ufosim --help`.
pub fn by_job() -> [(&'static str, Vec<Entry>); 5] {
    let play = vec![
        Entry::of::<run::Request>("run"),
        Entry::of::<explain::Request>("explain"),
        Entry::of::<trace::Request>("trace"),
        Entry::of::<timeline::Request>("timeline"),
        Entry::of::<research::Request>("research"),
        fight::entry(),
    ];
    let change = vec![
        scenario::entry(),
        Entry::of::<compare::Request>("compare"),
        Entry::of::<sweep::Request>("sweep"),
        Entry::of::<sensitivity::Request>("sensitivity"),
    ];
    let release = vec![
        Entry::of::<tune::Request>("tune"),
        Entry::of::<export::Request>("export"),
        Entry::of::<check::Request>("check"),
    ];
    let read = vec![
        Entry::of::<import::Request>("import"),
        Entry::of::<save::Request>("save"),
        Entry::of::<fit::Request>("fit"),
    ];
    let labs =
        vec![Entry::of::<selector::Request>("selector"), Entry::of::<zones::Request>("zones"), odds::entry()];
    [
        ("See what a campaign is like", play),
        ("Try changes", change),
        ("Meet your goals with a mod", release),
        ("Read your own game and saves", read),
        ("Labs", labs),
    ]
}

pub fn all() -> Vec<Entry> {
    by_job().into_iter().flat_map(|(_, entries)| entries).collect()
}
