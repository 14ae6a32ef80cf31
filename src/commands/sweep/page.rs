//! The result of `sweep`, and its page.

use serde::Serialize;

use super::charts;
use super::digest::{Digest, MOST_TABLE_ROWS, Row, shown};
use crate::commands::about::About;
use crate::commands::command::Answer;
use crate::commands::lineup::Lineup;
use crate::experiment::Sweep;
use crate::render::estimate::{Digits, ENDINGS_OFF, PLAYED_ON, capitalised, clipped, subject, table};
use crate::render::number::{count, counted, listed};
use crate::render::page::{Body, Cell, Medium, Page, Section};
use crate::render::spool::Spool;
use crate::scenario::metric::Metric;
use crate::stats::{Estimate, When};

const MOST_TERMINAL_ROWS: usize = 25;
const MOST_TERMINAL_FIGURES: usize = 4;

#[derive(Serialize)]
pub struct Swept {
    #[serde(flatten)]
    pub about: About,
    pub keys: Vec<String>,
    pub points_planned: usize,
    pub points_finished: usize,
    pub points: Spool,
    #[serde(skip)]
    pub sweep: Sweep,
    #[serde(skip)]
    pub lineup: Lineup,
    #[serde(skip)]
    pub digest: Digest,
}

impl Answer for Swept {
    fn page(&self) -> Page {
        let title = format!("{} over {}", self.lineup.first.name(), clipped(&listed(&self.keys), 150));
        let mut page =
            self.lineup.page(&self.about, title, &Vec::from_iter(self.keys.iter().map(String::as_str)));
        page.subtitle =
            format!("{}, each with: {}", counted(self.sweep.points.len() as u64, "point"), page.subtitle);
        if self.keys.iter().any(|key| key == "player") {
            page.notes.push("The players `novice`, `average` and `expert` are assumptions.".into());
        }
        page.notes
            .extend(self.sweep.notes.iter().cloned().chain(self.digest.ends_early.then(|| PLAYED_ON.into())));
        page.warnings.clone_from(&self.sweep.warnings);
        for (at, metric) in
            self.digest.charted.iter().enumerate().filter(|(at, it)| *at == 0 || it.name == "lost")
        {
            page.lead.extend(self.digest.spans(metric).into_iter().map(|when| self.range(at, when)));
        }
        page.lead.extend((!self.sweep.can_end).then(|| ENDINGS_OFF.into()));
        self.add_grids(&mut page);
        page.sections.extend(charts::all(&self.digest, &self.keys, &self.lineup, self.sweep.leading));
        let terminal =
            (self.lineup.len() == 1).then(|| self.table(MOST_TERMINAL_ROWS, MOST_TERMINAL_FIGURES));
        page.sections.extend(terminal.map(|table| table.only_on(Medium::Terminal)));
        page.sections.push(self.table(MOST_TABLE_ROWS, usize::MAX).only_on(Medium::Web));
        page
    }

    fn cut_short_after(&self) -> Option<String> {
        let [finished, planned] = [self.points_finished, self.points_planned].map(|it| count(it as u64));
        (finished != planned).then(|| format!("{finished} of {planned} points"))
    }
}

impl Swept {
    fn range(&self, charted: usize, when: Option<When>) -> String {
        let (metric, figure) = (&self.digest.charted[charted], |row: &Row| row.figure(charted, when));
        let rows = || self.digest.rows.iter().filter(|row| figure(row).runs > 0);
        let by_mean = |a: &&Row, b: &&Row| figure(a).mean.total_cmp(&figure(b).mean);
        let told =
            |row: &Row| Digits::for_metric(metric, figure(row).mean, figure(row).margin()).told(&figure(row));
        let at = |row: &Row| {
            format!("{} at {}", told(row), self.lineup.with_case(row.case, row.place(&self.keys)))
        };
        let subject = capitalised(&subject(metric, when));
        match rows().min_by(by_mean).zip(rows().max_by(by_mean)) {
            None => format!("No point has a figure for `{}`.", metric.name),
            Some((low, high)) if by_mean(&low, &high).is_eq() => {
                format!("{subject} is {} at every point.", told(low))
            }
            Some((low, high)) => format!("{subject} runs from {} to {}.", at(low), at(high)),
        }
    }

