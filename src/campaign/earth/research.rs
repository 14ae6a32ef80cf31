//! Research, as one count of points.

use crate::campaign::{Context, Listener};
use crate::scenario::rules::{Rules, Start};
use crate::units::{HOUR, Tick, UfoType};

pub struct Research {
    points: f64,
    scientists: u32,
    /// The work up to this time is in `points`.
    counted: Tick,
    /// The points that win, once the right UFO is stored.
    victory_at: Option<f64>,
}

impl Research {
    pub(super) fn new(start: &Start) -> Self {
        Self { points: start.research, scientists: 0, counted: start.tick, victory_at: None }
    }

    pub fn points(&self) -> f64 {
        self.points
    }

    /// The share of all research that is done.
    pub fn share_done(&self, rules: &Rules) -> f64 {
        (self.points / f64::from(rules.config.research.total_points)).min(1.0)
    }

    /// Those who are at work.
    pub fn scientists(&self) -> u32 {
        self.scientists
    }

    pub fn is_under_way(&self) -> bool {
        self.scientists > 0
    }

    pub fn has_won(&self) -> bool {
        self.victory_at.is_some_and(|points| self.points >= points)
    }

    pub fn assign(&mut self, scientists: u32, cx: &mut Context<impl Listener>) {
        self.work(true, cx);
        self.scientists = scientists;
        cx.note_change();
    }

    /// Each hour, each scientist adds the level's rate. With no base there is nowhere to work.
    pub fn work(&mut self, has_base: bool, cx: &mut Context<impl Listener>) {
        let hours = (cx.now() - std::mem::replace(&mut self.counted, cx.now())) / HOUR;
        if has_base && self.is_under_way() {
            self.points += f64::from(self.scientists) * f64::from(hours) * cx.rules.config.research.rate;
            cx.note_change();
        }
    }

    /// The game is won a number of points after the right UFO is stored.
    pub fn study(&mut self, ufo: UfoType, cx: &mut Context<impl Listener>) {
        if cx.rules.victory_ufo == Some(ufo) {
            self.victory_at = Some(self.points + f64::from(cx.rules.config.research.victory_points));
            cx.note_change();
        }
    }
}
