//! An import as the text of a scenario file.

use super::{Difference, Import};
use crate::input::printable;
use crate::scenario::config::FORMAT;
use crate::scenario::write::{assignment, inline};

const WIDTH: usize = 100;

impl Import {
    /// `site_file` is the name of the file that holds the site table. Without one, the table is inline.
    pub fn to_toml(&self, site_file: Option<&str>) -> String {
        let mut text =
            comment(&format!("{}. It holds only what differs from `{}`.", self.name, self.preset), "");
        let account = &self.account;
        for (title, lines) in
            [("Read", &account.read), ("Ignored", &account.ignored), ("Assumed", &account.assumed)]
        {
            text += &format!("#\n# {title}:\n");
            text.extend(lines.iter().map(|line| comment(line, "- ")));
        }
        let line = |key: &str, value: &str| assignment(key, &value.into()) + "\n";
        text += &format!("\nformat = {FORMAT}\n");
        text.extend([line("extends", &self.preset), line("name", &self.name)]);
        text.extend([
            line("description", "Imported from the game's files"),
            line("difficulty", &self.difficulty),
        ]);
        if !self.removed.is_empty() {
            text += &format!(
                "\n# The game has none of these.\n{}\n",
                assignment("remove", &self.removed.clone().into())
            );
        }
        if let Some(table) = &self.site_table {
            text += &format!(
                "\n# Where missions fall, and whose land that is.\n{}",
                line("sites.density", site_file.unwrap_or(table))
            );
        }
        text += &self.keys_of(None);
        for [name, id, title] in &self.levels {
            let about = printable(&format!("campaign {id}: {title}"));
            text += &format!("\n[difficulties.{}] # {about}\n", bare_or_quoted(name));
            text += self.keys_of(Some(name)).trim_start();
        }
        text
    }

    /// A level's keys, each with its origin. Above the levels, a blank line parts the topics.
    fn keys_of(&self, level: Option<&str>) -> String {
        let topic = |difference: &Difference| difference.key.split('.').next().unwrap_or_default().to_owned();
        let mut differences: Vec<&Difference> =
            self.differences.iter().filter(|it| it.level.as_deref() == level).collect();
        let order: indexmap::IndexSet<String> = differences.iter().map(|it| topic(it)).collect();
        differences.sort_by_key(|it| order.get_index_of(&topic(it)));
        let mut text = String::new();
        for group in differences.chunk_by(|a, b| level.is_some() || topic(a) == topic(b)) {
            text.push('\n');
            for Difference { key, value, preset, origin, .. } in group {
                let was = preset
                    .iter()
                    .filter(|was| !was.is_array())
                    .map(|was| format!("; preset: {}", inline(was)));
                text += &format!(
                    "{} # {}\n",
                    assignment(key, value),
                    printable(&(origin.clone() + &was.collect::<String>()))
                );
            }
        }
        text
    }
}

fn bare_or_quoted(name: &str) -> String {
    if name.is_ascii() { name.into() } else { inline(&name.into()) }
}

fn comment(text: &str, bullet: &str) -> String {
    let (first, later) = (format!("# {bullet}"), format!("# {}", " ".repeat(bullet.len())));
    let options =
        textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&later).break_words(false);
    textwrap::fill(&printable(text), options) + "\n"
}
