//! Paying for bases, squads, towers and buildings, and what comes of them.

use crate::campaign::earth::Earth;
use crate::campaign::forces::Forces;
use crate::campaign::{Context, Listener, Purchase, Tag};
use crate::scenario::config::BuildingKind;
use crate::scenario::rules::{Goods, Lot, Post, StaffKind};
use crate::units::{BaseId, Tick};

/// Returns when it will work. Things are finished at midnight, even those bought on the first morning.
fn pay(purchase: Purchase, lot: &Lot, earth: &mut Earth, cx: &mut Context<impl Listener>) -> Tick {
    earth.treasury.pay_for(purchase, lot.cost, cx);
    cx.now().day().after(lot.days()).midnight().max(cx.now())
}

fn erect(lot: &Lot, base: Option<BaseId>, forces: &mut Forces, cx: &Context<impl Listener>) {
    lot.pieces.iter().for_each(|&piece| forces.order(base, piece, cx.now(), cx.rules));
}

pub fn found_base(post: Post, earth: &mut Earth, forces: &mut Forces, cx: &mut Context<impl Listener>) {
    let lot = &cx.rules.economy.lots.base;
    let works_from = pay(Purchase::Base(forces.bases.all().len().into()), lot, earth, cx);
    let base = forces.bases.found(post, earth.staff.hire(StaffKind::Pilot, 1), works_from, cx.now());
    forces.add_first_interceptors(base, None, works_from, cx.rules);
    erect(lot, Some(base), forces, cx);
}

pub fn raise_squad(base: BaseId, earth: &mut Earth, forces: &mut Forces, cx: &mut Context<impl Listener>) {
    let Some(lot) = &cx.rules.economy.lots.squad else { return };
    let works_from = pay(Purchase::Squad(forces.squads.all().len().into()), lot, earth, cx);
    let soldiers = earth.staff.hire(StaffKind::Soldier, cx.rules.config.player.ground.squad_size);
    forces.raise_squad(base, [soldiers, earth.staff.hire(StaffKind::Pilot, 1)], works_from, cx.rules);
    erect(lot, Some(base), forces, cx);
}

pub fn build_tower(
    base: BaseId,
    post: Post,
    earth: &mut Earth,
    forces: &mut Forces,
    cx: &mut Context<impl Listener>,
) {
    let Some(lot) = &cx.rules.economy.lots.tower else { return };
    let works_from = pay(Purchase::Tower { base }, lot, earth, cx);
    forces.bases.build_tower(Some(base), post, lot.upkeep(), works_from, cx.now());
}

pub fn build(
    goods: Goods,
    base: Option<BaseId>,
    earth: &mut Earth,
    forces: &mut Forces,
    cx: &mut Context<impl Listener>,
) {
    let Some(lot) = goods.lot(&cx.rules.economy) else { return };
    let works_from = pay(Purchase::Goods { goods, base }, lot, earth, cx);
    if let (Goods::Interceptor, Some(base), Some(design)) = (goods, base, cx.rules.player.flying.interceptor)
    {
        forces.fleet.add((base, None), design, false, works_from, cx.rules);
    }
    erect(lot, base, forces, cx);
}

/// A lost base is destroyed with its buildings and towers, and the staff who were there.
pub fn lose_base(
    base: BaseId,
    about: Tag,
    earth: &mut Earth,
    forces: &mut Forces,
    cx: &mut Context<impl Listener>,
) {
    let staff = &mut earth.staff;
    for (kind, workplace) in
        [(StaffKind::Scientist, BuildingKind::Laboratory), (StaffKind::Worker, BuildingKind::Workshop)]
    {
        let (here, in_all) =
            (forces.buildings.of(base).room(workplace), forces.buildings.total().room(workplace));
        staff.lose(
            kind,
            (u64::from(staff.hired(kind).min(in_all)) * u64::from(here) / u64::from(in_all.max(1))) as u32,
        );
    }
    staff.lose(StaffKind::Soldier, forces.squads.lose_those_of(base) + forces.bases[base].guards());
    let (housed, seated) = (forces.bases.lose(base, about, cx), forces.fleet.lose_those_of(base));
    let unseated = staff.hired(StaffKind::Pilot).saturating_sub(forces.fleet.pilots());
    staff.lose(StaffKind::Pilot, housed.max(seated).min(unseated));
    forces.buildings.lose_those_of(base);
}
