//! What `import` found.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Serialize;

use crate::commands::command::{Answer, File};
use crate::commands::plain_table::{brief, cells};
use crate::error::Result;
use crate::game::import::Import;
use crate::globe::SiteRow;
use crate::render::folder::TOML_MARK;
use crate::render::number::{counted, listed, percent};
use crate::render::page::{Body, Page, Section};

/// The file has them all.
const MAX_DIFFERENCES_SHOWN: usize = 40;

#[derive(Serialize)]
pub struct Imported {
    /// The scenario, and its site table if it has one.
    files: Vec<String>,
    levels: Vec<String>,
    site_shares: IndexMap<String, IndexMap<&'static str, f64>>,
    #[serde(flatten)]
    import: Import,
}

impl Imported {
    pub fn new(import: Import, files: Vec<PathBuf>) -> Self {
        let by_kind = |shares: &[f64; 6]| SiteRow::HEADER[3..].iter().copied().zip(*shares).collect();
        Self {
            files: files.iter().map(|file| file.display().to_string()).collect(),
            levels: import.levels.iter().map(|[name, ..]| name.clone()).collect(),
            site_shares: import
                .site_shares
                .iter()
                .map(|(nation, it)| (nation.clone(), by_kind(it)))
                .collect(),
            import,
        }
    }
}

impl Answer for Imported {
    fn page(&self) -> Page {
        page(&self.import, &self.files)
    }

    fn files(&self, _folder: &Path) -> Result<Vec<File>> {
        let name = |at: usize| Some(Path::new(self.files.get(at)?).file_name()?.to_string_lossy());
        let caution = "for the next import to replace. Put your changes in a file that extends it";
        let text = format!("{TOML_MARK}, {caution}.\n{}", self.import.to_toml(name(1).as_deref()));
        let contents = [Some(text), self.import.site_table.clone()].into_iter().flatten();
        Ok((0..2).filter_map(name).zip(contents).map(|(name, content)| File::new(name, content)).collect())
    }
}

fn page(import: &Import, files: &[String]) -> Page {
    let (account, count) = (&import.account, import.differences.len());
    let verdict = match count + import.removed.len() {
        0 => format!("Every value that was read agrees with {}.", import.preset),
        count => format!("It differs from {} in {}.", import.preset, counted(count as u64, "setting")),
    };
    let levels: Vec<&str> = import.levels.iter().map(|[name, ..]| name.as_str()).collect();
    let lists = [("Read", &account.read), ("Ignored", &account.ignored), ("Assumed", &account.assumed)];
    let mut sections =
        Vec::from(lists.map(|(title, lines)| Section::new(title, Body::Paragraphs(lines.clone()))));
    sections.extend((count + import.removed.len() > 0).then(|| differences(import)));
    sections.extend((!import.site_shares.is_empty()).then(|| site_shares(import)));
    let quoted = files.iter().take(1).filter_map(|file| shlex::try_quote(file).ok());
    let commands = quoted.map(|file| format!("ufosim run {file}\nufosim compare {} {file}", import.preset));
    sections.push(Section::new("Next", Body::Code(commands.collect())));
    Page {
        title: import.name.clone(),
        subtitle: format!("levels: {}; {} is the default", levels.join(", "), import.difficulty),
        lead: vec![format!("Wrote {}. {verdict}", listed(files))],
        warnings: account.warnings.clone(),
        sections,
        ..Page::default()
    }
}

fn differences(import: &Import) -> Section {
    let removed =
        import.removed.iter().map(|key| cells([key.clone(), "all".into(), "none".into(), "defined".into()]));
    let changed = import.differences.iter().map(|it| {
        let level = it.level.clone().unwrap_or_else(|| "all".into());
        cells([it.key.clone(), level, brief(Some(&it.value)), brief(it.preset.as_ref())])
    });
    let rows: Vec<_> = removed.chain(changed).collect();
    let caption = match rows.len().saturating_sub(MAX_DIFFERENCES_SHOWN) {
        0 => "The file says where each comes from.".into(),
        more => format!("The file has {more} more, and says where each comes from."),
    };
    let columns = ["key:", "level:", "game:", &format!("{}:", import.preset)];
    Section::table("Differences", &columns, rows.into_iter().take(MAX_DIFFERENCES_SHOWN)).caption(caption)
}

fn site_shares(import: &Import) -> Section {
    let rows = import.site_shares.iter().map(|(nation, shares)| {
        std::iter::once(nation.clone()).chain(shares.map(|share| percent(share, 1))).map(Into::into).collect()
    });
    Section::table("Where sites fall", &[&["nation:"], &SiteRow::HEADER[3..]].concat(), rows)
        .caption("Each nation's share of each kind of site, from the masks, the battle maps and the cities.")
}
