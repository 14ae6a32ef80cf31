//! `--baseline`: what changed in the game's files, and what each change has to do with the misses.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use crate::commands::flags::ScenarioFlags;
use crate::commands::game_flags::HOW_TO_NAME_A_GAME;
use crate::commands::goals::{self, Verdicts};
use crate::error::{Error, Result};
use crate::experiment::{Assessment, Brief, Examination, MOST_SUSPECTS, Part, Runner, Versions};
use crate::game::changes::Change;
use crate::render::estimate::clipped;
use crate::render::number::{counted, first_few, percent};
use crate::render::page::{Cell, Page, Section, Tone};

/// A table has this many rows. The JSON has all.
const MOST_ROWS: usize = 100;
const LONGEST_VALUE: usize = 40;

/// The work on a baseline, before it is played.
pub struct Baseline {
    changes: Vec<Change>,
    examination: Examination,
}

#[derive(Serialize)]
pub struct Account {
    changes: Vec<Entry>,
    baseline: Verdicts,
    #[serde(skip)]
    pub before: Assessment,
    #[serde(skip)]
    has_too_many_suspects: bool,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    change: Change,
    /// Whether some case of the goals feels it.
    played: bool,
    misses: Vec<Miss>,
}

#[derive(Serialize)]
struct Miss {
    goal: String,
    player: String,
    difficulty: String,
    effect: f64,
    share: Option<f64>,
    within_noise: bool,
    #[serde(skip)]
    claim: usize,
}

impl Baseline {
    /// `flags` gave the brief `new`, and `brief` gives it under others.
    pub fn read(
        path: &Path,
        flags: &ScenarioFlags,
        new: &Brief,
        brief: impl Fn(&ScenarioFlags) -> Result<Brief>,
    ) -> Result<Self> {
        let old = ScenarioFlags { game: flags.game.baseline(path), ..flags.clone() };
        let Some((new_game, old_game)) = flags.game.load()?.zip(old.game.load()?) else {
            return Err(Error::input("a baseline needs a game to be held against")
                .at("--baseline")
                .help(HOW_TO_NAME_A_GAME));
        };
        let names =
            |brief: &Brief| Vec::from_iter(brief.cases.iter().map(|case| case.config().difficulty.clone()));
        let before = brief(&old)?;
        if names(&before) != names(new) {
            return Err(Error::input("the goals are for other levels in the baseline than in the game")
                .at("--baseline")
                .help("name levels that both have"));
        }
        Ok(Self { changes: new_game.changes_from(&old_game)?, examination: Examination::new(before)? })
    }

    pub fn play(
        mut self,
        new: &Brief,
        found: &Assessment,
        runner: &Runner,
        announce: &dyn Fn(u64),
    ) -> Result<Account> {
        let runs = new.cases[0].config().runs;
        self.examination.settle(runner, runs, runs, announce)?;
        let (before, versions) =
            (self.examination.assessment(), Versions { old: &self.examination.brief, new });
        let moves = Vec::from_iter(self.changes.iter().map(|change| &change.moves[..]));
        let parts = versions.blame(&moves, found, runner, announce)?;
        let has_too_many_suspects = parts.is_none();
        let miss = |Part { claim, effect, share, is_noise }| {
            let (finding, sample) = (&found.findings[claim], &found.samples[found.findings[claim].case]);
            let [goal, player, difficulty] =
                [&finding.goal.text, &sample.player, &sample.level].map(String::clone);
            Miss { goal, player, difficulty, effect, share, within_noise: is_noise, claim }
        };
        let parts = parts.into_iter().flatten().chain(std::iter::repeat_with(Vec::new));
        let entry = |(change, parts): (Change, Vec<Part>)| Entry {
            played: versions.plays(&change.moves),
            misses: parts.into_iter().map(miss).collect(),
            change,
        };
        let changes = self.changes.into_iter().zip(parts).map(entry).collect();
        Ok(Account { changes, baseline: Verdicts::new(&before), before, has_too_many_suspects })
    }
}

impl Entry {
    fn place(&self) -> String {
        match self.change.line {
            0 => self.change.file.clone(),
            line => format!("{}:{line}", self.change.file),
        }
    }

    fn named(&self) -> String {
        format!("`{}` ({})", clipped(&self.change.key, 2 * LONGEST_VALUE), self.place())
    }

    fn step(&self) -> String {
        let shown = |value: &Value| match value {
            Value::Null => "none".into(),
            Value::String(text) => clipped(text, LONGEST_VALUE),
            other => clipped(&other.to_string(), LONGEST_VALUE),
        };
        format!("{} → {}", shown(&self.change.from), shown(&self.change.to))
    }
}

