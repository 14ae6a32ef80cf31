//! A campaign's randomness: a stream for each subsystem, so that a change to one leaves the luck of
//! the others as it was.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::globe::{Point, below};

pub struct Dice {
    /// Every slot takes the same number of bits, filled or not, so variants stay in step.
    pub slots: Stream,
    /// Likewise, the selector's `R` for every slot.
    pub picks: Stream,
    pub missions: Stream,
    pub places: Places,
    pub radar: Stream,
    pub player: Stream,
}

impl Dice {
    pub fn new(seed: u64, run: u64) -> Self {
        let stream = |number: u64| {
            let mut key = [0; 32];
            key[..24].copy_from_slice([seed, run, number].map(u64::to_le_bytes).as_flattened());
            Stream(ChaCha8Rng::from_seed(key))
        };
        Self {
            slots: stream(0),
            picks: stream(1),
            missions: stream(2),
            places: Places {
                stream: stream(5),
                ready: [Point::default(); PLACES_AT_ONCE],
                used: PLACES_AT_ONCE,
            },
            radar: stream(3),
            player: stream(4),
        }
    }
}

const PLACES_AT_ONCE: usize = 32;

/// Random points, made in batches, so that the processor does their square roots side by side.
pub struct Places {
    stream: Stream,
    ready: [Point; PLACES_AT_ONCE],
    used: usize,
}

impl Places {
    #[inline]
    pub fn next(&mut self) -> Point {
        if self.used >= PLACES_AT_ONCE {
            self.refill();
        }
        self.used += 1;
        self.ready[(self.used - 1) % PLACES_AT_ONCE]
    }

    #[inline(never)]
    fn refill(&mut self) {
        let mut bytes = [[0; 4]; PLACES_AT_ONCE];
        self.stream.fill(&mut bytes);
        self.ready
            .iter_mut()
            .zip(bytes)
            .for_each(|(place, bytes)| *place = Point::random(u32::from_le_bytes(bytes)));
        self.used = 0;
    }
}

#[cfg(feature = "internals")]
impl Dice {
    /// The 32-bit words that have been drawn.
    pub fn words_drawn(&self) -> u128 {
        let streams =
            [&self.slots, &self.picks, &self.missions, &self.places.stream, &self.radar, &self.player];
        streams.iter().map(|stream| stream.0.get_word_pos()).sum()
    }
}

pub struct Stream(ChaCha8Rng);

impl Stream {
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    #[inline]
    pub fn wide_bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        f64::from(self.bits()) / (1u64 << 32) as f64
    }

    /// What is certain or impossible takes no draw.
    #[inline]
    pub fn chance(&mut self, chance: f64) -> bool {
        chance >= 1.0 || chance > 0.0 && self.unit() < chance
    }

    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        below(limit as u32, self.bits()) as usize
    }

    #[inline]
    pub fn fill<const BYTES: usize>(&mut self, draws: &mut [[u8; BYTES]]) {
        self.0.fill_bytes(draws.as_flattened_mut());
    }

    /// The wait for something that comes once in a unit of time on average. It is always above 0.
    #[inline]
    pub fn waiting_time(&mut self) -> f32 {
        // Of the logarithm of a uniform number, the exponent gives the whole doublings and a short series the rest.
        let bits = (((self.bits() >> 9) as i32 as f32 + 0.5) / (1 << 23) as f32).to_bits();
        let (doublings, rest) = (126 - (bits >> 23) as i32, f32::from_bits(bits & 0x7f_ffff | 126 << 23));
        let x = (1.0 - rest) / (1.0 + rest);
        doublings as f32 * std::f32::consts::LN_2
            + x * (2.0 + x * x * (2.0 / 3.0 + x * x * (2.0 / 5.0 + x * x * (2.0 / 7.0))))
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
            let Dice { slots, picks, missions, places, radar, player } = Dice::new(seed, run);
            [slots, picks, missions, places.stream, radar, player].map(|mut stream| stream.wide_bits())
        };
        let all: std::collections::BTreeSet<u64> =
            [first(1, 0), first(0, 1), first(1, 1)].concat().into_iter().collect();
        assert_eq!(all.len(), 18);
    }

    #[test]
    fn waiting_times_average_one_and_weights_are_followed() {
        let mut stream = Dice::new(1, 0).radar;
        let mean = (0..100_000).map(|_| f64::from(stream.waiting_time())).sum::<f64>() / 1e5;
        assert!((mean - 1.0).abs() < 0.013);
        let picks: Vec<_> = (0..10_000).map(|_| stream.weighted([1.0, 0.0, 3.0].into_iter())).collect();
        assert!(picks.iter().filter(|&&pick| pick == Some(2)).count().abs_diff(7500) < 175);
        assert!(!picks.contains(&Some(1)) && stream.weighted([0.0].into_iter()).is_none());
    }
}
