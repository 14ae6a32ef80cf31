//! The search for alien bases.

use crate::campaign::aliens::Target;
use crate::campaign::{Context, Listener, World};
use crate::scenario::config::Opener;
use crate::units::{AlienBaseId, Day};

/// The nations search each week, and the player each day. In the released game the nations never show what they find.
pub fn for_alien_bases(today: Day, world: &mut World, cx: &mut Context<impl Listener>) {
    if today.is_weekly() {
        world.aliens.bases.search_by_the_nations(&world.aliens.infection, cx.rules);
        if !cx.rules.config.quirks.search_hides_bases {
            world.aliens.bases.uncovered().into_iter().for_each(|base| find(base, world, cx));
        }
    }
    if !cx.rules.player.flying.finds_bases
        && let Some(base) = world.aliens.bases.search_by_chance(cx)
    {
        find(base, world, cx);
    }
}

/// Shows the player the alien bases that the start says have been found.
pub fn resume(world: &mut World, cx: &mut Context<impl Listener>) {
    for (number, _) in (1..).zip(&cx.rules.start.alien_bases).filter(|(_, saved)| saved.found) {
        find(AlienBaseId(number), world, cx);
    }
}

pub fn find(
    base: AlienBaseId,
    World { aliens, earth, player, .. }: &mut World,
    cx: &mut Context<impl Listener>,
) {
    aliens.bases.reveal(base, cx);
    earth.research.open(Opener::BaseFound, &earth.stores, cx);
    if !player.see(Target::AlienBase(base), false, true, cx) {
        aliens.bases.lose_track_of(base);
    }
}
