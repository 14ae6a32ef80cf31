//! A campaign's randomness: a stream for each subsystem, so that a change to one leaves the luck of
//! the others as it was.

use rand::SeedableRng;
use rand::rand_core::block::Generator;
use rand_chacha::ChaCha8Core;

use crate::globe::{Chance, Point, below};

/// The words that the generator makes at a time.
const BLOCK: usize = 64;

pub struct Dice {
    pub slots: Slots,
    pub missions: Stream,
    pub places: Stream<Point>,
    pub radar: Stream<Wait>,
    pub player: Stream,
}

impl Dice {
    pub fn new() -> Self {
        Self {
            slots: Slots {
                lucks: Source::new(),
                picks: Source::new(),
                ready: [[0; BLOCK]; 2],
                ready_picks: [0; BLOCK],
                used: BLOCK,
            },
            missions: Stream::new(),
            places: Stream::new(),
            radar: Stream::new(),
            player: Stream::new(),
        }
    }

    pub fn seed(&mut self, seed: u64, run: u64) {
        let source = |number| Source::keyed([seed, run, number, 0]);
        (self.slots.lucks, self.slots.picks, self.slots.used) = (source(0), source(1), BLOCK);
        self.missions.restart(source(2));
        self.radar.restart(source(3));
        self.player.restart(source(4));
        self.places.restart(source(5));
    }

    /// The 32-bit words that have been generated.
    #[cfg(feature = "internals")]
    pub fn words_made(&self) -> u64 {
        let Self { slots, missions, places, radar, player } = self;
        [&slots.lucks, &slots.picks, &missions.source, &places.source, &radar.source, &player.source]
            .map(|source| rand_chacha::ChaCha8Rng::from(source.0.clone()).get_word_pos() as u64)
            .iter()
            .sum()
    }
}

struct Source(ChaCha8Core);

impl Source {
    fn new() -> Self {
        Self::keyed([0; 4])
    }

    fn keyed(key: [u64; 4]) -> Self {
        let mut bytes = [0; 32];
        bytes.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
        Self(ChaCha8Core::from_seed(bytes))
    }

    #[inline]
    fn block(&mut self) -> [u32; BLOCK] {
        let mut words = [0; BLOCK];
        self.0.generate(&mut words);
        words
    }
}

/// The luck of the spawn slots. Every slot takes the same bits, filled or not, so variants stay in step.
pub struct Slots {
    lucks: Source,
    picks: Source,
    /// Two words for each slot, the low one first.
    ready: [[u32; BLOCK]; 2],
    ready_picks: [u32; BLOCK],
    used: usize,
}

impl Slots {
    /// Deals up to `wanted` slots, and returns their places. They can be read until the next deal.
    #[inline]
    pub fn deal(&mut self, wanted: usize, with_picks: bool) -> std::ops::Range<usize> {
        if self.used >= BLOCK {
            self.refill(with_picks);
        }
        let first = self.used;
        self.used = (first + wanted).min(BLOCK);
        first..self.used
    }

    #[inline(never)]
    fn refill(&mut self, with_picks: bool) {
        self.ready.iter_mut().for_each(|half| self.lucks.0.generate(half));
        if with_picks {
            self.picks.0.generate(&mut self.ready_picks);
        }
        self.used = 0;
    }

    #[inline]
    pub fn lucks(&self) -> &[[u32; 2]] {
        self.ready.as_flattened().as_chunks().0
    }

    /// The selector's `R`.
    #[inline]
    pub fn pick(&self, place: usize) -> f64 {
        unit(self.ready_picks[place])
    }
}

/// Uniform in [0, 1).
#[inline]
fn unit(bits: u32) -> f64 {
    f64::from(bits) / (1u64 << 32) as f64
}

/// What a stream can deal, each from one random word.
pub trait Drawn: Copy + Default {
    fn from_bits(bits: u32) -> Self;
}

impl Drawn for u32 {
    #[inline]
    fn from_bits(bits: u32) -> Self {
        bits
    }
}

impl Drawn for Point {
    #[inline]
    fn from_bits(bits: u32) -> Self {
        Self::random(bits)
    }
}

/// The wait for something that comes once in a unit of time on average. It is always above 0.
#[derive(Clone, Copy, Default)]
pub struct Wait(pub f32);

impl Drawn for Wait {
    #[inline]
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
    source: Source,
    ready: [T; BLOCK],
    used: usize,
}

impl<T: Drawn> Stream<T> {
    fn new() -> Self {
        Self { source: Source::new(), ready: [T::default(); BLOCK], used: BLOCK }
    }

    fn restart(&mut self, source: Source) {
        (self.source, self.used) = (source, BLOCK);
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
        let words = self.source.block();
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
        u64::from(self.bits()) | u64::from(self.bits()) << 32
    }

    /// Uniform in [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        unit(self.bits())
    }

    /// What is certain or impossible takes no draw.
    #[inline]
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

    #[inline]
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
            let mut dice = Dice::new();
            dice.seed(seed, run);
            let Dice { slots, missions, places, radar, player } = dice;
            [slots.lucks, slots.picks, missions.source, places.source, radar.source, player.source]
                .map(|mut source| source.block()[0])
        };
        let all: std::collections::BTreeSet<u32> =
            [first(1, 0), first(0, 1), first(1, 1)].concat().into_iter().collect();
        assert_eq!(all.len(), 18);
    }

    #[test]
    fn a_roll_is_a_chance_and_takes_the_same_draws() {
        let (mut rolled, mut plain) = (Dice::new().player, Dice::new().player);
        for chance in [0.0, 0.3, 1.0, 0.999, 1e-12, 0.5, 1.0].into_iter().cycle().take(5000) {
            assert_eq!(rolled.roll(Chance::new(chance)), plain.chance(chance));
        }
        assert_eq!(rolled.bits(), plain.bits());
    }

    #[test]
    fn waiting_times_average_one_and_weights_are_followed() {
        let Dice { mut radar, player: mut stream, .. } = Dice::new();
        let mean = (0..100_000).map(|_| f64::from(radar.next().0)).sum::<f64>() / 1e5;
        assert!((mean - 1.0).abs() < 0.013);
        let picks: Vec<_> = (0..10_000).map(|_| stream.weighted([1.0, 0.0, 3.0].into_iter())).collect();
        assert!(picks.iter().filter(|&&pick| pick == Some(2)).count().abs_diff(7500) < 175);
        assert!(!picks.contains(&Some(1)) && stream.weighted([0.0].into_iter()).is_none());
    }
}
