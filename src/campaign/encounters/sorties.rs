//! The sky learns what the missions and the bases have done, craft take off, and the sky says when it is next due.
//!
//! It is played only while a craft is in the air or a UFO is near a battery. Otherwise missions fly by themselves.

use super::{flights, missions, squads};
use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::Mission;
use crate::campaign::fight_dice::Arena;
use crate::campaign::forces::{Status, emplacements};
use crate::campaign::player::{View, interception};
use crate::campaign::sky::{
    Battery, Course, Craft, CraftId, Errand, Hideout, Order, Radar, Recall, Sky, Ufo, UfoId,
};
use crate::campaign::{AirEvent, Context, Event, Listener, World};
use crate::globe::zones::Vector;
use crate::globe::{LatLon, Radius};
use crate::scenario::config::{BuildingKind, MissionKind, Stage};
use crate::scenario::rules::{Range, Rules, Seconds};
use crate::units::{BaseId, Tick};

/// The sky of a campaign.
pub struct Theatre<'r> {
    pub sky: Sky<'r>,
    /// The radars and batteries as they were when the sky last heard of them.
    ground: Option<(u32, [u32; 3])>,
    /// For each battery, its base and how many flybys its aim is worth.
    exposures: Vec<(Option<BaseId>, f64)>,
    /// Each place with batteries, and the distance from which a UFO could come into their range within a tick.
    guarded: Vec<(crate::globe::Point, Radius)>,
}

