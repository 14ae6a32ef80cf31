//! Where a savegame lies among simulated campaigns of the same age.

use indexmap::IndexMap;
use serde::Serialize;

use super::Runner;
use crate::campaign::{self, AtEnding, Event, Listener, Outcome, Tag, World};
use crate::error::Result;
use crate::game::save::Save;
use crate::scenario::Scenario;
use crate::scenario::metric::MILLION;
use crate::scenario::rules::{BattleResult, MONTH_DAYS};
use crate::stats::Distribution;
use crate::units::{DAY, Day, Tick};

/// What a save and a simulated campaign both have, with the whole numbers that make one of each.
const FIGURES: [(&str, i64); 6] = [
    ("ufos_detected", 1),
    ("battles_won", 1),
    ("happiness", MILLION),
    ("credits", 1),
    ("bases", 1),
    ("alien_bases", 1),
];

type Figures = [i64; FIGURES.len()];

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub scenario: String,
    pub player: String,
    pub difficulty: String,
    pub runs: u64,
    pub seed: u64,
    /// The share that were lost by the save's day. They are played on, so that they still count.
    pub already_lost: f64,
    pub metrics: IndexMap<&'static str, Rank>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rank {
    pub save: f64,
    pub p5: f64,
    pub p50: f64,
    pub p95: f64,
    /// The shares of campaigns with less than the save, and with more.
    pub below: f64,
    pub above: f64,
}

/// Notes a campaign's figures at one tick.
struct Snapshot {
    at: Tick,
    ufos_detected: i64,
    battles_won: i64,
    /// These are as at that day's midnight.
    happiness: f64,
    credits: i64,
    bases: usize,
    alien_bases: usize,
}

impl Snapshot {
    fn new(at: Tick) -> Self {
        Self { at, ufos_detected: 0, battles_won: 0, happiness: 0.0, credits: 0, bases: 0, alien_bases: 0 }
    }

    fn of_save(save: &Save) -> Self {
        Self {
            at: Tick(0),
            ufos_detected: save.ufos_detected.into(),
            battles_won: save.battles_won.into(),
            happiness: save.mean_happiness(),
            credits: save.credits,
            bases: save.bases.iter().filter(|base| !base.is_unfinished()).count(),
            alien_bases: save.alien_bases.len(),
        }
    }

    /// As [`FIGURES`].
    fn figures(&self) -> Figures {
        let happiness = (self.happiness * MILLION as f64).round() as i64;
        [
            self.ufos_detected,
            self.battles_won,
            happiness,
            self.credits,
            self.bases as i64,
            self.alien_bases as i64,
        ]
    }
}

impl Listener for Snapshot {
    fn hear(&mut self, now: Tick, _: Option<Tag>, event: Event) {
        match event {
            _ if now > self.at => {}
            Event::Detected => self.ufos_detected += 1,
            Event::Battle { result, .. } => {
                self.battles_won += i64::from(matches!(result, BattleResult::Won { .. }))
            }
            // The budget comes just after its midnight.
            Event::Budget { credits, .. } => self.credits = credits.0,
            _ => {}
        }
    }

    fn next_midnight(&self, coming: Day) -> Day {
        if coming <= self.at.day() { self.at.day() } else { Day::NEVER }
    }

    fn midnight(&mut self, day: Day, World { aliens, earth, forces, .. }: &World) {
        if day == self.at.day() {
            let happiness = earth.nations.happiness();
            self.happiness = happiness.iter().copied().map(f64::from).sum::<f64>() / happiness.len() as f64;
            (self.credits, self.alien_bases) = (earth.treasury.credits().0, aliens.bases.len());
            self.bases = forces.bases.working().count();
        }
    }
}

#[derive(Default)]
struct Tally {
    values: [Distribution; FIGURES.len()],
    /// How many campaigns were below the save, and how many above.
    sides: [[u64; 2]; FIGURES.len()],
    lost: u64,
}

impl Runner {
    /// Plays `scenario` from day 0 to the save's day. None on day 0, when all campaigns are alike.
    pub(crate) fn standing(&self, scenario: &Scenario, save: &Save) -> Result<Option<Standing>> {
        let day = save.day(&scenario.config().calendar)?;
        if day < 1.0 {
            return Ok(None);
        }
        let scenario = scenario.with("months", day as u32 / MONTH_DAYS + 1)?;
        let (config, at, saved) =
            (scenario.config(), Tick((day * f64::from(DAY.0)) as u32), Snapshot::of_save(save).figures());
        let workers = self.gather(0..config.runs, Tally::default, |tally, run| {
            let mut snapshot = Snapshot::new(at);
            let ending = campaign::play(scenario.rules(), run, AtEnding::PlayOn, &mut snapshot);
            tally.lost += u64::from(ending.cause.outcome() == Outcome::Lost && ending.day <= day as u32);
            for (index, value) in snapshot.figures().into_iter().enumerate() {
                tally.values[index].add(value);
                tally.sides[index][0] += u64::from(value < saved[index]);
                tally.sides[index][1] += u64::from(value > saved[index]);
            }
        })?;
        let share = |count: &dyn Fn(&Tally) -> u64| {
            workers.iter().map(count).sum::<u64>() as f64 / config.runs as f64
        };
        let rank = |(index, (name, scale)): (usize, (&'static str, i64))| {
            let mut values = Distribution::default();
            workers.iter().for_each(|tally| values.merge(&tally.values[index]));
            let [p5, p50, p95] = [5.0, 50.0, 95.0].map(|percent| values.percentile(percent, scale as f64));
            let [below, above] = [0, 1].map(|side| share(&|tally| tally.sides[index][side]));
            (name, Rank { save: saved[index] as f64 / scale as f64, p5, p50, p95, below, above })
        };
        Ok(Some(Standing {
            scenario: config.name.clone(),
            player: config.player.name.clone(),
            difficulty: config.difficulty.clone(),
            runs: config.runs,
            seed: config.seed,
            already_lost: share(&|tally| tally.lost),
            metrics: FIGURES.into_iter().enumerate().map(rank).collect(),
        }))
    }
}
