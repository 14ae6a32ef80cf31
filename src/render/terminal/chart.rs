//! Line and area charts. Each series has its own strokes, so that none depends on colour.

use anstyle::{AnsiColor, Style};

use super::ROOM;
use super::text::{self, BLANK, FAINT, Glyph, flush_right, paint, paint_glyphs, shorten, width_of};
use crate::render::page::{Chart, Mark};
use crate::render::scale::Frame;

const COLUMNS: usize = 73;
const ROWS: usize = 12;
const COLOURS: [AnsiColor; 6] = {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    [Cyan, Yellow, Magenta, Green, Blue, Red]
};
/// Level, upright, then the corners that start and end a rise, and those of a fall.
const STROKES: [[char; 6]; 3] =
    [['━', '┃', '┛', '┏', '┓', '┗'], ['─', '│', '╯', '╭', '╮', '╰'], ['═', '║', '╝', '╔', '╗', '╚']];
const DOTS: [char; 8] = ['•', '×', '+', 'o', '*', '#', '^', '~'];
const FILLS: [char; 10] = ['█', '░', '▓', '+', '▒', '/', '#', ':', 'o', '='];
const SHADES: [char; 2] = ['░', '▒'];
const RULE: Glyph = ('┄', Style::new());
const POST: Glyph = ('┆', Style::new());

pub fn draw(chart: &Chart) -> Vec<String> {
    let Some(frame) = Frame::of(chart) else { return text::nothing_to_draw() };
    // Every tick gets a row of its own.
    let steps = frame.y.ticks().len().saturating_sub(1).max(1);
    let rows = vec![[BLANK; COLUMNS]; (ROWS / steps).max(1) * steps + 1];
    let mut canvas = Canvas { chart, frame: &frame, rows };
    canvas.shade_bands();
    if chart.stacked {
        canvas.fill_areas();
    }
    chart.marks.iter().for_each(|mark| canvas.rule(mark));
    if !chart.stacked {
        (0..chart.series.len()).rev().for_each(|series| canvas.trace(series));
    }
    canvas.with_axes()
}

fn colour(series: usize) -> Style {
    COLOURS[series % COLOURS.len()].on_default()
}

fn strokes(series: usize) -> [char; 6] {
    STROKES.get(series).copied().unwrap_or([DOTS[series % DOTS.len()]; 6])
}

fn fill(series: usize) -> Glyph {
    (FILLS[series % FILLS.len()], colour(series))
}

fn shade(series: usize, band: usize) -> Glyph {
    (SHADES[band % SHADES.len()], colour(series).dimmed())
}

struct Canvas<'a> {
    chart: &'a Chart,
    frame: &'a Frame,
    /// From the bottom up.
    rows: Vec<[Glyph; COLUMNS]>,
}

