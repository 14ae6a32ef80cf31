//! The luck of one fight. It has a stream of its own, so that a longer fight does not shift the next.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::globe::zones::Vector;
use crate::globe::{Point, below};

#[derive(Clone, Debug)]
pub struct FightDice {
    key: [u64; 4],
    /// Most UFOs never fight, so the stream starts with the first draw.
    stream: Option<Box<ChaCha8Rng>>,
}

/// What a fight's dice are for. The numbers lie beyond those of a campaign's other streams.
#[derive(Clone, Copy)]
pub enum Arena {
    Air = 100,
    Ground,
    Recruits,
}

impl FightDice {
    /// The dice of the `attempt` at a `mission` in the campaign `run`.
    pub fn new(seed: u64, run: u64, arena: Arena, mission: u32, attempt: u32) -> Self {
        Self { key: [seed, run, arena as u64, u64::from(mission) << 32 | u64::from(attempt)], stream: None }
    }

    pub fn has_rolled(&self) -> bool {
        self.stream.is_some()
    }

    pub fn bits(&mut self) -> u32 {
        match &mut self.stream {
            Some(stream) => stream.next_u32(),
            None => self.start(),
        }
    }

    #[cold]
    fn start(&mut self) -> u32 {
        let mut bytes = [0; 32];
        bytes.copy_from_slice(self.key.map(u64::to_le_bytes).as_flattened());
        self.stream.insert(Box::new(ChaCha8Rng::from_seed(bytes))).next_u32()
    }

    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f64 {
        f64::from(self.bits()) / (1u64 << 32) as f64
    }

    /// What is certain takes no draw.
    pub fn chance(&mut self, chance: f64) -> bool {
        chance >= 1.0 || self.unit() < chance
    }

    /// A whole number from the first up to, but not including, the second. Equal ends give that number.
    pub fn within(&mut self, [least, beyond]: [u32; 2]) -> u32 {
        least + below(beyond - least, self.bits())
    }

    /// Uniform on the globe.
    pub fn place(&mut self) -> Vector {
        Vector::from(Point::random(self.bits())).unit()
    }
}
