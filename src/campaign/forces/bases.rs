//! The player's bases, with their towers.

use std::ops::Index;

use super::coverage::Coverage;
use crate::campaign::{Context, Event, Listener, Tag};
use crate::globe::{Circles, Leg, Point, Radius};
use crate::scenario::rules::Post;
use crate::units::{BaseId, Credits, Day, Tick};

pub struct Base {
    post: Post,
    founded: Tick,
    works_from: Tick,
    works: bool,
    is_lost: bool,
    pilots: u32,
    /// The soldiers who never leave it.
    guards: u32,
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

    pub fn guards(&self) -> u32 {
        self.guards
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
    places: Circles,
    towers: Vec<Tower>,
    next_finished: Day,
    coverage: Coverage,
    has_coverage_changed: bool,
}

impl Bases {
    pub(super) fn new(has_global_radar: bool) -> Self {
        Self {
            bases: Vec::new(),
            places: Circles::default(),
            towers: Vec::new(),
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

    /// Visits the standing ones that a flight comes within `radius` of.
    #[inline(always)]
    pub fn for_each_passed_by(&self, leg: &Leg, radius: Radius, mut visit: impl FnMut(BaseId, &Base)) {
        self.places.for_each_met_by(leg, radius, |at| {
            if !self.bases[at].is_lost {
                visit(at.into(), &self.bases[at]);
            }
        });
    }

    pub fn nearest(&self, place: Point) -> Option<BaseId> {
        place.nearest(self.standing().map(|(id, base)| (id, base.place())))
    }

    pub fn towers_of(&self, base: BaseId) -> usize {
        self.towers.iter().filter(|tower| tower.base == Some(base)).count()
    }

    pub fn towers(&self) -> usize {
        self.towers.len()
    }

    pub(super) fn working_towers(&self) -> impl Iterator<Item = Point> {
        let places = self.towers.iter().map(|tower| tower.post.place);
        places.filter(|&place| self.coverage.has_radar_at(place))
    }

    /// Returns whether it was still there.
    pub fn lose_tower(&mut self, place: Point, now: Tick) -> bool {
        let lost =
            self.towers.iter().position(|tower| tower.post.place == place).map(|at| self.towers.remove(at));
        self.take_stock(now);
        lost.is_some()
    }

    /// Whether some radar reaches `place`, or will once it is finished.
    pub fn will_detect(&self, place: Point) -> bool {
        let mut posts =
            self.standing().map(|(_, base)| base.post).chain(self.towers.iter().map(|it| it.post));
        posts.any(|post| place.is_within(post.detect, post.place))
    }

    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    pub fn take_change_of_coverage(&mut self) -> bool {
        std::mem::take(&mut self.has_coverage_changed)
    }

    /// The next day on which a base or tower is finished.
    pub(super) fn next_finished(&self) -> Day {
        self.next_finished
    }

    /// A month's costs, which run from the day of purchase.
    pub fn upkeep_of_towers(&self) -> Credits {
        self.towers.iter().map(|tower| tower.upkeep).sum()
    }

    pub fn found(&mut self, post: Post, pilots: u32, works_from: Tick, now: Tick) -> BaseId {
        self.bases.push(Base {
            post,
            founded: now,
            works_from,
            works: false,
            is_lost: false,
            pilots,
            guards: 0,
        });
        self.places.replace(self.bases.iter().map(|base| (base.place(), Radius::NONE)));
        self.take_stock(now);
        (self.bases.len() - 1).into()
    }

    /// The base takes on a squad's pilots.
    pub(super) fn house(&mut self, id: BaseId, pilots: u32) {
        self.bases[id].pilots += pilots;
    }

    pub fn post_guards(&mut self, id: BaseId, soldiers: u32) {
        self.bases[id].guards += soldiers;
    }

    /// The base's best radar counts.
    pub(super) fn improve_radar(&mut self, id: BaseId, [detect, track]: [Radius; 2], now: Tick) {
        let post = &mut self.bases[id].post;
        (post.detect, post.track) = (post.detect.max(detect), post.track.max(track));
        self.take_stock(now);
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

    pub(super) fn finish_building(&mut self, cx: &mut Context<impl Listener>) {
        if cx.now().day() >= self.next_finished {
            self.take_stock(cx.now());
            cx.note_change();
        }
    }

    /// A lost base is gone for good, with its towers. Returns the pilots who were there.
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
