//! A page's words and tables as Markdown, to post on a pull request.

use crate::input::printable;
use crate::render::page::{Body, Cell, Medium, Page, Table, Tone};

pub fn render(page: &Page) -> String {
    let mut blocks = vec![format!("## {}", inert(&page.title))];
    blocks.extend(page.lead.iter().map(|sentence| inert(sentence)));
    for section in page.sections.iter().filter(|section| section.medium != Medium::Terminal) {
        let Body::Table(body) = &section.body else { continue };
        blocks.extend([format!("### {}", inert(&section.title)), table(body), inert(&section.caption)]);
    }
    blocks.extend(
        page.warnings.iter().map(|it| format!("> **Warning:** {} {}", inert(&it.message), inert(&it.advice))),
    );
    let facts = [&page.subtitle].into_iter().chain(&page.notes);
    blocks.push(facts.map(|fact| format!("- {}\n", inert(fact))).collect());
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let cell = |cell: &Cell| match inert(&cell.text).trim() {
        text if cell.tone == Tone::Bad && !text.is_empty() => format!("**{text}**"),
        text => text.into(),
    };
    let titles = line(table.columns.iter().map(|column| inert(&column.title)).collect());
    let rules =
        line(table.columns.iter().map(|column| if column.numeric { "--:" } else { "---" }.into()).collect());
    let rows = table.rows.iter().map(|row| line(row.iter().map(cell).collect()));
    Vec::from_iter([titles, rules].into_iter().chain(rows)).join("\n")
}

/// Text that stays text: it makes no markup, link or mention. What is between two backticks stays code.
fn inert(text: &str) -> String {
    let text = printable(text);
    let parts = Vec::from_iter(text.split('`'));
    let part = |(at, part): (usize, &&str)| match at % 2 == 1 && at + 1 < parts.len() && !part.is_empty() {
        true => format!("`{}`", part.replace('|', "\\|")),
        false => escaped(part),
    };
    parts.iter().enumerate().map(part).collect()
}

/// `_` and `\` before a letter are left as they are within a word, where they are no markup. So a path
/// stays one that can be found and hidden.
fn escaped(text: &str) -> String {
    let escape = |(at, c): (usize, char)| {
        let is_in_a_word = !text[..at].ends_with([' ', '_'])
            && at > 0
            && text[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
        match c {
            '_' | '\\' if is_in_a_word => c.into(),
            '@' | '#' => format!("\\{c}\u{200b}"),
            c if "\\*_[]<>|&~$".contains(c) => format!("\\{c}"),
            c => c.into(),
        }
    };
    text.char_indices().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_makes_no_markup() {
        assert_eq!(inert("`a<b|c` <img> [x](y)\n*z* `"), r"`a<b\|c` \<img\> \[x\](y) \*z\* ");
        assert_eq!(inert(r"C:\my_mod _a_ \<"), r"C:\my_mod \_a\_ \\\<");
    }
}
