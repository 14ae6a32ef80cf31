//! What the property tests of the readers share.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(2084), failure_persistence: None, ..ProptestConfig::default() }
}

/// `sample` with a few stretches replaced by signs, digits or any bytes.
pub fn damaged(sample: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![prop::sample::select(&b"{}()<>\"/*\\#=;-.09e \n"[..]), any::<u8>()];
    let wound = (any::<Index>(), 0..30usize, prop::collection::vec(byte, 0..6));
    prop::collection::vec(wound, 1..5).prop_map(|wounds| {
        let mut bytes = sample.to_vec();
        for (at, length, replacement) in wounds {
            let start = at.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), replacement);
        }
        bytes
    })
}
