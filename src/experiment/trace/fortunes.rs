//! How one campaign came to its end: each nation's course, and where things stood at the last.

use crate::campaign::{Event, HappinessCause, Listener, Tag, World};
use crate::scenario::rules::Rules;
use crate::units::{Day, Tick};

/// A course has about this many points, however long the campaign may last.
const POINTS: u32 = 400;

pub struct Fortunes {
    pub nations: Vec<Course>,
    /// The days of the courses' points.
    pub days: Vec<u32>,
    pub credits: i64,
    limit: f32,
    step: u32,
    is_finished: bool,
}

#[derive(Clone, Default)]
pub struct Course {
    pub happiness: Vec<f32>,
    /// Since when it has been under the limit, if it is at the end.
    pub gave_up: Option<u32>,
    /// The changes by drain, subversion, battles and sales.
    pub changes: [f64; 4],
}

impl Fortunes {
    pub fn new(rules: &Rules) -> Self {
        Self {
            nations: vec![Course::default(); rules.config.nations.len()],
            days: Vec::new(),
            credits: 0,
            limit: rules.min_happiness,
            step: (rules.config.months * 30).div_ceil(POINTS).max(1),
            is_finished: false,
        }
    }

    fn look(&mut self, day: u32, world: &World) {
        if self.days.last() == Some(&day) {
            self.days.pop();
            self.nations.iter_mut().for_each(|course| _ = course.happiness.pop());
        }
        let first = *self.days.first().unwrap_or(&day);
        self.days.push(day);
        self.credits = world.earth.treasury.credits().0;
        for (course, &happiness) in self.nations.iter_mut().zip(world.earth.nations.happiness()) {
            course.happiness.push(happiness);
            // No event tells of a nation that began under the limit.
            course.gave_up = (happiness < self.limit).then(|| course.gave_up.unwrap_or(first));
        }
    }
}

impl Listener for Fortunes {
    fn hear(&mut self, now: Tick, _: Option<Tag>, event: Event) {
        let (Event::Happiness { nation, from, to, cause }, false) = (event, self.is_finished) else { return };
        let course = &mut self.nations[usize::from(nation.0)];
        let place = match cause {
            HappinessCause::Drain { .. } => 0,
            HappinessCause::Subversion => 1,
            HappinessCause::Battle => 2,
            HappinessCause::Sale => 3,
        };
        course.changes[place] += f64::from(to - from);
        if (from < self.limit) != (to < self.limit) {
            course.gave_up = (to < self.limit).then_some(now.day().0);
        }
    }

    fn next_midnight(&self, coming: Day) -> Day {
        match self.days.is_empty() {
            true => coming,
            false => Day(coming.0.next_multiple_of(self.step)),
        }
    }

    fn midnight(&mut self, day: Day, world: &World) {
        if !self.is_finished && self.next_midnight(day) == day {
            self.look(day.0, world);
        }
    }

    fn finish(&mut self, now: Tick, world: &World) {
        self.look(now.day().0, world);
        self.is_finished = true;
    }
}
