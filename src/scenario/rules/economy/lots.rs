//! What the player can buy: single buildings, and the bundles for which `prices` may stand in.

use super::spoils::index_or_stock;
use super::tree::topic_named;
use crate::globe::Radius;
use crate::scenario::config::{BuildingConfig, BuildingKind, Config, CraftConfig, Price};
use crate::scenario::rules::fault::Fault;
use crate::units::{BuildingId, Credits, TopicId};

/// A further base, beside its interceptor.
const FURTHER_BASE: [BuildingKind; 7] = {
    use BuildingKind::*;
    [Entrance, Power, Command, Radar, Quarters, Storage, SmallHangar]
};
/// The scientists in a laboratory that has neither a building nor a stand-in.
const USUAL_LABORATORY: u32 = 10;

/// A building or a share of one, or else what a stand-in puts in its place.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: BuildingKind,
    pub building: Option<BuildingId>,
    pub room: u32,
    pub tiles: f32,
    /// Days until it is finished and costs its upkeep.
    pub days: u32,
    /// Days until it works, which also waits for what it depends on.
    pub days_to_work: u32,
    pub upkeep: Credits,
}

impl Piece {
    /// Monthly costs that run from the day of purchase.
    pub fn fee(upkeep: Credits) -> Self {
        Self {
            kind: BuildingKind::Other,
            building: None,
            room: 0,
            tiles: 0.0,
            days: 0,
            days_to_work: 0,
            upkeep,
        }
    }

    pub fn of(id: BuildingId, config: &Config) -> Self {
        let keys = &config.buildings[usize::from(id)];
        // The scripts give these no capacity: each is one weapon, or a hospital.
        let is_one_of_a_kind = matches!(
            keys.kind,
            BuildingKind::MissileBattery | BuildingKind::LaserBattery | BuildingKind::Hospital
        );
        let stand_in =
            config.research.scientists_per_laboratory.filter(|_| keys.kind == BuildingKind::Laboratory);
        Self {
            kind: keys.kind,
            building: Some(id),
            room: stand_in.unwrap_or(keys.capacity).max(is_one_of_a_kind.into()),
            tiles: keys.tiles as f32,
            days: keys.days,
            days_to_work: keys.days,
            upkeep: Credits(keys.upkeep),
        }
    }

    /// A laboratory that is no building stands in no base, and so is never lost.
    pub fn needs_a_base(&self) -> bool {
        !self.kind.is_outside() && (self.building.is_some() || self.kind == BuildingKind::Other)
    }
}

/// One purchase.
#[derive(Clone, Debug, Default)]
pub struct Lot {
    pub cost: Credits,
    pub pieces: Vec<Piece>,
    /// The topics that unlock it.
    pub topics: Vec<TopicId>,
    /// The craft that come with it, by their place in `craft`.
    pub craft: Vec<usize>,
    /// Whether a stand-in gives its upkeep, which then covers those craft.
    pub has_stated_upkeep: bool,
}

impl Lot {
    pub fn days(&self) -> u32 {
        self.pieces.iter().map(|piece| piece.days_to_work).max().unwrap_or(0)
    }

    pub fn tiles(&self) -> f32 {
        self.pieces.iter().map(|piece| piece.tiles).sum()
    }

    pub fn upkeep(&self) -> Credits {
        self.pieces.iter().map(|piece| piece.upkeep).sum()
    }

    pub fn room(&self, kind: BuildingKind) -> u32 {
        self.pieces.iter().filter(|piece| piece.kind == kind).map(|piece| piece.room).sum()
    }

    fn add(&mut self, other: &Self) {
        self.cost += other.cost;
        self.pieces.extend(&other.pieces);
        self.topics.extend(&other.topics);
    }

    fn with_craft(mut self, craft: impl IntoIterator<Item = usize>, config: &Config) -> Self {
        for craft in craft {
            self.cost += Credits(config.craft[craft].price);
            self.pieces.push(Piece::fee(craft_upkeep(&config.craft[craft], config)));
            self.craft.push(craft);
        }
        self
    }

    /// Each stand-in that is set replaces its own figure, and no other.
    fn stated(mut self, price: Price) -> Self {
        self.cost = price.cost.map_or(self.cost, Credits);
        if let Some(days) = price.days {
            self.pieces.push(Piece { days_to_work: days, ..Piece::fee(Credits(0)) });
            let buildings =
                self.pieces.iter_mut().filter(|it| it.building.is_some() || it.kind != BuildingKind::Other);
            buildings.for_each(|piece| (piece.days, piece.days_to_work) = (days, days));
        }
        if let Some(upkeep) = price.upkeep {
            self.pieces.iter_mut().for_each(|piece| piece.upkeep = Credits(0));
            self.pieces.push(Piece::fee(Credits(upkeep)));
            self.has_stated_upkeep = true;
        }
        self
    }
}

