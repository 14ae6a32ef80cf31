//! Many ranges, held side by side so that a flight is tried against several in one instruction.

use super::leg::Leg;
use super::point::{Point, Radius};

const LANES: usize = 4;

#[derive(Clone, Copy, Default)]
struct Block {
    x: [f32; LANES],
    y: [f32; LANES],
    z: [f32; LANES],
    cosine: [f32; LANES],
    /// A bit for each lane that is in use, and 0 in the others.
    bit: [u32; LANES],
}

impl Block {
    #[inline(always)]
    fn met_by(&self, leg: &Leg, least: Radius) -> impl Iterator<Item = usize> + use<> {
        let mut lanes = [0; LANES];
        for (lane, met) in lanes.iter_mut().enumerate() {
            let centre = Point { x: self.x[lane], y: self.y[lane], z: self.z[lane] };
            let cosine = if least.cosine < self.cosine[lane] { least.cosine } else { self.cosine[lane] };
            *met = self.bit[lane] & 0u32.wrapping_sub(leg.comes_within(Radius { cosine }, centre).into());
        }
        let mut met = lanes.into_iter().fold(0, |all, lane| all | lane);
        std::iter::from_fn(move || {
            let first = std::num::NonZero::new(met)?.trailing_zeros();
            met &= met - 1;
            Some(first as usize)
        })
    }
}

#[derive(Default)]
pub struct Circles {
    blocks: Vec<Block>,
    /// One alone is quicker to try as it is.
    only: Option<(Point, Radius)>,
}

impl Circles {
    pub fn replace(&mut self, circles: impl Iterator<Item = (Point, Radius)>) {
        self.blocks.clear();
        self.only = None;
        for (at, (centre, radius)) in circles.enumerate() {
            self.blocks.resize(at / LANES + 1, Block::default());
            let (Block { x, y, z, cosine, bit }, lane) = (&mut self.blocks[at / LANES], at % LANES);
            (x[lane], y[lane], z[lane]) = (centre.x, centre.y, centre.z);
            (cosine[lane], bit[lane]) = (radius.cosine, 1 << lane);
            self.only = (at == 0).then_some((centre, radius));
        }
    }

    #[inline(always)]
    pub fn is_any_met_by(&self, leg: &Leg) -> bool {
        match self.only {
            Some((centre, radius)) => leg.comes_within(radius, centre),
            None => self.blocks.iter().any(|block| block.met_by(leg, Radius::NONE).next().is_some()),
        }
    }

    /// Visits the place in the list of each that the flight enters, once widened to the `least` radius.
    #[inline(always)]
    pub fn for_each_met_by(&self, leg: &Leg, least: Radius, mut visit: impl FnMut(usize)) {
        for (at, block) in self.blocks.iter().enumerate() {
            block.met_by(leg, least).for_each(|lane| visit(at * LANES + lane));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, RngExt, SeedableRng};

    use super::*;
    use crate::globe::Speed;

    #[test]
    fn a_flight_meets_the_circles_that_it_meets_one_by_one() {
        let (mut rng, mut circles) = (rand_chacha::ChaCha8Rng::seed_from_u64(3), Circles::default());
        for count in (0..400).map(|case| case % 11) {
            let mut circle =
                |_| (Point::random(rng.next_u32()), Radius::degrees(rng.random_range(0.0..120.0)));
            let (list, [(from, least), (to, _)]) =
                (Vec::from_iter((0..count).map(&mut circle)), [0, 1].map(circle));
            let leg = Leg::new(from, to, Speed::new(16.0));
            circles.replace(list.iter().copied());
            let plain = (0..count).filter(|&at| leg.comes_within(list[at].1.max(least), list[at].0));
            let mut met = Vec::new();
            circles.for_each_met_by(&leg, least, |at| met.push(at));
            assert!(plain.eq(met));
            assert_eq!(circles.is_any_met_by(&leg), list.iter().any(|it| leg.comes_within(it.1, it.0)));
        }
    }
}