impl<'r> Theatre<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self {
            sky: Sky::new(&rules.sky, rules.sky.step),
            ground: None,
            exposures: Vec::new(),
            guarded: Vec::new(),
        }
    }

    /// For a new campaign.
    pub fn restart(&mut self) {
        self.ground = None;
        self.sky.batteries.clear();
    }

    /// This comes last in its tick.
    pub fn direct(&mut self, world: &mut World, cx: &mut Context<'r, impl Listener>) {
        if world.forces.fleet.is_sky_busy {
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

    fn survey_the_ground(
        &mut self,
        World { aliens, forces, .. }: &mut World,
        cx: &Context<'r, impl Listener>,
    ) {
        let rules = cx.rules;
        // Several batteries that aim at one UFO give their base away no faster than one.
        let (mut last, per_second) = (None, rules.config.base_attack.per_flyby / Tick(1).seconds() as f64);
        for (battery, &(base, exposure)) in self.sky.batteries.iter_mut().zip(&self.exposures) {
            let aimed = std::mem::take(&mut battery.aimed);
            if let Some(base) = base.filter(|_| aimed > 0 && last != base) {
                aliens.knowledge.learn(base, (exposure - 1.0) * per_second * f64::from(aimed));
                last = Some(base);
            }
        }
        self.sky.hideouts.clear();
        if rules.player.flying.finds_bases {
            let hidden = aliens.bases.hidden();
            self.sky.hideouts.extend(hidden.map(|(id, place, supplies, stealth)| Hideout {
                id: id.0,
                place: Vector::from(place).unit(),
                supplies,
                stealth,
                worn: 0.0,
            }));
        }

        let (coverage, kinds) = (
            forces.bases.coverage(),
            [BuildingKind::MissileBattery, BuildingKind::LaserBattery, BuildingKind::SamSite],
        );
        let ground = Some((coverage.changes(), kinds.map(|kind| forces.buildings.total().room(kind))));
        if std::mem::replace(&mut self.ground, ground) == ground {
            return;
        }
        self.sky.unsettle();
        self.sky.radars.clear();
        self.sky.radars.extend(coverage.radars().map(|post| {
            let [detect, track] =
                [post.detect, post.track].map(|radius| Range::of_cosine(radius.cosine().into()));
            Radar { place: Vector::from(post.place).unit(), detect, track }
        }));
        (self.sky.batteries, self.exposures, self.guarded) = Default::default();
        for emplacement in emplacements(&forces.bases, &forces.buildings) {
            let Some((index, _, keys)) = rules.config.batteries.get_full(emplacement.battery) else {
                continue;
            };
            self.sky
                .batteries
                .push(Battery::new(&rules.sky.batteries[index], Vector::from(emplacement.place).unit()));
            self.exposures.push((emplacement.base, keys.exposure));
            self.guarded.push((emplacement.place, rules.sky.battery_alert));
        }
        self.guarded.dedup();
    }

    /// The sky holds each UFO that flies, on its mission's course unless it is after a craft.
    fn follow_missions(
        &mut self,
        World { missions, forces, .. }: &mut World,
        cx: &Context<'r, impl Listener>,
    ) {
        let (sky, now, coverage) = (&mut self.sky, cx.now(), forces.bases.coverage());
        while let Some(gone) =
            sky.ufos().iter().find(|ufo| !missions.get(ufo.id.0).is_some_and(Mission::is_in_the_air))
        {
            if let Some(Ufo { id: UfoId(id), dice, .. }) = sky.remove_ufo(gone.id) {
                missions[id].record.attempts += u32::from(dice.has_rolled() && missions.get(id).is_some());
            }
        }
        for mission in missions.iter() {
            let (Some(kind), Some(flight), id) = (mission.ufo(), mission.flight(), UfoId(mission.id()))
            else {
                continue;
            };
            let goal = Vector::from(flight.leg.to).unit();
            let errand = if mission.stage() == Stage::ToSite { Errand::Site(goal) } else { Errand::Anywhere };
            if sky.ufo(id).is_none() {
                let (frame, course) =
                    (&cx.rules.sky.ufos[kind], Course::at(Vector::from(flight.place_at(now)).unit()));
                let mut ufo = Ufo::new(
                    id,
                    frame,
                    course,
                    errand,
                    cx.fight_dice(Arena::Air, id.0.number, mission.record.attempts),
                );
                // It has been flying for longer than any weapon takes to load.
                ufo.magazines.count_down(Seconds::MAX);
                ufo.hull -= mission.record.damage;
                sky.add_ufo(ufo);
            }
            let Some(ufo) = sky.ufo(id) else { continue };
            let is_found = !ufo.is_tracked
                && mission.contact.is_tracked_at(now)
                && coverage.tracks(ufo.course.place.point());
            let has_turned = !ufo.course.goal.is_at(goal);
            if (is_found || has_turned || (ufo.errand, ufo.hunts) != (errand, mission.hunts()))
                && let Some(ufo) = sky.ufo_mut(id)
            {
                (ufo.errand, ufo.hunts, ufo.is_tracked) =
                    (errand, mission.hunts(), ufo.is_tracked || is_found);
                let is_attacking =
                    mission.kind() == MissionKind::BaseAttack && mission.stage() == Stage::ToSite;
                ufo.attacks = mission
                    .record
                    .raid
                    .map(|raid| Vector::from(raid.place).unit())
                    .or(is_attacking.then_some(goal));
                ufo.target = None;
                ufo.course.turn_to(goal);
            }
        }
    }

    /// A dropship flies straight to its site, and turns for home if the site disappears.
    fn direct_dropships(&mut self, world: &mut World, cx: &mut Context<'r, impl Listener>) {
        for craft in (0..world.forces.fleet.all().count() as u32).map(CraftId) {
            let World { aliens, missions, forces, .. } = &mut *world;
            match (forces.fleet[craft].status, forces.fleet[craft].squad) {
                (Status::Gone, _) => drop(self.sky.remove_craft(craft)),
                (Status::Boarding(site), Some(squad)) => {
                    let about = forces.squads[squad].target().and_then(|target| target.about());
                    if !self.launch(craft, Order::Visit(Vector::from(site).unit(), 0), about, world, cx) {
                        world.forces.fleet[craft].status = Status::Home;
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
                    mission.record.attempts += 1;
                    ufo.dice = cx.fight_dice(Arena::Air, id.0.number, mission.record.attempts);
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
        if let Some(place) = world.player.suspected_base
            && let Some(craft) = interception::choose_scout(place, view(world, cx))
        {
            world.player.suspected_base = None;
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
        about: Option<crate::campaign::Tag>,
        World { forces, .. }: &mut World,
        cx: &mut Context<'r, impl Listener>,
    ) -> bool {
        forces.fleet.rearm(id, cx.rules);
        let berth = &mut forces.fleet[id];
        let home = Vector::from(forces.bases[berth.base].place()).unit();
        let takes_off = self.sky.launch(
            Craft::new(id, &cx.rules.sky[berth.design], berth.condition_at(cx.now(), cx.rules), home),
            order,
        );
        if takes_off {
            berth.status = Status::Flying(about);
        }
        takes_off
    }

    fn plan_next_turn(&mut self, world: &mut World, cx: &mut Context<'r, impl Listener>) {
        let is_near_a_battery = |ufo: &Ufo| {
            self.guarded.iter().any(|&(place, alert)| ufo.course.place.point().is_within(alert, place))
        };
        let is_busy = self.sky.is_busy()
            || self.sky.ufos().iter().any(|ufo| {
                ufo.is_tracked && is_near_a_battery(ufo) || world.missions[ufo.id.0].is_diverted()
            });
        world.forces.fleet.is_sky_busy = is_busy;

        let (mut next_step, mut next_look) = (Tick::after_seconds(self.sky.next_step_ends()), Tick::NEVER);
        for ufo in self.sky.ufos() {
            let mission = &world.missions[ufo.id.0];
            next_step = next_step.min(mission.flight().map_or(Tick::NEVER, |flight| flight.end()));
            next_look =
                next_look.min(interception::next_look(mission, &self.guarded, is_busy, view(world, cx)));
            world.missions[ufo.id.0].record.attempts += u32::from(!is_busy && ufo.dice.has_rolled());
        }
        for (actor, phase, tick) in [
            (Actor::Sky, Phase::Flights, if is_busy { next_step } else { Tick::NEVER }),
            (Actor::Sorties, Phase::Player, next_look),
        ] {
            if tick < Tick::NEVER {
                cx.wake(actor, phase, tick.max(cx.now().next()))
            } else {
                cx.agenda.withdraw(actor)
            }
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
    let Some(leader) = world
        .missions
        .iter()
        .filter(|it| it.flight().is_some() && it.contact.is_tracked_at(now))
        .find(is_leader)
        .and_then(Mission::flight)
    else {
        return false;
    };
    let LatLon(latitude, longitude) = leader.place_at(now).lat_lon();
    let station = LatLon(latitude + 1.0, longitude + 1.0).point();
    let escorts = world
        .missions
        .iter()
        .filter(|it| it.hunts() && it.record.raid.is_none() && now < it.work_ends() && !is_leader(it));
    let escorts: Vec<_> = escorts.filter_map(|it| Some((it.id(), it.flight()?.place_at(now)))).collect();
    for &(id, place) in &escorts {
        let mission = &mut world.missions[id];
        mission.contact.drop_plan(id, true, cx);
        let progress = mission.fly_on([place, station], &mut world.aliens, cx);
        missions::answer(id, progress, world, cx);
    }
    !escorts.is_empty()
}
