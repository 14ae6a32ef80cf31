//! The order of events.

use super::agenda::{Actor, Phase, Turn};
use super::aliens::Aliens;
use super::context::{Change, Context};
use super::encounters::theatre::Theatre;
use super::encounters::{air, flights, missions, money, orders, radar, search, squads};
use super::ending::{self, EndCause, Ending};
use super::listener::Listener;
use super::world::World;
use crate::scenario::rules::Rules;
use crate::units::{Day, Ticks};

/// What a campaign does when it is lost or won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtEnding {
    Stop,
    /// It notes the ending and plays on to the horizon, since early endings hide changes.
    PlayOn,
}

/// Plays the campaign `run`, whose luck depends on that number and the scenario's seed alone.
pub fn play(rules: &Rules, run: u64, at_ending: AtEnding, listener: &mut dyn Listener) -> Ending {
    Campaign::new(rules, at_ending, listener).play(run)
}

/// Plays one campaign after another. The engine is compiled anew for each `L`, so only the statistics,
/// which need the speed, use this in place of [`play`].
pub struct Campaign<'r, L> {
    pub(super) cx: Context<'r, L>,
    pub(super) theatre: Theatre<'r>,
    at_ending: AtEnding,
    /// Only a campaign's first ending counts.
    ending: Option<Ending>,
    is_over: bool,
}

impl<'r, L: Listener> Campaign<'r, L> {
    pub fn new(rules: &'r Rules, at_ending: AtEnding, listener: L) -> Self {
        Self {
            cx: Context::new(rules, listener),
            theatre: Theatre::new(rules),
            at_ending,
            ending: None,
            is_over: false,
        }
    }

    pub fn listener(&mut self) -> &mut L {
        &mut self.cx.listener
    }

    pub fn play(&mut self, run: u64) -> Ending {
        self.cx.restart(run);
        self.theatre.restart();
        (self.ending, self.is_over) = (None, false);
        let world = &mut World::new(Aliens::new(&mut self.cx), self.cx.rules);
        begin(world, &mut self.cx);
        self.play_to_the_end(world);

        let now = self.cx.now();
        let ending = *self.ending.get_or_insert(Ending { cause: EndCause::Horizon, day: now.day().0 });
        self.cx.listener.finish(now, world);
        if world.aliens.fleet.has_waiting_missions() {
            self.play_overtime(world);
        }
        ending
    }

    fn play_to_the_end(&mut self, world: &mut World) {
        loop {
            let change = self.cx.take_change();
            if change != Change::None {
                if change == Change::Any && !self.look(world) {
                    return;
                }
                self.await_midnight(world);
            }
            // Four turns in five end a stage, so those skip the long list.
            match self.cx.agenda.pop() {
                Actor::Mission(id, Turn::Stage) => missions::end_stage(id, world, &mut self.cx),
                actor if self.take_turn(actor, world) => {}
                _ => return,
            }
        }
    }

    /// Returns whether the campaign goes on.
    #[inline(never)]
    fn take_turn(&mut self, actor: Actor, world: &mut World) -> bool {
        let cx = &mut self.cx;
        match actor {
            Actor::Sky => flights::fly(&mut self.theatre.sky, world, cx),
            Actor::Work => orders::see_to_work(world, cx),
            Actor::Midnight => return self.play_midnight(world),
            Actor::Mission(id, Turn::Found) => {
                if radar::find(id, world, cx) {
                    air::attack(id, world, cx);
                }
            }
            Actor::Mission(id, Turn::Attack) => air::attack(id, world, cx),
            Actor::Mission(id, Turn::Sweep) => radar::watch(id, world, cx),
            Actor::Mission(_, Turn::Stage) => {}
            Actor::Squad(squad) => squads::arrive(squad, world, cx),
            Actor::Budget => money::budget(world, cx),
            Actor::Player => orders::wake_player(world, cx),
            Actor::Sorties => self.theatre.direct(world, cx),
            Actor::End => return false,
        }
        true
    }

