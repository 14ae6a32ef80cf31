//! What a mod tells its players: how to start it, and what it changes.

use crate::game::export::Export;
use crate::game::{THIS_SYSTEM, user_folders};
use crate::input::printable;
use crate::scenario::schema::Key;
use crate::scenario::write::inline;

pub const CHANGES: &str = "CHANGES.md";
pub const PATCH: &str = "constants.patch";

/// The user's folder is the one place from which every install loads a mod.
pub fn steps_here(export: &Export, name: &str) -> Vec<String> {
    let program = if export.is_for_debian { "ufoai" } else { "ufo" };
    let place = &user_folders(export.version)[THIS_SYSTEM].1;
    let mut steps = vec![format!("Copy the folder to {place}/{name}, unless that is where it is.")];
    steps.extend(
        (!export.patch.is_empty()).then(|| format!("In the checkout, `git apply` its {PATCH}, and rebuild.")),
    );
    steps.push(format!("Run `{program} +set fs_gamedir {}`, and start a new campaign.", quoted(name)));
    steps
}

pub fn changes(export: &Export, title: &str, name: &str) -> String {
    let mut text =
        format!("# {}\n\nA mod for the campaign of UFO: Alien Invasion {}.\n", plain(title), export.version);
    text += "\n## To play it\n\n1. Copy this folder into the game's user folder, so that it is:\n";
    for (system, folder) in user_folders(export.version) {
        text += &format!("   - `{folder}/{}` on {system}\n", printable(name).replace('`', "'"));
    }
    let start = format!("+set fs_gamedir {}", quoted(name).replace('`', "'"));
    text += &format!(
        "2. Run `ufo {start}`, or on Debian and Ubuntu `ufoai {start}`.\n3. Start a new campaign.\n"
    );

    text += "\n## What it changes\n\n";
    let scripts = export.script_changes.iter().map(|it| {
        [format!("{}: {}", it.block, it.key), it.from.clone(), it.to.clone(), meaning(&it.subject)]
    });
    text += &table(scripts).unwrap_or_else(|| "No script is changed.\n".into());
    let constants = export
        .constants
        .iter()
        .map(|it| [it.name.into(), inline(&it.from), inline(&it.to), meaning(&it.key)]);
    if let Some(table) = table(constants) {
        let how = if export.patch.is_empty() {
            "edit them by hand".into()
        } else {
            format!("run `git apply {PATCH}`")
        };
        text += &format!(
            "\n## What needs a rebuilt game\n\nA mod cannot set these constants. In the game's source, {how}, and rebuild.\n\n{table}"
        );
    }
    text
}

fn quoted(name: &str) -> String {
    shlex::try_quote(&printable(name)).unwrap_or_default().into()
}

/// The first sentence about a key of the scenario.
fn meaning(key: &str) -> String {
    if key.ends_with(".team") {
        return "The aliens in a battle, as [from interest, fewest, most].".into();
    }
    let description = Key::find(key).map_or("", Key::description);
    description.split_inclusive(". ").next().unwrap_or_default().trim().into()
}

fn table(rows: impl Iterator<Item = [String; 4]>) -> Option<String> {
    let rows =
        String::from_iter(rows.map(|row| format!("| {} |\n", row.map(|cell| plain(&cell)).join(" | "))));
    (!rows.is_empty()).then(|| format!("| What | From | To | Meaning |\n|---|---|---|---|\n{rows}"))
}

/// Text that Markdown shows as it is.
fn plain(text: &str) -> String {
    let escaped = |c: char| if "\\|*<>[]`&#".contains(c) { format!("\\{c}") } else { c.into() };
    printable(&text.replace('\n', " ")).chars().map(escaped).collect()
}
