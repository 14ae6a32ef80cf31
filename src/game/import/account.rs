//! What an import read, ignored and assumed.

use indexmap::IndexMap;
use serde::Serialize;

use crate::error::Warning;
use crate::game::files::SOURCE_FOLDER;
use crate::game::reading::Remarks;
use crate::game::{Game, Version};

/// The kinds of block that are counted, with what a designer calls them.
const COUNTED: [(&str, &str); 7] = [
    ("campaign", "campaigns"),
    ("nation", "nations"),
    ("aircraft", "aircraft"),
    ("alienteam", "alien teams"),
    ("building", "buildings"),
    ("city", "cities"),
    ("mapdef", "battle maps"),
];

#[derive(Debug, Serialize)]
pub struct Account {
    pub game_version: String,
    pub read: Vec<String>,
    pub ignored: Vec<String>,
    pub assumed: Vec<String>,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

impl Account {
    pub(super) fn new(game: &Game, remarks: Remarks, has_masks: bool) -> Self {
        let mut ignored = vec![
            format!("{} blocks of other kinds, such as items, models and particles.", game.catalogue.skipped),
            "Rank bonuses, robots and the market's stock.".into(),
        ];
        ignored.extend(remarks.ignored);
        let mut warnings = game.warnings.clone();
        warnings.extend(&remarks.warnings);
        let mut assumed = about_the_program(game);
        if !remarks.missing_constants.is_empty() {
            let names = Vec::from_iter(remarks.missing_constants).join(", ");
            assumed.push(format!("The usual values of what the sources do not define: {names}."));
        }
        assumed.extend(remarks.assumed);
        Self {
            game_version: game
                .catalogue
                .stated_version
                .clone()
                .unwrap_or_else(|| game.catalogue.version().to_string()),
            read: read(game, has_masks),
            ignored,
            assumed,
            warnings: warnings.gravest_first(),
        }
    }
}

fn read(game: &Game, has_masks: bool) -> Vec<String> {
    let mut holders: IndexMap<_, usize> = IndexMap::new();
    game.files.scripts().for_each(|(_, file)| *holders.entry((file.owner, file.holder())).or_default() += 1);
    holders.sort_keys();
    let scripts = |count| if count == 1 { "1 script".into() } else { format!("{count} scripts") };
    let mut lines: Vec<String> = holders
        .into_iter()
        .map(|((_, holder), count)| format!("{} from {}", scripts(count), holder))
        .collect();
    let counts = COUNTED.map(|(kind, name)| format!("{name} ({})", game.catalogue.all(kind).count()));
    lines.push(format!("In them: {}.", counts.join(", ")));
    lines.extend(
        game.constants
            .as_ref()
            .map(|sources| format!("The constants in {SOURCE_FOLDER} (files: {}).", sources.files.len())),
    );
    lines.extend(has_masks.then(|| "The masks of nations, terrain, population and culture.".into()));
    lines
}

fn about_the_program(game: &Game) -> Vec<String> {
    let version = game.catalogue.version();
    let is_stated = game.catalogue.stated_version.as_deref().and_then(Version::parse).is_some();
    let cases = [
        (
            !is_stated,
            format!(
                "This is version {version}, by its keys: no `version` statement names one that is known."
            ),
        ),
        (
            game.constants.is_none(),
            format!(
                "The program's constants are those of {}, as only a source checkout holds them.",
                game.preset()
            ),
        ),
    ];
    cases.into_iter().filter(|(holds, _)| *holds).map(|(_, assumption)| assumption).collect()
}
