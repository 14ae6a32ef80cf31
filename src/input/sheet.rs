//! CSV as spreadsheets save it: any common separator, a title above the header, empty rows and columns.

use crate::error::{Error, Result};

/// The rows of a CSV file from its header on, each with one trimmed cell a column.
#[derive(Debug)]
pub struct Sheet {
    pub header: Row,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

const MAX_COLUMNS: usize = 1024;
/// How far down the header may be.
const MAX_TITLE_ROWS: usize = 20;

impl Sheet {
    /// The header is the early row with most cells that `is_column` accepts. `file` is for messages.
    pub fn parse(file: &str, text: &str, max_rows: usize, is_column: impl Fn(&str) -> bool) -> Result<Self> {
        let score = |row: &Row| {
            let known = row.cells.iter().filter(|cell| is_column(cell)).count();
            (known, row.cells.iter().filter(|cell| !cell.is_empty()).count())
        };
        let (separator, header) = [b',', b';', b'\t', b'|']
            .into_iter()
            .flat_map(|separator| rows(text, separator).take(MAX_TITLE_ROWS).map(move |row| (separator, row)))
            .reduce(|best, next| if score(&next.1) > score(&best.1) { next } else { best })
            .ok_or_else(|| Error::input("is empty").at(file).help("start with a row of column names"))?;
        // With one column, a comma can only be a decimal comma.
        let separator = if header.cells.len() == 1 { b';' } else { separator };
        let named: Vec<usize> = (0..header.cells.len()).filter(|&at| !header.cells[at].is_empty()).collect();
        let keep_named = |row: Row| {
            let at_row = |error: Error| error.at(format!("{file}:{}", row.line));
            let stray =
                row.cells.iter().enumerate().find(|(at, cell)| !cell.is_empty() && !named.contains(at));
            if let Some((_, cell)) = stray {
                return Err(at_row(Error::input(format!("`{cell}` is in a column with no name")))
                    .help("name the column; if that is half of a decimal number, write it with a point"));
            }
            let cells = named.iter().map(|&at| row.cells.get(at).cloned().unwrap_or_default()).collect();
            Ok(Row { line: row.line, cells })
        };
        let below = || rows(text, separator).filter(|row| row.line > header.line);
        if below().nth(max_rows).is_some() {
            return Err(Error::input(format!("has more than the limit of {max_rows} rows"))
                .at(file)
                .help("split it into smaller files"));
        }
        let rows = below().map(keep_named).collect::<Result<_>>()?;
        Ok(Self { rows, header: keep_named(header)? })
    }
}

/// The rows that are neither empty nor a `#` comment.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let cell = |cell: &str| cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}').to_owned();
    builder
        .from_reader(text.as_bytes())
        .into_records()
        .map_while(|record| record.ok())
        .map(move |record| {
            // The reader places a record before the blank lines that lead up to it.
            let (line, byte) =
                record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let blanks = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
            Row { line: line + blanks, cells: record.iter().take(MAX_COLUMNS).map(cell).collect() }
        })
        .filter(|row| {
            row.cells.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| !cell.starts_with('#'))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Sheet> {
        Sheet::parse("a.csv", text, 3, |name| ["a", "b"].contains(&name))
    }

    #[test]
    fn a_spreadsheets_export_reads_like_a_clean_file() {
        let sheet = parse("My points, for Monday;;\n\n;a ; b\n;;\n\n;1;0,5\n").unwrap();
        assert_eq!(sheet.header.cells, ["a", "b"]);
        assert_eq!((sheet.rows[0].line, sheet.rows[0].cells.join("|")), (6, "1|0,5".into()));
        assert_eq!(parse("a\n0,5\n").unwrap().rows[0].cells, ["0,5"]);
    }

    #[test]
    fn stray_cells_and_too_many_rows_are_refused() {
        assert!(parse("a,b\n1,0,5\n").unwrap_err().to_string().starts_with("a.csv:2: `5`"));
        assert!(parse("a\n1\n2\n3\n4\n").unwrap_err().to_string().contains("limit of 3 rows"));
    }
}
