//! A scenario made ready for the engine: names become indices, days become ticks, and all that is
//! the same in every campaign is worked out once.

mod aliens;
mod battle;
mod calendar;
mod category;
mod curves;
mod economy;
mod era;
mod estate;
mod fault;
mod flying;
mod limits;
mod lineups;
mod plan;
mod player;
mod refits;
mod shared;
mod sky;
mod start;
mod time;
mod world;
mod zones;

pub use self::aliens::{Aliens, TeamSize};
pub use self::battle::{BattleResult, Battles};
pub use self::calendar::{Calendar, Cycle, InterestClock};
use self::category::changes;
pub use self::category::{Category, Change, UfoChoice};
pub use self::curves::slots as slots_at;
pub use self::economy::{Economy, Lot, Piece, Requirement, Source, Standing, craft_upkeep, topic_named};
pub use self::era::Era;
pub use self::fault::Fault;
use self::fault::index_of;
pub use self::limits::MAX_CELLS;
use self::lineups::Lineups;
pub use self::plan::{Goods, Plan, Want};
pub use self::player::{Player, Post};
pub use self::refits::Refit;
pub use self::sky::{
    Airframe, Design, DesignId, Gun, Matchup, Odds, Part, Range, Seconds, SkyRules, check_fight_length,
};
pub use self::start::{ResumedMission, Start};
pub use self::time::{Date, Duration, MONTH_DAYS};
pub use self::world::{Nation, STAFF_KINDS, StaffKind};
use super::config::Config;
use super::metric::Metrics;
use crate::globe::zones::Zones;
use crate::globe::{Radius, SiteRow, Sites, Speed, Weighted};
use crate::selector::{Selector, Skew};
use crate::units::{CategoryId, HOUR, NationId, Ticks, UfoType};

pub struct Rules {
    pub config: Config,
    pub metrics: Metrics,
    pub start: Start,
    pub calendar: Calendar,
    pub selector: Selector,
    pub categories: Vec<Category>,
    pub ufos: Vec<Ufo>,
    pub aliens: Aliens,
    pub lineups: Lineups,
    pub sky: SkyRules,
    /// The last never ends.
    eras: Vec<Era>,
    pub timers: Timers,
    pub alien_bases: AlienBases,
    /// Whether a midnight has work to do as long as there is an alien base.
    pub bases_matter_daily: bool,
    /// The category of each mission that the start of XVI creates.
    pub xvi_missions: Vec<CategoryId>,
    pub nations: Vec<Nation>,
    pub site_rows: std::sync::Arc<Vec<SiteRow>>,
    /// The nation of each of those rows.
    pub site_hosts: Vec<Option<NationId>>,
    pub sites: Sites,
    pub zones: Zones,
    pub base_clearance: Radius,
    /// The civilians at a site that the aliens chose.
    civilians: Weighted<u8>,
    /// A nation gives up below this happiness.
    pub min_happiness: f32,
    /// The game is lost when this many have.
    pub nations_to_lose: usize,
    pub victory_ufo: Option<UfoType>,
    pub economy: Economy,
    pub player: Player,
    pub plan: Plan,
}

pub struct Ufo {
    pub unlock: u32,
    pub speed: Speed,
    pub crew: u32,
    pub price: f64,
}

pub struct Timers {
    pub start_delay: Ticks,
    pub subversion: Duration,
    pub crash_site: Duration,
    pub rescue: Duration,
    pub raid: Option<Duration>,
}

pub struct AlienBases {
    pub team: usize,
    pub interest_per_base: Vec<Change>,
    pub on_destroyed: Vec<Change>,
    pub on_last_destroyed: Vec<Change>,
}

