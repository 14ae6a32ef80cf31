//! A point that was played, and how good it is.

use indexmap::IndexSet;

use super::space::Point;
use crate::experiment::finding::{Assessment, Reading};

/// The room of a goal that has no figure, which nearly any figure beats.
const NO_FIGURE_ROOM: f64 = -3.0;
/// The most that a search adds to a goal to be safe from noise, and the most of a target's width.
const MOST_MARGIN: [f64; 2] = [0.15, 0.3];
/// A miss of this size costs about as much as eight keys. Larger ones cost ever less in addition.
const NOTABLE_MISS: f64 = 0.03;
const MISS_COST: f64 = 12.0;
/// No saving in keys is worth a goal.
const UNMET_COST: f64 = 50.0;
/// Where not all goals can be met, each that can is still worth a key or two.
const EACH_MISS_COST: f64 = 2.5;

/// How far a figure is inside one end of its target, roughly as a share of that end. A miss is negative.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub claim: usize,
    pub room: f64,
    /// How far its 95% interval reaches towards that end.
    pub noise: f64,
    /// The room that it needs to be likely to hold on other seeds.
    pub margin: f64,
    /// The months of one goal share a weight of 1.
    pub weight: f64,
}

/// Puts all goals on one scale, on which the effects of different keys roughly add up.
pub struct Scales(Vec<f64>);

impl Scales {
    /// Each claim's figures are measured against their bounds at the start.
    pub fn new(start: &Assessment) -> Self {
        let size = |reading: &Reading| {
            let ends = [reading.target.low, reading.target.high].map(f64::abs);
            let bound = ends.into_iter().filter(|end| end.is_finite()).fold(0.0, f64::max);
            if bound > 0.0 { bound } else { reading.figure.value.abs().max(1.0) }
        };
        Self(start.findings.iter().map(|finding| size(&finding.readings[0])).collect())
    }

    /// `full_runs` sets the margins, so that a rough trial aims where a full one would.
    pub fn rooms(&self, assessment: &Assessment, full_runs: u64) -> Vec<Room> {
        let mut rooms = Vec::new();
        for (claim, (finding, size)) in assessment.findings.iter().zip(&self.0).enumerate() {
            let to_full = (assessment.samples[finding.case].runs as f64 / full_runs as f64).sqrt();
            let stretched = |value: f64| match finding.goal.quantity.statistic() {
                None => log_odds(value),
                Some(_) => libm::asinh(3.0 * value / size),
            };
            for Reading { figure, target, noise, .. } in &finding.readings {
                let (value, width) =
                    (stretched(figure.value), stretched(target.high) - stretched(target.low));
                for (end, reach, sign) in [(target.low, noise[0], 1.0), (target.high, noise[1], -1.0)] {
                    if end.is_infinite() {
                        continue;
                    }
                    let is_left_out = target.is_strict && figure.value == end;
                    let room = if is_left_out { -f64::EPSILON } else { sign * (value - stretched(end)) };
                    let noise = (value - stretched(figure.value - sign * reach)).abs().min(1.0);
                    rooms.push(Room {
                        claim,
                        room: if room.is_nan() { NO_FIGURE_ROOM } else { room },
                        noise,
                        margin: (noise * to_full).min(MOST_MARGIN[0]).min(MOST_MARGIN[1] * width),
                        weight: 1.0 / finding.readings.len() as f64,
                    });
                }
            }
        }
        rooms
    }
}

/// Tamed at both ends, and scaled to a slope of about 1 in the middle.
fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(-0.015, 1.015);
    libm::log((chance + 0.02) / (1.02 - chance)) / 4.0
}

/// The claims that a search is to meet: all, or a few that may be in conflict.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    All,
    Only(&'a [usize]),
}

impl Aim<'_> {
    pub fn covers(self, claim: usize) -> bool {
        match self {
            Self::All => true,
            Self::Only(claims) => claims.contains(&claim),
        }
    }

    pub fn weight(self, room: &Room) -> f64 {
        if self.covers(room.claim) { room.weight } else { 0.0 }
    }
}

/// Lower is better. `squares` is the weighted sum of the squares of all that the rooms lack of their
/// margins, and `misses` the weight of those that miss their goals.
pub fn price_of_missing(squares: f64, misses: f64) -> f64 {
    let unmet = if misses > 0.0 { UNMET_COST + EACH_MISS_COST * misses } else { 0.0 };
    MISS_COST * libm::log1p(squares.sqrt() / NOTABLE_MISS) + unmet
}

#[derive(Debug)]
pub struct Trial {
    pub point: Point,
    pub runs: u64,
    /// By case. The others' figures are those from before the search.
    pub was_played: Vec<bool>,
    pub assessment: Assessment,
    pub(super) rooms: Vec<Room>,
    /// That of its changes.
    pub(super) cost: f64,
}

impl Trial {
    pub fn is_of_all_cases(&self) -> bool {
        !self.was_played.contains(&false)
    }

    pub(super) fn meets(&self, aim: Aim) -> bool {
        let mut findings = self.assessment.findings.iter().enumerate();
        findings.all(|(claim, finding)| !aim.covers(claim) || finding.ruling().is_met())
    }

    /// What its rooms lack of their margins, with `doubt` times the noise taken in its favour.
    pub(super) fn squares(&self, aim: Aim, doubt: f64) -> f64 {
        let lack = |it: &Room| (it.margin - it.room - doubt * it.noise).max(0.0);
        self.rooms.iter().map(|room| aim.weight(room) * lack(room) * lack(room)).sum()
    }

    /// The claims that lack some of their margin, the worst first.
    pub(super) fn lacking(&self, aim: Aim) -> IndexSet<usize> {
        let mut rooms =
            Vec::from_iter(self.rooms.iter().filter(|it| aim.covers(it.claim) && it.room < it.margin));
        rooms.sort_by(|a, b| a.room.total_cmp(&b.room));
        rooms.into_iter().map(|room| room.claim).collect()
    }

    /// Whether it meets the goals, with at least half of their margins.
    pub(super) fn is_safe(&self, aim: Aim) -> bool {
        self.meets(aim) && self.rooms.iter().all(|it| !aim.covers(it.claim) || it.room >= it.margin / 2.0)
    }

    /// Lower is better.
    pub(super) fn score(&self, aim: Aim) -> f64 {
        self.score_with(aim, 0.0)
    }

    /// The best score that more campaigns might give it.
    pub(super) fn hope(&self, aim: Aim) -> f64 {
        self.score_with(aim, 1.25)
    }

    fn score_with(&self, aim: Aim, doubt: f64) -> f64 {
        let missed = self.rooms.iter().filter(|it| it.room + doubt * it.noise < 0.0);
        self.cost + price_of_missing(self.squares(aim, doubt), missed.map(|it| aim.weight(it)).sum())
    }

    /// How far it is from its goals: 0 if it meets them, and about 0.1 for missing one by a tenth.
    pub fn miss(&self) -> f64 {
        self.rooms.iter().map(|it| it.weight * it.room.min(0.0) * it.room.min(0.0)).sum::<f64>().sqrt()
    }
}
