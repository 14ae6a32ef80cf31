//! The points of a sweep: a grid, or the rows of a CSV file.

use std::path::Path;

use crate::error::{Error, Result};
use crate::experiment::vary::{MAX_POINTS, Vary, check_new_key, too_many_points};
use crate::input::{Row, Sheet, read_text};
use crate::scenario::schema::Key;
use crate::scenario::{Files, Scenario, Stack};

/// Columns that are for people. Any other title that is not a key may be a misspelt one, and is refused.
const REMARKS: [&str; 7] = ["id", "point", "label", "note", "notes", "comment", "comments"];

pub struct Points {
    pub keys: Vec<String>,
    source: Source,
}

enum Source {
    /// Each key's values. The last key changes fastest.
    Grid(Vec<Vec<String>>),
    File(Box<Path>, Vec<Row>),
}

impl Points {
    pub fn grid(varies: &[Vary]) -> Result<Self> {
        let axes = varies.iter().map(Vary::listed).collect::<Result<Vec<_>>>()?;
        let count: f64 = axes.iter().map(|axis| axis.len() as f64).product();
        if count > MAX_POINTS as f64 {
            return Err(too_many_points(count).at("--vary"));
        }
        Ok(Self { keys: varies.iter().map(|vary| vary.key.clone()).collect(), source: Source::Grid(axes) })
    }

    /// Reads a file with a column for each key and a row for each point.
    pub fn read(path: &Path) -> Result<Self> {
        let file = path.display().to_string();
        let mut sheet = Sheet::parse(&file, &read_text(path)?, MAX_POINTS, |title| key_of(title).is_ok())?;
        let is_remark = |title: &String| REMARKS.contains(&title.to_lowercase().as_str());
        while let Some(column) =
            sheet.header.cells.iter().position(is_remark).filter(|_| sheet.header.cells.len() > 1)
        {
            sheet.rows.iter_mut().chain([&mut sheet.header]).for_each(|row| drop(row.cells.remove(column)));
        }
        let (mut keys, at_header) =
            (Vec::new(), |error: Error| error.at(format!("{file}:{}", sheet.header.line)));
        for title in &sheet.header.cells {
            let key = key_of(title).map_err(at_header)?;
            check_new_key(&key, keys.iter()).map_err(at_header)?;
            keys.push(key);
        }
        if sheet.rows.is_empty() {
            return Err(Error::input("has no points").at(file).help("add a row of values below the keys"));
        }
        let points = Self { keys, source: Source::File(path.into(), sheet.rows) };
        // A bad cell is found far sooner this way than by building each scenario.
        (0..points.len()).try_for_each(|index| points.apply(index, &mut Stack::default()))?;
        Ok(points)
    }

    pub fn len(&self) -> usize {
        match &self.source {
            Source::Grid(axes) => axes.iter().map(Vec::len).product(),
            Source::File(_, rows) => rows.len(),
        }
    }

    /// A point's values as they were written, by key.
    pub fn texts(&self, mut index: usize) -> Vec<&str> {
        match &self.source {
            Source::File(_, rows) => rows[index].cells.iter().map(String::as_str).collect(),
            Source::Grid(axes) => {
                let mut texts = vec![""; axes.len()];
                for (text, axis) in texts.iter_mut().zip(axes).rev() {
                    *text = &axis[index % axis.len()];
                    index /= axis.len();
                }
                texts
            }
        }
    }

    pub fn scenario(&self, base: &Stack, index: usize) -> Result<Scenario> {
        let mut stack = base.clone();
        self.apply(index, &mut stack)?;
        stack.build()
    }

    fn apply(&self, index: usize, stack: &mut Stack) -> Result<()> {
        for (key, text) in self.keys.iter().zip(self.texts(index)) {
            let (origin, files) = match &self.source {
                Source::Grid(_) => (format!("--vary {key}={text}"), Files::here()),
                Source::File(path, rows) => (
                    format!("{}:{}", path.display(), rows[index].line),
                    path.parent().map_or(Files::here(), Files::From),
                ),
            };
            if text.is_empty() {
                return Err(Error::input(format!("`{key}` has no value"))
                    .at(origin)
                    .help("give every point one"));
            }
            stack.set(key, text, &origin, files)?;
        }
        Ok(())
    }
}

/// The key that a column's title names. Spreadsheets and people change letter case, and space words out.
fn key_of(title: &str) -> Result<String> {
    let plain = title.to_lowercase().replace(' ', "_");
    Key::find(title)
        .map(|_| title.into())
        .or_else(|error| Key::find(&plain).map(|_| plain).map_err(|_| error))
}
