//! The player, who only decides. It reads what a person could see, and gives orders.

pub mod air;
pub mod interception;
mod order;
mod placing;
mod plan;
mod refitting;
mod sites;
pub mod spoils;
pub mod staffing;
pub mod upkeep;

pub use self::order::{Fate, Order, Spoils, View};
use self::plan::Planner;
use self::sites::WantedSites;
use super::agenda::{Actor, Phase};
use super::aliens::Target;
use super::{Context, Event, Listener};
use crate::globe::Point;
use crate::scenario::config::BattleModel;
use crate::units::Credits;

/// What the player has in mind.
#[derive(Default)]
pub struct Player {
    wanted: WantedSites,
    /// Whether a site has turned up, or a squad may have become free, since none could be sent.
    may_send_squad: bool,
    /// Those of a battle that has just been won.
    spoils: Option<Spoils>,
    pub planner: Planner,
    suspected_base: Option<Point>,
}

impl Player {
    /// One roll decides whether the player wants to go there. The game auto-resolves no battle `of_the_story`.
    pub fn see(
        &mut self,
        target: Target,
        is_draining: bool,
        of_the_story: bool,
        cx: &mut Context<impl Listener>,
    ) -> bool {
        let habits = &cx.rules.config.player;
        let is_wanted = !(of_the_story && habits.battle.model == BattleModel::Auto)
            && cx.dice.player.chance(habits.ground.respond);
        cx.emit(target.about(), Event::SiteSeen { is_wanted });
        if is_wanted {
            self.want(target, is_draining, cx);
        }
        is_wanted
    }

    pub fn want(&mut self, target: Target, is_draining: bool, cx: &mut Context<impl Listener>) {
        match cx.rules.config.player.ground.oldest_first {
            true => self.wanted.add_by_age(target),
            false => self.wanted.add(target, is_draining),
        }
        self.review_squads(cx);
    }

    pub fn suspect_a_base(&mut self, place: Point, cx: &mut Context<impl Listener>) {
        if cx.rules.config.player.air.searches && cx.rules.player.flying.finds_bases {
            self.suspected_base = Some(place);
            cx.wake_by(Actor::Sorties, Phase::Player, cx.now());
        }
    }

    /// Where a supply ship was seen to land, until a craft has been sent to look.
    pub fn suspected_base(&self) -> Option<Point> {
        self.suspected_base
    }

    pub fn drop_suspicion(&mut self) {
        self.suspected_base = None;
    }

    pub fn review_squads(&mut self, cx: &mut Context<impl Listener>) {
        self.may_send_squad = true;
        cx.note_change();
    }

    pub fn win(&mut self, spoils: Spoils, cx: &mut Context<impl Listener>) {
        self.spoils = Some(spoils);
        self.planner.owe(Credits(cx.rules.config.player.plan.battle_supplies));
        cx.note_change();
    }

    /// The answer to whatever has just happened.
    pub fn next_order(&mut self, view: View) -> Option<Order> {
        if self.spoils.is_some_and(|spoils| spoils.lacks_yard(view)) {
            match spoils::instant_yard(view) {
                Some(order) => return Some(order),
                None => self.planner.want_yard(),
            }
        }
        if let Some(order) = self.spoils.take().and_then(|spoils| spoils::decide(spoils, view)) {
            return Some(order);
        }
        let order = if self.may_send_squad { self.wanted.next_order(view) } else { None };
        self.may_send_squad = order.is_some();
        order
    }
}
