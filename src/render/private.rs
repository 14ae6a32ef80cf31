//! Keeping this computer's folders, and so the user's name, out of files that are made for sharing.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};

use super::page::{Body, Page};

/// Takes known folders off the front of the paths in a text, which leaves the files' names.
#[derive(Clone, Default)]
pub struct Privacy {
    /// Each ends with a separator, and is spelt in every way that a text may have it.
    folders: BTreeSet<String>,
    home: Option<String>,
}

impl Privacy {
    /// Knows the home folder and the current one.
    pub fn new() -> Self {
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        let mut privacy =
            Self { home: home.as_ref().map(|home| home.display().to_string()), ..Self::default() };
        home.into_iter().chain(std::env::current_dir()).for_each(|folder| privacy.learn(&folder.join("_")));
        privacy
    }

    /// Learns the folders that lead to `path`.
    pub fn learn(&mut self, path: &Path) {
        for path in [std::path::absolute(path), path.canonicalize()].into_iter().flatten() {
            for folder in path.ancestors().skip(1).filter(|folder| folder.parent().is_some()) {
                let plain = format!("{}{MAIN_SEPARATOR}", folder.display());
                let in_json = serde_json::to_string(&plain).unwrap_or_default();
                self.folders.extend([in_json.trim_matches('"').into(), plain.replace('\\', "/"), plain]);
            }
        }
    }

    /// Learns from the arguments of a command, in which a path may follow `=` or a comma.
    pub fn learn_from(&mut self, words: &[String]) {
        let parts = words.iter().flat_map(|word| word.split(['=', ',']).chain([word.as_str()]));
        let paths = parts.map(|part| Path::new(part.trim_matches(['"', '\'', ' '])));
        paths.filter(|path| path.parent().is_some_and(Path::is_dir)).for_each(|path| self.learn(path));
    }

    pub fn hide<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !text.contains(['/', '\\']) {
            return text.into();
        }
        let is_in_a_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
        let (mut hidden, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let may_begin = (next == '/' || next == '\\' || rest.as_bytes().get(1) == Some(&b':'))
                && (!hidden.ends_with(|c| is_in_a_name(c) || c == '<' || c == '/')
                    || hidden.ends_with("..")
                    || hidden.ends_with("\\n"));
            let past_home = self.home.as_ref().filter(|_| may_begin).and_then(|home| rest.strip_prefix(home));
            let past_home = past_home.map(|after| after.strip_prefix('/').unwrap_or(after));
            let longest = may_begin.then(|| self.folders.iter().rfind(|folder| rest.starts_with(*folder)));
            if let Some(after) =
                past_home.filter(|after| !after.starts_with(is_in_a_name) && !after.starts_with('\\'))
            {
                hidden.push('~');
                rest = after;
            } else if let Some(folder) = longest.flatten() {
                hidden.truncate(hidden.trim_end_matches("..").trim_end_matches("../").len());
                rest = &rest[folder.len()..];
            } else {
                hidden.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
        hidden.into()
    }

    /// A page is hidden before it is drawn, since a path that is wrapped or cut can no longer be told.
    pub fn page(&self, page: &Page) -> Page {
        let mut page = page.clone();
        let mut texts = vec![&mut page.title, &mut page.subtitle];
        texts.extend(page.lead.iter_mut().chain(&mut page.notes));
        texts.extend(page.warnings.iter_mut().flat_map(|it| [&mut it.message, &mut it.advice]));
        for provenance in page.provenance.iter_mut() {
            texts.extend(provenance.changed.iter_mut().map(|it| &mut it.1).chain([&mut provenance.command]));
        }
        for section in &mut page.sections {
            texts.extend([&mut section.title, &mut section.caption]);
            match &mut section.body {
                Body::Paragraphs(paragraphs) => texts.extend(paragraphs),
                Body::Code(code) => texts.push(code),
                Body::Table(table) => {
                    texts.extend(table.columns.iter_mut().map(|column| &mut column.title));
                    texts.extend(table.rows.iter_mut().flatten().map(|cell| &mut cell.text));
                }
                Body::Chart(chart) => texts.extend(chart.series.iter_mut().map(|series| &mut series.name)),
                Body::Bars(bars) => texts.extend(bars.iter_mut().map(|bar| &mut bar.label)),
                Body::HeatMap(map) => texts.extend(map.columns.iter_mut().chain(&mut map.rows)),
                _ => {}
            }
        }
        texts.into_iter().for_each(|text| *text = self.hide(text).into_owned());
        page
    }

    /// The content of the file `name`. What the game or `patch` will read stays as it is, and so do the
    /// values in TOML, which must still lead to their files.
    pub fn file(&self, name: &str, content: Vec<u8>) -> Vec<u8> {
        let Ok(text) = std::str::from_utf8(&content) else { return content };
        match Path::new(name).extension().and_then(|it| it.to_str()) {
            _ if name.contains('/') => content,
            Some("html" | "md" | "csv" | "svg" | "json" | "txt") => self.hide(text).as_bytes().into(),
            Some("toml") => {
                let line = |line: &str| match line.starts_with('#') {
                    true => self.hide(line).into_owned(),
                    false => line
                        .split_once(" # ")
                        .map_or(line.into(), |(value, comment)| format!("{value} # {}", self.hide(comment))),
                };
                text.split_inclusive('\n').map(line).collect::<String>().into()
            }
            _ => content,
        }
    }

    /// Hides what `write` writes, a line at a time.
    pub fn stream(
        &self,
        to: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut lines = Lines { privacy: self, to, pending: Vec::new() };
        write(&mut lines).and_then(|()| lines.flush())
    }
}

struct Lines<'a> {
    privacy: &'a Privacy,
    to: &'a mut dyn Write,
    pending: Vec<u8>,
}

impl Write for Lines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(end) =
            bytes.iter().rposition(|&byte| byte == b'\n').filter(|_| self.pending.len() > 1 << 12)
        {
            self.pending.extend(&bytes[..=end]);
            return self.flush().map(|()| end + 1);
        }
        self.pending.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.write_all(self.privacy.hide(&String::from_utf8_lossy(&self.pending)).as_bytes())?;
        self.pending.clear();
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_known_path_loses_its_folders_and_other_text_stays() {
        let mut privacy = Privacy { home: Some("/home/jo ann".into()), ..Privacy::default() };
        privacy.learn(Path::new("/home/jo ann/mods/a.toml"));
        for (text, hidden) in [
            ("run '/home/jo ann/mods/a.toml' --set x=/home/jo ann/b.csv", "run 'a.toml' --set x=b.csv"),
            ("--game '/home/jo ann' --mod '/home/jo ann/'", "--game '~' --mod '~'"),
            ("see ../../home/jo ann/mods/a.toml:3", "see a.toml:3"),
            ("5/12 and </home/> and my/home/x", "5/12 and </home/> and my/home/x"),
        ] {
            assert_eq!(privacy.hide(text), hidden);
        }
    }
}
