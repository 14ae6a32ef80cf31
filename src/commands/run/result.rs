//! The result of `run`, for one case or several.

use std::path::Path;

use serde::Serialize;

use super::report::{self, Figures};
use crate::campaign::Outcome;
use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::goals::{self, GoalVerdict};
use crate::commands::lineup::Lineup;
use crate::commands::scenario::report::scenario_file;
use crate::error::{Result, Warning};
use crate::experiment::{Assessment, MIN_CHARTED_RUNS, Results};
use crate::render::estimate::{Digits, ENDINGS_OFF};
use crate::render::number::{figure, fixed, percent};
use crate::render::page::{Axis, Body, Chart, Medium, Page, Section, Series};
use crate::render::spool::Spool;
use crate::scenario::metric::{Fate, Fixed};
use crate::stats::Estimate;

const MOST_CURVES: usize = 15;

#[derive(Serialize)]
pub struct Played {
    /// These two are of the first case.
    #[serde(flatten)]
    pub about: About,
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goals: Option<Vec<GoalVerdict>>,
    /// The figures of each case, if there are several.
    #[serde(skip_serializing_if = "Spool::is_empty")]
    pub cases: Spool,
    #[serde(skip)]
    pub first: Results,
    #[serde(skip)]
    pub lineup: Lineup,
    #[serde(skip)]
    pub digests: Vec<Digest>,
    #[serde(skip)]
    pub assessment: Option<Assessment>,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
    /// The call of `trace` for these campaigns, where there is a command line to type it on.
    #[serde(skip)]
    pub replay: Option<String>,
}

/// The little that the page needs of one case among several.
pub struct Digest {
    ufos: Estimate,
    lost: Estimate,
    won: f64,
    end_day: f64,
    /// By month, as far as it can be charted.
    rates: Vec<f64>,
}

impl Digest {
    pub fn new(results: &Results) -> Self {
        let (metrics, endings) = (results.metrics(), &results.summary.endings);
        let months = 0..results.periods_reached_by(MIN_CHARTED_RUNS);
        Self {
            ufos: results.total_of(&metrics[Fixed::Ufos]),
            lost: endings.chance(Outcome::Lost),
            won: endings.share(Outcome::Won),
            end_day: results.total_of(&metrics[Fate::EndDay]).mean,
            rates: months.map(|month| results.estimate(month, &metrics[Fixed::UfosRate]).mean).collect(),
        }
    }
}

impl Answer for Played {
    fn page(&self) -> Page {
        let replay = self.replay.as_ref().map(|command| move |run| format!("{command} --run {run}"));
        let mut page = match self.lineup.len() {
            1 => report::page(&self.first, replay.as_ref().map(|it| it as &dyn Fn(u64) -> String)),
            _ => self.page_of_cases(),
        };
        page.warnings.extend(self.warnings.clone());
        let title = "Goals, with every campaign played to the horizon";
        page.sections.extend(self.assessment.iter().map(|it| goals::findings(title, it, None)));
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(vec![File::new(
            "scenario.toml",
            scenario_file(&self.first.scenario.with("runs", self.first.runs())?),
        )])
    }
}

impl Played {
    fn page_of_cases(&self) -> Page {
        let (lineup, cases) = (&self.lineup, || self.digests.iter());
        let mut page = lineup.page(&self.about, lineup.first.name().into(), &[]);
        let range = |of: fn(&Digest) -> Estimate, digits: Digits| {
            let by_mean = |a: &(usize, Estimate), b: &(usize, Estimate)| a.1.mean.total_cmp(&b.1.mean);
            let ends =
                [cases().map(of).enumerate().min_by(by_mean), cases().map(of).enumerate().max_by(by_mean)];
            let ends = ends
                .into_iter()
                .flatten()
                .map(|(place, it)| format!("{} for {}", digits.told(&it), lineup.name(place)));
            Vec::from_iter(ends).join(" to ")
        };
        if lineup.first.config().loss.enabled {
            page.lead.push(format!(
                "The share of campaigns lost runs from {}.",
                range(|it| it.lost, Digits::SHARE)
            ));
            let verdict = |it: &Digest| match it.lost.mean {
                ..0.1 => "few campaigns are lost",
                ..0.5 => "some are lost",
                _ => "most are lost",
            };
            page.lead.extend(lineup.for_humans(cases().map(verdict)));
            let ends = |it: &Digest| format!("{} / {}", percent(it.lost.mean, 0), percent(it.won, 0)).into();
            page.sections.push(lineup.grid("Campaigns lost / won", cases().map(ends)));
        } else {
            page.lead.push(ENDINGS_OFF.into());
        }
        let digits = Digits::of(self.digests[0].ufos.mean, self.digests[0].ufos.margin());
        page.lead.push(format!(
            "The number of UFOs that a player meets runs from {}.",
            range(|it| it.ufos, digits)
        ));
        let met = |it: &Digest| format!("{} in {}", figure(it.ufos.mean), fixed(it.end_day, 0)).into();
        page.sections.push(
            lineup
                .grid("UFOs met, in how many days", cases().map(met))
                .caption("Means until a campaign ends. summary.json has the intervals. Run one case alone for its months and warnings."),
        );
        page.sections.extend(self.curves());
        page
    }

    fn curves(&self) -> Option<Section> {
        let months = self.digests.iter().map(|digest| digest.rates.len()).max()?;
        let curve = |(place, digest): (usize, &Digest)| {
            let rates = digest.rates.iter().copied().chain(std::iter::repeat(f64::NAN));
            Series::new(self.lineup.name(place), rates.take(months).collect())
        };
        let chart = Chart {
            x: Axis::new("month"),
            y: Axis::new("UFOs per 30 days"),
            xs: self.first.periods.numbers().take(months).map(f64::from).collect(),
            series: self.digests.iter().enumerate().map(curve).collect(),
            ..Chart::default()
        };
        (months > 1 && self.digests.len() <= MOST_CURVES)
            .then(|| Section::new("UFOs a month", Body::Chart(chart)).only_on(Medium::Web))
    }
}
