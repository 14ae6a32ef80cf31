//! Simulated campaigns, read on the days of a record and in its terms.

use super::record::Figure;
use crate::campaign::{self, AtEnding, Event, Listener, Outcome, Tag, World};
use crate::error::Result;
use crate::experiment::Runner;
use crate::scenario::Scenario;
use crate::scenario::config::BuildingKind;
use crate::scenario::rules::{Rules, StaffKind};
use crate::units::{Day, Tick};

type Row = [f64; Figure::ALL.len()];

/// Campaigns are played on past their endings, since the record's own went on.
pub struct Observations {
    /// By campaign, and then by the record's day.
    rows: Vec<Vec<Row>>,
    /// The campaigns that were lost by the last of those days.
    pub lost: u64,
}

impl Observations {
    pub fn runs(&self) -> u64 {
        self.rows.len() as u64
    }

    /// `at` counts the record's days.
    pub fn values(&self, at: usize, figure: Figure) -> impl Iterator<Item = f64> {
        self.rows.iter().filter_map(move |rows| Some(rows.get(at)?[figure as usize]))
    }

    pub fn mean(&self, at: usize, figure: Figure) -> f64 {
        self.values(at, figure).sum::<f64>() / self.rows.len() as f64
    }
}

/// A record's day is read at its close. Its money is that of the latest budget, before anything is bought with it.
struct Observer<'a> {
    rules: &'a Rules,
    days: &'a [u32],
    rows: Vec<Row>,
    battles: u32,
    /// The latest one's day, income, costs and credits.
    budget: Option<(Day, [f64; 3])>,
}

impl Listener for Observer<'_> {
    fn hear(&mut self, now: Tick, _: Option<Tag>, event: Event) {
        match event {
            Event::Battle { .. } => self.battles += 1,
            Event::Budget { income, costs, credits, .. } => {
                self.budget = Some((now.day(), [income, costs, credits].map(|it| it.0 as f64)))
            }
            _ => {}
        }
    }

    fn next_midnight(&self, _: Day) -> Day {
        self.days.get(self.rows.len()).map_or(Day::NEVER, |day| Day(day + 1))
    }

    fn midnight(&mut self, day: Day, World { earth, forces, .. }: &World) {
        if day != self.next_midnight(day) {
            return;
        }
        let [income, costs, credits] = match self.budget {
            Some((paid, figures)) if paid.after(1) == day => figures,
            budget => {
                let [income, costs, _] = budget.map_or([0.0; 3], |budget| budget.1);
                [income, costs, earth.treasury.credits().0 as f64]
            }
        };
        let each = self.rules.economy.lots.yard.as_ref().map_or(1, |lot| lot.room(BuildingKind::Yard).max(1));
        self.rows.push(Figure::ALL.map(|(figure, _)| match figure {
            Figure::Costs => costs,
            Figure::Income => income,
            Figure::Credits => credits,
            Figure::StaffHired => earth.staff.all_hired().into(),
            Figure::ResearchPoints => earth.research.points(),
            Figure::TopicsDone => earth.research.topics().topics_done.into(),
            Figure::Bases => forces.bases.standing().count() as f64,
            Figure::Yards => (forces.buildings.total().room_ordered(BuildingKind::Yard) / each).into(),
            Figure::Soldiers => earth.staff.hired(StaffKind::Soldier).into(),
            Figure::Scientists => earth.staff.hired(StaffKind::Scientist).into(),
            Figure::Workers => earth.staff.hired(StaffKind::Worker).into(),
            Figure::Pilots => earth.staff.hired(StaffKind::Pilot).into(),
            Figure::Battles => self.battles.into(),
        }));
    }
}

impl Runner {
    /// The scenario must last past the last of `days`.
    pub(super) fn observe(
        &self,
        scenario: &Scenario,
        days: &[u32],
        runs: std::ops::Range<u64>,
    ) -> Result<Observations> {
        let rules = scenario.rules();
        let play = |played: &mut Vec<(u64, Vec<Row>, bool)>, run| {
            let mut observer = Observer { rules, days, rows: Vec::new(), battles: 0, budget: None };
            let ending = campaign::play(rules, run, AtEnding::PlayOn, &mut observer);
            let is_lost = ending.cause.outcome() == Outcome::Lost && Some(&ending.day) < days.last();
            played.push((run, observer.rows, is_lost));
        };
        let mut played = self.in_batches(runs, Vec::new, play, |ours, theirs| ours.extend(theirs))?;
        played.sort_by_key(|it| it.0);
        let lost = played.iter().filter(|it| it.2).count() as u64;
        Ok(Observations { rows: played.into_iter().map(|it| it.1).collect(), lost })
    }
}
