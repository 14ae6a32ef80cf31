//! Carrying out the player's orders. Nothing is decided here.

use super::{money, squads};
use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::earth::Earth;
use crate::campaign::player::{Order, View, plan};
use crate::campaign::{Context, Listener, Purchase, World};
use crate::scenario::rules::StaffKind;
use crate::units::Credits;

/// The player looks at the plan, and says when to be woken next.
pub fn wake_player(world: &mut World, cx: &mut Context<impl Listener>) {
    while let Some(order) = plan::next_order(view(world, cx)) {
        carry_out(order, world, cx);
    }
    if let Some(tick) = plan::next_look(view(world, cx)) {
        cx.wake(Actor::Player, Phase::Player, tick);
    }
    world.player.review_squads(cx);
}

/// Carries out the player's answer to what has just happened. Returns whether there was one.
pub fn carry_out_next(world: &mut World, cx: &mut Context<impl Listener>) -> bool {
    let World { aliens, missions, earth, forces, player, .. } = world;
    let order = player.next_order(View::new(cx.rules, cx.now(), earth, forces, (aliens, missions)));
    order.map(|order| carry_out(order, world, cx)).is_some()
}

fn view<'w>(world: &'w World, cx: &Context<'w, impl Listener>) -> View<'w> {
    View::new(cx.rules, cx.now(), &world.earth, &world.forces, (&world.aliens, &world.missions))
}

fn carry_out(order: Order, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { aliens, earth, forces, .. } = world;
    let Earth { treasury, staff, research, .. } = earth;
    let (prices, squad_size) = (&cx.rules.config.prices, cx.rules.config.player.ground.squad_size);
    match order {
        Order::FoundBase(post) => {
            let works_from =
                treasury.pay_for(Purchase::Base(forces.bases.all().len().into()), prices.base, cx);
            let pilots = staff.hire(StaffKind::Pilot, 1);
            forces.bases.found(post, Credits(prices.base.upkeep), pilots, works_from, cx.now());
        }
        Order::RaiseSquad(base) => {
            let works_from =
                treasury.pay_for(Purchase::Squad(forces.squads.all().len().into()), prices.squad, cx);
            let crew = [staff.hire(StaffKind::Soldier, squad_size), staff.hire(StaffKind::Pilot, 1)];
            forces.raise_squad(base, Credits(prices.squad.upkeep), crew, works_from);
        }
        Order::BuildTower(base, post) => {
            let works_from = treasury.pay_for(Purchase::Tower { base }, prices.tower, cx);
            forces.bases.build_tower(Some(base), post, Credits(prices.tower.upkeep), works_from, cx.now());
        }
        Order::BuildLaboratory => {
            forces.bases.build_laboratory(treasury.pay_for(Purchase::Laboratory, prices.laboratory, cx));
        }
        Order::Research(scientists) => {
            staff.hire(StaffKind::Scientist, scientists.saturating_sub(staff.hired(StaffKind::Scientist)));
            research.assign(scientists, cx);
        }
        Order::Reinforce(squad) => {
            let recruits = staff.hire(StaffKind::Soldier, squad_size - forces.squads[squad].soldiers());
            forces.squads.reinforce(squad, recruits);
        }
        Order::SendSquad(squad, target, _) if cx.rules.player.is_instant => {
            squads::fight(squad, target, world, cx)
        }
        Order::SendSquad(squad, target, site) => {
            let home = forces.bases[forces.squads[squad].home()].place();
            forces.squads.send(squad, target, [home, site], cx);
        }
        Order::TakeSpoils { about, ufo } => {
            money::sell_loot(about, earth, cx);
            if let Some(ufo) = ufo {
                money::recover_ufo(ufo, about, earth, &aliens.infection, cx);
            }
        }
    }
}
