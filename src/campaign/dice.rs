//! A campaign's randomness: a stream for each subject, so that a change to one leaves the luck of
//! the others as it was.

use rand::SeedableRng;
use rand::rand_core::block::Generator;
use rand_chacha::ChaCha8Core;

use crate::globe::{Chance, Point, below};
use crate::units::Ticks;

/// The words that the generator makes at a time.
const BLOCK: usize = 64;

#[derive(Default)]
pub struct Dice {
    slots: Stream,
    /// The selector's `R`.
    pub picks: Stream,
    pub missions: Stream,
    pub places: Stream<Point>,
    pub radar: Stream<Wait>,
    pub player: Stream,
}

impl Dice {
    pub fn seed(&mut self, seed: u64, run: u64) {
        let key = |stream| [seed, run, stream, 0];
        self.slots.restart(key(0));
        self.picks.restart(key(1));
        self.missions.restart(key(2));
        self.radar.restart(key(3));
        self.player.restart(key(4));
        self.places.restart(key(5));
    }

    pub fn slot(&mut self) -> SlotLuck {
        SlotLuck(self.slots.wide_bits())
    }
}

fn generator(key: [u64; 4]) -> ChaCha8Core {
    let mut bytes = [0; 32];
    bytes.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
    ChaCha8Core::from_seed(bytes)
}

/// One draw of 64 bits holds the four chances of a spawn slot.
#[derive(Clone, Copy)]
pub struct SlotLuck(pub u64);

impl SlotLuck {
    /// Uniform in [0, 1), from the first 22 bits.
    pub fn fill(self) -> f64 {
        (f64::from((self.0 >> 42) as u32) + 0.5) / f64::from(1 << 22)
    }

    /// Under `total`, from the next 16 bits.
    pub fn category(self, total: u64) -> u64 {
        ((self.0 >> 26 & 0xffff) * total + total / 2) >> 16
    }

    /// Under `longest`, from the next 12 bits.
    pub fn delay(self, Ticks(longest): Ticks) -> Ticks {
        Ticks(((self.0 as u32 >> 14 & 0xfff) * longest + longest / 2) >> 12)
    }

    /// Uniform in [0, 1), from the last 14 bits.
    pub fn start(self) -> f32 {
        (f32::from(self.0 as u16 & 0x3fff) + 0.5) / 16_384.0
    }
}

/// What a stream can deal, each from one random word.
pub trait Drawn: Copy + Default {
    fn from_bits(bits: u32) -> Self;
}

impl Drawn for u32 {
    fn from_bits(bits: u32) -> Self {
        bits
    }
}

impl Drawn for Point {
    fn from_bits(bits: u32) -> Self {
        Self::random(bits)
    }
}

/// The wait for something that comes once in a unit of time on average. It is always above 0, and
/// within 0.00002 of the exact logarithm.
#[derive(Clone, Copy, Default)]
pub struct Wait(pub f32);

impl Drawn for Wait {
    fn from_bits(bits: u32) -> Self {
        // Of the logarithm of a uniform number, the exponent gives the whole doublings and a short series the rest.
        let bits = (((bits >> 9) as i32 as f32 + 0.5) / (1 << 23) as f32).to_bits();
        let (doublings, rest) = (126 - (bits >> 23) as i32, f32::from_bits(bits & 0x7f_ffff | 126 << 23));
        let x = (1.0 - rest) / (1.0 + rest);
        Self(
            doublings as f32 * std::f32::consts::LN_2
                + x * (2.0 + x * x * (2.0 / 3.0 + x * x * (2.0 / 5.0 + x * x * (2.0 / 7.0)))),
        )
    }
}

/// Draws are made a block at a time, so that the processor does their roots and divisions side by side.
pub struct Stream<T = u32> {
    generator: ChaCha8Core,
    ready: [T; BLOCK],
    used: usize,
}

impl<T: Drawn> Default for Stream<T> {
    fn default() -> Self {
        Self { generator: generator([0; 4]), ready: [T::default(); BLOCK], used: BLOCK }
    }
}