pub fn craft_upkeep(craft: &CraftConfig, config: &Config) -> Credits {
    Credits((craft.price as f64 * config.economy.craft_upkeep + 1e-6) as i64)
}

/// A bundle that has neither its buildings nor a stated cost cannot be bought.
pub struct Lots {
    pub first_base: Lot,
    pub base: Lot,
    pub squad: Option<Lot>,
    pub tower: Option<Lot>,
    pub laboratory: Option<Lot>,
    pub yard: Option<Lot>,
    /// By building.
    pub buildings: Vec<Lot>,
    /// By building, the one that it depends on.
    pub depends: Vec<Option<BuildingId>>,
    /// By building, the ranges of a radar that is better than the first base's.
    pub radars: Vec<Option<[Radius; 2]>>,
    pub quarters: Option<BuildingId>,
    pub small_hangar: Option<BuildingId>,
}

impl Lots {
    pub(super) fn new(config: &Config) -> Result<Self, Fault> {
        let parts = Parts::new(config)?;
        let (economy, prices) = (&config.economy, &config.prices);
        let first = economy.first_base.iter().enumerate().filter_map(|(at, id)| {
            index_or_stock(&config.buildings, "building", id, &format!("economy.first_base.{at}")).transpose()
        });
        let first: Vec<BuildingId> = first.map(|at| at.map(BuildingId::from)).collect::<Result<_, _>>()?;
        let craft = economy.first_craft.iter().enumerate().filter_map(|(at, id)| {
            index_or_stock(&config.craft, "craft", id, &format!("economy.first_craft.{at}")).transpose()
        });
        let craft: Vec<usize> = craft.collect::<Result<_, _>>()?;
        let [interceptor, dropship] = [false, true].map(|large| {
            let of_size = |craft: &usize| config.craft[*craft].large == large;
            craft.iter().copied().chain(0..config.craft.len()).find(of_size)
        });

        // A craft for which there is no hangar is left out, and costs nothing.
        let first_base = parts.base(&first);
        let mut hangars =
            [BuildingKind::SmallHangar, BuildingKind::LargeHangar].map(|kind| first_base.room(kind));
        let housed = craft.into_iter().filter(|&craft| {
            let free = &mut hangars[usize::from(config.craft[craft].large)];
            std::mem::replace(free, free.saturating_sub(1)) > 0
        });
        let mut first_base = first_base.with_craft(housed, config);
        if parts.first(BuildingKind::Laboratory).is_none() {
            first_base.pieces.push(parts.stand_in(BuildingKind::Laboratory));
        }
        let further: Vec<BuildingId> =
            FURTHER_BASE.into_iter().filter_map(|kind| parts.first(kind)).collect();
        let squad =
            parts.bundle(BuildingKind::LargeHangar, prices.squad).map(|it| it.with_craft(dropship, config));
        let laboratory =
            parts.bundle(BuildingKind::Laboratory, prices.laboratory).map(|it| parts.with_beds(it));
        Ok(Self {
            first_base: first_base.stated(Price { days: Some(0), ..prices.first_base }),
            base: parts.base(&further).with_craft(interceptor, config).stated(prices.base),
            squad: squad.map(|lot| lot.stated(prices.squad)),
            tower: parts.bundle(BuildingKind::Tower, prices.tower).map(|lot| lot.stated(prices.tower)),
            laboratory: laboratory.map(|lot| lot.stated(prices.laboratory)),
            yard: parts.bundle(BuildingKind::Yard, prices.yard).map(|lot| lot.stated(prices.yard)),
            radars: better_radars(config, &first),
            quarters: parts.first(BuildingKind::Quarters),
            small_hangar: parts.first(BuildingKind::SmallHangar),
            buildings: parts.buildings,
            depends: parts.depends,
        })
    }

    /// Each bundle that there is, under its name in `prices`.
    pub fn bundles(&self) -> impl Iterator<Item = (&'static str, &Lot)> {
        let optional = [
            ("squad", &self.squad),
            ("tower", &self.tower),
            ("laboratory", &self.laboratory),
            ("yard", &self.yard),
        ];
        let optional = optional.into_iter().filter_map(|(name, lot)| Some((name, lot.as_ref()?)));
        [("first_base", &self.first_base), ("base", &self.base)].into_iter().chain(optional)
    }
}

/// The buildings that bundles are made of.
struct Parts<'c> {
    config: &'c Config,
    buildings: Vec<Lot>,
    depends: Vec<Option<BuildingId>>,
}

