//! The aliens: their interest, their missions, their bases and XVI.

mod bases;
mod diversions;
mod fights;
mod interest;
mod knowledge;
mod launch;
mod mission;
mod record;
mod resume;
mod sites;
mod siting;
mod spawning;
mod stages;
mod target;
mod xvi;

use self::bases::AlienBases;
use self::interest::Interest;
use self::knowledge::Knowledge;
use self::launch::Fleet;
pub use self::mission::{Mission, Missions, Progress};
pub use self::sites::OpenSites;
pub use self::target::Target;
pub use self::xvi::Infection;
use super::{Context, Listener};

/// All that their missions share.
pub struct Aliens {
    pub interest: Interest,
    pub fleet: Fleet,
    pub sites: OpenSites,
    pub bases: AlienBases,
    pub knowledge: Knowledge,
    pub infection: Infection,
    /// The number of the next spawn cycle.
    next_cycle: u32,
}

impl Aliens {
    pub(super) fn new(cx: &mut Context<impl Listener>) -> Self {
        let rules = cx.rules;
        Self {
            interest: Interest::new(rules),
            fleet: Fleet::new(rules),
            sites: OpenSites::new(rules),
            bases: AlienBases::new(rules),
            knowledge: Knowledge::new(rules),
            infection: Infection::new(cx),
            // A resumed campaign has had the cycle that it starts in.
            next_cycle: rules.start.cycle_counter.is_some().into(),
        }
    }

    /// Each XVI mission at work spreads it.
    pub(super) fn spread_xvi(&mut self, cx: &mut Context<impl Listener>) {
        for (place, host) in self.sites.xvi_sources() {
            self.infection.spread(place, host, cx);
        }
    }
}
