//! CSV as spreadsheets, data-frame libraries and people save it: any common separator, a title above the
//! header, an index, remarks, totals, and numbers in any country's form.

mod rows;
#[cfg(test)]
mod tests;

pub use rows::Row;

use self::rows::rows;
use super::name::misspelt;
use super::number::Typed;
use crate::error::{Error, Result, Warning};

const SEPARATORS: [u8; 5] = *b",;\t| ";
/// How far down the header may be.
const MAX_TITLE_ROWS: usize = 50;
const MAX_CELLS: usize = 4_000_000;
/// Titles of columns that are plainly for people, and need no warning.
const LABELS: [&str; 14] = [
    "",
    "#",
    "id",
    "no",
    "index",
    "unnamed:_0",
    "point",
    "label",
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
];

/// The columns of a CSV file that its reader knows.
#[derive(Debug)]
pub struct Sheet {
    /// The known columns' names, in the file's order.
    pub header: Row,
    /// A cell for each of those. `1,250` is rewritten where other cells show what its mark means.
    pub rows: Vec<Row>,
    /// The titles of other columns that hold numbers only.
    pub unknown_numbers: Vec<String>,
    /// Each row and column that was left out. Show these.
    pub warnings: Vec<Warning>,
}

impl Sheet {
    /// Reads the columns called `names`, in any letter case and spacing. A misspelt one is an error.
    /// `file` is for messages.
    pub fn with_columns(file: &str, text: &str, max_rows: usize, names: &[&str]) -> Result<Self> {
        let name_of = |title: &str| match Self::plain(title) {
            title if names.contains(&title.as_str()) => Ok(Some(title)),
            plain => misspelt(&plain, names.iter().copied()).map_or(Ok(None), |meant| {
                Err(Error::input(format!("unknown column `{title}`"))
                    .help(format!("did you mean `{meant}`?")))
            }),
        };
        Self::parse(file, text, max_rows, name_of)
    }

    /// `name_of` gives the name that a title stands for, `None` for a column to leave out, or an error.
    pub fn parse(
        file: &str,
        text: &str,
        max_rows: usize,
        name_of: impl Fn(&str) -> Result<Option<String>>,
    ) -> Result<Self> {
        let at_line = |(line, error): (usize, Error)| error.at(format!("{file}:{line}"));
        let (separator, titles) = find_header(text, |title| matches!(name_of(title), Ok(Some(_))))
            .map_err(at_line)?
            .ok_or_else(|| Error::input("is empty").at(file).help("start with a row of column names"))?;
        let (mut columns, mut names, mut others) = (Vec::new(), indexmap::IndexSet::new(), Vec::new());
        for (column, title) in titles.cells.iter().enumerate() {
            let name = if title.is_empty() { Ok(None) } else { name_of(title) };
            match name {
                Ok(Some(name)) if names.insert(name.clone()) => columns.push(column),
                Ok(Some(name)) => {
                    let error = Error::input(format!("there are two columns for `{name}`")).help("keep one");
                    return Err(at_line((titles.line, error)));
                }
                _ if LABELS.contains(&Self::plain(title).as_str()) => {}
                Ok(None) => others.push((column, title, None)),
                Err(error) => return Err(at_line((titles.line, error))),
            }
        }
        let first_titled = titles.cells.iter().position(|title| !title.is_empty()).unwrap_or(0);
        let max_rows = max_rows.min(MAX_CELLS / columns.len().max(1));
        let (mut kept, mut left_out) = (Vec::new(), Vec::new());
        for row in rows(text, separator)
            .filter(|row| row.as_ref().map_or_else(|it| it.0, |it| it.line) > titles.line)
        {
            let row = row.map_err(at_line)?;
            if kept.len() + left_out.len() > max_rows {
                break;
            } else if row.is_comment() || row.is_summary(&columns, &kept) {
                left_out.extend(row.has_numbers().then_some(row.line));
                continue;
            }
            // Columns with no title before the first are an index. After it, they may be a slip.
            let is_stray = |&(at, cell): &(usize, &String)| {
                at > first_titled && titles.cell(at).is_empty() && Typed::read(cell).is_ok()
            };
            if let Some((_, cell)) = row.cells.iter().enumerate().find(is_stray) {
                let help = "name the column; if that is part of a number, write it with no comma";
                return Err(at_line((
                    row.line,
                    Error::input(format!("`{cell}` is in a column with no name")).help(help),
                )));
            }
            for (column, _, is_numeric) in others.iter_mut().take_while(|other| other.0 < row.cells.len()) {
                if !row.cell(*column).is_empty() {
                    *is_numeric = Some(*is_numeric != Some(false) && Typed::read(row.cell(*column)).is_ok());
                }
            }
            kept.push(Row { line: row.line, cells: columns.iter().map(|&at| row.cell(at).into()).collect() });
        }
        if kept.len() + left_out.len() > max_rows {
            let error = Error::input(format!("has more than the limit of {max_rows} rows"));
            return Err(error.at(file).help("split it into smaller files"));
        }
        settle_marks(&mut kept);
        let unread = listed(others.iter().map(|(_, title, _)| format!("`{title}`"))).map(|titles| {
            Warning::new(
                format!("{file}: these columns are not read: {titles}"),
                "check their titles, if they should be",
            )
        });
        let skipped = listed(left_out.iter().map(usize::to_string)).map(|lines| {
            let message = format!("{file}: these lines are left out, as totals or comments: {lines}");
            Warning::new(message, "change their labels, if they should count")
        });
        Ok(Self {
            header: Row { line: titles.line, cells: names.into_iter().collect() },
            rows: kept,
            unknown_numbers: others.iter().filter(|it| it.2 == Some(true)).map(|it| it.1.clone()).collect(),
            warnings: unread.into_iter().chain(skipped).collect(),
        })
    }

