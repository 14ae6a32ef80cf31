//! Craft take off, and the sky says when it is next due.
//!
//! It is played only while a craft is in the air or a UFO is near a battery. Otherwise missions fly by themselves.

use super::theatre::Theatre;
use super::{flights, missions, squads};
use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::Mission;
use crate::campaign::fight_dice::Arena;
use crate::campaign::forces::{Status, is_guarded};
use crate::campaign::player::{View, interception};
use crate::campaign::sky::{Craft, CraftId, Order, Recall, Ufo};
use crate::campaign::{AirEvent, Context, Event, Listener, Tag, World};
use crate::globe::LatLon;
use crate::globe::zones::Vector;
use crate::scenario::rules::Seconds;
use crate::units::Tick;

impl<'r> Theatre<'r> {
    /// This comes last in its tick.
    pub fn direct(&mut self, world: &mut World, cx: &mut Context<'r, impl Listener>) {
        if world.forces.fleet.is_sky_busy() {
            flights::catch_up(&mut self.sky, world, cx);
        } else {
            self.sky.clear(cx.now().seconds());
        }
        self.survey_the_ground(world, cx);
        let has_escorts = escort_leaders(world, cx);
        self.follow_missions(world, cx);
        self.direct_dropships(world, cx);
        self.send_interceptors(world, cx);
        if !self.sky.notes.is_empty() {
            flights::catch_up(&mut self.sky, world, cx);
        }
        self.plan_next_turn(world, cx);
        if has_escorts {
            cx.wake_by(Actor::Sorties, Phase::Player, cx.now().next());
        }
    }

    /// A dropship flies straight to its site, and turns for home if the site disappears.
    fn direct_dropships(&mut self, world: &mut World, cx: &mut Context<'r, impl Listener>) {
        for craft in world.forces.fleet.ids() {
            let World { aliens, missions, forces, .. } = &mut *world;
            match (forces.fleet[craft].status, forces.fleet[craft].squad) {
                (Status::Gone, _) => drop(self.sky.remove_craft(craft)),
                (Status::Boarding(site), Some(squad)) => {
                    let about = forces.squads[squad].target().and_then(|target| target.about());
                    if !self.launch(craft, Order::Visit(Vector::from(site).unit(), 0), about, world, cx) {
                        world.forces.fleet.unboard(craft);
                        squads::stay_home(squad, world, cx);
                    }
                }
                (Status::Flying(_), Some(squad))
                    if forces.squads[squad]
                        .target()
                        .is_some_and(|target| target.place(missions, &aliens.bases).is_none()) =>
                {
                    self.sky.recall(craft, Recall::Done);
                    squads::land_at_site(squad, world, cx);
                }
                _ => {}
            }
        }
    }

    fn send_interceptors(&mut self, world: &mut World, cx: &mut Context<'r, impl Listener>) {
        for id in interception::tracked_by_nearness(&self.sky, view(world, cx)) {
            for craft in interception::choose(id, &self.sky, view(world, cx)) {
                // A new attempt has new dice, unless it joins a fight that is under way.
                let mission = &mut world.missions[id.0];
                if !self.sky.is_fought_over(id)
                    && let Some(ufo) = self.sky.ufo_mut(id).filter(|ufo| ufo.dice.has_rolled())
                {
                    mission.change_dice();
                    ufo.dice = mission.dice(Arena::Air, cx);
                }
                let (about, base) = (mission.tag(), world.forces.fleet[craft].base);
                if !self.launch(craft, Order::Pursue(id), Some(about), world, cx) {
                    return;
                }
                world.aliens.knowledge.learn(base, cx.rules.config.base_attack.per_attack);
                cx.emit(
                    about,
                    Event::Air(AirEvent::Sortie { design: world.forces.fleet[craft].design, base }),
                );
            }
        }
        if let Some(place) = world.player.suspected_base()
            && let Some(craft) = interception::choose_scout(place, view(world, cx))
        {
            world.player.drop_suspicion();
            if self.launch(craft, Order::Visit(Vector::from(place).unit(), Seconds::MAX), None, world, cx) {
                cx.emit(
                    None,
                    Event::Air(AirEvent::Search { design: world.forces.fleet[craft].design, place }),
                );
            }
        }
    }

