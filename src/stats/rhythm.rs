//! How the invasion feels: its lulls and rushes, what is new, and how much it repeats itself.

use super::sheet::Sheet;
use crate::scenario::metric::{Fixed, HUNDRED, Metrics, NO_FIGURE};
use crate::scenario::rules::Rules;
use crate::units::{CategoryId, Day, UfoType};

/// Those that it records, beside the first days.
pub const METRICS: [Fixed; 6] = [
    Fixed::TypeRepeats,
    Fixed::Busiest3Days,
    Fixed::LongestQuietDays,
    Fixed::LongestStaleDays,
    Fixed::UfoVariety,
    Fixed::MissionVariety,
];

#[derive(Default)]
pub struct Rhythm {
    opened_on: u32,
    /// The day after the last on which a UFO appeared.
    quiet_since: u32,
    /// A period sees only its own part of a lull, and the campaign all of it.
    longest_quiet: u32,
    /// The UFOs of that last day, and of the two before it.
    recent_ufos: [u32; 3],
    /// The last day that brought a new UFO type or a new category of mission.
    last_news: u32,
    /// By UFO type.
    first_days: Vec<i64>,
    categories: Vec<Category>,
}

#[derive(Clone, Copy, Default)]
struct Category {
    last_type: Option<UfoType>,
    /// The missions that began, in the campaign and before the open period.
    begun: i64,
    begun_earlier: i64,
}

impl Rhythm {
    pub fn restart(&mut self, rules: &Rules) {
        let Day(today) = rules.start.tick.day();
        (self.opened_on, self.quiet_since, self.last_news) = (today, today, today);
        (self.longest_quiet, self.recent_ufos) = Default::default();
        self.first_days.clear();
        self.first_days.resize(rules.ufos.len(), NO_FIGURE);
        self.categories.clear();
        self.categories.resize(rules.categories.len(), Category::default());
    }

    /// A mission has begun, with a UFO or from the ground.
    pub fn note(&mut self, category: CategoryId, ufo: Option<UfoType>, Day(today): Day, sheet: &mut Sheet) {
        let category = &mut self.categories[category];
        let mut is_new = category.begun == 0;
        category.begun += 1;
        if let Some(ufo) = ufo {
            sheet.add(Fixed::TypeRepeats, (category.last_type.replace(ufo) == Some(ufo)).into());
            if self.first_days[ufo] == NO_FIGURE {
                (self.first_days[ufo], is_new) = (today.into(), true);
            }
            self.note_ufo(today, sheet);
        }
        if is_new {
            sheet.reach(Fixed::LongestStaleDays, (today - self.last_news).into());
            self.last_news = today;
        }
    }

    fn note_ufo(&mut self, today: u32, sheet: &mut Sheet) {
        self.note_quiet_until(today, sheet);
        let [last, before, _] = self.recent_ufos;
        let shifted = [self.recent_ufos, [0, last, before], [0, 0, last], [0; 3]];
        self.recent_ufos = shifted[(today + 1 - self.quiet_since).min(3) as usize];
        self.recent_ufos[0] += 1;
        self.quiet_since = today + 1;
        sheet.reach(Fixed::Busiest3Days, self.recent_ufos.iter().sum::<u32>().into());
    }

    fn note_quiet_until(&mut self, today: u32, sheet: &mut Sheet) {
        sheet.reach(
            Fixed::LongestQuietDays,
            today.saturating_sub(self.quiet_since.max(self.opened_on)).into(),
        );
        self.longest_quiet = self.longest_quiet.max(today.saturating_sub(self.quiet_since));
    }

    /// Notes the stretches that are still going on.
    pub fn catch_up(&mut self, Day(today): Day, sheet: &mut Sheet) {
        self.note_quiet_until(today, sheet);
        sheet.reach(Fixed::LongestStaleDays, (today - self.last_news).into());
    }

    pub fn open_period(&mut self, Day(today): Day) {
        self.opened_on = today;
        self.categories.iter_mut().for_each(|it| it.begun_earlier = it.begun);
    }

    pub fn write_period(&self, row: &mut [i64], metrics: &Metrics) {
        row[Fixed::UfoVariety as usize] = variety(row[metrics.ufos_by_type.clone()].iter().copied());
        row[Fixed::MissionVariety as usize] =
            variety(self.categories.iter().map(|it| it.begun - it.begun_earlier));
    }

    pub fn write_totals(&self, totals: &mut [i64], metrics: &Metrics) {
        totals[Fixed::UfoVariety as usize] = variety(totals[metrics.ufos_by_type.clone()].iter().copied());
        totals[Fixed::MissionVariety as usize] = variety(self.categories.iter().map(|it| it.begun));
        totals[Fixed::LongestQuietDays as usize] = self.longest_quiet.into();
        totals[metrics.first_day_by_type.clone()].copy_from_slice(&self.first_days);
    }
}

/// In hundredths, how many equally common kinds would repeat as often as these do (Simpson's reciprocal index).
fn variety(counts: impl Iterator<Item = i64>) -> i64 {
    let (sum, squares) = counts.fold((0, 0), |(sum, squares), count| (sum + count, squares + count * count));
    (HUNDRED * sum * sum + squares / 2).checked_div(squares).unwrap_or(NO_FIGURE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variety_counts_equally_common_kinds_in_full_and_rare_ones_hardly() {
        let mixes = [[7, 0, 0], [5, 5, 5], [98, 1, 1], [0, 0, 0]];
        assert_eq!(mixes.map(|counts| variety(counts.into_iter())), [100, 300, 104, NO_FIGURE]);
    }
}
