//! CSV in which users' text stays text.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

/// A CSV file built in memory.
pub struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    pub fn new<T: AsRef<str>>(header: impl IntoIterator<Item = T>) -> Self {
        let mut csv = Self(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()));
        csv.row(header);
        csv
    }

    /// A file whose columns are the fields of `rows`, with every digit of each number.
    pub fn of(rows: impl IntoIterator<Item = impl Serialize>) -> String {
        let mut csv = None;
        for row in rows {
            let Ok(Value::Object(fields)) = serde_json::to_value(row) else { continue };
            csv.get_or_insert_with(|| Self::new(fields.keys())).row(fields.values().map(
                |value| match value {
                    Value::Null => String::new(),
                    Value::String(text) => text.clone(),
                    other => other.to_string(),
                },
            ));
        }
        csv.map(Self::finish).unwrap_or_default()
    }

    /// The text of these rows, for a file that is written piece by piece.
    pub fn lines<T: AsRef<str>>(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> String {
        let mut rows = rows.into_iter();
        let Some(mut csv) = rows.next().map(Self::new) else { return String::new() };
        rows.for_each(|row| csv.row(row));
        csv.finish()
    }

    pub fn row<T: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = T>) {
        // Writing rows of any length to memory cannot fail.
        cells.into_iter().for_each(|cell| drop(self.0.write_field(inert(cell.as_ref()).as_bytes())));
        let _ = self.0.write_record(None::<&[u8]>);
    }

    pub fn finish(self) -> String {
        String::from_utf8_lossy(&self.0.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A spreadsheet runs a cell that starts with a sign, and takes `5/12` or `3-2` for a date, unless an
/// apostrophe comes first.
fn inert(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_') {
        return cell.into();
    }
    let text = crate::input::printable(cell);
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_like_a_date =
        text.split_once(['/', '-']).is_some_and(|(day, month)| is_digits(day) && is_digits(month));
    if is_like_a_date || (text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number()) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        let csv = Csv::new(["=1+1", "@a", "-2+3", "\t+x", "-0.5", "a,b", "5/12", "2084-03-21"]);
        assert_eq!(csv.finish(), "'=1+1,'@a,'-2+3,' +x,-0.5,\"a,b\",'5/12,2084-03-21\n");
    }
}
