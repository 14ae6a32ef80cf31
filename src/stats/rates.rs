//! Rates: counts with each cycle's share spread over its length, which takes the sawtooth out of months.

use super::{Periods, Record};
use crate::scenario::metric::{Fixed, Metrics};
use crate::scenario::rules::Rules;
use crate::units::{CategoryId, UfoType};

pub struct Rates {
    /// By cycle: its UFOs of each type, and then its missions of each category. A row has their rates so.
    counts: Vec<u32>,
    types: usize,
    width: usize,
    /// The cycle that is under way.
    pub cycle: u32,
}

impl Rates {
    pub fn new(rules: &Rules) -> Self {
        let (types, width) = (rules.ufos.len(), rules.ufos.len() + rules.categories.len());
        Self { counts: vec![0; width * rules.calendar.cycles.len()], types, width, cycle: 0 }
    }

    pub fn restart(&mut self) {
        self.counts.fill(0);
        self.cycle = 0;
    }

    pub fn note_ufo(&mut self, ufo: UfoType, cycle: u32) {
        self.counts[cycle as usize * self.width + usize::from(ufo)] += 1;
    }

    pub fn note_mission(&mut self, category: CategoryId) {
        self.counts[self.cycle as usize * self.width + self.types + usize::from(category)] += 1;
    }

    /// They can be worked out only after the overtime, when each cycle's UFOs have all appeared.
    /// `rows_met` periods closed before the campaign's ending.
    pub fn write(&self, record: &mut Record, periods: &Periods, metrics: &Metrics, rows_met: usize) {
        let members = metrics.rate_by_type.start..metrics.rate_by_category.end;
        let sum_up = |row: &mut [i64]| {
            row[Fixed::UfosRate as usize] = row[metrics.rate_by_type.clone()].iter().sum();
            row[Fixed::MissionsRate as usize] = row[metrics.rate_by_category.clone()].iter().sum();
        };
        let rows = record.rows.chunks_exact_mut(record.row_len).zip(&periods.cycle_weights);
        for (done, (row, weights)) in (1..).zip(rows) {
            let rates = &mut row[members.clone()];
            for &(cycle, weight) in weights {
                let counts = rates.iter_mut().zip(&self.counts[cycle * self.width..]);
                counts.for_each(|(rate, &count)| *rate += (u64::from(count) * u64::from(weight)) as i64);
            }
            let totals = &mut record.totals[members.clone()];
            totals.iter_mut().zip(&*rates).for_each(|(total, rate)| *total += rate);
            sum_up(row);
            if done == rows_met {
                record.at_ending[members.clone()].copy_from_slice(totals);
                sum_up(&mut record.at_ending);
            }
        }
        sum_up(&mut record.totals);
    }
}