    /// Returns whether the campaign goes on.
    fn play_midnight(&mut self, world: &mut World) -> bool {
        let today = self.cx.now().day();
        midnight(today, world, &mut self.cx);
        // A midnight that only the listener asked for must change nothing.
        let goes_on = self.cx.take_change() != Change::Any || self.look(world);
        if goes_on {
            self.cx.listener.midnight(today, world);
            self.await_midnight(world);
        }
        goes_on && !self.cx.listener.has_left() && today < Day(self.cx.rules.calendar.horizon)
    }

    /// Sees to what has changed, so that no rule has to. Returns whether the campaign goes on.
    fn look(&mut self, world: &mut World) -> bool {
        let cx = &mut self.cx;
        loop {
            if cx.rules.config.loss.enabled
                && self.ending.is_none()
                && let Some(cause) = ending::cause(world, cx.rules)
            {
                let ending = *self.ending.insert(Ending { cause, day: cx.now().day().0 });
                match self.at_ending {
                    AtEnding::Stop => return false,
                    AtEnding::PlayOn => cx.listener.ended(cx.now(), ending, world),
                }
            }
            if world.forces.bases.take_change_of_coverage() {
                radar::plan_again(world, cx);
            }
            if !orders::carry_out_next(world, cx) {
                break;
            }
        }
        cx.take_change();
        true
    }

    fn await_midnight(&mut self, world: &World) {
        if !self.is_over {
            self.cx.wake_by(Actor::Midnight, Phase::Midnight, next_busy_day(world, &self.cx).midnight());
        }
    }

    /// The last cycle's missions begin, with no more midnights or money.
    fn play_overtime(&mut self, world: &mut World) {
        let cx = &mut self.cx;
        self.is_over = true;
        [Actor::Work, Actor::Midnight, Actor::Budget, Actor::Player]
            .into_iter()
            .for_each(|it| cx.agenda.withdraw(it));
        cx.wake(Actor::End, Phase::Player, cx.now() + cx.rules.timers.start_delay + Ticks::ONE);
        self.play_to_the_end(world);
    }
}

fn begin(world: &mut World, cx: &mut Context<impl Listener>) {
    search::resume(world, cx);
    missions::resume(world, cx);
    if cx.rules.start.cycle_counter.is_none() {
        world.aliens.spawn_cycle(&mut world.missions, cx);
    }
    cx.wake(Actor::Player, Phase::Player, cx.now());
    cx.note_change();
}

fn midnight(today: Day, world: &mut World, cx: &mut Context<impl Listener>) {
    let planned = cx.rules.calendar.on(today);
    let World { aliens, missions, earth, forces, .. } = world;
    if forces.next_finished() <= today {
        forces.finish_building(cx);
    }
    if !cx.rules.config.quirks.supply_interest_per_cycle {
        aliens.interest.rise_for_bases(aliens.bases.len(), cx);
    }
    if planned.has_cycle {
        aliens.spawn_cycle(missions, cx);
    }
    aliens.spread_xvi(cx);
    earth.nations.drain(&aliens.sites, cx);
    if cx.rules.player.hunts_bases && !aliens.bases.is_empty() {
        search::for_alien_bases(today, world, cx);
    }
    if planned.starts_xvi {
        world.aliens.start_xvi(&mut world.missions, cx);
    }
    if today.is_weekly() {
        world.aliens.infection.decay(cx);
    }
    if planned.has_budget {
        cx.wake(Actor::Budget, Phase::Player, cx.now());
    }
}

/// The next day at whose midnight something can happen. The others are skipped.
fn next_busy_day(World { aliens, earth, forces, .. }: &World, cx: &Context<impl Listener>) -> Day {
    let coming = cx.agenda.now().coming_day();
    let is_busy = earth.nations.would_be_drained(&aliens.sites)
        | aliens.sites.spread_xvi()
        | cx.rules.bases_matter_daily & !aliens.bases.is_empty();
    let decay = if aliens.infection.has_spots() { coming.next_weekly() } else { Day::NEVER };
    let planned = cx.rules.calendar.next_planned(coming).min(cx.listener.next_midnight(coming));
    if is_busy { coming } else { planned.min(decay).min(forces.next_finished()) }
}