impl Canvas<'_> {
    fn row(&self, value: f64) -> usize {
        (self.frame.y.fraction(value) * (self.rows.len() - 1) as f64).round() as usize
    }

    fn column(&self, x: f64) -> usize {
        (self.frame.x.fraction(x) * (COLUMNS - 1) as f64).round() as usize
    }

    /// The row of the curve through `values` in each column.
    fn sample(&self, values: &[f64]) -> Vec<Option<usize>> {
        let xs = &self.chart.xs;
        let point = |index: usize| Some((*xs.get(index)?, *values.get(index)?)).filter(|p| p.1.is_finite());
        let in_column = |column: usize| {
            let x = self.frame.x.value_at(column as f64 / (COLUMNS - 1) as f64);
            let next = xs.partition_point(|&known| known < x);
            let value = match [point(next.wrapping_sub(1)), point(next)] {
                [Some((x0, y0)), Some((x1, y1))] => y0 + (y1 - y0) * ((x - x0) / (x1 - x0)),
                ends => ends.into_iter().flatten().find(|end| self.column(end.0) == column)?.1,
            };
            Some(self.row(value))
        };
        (0..COLUMNS).map(in_column).collect()
    }

    fn paint_between(&mut self, column: usize, [a, b]: [usize; 2], glyph: Glyph) {
        self.rows[a.min(b)..=a.max(b)].iter_mut().for_each(|row| row[column] = glyph);
    }

    fn shade_bands(&mut self) {
        for (index, series) in self.chart.series.iter().enumerate().rev() {
            for (depth, band) in series.bands.iter().enumerate() {
                let edges = self.sample(&band.low).into_iter().zip(self.sample(&band.high));
                for (column, edges) in edges.enumerate() {
                    if let (Some(low), Some(high)) = edges {
                        self.paint_between(column, [low, high], shade(index, depth));
                    }
                }
            }
        }
    }

    fn fill_areas(&mut self) {
        for (index, heights) in self.frame.heights.iter().enumerate().rev() {
            for (column, top) in self.sample(heights).into_iter().enumerate() {
                if let Some(top @ 1..) = top {
                    self.paint_between(column, [0, top], fill(index));
                }
            }
        }
    }

    fn rule(&mut self, mark: &Mark) {
        let [left, right] = mark.x.map_or([0, COLUMNS - 1], |ends| ends.map(|x| self.column(x)));
        let rows = mark.y.map_or([0, self.rows.len() - 1], |ends| ends.map(|y| self.row(y)));
        if mark.y.is_some() {
            rows.into_iter().for_each(|row| self.rows[row][left.min(right)..=right.max(left)].fill(RULE));
        } else {
            [left, right].into_iter().for_each(|column| self.paint_between(column, rows, POST));
        }
    }

    fn trace(&mut self, series: usize) {
        let [level, upright, rise, risen, fall, fallen] = strokes(series).map(|c| (c, colour(series)));
        let mut previous = None;
        for (column, row) in self.sample(&self.frame.heights[series]).into_iter().enumerate() {
            match (std::mem::replace(&mut previous, row), row) {
                (Some(from), Some(to)) if from != to => {
                    self.paint_between(column, [from, to], upright);
                    self.rows[from][column] = if to > from { rise } else { fall };
                    self.rows[to][column] = if to > from { risen } else { fallen };
                }
                (_, Some(row)) => self.rows[row][column] = level,
                _ => {}
            }
        }
    }

    fn with_axes(&self) -> Vec<String> {
        let mut labels = vec![String::new(); self.rows.len()];
        for tick in self.frame.y.ticks() {
            labels[self.row(tick)] = self.frame.y.label(tick);
        }
        let margin = labels.iter().map(String::len).max().unwrap_or(0);
        let mut lines = text::paragraph(&self.chart.y.label, FAINT, ROOM);
        for (label, row) in labels.iter().zip(&self.rows).rev() {
            let axis = paint(if label.is_empty() { " │" } else { " ┤" }, FAINT);
            lines.push(flush_right(label, FAINT, margin) + &axis + &paint_glyphs(row));
        }
        let below = self.horizontal_axis().map(|line| paint(&line, FAINT));
        let below = below.into_iter().chain(text::legend(self.legend(), ROOM - margin - 1));
        lines.extend(below.map(|line| " ".repeat(margin + 1) + &line));
        lines
    }

    /// The line with its ticks, their labels, and the axis's name.
    fn horizontal_axis(&self) -> [String; 3] {
        let (mut line, mut labels) = (['─'; COLUMNS], String::new());
        for tick in self.frame.x.ticks() {
            let (column, label) = (self.column(tick), self.frame.x.label(tick));
            let start = (column + 1).saturating_sub(label.len() / 2).min(COLUMNS + 3 - label.len());
            if labels.is_empty() || start > labels.len() + 1 {
                labels = format!("{labels:start$}{label}");
                line[column] = '┬';
            }
        }
        let name = shorten(&self.chart.x.label, COLUMNS);
        let indent = " ".repeat(COLUMNS.saturating_sub(width_of(&name)) / 2 + 1);
        [['└'].into_iter().chain(line).collect(), labels, indent + &name]
    }

    fn legend(&self) -> Vec<(Glyph, String)> {
        let mut entries = Vec::new();
        for (index, series) in self.chart.series.iter().enumerate() {
            let sample = if self.chart.stacked { fill(index) } else { (strokes(index)[0], colour(index)) };
            entries.push((sample, series.name.clone()));
        }
        let banded = self.chart.series.iter().enumerate().find(|(_, series)| !series.bands.is_empty());
        if let Some((index, series)) = banded {
            let bands = series.bands.iter().enumerate();
            entries.extend(bands.map(|(depth, band)| (shade(index, depth), band.name.clone())));
        }
        let marks = self.chart.marks.iter();
        entries.extend(marks.map(|mark| (if mark.y.is_some() { RULE } else { POST }, mark.label.clone())));
        entries
    }
}
