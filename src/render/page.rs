//! What a result says, apart from how it is drawn. Every string is plain text, which renderers escape.

use serde::Serialize;

use crate::error::Warning;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Page {
    pub title: String,
    /// What was played or worked out: the player, level, runs and so on.
    pub subtitle: String,
    /// The answer, in a sentence or two.
    pub lead: Vec<String>,
    /// What the reader should know before trusting the answer.
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
    pub sections: Vec<Section>,
    pub provenance: Option<Provenance>,
}

/// What it takes to get the same result again.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Provenance {
    pub version: &'static str,
    /// As text, since it may have more digits than JavaScript's numbers hold.
    pub seed: Option<String>,
    /// Keys that differ from the preset, with their values.
    pub changed: Vec<(String, String)>,
    pub command: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Section {
    pub title: String,
    /// How to read it. May be empty.
    pub caption: String,
    pub medium: Medium,
    pub body: Body,
}

/// Where a section is shown. The web has room for more charts than a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Medium {
    Both,
    Terminal,
    Web,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Body {
    Paragraphs(Vec<String>),
    /// Lines to paste, which are never wrapped.
    Code(String),
    Table(Table),
    Chart(Chart),
    Bars(Vec<Bar>),
    HeatMap(HeatMap),
    WorldMap(WorldMap),
    TimeTree(TimeTree),
    Tracks(Tracks),
}

impl Section {
    pub fn new(title: impl Into<String>, body: Body) -> Self {
        Self { title: title.into(), caption: String::new(), medium: Medium::Both, body }
    }

    /// A table of numbers. A column whose title ends in `:` holds text, and the colon is not shown.
    pub fn table(
        title: impl Into<String>,
        titles: &[impl AsRef<str>],
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let column =
            |title: &str| title.strip_suffix(':').map_or_else(|| Column::number(title), Column::text);
        let columns = titles.iter().map(|title| column(title.as_ref())).collect();
        Self::new(title, Body::Table(Table { columns, rows: rows.into_iter().collect() }))
    }

    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    pub fn only_on(self, medium: Medium) -> Self {
        Self { medium, ..self }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Column {
    pub title: String,
    /// Numbers are set flush right and never wrapped.
    pub numeric: bool,
}

impl Column {
    pub fn text(title: impl Into<String>) -> Self {
        Self { title: title.into(), numeric: false }
    }

    pub fn number(title: impl Into<String>) -> Self {
        Self { title: title.into(), numeric: true }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
}

/// A judgement shown by colour. The text must say it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Faint,
    Good,
    Doubtful,
    Bad,
}

impl Cell {
    pub fn toned(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::toned(text, Tone::Plain)
    }
}

/// Curves over a shared horizontal axis.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    /// The horizontal place of each value of every series, rising.
    pub xs: Vec<f64>,
    pub series: Vec<Series>,
    /// Draws the series as areas on top of one another, to show a mix.
    pub stacked: bool,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Axis {
    /// The name with its unit, such as "UFOs per 30 days".
    pub label: String,
    /// Values are shares, to be shown as percentages.
    pub percent: bool,
}

impl Axis {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), percent: false }
    }

    pub fn percent(label: impl Into<String>) -> Self {
        Self { label: label.into(), percent: true }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Series {
    pub name: String,
    /// NaN, which is `null` in JSON, leaves a gap.
    pub values: Vec<f64>,
    /// Ranges around the curve, widest first.
    pub bands: Vec<Band>,
}

impl Series {
    pub fn new(name: impl Into<String>, values: Vec<f64>) -> Self {
        Self { name: name.into(), values, bands: Vec::new() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Band {
    pub name: String,
    pub low: Vec<f64>,
    pub high: Vec<f64>,
}

/// A goal, limit or threshold drawn into a chart. An axis left out is spanned whole, and a range
/// with equal ends is a line.
#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    pub label: String,
    pub x: Option<[f64; 2]>,
    pub y: Option<[f64; 2]>,
}

/// One horizontal bar, which may be negative.
#[derive(Clone, Debug, Serialize)]
pub struct Bar {
    pub label: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    /// The value as it is written beside the bar.
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct HeatMap {
    pub x: Axis,
    pub y: Axis,
    pub value: Axis,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// By row, then column. NaN leaves a gap.
    pub values: Vec<Vec<f64>>,
}

/// Things that lead to one another, each with the days on which it comes about.
#[derive(Clone, Debug, Serialize)]
pub struct TimeTree {
    /// The ends of the axis.
    pub days: [f64; 2],
    pub series: Vec<String>,
    pub rows: Vec<TreeRow>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TreeRow {
    pub label: String,
    pub detail: String,
    /// The first day on which it can come.
    pub from: f64,
    /// The rows that lead to it.
    pub parents: Vec<usize>,
    /// By series: its early, middle and late day, and the share of cases in which it comes at all.
    pub spans: Vec<Option<([f64; 3], f64)>>,
}

/// Where missions fall, and what the radars cover. Degrees are positive to the north and east.
#[derive(Clone, Debug, Serialize)]
pub struct WorldMap {
    pub cell_degrees: f64,
    pub cells: Vec<MapCell>,
    pub radars: Vec<MapRadar>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MapCell {
    pub south: f64,
    pub west: f64,
    pub nation: String,
    /// The share of the cell that is land.
    pub land: f64,
    /// The cell's share of all sites.
    pub share: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct MapRadar {
    pub name: String,
    pub latitude: f64,
    pub longitude: f64,
    pub range: f64,
}

/// Flights around a base. A place is its degrees east and north of that.
#[derive(Clone, Debug, Serialize)]
pub struct Tracks {
    pub tracks: Vec<Track>,
    pub rings: Vec<Ring>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Track {
    pub name: String,
    pub points: Vec<[f64; 2]>,
    pub spots: Vec<Spot>,
}

/// Something that happens on a track.
#[derive(Clone, Debug, Serialize)]
pub struct Spot {
    pub at: [f64; 2],
    /// `shot`, `hit`, `turn` or `down`.
    pub kind: &'static str,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ring {
    pub name: String,
    pub degrees: f64,
}
