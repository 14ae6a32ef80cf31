//! Battles at a site, for a base of the player's, and for one of the aliens'.

use super::purchases;
use crate::campaign::AirEvent;
use crate::campaign::aliens::{Mission, Progress};
use crate::campaign::earth::Earth;
use crate::campaign::fight_dice::Arena;
use crate::campaign::forces::{Forces, Squads};
use crate::campaign::ground::Battle;
use crate::campaign::player::Spoils;
use crate::campaign::{Context, Event, InterestCause, Listener, Tag, World};
use crate::scenario::config::{BattleModel, BuildingKind};
use crate::scenario::rules::StaffKind;
use crate::units::{AlienBaseId, BaseId, MissionId, SquadId};

/// A won battle stops the mission. After a lost one the mission carries on.
pub fn fight_at_site(
    squad: SquadId,
    id: MissionId,
    World { aliens, missions, earth, forces, player, .. }: &mut World,
    cx: &mut Context<impl Listener>,
) -> Progress {
    let mission = &mut missions[id];
    let civilians = cx.rules.civilians_at(mission.is_crashed(), mission.host(), cx.dice.player.bits());
    let battle = match cx.rules.config.player.battle.model {
        BattleModel::Auto => auto_resolve(squad, mission, civilians, forces, cx),
        _ => play_by_hand(mission.aliens(cx), civilians, earth, cx),
    };
    bury(squad, battle, Some(mission.tag()), &mut forces.squads, earth, cx);
    earth.nations.judge_battle(battle, mission.host(), mission.tag(), cx);
    if !battle.is_won() {
        return Progress::Hidden;
    }
    if let Some(crew @ [soldiers, pilots]) = mission.stranded().filter(|_| !mission.is_crashed()) {
        earth.staff.take_back(StaffKind::Soldier, soldiers.into());
        earth.staff.take_back(StaffKind::Pilot, pilots.into());
        cx.emit(mission.tag(), Event::Air(AirEvent::Rescued(crew)));
    }
    player.win(Spoils::of(mission, battle.aliens), cx);
    mission.stop(aliens, cx)
}

/// A defence costs no staff. A base that loses it, or has nobody to fight it, is destroyed.
pub fn defend_base(
    base: BaseId,
    id: MissionId,
    World { aliens, missions, earth, forces, player, .. }: &mut World,
    cx: &mut Context<impl Listener>,
) -> Progress {
    let (mission, rules) = (&mut missions[id], cx.rules);
    mission.see_site();
    cx.emit(mission.tag(), Event::BaseAttacked { base });
    if forces.is_defended(base, cx.now(), rules) {
        let battle = Battle::fight(
            mission.aliens(cx),
            0,
            || earth.research.share_done(rules),
            &mut cx.dice.player,
            rules,
        );
        cx.emit(mission.tag(), Battle { soldiers_dead: 0, ..battle }.event());
        earth.nations.judge_battle_for_a_base(battle, mission.site(), Some(mission.tag()), cx);
        if battle.is_won() {
            player.win(Spoils::of(mission, battle.aliens), cx);
            return mission.stop(aliens, cx);
        }
    }
    purchases::lose_base(base, mission.tag(), earth, forces, cx);
    player.planner.rouse();
    mission.leave(aliens, cx)
}

/// There are no civilians in an alien base.
pub fn assault_alien_base(
    squad: SquadId,
    base: AlienBaseId,
    World { aliens, earth, forces, player, .. }: &mut World,
    cx: &mut Context<impl Listener>,
) {
    let rules = cx.rules;
    let team = rules.aliens.team_size(rules.alien_bases.team, aliens.bases.lose_track_of(base).unwrap_or(0));
    let luck = cx.dice.player.bits();
    let wanted = rules.aliens.wanted(team, || cx.overall_interest(), luck);
    let garrison = rules.aliens.with_extras(wanted.min(rules.config.aliens.alien_base_limit), 0);
    let battle = play_by_hand(garrison, 0, earth, cx);
    bury(squad, battle, None, &mut forces.squads, earth, cx);
    if let Some(place) = aliens.bases.place_of(base) {
        earth.nations.judge_battle_for_a_base(battle, place, None, cx);
    }
    if battle.is_won() {
        player.win(Spoils::of_alien_base(cx.overall_interest(), garrison), cx);
        aliens.bases.destroy(base, cx);
        let if_last = rules.alien_bases.on_last_destroyed.iter().filter(|_| aliens.bases.is_empty());
        let changes = rules.alien_bases.on_destroyed.iter().chain(if_last).copied();
        aliens.interest.change(changes, InterestCause::AlienBaseDestroyed, None, cx);
    }
}

fn play_by_hand(aliens: u32, civilians: u8, earth: &Earth, cx: &mut Context<impl Listener>) -> Battle {
    let rules = cx.rules;
    Battle::fight(aliens, civilians, || earth.research.share_done(rules), &mut cx.dice.player, rules)
}

fn auto_resolve(
    squad: SquadId,
    mission: &mut Mission,
    civilians: u8,
    forces: &mut Forces,
    cx: &mut Context<impl Listener>,
) -> Battle {
    let (config, tag) = (&cx.rules.config, mission.tag());
    mission.change_dice();
    let dice = &mut mission.dice(Arena::Ground, cx);
    let has_hospital = forces.buildings.of(forces.squads[squad].home()).room(BuildingKind::Hospital) > 0;
    let soldiers = forces.squads.muster(squad, cx.now().day(), has_hospital, &config.auto_resolve, dice);
    let team = &config.categories[usize::from(tag.category)].team;
    let species = cx.rules.lineups.species(config, team, mission.birth_interest()).unwrap_or_default();
    let battle = Battle::auto_resolve(soldiers, species, mission.aliens(cx), civilians, config, dice);
    mission.draw_new_team(dice.bits());
    battle
}

/// The dead leave the squad and the staff.
fn bury(
    squad: SquadId,
    battle: Battle,
    about: Option<Tag>,
    squads: &mut Squads,
    earth: &mut Earth,
    cx: &mut Context<impl Listener>,
) {
    squads.bury(squad, battle.soldiers_dead.into());
    earth.staff.lose(StaffKind::Soldier, battle.soldiers_dead.into());
    cx.emit(about, battle.event());
}
