//! Where each metric comes from: an event, or the world as a period closes.
//!
//! A metric that `scenario/metric.rs` names needs one line here, and then works in every command.

use super::sheet::Sheet;
use crate::campaign::{AirEvent, Cancellation, Event, HappinessCause, Pick, Tag, World};
use crate::globe::Ground;
use crate::scenario::metric::{Fixed, MILLION, Metrics};
use crate::scenario::rules::{BattleResult, Rules, StaffKind};
use crate::units::Tick;

/// The counts, peaks and means. Inlined into each rule, where all but one arm fall away.
#[inline(always)]
pub fn note_event(sheet: &mut Sheet, metrics: &Metrics, about: Option<Tag>, event: Event) {
    match event {
        Event::Created { pick, .. } => {
            let category = about.unwrap_or_default().category;
            sheet.count_member(Fixed::Missions, metrics.missions_by_category.start, category);
            pick.into_iter().for_each(|pick| note_pick(sheet, pick));
        }
        Event::Null { pick, .. } => {
            sheet.count(Fixed::NullEvents);
            note_pick(sheet, pick);
        }
        Event::Began { ufo, aliens, ufos, .. } => {
            sheet.add_case(Fixed::AliensPerMission, i64::from(aliens) * MILLION);
            if let Some(ufo) = ufo {
                sheet.count_member(Fixed::Ufos, metrics.ufos_by_type.start, ufo);
                sheet.reach(Fixed::PeakUfos, ufos.into());
            }
        }
        Event::Chosen { is_repeat } => sheet.add(Fixed::EventRepeats, is_repeat.into()),
        Event::Cancelled(cause) => {
            sheet.count(Fixed::Cancelled);
            sheet.count(match cause {
                Cancellation::NoType => Fixed::CancelledNoType,
                Cancellation::UfoLimit => Fixed::CancelledUfoLimit,
                Cancellation::NoAlienBase => Fixed::CancelledNoAlienBase,
                Cancellation::NoSite => Fixed::CancelledNoSite,
            });
        }
        Event::Succeeded { was_seen } => {
            sheet.count(Fixed::Succeeded);
            sheet.count(if was_seen { Fixed::MissedSeen } else { Fixed::MissedUnseen });
        }
        Event::Stopped => sheet.count(Fixed::Stopped),
        Event::Happiness { from, to, cause, .. } => note_happiness(sheet, from, to, cause),
        Event::Detected => sheet.count(Fixed::UfosDetected),
        Event::ShotDown { ground, .. } => {
            sheet.count(Fixed::UfosShotDown);
            sheet.add(Fixed::CrashSites, (ground != Ground::Sea).into());
        }
        Event::InterceptorSent { .. } | Event::Air(AirEvent::Sortie { .. }) => sheet.count(Fixed::Sorties),
        Event::Air(AirEvent::CraftLost { .. }) => sheet.count(Fixed::CraftLost),
        Event::Air(AirEvent::Destroyed { .. }) => sheet.count(Fixed::InstallationsLost),
        Event::BaseAttacked { base } => {
            sheet.count_member(Fixed::BaseAttacks, metrics.attacks_by_base.start, base);
        }
        Event::Battle { aliens, civilians_dead, soldiers_dead, result, .. } => {
            let is_won = matches!(result, BattleResult::Won { .. });
            sheet.count(Fixed::Battles);
            sheet.count(if is_won { Fixed::BattlesWon } else { Fixed::BattlesLost });
            sheet.add(Fixed::CiviliansLost, civilians_dead.into());
            sheet.add(Fixed::SoldiersLost, soldiers_dead.into());
            sheet.add_case(Fixed::AliensPerBattle, i64::from(aliens) * MILLION);
        }
        Event::Loot { credits } | Event::PartsSold { credits } => sheet.add_credits(Fixed::Sales, credits),
        Event::Sold { credits, .. } => {
            sheet.count(Fixed::UfosSold);
            sheet.add_credits(Fixed::Sales, credits);
        }
        Event::AlienBaseDestroyed { .. } => sheet.count(Fixed::AlienBasesDestroyed),
        Event::Budget { income, costs, .. } => {
            sheet.add_credits(Fixed::Income, income);
            sheet.add_credits(Fixed::Costs, costs);
        }
        Event::Bought { credits, .. } => sheet.add_credits(Fixed::Purchases, credits),
        Event::Cycle { .. }
        | Event::Moved { .. }
        | Event::Landed { .. }
        | Event::Interest { .. }
        | Event::Air(_)
        | Event::Escaped
        | Event::SiteSeen { .. }
        | Event::SquadSent { .. }
        | Event::SquadTooLate { .. }
        | Event::BaseLost { .. }
        | Event::Stored { .. }
        | Event::AlienBaseBuilt { .. }
        | Event::AlienBaseFound { .. }
        | Event::XviStarted
        | Event::HeldUp { .. }
        | Event::Hired { .. }
        | Event::Studying { .. }
        | Event::Researched { .. }
        | Event::BuildingCraft { .. }
        | Event::TakenApart { .. } => {}
    }
}

