//! The player's plan and abilities.

use super::Battles;
use super::fault::{Fault, check_rising};
use super::flying::Flying;
use super::plan::{Goods, Plan};
use super::sky::SkyRules;
use crate::error::Error;
use crate::globe::{LatLon, Point, Radius, SiteRow};
use crate::scenario::config::{Config, KillChance, Named, RadarRanges};
use crate::units::{Day, HOUR, Ticks, UfoType};

/// How many lost bases a plan may replace.
const REBUILT_BASES: usize = 2;

/// Degrees an hour, in a scenario with neither craft nor a stated speed.
const USUAL_DROPSHIP_SPEED: f64 = 7.0;

/// A base or tower as a radar.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub place: Point,
    pub detect: Radius,
    pub track: Radius,
}

impl Post {
    pub(super) fn new(at: LatLon, radar: RadarRanges) -> Self {
        let detect = Radius::degrees(radar.detect);
        Self { place: at.point(), detect, track: Radius::degrees(radar.track).max(detect) }
    }
}

pub struct PlannedBase {
    pub day: Day,
    pub post: Post,
    pub towers: Vec<Post>,
}

pub struct Player {
    /// In order of founding, from the first.
    pub bases: Vec<PlannedBase>,
    /// The most that are ever founded, those that replace lost ones included.
    pub most_bases: usize,
    /// All places for bases, and how near another base must be for one to be passed over.
    pub places: Vec<Post>,
    pub base_spacing: Radius,
    /// Where towers would see most, best first.
    pub tower_sites: Vec<Post>,
    /// Whether it ever buys or researches anything.
    pub has_plans: bool,
    /// The mean ticks that a UFO stays unseen in one radar's range.
    pub mean_cover: f32,
    pub intercepts: bool,
    pub reach: Radius,
    pub air_delay: Ticks,
    /// By UFO type, and then by whether the interceptors are upgraded.
    kill_chances: Vec<[Option<f64>; 2]>,
    pub flying: Flying,
    upgrade_points: f64,
    /// The near and far range of a flyby, if those can change which base is attacked.
    pub flyby_ranges: Option<[Radius; 2]>,
    pub ground_delay: Ticks,
    pub rest: Ticks,
    pub dropship_ticks_per_degree: f32,
    /// Whether a squad is at its site, and back and rested, in no time. Otherwise each way takes a tick at least.
    pub is_instant: bool,
    pub hunts_bases: bool,
    /// How much each supply adds to a day's search for alien bases, of which 1 finds one on average.
    pub base_hazard: f64,
    pub battles: Battles,
}

