//! Drawing by weight in constant time, with Walker's alias method.

/// A whole number under `limit`, from 32 random bits.
pub fn below(limit: u32, bits: u32) -> u32 {
    ((u64::from(bits) * u64::from(limit)) >> 32) as u32
}

/// A chance, as the number of the 2^32 random words that meet it.
#[derive(Clone, Copy, Debug)]
pub struct Chance(u64);

impl Chance {
    pub fn new(chance: f64) -> Self {
        Self((chance.min(1.0) * 2f64.powi(32)).ceil() as u64)
    }

    /// Whether it is certain or impossible.
    pub fn is_settled(self) -> bool {
        self.0 as u32 == 0
    }

    pub fn is_met_by(self, bits: u32) -> bool {
        u64::from(bits) < self.0
    }
}

/// A choice among items by weight. Each column holds an item, and another that takes its spare room.
#[derive(Clone, Debug)]
pub struct Weighted<T> {
    columns: Vec<(u32, [T; 2])>,
}

impl<T: Copy> Weighted<T> {
    /// `None` if no weight is above 0.
    pub fn new(items: impl IntoIterator<Item = (T, f64)>) -> Option<Self> {
        let (items, mut heights): (Vec<T>, Vec<f64>) = items.into_iter().filter(|item| item.1 > 0.0).unzip();
        let total: f64 = heights.iter().sum();
        heights.iter_mut().for_each(|height| *height = *height / total * items.len() as f64);
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
            (0..items.len()).partition(|&at| heights[at] < 1.0);
        let mut columns: Vec<_> = items.iter().map(|&item| (0, [item; 2])).collect();
        while let (Some(low), Some(&high)) = (short.pop(), tall.last()) {
            columns[low] = ((heights[low] * 2f64.powi(32)) as u32, [items[low], items[high]]);
            heights[high] -= 1.0 - heights[low];
            if heights[high] < 1.0 {
                short.extend(tall.pop());
            }
        }
        (!columns.is_empty()).then_some(Self { columns })
    }

    /// The whole part of the scaled draw picks the column, and its fraction picks within it.
    pub fn pick(&self, bits: u32) -> T {
        let scaled = u64::from(bits) * self.columns.len() as u64;
        let (height, items) = &self.columns[(scaled >> 32) as usize];
        items[usize::from(scaled as u32 >= *height)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evenly_spread_draws_give_each_item_its_share() {
        let choice = Weighted::new([(0, 1.0), (1, 0.0), (2, 6.0), (3, 3.0)]).unwrap();
        let mut counts = [0u32; 4];
        (0..100_000u64).for_each(|step| counts[choice.pick(((step << 32) / 100_000) as u32)] += 1);
        for (count, expected) in counts.into_iter().zip([10_000, 0, 60_000, 30_000]) {
            assert!(count.abs_diff(expected) <= 3);
        }
        assert_eq!(counts[1], 0);
        assert!(Weighted::new([((), 0.0)]).is_none());
    }
}
