//! Tests of whole campaigns, most of them in tiny worlds where one rule can be seen at work.

mod rules;
mod soundness;

use super::*;
use crate::Scenario;

type Story = Vec<(Tick, Option<Tag>, Event)>;

fn story_of(scenario: &Scenario, run: u64) -> (Story, Ending) {
    let mut campaign = Campaign::new(scenario.rules(), AtEnding::Stop, Log::default());
    let ending = campaign.play(run);
    (campaign.listener.entries, ending)
}