impl Account {
    /// Adds its part of the verdict to the lead, and its tables after the others.
    pub fn tell(&self, found: &Assessment, page: &mut Page) {
        let causes = self.causes();
        let first_miss = found.findings.iter().position(|finding| !finding.ruling().is_met());
        page.lead.extend(first_miss.and_then(|claim| self.main_cause(claim, &causes)));
        let unjudged = [
            self.sentence(|it| !it.change.modelled, "not modelled"),
            self.sentence(
                |it| it.change.modelled && !it.played,
                "for no case of these goals, or set by the scenario itself",
            ),
        ];
        page.lead.extend(match (self.changes.len(), unjudged) {
            (0, _) => vec!["Nothing differs from the baseline.".into()],
            (all, [None, None]) => {
                vec![format!("The verdict covers {}, and there is no other.", counted(all as u64, "change"))]
            }
            (_, unjudged) => unjudged.into_iter().flatten().collect(),
        });
        if self.has_too_many_suspects {
            page.notes.push(format!(
                "With over {MOST_SUSPECTS} changes in play, their shares of the misses are not worked out."
            ));
        }
        page.sections.extend(shares(found, &causes).into_iter().chain(self.table()));
    }

    /// Miss by miss, and the largest share first.
    fn causes(&self) -> Vec<(&Entry, &Miss)> {
        let mut all = Vec::from_iter(
            self.changes.iter().flat_map(|entry| entry.misses.iter().map(move |it| (entry, it))),
        );
        let size = |miss: &Miss| miss.share.unwrap_or(0.0);
        all.sort_by(|a, b| a.1.claim.cmp(&b.1.claim).then(size(b.1).total_cmp(&size(a.1))));
        all
    }

    fn main_cause(&self, claim: usize, causes: &[(&Entry, &Miss)]) -> Option<String> {
        let before = &self.before.findings[claim];
        let earlier = (!before.ruling().is_met())
            .then(|| format!("The baseline misses it too, with {}.", goals::value(before)));
        let main = causes.iter().find(|(_, miss)| miss.claim == claim && !miss.within_noise).and_then(
            |(entry, miss)| {
                let share = percent(miss.share?, 0);
                Some(format!(
                    "The main cause is {}, {}, with {share} of the move from the baseline.",
                    entry.named(),
                    entry.step()
                ))
            },
        );
        Some(Vec::from_iter(earlier.into_iter().chain(main)).join(" ")).filter(|it| !it.is_empty())
    }

    /// Names the changes that pass `test`, which are all `why`.
    fn sentence(&self, test: impl Fn(&Entry) -> bool, why: &str) -> Option<String> {
        let all = Vec::from_iter(self.changes.iter().filter(|entry| test(entry)));
        let names = first_few(all.iter().map(|entry| entry.named()));
        let (count, (are, them)) = (
            counted(all.len() as u64, "change"),
            if all.len() == 1 { ("is", "it") } else { ("are", "them") },
        );
        (!all.is_empty())
            .then(|| format!("{count} {are} {why}, so the verdict says nothing of {them}: {names}."))
    }

    fn table(&self) -> Option<Section> {
        let row = |entry: &Entry| {
            let judged = match (entry.change.modelled, entry.played) {
                (false, _) => Cell::toned("NOT MODELLED", Tone::Doubtful),
                (_, false) => Cell::toned("not played", Tone::Doubtful),
                _ => "yes".into(),
            };
            vec![
                entry.place().into(),
                clipped(&entry.change.key, 2 * LONGEST_VALUE).into(),
                entry.step().into(),
                judged,
            ]
        };
        let mut in_order = Vec::from_iter(&self.changes);
        in_order.sort_by_key(|entry| !entry.played);
        let rows = Vec::from_iter(in_order.into_iter().take(MOST_ROWS).map(row));
        let section =
            Section::table("Changes from the baseline", &["place:", "key:", "change:", "judged:"], rows);
        (!self.changes.is_empty()).then(|| section.caption(rest(self.changes.len())))
    }
}

fn shares(found: &Assessment, causes: &[(&Entry, &Miss)]) -> Option<Section> {
    let row = |(at, (entry, miss)): (usize, &(&Entry, &Miss))| {
        let (finding, is_repeat) =
            (&found.findings[miss.claim], at > 0 && causes[at - 1].1.claim == miss.claim);
        let share = match miss.share {
            _ if miss.within_noise => Cell::toned("within noise", Tone::Faint),
            share => percent(share.unwrap_or(f64::NAN), 0).into(),
        };
        let goal = if is_repeat { String::new() } else { goals::claim(found, finding) };
        vec![goal.into(), entry.named().into(), goals::digits(finding).change(miss.effect).into(), share]
    };
    let rows = Vec::from_iter(causes.iter().enumerate().take(MOST_ROWS).map(row));
    let caption = "An effect is the mean of making the change alone and of undoing it alone. Its share is of the whole move from the baseline.";
    let section =
        Section::table("Each change's share of each miss", &["miss:", "change:", "effect", "share"], rows);
    (!causes.is_empty()).then(|| section.caption(format!("{caption} {}", rest(causes.len())).trim_end()))
}

fn rest(rows: usize) -> String {
    if rows > MOST_ROWS { format!("summary.json has {} more.", rows - MOST_ROWS) } else { String::new() }
}