pub fn read_levels(row: &mut [i64], rules: &Rules, now: Tick, world: &World) {
    let (metrics, World { aliens, earth, forces, .. }) = (&rules.metrics, world);
    fill(&mut row[metrics.interest_by_category.clone()], aliens.interest.by_category(), i64::from);
    let happiness =
        fill(&mut row[metrics.happiness_by_nation.clone()], earth.nations.happiness(), millionths);
    let xvi = fill(&mut row[metrics.xvi_by_nation.clone()], aliens.infection.levels(), i64::from);
    let levels = [
        (Fixed::Interest, rules.calendar.interest.at(now).into()),
        (Fixed::Happiness, happiness),
        (Fixed::Xvi, xvi * MILLION),
        (Fixed::XviHighest, aliens.infection.levels().iter().copied().max().unwrap_or(0).into()),
        (Fixed::AlienBases, aliens.bases.len() as i64),
        (Fixed::Bases, forces.bases.working().count() as i64),
        (Fixed::Credits, earth.treasury.credits().0),
        (Fixed::ResearchDone, (earth.research.share_done(rules) * MILLION as f64) as i64),
        (Fixed::ResearchPoints, earth.research.points() as i64),
        (Fixed::TopicsDone, earth.research.topics().topics_done.into()),
        (Fixed::Soldiers, earth.staff.hired(StaffKind::Soldier).into()),
        (Fixed::Scientists, earth.staff.hired(StaffKind::Scientist).into()),
        (Fixed::Workers, earth.staff.hired(StaffKind::Worker).into()),
        (Fixed::Pilots, earth.staff.hired(StaffKind::Pilot).into()),
        (Fixed::StaffHired, earth.staff.all_hired().into()),
        (Fixed::StaffIdle, earth.staff.all_idle().into()),
    ];
    levels.into_iter().for_each(|(metric, value)| row[metric as usize] = value);
}

fn note_pick(sheet: &mut Sheet, pick: Pick) {
    // A formula of the user's can give any share at all.
    let share = (pick.value / f64::from(pick.interest)).clamp(-1e5, 1e5);
    sheet.add_case(Fixed::PickMean, (share * MILLION as f64) as i64);
}

#[inline(always)]
fn note_happiness(sheet: &mut Sheet, from: f32, to: f32, cause: HappinessCause) {
    let change = millionths(to) - millionths(from);
    let (gained, lost) = (change.max(0), (-change).max(0));
    match cause {
        HappinessCause::Drain { .. } => sheet.add(Fixed::HappinessLostDrain, -change),
        HappinessCause::Subversion => sheet.add(Fixed::HappinessLostSubversion, -change),
        HappinessCause::Battle => {
            sheet.add(Fixed::HappinessGainedBattles, gained);
            sheet.add(Fixed::HappinessLostBattles, lost);
        }
        HappinessCause::Sale => {
            sheet.add(Fixed::HappinessGainedSales, gained);
            sheet.add(Fixed::HappinessLostSales, lost);
        }
    }
}

/// Fills `cells` from `values`, and returns their sum.
fn fill<T: Copy>(cells: &mut [i64], values: &[T], convert: impl Fn(T) -> i64) -> i64 {
    cells.iter_mut().zip(values).for_each(|(cell, &value)| *cell = convert(value));
    cells.iter().sum()
}

fn millionths(happiness: f32) -> i64 {
    // Adding 2^23 leaves the rounded whole number in the low bits, with no conversion to pay for.
    i64::from((happiness * MILLION as f32 + 8_388_608.0).to_bits() & 0x7f_ffff)
}