impl<'c> Parts<'c> {
    fn new(config: &'c Config) -> Result<Self, Fault> {
        let mut parts = Self { config, buildings: Vec::new(), depends: Vec::new() };
        for (at, (id, keys)) in config.buildings.iter().enumerate() {
            let topic = topic_named(config, &keys.topic, &format!("buildings.{id}.topic"))?;
            let pieces = vec![Piece::of(at.into(), config)];
            let cost = Credits(keys.cost) + weapon_price(keys.kind, config) * pieces[0].room;
            parts.buildings.push(Lot { cost, pieces, topics: Vec::from_iter(topic), ..Lot::default() });
            let key = format!("buildings.{id}.depends");
            parts
                .depends
                .push(index_or_stock(&config.buildings, "building", &keys.depends, &key)?.map(From::from));
        }
        Ok(parts)
    }

    /// Of several of one kind, the plainest: the first of the lowest level.
    fn first(&self, kind: BuildingKind) -> Option<BuildingId> {
        let of_kind = self.config.buildings.values().enumerate().filter(|(_, keys)| keys.kind == kind);
        of_kind.min_by(|a, b| a.1.level.total_cmp(&b.1.level)).map(|(at, _)| at.into())
    }

    fn stand_in(&self, kind: BuildingKind) -> Piece {
        let room = match kind {
            BuildingKind::Laboratory => {
                self.config.research.scientists_per_laboratory.unwrap_or(USUAL_LABORATORY)
            }
            BuildingKind::Yard => u16::MAX.into(),
            _ => 0,
        };
        Piece { kind, room, ..Piece::fee(Credits(0)) }
    }

    fn bundle(&self, kind: BuildingKind, price: Price) -> Option<Lot> {
        let stated = || price.cost.map(|_| Lot { pieces: vec![self.stand_in(kind)], ..Lot::default() });
        self.first(kind).map(|id| self.buildings[id].clone()).or_else(stated)
    }

    /// All are built side by side, and each works once those that it depends on do.
    fn base(&self, buildings: &[BuildingId]) -> Lot {
        let cost = Credits(self.config.loss.empty_base_cost);
        let mut lot = Lot {
            cost,
            pieces: vec![Piece::fee(Credits(self.config.economy.base_upkeep))],
            ..Lot::default()
        };
        buildings.iter().for_each(|&id| lot.add(&self.buildings[id]));
        for piece in &mut lot.pieces {
            let needed =
                std::iter::successors(piece.building, |&id| self.depends[id]).take(self.depends.len());
            piece.days_to_work = needed.map(|id| self.buildings[id].days()).max().unwrap_or(0);
        }
        lot
    }

    /// A laboratory comes with the share of a quarters that its scientists need.
    fn with_beds(&self, mut lot: Lot) -> Lot {
        let Some(quarters) = self.first(BuildingKind::Quarters).map(|id| &self.buildings[id]) else {
            return lot;
        };
        let (whole, room) = (quarters.pieces[0], lot.room(BuildingKind::Laboratory));
        let share = f64::from(room) / f64::from(whole.room.max(1));
        let part = |credits: Credits| Credits((credits.0 as f64 * share).min(1e12) as i64);
        lot.cost += part(quarters.cost);
        lot.pieces.push(Piece {
            room,
            tiles: whole.tiles * share as f32,
            upkeep: part(whole.upkeep),
            ..whole
        });
        lot
    }
}

/// A battery or SAM site is bought with its weapons.
fn weapon_price(kind: BuildingKind, config: &Config) -> Credits {
    let battery = match kind {
        BuildingKind::MissileBattery => config.batteries.get("missile"),
        BuildingKind::LaserBattery => config.batteries.get("laser"),
        BuildingKind::SamSite => config.batteries.get("sam"),
        _ => None,
    };
    Credits(
        battery
            .and_then(|battery| config.weapons.get(&battery.weapon))
            .map_or(0, |weapon| weapon.price.min(1 << 32)),
    )
}

/// Each level adds a share to a radar's ranges. `radar.base` has those of the first base's.
fn better_radars(config: &Config, first_base: &[BuildingId]) -> Vec<Option<[Radius; 2]>> {
    let level =
        |keys: &BuildingConfig| if keys.kind == BuildingKind::Radar { keys.level.max(1.0) } else { 1.0 };
    let first = first_base.iter().map(|&id| level(&config.buildings[usize::from(id)])).fold(1.0, f64::max);
    let factor = |level: f64| 1.0 + (level - 1.0) * config.economy.radar_per_level;
    let ranges = |level| {
        let usual = [config.radar.base.detect, config.radar.base.track.max(config.radar.base.detect)];
        usual
            .map(|range| Radius::degrees((range * factor(level) / factor(first)).trunc().clamp(range, 180.0)))
    };
    config.buildings.values().map(|keys| (level(keys) > first).then(|| ranges(level(keys)))).collect()
}
