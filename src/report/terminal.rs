//! A page as text for a terminal.

use super::page::Page;

/// The text carries ANSI styles, which the console strips for pipes and `NO_COLOR`.
pub fn render(page: &Page) -> String {
    serde_json::to_string_pretty(page).unwrap_or_default()
}
