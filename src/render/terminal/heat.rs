//! Heat maps: each cell's shade, with its figure where there is room.

use anstyle::{AnsiColor, Style};

use super::ROOM;
use super::text::{self, FAINT, STRONG, flush_left, flush_right, paint, shorten, width_of};
use crate::render::number;
use crate::render::page::HeatMap;
use crate::render::scale::extent;

const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
const INK: Style = AnsiColor::Cyan.on_default();
const MOST_ROWS: usize = 40;
const WIDEST_LABEL: usize = 20;

pub fn draw(map: &HeatMap) -> Vec<String> {
    let Some((low, high)) = extent(map.values.iter().flatten().copied()) else {
        return text::nothing_to_draw();
    };
    let figure = |value: f64| match map.value.percent {
        true => number::percent(value, 0),
        false => number::fixed(value, number::decimals_for(low.abs().max(high.abs()))),
    };
    let shade = |value: f64| match ((value - low) / (high - low) * SHADES.len() as f64) as usize {
        level if value.is_finite() => SHADES[level.min(SHADES.len() - 1)].to_string(),
        _ => " ".into(),
    };
    let margin = map.rows.iter().map(|row| width_of(row)).max().unwrap_or(0).min(WIDEST_LABEL);
    let (room, count) = (ROOM - margin - 1, map.columns.len().max(1));
    let digits = figure(low).len().max(figure(high).len());
    let roomy = map.columns.iter().map(|column| width_of(column) + 2).fold(digits + 4, usize::max);
    let width = roomy.min(room / count).max(1);
    let cell = |value: &f64| match width >= digits + 4 {
        true => {
            flush_right(&figure(*value), Style::new(), width - 3)
                + " "
                + &paint(&shade(*value).repeat(2), INK)
        }
        false => paint(&shade(*value).repeat(width), INK),
    };

    let (across, down) = (count.div_ceil(room), map.rows.len().div_ceil(MOST_ROWS).max(1));
    let mut lines = text::paragraph(&format!("Down: {}. Across: {}.", map.y.label, map.x.label), FAINT, ROOM);
    let titles = titles(map.columns.iter().step_by(across), width, room);
    lines.push(" ".repeat(margin + 1) + &paint(&titles, STRONG));
    for (label, values) in map.rows.iter().zip(&map.values).step_by(down) {
        let cells: String = values.iter().take(count).step_by(across).map(cell).collect();
        lines.push(flush_left(&shorten(label, margin), STRONG, margin + 1) + &cells);
    }
    let key = format!("{}: {} {} {}", map.value.label, figure(low), String::from_iter(SHADES), figure(high));
    lines.extend(text::paragraph(&key, FAINT, ROOM));
    if across * down > 1 {
        lines.push(paint(&format!("One row in {down} and one column in {across} are shown."), FAINT));
    }
    lines
}

/// As many of the titles as fit, over columns that are `width` wide.
fn titles<'a>(titles: impl Iterator<Item = &'a String>, width: usize, room: usize) -> String {
    let (mut line, mut used) = (String::new(), 0);
    for (index, title) in titles.enumerate() {
        let length = width_of(title);
        let start = index * width + width.saturating_sub(length);
        if (used == 0 || start > used) && start + length <= room {
            line += &(" ".repeat(start - used) + title);
            used = start + length;
        }
    }
    line
}
