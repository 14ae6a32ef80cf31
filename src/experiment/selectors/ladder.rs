//! Laying a table's UFOs on a ladder of another spacing, so that none is lost and few move.

use crate::scenario::config::{BandConfig, CategoryConfig, LadderConfig};
use crate::selector::Spacing;

/// A stretch of a table whose UFOs take turns.
struct Stretch {
    from: f64,
    band: BandConfig,
}

impl Stretch {
    /// The rungs that it takes for each of its UFOs to have had a turn.
    fn rungs_needed(&self) -> usize {
        let ufos = &self.band.ufos;
        (0..ufos.len()).rfind(|&at| !ufos[..at].contains(&ufos[at])).map_or(1, |last| last + 1)
    }
}

/// A ladder's bands, or a band for each run of like events in a list.
fn stretches(category: &CategoryConfig) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    if let Some(ladder) = category.ladder.as_ref().filter(|_| category.events.is_empty()) {
        let starts = [0.0].into_iter().chain(ladder.bands.iter().map(|band| band.up_to.next_up()));
        stretches.extend(starts.zip(&ladder.bands).map(|(from, band)| Stretch { from, band: band.clone() }));
    }
    for event in &category.events {
        let band = BandConfig { up_to: 0.0, ufos: event.ufo.iter().cloned().collect(), aliens: event.aliens };
        stretches.push(Stretch { from: event.threshold, band });
    }
    stretches.retain(|stretch| !stretch.band.ufos.is_empty());
    stretches.dedup_by(|next, kept| {
        !category.events.is_empty()
            && (&next.band.ufos, next.band.aliens) == (&kept.band.ufos, kept.band.aliens)
    });
    stretches
}

/// `category`'s UFOs on the rungs up to `top`. Those that began above it are brought down to `ceiling`.
pub fn respaced(category: &CategoryConfig, spacing: Spacing, ceiling: f64, top: f64) -> LadderConfig {
    let real = spacing.table(top).events.into_iter().filter(|event| event.ufo.is_some());
    let rungs: Vec<f64> = real.map(|event| event.threshold).collect();
    let mut stretches = stretches(category);
    // With too few rungs for all, the two stretches that begin closest together become one.
    while stretches.len() > 1 && stretches.iter().map(Stretch::rungs_needed).sum::<usize>() > rungs.len() {
        let gap = |at: usize| (stretches[at].from + 1.0) / (stretches[at - 1].from + 1.0);
        let at = (1..stretches.len()).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(1);
        let (later, earlier) = (stretches.remove(at).band, &mut stretches[at - 1].band);
        let ufos: indexmap::IndexSet<_> = earlier.ufos.drain(..).chain(later.ufos).collect();
        (earlier.ufos, earlier.up_to) = (ufos.into_iter().collect(), later.up_to);
    }
    let (mut starts, mut free) = (Vec::new(), 0);
    for stretch in &stretches {
        let from = if starts.is_empty() {
            0.0
        } else if stretch.from < top {
            stretch.from
        } else {
            ceiling
        };
        let start = rungs.partition_point(|&rung| rung < from).max(free);
        starts.push(start);
        free = start + stretch.rungs_needed();
    }
    let (mut bands, mut end) = (Vec::new(), rungs.len());
    for (stretch, start) in stretches.into_iter().zip(starts).rev() {
        let up_to = match (end.checked_sub(1), rungs.get(end)) {
            (Some(last), Some(&next)) => between(stretch.band.up_to, rungs[last], next),
            _ => top,
        };
        end = start.min(end.saturating_sub(stretch.rungs_needed()));
        bands.insert(0, BandConfig { up_to, ..stretch.band });
    }
    let Spacing { first, ratio, null_every } = spacing;
    LadderConfig { first, ratio, null_every, bands }
}

/// A number from `low` to under `high`: the one `preferred`, or else the roundest.
fn between(preferred: f64, low: f64, high: f64) -> f64 {
    let rounded = (0..6).map(|decimals| 10f64.powi(decimals)).map(|scale| (low * scale).ceil() / scale);
    [preferred].into_iter().chain(rounded).find(|number| (low..high).contains(number)).unwrap_or(low)
}

pub fn ladder_toml(LadderConfig { first, ratio, null_every, bands }: &LadderConfig) -> String {
    let line = |BandConfig { up_to, ufos, aliens }: &_| {
        format!("  {{ up_to = {up_to}, ufos = {ufos:?}{} }},\n", with_aliens(*aliens))
    };
    let lines: String = bands.iter().map(line).collect();
    format!("{{ first = {first}, ratio = {ratio}, null_every = {null_every}, bands = [\n{lines}] }}")
}

/// The table as the scenario has it.
pub fn present_toml(category: &CategoryConfig) -> String {
    if let Some(ladder) = category.ladder.as_ref().filter(|_| category.events.is_empty()) {
        return format!("ladder = {}", ladder_toml(ladder));
    }
    let lines = category.events.iter().map(|event| {
        let ufo = event.ufo.as_ref().map(|ufo| format!(", ufo = {ufo:?}")).unwrap_or_default();
        format!("  {{ threshold = {}{ufo}{} }},\n", event.threshold, with_aliens(event.aliens))
    });
    format!("events = [\n{}]", lines.collect::<String>())
}

fn with_aliens(aliens: u8) -> String {
    if aliens > 0 { format!(", aliens = {aliens}") } else { String::new() }
}
