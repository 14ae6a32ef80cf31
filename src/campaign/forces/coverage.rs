//! What the player's radars cover. Every question about a radar's range is answered here.

use crate::campaign::flight::Window;
use crate::globe::{Circles, Leg, Point, Radius};
use crate::scenario::rules::Post;

pub struct Coverage {
    /// One radar for the whole globe, in place of all others.
    is_global: bool,
    radars: Vec<Post>,
    detecting: Circles,
    tracking: Circles,
    changes: u32,
}

/// The ticks of a flight's window that lie in range.
#[derive(Default)]
pub struct Sweep {
    /// In the detection range of at least one radar, two, three and four. More add nothing.
    exposed: [u64; 4],
    trackable: u64,
}

impl Coverage {
    pub(super) fn new(is_global: bool) -> Self {
        Self {
            is_global,
            radars: Vec::new(),
            detecting: Circles::default(),
            tracking: Circles::default(),
            changes: 0,
        }
    }

    /// Returns whether that changed anything.
    pub(super) fn replace(&mut self, radars: impl Iterator<Item = Post> + Clone) -> bool {
        let reach = |post: Post| (post.place, post.detect);
        let differs = !self.radars.iter().copied().map(reach).eq(radars.clone().map(reach));
        self.radars.clear();
        self.changes += 1;
        self.radars.extend(radars);
        self.detecting.replace(self.radars.iter().map(|radar| (radar.place, radar.detect)));
        self.tracking.replace(self.radars.iter().map(|radar| (radar.place, radar.track)));
        differs && !self.is_global
    }

    /// Rises whenever the radars may have changed.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    /// For the sky, which follows UFOs in seconds.
    pub fn radars(&self) -> impl Iterator<Item = Post> {
        let (place, all) = (Point { x: 0.0, y: 0.0, z: 1.0 }, Radius::degrees(180.0));
        let global = self.is_global.then_some(Post { place, detect: all, track: all });
        global.into_iter().chain(self.radars.iter().copied().filter(|_| !self.is_global))
    }

    pub(super) fn has_radar_at(&self, place: Point) -> bool {
        self.radars.iter().any(|radar| radar.place == place)
    }

    pub fn is_global(&self) -> bool {
        self.is_global
    }

    /// How many radars could find something at `place`.
    pub fn radars_over(&self, place: Point) -> usize {
        match self.is_global {
            true => 1,
            false => self.radars.iter().filter(|radar| place.is_within(radar.detect, radar.place)).count(),
        }
    }

    /// Whether a UFO that has been found stays tracked at `place`.
    pub fn tracks(&self, place: Point) -> bool {
        self.is_global || self.radars.iter().any(|radar| place.is_within(radar.track, radar.place))
    }

    /// Whether the flight ever comes into detection range.
    #[inline(always)]
    pub fn may_find(&self, leg: &Leg) -> bool {
        self.is_global || self.detecting.is_any_met_by(leg)
    }

    /// Against the radars of bases and towers.
    pub fn sweep(&self, window: Window) -> Sweep {
        let mut sweep = Sweep::default();
        self.tracking.for_each_met_by(window.leg, Radius::NONE, |at| {
            let Post { place, detect, track } = self.radars[at];
            let within = window.passing(place);
            sweep.add([within(detect), within(track)]);
        });
        sweep
    }
}

impl Sweep {
    fn add(&mut self, [mut exposed, trackable]: [u64; 2]) {
        self.trackable |= trackable;
        for depth in &mut self.exposed {
            (*depth, exposed) = (*depth | exposed, *depth & exposed);
        }
    }

    /// For how many ticks from `tick` on the flight stays in some tracking range.
    pub fn trackable_from(&self, tick: u32) -> u32 {
        (self.trackable >> tick).trailing_ones()
    }

    /// The next stretch in detection range: its first tick, its length, and its number of radars.
    pub fn next_exposure(&self, tick: u32) -> Option<(u32, u32, u32)> {
        let ahead = Some(self.exposed[0] >> tick).filter(|&ticks| ticks != 0)?;
        let tick = tick + ahead.trailing_zeros();
        let depths = self.exposed.map(|ticks| ticks >> tick);
        if depths[1] == 0 {
            return Some((tick, depths[0].trailing_ones(), 1));
        }
        let radars = depths.iter().map(|ticks| (ticks & 1) as u32).sum();
        let changes = depths.iter().fold(0, |changes, ticks| changes | ticks ^ ticks >> 1);
        Some((tick, changes.trailing_zeros() + 1, radars))
    }
}
