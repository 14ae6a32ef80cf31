//! The result of `fight`.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::story::Line;
use super::trials::{Case, FILE, Measure, Setting};
use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::error::Result;
use crate::render::csv::Csv;
use crate::render::estimate::table;
use crate::render::number::{counted, figure, listed, percent, plain};
use crate::render::page::{Axis, Body, Cell, HeatMap, Medium, Page, Section, Tone, Tracks};
use crate::scenario::Scenario;
use crate::stats::Estimate;

/// What a kind of fight tells its report.
pub struct Kind {
    pub title: &'static str,
    /// What the rows and the columns of its tables are.
    pub rows: &'static str,
    pub columns: &'static str,
    /// The first is the chance that the player wins.
    pub measures: &'static [Measure],
    /// What all the cases share, in words.
    pub setting: String,
}

#[derive(Serialize)]
pub struct Fights {
    #[serde(flatten)]
    about: About,
    /// Those of the case, if there is only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<IndexMap<&'static str, Estimate>>,
    cases: Vec<Case>,
    #[serde(skip_serializing_if = "Option::is_none")]
    story: Option<Vec<Line>>,
    #[serde(skip)]
    kind: Kind,
    #[serde(skip)]
    map: Option<Tracks>,
}

impl Fights {
    pub fn new(scenario: &Scenario, kind: Kind, cases: Vec<Case>, story: Option<Vec<Line>>) -> Self {
        let totals = if let [only] = &cases[..] { Some(only.totals.clone()) } else { None };
        Self {
            about: About::new(scenario, Some(scenario.config().runs)),
            totals,
            cases,
            story,
            kind,
            map: None,
        }
    }

    pub fn with_map(self, map: Option<Tracks>) -> Self {
        Self { map, ..self }
    }

    fn one_case(&self, case: &Case) -> Section {
        let row = |measure: &Measure| {
            let total = &case.totals[measure.name];
            let [low, high] = total.interval().map(|end| shown(measure, end, 1));
            let sd = measure.scale.map_or(String::new(), |_| figure(total.sd));
            let cells = [measure.label.into(), shown(measure, total.mean, 1), format!("{low} to {high}"), sd];
            cells.map(Cell::from).into()
        };
        let rows = self.kind.measures.iter().map(row).collect();
        Section::new("The outcome", Body::Table(table(["", "#mean", "#95% interval", "#sd"], rows)))
    }

    /// The rows and the columns of the cases, which come row by row.
    fn grid(&self) -> (Vec<&[Case]>, Vec<String>) {
        let columns: IndexSet<&String> = self.cases.iter().map(|case| &case.column).collect();
        (self.cases.chunks(columns.len().max(1)).collect(), columns.into_iter().cloned().collect())
    }

    fn table_of(&self, measure: &Measure, title: &str) -> Section {
        let (rows, columns) = self.grid();
        let cell = |case: &Case| {
            let mean = case.totals[measure.name].mean;
            Cell::toned(shown(measure, mean, 0), if mean == 0.0 { Tone::Faint } else { Tone::Plain })
        };
        let rows = rows
            .iter()
            .map(|row| std::iter::once(row[0].row.as_str().into()).chain(row.iter().map(cell)).collect());
        let titles =
            std::iter::once(self.kind.rows.into()).chain(columns.iter().map(|column| format!("#{column}")));
        let margin = self.cases.iter().map(|case| case.totals[measure.name].margin()).fold(0.0, f64::max);
        let margin = if measure.scale.is_some() {
            figure(margin)
        } else {
            format!("{} points", figure(100.0 * margin))
        };
        Section::new(title, Body::Table(table(titles, rows.collect())))
            .caption(format!("The widest 95% interval reaches {margin} from its figure."))
    }

    fn heat_map(&self) -> Section {
        let ((rows, columns), win) = (self.grid(), &self.kind.measures[0]);
        let map = HeatMap {
            x: Axis::new(self.kind.columns),
            y: Axis::new(self.kind.rows),
            value: Axis::percent(win.label),
            values: rows
                .iter()
                .map(|row| row.iter().map(|case| case.totals[win.name].mean).collect())
                .collect(),
            rows: rows.iter().map(|row| row[0].row.clone()).collect(),
            columns,
        };
        Section::new("Who wins", Body::HeatMap(map)).only_on(Medium::Web)
    }

    /// Which columns no row beats more often than not.
    fn verdict(&self) -> String {
        let win = self.kind.measures[0].name;
        if let [only] = &self.cases[..] {
            let (label, chance) = (self.kind.measures[0].label, percent(only.totals[win].mean, 1));
            return format!("{} against {}: {label} in {chance} of fights.", only.row, only.column);
        }
        let is_beaten =
            |column: &String| self.cases.iter().any(|it| it.column == *column && it.totals[win].mean > 0.5);
        match self.grid().1.into_iter().filter(|column| !is_beaten(column)).collect::<Vec<_>>() {
            unbeaten if unbeaten.is_empty() => {
                "Each of these enemies can be beaten more often than not.".into()
            }
            unbeaten => format!("Nothing here wins more often than not against: {}.", listed(&unbeaten)),
        }
    }
}

fn shown(measure: &Measure, value: f64, decimals: usize) -> String {
    if measure.scale.is_some() { figure(value) } else { percent(value, decimals) }
}

impl Answer for Fights {
    fn page(&self) -> Page {
        let (scenario, kind) = (&self.about.scenario, &self.kind);
        let title = format!("{} in {}", kind.title, scenario.name());
        let mut page = self.about.page_varying(title, &["player", "difficulty", "start", "months", "runs"]);
        let each = if self.cases.len() > 1 { " of each kind" } else { "" };
        page.subtitle = format!("{}{each}, {}", counted(scenario.config().runs, "fight"), page.subtitle);
        page.lead = vec![self.verdict(), kind.setting.clone()];
        if let [only] = &self.cases[..] {
            page.sections.push(self.one_case(only));
        } else {
            page.sections.push(self.heat_map());
            page.sections.extend(kind.measures.iter().filter_map(|it| Some(self.table_of(it, it.table?))));
        }
        if let Some((map, case)) = self.map.clone().zip(self.cases.first()) {
            let title = format!("One fight from above: {} against {}", case.row, case.column);
            page.sections.push(Section::new(title, Body::Tracks(map)).only_on(Medium::Web));
        }
        if let Some(story) = &self.story {
            let row = |line: &Line| {
                let tone = if line.is_a_fall { Tone::Strong } else { Tone::Plain };
                vec![line.when.as_str().into(), Cell::toned(&line.what, tone)]
            };
            let body = match story.is_empty() {
                true => Body::Paragraphs(vec![
                    "Nothing happens: no craft can take off, or no shot is fired.".into(),
                ]),
                false => Body::Table(table(["#when", "what"], story.iter().map(row).collect())),
            };
            page.sections.push(Section::new("One fight", body));
        }
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let flags = self.cases.iter().take(1).flat_map(|case| case.settings.keys().copied());
        let mut csv = Csv::new(flags.chain(["metric", "runs", "mean", "sd", "low", "high"]));
        for case in &self.cases {
            let settings = case.settings.values().map(|setting| match setting {
                Setting::Name(name) => name.clone(),
                Setting::Number(number) => plain(*number),
            });
            for (&metric, total) in &case.totals {
                let [low, high] = total.interval();
                let figures = [total.runs as f64, total.mean, total.sd, low, high].map(plain);
                csv.row(settings.clone().chain([metric.into()]).chain(figures));
            }
        }
        Ok(vec![File::new(FILE, csv.finish())])
    }
}
