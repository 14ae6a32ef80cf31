//! A mission's state, and the missions under way.

use std::ops::{Index, IndexMut};

use super::record::Record;
use crate::campaign::agenda::{Actor, Phase, Turn};
use crate::campaign::flight::Flight;
use crate::campaign::forces::{Contact, Coverage};
use crate::campaign::sky::Attack;
use crate::campaign::{Context, Listener, Tag};
use crate::globe::Point;
use crate::scenario::config::{MAX_ALIENS, MissionKind, Stage};
use crate::scenario::rules::{Category, Rules, TeamSize};
use crate::units::{AlienBaseId, BaseId, CategoryId, MissionId, NationId, Tick, UfoType};

#[derive(Clone, Copy, Debug, Default)]
pub struct Mission {
    pub(super) id: MissionId,
    pub(super) category: CategoryId,
    pub(super) kind: MissionKind,
    pub(super) is_subversion: bool,
    pub(super) cycle: u32,
    pub(super) team: TeamSize,
    /// Uniform in [0, 1). It decides a ground start and the UFO type, and comes with the slot so that variants share it.
    pub(super) start_luck: f32,
    /// Decides the number of aliens and the battle map.
    pub(super) team_luck: u32,
    pub(super) extra_aliens: u8,
    birth_interest: u32,
    /// Until the mission begins, this is the UFO of its event.
    pub(super) ufo: Option<UfoType>,

    /// A crash site keeps the stage in which it was shot down.
    pub(super) stage: Stage,
    pub(super) is_crashed: bool,
    pub(super) is_over: bool,
    /// When the timer of its work or its patrol ends.
    pub(super) timer: Tick,
    /// On the ground, the mission is at the end of its last flight.
    pub(super) flight: Flight,
    pub(super) is_flying: bool,

    /// The site where it last worked, in the land of `host`.
    pub(super) worksite: Point,
    pub(super) host: Option<NationId>,
    pub(super) crash_host: Option<NationId>,
    pub(super) attacks: BaseId,
    pub(super) supplies: AlienBaseId,
    pub(super) is_site_open: bool,
    pub(super) is_site_seen: bool,
    /// Counts the sites that it has left, so that a squad can tell whether its site is still there.
    pub(super) sites_left: u32,

    /// What the player's radars know of it.
    pub contact: Contact,
    /// What the player's interceptors have done about it.
    pub attack: Attack,
    pub(super) record: Record,
}

/// What a mission has just come to, as far as the other subjects care.
#[must_use]
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Nothing that the player could notice.
    Hidden,
    /// Its UFO has set a new course.
    Flying,
    /// It is at work where a squad could attack it.
    SiteOpened,
    Crashed,
    ReachedBase(BaseId),
    Over,
}

impl Mission {
    pub fn id(&self) -> MissionId {
        self.id
    }

    pub fn tag(&self) -> Tag {
        Tag { number: self.id.number, category: self.category }
    }

    pub fn kind(&self) -> MissionKind {
        self.kind
    }

