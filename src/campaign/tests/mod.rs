//! Tests of whole campaigns, most of them in tiny worlds where one rule can be seen at work.

mod air;
mod changes;
mod economy;
mod rules;
mod soundness;
mod twin;

use super::*;
use crate::Scenario;
use crate::units::*;

type Story = Vec<(Tick, Option<Tag>, Event)>;

fn story_of(scenario: &Scenario, run: u64) -> (Story, Ending) {
    let mut log = Log::default();
    let ending = play(scenario.rules(), run, AtEnding::Stop, &mut log);
    (log.entries, ending)
}

/// What `read` finds in the world as a campaign finishes.
fn at_the_end<T>(scenario: &Scenario, run: u64, read: impl Fn(&World) -> T) -> T {
    struct Reader<F, T>(F, Option<T>);
    impl<F: Fn(&World) -> T, T> Listener for Reader<F, T> {
        fn hear(&mut self, _: Tick, _: Option<Tag>, _: Event) {}

        fn finish(&mut self, _: Tick, world: &World) {
            self.1 = Some(self.0(world));
        }
    }
    let mut reader = Reader(read, None);
    play(scenario.rules(), run, AtEnding::Stop, &mut reader);
    reader.1.unwrap()
}

/// Release 2.5 with no spawning, from the morning of day 0 at interest 100, with these `[start]` keys.
fn world(player: &str, start: &str, settings: &[&str]) -> Scenario {
    let (player, start) = (format!("player={player}"), format!("start={{{start}}}"));
    let common = [
        "spawn.slot_points=[[0,0]]",
        "months=1",
        "start={day=0,hour=6,interest=100,credits=414000}",
        &player,
        &start,
    ];
    Scenario::preset("ufoai-2.5", &[&common, settings].concat())
}

fn mission(category: &str, stage: &str, more: &str) -> String {
    format!(
        "missions=[{{category='{category}',stage='{stage}',birth_interest=100,at=[45,25],host='europe',{more}}}]"
    )
}

fn events(scenario: &Scenario) -> Vec<Event> {
    story_of(scenario, 0).0.into_iter().map(|entry| entry.2).collect()
}

/// The events of the first `runs` campaigns that pass `test`, per campaign.
fn mean_count(scenario: &Scenario, runs: u64, test: impl Fn(&Event) -> bool) -> f64 {
    (0..runs)
        .map(|run| story_of(scenario, run).0.iter().filter(|entry| test(&entry.2)).count())
        .sum::<usize>() as f64
        / runs as f64
}
