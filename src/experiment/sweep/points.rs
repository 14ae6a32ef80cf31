//! The points of a sweep: a grid, or the rows of a CSV file.

use std::path::Path;

use crate::error::{Error, Result, Warning};
use crate::experiment::vary::{MAX_POINTS, Vary, check_new_key, too_many_points};
use crate::input::{Row, Sheet, misspelt, read_text};
use crate::scenario::schema::Key;
use crate::scenario::{Files, Scenario, Stack};

pub struct Points {
    pub keys: Vec<String>,
    /// What was left out of a file.
    pub warnings: Vec<Warning>,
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
        Ok(Self {
            keys: varies.iter().map(|vary| vary.key.clone()).collect(),
            warnings: Vec::new(),
            source: Source::Grid(axes),
        })
    }

    /// Reads a file with a column for each key and a row for each point.
    pub fn read(path: &Path) -> Result<Self> {
        let file = path.display().to_string();
        let sheet = Sheet::parse(&file, &read_text(path)?, MAX_POINTS, key_of)?;
        let at_header = |error: Error| error.at(format!("{file}:{}", sheet.header.line));
        // A column of numbers is more likely a key gone wrong than a remark.
        for title in &sheet.unknown_numbers {
            Key::find(&Sheet::plain(title)).map_err(at_header)?;
        }
        sheet.header.cells.iter().try_for_each(|key| check_new_key(key, [].iter())).map_err(at_header)?;
        if sheet.header.cells.is_empty() {
            return Err(at_header(
                Error::input("no column is a key").help("start with a row of keys, such as spawn.cycle_days"),
            ));
        }
        if sheet.rows.is_empty() {
            return Err(Error::input("has no points").at(file).help("add a row of values below the keys"));
        }
        let points = Self {
            keys: sheet.header.cells,
            warnings: sheet.warnings,
            source: Source::File(path.into(), sheet.rows),
        };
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

/// The key that a column's title names. A title that only looks like a key is an error.
fn key_of(title: &str) -> Result<Option<String>> {
    let plain = Sheet::plain(title);
    let is_key = |path: &&str| path.split('.').try_fold(Key::scenario_file(), Key::child).is_some();
    let edit = title.trim_end_matches(['=', ' ']);
    if crate::scenario::edit::is_edit(edit) && crate::scenario::edit::kind_of(edit).is_ok() {
        return Ok(Some(edit.into()));
    } else if let Some(key) = [title, &plain].into_iter().find(is_key) {
        return Ok(Some(key.into()));
    }
    let is_dotted = title.starts_with(char::is_alphabetic) && title.trim_end_matches('.').contains('.');
    let is_slip = misspelt(&plain, Key::scenario_file().names()).is_some();
    if is_slip || (is_dotted && !title.contains(". ")) { Key::find(&plain).map(|_| None) } else { Ok(None) }
}
