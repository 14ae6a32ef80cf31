//! All workshops together. Their workers do one job at a time.

use super::research::{SLACK, after_hours};
use super::yard::StoredUfo;
use crate::scenario::rules::Rules;
use crate::units::Tick;

/// The scripts give the hours that a job takes this many workers.
const CREW: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub enum Job {
    TakeApart(StoredUfo),
    /// By its place in `craft`.
    Build(usize),
}

#[derive(Default)]
pub struct Workshop {
    workers: u32,
    /// With the hours that it would still take one worker.
    job: Option<(Job, f64)>,
    /// The work up to this hour has been counted.
    counted: u32,
    /// A craft that is finished, and waits for its hangar to be free.
    built: Option<usize>,
}

impl Workshop {
    pub fn job(&self) -> Option<Job> {
        self.job.map(|job| job.0)
    }

    pub fn workers(&self) -> u32 {
        self.workers
    }

    /// The work so far must have been counted, here and in [`Workshop::begin`].
    pub fn staff(&mut self, workers: u32) {
        self.workers = workers;
    }

    pub fn begin(&mut self, job: Job, hours: u32) {
        self.job = Some((job, f64::from(hours) * CREW));
    }

    /// Returns the job if that finishes it.
    pub fn work(&mut self, now: Tick, rules: &Rules) -> Option<Job> {
        let done =
            f64::from(now.hours() - std::mem::replace(&mut self.counted, now.hours())) * self.pace(rules);
        self.job.as_mut()?.1 -= done;
        let (job, _) = self.job.take_if(|job| job.1 <= SLACK)?;
        if let Job::Build(craft) = job {
            self.built = Some(craft);
        }
        Some(job)
    }

    pub fn has_built(&self, craft: usize) -> bool {
        self.built == Some(craft)
    }

    pub fn has_craft_waiting(&self) -> bool {
        self.built.is_some()
    }

    /// A hangar gets a new craft of this type, which is the one that waits if that is of it.
    pub fn hand_over(&mut self, craft: usize) {
        self.built.take_if(|built| *built == craft);
    }

    pub fn next_due(&self, rules: &Rules) -> Tick {
        self.job.map_or(Tick::NEVER, |(_, left)| {
            after_hours(self.counted, (left - SLACK).max(SLACK) / self.pace(rules))
        })
    }

    fn pace(&self, rules: &Rules) -> f64 {
        f64::from(self.workers) * rules.config.economy.production_rate
    }
}
