//! Which markers and themes the missions of many campaigns get.

use super::Runner;
use crate::campaign::{self, AtEnding, Event, Listener, Tag, World};
use crate::error::Result;
use crate::globe::Ground;
use crate::globe::zones::Zones;
use crate::scenario::Scenario;
use crate::stats::Moments;
use crate::units::Tick;

/// A mission counts once, where it first comes to the ground: at its site, or where it crashes on land.
#[derive(Clone)]
pub struct ThemeCounts {
    /// Missions in a campaign.
    pub by_theme: Vec<Moments>,
    /// Missions in all the campaigns.
    pub by_marker: Vec<u64>,
}

/// Plays each campaign until it is lost, won or reaches the horizon.
pub fn count(runner: &Runner, scenario: &Scenario) -> Result<ThemeCounts> {
    let (rules, zones) = (scenario.rules(), &scenario.rules().zones);
    let empty = ThemeCounts {
        by_theme: vec![Moments::default(); zones.themes.len()],
        by_marker: vec![0; zones.markers.len()],
    };
    let new_worker = || Counter { zones, counts: empty.clone(), open: Vec::new(), is_counted: Vec::new() };
    let workers = runner.gather(0..scenario.config().runs, new_worker, |counter, run| {
        counter.is_counted.clear();
        counter.open.clear();
        counter.open.resize(zones.themes.len(), 0);
        campaign::play(rules, run, AtEnding::Stop, counter);
    })?;
    let mut merged = empty.clone();
    for theirs in workers.iter().map(|worker| &worker.counts) {
        merged.by_theme.iter_mut().zip(&theirs.by_theme).for_each(|(ours, theirs)| ours.merge(theirs));
        merged.by_marker.iter_mut().zip(&theirs.by_marker).for_each(|(ours, theirs)| *ours += theirs);
    }
    Ok(merged)
}

struct Counter<'a> {
    zones: &'a Zones,
    counts: ThemeCounts,
    /// By theme, this campaign's missions. Empty once it has finished.
    open: Vec<i64>,
    /// By mission number.
    is_counted: Vec<bool>,
}

impl Listener for Counter<'_> {
    fn hear(&mut self, _: Tick, about: Option<Tag>, event: Event) {
        let (Event::Landed { place, .. } | Event::ShotDown { place, ground: Ground::Land(_) }) = event else {
            return;
        };
        let Some(number) = about.map(|tag| tag.number as usize).filter(|_| !self.open.is_empty()) else {
            return;
        };
        self.is_counted.resize(self.is_counted.len().max(number + 1), false);
        if !std::mem::replace(&mut self.is_counted[number], true)
            && let Some(marker) = self.zones.nearest(place)
        {
            self.open[marker.theme] += 1;
            self.counts.by_marker[marker.index] += 1;
        }
    }

    fn finish(&mut self, _: Tick, _: &World) {
        self.counts
            .by_theme
            .iter_mut()
            .zip(self.open.drain(..))
            .for_each(|(moments, count)| moments.add(count));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::campaign::Log;

    #[test]
    fn the_counts_are_those_of_each_missions_first_site_in_the_logs() {
        let scenario = Scenario::preset("standard", &["runs=20", "player=idle"]);
        let zones = &scenario.rules().zones;
        let mut expected = vec![0; zones.markers.len()];
        for run in 0..20 {
            let mut log = Log::default();
            campaign::play(scenario.rules(), run, AtEnding::Stop, &mut log);
            let mut firsts = BTreeMap::new();
            for (_, about, event) in log.entries {
                if let Event::Landed { place, .. } = event {
                    firsts.entry(about.unwrap().number).or_insert(place);
                }
            }
            firsts.into_values().for_each(|place| expected[zones.nearest(place).unwrap().index] += 1);
        }
        let counts = count(&Runner::with_threads(3).unwrap(), &scenario).unwrap();
        let (total, mean) = (
            expected.iter().sum::<u64>(),
            counts.by_theme.iter().map(|it| it.estimate(1.0).mean).sum::<f64>(),
        );
        assert!(total > 500 && (mean * 20.0 - total as f64).abs() < 1e-6);
        assert_eq!(counts.by_marker, expected);
    }
}
