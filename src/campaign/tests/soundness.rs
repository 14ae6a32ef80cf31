//! What must hold in any campaign, whatever its rules.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::campaign::agenda::Actor;
use crate::scenario::presets::{self, PLAYERS, SCENARIOS};
use crate::scenario::{Files, Stack};

/// A log that has the clock visit every midnight.
#[derive(Default)]
struct EveryMidnight(Log);

impl Listener for EveryMidnight {
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        self.0.hear(now, about, event);
    }

    fn next_midnight(&self, coming: Day) -> Day {
        coming
    }

    fn finish(&mut self, now: Tick, world: &World) {
        self.0.finish(now, world);
    }
}

#[track_caller]
fn check_against_the_twin(scenario: &Scenario, run: u64) {
    let mut twin = EveryMidnight::default();
    let ending = play(scenario.rules(), run, AtEnding::Stop, &mut twin);
    assert!(story_of(scenario, run) == (twin.0.entries, ending), "{scenario:?}, run {run}");
}

#[test]
fn skipping_midnights_changes_no_event() {
    let crowded = Scenario::preset(
        "ufoai-2.4-dev",
        &["spawn.max_slots=300", "spawn.max_ufos=60", "months=2", "loss.enabled=false"],
    );
    let by_player =
        presets::names(PLAYERS).map(|player| Scenario::preset("ufoai-2.5", &[&format!("player={player}")]));
    for scenario in
        presets::names(SCENARIOS).map(|name| Scenario::preset(name, &[])).chain(by_player).chain([crowded])
    {
        assert!(story_of(&scenario, 0).0.len() > 20);
        (0..5).for_each(|run| check_against_the_twin(&scenario, run));
    }
}

#[test]
fn a_campaign_owes_nothing_to_the_ones_played_before_it() {
    let scenario = Scenario::preset("standard", &["player=expert", "air.step_seconds=72", "months=8"]);
    let mut logs: Vec<Log> = (0..20).map(|_| Log::default()).collect();
    let mut nobody = Log::default();
    let mut campaign = Campaign::new(scenario.rules(), AtEnding::Stop, &mut nobody as &mut dyn Listener);
    for (run, log) in logs.iter_mut().enumerate().rev() {
        *campaign.listener() = log;
        campaign.play(run as u64);
    }
    assert!((0..).zip(logs).all(|(run, log)| log.entries == story_of(&scenario, run).0));
}

#[test]
fn playing_on_past_an_ending_notes_it_and_changes_nothing_before_it() {
    let scenario = Scenario::preset("ufoai-2.5", &["player=idle"]);
    let (story, ending) = story_of(&scenario, 0);
    let mut log = Log::default();
    let noted = play(scenario.rules(), 0, AtEnding::PlayOn, &mut log);
    assert_eq!((noted, ending.cause), (ending, EndCause::Unhappiness));
    assert!(log.entries.starts_with(&story) && log.entries.len() > 2 * story.len());
}

/// Checks each event against the state that the events before it imply.
#[derive(Default)]
struct Auditor {
    now: Tick,
    /// The missions under way, each with whether it has a UFO.
    missions: std::collections::BTreeMap<u32, bool>,
    max_ufos: u32,
    is_finished: bool,
}

impl Listener for Auditor {
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        assert!(now >= std::mem::replace(&mut self.now, now), "time ran backwards at {event:?}");
        let number = about.map_or(0, |tag| tag.number);
        match event {
            Event::Created { .. } => assert!(self.missions.insert(number, false).is_none()),
            Event::Began { ufo, ufos, aliens, .. } => {
                assert_eq!(self.missions.insert(number, ufo.is_some()), Some(false));
                assert!(ufos <= self.max_ufos && aliens >= 1);
            }
            Event::Cancelled(_) | Event::Stopped | Event::Succeeded { .. } => {
                assert!(self.missions.remove(&number).is_some())
            }
            Event::Moved { until, .. } | Event::Landed { until, .. } => {
                assert!(until > now && self.missions.contains_key(&number))
            }
            Event::Happiness { to, .. } => assert!((0.0..=1.0).contains(&to)),
            Event::Interest { to, .. } => assert!(to <= 1_000_000_000),
            _ => {}
        }
    }

    fn finish(&mut self, _: Tick, world: &World) {
        assert_eq!(
            world.aliens.fleet.ufos() as usize,
            self.missions.values().filter(|&&has_ufo| has_ufo).count()
        );
        self.is_finished = true;
    }
}

