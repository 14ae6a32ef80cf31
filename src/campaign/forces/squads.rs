//! Squads of soldiers, and their way to a site and back.

use std::ops::Index;

use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::Target;
use crate::campaign::{Context, Event, Listener};
use crate::globe::{Point, whole_part};
use crate::units::{BaseId, SquadId, Tick, Ticks};

pub struct Squad {
    home: BaseId,
    soldiers: u32,
    works_from: Tick,
    duty: Duty,
}

#[derive(Clone, Copy)]
enum Duty {
    AtHome,
    FlyingOut { target: Target, rested_at: Tick },
    Returning,
}

impl Squad {
    pub fn home(&self) -> BaseId {
        self.home
    }

    pub fn soldiers(&self) -> u32 {
        self.soldiers
    }

    pub fn is_at_home(&self, now: Tick) -> bool {
        matches!(self.duty, Duty::AtHome) && self.works_from <= now
    }
}

#[derive(Default)]
pub struct Squads {
    squads: Vec<Squad>,
}

impl Squads {
    pub fn all(&self) -> impl ExactSizeIterator<Item = (SquadId, &Squad)> + Clone {
        self.squads.iter().enumerate().map(|(at, squad)| (at.into(), squad))
    }

    pub(super) fn raise(&mut self, home: BaseId, soldiers: u32, works_from: Tick) -> SquadId {
        self.squads.push(Squad { home, soldiers, works_from, duty: Duty::AtHome });
        (self.squads.len() - 1).into()
    }

    pub fn reinforce(&mut self, squad: SquadId, recruits: u32) {
        self.squads[squad].soldiers += recruits;
    }

    pub fn bury(&mut self, squad: SquadId, dead: u32) {
        self.squads[squad].soldiers -= dead;
    }

    /// Returns the number of soldiers who are lost with the base.
    pub fn lose_those_of(&mut self, base: BaseId) -> u32 {
        let squads = self.squads.iter_mut().filter(|squad| squad.home == base);
        squads.map(|squad| std::mem::take(&mut squad.soldiers)).sum()
    }

    /// It arrives after its delay and the flight, and is free after the flight back and its rest.
    pub fn send(
        &mut self,
        squad: SquadId,
        target: Target,
        [home, site]: [Point; 2],
        cx: &mut Context<impl Listener>,
    ) {
        let player = &cx.rules.player;
        let flight = Ticks(whole_part(home.degrees_to(site) * player.dropship_ticks_per_degree + 0.5));
        let arrives = cx.now() + (player.ground_delay + flight).max(Ticks::ONE);
        let rested_at = arrives + (flight + player.rest).max(Ticks::ONE);
        self.squads[squad].duty = Duty::FlyingOut { target, rested_at };
        cx.wake(Actor::Squad(squad), Phase::Player, arrives);
        cx.emit(target.about(), Event::SquadSent { squad, arrives });
    }

    /// Returns the target that it has reached, or `None` if it is home and rested.
    pub fn arrive(&mut self, squad: SquadId, cx: &mut Context<impl Listener>) -> Option<Target> {
        let duty = &mut self.squads[squad].duty;
        let Duty::FlyingOut { target, rested_at } = std::mem::replace(duty, Duty::AtHome) else {
            return None;
        };
        *duty = Duty::Returning;
        cx.wake(Actor::Squad(squad), Phase::Player, rested_at);
        Some(target)
    }
}

impl Index<SquadId> for Squads {
    type Output = Squad;
    fn index(&self, id: SquadId) -> &Squad {
        &self.squads[id]
    }
}
