//! Fitting text into columns. Whatever passes through here is made printable.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::input::printable;

pub const WIDTH: usize = 100;
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn nothing_to_draw() -> Vec<String> {
    vec![paint("There is nothing to draw.", FAINT)]
}

pub fn width_of(text: &str) -> usize {
    printable(text).width()
}

pub fn paint(text: &str, style: Style) -> String {
    if text.trim().is_empty() { printable(text) } else { format!("{style}{}{style:#}", printable(text)) }
}

/// No lines for no text.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let text = printable(text);
    if text.width() <= width {
        return if text.is_empty() { Vec::new() } else { vec![text] };
    }
    // Flags and paths are not broken at their hyphens and slashes.
    let options = textwrap::Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(&text, options).into_iter().map(String::from).collect()
}

pub fn paragraph(text: &str, style: Style, width: usize) -> Vec<String> {
    wrap(text, width).iter().map(|line| paint(line, style)).collect()
}

/// `text` on one line of at most `width` columns.
pub fn shorten(text: &str, width: usize) -> String {
    let mut text = printable(text);
    if text.width() > width {
        text = text.chars().take(width).collect();
        while text.width() >= width && text.pop().is_some() {}
        text.push('…');
    }
    text
}

pub fn flush_left(text: &str, style: Style, width: usize) -> String {
    paint(text, style) + &" ".repeat(width.saturating_sub(width_of(text)))
}

pub fn flush_right(text: &str, style: Style, width: usize) -> String {
    " ".repeat(width.saturating_sub(width_of(text))) + &paint(text, style)
}

/// One character of a picture.
pub type Glyph = (char, Style);

pub const BLANK: Glyph = (' ', Style::new());

pub fn paint_glyphs(glyphs: &[Glyph]) -> String {
    let runs = glyphs.chunk_by(|a, b| a.1 == b.1);
    runs.map(|run| paint(&run.iter().map(|glyph| glyph.0).collect::<String>(), run[0].1)).collect()
}

/// Samples and what they stand for, as many to a line as fit.
pub fn legend(entries: impl IntoIterator<Item = (Glyph, String)>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0;
    for (glyph, name) in entries.into_iter().filter(|(_, name)| !name.is_empty()) {
        let name = shorten(&name, width - 3);
        let entry = format!("{} {name}", paint_glyphs(&[glyph; 2]));
        used += 6 + name.width();
        match lines.last_mut() {
            Some(line) if used <= width => *line += &format!("   {entry}"),
            _ => {
                lines.push(entry);
                used = 3 + name.width();
            }
        }
    }
    lines
}
