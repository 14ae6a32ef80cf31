//! Most variants of a scenario change little, so they share what is slow to work out from the same terms.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

pub struct Shared<K, V> {
    by_terms: Mutex<BTreeMap<K, Arc<V>>>,
    /// It starts afresh at this many, so that memory stays flat.
    most: usize,
}

impl<K: Ord, V> Shared<K, V> {
    pub const fn new(most: usize) -> Self {
        Self { by_terms: Mutex::new(BTreeMap::new()), most }
    }

    /// `terms` must hold all that `work` reads.
    pub fn get(&self, terms: K, work: impl FnOnce() -> V) -> Arc<V> {
        let lock = || self.by_terms.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(&terms) {
            return known.clone();
        }
        let (value, mut by_terms) = (Arc::new(work()), lock());
        if by_terms.len() >= self.most {
            by_terms.clear();
        }
        by_terms.entry(terms).or_insert(value).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::globe::LatLon;

    #[test]
    fn work_is_done_once_for_the_same_terms_until_the_room_is_full() {
        let (shared, mut worked) = (Shared::new(2), Vec::new());
        for terms in [1, 2, 1, 2, 3, 3, 1] {
            let value = shared.get(terms, || {
                worked.push(terms);
                10 * terms
            });
            assert_eq!(*value, 10 * terms);
        }
        assert_eq!(worked, [1, 2, 3, 1]);
    }

    #[test]
    fn a_variant_that_changes_the_tree_or_the_land_has_its_own() {
        let figures = |settings: &[&str]| {
            let scenario = Scenario::preset("ufoai-2.5", settings);
            let (rules, land) = (scenario.rules(), LatLon(45.0, 15.0).point());
            let route = rules.economy.victory().unwrap().1;
            (route.points, route.interest, rules.sites.land_share_at(land))
        };
        let stock = figures(&[]);
        assert_eq!(figures(&["spawn.cycle_days=5"]), stock);
        assert!(figures(&["topics.rs_alien_ufo_theory.points*=2"]).0 > stock.0);
        assert!(figures(&["ufos.*.unlock*=2"]).1 > stock.1);
        assert!(figures(&["sites.land_share=0.1"]).2 < stock.2);
    }
}