    pub fn birth_interest(&self) -> u32 {
        self.birth_interest
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn ufo(&self) -> Option<UfoType> {
        self.ufo
    }

    pub fn is_crashed(&self) -> bool {
        self.is_crashed
    }

    /// Whether it is at work at a site that drains happiness.
    pub fn is_site_open(&self) -> bool {
        self.is_site_open
    }

    pub fn has_unseen_site(&self) -> bool {
        self.is_site_open && !self.is_site_seen
    }

    pub fn see_site(&mut self) {
        self.is_site_seen = true;
        self.contact.see_site();
    }

    /// The flight under way, unless nobody will look where it goes.
    pub fn flight(&self) -> Option<&Flight> {
        self.is_flying.then_some(&self.flight)
    }

    /// Plans what the radars make of that flight. Returns whether they track it at any time.
    pub fn be_watched(&mut self, coverage: &Coverage, cx: &mut Context<impl Listener>) -> bool {
        self.contact.watch(self.id, &self.flight, coverage, cx)
    }

    /// Where it is on the ground, or else where it is heading.
    pub fn site(&self) -> Point {
        self.flight.leg.to
    }

    /// The nation under its site or its wreck.
    pub fn host(&self) -> Option<NationId> {
        if self.is_crashed { self.crash_host } else { self.host }
    }

    pub fn work_ends(&self) -> Tick {
        self.timer
    }

    /// The number of its aliens is cut to the UFO's crew and to the map's limit.
    pub fn aliens(&self, cx: &Context<impl Listener>) -> u32 {
        let Rules { aliens, ufos, config, .. } = cx.rules;
        let wanted = aliens.wanted(self.team, || cx.overall_interest(), self.team_luck);
        let crew = self.ufo.map_or(MAX_ALIENS, |ufo| ufos[ufo].crew);
        let room = match self.kind {
            MissionKind::BaseAttack => config.aliens.base_defence_limit,
            _ => aliens.map_limit(self.team_luck),
        };
        aliens.with_extras(wanted.min(crew).min(room), self.extra_aliens)
    }

    pub(super) fn rules<'r>(&self, cx: &Context<'r, impl Listener>) -> &'r Category {
        &cx.rules.categories[self.category]
    }

    pub(super) fn end_stage_at(&self, phase: Phase, tick: Tick, cx: &mut Context<impl Listener>) {
        cx.wake(Actor::Mission(self.id, Turn::Stage), phase, tick);
    }
}

pub struct Missions {
    slots: Vec<Mission>,
    free: Vec<u32>,
    created: u32,
    /// Copying this is quicker than making one anew.
    blank: Mission,
}

impl Missions {
    pub(in crate::campaign) fn new() -> Self {
        const USUALLY_ENOUGH: usize = 32;
        Self {
            slots: Vec::with_capacity(USUALLY_ENOUGH),
            free: Vec::with_capacity(USUALLY_ENOUGH),
            created: 0,
            blank: Mission::default(),
        }
    }

    /// A building mission is a subversion if it is born before the aliens build bases.
    pub(super) fn add(&mut self, category: CategoryId, birth_interest: u32, rules: &Rules) -> &mut Mission {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(self.blank);
            self.slots.len() as u32 - 1
        });
        self.created += 1;
        let (id, kind) = (MissionId { number: self.created, slot }, rules.categories[category].kind);
        let is_subversion =
            (kind == MissionKind::Building) & (birth_interest < rules.config.alien_bases.from_interest);
        let mission = &mut self.slots[slot as usize];
        *mission = self.blank;
        (mission.id, mission.category, mission.kind) = (id, category, kind);
        (mission.birth_interest, mission.is_subversion) = (birth_interest, is_subversion);
        mission
    }

    /// Frees the slot of a mission that is over.
    pub(in crate::campaign) fn remove(&mut self, id: MissionId) {
        self.free.push(id.slot);
    }

    /// The mission, unless it is over.
    pub fn get(&self, id: MissionId) -> Option<&Mission> {
        Some(&self[id]).filter(|mission| mission.id == id && !mission.is_over)
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &Mission> {
        self.slots.iter().filter(|mission| !mission.is_over)
    }

    /// Those that have a [`Mission::flight`].
    pub fn flying(&self) -> impl Iterator<Item = (&Mission, &Flight)> {
        self.slots.iter().filter_map(|mission| Some((mission, mission.flight()?)))
    }
}

impl Index<MissionId> for Missions {
    type Output = Mission;
    fn index(&self, id: MissionId) -> &Mission {
        &self.slots[id.slot as usize]
    }
}

impl IndexMut<MissionId> for Missions {
    fn index_mut(&mut self, id: MissionId) -> &mut Mission {
        &mut self.slots[id.slot as usize]
    }
}
