//! What `export` changed, and what it left to do.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::players;
use crate::commands::command::{Answer, File};
use crate::commands::plain_table::{brief, cells, shortened};
use crate::error::Result;
use crate::game::export::Export;
use crate::render::folder::resolved;
use crate::render::number::{counted, listed};
use crate::render::page::{Body, Page, Section};

#[derive(Serialize)]
pub struct Exported {
    #[serde(flatten)]
    pub export: Export,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub folder: PathBuf,
}

impl Answer for Exported {
    fn page(&self) -> Page {
        page(&self.export, &self.title, &self.folder)
    }

    fn files(&self, _folder: &Path) -> Result<Vec<File>> {
        let export = &self.export;
        let mut files =
            Vec::from_iter(export.files.iter().map(|(name, content)| File::new(name, &content[..])));
        files.push(File::new(
            players::CHANGES,
            players::changes(export, &self.title, &mod_name(&self.folder)),
        ));
        files.extend((!export.patch.is_empty()).then(|| File::new(players::PATCH, &export.patch[..])));
        Ok(files)
    }
}

/// The game knows a mod by the name of its folder.
fn mod_name(folder: &Path) -> String {
    resolved(folder).file_name().unwrap_or_default().to_string_lossy().into()
}

fn page(export: &Export, scenario: &str, folder: &Path) -> Page {
    let count = |count: usize, noun| counted(count as u64, noun);
    let mut lead = vec![match export.script_changes.len() {
        0 => format!("The game's scripts need no change, so the mod in {} changes none.", folder.display()),
        changes => {
            format!("The mod in {} changes {} in the scripts.", folder.display(), count(changes, "value"))
        }
    }];
    let mut sections = Vec::new();
    if !export.script_changes.is_empty() {
        sections.push(script_changes(export));
    }
    if !export.constants.is_empty() {
        lead.push(format!(
            "A mod cannot set {}: {}, and rebuild.",
            count(export.constants.len(), "constant"),
            if export.patch.is_empty() { "edit the source" } else { "apply constants.patch" },
        ));
        sections.push(constants(export));
    }
    if !export.inexpressible.is_empty() {
        lead.push(format!("The game will still differ in {}.", count(export.inexpressible.len(), "setting")));
        sections.push(gaps(export));
    }
    if !export.files.is_empty() {
        sections.push(Section::new(
            "To play it",
            Body::Paragraphs(players::steps_here(export, &mod_name(folder))),
        ));
    }
    Page {
        title: format!("{scenario} as a mod"),
        subtitle: format!("levels: {}", export.levels.join(", ")),
        warnings: export.warnings.clone(),
        lead,
        sections,
        ..Page::default()
    }
}

fn script_changes(export: &Export) -> Section {
    let mut changes = Vec::from_iter(&export.script_changes);
    changes.sort_by_key(|change| &change.file);
    let rows = changes
        .iter()
        .map(|it| cells([it.block.clone(), it.key.clone(), shortened(&it.from), shortened(&it.to)]));
    let mut files = Vec::from_iter(changes.iter().map(|change| &change.file));
    files.dedup();
    Section::table("Changed in the scripts", &["block:", "key:", "from:", "to:"], rows)
        .caption(format!("In {}.", listed(&files)))
}

fn constants(export: &Export) -> Section {
    const FOLDER: &str = crate::game::SOURCE_FOLDER;
    let rows = export.constants.iter().map(|it| {
        let file = it.file.strip_prefix(FOLDER).unwrap_or(&it.file).trim_start_matches('/');
        let place = it.line.map_or(file.into(), |line| format!("{file}:{line}"));
        cells([place, it.name.into(), brief(Some(&it.from)), brief(Some(&it.to))])
    });
    Section::table("Constants to edit", &["file:", "name:", "from", "to"], rows)
        .caption(format!("The files are in {FOLDER}/."))
}

fn gaps(export: &Export) -> Section {
    let rows = export.inexpressible.iter().map(|it| {
        let levels =
            if it.levels.is_empty() { String::new() } else { format!(" ({})", it.levels.join(", ")) };
        cells([
            it.key.clone() + &levels,
            brief(it.scenario.as_ref()),
            brief(it.game.as_ref()),
            it.reason.clone(),
        ])
    });
    Section::table("What the game cannot express", &["key:", "scenario:", "game:", "why:"], rows)
        .caption("With the mod loaded and the constants edited, the game has these values.")
}
