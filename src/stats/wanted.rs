//! The parts of recording that an experiment can do without.

use crate::scenario::metric::{Fate, Fixed, Kind, Metrics};

/// Counts are always kept, since that costs less than asking.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub rates: bool,
    pub rhythm: bool,
    pub danger: bool,
    /// At the close of each period. Those of the whole campaign are always read.
    pub levels: bool,
}

impl Wanted {
    pub const ALL: Self = Self { rates: true, rhythm: true, danger: true, levels: true };

    /// What the metrics at these places need. The figures of others may then be wrong.
    pub fn only(places: impl IntoIterator<Item = usize>, metrics: &Metrics) -> Self {
        let places = Vec::from_iter(places);
        let has_kind = |kind| metrics.iter().any(|it| it.kind == kind && places.contains(&it.index));
        let has_any = |group: &[Fixed]| group.iter().any(|&it| places.contains(&(it as usize)));
        Self {
            rates: has_kind(Kind::Rate),
            rhythm: has_kind(Kind::FirstDay) || has_any(&super::rhythm::METRICS),
            danger: has_any(&[Fixed::PeakDanger]) || places.contains(&metrics[Fate::DecidedDay].index),
            levels: has_kind(Kind::Level),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::campaign::AtEnding;
    use crate::stats::{Periods, Sampler};

    #[test]
    fn a_metric_recorded_alone_is_what_it_is_among_all() {
        let scenario = Scenario::preset("ufoai-2.5", &["player=idle", "months=7"]);
        let (rules, periods) = (scenario.rules(), Periods::months(scenario.rules()));
        let all = Sampler::new(rules, &periods, AtEnding::PlayOn).play(0).clone();
        for metric in rules.metrics.iter() {
            let wanted = Wanted::only([metric.index], &rules.metrics);
            let alone = Sampler::new(rules, &periods, AtEnding::PlayOn).recording(wanted).play(0).clone();
            let [all, alone] = [&all, &alone].map(|record| {
                let rows = record.periods().chain([record.met(), &record.totals]);
                Vec::from_iter(rows.map(|row| row.get(metric.index).copied()))
            });
            assert_eq!(all, alone, "{}", metric.name);
        }
    }
}
