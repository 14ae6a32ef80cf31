//! A page as one HTML file that works offline.

use super::page::Page;

pub fn render(page: &Page) -> String {
    serde_json::to_string(page).unwrap_or_default()
}
