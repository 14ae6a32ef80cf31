//! Horizontal bars from zero, with their intervals.

use anstyle::{AnsiColor, Style};

use super::ROOM;
use super::text::{self, BLANK, FAINT, Glyph, flush_left, flush_right, paint_glyphs, shorten, width_of};
use crate::render::page::Bar;
use crate::render::scale::extent;

const WIDEST_TEXT: usize = 42;
const LONGEST: usize = 48;
const RISE: Style = AnsiColor::Cyan.on_default();
const FALL: Style = AnsiColor::Yellow.on_default();
const EIGHTHS: [char; 8] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

pub fn draw(bars: &[Bar]) -> Vec<String> {
    let ends = bars.iter().flat_map(|bar| bar.interval.into_iter().flatten().chain([bar.value, 0.0]));
    let Some((low, high)) = extent(ends) else { return text::nothing_to_draw() };
    let widest = |text: fn(&Bar) -> &str| {
        bars.iter().map(|bar| width_of(text(bar))).max().unwrap_or(0).min(WIDEST_TEXT)
    };
    let (label_width, text_width) = (widest(|bar| &bar.label), widest(|bar| &bar.text));
    let length = (ROOM - label_width - text_width - 7).min(LONGEST);
    let per_column = ((high - low) / length as f64).max(f64::MIN_POSITIVE);
    let track = Track { zero: (-low / per_column).ceil() as usize, per_column, length: length + 3 };
    let line = |bar: &Bar| {
        let label = flush_left(&shorten(&bar.label, label_width), Style::new(), label_width);
        let text = flush_right(&shorten(&bar.text, text_width), Style::new(), text_width);
        format!("{label}  {text}  {}", paint_glyphs(&track.glyphs(bar)))
    };
    bars.iter().map(line).collect()
}

struct Track {
    zero: usize,
    per_column: f64,
    length: usize,
}

impl Track {
    fn column(&self, value: f64) -> usize {
        ((self.zero as f64 + value / self.per_column).round() as usize).min(self.length - 1)
    }

    fn glyphs(&self, bar: &Bar) -> Vec<Glyph> {
        let mut glyphs = vec![BLANK; self.length];
        let (zero, end) = (self.column(0.0), self.column(bar.value));
        let style = if bar.value < 0.0 { FALL } else { RISE };
        if bar.value.is_finite() {
            glyphs[zero.min(end)..=zero.max(end)].fill(('█', style));
        }
        if bar.value > 0.0 {
            let eighths = (bar.value / self.per_column * 8.0).round() as usize;
            let last = (zero + 1 + eighths / 8).min(self.length - 1);
            glyphs[last] = (EIGHTHS[eighths % 8], style);
        }
        glyphs[zero] = ('│', FAINT);
        if let Some([low, high]) = bar.interval.map(|ends| ends.map(|end| self.column(end)))
            && low < high
        {
            for glyph in &mut glyphs[low..=high] {
                *glyph = match glyph.0 {
                    '│' => ('┼', Style::new()),
                    '█' => ('▒', style),
                    _ => ('─', Style::new()),
                };
            }
            for (end, cap) in [(low, '├'), (high, '┤')] {
                if glyphs[end].0 == '─' {
                    glyphs[end].0 = cap;
                }
            }
        }
        glyphs
    }
}
