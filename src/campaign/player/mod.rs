//! The player, who only decides. It reads what a person could see, and gives orders.

pub mod air;
mod order;
pub mod plan;
mod sites;
mod spoils;

pub use self::order::{Fate, Order, View};
use self::sites::WantedSites;
use super::aliens::Target;
use super::{Context, Event, Listener, Tag};
use crate::units::UfoType;

/// What the player has in mind.
#[derive(Default)]
pub struct Player {
    wanted: WantedSites,
    /// Whether a site has turned up, or a squad may have become free, since none could be sent.
    may_send_squad: bool,
    /// The mission and UFO of a battle that has just been won.
    spoils: Option<(Option<Tag>, Option<UfoType>)>,
}

impl Player {
    /// One roll decides whether the player wants to go there.
    pub fn see(&mut self, target: Target, is_draining: bool, cx: &mut Context<impl Listener>) -> bool {
        let is_wanted = cx.dice.player.chance(cx.rules.config.player.ground.respond);
        cx.emit(target.about(), Event::SiteSeen { is_wanted });
        if is_wanted {
            self.wanted.add(target, is_draining);
            self.review_squads(cx);
        }
        is_wanted
    }

    pub fn review_squads(&mut self, cx: &mut Context<impl Listener>) {
        self.may_send_squad = true;
        cx.note_change();
    }

    pub fn win(&mut self, about: Option<Tag>, ufo: Option<UfoType>, cx: &mut Context<impl Listener>) {
        self.spoils = Some((about, ufo));
        cx.note_change();
    }

    /// The answer to whatever has just happened.
    pub fn next_order(&mut self, view: View) -> Option<Order> {
        if let Some(order) = self.spoils.take().and_then(|(about, ufo)| spoils::decide(about, ufo, view)) {
            return Some(order);
        }
        let order = if self.may_send_squad { self.wanted.next_order(view) } else { None };
        self.may_send_squad = order.is_some();
        order
    }
}