impl<T: Drawn> Stream<T> {
    fn restart(&mut self, key: [u64; 4]) {
        (self.generator, self.used) = (generator(key), BLOCK);
    }

    #[inline(always)]
    pub fn next(&mut self) -> T {
        let mut at = self.used;
        if at >= BLOCK {
            self.refill();
            at = 0;
        }
        self.used = at + 1;
        self.ready[at]
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        let mut words = [0; BLOCK];
        self.generator.generate(&mut words);
        self.ready.iter_mut().zip(&words).for_each(|(draw, &bits)| *draw = T::from_bits(bits));
    }
}

impl Stream {
    #[inline(always)]
    pub fn bits(&mut self) -> u32 {
        self.next()
    }

    #[inline(always)]
    pub fn wide_bits(&mut self) -> u64 {
        let [low, high] = match self.ready.get(self.used..).and_then(<[u32]>::first_chunk) {
            Some(&pair) => {
                self.used += 2;
                pair
            }
            None => [self.bits(), self.bits()],
        };
        u64::from(low) | u64::from(high) << 32
    }

    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f64 {
        f64::from(self.bits()) / (1u64 << 32) as f64
    }

    /// What is certain or impossible takes no draw.
    pub fn chance(&mut self, chance: f64) -> bool {
        chance >= 1.0 || chance > 0.0 && self.unit() < chance
    }

    /// As [`Stream::chance`], with no branch: for a chance that is certain in some calls and not in others.
    #[inline(always)]
    pub fn roll(&mut self, chance: Chance) -> bool {
        let bits = self.bits();
        self.used -= usize::from(chance.is_settled());
        chance.is_met_by(bits)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        below(limit as u32, self.bits()) as usize
    }

    /// An index drawn by weight, unless no weight is above 0.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut left = self.unit() * weights.clone().sum::<f64>();
        weights.into_iter().position(|weight| {
            left -= weight;
            left < 0.0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_runs_and_streams_are_all_distinct() {
        let first = |seed, run| {
            let mut dice = Dice::default();
            dice.seed(seed, run);
            let Dice { slots, picks, missions, places, radar, player } = dice;
            let [slots, picks, missions, player] = [slots, picks, missions, player].map(|it| it.generator);
            [slots, picks, missions, player, places.generator, radar.generator]
                .map(|generator| Stream { generator, ..Stream::default() }.bits())
        };
        let all: std::collections::BTreeSet<u32> =
            [first(1, 0), first(0, 1), first(1, 1)].concat().into_iter().collect();
        assert_eq!(all.len(), 18);
    }

    #[test]
    fn a_roll_is_a_chance_and_takes_the_same_draws() {
        let (mut rolled, mut plain) = (Dice::default().player, Dice::default().player);
        for chance in [0.0, 0.3, 1.0, 0.999, 1e-12, 0.5, 1.0].into_iter().cycle().take(5000) {
            assert_eq!(rolled.roll(Chance::new(chance)), plain.chance(chance));
        }
        assert_eq!(rolled.bits(), plain.bits());
    }

    #[test]
    fn a_wait_is_close_to_the_exact_logarithm() {
        for step in (0..1 << 23).step_by(101) {
            let exact = -((f64::from(step) + 0.5) / f64::from(1 << 23)).ln();
            assert!((f64::from(Wait::from_bits(step << 9).0) - exact).abs() < 2e-5);
        }
    }

    #[test]
    fn waiting_times_average_one_and_weights_are_followed() {
        let Dice { mut radar, player: mut stream, .. } = Dice::default();
        let mean = (0..100_000).map(|_| f64::from(radar.next().0)).sum::<f64>() / 1e5;
        assert!((mean - 1.0).abs() < 0.013);
        let picks: Vec<_> = (0..10_000).map(|_| stream.weighted([1.0, 0.0, 3.0].into_iter())).collect();
        assert!(picks.iter().filter(|&&pick| pick == Some(2)).count().abs_diff(7500) < 175);
        assert!(!picks.contains(&Some(1)) && stream.weighted([0.0].into_iter()).is_none());
    }
}
