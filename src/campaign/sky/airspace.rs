//! Everything that is in the air, and the orders that it takes.

use super::course::Course;
use super::flyers::{Battery, Craft, CraftId, Hideout, Order, Radar, Ufo, UfoId};
use super::note::{Note, Party, Recall};
use crate::globe::zones::Vector;
use crate::scenario::rules::{Gun, Seconds, SkyRules};

/// A shot that will hit. Those that miss change nothing, so they are not flown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot<'r> {
    pub gun: &'r Gun,
    pub place: Vector,
    pub by: Party,
    pub target: Party,
    pub age: Seconds,
}

pub struct Sky<'r> {
    pub(super) rules: &'r SkyRules,
    pub(super) step: Seconds,
    /// Seconds on the stager's clock.
    pub now: u64,
    /// Each list has the oldest first.
    pub(super) craft: Vec<Craft<'r>>,
    pub(super) ufos: Vec<Ufo<'r>>,
    pub(super) shots: Vec<Shot<'r>>,
    pub batteries: Vec<Battery<'r>>,
    pub radars: Vec<Radar>,
    pub hideouts: Vec<Hideout>,
    /// What has happened, and when. The stager takes them away.
    pub notes: Vec<(u64, Note)>,
    pub tells_shots: bool,
    /// The coming steps in which things only move.
    pub(super) quiet_steps: u32,
    /// The steps in a row that have had no quiet between them.
    pub(super) close_steps: u32,
    /// Whether a tracked UFO may be in range of one.
    pub(super) are_batteries_manned: bool,
    /// Whether something has changed course that others have yet to answer.
    pub(super) is_unsettled: bool,
}

impl<'r> Sky<'r> {
    pub fn new(rules: &'r SkyRules, step: Seconds) -> Self {
        Self {
            rules,
            step,
            now: 0,
            craft: Vec::new(),
            ufos: Vec::new(),
            shots: Vec::new(),
            batteries: Vec::new(),
            radars: Vec::new(),
            hideouts: Vec::new(),
            notes: Vec::new(),
            tells_shots: false,
            quiet_steps: 0,
            close_steps: 0,
            are_batteries_manned: false,
            is_unsettled: false,
        }
    }

    /// Empties the air. What stands on the ground stays.
    pub fn clear(&mut self, now: u64) {
        self.craft.clear();
        self.ufos.clear();
        self.shots.clear();
        self.notes.clear();
        self.batteries.iter_mut().for_each(|battery| (battery.ready_at, battery.target) = (0, None));
        (self.now, self.close_steps) = (now, 0);
        self.unsettle();
    }

    /// Whether any craft or shot is in the air.
    pub fn is_busy(&self) -> bool {
        !self.craft.is_empty() || !self.shots.is_empty()
    }

    pub fn ufos(&self) -> &[Ufo<'r>] {
        &self.ufos
    }

    pub fn ufo(&self, id: UfoId) -> Option<&Ufo<'r>> {
        self.index_of(id).map(|index| &self.ufos[index])
    }

    pub(super) fn find_craft(&self, id: CraftId) -> Option<&Craft<'r>> {
        self.craft.iter().find(|craft| craft.id == id)
    }

    pub(super) fn index_of(&self, id: UfoId) -> Option<usize> {
        self.ufos.binary_search_by_key(&id.0.number, |ufo| ufo.id.0.number).ok()
    }

    pub fn is_pursued(&self, id: UfoId) -> bool {
        self.craft.iter().any(|craft| craft.order == Order::Pursue(id))
    }

    pub fn is_fought_over(&self, id: UfoId) -> bool {
        self.is_pursued(id) || self.ufo(id).is_some_and(|ufo| ufo.target.is_some())
    }

    /// Something on the ground has changed, so no step can be taken for quiet.
    pub fn unsettle(&mut self) {
        self.quiet_steps = 0;
        self.ufos.iter_mut().for_each(|ufo| ufo.safe_until = 0);
    }

    pub fn add_ufo(&mut self, ufo: Ufo<'r>) {
        self.quiet_steps = 0;
        self.ufos.insert(self.ufos.partition_point(|older| older.id.0 < ufo.id.0), ufo);
    }

    /// For a change to its course, its errand or what is known of it.
    pub fn ufo_mut(&mut self, id: UfoId) -> Option<&mut Ufo<'r>> {
        self.quiet_steps = 0;
        self.index_of(id).map(|index| &mut self.ufos[index])
    }

    /// It is down, has landed or has left. Shots at it are lost, and its pursuers turn for home.
    pub fn remove_ufo(&mut self, id: UfoId) -> Option<Ufo<'r>> {
        let index = self.index_of(id)?;
        self.shots.retain(|shot| shot.target != Party::Ufo(id));
        self.recall_pursuers(id, Recall::TargetGone);
        Some(self.ufos.remove(index))
    }

    /// Returns whether it took off, which it does only if it can afford its goal.
    pub fn launch(&mut self, mut craft: Craft<'r>, order: Order) -> bool {
        let takes_off = match order {
            Order::Pursue(id) => {
                self.ufo(id).is_some_and(|ufo| craft.take_goal(ufo, self.rules.quirks.false_meeting_points))
            }
            Order::Visit(place, _) => craft.try_goal(place),
            Order::Return => false,
        };
        if takes_off {
            (craft.order, self.quiet_steps) = (order, 0);
            self.craft.insert(self.craft.partition_point(|older| older.id.0 < craft.id.0), craft);
        }
        takes_off
    }

    pub fn recall(&mut self, id: CraftId, why: Recall) {
        if let Some(index) =
            self.craft.iter().position(|craft| craft.id == id && craft.order != Order::Return)
        {
            self.send_home(index, why);
        }
    }

    /// It is down or home. Shots at it are lost, and the UFOs that were after it resume their missions.
    pub fn remove_craft(&mut self, id: CraftId) -> Option<Craft<'r>> {
        let index = self.craft.iter().position(|craft| craft.id == id)?;
        self.shots.retain(|shot| shot.target != Party::Craft(id));
        for ufo in self.ufos.iter_mut().filter(|ufo| ufo.target == Some(id)) {
            ufo.resume();
            self.notes.push((self.now, Note::Resumed(ufo.id)));
            (self.quiet_steps, self.is_unsettled) = (0, true);
        }
        Some(self.craft.remove(index))
    }

    pub(super) fn recall_pursuers(&mut self, id: UfoId, why: Recall) {
        for index in 0..self.craft.len() {
            if self.craft[index].order == Order::Pursue(id) {
                self.send_home(index, why);
            }
        }
    }

    pub(super) fn send_home(&mut self, index: usize, why: Recall) {
        let craft = &mut self.craft[index];
        craft.order = Order::Return;
        craft.course.turn_to(craft.home);
        self.notes.push((self.now, Note::TurnedHome { craft: craft.id, why }));
        (self.quiet_steps, self.is_unsettled) = (0, true);
    }

    pub(super) fn note(&mut self, note: Note) {
        self.notes.push((self.now, note));
    }

    pub(super) fn course_of(&self, party: Party) -> Option<&Course> {
        match party {
            Party::Craft(id) => self.find_craft(id).map(|craft| &craft.course),
            Party::Ufo(id) => self.ufo(id).map(|ufo| &ufo.course),
            Party::Battery(_) => None,
        }
    }
}
