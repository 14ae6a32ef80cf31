//! What the reports of all experiments share: sampled figures in words, and survival beside them.

use indexmap::{IndexMap, IndexSet};

use crate::campaign::Outcome;
use crate::error::Warning;
use crate::render::number::{decimals_for, fixed, percent, signed};
use crate::render::page::{Cell, Column, Table, Tone};
use crate::scenario::metric::{Fixed, Kind, Metric};
use crate::stats::{Endings, Estimate, When};

pub const PLAYED_ON: &str = "Figures by month or by the horizon come from playing every campaign on after it is lost or won, since early endings hide changes.";
pub const WOULD_BE: &str =
    "Losing and winning are switched off, so this is about how campaigns would have ended.";
pub const ENDINGS_OFF: &str = "Losing and winning are switched off.";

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

    pub fn for_metric(metric: &Metric, value: f64, margin: f64) -> Self {
        if metric.is_share { Self::SHARE } else { Self::of(value, margin) }
    }

    /// For the cell of a grid, which has little room.
    pub fn brief(metric: &Metric, value: f64) -> Self {
        if metric.is_share { Self { decimals: 0, ..Self::SHARE } } else { Self::of(value, 0.0) }
    }

    /// "12.3 ± 0.4", or with both ends of a lopsided interval: "0.0% (0.0% to 1.9%)".
    pub fn told(self, estimate: &Estimate) -> String {
        let is_past_an_end = self.is_share && estimate.margin() > estimate.mean.min(1.0 - estimate.mean);
        let ends = (is_past_an_end || is_lopsided(estimate))
            .then(|| format!(" ({})", self.interval(estimate.interval())));
        self.value(estimate.mean) + &ends.unwrap_or_else(|| self.margin(estimate.margin()))
    }

    /// " ± 0.4" for a change, or both ends of its interval where that would seem to take in zero and does not.
    pub fn doubt(self, change: &Estimate) -> String {
        match change.excludes_zero() && change.mean.abs() <= change.margin() {
            true => format!(" ({})", self.change_interval(change.interval())),
            false => self.margin(change.margin()),
        }
    }

    /// A change with its doubt, and a `~` if it cannot be told from noise.
    pub fn change_cell(self, change: &Estimate) -> Cell {
        marked(self.change(change.mean) + &self.doubt(change), change)
    }

    pub fn value(self, value: f64) -> String {
        if self.is_share { percent(value, self.decimals) } else { fixed(value, self.decimals) }
    }

    pub fn size(self, change: f64) -> String {
        fixed(self.scaled(change).abs(), self.decimals)
    }

    pub fn change(self, change: f64) -> String {
        signed(self.scaled(change), self.decimals)
    }

    /// " ± 0.3", or nothing if the margin is unknown or there is no doubt. It is never rounded to 0.
    pub fn margin(self, margin: f64) -> String {
        let is_told = margin.is_finite() && margin > 0.0;
        if is_told { format!(" ± {}", self.size(margin.max(self.last_digit()))) } else { String::new() }
    }

    pub fn interval(self, ends: [f64; 2]) -> String {
        span(self.with_width(ends), |end| self.value(end))
    }

    pub fn change_interval(self, ends: [f64; 2]) -> String {
        span(self.with_width(ends), |end| self.change(end))
    }

    /// Rounds outwards, if plain rounding would leave an interval no width.
    fn with_width(self, [low, high]: [f64; 2]) -> [f64; 2] {
        let step = self.last_digit();
        match low < high && (low / step).round() == (high / step).round() {
            true => [(low / step).floor() * step, (high / step).ceil() * step],
            false => [low, high],
        }
    }

    fn last_digit(self) -> f64 {
        0.1f64.powi(self.decimals as i32) / self.scaled(1.0)
    }

    fn scaled(self, value: f64) -> f64 {
        if self.is_share { 100.0 * value } else { value }
    }
}

fn is_lopsided(estimate: &Estimate) -> bool {
    let [low, high] = estimate.interval();
    high - low < 1.5 * estimate.margin()
}

pub fn marked(text: String, change: &Estimate) -> Cell {
    if change.excludes_zero() { text.into() } else { Cell::toned(format!("~ {text}"), Tone::Faint) }
}

fn span([low, high]: [f64; 2], show: impl Fn(f64) -> String) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{} to {}", show(low), show(high)),
        (true, false) => format!("{} or more", show(low)),
        (false, true) => format!("{} or less", show(high)),
        (false, false) => "unknown".into(),
    }
}

/// "Lost: 12.0% ± 2.1 of campaigns. Won: 0.0% (0.0% to 0.4%)."
pub fn survival(endings: &Endings) -> String {
    let [lost, won] =
        [Outcome::Lost, Outcome::Won].map(|outcome| Digits::SHARE.told(&endings.chance(outcome)));
    format!("Lost: {lost} of campaigns. Won: {won}.")
}

/// The figures to tell of: what a player meets and what comes by the horizon, or one that stands for both.
pub fn spans(are_different: bool) -> Vec<Option<When>> {
    if are_different { vec![Some(When::Met), Some(When::Horizon)] } else { vec![None] }
}

/// What a metric's figure for a whole campaign is, as the subject of a sentence.
pub fn subject(metric: &Metric, when: Option<When>) -> String {
    let (name, is_met) = (&metric.name, when.map(|when| when == When::Met));
    let is_ufos = metric.index == Fixed::Ufos as usize;
    match (metric.kind, is_met) {
        (_, None) if is_ufos => "the number of UFOs in a campaign".into(),
        (_, Some(true)) if is_ufos => "the number of UFOs that a player meets".into(),
        (_, Some(false)) if is_ufos => "the number of UFOs that the aliens send by the horizon".into(),
        (Kind::Fate, _) => metric.meaning.clone(),
        (Kind::Level, Some(true)) => format!("`{name}` at a campaign's end"),
        (Kind::Level, _) => format!("`{name}` at the horizon"),
        (Kind::Count | Kind::Rate, None) => format!("a campaign's total of `{name}`"),
        (_, None) => format!("a campaign's `{name}`"),
        (_, Some(true)) => format!("`{name}` until a campaign ends"),
        (_, Some(false)) => format!("`{name}` by the horizon"),
    }
}

/// As the start of a sentence. A name in backticks keeps its case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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

    #[test]
    fn rounding_never_takes_the_doubt_out_of_a_figure() {
        assert_eq!(Digits::SHARE.told(&Estimate::share(0, 200)), "0.0% (0.0% to 1.9%)");
        assert_eq!(Digits::SHARE.told(&Estimate::share(100, 200)), "50.0% ± 6.9");
        assert_eq!(Digits::SHARE.told(&Estimate::share(17, 20)), "85.0% (64.0% to 95.9%)");
        assert_eq!(Digits::SHARE.margin(0.0001), " ± 0.1");
        assert_eq!(Digits::of(156.0, 0.004).change_interval([-0.004, 0.004]), "-0.01 to +0.01");
    }
}
