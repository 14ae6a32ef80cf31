//! How near a campaign is to defeat, and from which day its outcome is no longer in doubt.
//!
//! Danger is the share of the way to the nearest defeat. For the nations that way runs from the happiness
//! of day 0 to the limit, and is judged by the last nation that has to give up. For debt and XVI it runs
//! from none to the limit. A campaign is in trouble while it is more than half of the way.

use super::sheet::Sheet;
use crate::campaign::{Ending, Outcome};
use crate::scenario::metric::{Fixed, HUNDRED};
use crate::scenario::rules::Rules;
use crate::units::{Credits, Day, NationId};

pub struct Danger<'r> {
    rules: &'r Rules,
    /// The deciding nation's happiness on day 0, and halfway from there to the limit.
    safe: f32,
    halfway: f32,
    /// By nation.
    happiness: Vec<f32>,
    /// The deciding nation's least happiness in the open period.
    lowest: f32,
    troubled_nations: usize,
    debt: f64,
    trouble: Trouble,
}

#[derive(Clone, Copy, Default)]
pub struct Trouble {
    is_on: bool,
    /// The day on which it last began or ended.
    since: u32,
}

impl Trouble {
    /// A defeat is decided when its last trouble began, and any other outcome when the last trouble ended.
    pub fn decided_day(self, ending: Ending) -> u32 {
        if self.is_on == (ending.cause.outcome() == Outcome::Lost) { self.since } else { ending.day }
    }
}

impl<'r> Danger<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let happiness = Vec::from_iter(rules.config.nations.values().map(|nation| nation.happiness as f32));
        let safe = deciding(&happiness, rules).max(rules.min_happiness + f32::EPSILON);
        let (halfway, trouble) = (safe.midpoint(rules.min_happiness), Trouble::default());
        Self { rules, safe, halfway, happiness, lowest: f32::MAX, troubled_nations: 0, debt: 0.0, trouble }
    }

    pub fn restart(&mut self) {
        let start = &self.rules.start;
        self.happiness.clone_from(&start.happiness);
        self.troubled_nations = self.happiness.iter().filter(|&&it| it < self.halfway).count();
        (self.lowest, self.trouble) = (f32::MAX, Trouble { is_on: false, since: start.tick.day().0 });
        self.note_credits(start.credits, start.tick.day());
    }

    pub fn trouble(&self) -> Trouble {
        self.trouble
    }

    #[inline(always)]
    pub fn note_happiness(&mut self, nation: NationId, from: f32, to: f32, today: impl Fn() -> Day) {
        self.happiness[nation] = to;
        if (from < self.halfway) != (to < self.halfway) {
            self.troubled_nations = self.troubled_nations.wrapping_add_signed(if to < from { 1 } else { -1 });
            self.judge_trouble(today());
        }
    }

    pub fn note_credits(&mut self, Credits(credits): Credits, today: Day) {
        self.debt = -credits as f64 / self.rules.config.loss.max_debt.max(1) as f64;
        self.judge_trouble(today);
    }

    #[inline(never)]
    fn judge_trouble(&mut self, Day(today): Day) {
        let is_on = self.troubled_nations >= self.rules.nations_to_lose || self.debt > 0.5;
        if is_on != self.trouble.is_on {
            self.trouble = Trouble { is_on, since: today };
        }
    }

    /// Danger is greatest just before something lowers it or as a period closes, so it is noted only then.
    #[inline(never)]
    pub fn note_peak(&mut self, sheet: &mut Sheet) {
        let bar = self.lowest.min(self.safe);
        if self.happiness.iter().filter(|&&it| it < bar).count() >= self.rules.nations_to_lose {
            self.lowest = deciding(&self.happiness, self.rules);
            reach(sheet, ((self.safe - self.lowest) / (self.safe - self.rules.min_happiness)).into());
        }
        reach(sheet, self.debt);
    }

    pub fn note_xvi(&self, mean_level: u32, sheet: &mut Sheet) {
        reach(sheet, f64::from(mean_level) / (f64::from(self.rules.config.loss.xvi_level) + 1.0));
    }

    pub fn open_period(&mut self) {
        self.lowest = f32::MAX;
    }
}

/// It is rounded down, so that only a defeat gives 1.
fn reach(sheet: &mut Sheet, danger: f64) {
    sheet.reach(Fixed::PeakDanger, ((danger * HUNDRED as f64) as i64).min(HUNDRED));
}

/// The happiness of the last nation that has to give up for the game to be lost.
fn deciding(happiness: &[f32], rules: &Rules) -> f32 {
    let is_high_enough =
        |bar: f32| happiness.iter().filter(|&&it| it <= bar).count() >= rules.nations_to_lose;
    happiness.iter().fold(1.0, |least: f32, &it| if it < least && is_high_enough(it) { it } else { least })
}
