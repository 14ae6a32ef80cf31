//! The sky of a campaign, and what it must be told: the radars, batteries and alien bases, and each UFO's course.

use crate::campaign::aliens::Mission;
use crate::campaign::fight_dice::Arena;
use crate::campaign::forces::emplacements;
use crate::campaign::sky::{Battery, Course, Errand, Hideout, Radar, Sky, Ufo, UfoId};
use crate::campaign::{Context, Listener, World};
use crate::globe::zones::Vector;
use crate::scenario::config::{BuildingKind, MissionKind, Stage};
use crate::scenario::rules::{Range, Rules};
use crate::units::{BaseId, Tick};

pub struct Theatre<'r> {
    pub sky: Sky<'r>,
    /// The radars and batteries as they were when the sky last heard of them.
    ground: Option<(u32, [u32; 3])>,
    /// For each battery, its base and how many flybys its aim is worth.
    exposures: Vec<(Option<BaseId>, f64)>,
}

impl<'r> Theatre<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { sky: Sky::new(&rules.sky, rules.sky.step), ground: None, exposures: Vec::new() }
    }

    /// For a new campaign.
    pub fn restart(&mut self) {
        self.ground = None;
        self.sky.batteries.clear();
    }

    pub(super) fn survey_the_ground(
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
        (self.sky.batteries, self.exposures) = Default::default();
        for emplacement in emplacements(&forces.bases, &forces.buildings) {
            let Some((index, _, keys)) = rules.config.batteries.get_full(emplacement.battery) else {
                continue;
            };
            self.sky
                .batteries
                .push(Battery::new(&rules.sky.batteries[index], Vector::from(emplacement.place).unit()));
            self.exposures.push((emplacement.base, keys.exposure));
        }
    }

    /// The sky holds each UFO that flies, on its mission's course unless it is after a craft.
    pub(super) fn follow_missions(
        &mut self,
        World { missions, forces, .. }: &mut World,
        cx: &Context<'r, impl Listener>,
    ) {
        let (sky, now, coverage) = (&mut self.sky, cx.now(), forces.bases.coverage());
        while let Some(gone) =
            sky.ufos().iter().find(|ufo| !missions.get(ufo.id.0).is_some_and(Mission::is_in_the_air))
        {
            if let Some(Ufo { id: UfoId(id), dice, .. }) = sky.remove_ufo(gone.id)
                && dice.has_rolled()
                && missions.get(id).is_some()
            {
                missions[id].change_dice();
            }
        }
        for (mission, flight) in missions.flying() {
            let (Some(kind), id) = (mission.ufo(), UfoId(mission.id())) else { continue };
            let goal = Vector::from(flight.leg.to).unit();
            let errand = if mission.stage() == Stage::ToSite { Errand::Site(goal) } else { Errand::Anywhere };
            if sky.ufo(id).is_none() {
                let (frame, course) =
                    (&cx.rules.sky.ufos[kind], Course::at(Vector::from(flight.place_at(now)).unit()));
                let mut ufo = Ufo::new(id, frame, course, errand, mission.dice(Arena::Air, cx));
                // It has been flying for longer than any weapon takes to load.
                ufo.magazines.make_ready();
                ufo.hull -= mission.damage();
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
                    .raid()
                    .map(|raid| Vector::from(raid.place).unit())
                    .or(is_attacking.then_some(goal));
                ufo.target = None;
                ufo.course.turn_to(goal);
            }
        }
    }
}
