//! What the parts of the lab's page share.

use crate::render::number::count;
use crate::selector::{Absence, Event, Lab, Question, Study};

/// How much of the event tables a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Whether they meet the criteria.
    Verdicts,
    /// Also their figures at the interest asked about.
    Figures,
    /// Also each event's chance.
    Events,
}

/// The selectors that have been tried on event tables.
pub fn judged(lab: &Lab) -> impl Iterator<Item = &Study> + Clone {
    lab.studies.iter().filter(|study| !study.tables.is_empty())
}

pub fn names<'a>(studies: impl Iterator<Item = &'a Study>) -> Vec<&'a str> {
    studies.map(|study| study.candidate.name.as_str()).collect()
}

/// "3 to 5", or just "3" if both ends read the same.
pub fn span(range: [f64; 2], show: fn(f64) -> String) -> String {
    let [low, high] = range.map(show);
    if low == high { low } else { format!("{low} to {high}") }
}

/// "bomber +2", for an event that adds two aliens.
pub fn event_name(event: &Event) -> String {
    match (&event.ufo, event.aliens) {
        (None, _) => "(null)".into(),
        (Some(ufo), 0) => ufo.clone(),
        (Some(ufo), aliens) => format!("{ufo} +{aliens}"),
    }
}

/// Why an event does not come, and up to which interest that holds.
pub fn reason(why: Absence, question: &Question) -> String {
    let [overall, own] = [question.unlocked_by, question.scope().highest()].map(|it| count(it.into()));
    match why {
        Absence::Locked { unlock } => {
            format!("locked until overall interest {}; judged up to {overall}", count(unlock.into()))
        }
        Absence::NotYet { unlock } => format!("locked until overall interest {}", count(unlock.into())),
        Absence::NoRung => "its band has too few rungs to give it a turn, at any interest".into(),
        Absence::AboveEveryPick => format!("no pick is that high at any interest up to {own}"),
        Absence::PassedOver => format!("no pick falls just above it at any interest up to {own}"),
    }
}
