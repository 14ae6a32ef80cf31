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
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), replacement);
        }
        bytes
    })
}

/// `sample` with a few of its numbers replaced by small, negative and huge ones.
pub fn renumbered(sample: &'static str) -> impl Strategy<Value = String> {
    let number =
        prop::sample::select(&["0", "1", "-1", "300", "70000", "2147483647", "-2147483647", "1e30"][..]);
    prop::collection::vec((any::<Index>(), number), 1..8).prop_map(move |changes| {
        let is_numeric = |byte: &u8| byte.is_ascii_digit();
        let mut pieces: Vec<&[u8]> =
            sample.as_bytes().chunk_by(|a, b| is_numeric(a) == is_numeric(b)).collect();
        let numbers: Vec<usize> = (0..pieces.len()).filter(|&at| is_numeric(&pieces[at][0])).collect();
        changes.iter().for_each(|(which, number)| pieces[*which.get(&numbers)] = number.as_bytes());
        String::from_utf8(pieces.concat()).unwrap()
    })
}
