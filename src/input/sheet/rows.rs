//! The rows of a CSV file, and what kind of row each is.

use crate::error::{Error, Result};
use crate::input::number::Typed;

/// The most that spreadsheets have.
const MAX_COLUMNS: usize = 16_384;
const TOTALS: [&str; 11] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "somme",
    "suma",
    "totale",
    "итого",
];
const MEANS: [&str; 6] = ["average", "avg", "mean", "mittelwert", "durchschnitt", "moyenne"];

/// One row of a sheet.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    /// Trimmed, and empty where the row is short.
    pub cells: Vec<String>,
}

/// The rows that are neither empty nor the fence of a pasted code block.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, (usize, Error)>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let trimmed = |cell: &str| cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}').to_owned();
    let row = move |record: csv::StringRecord| {
        // The reader places a record before the blank lines that lead up to it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text[byte..].bytes().take_while(|&byte| byte == b'\n').count();
        if record.len() > MAX_COLUMNS {
            let error = Error::input(format!("has more than the limit of {MAX_COLUMNS} columns"));
            return Err((line, error.help("remove some")));
        }
        // The reader lets a quote run on over the next rows, until the file ends or another opens.
        let is_closed = |cell: &str| text[byte..].contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if record.iter().any(|cell| cell.contains('\n') && !is_closed(cell)) {
            let error = Error::input("a quote is opened and never closed");
            return Err((line, error.help("close it at the end of its cell, or remove it")));
        }
        // Columns that spaces set apart are often lined up with more of them.
        let cells = record.iter().filter(|cell| separator != b' ' || !cell.is_empty()).map(trimmed);
        Ok(Row { line, cells: cells.collect() })
    };
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(|record| record.ok());
    records
        .map(row)
        .filter(|row| !row.as_ref().is_ok_and(|row| row.filled().all(|cell| cell.starts_with("```"))))
}

impl Row {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// `# A remark` and `#remark` are comments. The label `#2 faster` and the error `#N/A` are cells.
    pub(super) fn is_comment(&self) -> bool {
        let Some(rest) = self.filled().next().and_then(|cell| cell.strip_prefix('#')) else { return false };
        let is_alone = self.filled().count() == 1;
        let is_prose = !rest.starts_with(char::is_numeric) && rest.contains(char::is_lowercase);
        rest.trim_start_matches('#').starts_with(' ') || (is_alone && (rest.is_empty() || is_prose))
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.filled().any(|cell| Typed::read(cell.trim_start_matches('#')).is_ok())
    }

    /// Whether it sums up the rows `above`, which hold only the `columns`.
    pub(super) fn is_summary(&self, columns: &[usize], above: &[Row]) -> bool {
        let number = |cell: &str| Typed::read(cell).ok().map(|typed| typed.value);
        let Some(label) = self.filled().find(|cell| number(cell).is_none()) else { return false };
        let label = label.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        // A point may be labelled `average` too, so such a row must hold the means.
        let holds_mean = |(at, &column): (usize, &usize)| {
            let sum: Option<f64> = above.iter().map(|row| number(row.cell(at))).sum();
            match (sum.map(|sum| sum / above.len() as f64), number(self.cell(column))) {
                (Some(mean), Some(own)) => (own - mean).abs() <= 0.02 * mean.abs(),
                (_, own) => own.is_none() && above.iter().all(|row| row.cell(at) != self.cell(column)),
            }
        };
        TOTALS.contains(&label.as_str())
            || (MEANS.contains(&label.as_str())
                && above.len() > 1
                && self.has_numbers()
                && columns.iter().enumerate().all(holds_mean))
    }
}
