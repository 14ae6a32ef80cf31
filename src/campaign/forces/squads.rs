//! Squads of soldiers, and their way to a site and back.

use std::ops::Index;

use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::Target;
use crate::campaign::fight_dice::FightDice;
use crate::campaign::ground::Soldier;
use crate::campaign::{Context, Event, Listener};
use crate::globe::{Point, whole_part};
use crate::scenario::config::AutoResolveConfig;
use crate::units::{BaseId, Day, SquadId, Tick, Ticks};

pub struct Squad {
    home: BaseId,
    soldiers: u32,
    works_from: Tick,
    duty: Duty,
    /// When it has rested from its last flight in a dropship.
    rested_at: Tick,
    /// Those who have been in an auto-resolved battle, as they were on the day of the last.
    veterans: Vec<Soldier>,
    last_battle: Day,
}

#[derive(Clone, Copy)]
enum Duty {
    AtHome,
    FlyingOut {
        target: Target,
        rested_at: Tick,
    },
    /// It is about to board its dropship.
    Preparing {
        target: Target,
        site: Point,
    },
    Aboard(Target),
    Returning,
}

impl Squad {
    pub fn home(&self) -> BaseId {
        self.home
    }

    pub fn soldiers(&self) -> u32 {
        self.soldiers
    }

    /// The site to which its dropship is taking it.
    pub fn target(&self) -> Option<Target> {
        if let Duty::Aboard(target) = self.duty { Some(target) } else { None }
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
        self.squads.push(Squad {
            home,
            soldiers,
            works_from,
            duty: Duty::AtHome,
            rested_at: Tick::default(),
            veterans: Vec::new(),
            last_battle: Day(0),
        });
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

    /// After its delay it boards a dropship, which the sky flies.
    pub fn prepare(
        &mut self,
        squad: SquadId,
        target: Target,
        [home, site]: [Point; 2],
        cx: &mut Context<impl Listener>,
    ) {
        let (player, boards) = (&cx.rules.player, cx.now() + cx.rules.player.ground_delay);
        let flight = Ticks(whole_part(home.degrees_to(site) * player.dropship_ticks_per_degree) + 1);
        self.squads[squad].duty = Duty::Preparing { target, site };
        cx.wake(Actor::Squad(squad), Phase::Player, boards);
        cx.emit(target.about(), Event::SquadSent { squad, arrives: boards + flight });
    }

    /// Returns the site, if it was preparing to go to one.
    pub fn board(&mut self, squad: SquadId) -> Option<Point> {
        let Duty::Preparing { target, site } = self.squads[squad].duty else { return None };
        self.squads[squad].duty = Duty::Aboard(target);
        Some(site)
    }

    /// Its dropship is taking it no further. Returns where it was bound.
    pub fn turn_back(&mut self, squad: SquadId) -> Option<Target> {
        let target = self.squads[squad].target();
        self.squads[squad].duty = Duty::Returning;
        target
    }

    pub fn come_home(&mut self, squad: SquadId, rested_at: Tick) {
        (self.squads[squad].duty, self.squads[squad].rested_at) = (Duty::Returning, rested_at);
    }

    /// It is free once it has rested and its dropship is ready.
    pub fn wait_until(&mut self, squad: SquadId, ready_at: Tick, cx: &mut Context<impl Listener>) {
        let Squad { duty: duty @ (Duty::AtHome | Duty::Returning), rested_at, .. } = &mut self.squads[squad]
        else {
            return;
        };
        *duty = Duty::Returning;
        match ready_at.max(*rested_at).max(cx.now()) {
            Tick::NEVER => cx.agenda.withdraw(Actor::Squad(squad)),
            tick => cx.wake(Actor::Squad(squad), Phase::Player, tick),
        }
    }

    /// Returns the soldiers who were on board, and where they were bound.
    pub fn lose_in_the_air(&mut self, squad: SquadId) -> (u32, Option<Target>) {
        self.squads[squad].veterans.clear();
        (std::mem::take(&mut self.squads[squad].soldiers), self.turn_back(squad))
    }

    /// Its soldiers as they are today: the veterans, healed at each midnight since their last battle, and then the recruits.
    pub fn muster(
        &mut self,
        squad: SquadId,
        today: Day,
        has_hospital: bool,
        config: &AutoResolveConfig,
        dice: &mut FightDice,
    ) -> &mut Vec<Soldier> {
        let Squad { soldiers, veterans, last_battle, .. } = &mut self.squads[squad];
        let midnights = today.0 - std::mem::replace(last_battle, today).0;
        veterans.iter_mut().for_each(|soldier| soldier.heal(midnights, has_hospital, config));
        veterans.resize_with(*soldiers as usize, || Soldier::recruit(config, dice));
        veterans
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
