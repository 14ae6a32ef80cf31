//! Where a mission goes.

use super::Aliens;
use super::mission::Mission;
use super::xvi::Infection;
use crate::campaign::forces::Bases;
use crate::campaign::{Cancellation, Context, Listener};
use crate::globe::{Point, SiteKind, Weighted};
use crate::scenario::config::MissionKind;

const SITE_TRIES: u32 = 10;

impl Mission {
    pub(super) fn choose_site(
        &mut self,
        aliens: &mut Aliens,
        bases: &Bases,
        cx: &mut Context<impl Listener>,
    ) -> Result<Point, Cancellation> {
        match self.kind {
            MissionKind::BaseAttack => {
                let target = aliens.knowledge.draw_target(bases, &aliens.infection, cx);
                self.attacks = target.ok_or(Cancellation::NoSite)?;
                Ok(bases[self.attacks].place())
            }
            MissionKind::Supply => {
                let base = aliens.bases.draw(cx).ok_or(Cancellation::NoAlienBase)?;
                (self.supplies, self.host) = (base.id, base.host);
                Ok(base.place)
            }
            _ => self.draw_ground_site(&aliens.infection, bases, cx).ok_or(Cancellation::NoSite),
        }
    }

    /// A site too near a player's base is drawn again.
    fn draw_ground_site(
        &mut self,
        infection: &Infection,
        bases: &Bases,
        cx: &mut Context<impl Listener>,
    ) -> Option<Point> {
        let (rules, kind) =
            (cx.rules, if self.is_subversion { SiteKind::Subversion } else { self.rules(cx).site });
        let places = match (self.ufo, kind) {
            (None, SiteKind::Xvi) => infected_places(infection, cx)?,
            _ => rules.sites.of_kind(kind)?,
        };
        for _ in 0..SITE_TRIES {
            let (site, host) = rules.sites.draw(places, cx.dice.missions.wide_bits());
            if !bases.has_any_within(rules.base_clearance, site) {
                self.host = host;
                return Some(site);
            }
        }
        None
    }
}

/// An XVI mission with no UFO first draws a nation, with weight 1 + its XVI level, and must land there.
fn infected_places<'r>(
    infection: &Infection,
    cx: &mut Context<'r, impl Listener>,
) -> Option<&'r Weighted<u16>> {
    let nation = cx.dice.missions.weighted(infection.levels().iter().map(|&level| 1.0 + f64::from(level)))?;
    let has_place = !cx.dice.missions.chance(cx.rules.config.sites.no_place_chance);
    cx.rules.sites.for_xvi_in(nation).filter(|_| has_place)
}