impl Player {
    pub(super) fn new(
        config: &Config,
        sky: &SkyRules,
        plan: &Plan,
        sites: &[SiteRow],
    ) -> Result<Self, Fault> {
        let (air, ground) = (&config.player.air, &config.player.ground);
        check_rising("player.scientists", "day", config.player.scientists.iter().map(|step| step.0))?;
        let bases = planned_bases(config)?;
        let chance = |chances: &Named<KillChance>, id: &str| {
            chances.get(id).or(chances.get("others")).map(|chance| chance.0)
        };
        // Where craft would fly in its place, a stated chance holds on until a better one is stated.
        let stated = |id: &String| {
            let first = chance(&air.kill, id);
            [first, chance(&air.upgraded_kill, id).or(first.filter(|_| !config.craft.is_empty()))]
        };
        let kill_chances: Vec<_> = config.ufos.keys().map(stated).collect();
        let flying = Flying::new(config, sky, kill_chances.as_flattened().contains(&None))?;
        let find_base_chance = ground.find_base_chance.unwrap_or(0.0);
        let dropship_speed =
            flying.dropship.map_or(USUAL_DROPSHIP_SPEED, |id| sky[id].frame.degrees_an_hour());
        let attack = &config.base_attack;
        let rebuilt = if plan.lists(Goods::Base) { REBUILT_BASES } else { 0 };
        let most_bases =
            (bases.len().max(config.start.iter().flat_map(|start| &start.bases).flatten().count()) + rebuilt)
                .min(16);
        let hazard = -libm::log1p(-config.radar.chance) * config.radar.rolls_per_hour / f64::from(HOUR.0);
        Ok(Self {
            most_bases,
            places: config.player.bases.places.iter().map(|it| Post::new(it.at, config.radar.base)).collect(),
            base_spacing: Radius::degrees((config.radar.base.detect / 2.0).clamp(1.0, 12.0)),
            tower_sites: if plan.lists(Goods::Tower) {
                tower_sites(config, sites, &bases)
            } else {
                Vec::new()
            },
            has_plans: bases.len() > 1
                || !plan.wants.is_empty()
                || !plan.refits.is_empty()
                || config.player.plan.garrison.is_some()
                || config.player.spoils.recover_ufos
                || bases.iter().any(|base| !base.towers.is_empty())
                || !ground.squad_days.is_empty()
                || !config.player.scientists.is_empty(),
            bases,
            hunts_bases: find_base_chance > 0.0 || flying.finds_bases || config.alien_bases.always_searched,
            intercepts: air.reach > 0.0,
            is_instant: !ground.travels && ground.delay_hours == 0.0 && ground.rest_hours == 0.0,
            base_hazard: -libm::log1p(-find_base_chance.min(1.0 - 1e-9)),
            mean_cover: if hazard > 0.0 { (1.0 / hazard) as f32 } else { f32::INFINITY },
            reach: Radius::degrees(air.reach),
            air_delay: Ticks::of_hours(air.delay_hours),
            kill_chances,
            upgrade_points: air.upgrade_points.into(),
            flyby_ranges: (attack.weighted && attack.per_flyby > 0.0 && most_bases > 1)
                .then(|| [attack.near_range, attack.far_range.max(attack.near_range)].map(Radius::degrees)),
            ground_delay: Ticks::of_hours(ground.delay_hours),
            rest: Ticks::of_hours(ground.rest_hours),
            dropship_ticks_per_degree: if ground.travels {
                (f64::from(HOUR.0) / ground.speed.unwrap_or(dropship_speed)) as f32
            } else {
                0.0
            },
            battles: Battles::new(&config.player),
            flying,
        })
    }

    /// The stand-in for a type, with that many research points done.
    pub fn stated_kill(&self, ufo: UfoType, research: f64) -> Option<f64> {
        self.kill_chances[ufo][usize::from(research >= self.upgrade_points)]
    }
}

fn planned_bases(config: &Config) -> Result<Vec<PlannedBase>, Fault> {
    let plan = &config.player.bases;
    if plan.days.len() >= plan.places.len() {
        let error = Error::input(format!(
            "the player founds {} bases, but has places for {}",
            plan.days.len() + 1,
            plan.places.len()
        ));
        return Err(Fault::among(
            &["player.bases.days", "player.bases.places"],
            error.help("add to `player.bases.places`"),
        ));
    }
    let bases = [0].iter().chain(&plan.days).zip(&plan.places).map(|(&day, place)| PlannedBase {
        day: Day(day),
        post: Post::new(place.at, config.radar.base),
        towers: place.towers.iter().take(plan.towers).map(|&at| Post::new(at, config.radar.tower)).collect(),
    });
    Ok(bases.collect())
}

/// The middle of each cell of land, by its share of the sites. Those that a planned base will cover come last.
fn tower_sites(config: &Config, rows: &[SiteRow], bases: &[PlannedBase]) -> Vec<Post> {
    let mut cells = indexmap::IndexMap::new();
    for row in rows {
        cells.entry((row.south, row.west)).or_insert((row.centre(), 0.0)).1 += row.shares.iter().sum::<f64>();
    }
    cells.sort_by(|_, a, _, b| b.1.total_cmp(&a.1));
    let mut posts: Vec<Post> = cells.values().map(|cell| Post::new(cell.0, config.radar.tower)).collect();
    posts.sort_by_cached_key(|post| {
        bases.iter().any(|base| post.place.is_within(base.post.detect, base.post.place))
    });
    posts
}
