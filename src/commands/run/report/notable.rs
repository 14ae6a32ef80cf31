//! The campaigns that are worth reading one by one.

use crate::experiment::Results;
use crate::render::number;
use crate::render::page::{Body, Section};

pub struct Notable {
    pub name: &'static str,
    pub run: u64,
    /// Why, in a few words.
    pub detail: String,
}

pub fn notable_campaigns(results: &Results) -> Vec<Notable> {
    let by_ufos = [("median", 50.0), ("quietest", 0.0), ("busiest", 100.0)].into_iter().filter_map(
        |(name, percent)| {
            let (ufos, run) = results.summary.run_at_percentile(percent)?;
            Some(Notable { name, run, detail: number::counted(ufos as u64, "UFO") })
        },
    );
    let loss = results.summary.earliest_loss.map(|(day, run)| Notable {
        name: "earliest loss",
        run,
        detail: format!("day {day}"),
    });
    by_ufos.chain(loss).collect()
}

pub fn replays(results: &Results, replay: &dyn Fn(u64) -> String) -> Section {
    let line = |notable: Notable| {
        let (command, remark) = (replay(notable.run), format!("# {}, {}", notable.name, notable.detail));
        if command.len() + remark.len() < 90 {
            format!("{command:<28}  {remark}\n")
        } else {
            format!("{remark}\n{command}\n")
        }
    };
    Section::new("Campaigns to read", Body::Code(notable_campaigns(results).into_iter().map(line).collect()))
}
