//! The listener that turns a campaign's events into rows of metrics.

use super::danger::{Danger, Trouble};
use super::rates::Rates;
use super::readings::{note_event, read_levels};
use super::rhythm::Rhythm;
use super::sheet::Sheet;
use super::{Periods, Record, Wanted};
use crate::campaign::{
    AtEnding, Campaign, EndCause, Ending, Event, HappinessCause, Listener, Outcome, Tag, World,
};
use crate::scenario::metric::{Fate, Fixed, HUNDRED};
use crate::scenario::rules::Rules;
use crate::units::{Day, NationId, Tick};

/// Plays campaigns of one scenario and records them.
pub struct Sampler<'r>(Box<Campaign<'r, Recorder<'r>>>);

impl<'r> Sampler<'r> {
    /// With no `periods` it records only totals, and those of rates are 0.
    pub fn new(rules: &'r Rules, periods: &'r Periods, at_ending: AtEnding) -> Self {
        Self(Box::new(Campaign::new(rules, at_ending, Recorder::new(rules, periods))))
    }

    pub fn recording(mut self, wanted: Wanted) -> Self {
        self.0.listener().wanted = wanted;
        self
    }

    pub fn play(&mut self, run: u64) -> &Record {
        self.0.listener().restart();
        let ending = self.0.play(run);
        self.0.listener().complete(ending)
    }
}

struct Recorder<'r> {
    rules: &'r Rules,
    periods: &'r Periods,
    wanted: Wanted,
    record: Record,
    /// The open period, and all that came before it.
    open: Sheet,
    earlier: Sheet,
    rhythm: Rhythm,
    danger: Danger<'r>,
    rates: Rates,
    /// The place among the periods' bounds of the next one.
    next_bound: usize,
    /// As they were at the campaign's ending.
    trouble: Option<Trouble>,
    rows_met: usize,
}

impl<'r> Recorder<'r> {
    fn new(rules: &'r Rules, periods: &'r Periods) -> Self {
        let (ending, row_len) = (Ending { cause: EndCause::Horizon, day: 0 }, rules.metrics.row_len());
        Self {
            rules,
            periods,
            wanted: Wanted::ALL,
            record: Record { ending, totals: Vec::new(), at_ending: Vec::new(), rows: Vec::new(), row_len },
            open: Sheet::new(),
            earlier: Sheet::new(),
            rhythm: Rhythm::default(),
            danger: Danger::new(rules),
            rates: Rates::new(rules),
            next_bound: 0,
            trouble: None,
            rows_met: 0,
        }
    }

    fn restart(&mut self) {
        self.record.rows.clear();
        self.record.at_ending.clear();
        self.open.clear(&self.rules.metrics);
        self.earlier.clear(&self.rules.metrics);
        self.rhythm.restart(self.rules);
        self.danger.restart();
        self.rates.restart();
        self.next_bound = usize::from(self.periods.bounds.first() == Some(&self.rules.start.tick.day().0));
        (self.trouble, self.rows_met) = (None, 0);
    }

    fn catch_up(&mut self, today: Day, world: &World) {
        self.rhythm.catch_up(today, &mut self.open);
        if self.wanted.danger {
            self.danger.note_peak(&mut self.open);
            self.danger.note_xvi(world.aliens.infection.mean_level(), &mut self.open);
        }
    }

    /// The days before the first bound make no row.
    fn close_period(&mut self, today: Day, world: &World) {
        let metrics = &self.rules.metrics;
        self.catch_up(today, world);
        if self.next_bound > 0 {
            let row = self.open.write(&mut self.record.rows, metrics);
            if self.wanted.levels {
                read_levels(row, self.rules, today.midnight(), world);
            }
            if self.wanted.rhythm {
                self.rhythm.write_period(row, metrics);
            }
        }
        self.earlier.absorb(&self.open, metrics);
        self.open.clear(metrics);
        self.open.reach(Fixed::PeakUfos, world.aliens.fleet.ufos().into());
        self.rhythm.open_period(today);
        self.danger.open_period();
        self.next_bound += 1;
    }

    /// Puts the campaign so far in `totals`, and leaves the open period open.
    fn sum_up(&mut self, mut totals: Vec<i64>, now: Tick, world: &World) -> Vec<i64> {
        let (metrics, mut whole) = (&self.rules.metrics, Sheet::new());
        self.catch_up(now.day(), world);
        self.trouble.get_or_insert(self.danger.trouble());
        [&self.earlier, &self.open].into_iter().for_each(|part| whole.absorb(part, metrics));
        totals.clear();
        read_levels(whole.write(&mut totals, metrics), self.rules, now, world);
        totals.resize(metrics.len(), 0);
        self.rhythm.write_totals(&mut totals, metrics);
        totals
    }

    fn complete(&mut self, ending: Ending) -> &Record {
        let (metrics, record, outcome) = (&self.rules.metrics, &mut self.record, ending.cause.outcome());
        if self.wanted.rates {
            self.rates.write(record, self.periods, metrics, self.rows_met);
        }
        let fates = [
            (Fate::Lost, (outcome == Outcome::Lost).into()),
            (Fate::Won, (outcome == Outcome::Won).into()),
            (Fate::Survived, (outcome == Outcome::Survived).into()),
            (Fate::EndDay, ending.day),
            (Fate::DecidedDay, self.trouble.unwrap_or_default().decided_day(ending)),
        ];
        for totals in [&mut record.totals, &mut record.at_ending].into_iter().filter(|it| !it.is_empty()) {
            fates.into_iter().for_each(|(fate, value)| totals[metrics[fate].index] = value.into());
            if outcome == Outcome::Lost {
                totals[Fixed::PeakDanger as usize] = HUNDRED;
            }
        }
        record.ending = ending;
        record
    }
}

impl Listener for Recorder<'_> {
    #[inline(always)]
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        note_event(&mut self.open, &self.rules.metrics, about, event);
        let category = about.unwrap_or_default().category;
        match event {
            Event::Cycle { number, .. } => self.rates.cycle = number,
            Event::Created { .. } => self.rates.note_mission(category),
            Event::Began { ufo, cycle, .. } => {
                if self.wanted.rhythm {
                    self.rhythm.note(category, ufo, now.day(), &mut self.open);
                }
                ufo.into_iter().for_each(|ufo| self.rates.note_ufo(ufo, cycle));
            }
            Event::Happiness { nation, from, to, cause } if self.wanted.danger => {
                // These two can bring relief, and are told for every nation in turn.
                if matches!(cause, HappinessCause::Battle | HappinessCause::Sale) && nation == NationId(0) {
                    self.danger.note_peak(&mut self.open);
                }
                self.danger.note_happiness(nation, from, to, || now.day());
            }
            Event::Budget { credits, .. } if self.wanted.danger => {
                self.danger.note_peak(&mut self.open);
                self.danger.note_credits(credits, now.day());
            }
            _ => {}
        }
    }

    fn next_midnight(&self, _: Day) -> Day {
        self.periods.bounds.get(self.next_bound).map_or(Day::NEVER, |&day| Day(day))
    }

    fn midnight(&mut self, day: Day, world: &World) {
        if day == self.next_midnight(day) {
            self.close_period(day, world);
        }
    }

    fn ended(&mut self, now: Tick, _: Ending, world: &World) {
        let room = std::mem::take(&mut self.record.at_ending);
        (self.record.at_ending, self.rows_met) = (self.sum_up(room, now, world), self.record.periods().len());
    }

    fn finish(&mut self, now: Tick, world: &World) {
        let room = std::mem::take(&mut self.record.totals);
        self.record.totals = self.sum_up(room, now, world);
    }
}
