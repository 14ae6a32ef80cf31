//! Carrying out the player's orders. Nothing is decided here.

use super::{hangars, money, purchases, squads, work};
use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::earth::Job;
use crate::campaign::player::{Order, View, spoils, staffing, upkeep};
use crate::campaign::{Context, Event, Listener, Purchase, World};
use crate::scenario::rules::StaffKind;

/// The player works through the plan, and says when to be woken next.
pub fn wake_player(world: &mut World, cx: &mut Context<impl Listener>) {
    world.player.review_squads(cx);
    if !cx.rules.player.has_plans {
        return;
    }
    let wait = loop {
        let World { aliens, missions, earth, forces, player, .. } = world;
        match player.planner.next_order(View::new(cx.rules, cx.now(), earth, forces, (aliens, missions))) {
            Ok(order) => carry_out(order, world, cx),
            Err(wait) => break wait,
        }
    };
    if let Some((goods, shortfall)) = world.player.planner.take_obstacle() {
        cx.emit(None, Event::HeldUp { goods, shortfall });
    }
    // In the overtime no midnight finishes a building, so the day that is waited for can lie in the past.
    cx.wake(Actor::Player, Phase::Player, wait.day.max(cx.now().day().after(1)).midnight());
    world.earth.research.note_news();
    see_to_work(world, cx);
}

/// The work so far is counted, and the player sets idle scientists and workers to something new.
pub fn see_to_work(world: &mut World, cx: &mut Context<impl Listener>) {
    match work::catch_up(&mut world.earth, &world.forces, cx) {
        Some(Job::TakeApart(stored)) => carry_out(spoils::sell_parts(stored.ufo, view(world, cx)), world, cx),
        Some(Job::Build(_)) => world.player.planner.rouse(),
        None => {}
    }
    if world.earth.research.take_news() {
        carry_out(staffing::research(view(world, cx)), world, cx);
    }
    if let Some(order) = staffing::workshop(view(world, cx)) {
        carry_out(order, world, cx);
    }
    work::await_news(&world.earth, cx);
}

/// Carries out the player's answer to what has just happened. Returns whether there was one.
pub fn carry_out_next(world: &mut World, cx: &mut Context<impl Listener>) -> bool {
    if world.forces.fleet.needs_care() {
        match upkeep::next_order(view(world, cx)) {
            Ok(order) => {
                carry_out(order, world, cx);
                return true;
            }
            Err(is_waiting) => world.forces.fleet.end_care(is_waiting),
        }
    }
    let World { aliens, missions, earth, forces, player, .. } = world;
    let view = View::new(cx.rules, cx.now(), earth, forces, (aliens, missions));
    if player.planner.is_roused(view) {
        cx.wake(Actor::Player, Phase::Player, cx.now().coming_midnight());
    }
    let order = player.next_order(view);
    order.map(|order| carry_out(order, world, cx)).is_some()
}

fn view<'w>(world: &'w World, cx: &Context<'w, impl Listener>) -> View<'w> {
    View::new(cx.rules, cx.now(), &world.earth, &world.forces, (&world.aliens, &world.missions))
}

fn carry_out(order: Order, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { aliens, earth, forces, .. } = world;
    match order {
        Order::FoundBase(post) => purchases::found_base(post, earth, forces, cx),
        Order::RaiseSquad(base) => purchases::raise_squad(base, earth, forces, cx),
        Order::BuildTower(base, post) => purchases::build_tower(base, post, earth, forces, cx),
        Order::Build(goods, base) => purchases::build(goods, base, earth, forces, cx),
        Order::BuyGear(credits) => earth.treasury.pay_for(Purchase::Gear, credits, cx),
        Order::Hire(kind, wanted) => {
            let count = earth.staff.hire(kind, wanted);
            cx.emit(None, Event::Hired { kind, count });
        }
        Order::Guard(base, soldiers) => forces.bases.post_guards(base, soldiers),
        Order::Research(teams) => earth.research.assign(teams, cx),
        Order::Begin(job) => work::begin(job, earth, cx),
        Order::SellParts(parts) => money::sell_parts(&parts, earth, cx),
        Order::Reinforce(squad) => {
            let squad_size = cx.rules.config.player.ground.squad_size;
            let recruits = earth.staff.hire(StaffKind::Soldier, squad_size - forces.squads[squad].soldiers());
            forces.squads.reinforce(squad, recruits);
        }
        Order::SendSquad(squad, target, _) if cx.rules.player.is_instant => {
            squads::fight(squad, target, world, cx)
        }
        Order::SendSquad(squad, target, site) => {
            let home = forces.bases[forces.squads[squad].home()].place();
            match forces.fleet.of_squad(squad) {
                Some(_) => forces.squads.prepare(squad, target, [home, site], cx),
                None => forces.squads.send(squad, target, [home, site], cx),
            }
        }
        Order::Fit(craft, design) => hangars::fit(craft, design, earth, forces, cx),
        Order::Crew(craft) => hangars::crew(craft, earth, forces, cx),
        Order::Refuel(craft) => hangars::refuel(craft, earth, forces, cx),
        Order::BuyClips(ammo, clips) => hangars::buy_clips(ammo, clips, earth, forces, cx),
        Order::TakeSpoils(spoils, fate) => {
            money::take_loot(spoils, earth, cx);
            if let Some(recovered) = spoils.ufo.zip(fate) {
                money::recover_ufo(recovered, spoils, earth, &aliens.infection, cx);
            }
            if cx.rules.player.has_plans {
                see_to_work(world, cx);
            }
        }
    }
}