    /// The leading figure in each case, at the first point and the last.
    fn add_grids(&self, page: &mut Page) {
        let cases = self.digest.rows.chunk_by(|a, b| a.case == b.case);
        let ends = Vec::from_iter(cases.map(|rows| [&rows[0], &rows[rows.len() - 1]]));
        if self.lineup.len() == 1 || self.points_finished < self.points_planned {
            return;
        }
        let metric = &self.digest.charted[0];
        for when in self.digest.spans(metric) {
            let figures = Vec::from_iter(ends.iter().map(|ends| ends.map(|row| row.figure(0, when))));
            let cell = |[first, last]: &[Estimate; 2]| {
                let digits = Digits::brief(metric, first.mean.abs().max(last.mean.abs()));
                format!("{} → {}", digits.value(first.mean), digits.value(last.mean)).into()
            };
            let verdict = |[first, last]: &[Estimate; 2]| match (first.interval(), last.interval()) {
                ([_, high], [low, _]) if high < low => "it rises",
                ([low, _], [_, high]) if high < low => "it falls",
                _ => "it does not clearly change",
            };
            let (subject, [from, to]) = (subject(metric, when), ends[0].map(|row| row.place(&self.keys)));
            let humans = self.lineup.for_humans(figures.iter().map(verdict));
            page.lead.extend(
                humans.map(|humans| format!("Take {subject}, from the first point to the last. {humans}")),
            );
            let grid = self.lineup.grid(capitalised(&subject).replace('`', ""), figures.iter().map(cell));
            page.sections.push(grid.caption(format!("From {from} to {to}.")));
        }
    }

    fn table(&self, most_rows: usize, most_figures: usize) -> Section {
        let all = Vec::from_iter(self.digest.rows.iter().filter(|row| row.others.is_some()));
        let shown_rows = all.len().min(most_rows);
        let rows =
            Vec::from_iter((0..shown_rows).map(|at| all[at * (all.len() - 1) / (shown_rows - 1).max(1)]));
        let column = |metric: &Metric, end: &str, figure: &dyn Fn(&Row) -> Option<Estimate>| {
            let figures = Vec::from_iter(rows.iter().filter_map(|row| figure(row)));
            let largest = |size: fn(&Estimate) -> f64| figures.iter().map(size).fold(0.0, f64::max);
            let digits = Digits::for_metric(metric, largest(|it| it.mean.abs()), largest(Estimate::margin));
            (format!("{}{end}", metric.name), Vec::from_iter(figures.iter().map(|it| digits.told(it))))
        };
        let mut columns = Vec::new();
        for (at, metric) in self.digest.charted.iter().enumerate() {
            let end = |when| if when == Some(When::Met) { " met" } else { "" };
            let spans = self.digest.spans(metric).into_iter();
            columns.extend(spans.map(|when| column(metric, end(when), &|row| Some(row.figure(at, when)))));
        }
        let others = self.digest.tabled.iter().enumerate();
        columns.extend(others.map(|(at, metric)| column(metric, "", &|row| Some(row.others.as_ref()?[at]))));
        columns.truncate(most_figures);

        let cells = |(at, row): (usize, &&Row)| {
            let values = self
                .lineup
                .cells(row.case)
                .into_iter()
                .chain(row.values.iter().map(|it| clipped(&shown(it), 40)));
            values.chain(columns.iter().map(|column| column.1[at].clone())).map(Cell::from).collect()
        };
        let figures =
            self.keys.iter().chain(columns.iter().map(|column| &column.0)).map(|title| format!("#{title}"));
        let span = match self.digest.ends_early {
            true => "by the horizon, or if marked as met, until a campaign ends",
            false => "for a whole campaign",
        };
        let mut caption = format!("Figures are {span}. ± and brackets give the 95% interval.");
        if shown_rows < self.points_finished {
            caption += &format!(
                " These are {shown_rows} of the {} points in sweep.csv.",
                count(self.points_finished as u64)
            );
        }
        let body = table(
            self.lineup.titles().into_iter().chain(figures),
            rows.iter().enumerate().map(cells).collect(),
        );
        Section::new("Points", Body::Table(body)).caption(caption)
    }
}
