//! The figures of a stretch of time, while they are being gathered.

use super::Moments;
use crate::scenario::metric::{Fixed, Metrics, NO_FIGURE};
use crate::units::Credits;

/// More than the longest row that a scenario can have.
const ROOM: usize = 1024;

pub struct Sheet {
    /// By metric: a count, a peak, or the sum of a mean's cases.
    figures: [i64; ROOM],
    /// How many cases each mean has.
    cases: [i64; Fixed::COUNT],
}

impl Sheet {
    pub fn new() -> Self {
        Self { figures: [0; ROOM], cases: [0; Fixed::COUNT] }
    }

    #[inline(always)]
    pub fn add(&mut self, metric: Fixed, amount: i64) {
        self.figures[metric as usize] += amount;
    }

    #[inline(always)]
    pub fn count(&mut self, metric: Fixed) {
        self.add(metric, 1);
    }

    /// Counts one for `metric`, and one for a member of its family, whose places start at `first`.
    #[inline(always)]
    pub fn count_member(&mut self, metric: Fixed, first: usize, member: impl Into<usize>) {
        self.count(metric);
        self.figures[(first + member.into()) % ROOM] += 1;
    }

    /// Money saturates, since a sum of extreme prices could overflow.
    pub fn add_credits(&mut self, metric: Fixed, Credits(credits): Credits) {
        let sum = &mut self.figures[metric as usize];
        *sum = (*sum + credits).min(Moments::LIMIT);
    }

    /// One case of a mean.
    #[inline(always)]
    pub fn add_case(&mut self, metric: Fixed, value: i64) {
        self.add(metric, value);
        self.cases[metric as usize] += 1;
    }

    /// A value that a peak has reached.
    #[inline(always)]
    pub fn reach(&mut self, metric: Fixed, value: i64) {
        self.figures[metric as usize] = self.figures[metric as usize].max(value);
    }

    pub fn clear(&mut self, metrics: &Metrics) {
        self.figures[..metrics.row_len()].fill(0);
        metrics.means.iter().for_each(|&place| self.cases[place] = 0);
    }

    /// Takes in a later stretch of time.
    pub fn absorb(&mut self, later: &Self, metrics: &Metrics) {
        // What is left of a peak here, with the later one added, is the greater of the two.
        for &place in &metrics.peaks {
            self.figures[place] = (self.figures[place] - later.figures[place]).max(0);
        }
        let figures = self.figures[..metrics.row_len()].iter_mut().zip(&later.figures);
        figures.for_each(|(sum, more)| *sum += more);
        metrics.means.iter().for_each(|&place| self.cases[place] += later.cases[place]);
    }

    /// Appends its counts, peaks and means to `rows`, and gives that row.
    pub fn write<'a>(&self, rows: &'a mut Vec<i64>, metrics: &Metrics) -> &'a mut [i64] {
        let start = rows.len();
        rows.extend_from_slice(&self.figures[..metrics.row_len()]);
        let row = &mut rows[start..];
        for &place in &metrics.means {
            row[place] = row[place].checked_div(self.cases[place]).unwrap_or(NO_FIGURE);
        }
        row
    }
}
