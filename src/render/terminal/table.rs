//! Aligned tables. Text wraps to make room, and a table that is still too wide is split.

use anstyle::{AnsiColor, Style};

use super::ROOM;
use super::text::{FAINT, STRONG, flush_left, flush_right, paint, width_of, wrap};
use crate::render::page::{Cell, Table, Tone};

const GAP: &str = "  ";
/// Text is not squeezed into fewer columns than this.
const NARROWEST_TEXT: usize = 20;
/// Leaves room for the first column beside any other.
const WIDEST_UNBROKEN: usize = (ROOM - GAP.len()) / 2;

#[derive(Clone, Copy)]
struct Slot {
    column: usize,
    least: usize,
    width: usize,
}

pub fn draw(table: &Table) -> Vec<String> {
    let slots: Vec<Slot> = (0..table.columns.len()).map(|column| measure(table, column)).collect();
    let parts: Vec<_> = split(&slots).into_iter().map(|part| draw_part(table, &squeeze(part))).collect();
    parts.join(&String::new())
}

fn measure(table: &Table, column: usize) -> Slot {
    let title = &table.columns[column].title;
    let cells = table.rows.iter().filter_map(|row| row.get(column));
    let content = cells.map(|cell| width_of(&cell.text)).max().unwrap_or(0);
    let unbroken = if table.columns[column].numeric { content } else { content.min(NARROWEST_TEXT) };
    let least = title.split(' ').map(width_of).fold(unbroken, usize::max).clamp(1, WIDEST_UNBROKEN);
    Slot { column, least, width: content.max(width_of(title)).clamp(least, ROOM) }
}

fn span(widths: impl Iterator<Item = usize>) -> usize {
    widths.map(|width| width + GAP.len()).sum::<usize>().saturating_sub(GAP.len())
}

/// Groups of columns that can fit, each led by the first column.
fn split(slots: &[Slot]) -> Vec<Vec<Slot>> {
    let Some((&first, rest)) = slots.split_first() else { return Vec::new() };
    let mut parts = vec![vec![first]];
    for &slot in rest {
        match parts.last_mut() {
            Some(part) if span(part.iter().chain([&slot]).map(|slot| slot.least)) <= ROOM => part.push(slot),
            _ => parts.push(vec![first, slot]),
        }
    }
    parts
}

/// Takes room from whichever column has most to spare, until all fit.
fn squeeze(mut part: Vec<Slot>) -> Vec<Slot> {
    for _ in ROOM..span(part.iter().map(|slot| slot.width)) {
        if let Some(slot) = part.iter_mut().max_by_key(|slot| slot.width - slot.least) {
            slot.width -= 1;
        }
    }
    part
}

fn draw_part(table: &Table, slots: &[Slot]) -> Vec<String> {
    let mut lines = Vec::new();
    if table.columns.iter().any(|column| !column.title.is_empty()) {
        let titles = table.columns.iter().map(|column| Cell::toned(&column.title, Tone::Strong));
        lines = draw_row(table, slots, &titles.collect::<Vec<_>>(), true);
        let rules: Vec<String> = slots.iter().map(|slot| "─".repeat(slot.width)).collect();
        lines.push(paint(&rules.join(GAP), FAINT));
    }
    lines.extend(table.rows.iter().flat_map(|row| draw_row(table, slots, row, false)));
    lines
}

fn draw_row(table: &Table, slots: &[Slot], row: &[Cell], sits_on_rule: bool) -> Vec<String> {
    let wrapped = |slot: &Slot| match row.get(slot.column) {
        Some(cell) => (wrap(&cell.text, slot.width), style(cell.tone)),
        None => Default::default(),
    };
    let cells: Vec<(Vec<String>, Style)> = slots.iter().map(wrapped).collect();
    let height = cells.iter().map(|(lines, _)| lines.len()).fold(1, usize::max);
    let line = |line: usize| {
        let pieces = slots.iter().zip(&cells).map(|(slot, (lines, style))| {
            let index = line.checked_sub(if sits_on_rule { height - lines.len() } else { 0 });
            let text = index.and_then(|index| lines.get(index)).map_or("", String::as_str);
            let align = if table.columns[slot.column].numeric { flush_right } else { flush_left };
            align(text, *style, slot.width)
        });
        pieces.collect::<Vec<_>>().join(GAP)
    };
    (0..height).map(line).collect()
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Strong => STRONG,
        Tone::Faint => FAINT,
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Doubtful => AnsiColor::Yellow.on_default(),
        Tone::Bad => AnsiColor::Red.on_default().bold(),
    }
}
