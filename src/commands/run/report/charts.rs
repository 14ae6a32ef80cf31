//! A run's curves.

use std::collections::BTreeMap;

use crate::campaign::Outcome;
use crate::commands::goals;
use crate::experiment::{MIN_CHARTED_RUNS, Results};
use crate::render::number::listed;
use crate::render::page::{Axis, Band, Body, Chart, Mark, Section, Series};
use crate::scenario::metric::{Fixed, Metric};
use crate::scenario::rules::MONTH_DAYS;

/// The months that enough campaigns reach to be charted.
struct Curves<'a> {
    results: &'a Results,
    months: usize,
}

impl<'a> Curves<'a> {
    fn new(results: &'a Results) -> Option<Self> {
        Some(Self { results, months: results.charted_periods() }).filter(|curves| curves.months > 0)
    }

    fn means(&self, name: impl Into<String>, metric: &Metric) -> Series {
        Series::new(name, (0..self.months).map(|month| self.results.estimate(month, metric).mean).collect())
    }

    fn fan(&self, metric: Fixed) -> Series {
        let metric = &self.results.metrics()[metric];
        let at =
            |percent| (0..self.months).map(|month| self.results.percentile(month, metric, percent)).collect();
        let band =
            |low: f64| Band { name: format!("{low}-{}%", 100.0 - low), low: at(low), high: at(100.0 - low) };
        Series { bands: vec![band(5.0), band(25.0)], ..self.means("mean", metric) }
    }

    fn family(&self, whole: Fixed, places: &std::ops::Range<usize>) -> Vec<Series> {
        let metrics = self.results.metrics();
        metrics
            .family(places)
            .iter()
            .map(|member| self.means(member.id_within(&metrics[whole]), member))
            .collect()
    }

    fn chart(&self, y: &str, series: Vec<Series>) -> Chart {
        let first = self.results.periods.first_number;
        let xs: Vec<f64> = (first..).take(self.months).map(f64::from).collect();
        let typical = self.results.periods_reached_by(self.results.runs().div_ceil(2));
        let thin = xs.get(typical).zip(xs.last()).map(|(&from, &to)| Mark {
            label: "under half get here".into(),
            x: Some([from, to]),
            y: None,
        });
        Chart {
            x: Axis::new("month"),
            y: Axis::new(y),
            xs,
            series,
            stacked: false,
            marks: thin.into_iter().collect(),
        }
    }
}

fn level(label: String, y: f64) -> Mark {
    Mark { label, x: None, y: Some([y, y]) }
}

pub fn ufos(results: &Results) -> Option<Section> {
    let curves = Curves::new(results)?;
    let mut chart = curves.chart("UFOs per 30 days", vec![curves.fan(Fixed::UfosRate)]);
    let (scenario, rate) = (&results.scenario, &results.metrics()[Fixed::UfosRate]);
    chart.marks.extend(goals::marks(rate, scenario.rules()));
    Some(Section::new("UFOs a month", Body::Chart(chart)))
}

pub fn others(results: &Results) -> Vec<Section> {
    let Some(curves) = Curves::new(results) else {
        let why = format!(
            "A month is charted only if {MIN_CHARTED_RUNS} campaigns live through it. Play more runs."
        );
        return vec![Section::new("Curves", Body::Paragraphs(vec![why]))];
    };
    let (metrics, config) = (results.metrics(), results.scenario.config());
    let mix = |y, whole, places| {
        Body::Chart(Chart { stacked: true, ..curves.chart(y, curves.family(whole, places)) })
    };
    let mut happiness =
        curves.chart("happiness, 0 to 1", curves.family(Fixed::Happiness, &metrics.happiness_by_nation));
    happiness.marks.push(level("a nation gives up".into(), config.loss.min_happiness));
    for (series, nation) in happiness.series.iter_mut().zip(config.nations.values()) {
        if !nation.name.is_empty() {
            series.name.clone_from(&nation.name);
        }
    }
    let categories = curves.family(Fixed::Interest, &metrics.interest_by_category);
    let nations = results.scenario.rules().nations_to_lose;
    vec![
        Section::new(
            "The mix of missions",
            mix("missions per 30 days", Fixed::MissionsRate, &metrics.rate_by_category),
        ),
        Section::new("The mix of UFO types", mix("UFOs per 30 days", Fixed::UfosRate, &metrics.rate_by_type)),
        Section::new("Overall interest", Body::Chart(overall_interest(&curves)))
            .caption("Each UFO type is unlocked where interest crosses its line."),
        Section::new("Interest by category", Body::Chart(curves.chart("interest", categories)))
            .caption("Missions are drawn in proportion to these."),
        Section::new("The nations' happiness", Body::Chart(happiness)).caption(format!(
            "The campaign is lost when {nations} of the {} are under the limit.",
            config.nations.len()
        )),
        Section::new("Survival", Body::Chart(survival(results))),
        Section::new("Money", Body::Chart(curves.chart("credits", vec![curves.fan(Fixed::Credits)]))),
    ]
}

fn overall_interest(curves: &Curves<'_>) -> Chart {
    let metrics = curves.results.metrics();
    let overall = curves.means("interest", &metrics[Fixed::Interest]);
    let highest = overall.values.last().copied().unwrap_or_default();
    let mut chart = curves.chart("interest", vec![overall]);
    let mut unlocks = BTreeMap::<u32, Vec<&str>>::new();
    for (id, ufo) in &curves.results.scenario.config().ufos {
        unlocks.entry(ufo.unlock).or_default().push(id);
    }
    let shown =
        unlocks.into_iter().filter(|&(interest, _)| interest > 0 && f64::from(interest) <= 1.5 * highest);
    chart.marks.extend(shown.map(|(interest, ids)| level(listed(&ids), interest.into())));
    chart
}

fn survival(results: &Results) -> Chart {
    let months = results.periods.first_number - 1..results.periods.numbers().end;
    let [won, lost] = [Outcome::Won, Outcome::Lost].map(|outcome| {
        months
            .clone()
            .map(|month| results.summary.endings.share_by(outcome, month * MONTH_DAYS))
            .collect::<Vec<_>>()
    });
    let playing = won.iter().zip(&lost).map(|(won, lost)| (1.0 - won - lost).max(0.0)).collect();
    let series =
        vec![Series::new("still playing", playing), Series::new("lost", lost), Series::new("won", won)];
    Chart {
        x: Axis::new("month"),
        y: Axis::percent("share of campaigns"),
        xs: months.map(f64::from).collect(),
        series,
        stacked: true,
        marks: Vec::new(),
    }
}
