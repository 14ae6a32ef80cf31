//! A page as text for a terminal.

mod bars;
mod chart;
mod heat;
mod table;
#[cfg(test)]
mod tests;
mod text;

use anstyle::{AnsiColor, Style};

use self::text::{FAINT, STRONG, WIDTH, paint, paragraph};
use crate::input::printable;
use crate::render::page::{Body, Medium, Page, Section};

const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
const INDENT: &str = "  ";
/// The columns that a section's body may fill.
const ROOM: usize = WIDTH - INDENT.len();

/// The text carries ANSI styles, which the console strips for pipes and `NO_COLOR`.
pub fn render(page: &Page) -> String {
    let plain = |text: &String| paragraph(text, Style::new(), WIDTH);
    let mut blocks = vec![
        [paragraph(&page.title, STRONG, WIDTH), paragraph(&page.subtitle, FAINT, WIDTH)].concat(),
        page.lead.iter().flat_map(plain).collect(),
        remarks(page),
    ];
    blocks.extend(page.sections.iter().filter(|section| section.medium != Medium::Web).map(section));
    blocks.retain(|block| !block.is_empty());
    let lines = blocks.join(&String::new());
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn remarks(page: &Page) -> Vec<String> {
    let mut lines = Vec::new();
    for note in &page.notes {
        lines.extend(labelled("note: ", FAINT, note));
    }
    for warning in &page.warnings {
        lines.extend(labelled("warning: ", CAUTION, &warning.message));
        lines.extend(labelled("   help: ", FAINT, &warning.advice));
    }
    lines
}

/// `text` hanging beside `label`.
fn labelled(label: &str, style: Style, text: &str) -> Vec<String> {
    let margins = std::iter::once(paint(label, style)).chain(std::iter::repeat(" ".repeat(label.len())));
    margins.zip(paragraph(text, Style::new(), WIDTH - label.len())).map(|(left, line)| left + &line).collect()
}

fn section(section: &Section) -> Vec<String> {
    let mut body = match &section.body {
        Body::Paragraphs(texts) => {
            texts.iter().flat_map(|text| paragraph(text, Style::new(), ROOM)).collect()
        }
        Body::Code(code) => code.lines().map(printable).collect(),
        Body::Table(table) => table::draw(table),
        Body::Chart(chart) => chart::draw(chart),
        Body::Bars(bars) => bars::draw(bars),
        Body::HeatMap(map) => heat::draw(map),
        Body::WorldMap(_) | Body::TimeTree(_) | Body::Tracks(_) => return Vec::new(),
    };
    body.extend(paragraph(&section.caption, FAINT, ROOM));
    let mut lines = paragraph(&section.title, HEADING, WIDTH);
    lines.extend(body.iter().map(|line| format!("{INDENT}{line}")));
    lines
}
