//! What `tune` says.

use crate::commands::goals;
use crate::error::Warning;
use crate::experiment::{Conflict, Knob, Lever, Space, Tuned, Tuning};
use crate::render::estimate::{add_new, table};
use crate::render::number::{all_of, count, counted, listed};
use crate::render::page::{Body, Cell, Page, Section, Tone};
use crate::scenario::Scenario;
use crate::scenario::edit::Operation;
use crate::scenario::facts::Reach;

/// More changes than this are left to the table.
const MOST_IN_A_SENTENCE: usize = 3;

pub fn page(scenario: &Scenario, tuning: &Tuning, best: &Tuned) -> Page {
    let (assessment, space) = (&best.assessment, &*tuning.space);
    let mut page =
        goals::page_for(scenario, &tuning.brief, assessment, format!("Tuning {}", scenario.name()));
    page.lead = vec![answer(tuning, best)];
    page.lead.extend(tuning.conflicts.iter().map(conflict));
    page.lead.extend(tuning.with_a_rebuild.iter().map(|tuned| rebuild(space, tuned)));
    page.lead.extend(goals::survival(assessment));
    page.notes.extend(notes(tuning, best));
    add_new(&mut page.warnings, warnings(tuning, best));
    page.warnings
        .extend(goals::doubts(assessment).filter(|_| best.fresh_seed.is_some() && assessment.is_met()));

    page.sections.extend(keys(tuning, best));
    page.sections.extend(goals::overview(&tuning.brief, assessment));
    let title = match best.fresh_seed {
        Some(seed) => format!("Goals, in {} fresh campaigns (seed {seed})", count(assessment.campaigns())),
        None => "Goals, not confirmed on fresh campaigns".into(),
    };
    page.sections.push(goals::findings(title, assessment, tuning.before.as_ref()));
    let before = tuning.before.as_ref().map(|before| ("before", before));
    page.sections.extend(goals::charts(&Vec::from_iter([("tuned", assessment)].into_iter().chain(before))));
    page
}

fn moved<'a>(space: &'a Space, tuned: &'a Tuned) -> impl Iterator<Item = &'a Lever> {
    space.levers.iter().filter(|lever| space.moves(lever, &tuned.point))
}

fn quoted<'a>(levers: impl Iterator<Item = &'a Lever>) -> String {
    listed(&Vec::from_iter(
        levers.map(|lever| format!("`{}`", lever.name.trim_end_matches(['*', '+', '-', '/']))),
    ))
}

/// "set a = 1 and b = 2", or "change `a` and `b`". None if nothing changes.
fn instruction(space: &Space, tuned: &Tuned) -> Option<String> {
    let changed = space.settings(&tuned.point).filter(|(_, knob, value)| knob.original != *value);
    let changes = Vec::from_iter(changed.map(|(_, knob, value)| {
        let (mut edit, level) = (knob.edit(value), knob.handle.level.iter().map(|it| format!(" on {it}")));
        edit.handle.level = None;
        format!("{edit}{}", String::from_iter(level))
    }));
    match changes.len() {
        0 => None,
        1..=MOST_IN_A_SENTENCE => Some(format!("set {}", listed(&changes))),
        _ => Some(format!("change {}", quoted(moved(space, tuned)))),
    }
}

fn answer(tuning: &Tuning, best: &Tuned) -> String {
    let goals = match tuning.brief.goal_count() {
        1 => "the goal".into(),
        goals => format!("{} goals", all_of(goals)),
    };
    let bounds = match tuning.only {
        _ if !tuning.space.is_chosen => " in these ranges",
        Some(Reach::Mod) => " with a mod",
        Some(_) => " with a mod and a rebuild",
        None => "",
    };
    match (goals::misses(&best.assessment), instruction(&tuning.space, best)) {
        (_, None) if best.fresh_seed.is_none() => "The best so far is to change nothing.".into(),
        (_, Some(changes)) if best.fresh_seed.is_none() => format!("The best so far is to {changes}."),
        (None, None) => format!("No change is needed to meet {goals}."),
        (None, Some(changes)) => format!("To meet {goals}, {changes}."),
        (Some(misses), changes) => {
            let changes = changes.unwrap_or_else(|| "change nothing".into());
            format!(
                "The search found no way to meet {goals}{bounds}. The closest is to {changes}: then {misses}"
            )
        }
    }
}

fn conflict(Conflict { claims, alone }: &Conflict) -> String {
    let assessment = &alone.assessment;
    let findings = Vec::from_iter(claims.iter().map(|&claim| &assessment.findings[claim]));
    let first = goals::claim(assessment, findings[0]);
    let rivals = findings[1..].iter().map(|finding| goals::claim(assessment, finding));
    match listed(&Vec::from_iter(findings[1..].iter().map(|finding| goals::value(finding)))) {
        values if values.is_empty() => {
            format!("{first} is out of reach even alone: the nearest is {}.", goals::value(findings[0]))
        }
        values => format!(
            "{first} conflicts with {}. It can be met, but then the {} at {values}.",
            listed(&Vec::from_iter(rivals)),
            if claims.len() == 2 { "other stands" } else { "others stand" }
        ),
    }
}