/// Settings that reach the far corners of the rules.
const CORNERS: &[&str] = &[
    "interest={initial=0,hours_per_point=1000000}",
    "interest={initial=999999990,hours_per_point=1}",
    "interest={initial=400,final=1}",
    "remove=['nations.latin','nations.states','nations.europe','nations.asia','nations.middle','nations.africa','nations.russia']",
    "remove=['ufos.scout','ufos.fighter','ufos.bomber']",
    "remove=['categories.recon','categories.supply']",
    "categories.recon.ladder.bands=[]",
    "categories.recon={work_days=[0,0],on_success={recon=1000000,building=1000000,intercept=1000000}}",
    "categories.harvest={work_days=[100,100],ground_start=true,initial_share=1000}",
    "categories.intercept={work_days=[0,0],ground_start=true,initial_share=2}",
    "categories.building={work_days=[0,0],ground_start=true,initial_share=5,on_creation={building=0}}",
    "categories.supply={work_days=[0,0],ground_start=true,initial_share=5}",
    "categories.base_attack={initial_share=5,on_creation={base_attack=0}}",
    "categories.xvi={initial_share=5}",
    "alien_bases={from_interest=0,stealth=0,interest_per_base={supply=1000000,recon=-1}}",
    "xvi={start_interest=0,start_missions={building=100}}",
    "missions={air_recon_days=[0,0],subversion_days=[0,0],crash_days=[0,0],recon_again_chance=0.9}",
    "spawn={cycle_days=1,min_slots=20,max_slots=30,start_delay_days=0,rush_below=100}",
    "spawn={max_ufos=0,empty_chance=0}",
    "spawn={max_ufos=1000,min_slots=100,max_slots=100}",
    "sites.base_clearance=180",
    "player.battle={strength=0,research_strength=0,replays=0}",
    "player.ground={delay_hours=0,rest_hours=0,travels=false,find_base_chance=1,respond=1}",
    "player.ground={delay_hours=0,rest_hours=1,travels=false,squad_days=[0,0,0]}",
    "player.air={reach=180,delay_hours=0}",
    "player.bases={days=[0,0,0,0,0],towers=3}",
    "loss.enabled=false",
];

/// Every number, switch and choice of the default scenario.
fn simple_keys() -> Vec<String> {
    let scenario = Scenario::preset("standard", &[]);
    let is_simple = |(key, _): &(String, _)| {
        !["months", "runs", "zones", "milestones"].iter().any(|it| key.starts_with(it))
    };
    let keys = crate::scenario::leaves(scenario.values()).into_iter().filter(is_simple).map(|leaf| leaf.0);
    let quirks =
        crate::scenario::schema::Key::find("quirks").unwrap().names().map(|name| format!("quirks.{name}"));
    keys.chain(quirks).collect()
}

/// An end of the key's range, or one of its choices.
fn extreme(key: &str, which: usize) -> Option<String> {
    use crate::scenario::schema::{Key, KeyType};
    let known = Key::find(key).unwrap();
    match known.kind() {
        KeyType::Switch => Some(which.is_multiple_of(2).to_string()),
        KeyType::Whole | KeyType::Real => Some(format!("{}", known.range()[which % 2])),
        _ => known.choices().into_iter().cycle().nth(which).map(String::from),
    }
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_valid_scenario_plays_soundly(
        preset in prop::sample::select(SCENARIOS),
        player in prop::sample::select(&["novice", "average", "expert", "idle", "perfect"][..]),
        corners in prop::sample::subsequence(CORNERS, 0..9),
        extremes in prop::collection::vec((prop::sample::select(simple_keys()), 0..4usize), 0..25),
    ) {
        let mut stack = Stack::load(preset.0.as_ref()).unwrap();
        let extremes = extremes.iter().filter_map(|(key, which)| Some(format!("{key}={}", extreme(key, *which)?)));
        stack.choose_player(player, "", Files::Forbidden).unwrap();
        stack.assign("months=5", "", Files::Forbidden).unwrap();
        for setting in corners.into_iter().map(String::from).chain(extremes) {
            // Settings that clash with those before them are left out.
            let mut tried = stack.clone();
            if tried.assign(&setting, "", Files::Forbidden).and_then(|()| tried.clone().build()).is_ok() {
                stack = tried;
            }
        }
        let scenario = stack.build().unwrap();
        let (rules, periods) = (scenario.rules(), crate::stats::Periods::months(scenario.rules()));
        let mut auditor = Auditor { max_ufos: rules.config.spawn.max_ufos, ..Auditor::default() };
        let mut campaign = Campaign::new(rules, AtEnding::PlayOn, &mut auditor as &mut dyn Listener);
        campaign.play(0);
        // A mission that is still under way is on the agenda, or its UFO is after a craft, so none is forgotten.
        let due = Vec::from_iter(std::iter::repeat_with(|| campaign.cx.agenda.pop()).take_while(|&actor| actor != Actor::End));
        let mut waiting: std::collections::BTreeSet<u32> =
            due.iter().filter_map(|actor| if let Actor::Mission(id, _) = actor { Some(id.number) } else { None }).collect();
        let fighting = campaign.theatre.sky.ufos().iter().filter(|ufo| ufo.target.is_some() && due.contains(&Actor::Sky));
        waiting.extend(fighting.map(|ufo| ufo.id.0.number));
        prop_assert!(auditor.is_finished && waiting.iter().eq(auditor.missions.keys()));

        check_against_the_twin(&scenario, 2);
        let mut summary = crate::stats::Summary::new(periods.len(), &rules.metrics);
        summary.add(1, crate::stats::Sampler::new(rules, &periods, AtEnding::Stop).play(1));
        prop_assert!(rules.metrics.iter().all(|metric| !summary.total(metric).estimate(metric.scale).mean.is_infinite()));
    }
}