impl Rules {
    pub(super) fn new(config: Config) -> Result<Self, Fault> {
        limits::check_sizes(&config)?;
        let economy = Economy::new(&config)?;
        let mut plan = Plan::new(&config, &economy)?;
        let start = Start::new(&config, &economy, &plan)?;
        let site_rows = world::site_rows(&config)?;
        let sky = SkyRules::new(&config)?;
        plan.add_refits(Refit::all(&config, &economy, &sky)?);
        let player = Player::new(&config, &sky, &plan, &site_rows)?;
        let metrics = Metrics::new(&config, player.most_bases.max(start.bases.len()));
        let calendar = Calendar::new(&config, &start)?;
        plan.time_grants(&economy, calendar.interest);
        limits::check_metrics(&config, &metrics)?;
        let site_hosts = world::site_hosts(&config, &site_rows);
        let (categories, aliens) = (Category::all(&config)?, Aliens::new(&config)?);
        Ok(Self {
            selector: selector(&config)?,
            lineups: Lineups::new(&config)?,
            sky,
            eras: Era::all(&config, calendar.interest, &categories, &aliens),
            ufos: config.ufos.values().map(Ufo::new).collect(),
            bases_matter_daily: player.hunts_bases || !config.quirks.supply_interest_per_cycle,
            timers: Timers::new(&config)?,
            alien_bases: AlienBases::new(&config)?,
            xvi_missions: xvi_missions(&config)?,
            nations: Nation::all(&config)?,
            sites: world::sites(&config, &site_rows, &site_hosts),
            zones: zones::zones(&config.zones)?,
            base_clearance: Radius::degrees(config.sites.base_clearance),
            civilians: world::civilians(&config, "sites.population", config.sites.population)?,
            min_happiness: world::min_happiness(&config),
            nations_to_lose: world::nations_to_lose(&config),
            victory_ufo: match config.research.victory_ufo.as_str() {
                "" => None,
                id => Some(UfoType(index_of(&config.ufos, "UFO type", id, "research.victory_ufo")?)),
            },
            categories,
            aliens,
            site_rows,
            site_hosts,
            metrics,
            start,
            calendar,
            economy,
            player,
            plan,
            config,
        })
    }

    /// The civilians at a site. A crash site can be anywhere on its host's land, so it is emptier.
    pub fn civilians_at(&self, is_crash_site: bool, host: Option<NationId>, bits: u32) -> u8 {
        match host {
            _ if !is_crash_site => self.civilians.pick(bits),
            Some(host) => self.nations[host].civilians.pick(bits),
            None => self.config.sites.civilians[4],
        }
    }
}

fn selector(config: &Config) -> Result<Selector, Fault> {
    let skew = Skew { floor: config.selector.floor, exponent: config.selector.exponent };
    match config.selector.formula.trim() {
        "" => Ok(Selector::skewed(skew.floor, skew.exponent)),
        formula => {
            Selector::parse(&skew.filled_into(formula)).map_err(|error| Fault::new("selector.formula", error))
        }
    }
}

fn xvi_missions(config: &Config) -> Result<Vec<CategoryId>, Fault> {
    let mut categories = Vec::new();
    for (id, count) in &config.xvi.start_missions {
        let category = index_of(&config.categories, "category", id, &format!("xvi.start_missions.{id}"))?;
        categories.extend((0..count.0).map(|_| CategoryId(category)));
    }
    Ok(categories)
}

impl Ufo {
    fn new(ufo: &super::config::UfoConfig) -> Self {
        let speed = Speed::new((f64::from(HOUR.0) / ufo.speed.to_radians()) as f32);
        Self {
            unlock: ufo.unlock,
            speed,
            crew: if ufo.crew == 0 { u32::MAX } else { ufo.crew },
            price: ufo.price as f64,
        }
    }
}

impl Timers {
    fn new(config: &Config) -> Result<Self, Fault> {
        let missions = &config.missions;
        Ok(Self {
            start_delay: Ticks::of_days(config.spawn.start_delay_days),
            subversion: Duration::new(config, "missions.subversion_days", missions.subversion_days)?,
            crash_site: Duration::new(config, "missions.crash_days", missions.crash_days)?,
            rescue: Duration::new(config, "air.rescue_days", config.air.rescue_days)?,
            raid: config
                .air
                .raid_days
                .map(|days| Duration::new(config, "air.raid_days", days))
                .transpose()?,
        })
    }
}

impl AlienBases {
    fn new(config: &Config) -> Result<Self, Fault> {
        let bases = &config.alien_bases;
        Ok(Self {
            team: Aliens::team(config, &bases.team, "alien_bases.team")?,
            interest_per_base: changes(config, "alien_bases.interest_per_base", &bases.interest_per_base)?,
            on_destroyed: changes(config, "alien_bases.on_destroyed", &bases.on_destroyed)?,
            on_last_destroyed: changes(config, "alien_bases.on_last_destroyed", &bases.on_last_destroyed)?,
        })
    }
}