    /// The place in each row of the column called `name`.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.cells.iter().position(|cell| cell == name)
    }

    /// A title as a name. Spreadsheets and people change letter case, and space words out.
    pub fn plain(title: &str) -> String {
        title.to_lowercase().replace(|c: char| c.is_whitespace() || c == '-', "_")
    }
}

/// The separator, and the early row with most known titles.
fn find_header(text: &str, is_known: impl Fn(&str) -> bool) -> Result<Option<(u8, Row)>, (usize, Error)> {
    let (mut best, mut fault): (Option<(_, u8, Row)>, _) = (None, None);
    for separator in SEPARATORS {
        for row in rows(text, separator).take(MAX_TITLE_ROWS) {
            let Ok(mut row) = row.map_err(|found| fault = fault.take().or(Some(found))) else { break };
            // numpy writes its header as a comment.
            let is_comment = row.is_comment() || (separator == b' ' && row.cell(0) == "#");
            if row.cell(0) == "#" && separator == b' ' {
                row.cells.remove(0);
            } else if let Some(title) = row.cell(0).strip_prefix('#').filter(|rest| !rest.is_empty()) {
                row.cells[0] = title.trim().into();
            }
            let (known, filled) =
                (row.filled().filter(|title| is_known(title)).count(), row.filled().count());
            let is_prose = (separator == b' ' || is_comment) && known <= filled / 2;
            let score = (if is_prose { 0 } else { known }, !is_prose, !is_comment || known == 0, filled);
            if best.as_ref().is_none_or(|(best, ..)| score > *best) {
                // With one column, a comma can only be part of a number.
                best = Some((score, if row.cells.len() == 1 { b';' } else { separator }, row));
            }
        }
    }
    match (best, fault) {
        (None | Some(((0, ..), ..)), Some(fault)) => Err(fault),
        (best, _) => Ok(best.map(|(_, separator, row)| (separator, row))),
    }
}

/// Rewrites numbers such as `750,000`, if the sheet's other numbers all have the same decimal mark.
fn settle_marks(rows: &mut [Row]) {
    let cells = rows.iter_mut().flat_map(|row| &mut row.cells);
    let numbers = Vec::from_iter(cells.filter_map(|cell| Typed::read(cell).ok().map(|typed| (cell, typed))));
    let is_shown = |mark| numbers.iter().any(|(_, typed)| typed.decimal_mark == Some(mark));
    let mark = match (is_shown('.'), is_shown(',')) {
        (true, false) => '.',
        (false, true) => ',',
        _ => return,
    };
    // Beside `0.75`, `500.000` may still be thousands, typed by hand. Beside `0.750` it is not.
    let shows_three_decimals = numbers.iter().any(|(cell, typed)| {
        typed.as_thousands.is_none()
            && cell.rsplit_once(mark).is_some_and(|(_, decimals)| decimals.len() == 3)
    });
    for (cell, typed) in numbers {
        match typed.as_thousands {
            Some(thousands) if !cell.contains(mark) => *cell = thousands.to_string(),
            Some(_) if shows_three_decimals || !cell.ends_with('0') => *cell = typed.value.to_string(),
            _ => {}
        }
    }
}

fn listed(mut items: impl Iterator<Item = String>) -> Option<String> {
    let first: Vec<String> = items.by_ref().take(10).collect();
    (!first.is_empty()).then(|| first.join(", ") + if items.next().is_some() { ", …" } else { "" })
}