    fn launch(
        &mut self,
        id: CraftId,
        order: Order,
        about: Option<Tag>,
        World { forces, .. }: &mut World,
        cx: &mut Context<'r, impl Listener>,
    ) -> bool {
        forces.fleet.rearm(id, cx.rules);
        let berth = &forces.fleet[id];
        let home = Vector::from(forces.bases[berth.base].place()).unit();
        let takes_off = self.sky.launch(
            Craft::new(id, &cx.rules.sky[berth.design], berth.condition_at(cx.now(), cx.rules), home),
            order,
        );
        if takes_off {
            forces.fleet.take_off(id, about);
        }
        takes_off
    }

    fn plan_next_turn(&mut self, world: &mut World, cx: &mut Context<'r, impl Listener>) {
        let is_near_a_battery = |ufo: &Ufo| {
            let place = ufo.course.place.point();
            world.forces.bases.standing().any(|(id, base)| {
                place.is_within(cx.rules.sky.battery_alert, base.place())
                    && is_guarded(id, &world.forces.buildings)
            })
        };
        let needs_the_sky =
            |ufo: &Ufo| ufo.is_tracked && is_near_a_battery(ufo) || world.missions[ufo.id.0].is_diverted();
        let is_busy = self.sky.is_busy() || self.sky.ufos().iter().any(needs_the_sky);
        world.forces.fleet.note_sky(is_busy);
        if is_busy {
            self.sky.look_ahead();
            flights::await_next_step(&self.sky, world, cx);
        } else {
            cx.agenda.withdraw(Actor::Sky);
        }

        let mut next_look = Tick::NEVER;
        for ufo in self.sky.ufos() {
            // The end of a pursuit is news, and brings a look of its own.
            if !self.sky.is_pursued(ufo.id) {
                next_look =
                    next_look.min(interception::next_look(&world.missions[ufo.id.0], view(world, cx)));
            }
            if !is_busy && ufo.dice.has_rolled() {
                world.missions[ufo.id.0].change_dice();
            }
        }
        match next_look {
            Tick::NEVER => cx.agenda.withdraw(Actor::Sorties),
            tick => cx.wake(Actor::Sorties, Phase::Player, tick),
        }
    }
}

fn view<'w>(world: &'w World, cx: &Context<'w, impl Listener>) -> View<'w> {
    View::new(cx.rules, cx.now(), &world.earth, &world.forces, (&world.aliens, &world.missions))
}

/// With no craft to hunt, a UFO on an intercept mission follows any tracked leader, a degree off.
/// Returns whether any does.
fn escort_leaders(world: &mut World, cx: &mut Context<impl Listener>) -> bool {
    let now = cx.now();
    let is_leader = |it: &&Mission| it.ufo().is_some_and(|ufo| cx.rules.config.ufos[usize::from(ufo)].leader);
    let Some((_, leader)) =
        world.missions.flying().find(|(it, _)| is_leader(it) && it.contact.is_tracked_at(now))
    else {
        return false;
    };
    let LatLon(latitude, longitude) = leader.place_at(now).lat_lon();
    let station = LatLon(latitude + 1.0, longitude + 1.0).point();
    let escorts = world
        .missions
        .iter()
        .filter(|it| it.hunts() && it.raid().is_none() && now < it.work_ends() && !is_leader(it));
    let escorts: Vec<_> = escorts.filter_map(|it| Some((it.id(), it.flight()?.place_at(now)))).collect();
    for &(id, place) in &escorts {
        let mission = &mut world.missions[id];
        mission.contact.drop_plan(id, true, cx);
        let progress = mission.fly_on([place, station], &mut world.aliens, cx);
        missions::answer(id, progress, world, cx);
    }
    !escorts.is_empty()
}
