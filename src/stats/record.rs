//! One campaign's figures.

use crate::campaign::Ending;

/// A row has each metric at its `index`, multiplied by its `scale`.
#[derive(Clone, Debug)]
pub struct Record {
    pub ending: Ending,
    /// All that was played, parts of periods included.
    pub totals: Vec<i64>,
    /// The totals at the ending, if the campaign was played on after it. Otherwise it is empty.
    pub(super) at_ending: Vec<i64>,
    pub(super) rows: Vec<i64>,
    pub(super) row_len: usize,
}

impl Record {
    /// The totals until the campaign was lost or won: what its player met.
    pub fn met(&self) -> &[i64] {
        if self.at_ending.is_empty() { &self.totals } else { &self.at_ending }
    }

    /// A row for each period that was played whole. It has only the metrics that are monthly.
    pub fn periods(&self) -> std::slice::ChunksExact<'_, i64> {
        self.rows.chunks_exact(self.row_len)
    }
}
