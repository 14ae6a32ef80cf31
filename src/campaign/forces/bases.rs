//! The player's bases, with their towers and laboratories.

use std::ops::Index;

use super::coverage::Coverage;
use crate::campaign::{Context, Event, Listener, Tag};
use crate::globe::{Point, Radius};
use crate::scenario::rules::{Post, Rules};
use crate::units::{BaseId, Credits, Day, Tick};

pub struct Base {
    post: Post,
    founded: Tick,
    works_from: Tick,
    works: bool,
    is_lost: bool,
    /// With that of its squad.
    upkeep: Credits,
    pilots: u32,
}

impl Base {
    pub fn place(&self) -> Point {
        self.post.place
    }

    pub fn founded(&self) -> Tick {
        self.founded
    }

    pub fn works(&self) -> bool {
        self.works
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost
    }
}

struct Tower {
    post: Post,
    base: Option<BaseId>,
    works_from: Tick,
    upkeep: Credits,
}

pub struct Bases {
    bases: Vec<Base>,
    towers: Vec<Tower>,
    /// When each laboratory after the first is finished, in order.
    laboratories: Vec<Tick>,
    next_finished: Day,
    coverage: Coverage,
    has_coverage_changed: bool,
}

impl Bases {
    pub(super) fn new(has_global_radar: bool) -> Self {
        Self {
            bases: Vec::new(),
            towers: Vec::new(),
            laboratories: Vec::new(),
            next_finished: Day::NEVER,
            coverage: Coverage::new(has_global_radar),
            has_coverage_changed: false,
        }
    }

    /// In order of founding, the lost ones too.
    pub fn all(&self) -> impl ExactSizeIterator<Item = (BaseId, &Base)> + Clone {
        self.bases.iter().enumerate().map(|(at, base)| (at.into(), base))
    }

    /// Those that are not lost, finished or not.
    pub fn standing(&self) -> impl Iterator<Item = (BaseId, &Base)> {
        self.all().filter(|(_, base)| !base.is_lost)
    }

    pub fn working(&self) -> impl Iterator<Item = (BaseId, &Base)> {
        self.all().filter(|(_, base)| base.works)
    }

    pub fn works(&self, id: BaseId) -> bool {
        self.bases.get(usize::from(id)).is_some_and(Base::works)
    }

    pub fn has_any(&self) -> bool {
        self.standing().next().is_some()
    }

    pub fn has_any_within(&self, radius: Radius, place: Point) -> bool {
        self.bases.iter().any(|base| place.is_within(radius, base.place()) && !base.is_lost)
    }

    pub fn nearest(&self, place: Point) -> Option<BaseId> {
        place.nearest(self.standing().map(|(id, base)| (id, base.place())))
    }

    pub fn towers_of(&self, base: BaseId) -> usize {
        self.towers.iter().filter(|tower| tower.base == Some(base)).count()
    }

    /// Those that are finished by `tick`.
    pub fn laboratories_by(&self, tick: Tick) -> u32 {
        1 + self.laboratories.partition_point(|&finished| finished <= tick) as u32
    }

    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    pub fn take_change_of_coverage(&mut self) -> bool {
        std::mem::take(&mut self.has_coverage_changed)
    }

    /// The next day on which a base or tower is finished.
    pub fn next_finished(&self) -> Day {
        self.next_finished
    }

    /// A month's costs, which run from the day of purchase.
    pub fn upkeep(&self, rules: &Rules) -> Credits {
        let laboratories = Credits(rules.config.prices.laboratory.upkeep) * self.laboratories.len() as u32;
        let towers = self.towers.iter().map(|tower| tower.upkeep);
        self.standing().map(|(_, base)| base.upkeep).chain(towers).sum::<Credits>() + laboratories
    }

    pub fn found(&mut self, post: Post, upkeep: Credits, pilots: u32, works_from: Tick, now: Tick) -> BaseId {
        self.bases.push(Base {
            post,
            founded: now,
            works_from,
            works: false,
            is_lost: false,
            upkeep,
            pilots,
        });
        self.take_stock(now);
        (self.bases.len() - 1).into()
    }

    /// The base takes on a squad's costs and pilots.
    pub(super) fn house(&mut self, id: BaseId, upkeep: Credits, pilots: u32) {
        self.bases[id].upkeep += upkeep;
        self.bases[id].pilots += pilots;
    }

    pub fn build_tower(
        &mut self,
        base: Option<BaseId>,
        post: Post,
        upkeep: Credits,
        works_from: Tick,
        now: Tick,
    ) {
        self.towers.push(Tower { post, base, works_from, upkeep });
        self.take_stock(now);
    }

    pub fn build_laboratory(&mut self, works_from: Tick) {
        self.laboratories.push(works_from);
    }

    pub fn finish_building(&mut self, cx: &mut Context<impl Listener>) {
        if cx.now().day() >= self.next_finished {
            self.take_stock(cx.now());
            cx.note_change();
        }
    }

    /// A lost base is gone for good, with its towers and monthly costs. Returns the pilots who were there.
    pub fn lose(&mut self, id: BaseId, about: Tag, cx: &mut Context<impl Listener>) -> u32 {
        self.bases[id].is_lost = true;
        self.towers.retain(|tower| tower.base != Some(id));
        self.take_stock(cx.now());
        cx.emit(about, Event::BaseLost { base: id });
        cx.note_change();
        self.bases[id].pilots
    }

    /// Puts to work what has been finished, and drops what has been lost.
    fn take_stock(&mut self, now: Tick) {
        self.bases.iter_mut().for_each(|base| base.works = !base.is_lost && base.works_from <= now);
        let bases = self.bases.iter().filter(|base| !base.is_lost).map(|base| (base.post, base.works_from));
        let posts = bases.chain(self.towers.iter().map(|tower| (tower.post, tower.works_from)));
        let unfinished = posts.clone().map(|(_, works_from)| works_from).filter(|&tick| tick > now);
        self.next_finished = unfinished.min().map_or(Day::NEVER, Tick::day);
        self.has_coverage_changed |= self.coverage.replace(posts.filter(|it| it.1 <= now).map(|it| it.0));
    }
}

impl Index<BaseId> for Bases {
    type Output = Base;
    fn index(&self, id: BaseId) -> &Base {
        &self.bases[id]
    }
}
