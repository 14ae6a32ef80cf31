//! What the reports of all experiments share: sampled figures in words, and survival beside them.

use indexmap::{IndexMap, IndexSet};

use crate::campaign::Outcome;
use crate::error::Warning;
use crate::render::number::{counted, decimals_for, fixed, percent, signed};
use crate::render::page::{Cell, Column, Page, Table};
use crate::scenario::Scenario;
use crate::scenario::metric::{Fixed, Kind, Metric};
use crate::stats::Endings;

pub const PLAYED_ON: &str = "Every campaign is played on to the horizon, even after it is lost or won, since early endings hide changes.";

/// Writes a figure and what goes with it to the same number of decimals.
#[derive(Clone, Copy)]
pub struct Digits {
    decimals: usize,
    is_share: bool,
}

impl Digits {
    /// Enough to show `value` to three figures, and the first figure of its `margin`.
    pub fn of(value: f64, margin: f64) -> Self {
        let least = if value.is_finite() { decimals_for(value) } else { 0 };
        let for_margin = if margin > 0.0 { (-margin.log10()).ceil().max(0.0) as usize } else { 0 };
        Self { decimals: for_margin.clamp(least, least + 2).min(5), is_share: false }
    }

    /// For a share of campaigns, whose changes are in percentage points.
    pub const SHARE: Self = Self { decimals: 1, is_share: true };

    pub fn value(self, value: f64) -> String {
        if self.is_share { percent(value, self.decimals) } else { fixed(value, self.decimals) }
    }

    pub fn size(self, change: f64) -> String {
        fixed(self.scaled(change).abs(), self.decimals)
    }

    pub fn change(self, change: f64) -> String {
        signed(self.scaled(change), self.decimals)
    }

    /// " ± 0.3", or nothing if the margin is unknown.
    pub fn margin(self, margin: f64) -> String {
        if margin.is_finite() { format!(" ± {}", self.size(margin)) } else { String::new() }
    }

    pub fn interval(self, ends: [f64; 2]) -> String {
        span(ends, |end| self.value(end))
    }

    pub fn change_interval(self, ends: [f64; 2]) -> String {
        span(ends, |end| self.change(end))
    }

    fn scaled(self, value: f64) -> f64 {
        if self.is_share { 100.0 * value } else { value }
    }
}

fn span([low, high]: [f64; 2], show: impl Fn(f64) -> String) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{} to {}", show(low), show(high)),
        (true, false) => format!("{} or more", show(low)),
        (false, true) => format!("{} or less", show(high)),
        (false, false) => "unknown".into(),
    }
}

/// "12.0% of campaigns are lost, and 3.1% won."
pub fn survival(endings: &Endings) -> String {
    let [lost, won] = [Outcome::Lost, Outcome::Won].map(|outcome| percent(endings.share(outcome), 1));
    format!("{lost} of campaigns are lost, and {won} won.")
}

/// What a metric's figure for a whole campaign is, as the subject of a sentence.
pub fn subject(metric: &Metric) -> String {
    match metric.kind {
        _ if metric.index == Fixed::Ufos as usize => "the number of UFOs in a campaign".into(),
        Kind::Count | Kind::Rate => format!("a campaign's total of `{}`", metric.name),
        Kind::Peak | Kind::Mean => format!("a campaign's `{}`", metric.name),
        Kind::Level => format!("`{}` at the horizon", metric.name),
    }
}

/// Names one case of an experiment that is repeated for several players or levels.
pub fn case_name(scenario: &Scenario) -> String {
    format!("{} on {}", scenario.config().player.name, scenario.config().difficulty)
}

pub fn case_subtitle(scenario: &Scenario, cases: usize) -> String {
    let config = scenario.config();
    format!("{cases} cases, {}, seed {}", counted(config.months.into(), "month"), config.seed)
}

/// Adds the notes and warnings of `other` that `page` lacks.
pub fn join_remarks(page: &mut Page, other: Page) {
    add_new(&mut page.notes, other.notes);
    add_new(&mut page.warnings, other.warnings);
}

/// For a result that Ctrl-C cut short. `finished` says what is in it.
pub fn partial(finished: &str) -> Warning {
    Warning::new(
        format!("This result is partial: the work was interrupted after {finished}."),
        "Run the command again for the whole result.",
    )
}

/// A table whose titles are of text columns, unless they start with `#`.
pub fn table<T: AsRef<str>>(titles: impl IntoIterator<Item = T>, rows: Vec<Vec<Cell>>) -> Table {
    let column =
        |title: T| title.as_ref().strip_prefix('#').map_or(Column::text(title.as_ref()), Column::number);
    Table { columns: titles.into_iter().map(column).collect(), rows }
}

/// A row for each player and a column for each level, with one cell for each case.
#[allow(dead_code)]
pub fn grid<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str, Cell)>) -> Table {
    let (mut levels, mut players) = (IndexSet::new(), IndexMap::<_, Vec<Cell>>::new());
    for (player, level, cell) in cases {
        let (column, row) = (levels.insert_full(level).0, players.entry(player).or_default());
        row.resize(row.len().max(column + 1), Cell::default());
        row[column] = cell;
    }
    let row = |(player, cells): (&str, Vec<Cell>)| {
        let cells = [player.into()].into_iter().chain(cells).chain(std::iter::repeat(Cell::default()));
        cells.take(1 + levels.len()).collect()
    };
    let columns =
        [Column::text("player")].into_iter().chain(levels.iter().map(|&level| Column::number(level)));
    Table { columns: columns.collect(), rows: players.into_iter().map(row).collect() }
}

/// `text`, cut to fit in a cell or a legend.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Adds to `list` what it does not hold yet.
pub fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_has_the_decimals_that_its_margin_needs() {
        assert_eq!(Digits::of(156.34, 0.52).interval([155.82, 156.86]), "155.8 to 156.9");
        assert_eq!(Digits::of(1.5e6, 2e4).change(-31_000.4), "-31,000");
        assert_eq!(Digits::SHARE.change_interval([-0.012, 0.031]), "-1.2 to +3.1");
        assert_eq!(Digits::of(3.0, f64::INFINITY).interval([f64::NEG_INFINITY, f64::INFINITY]), "unknown");
    }
}