fn rebuild(space: &Space, tuned: &Tuned) -> String {
    match (goals::misses(&tuned.assessment), instruction(space, tuned)) {
        (None, Some(changes)) => format!("A rebuild would do: {changes}. `--only rebuild` writes that."),
        (misses, _) => format!("A rebuild would not do either. At best, {}", misses.unwrap_or_default()),
    }
}

fn notes(tuning: &Tuning, best: &Tuned) -> impl Iterator<Item = String> {
    let (space, cases) = (&tuning.space, &tuning.brief.cases);
    let has_goals = |level: &String| cases.iter().any(|case| case.config().difficulty == *level);
    let has_other_levels = !cases[0].stack().levels().keys().all(has_goals);
    let is_shared = |lever: &&Lever| {
        has_other_levels
            && lever.reach <= Reach::Rebuild
            && space.knobs[lever.knobs.start].handle.level.is_none()
    };
    let shared = quoted(moved(space, best).filter(is_shared));
    let invalid = tuning.log.invalid.len() as u64;
    [
        (!shared.is_empty())
            .then(|| format!("The change to {shared} is for all levels, those without goals too.")),
        (invalid > 0 && !space.is_chosen).then(|| {
            format!(
                "The search left out {} at which the keys make no valid scenario.",
                counted(invalid, "point")
            )
        }),
    ]
    .into_iter()
    .flatten()
}

fn warnings(tuning: &Tuning, best: &Tuned) -> impl Iterator<Item = Warning> {
    let space = &tuning.space;
    let at_an_end = |lever: &&Lever| {
        lever.knobs.clone().any(|it| [space.knobs[it].low, space.knobs[it].high].contains(&best.point[it]))
    };
    let advice = match quoted(
        space.levers.iter().filter(|it| !space.is_chosen || space.moves(it, &best.point)).filter(at_an_end),
    ) {
        keys if keys.is_empty() && space.is_chosen => "Widen the goals that conflict.".into(),
        keys if keys.is_empty() => {
            "Widen the goals, or leave out --vary to let the search choose the keys.".into()
        }
        keys => format!(
            "Widen the range of {keys} with --vary, where the search ended at a limit, or widen the goals."
        ),
    };
    let is_missed = best.fresh_seed.is_some() && !best.assessment.is_met();
    let missed = is_missed
        .then(|| Warning::new("tuned.toml holds the closest point, which does not meet the goals.", advice));
    let crossed = quoted(space.levers.iter().filter(|lever| space.crosses(lever, &best.point)));
    let crossed = (!crossed.is_empty()).then(|| {
        Warning::new(
            format!("The levels are no longer in order in {crossed}."),
            "Tune them together with --difficulties all, or move them all with an edit: --vary 'KEY+=LOW..HIGH'.",
        )
    });
    missed.into_iter().chain(crossed).chain(tuning.surge_warning(best))
}

fn keys(tuning: &Tuning, best: &Tuned) -> Option<Section> {
    let space = &tuning.space;
    let row = |(lever, knob, value): (&Lever, &Knob, f64)| {
        let sign = match knob.handle.operation {
            Operation::Set => "",
            Operation::Add => "+ ",
            Operation::Subtract => "- ",
            Operation::Multiply => "× ",
            Operation::Divide => "÷ ",
        };
        let tone = if value == knob.original { Tone::Plain } else { Tone::Strong };
        vec![
            knob.handle.pattern.clone().into(),
            knob.handle.level.as_deref().unwrap_or("all").into(),
            format!("{sign}{}", knob.original).into(),
            Cell::toned(format!("{sign}{value}"), tone),
            format!("{} to {}", knob.low, knob.high).into(),
            lever.reach.to_string().into(),
        ]
    };
    let shown = space.settings(&best.point).filter(|it| !space.is_chosen || space.moves(it.0, &best.point));
    let rows = Vec::from_iter(shown.map(row));
    let (points, campaigns) = (counted(tuning.log.trials.len() as u64, "point"), count(tuning.log.campaigns));
    let caption = if best.fresh_seed.is_some() {
        format!("The search played {points}, in {campaigns} campaigns.")
    } else {
        String::new()
    };
    let titles = ["key", "level", "#before", "#tuned", "#range", "reach"];
    (!rows.is_empty()).then(|| Section::new("Keys", Body::Table(table(titles, rows))).caption(caption))
}
