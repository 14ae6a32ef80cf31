//! The result of `tune`.

mod file;

use serde_json::{Value, json};

pub use self::file::{Sources, tuned_toml};
use crate::commands::goals;
use crate::commands::scenario::report::{page_about, summary_about};
use crate::error::Warning;
use crate::experiment::{Knob, Tuned, Tuning};
use crate::render::estimate::{PLAYED_ON, add_new, survival, table};
use crate::render::number::{count, counted, listed};
use crate::render::page::{Body, Cell, Medium, Page, Section, Tone};

pub fn page(tuning: &Tuning, best: &Tuned) -> Page {
    let (original, assessment) = (tuning.original(), &best.assessment);
    let mut page =
        page_about(&best.scenario, format!("Tuning {}", original.name()), Some(original.config().runs));
    page.lead = vec![
        answer(tuning, best),
        format!("For the player `{}`, {}", original.config().player.name, survival(&assessment.endings)),
    ];
    page.notes.push(PLAYED_ON.into());
    if let [_, invalid @ (1..)] = tuning.counts {
        let points = counted(invalid as u64, "point");
        page.notes.push(format!("The search left out {points} at which the keys make no valid scenario."));
    }
    let warnings =
        out_of_reach(tuning, best).into_iter().chain(best.surge_warning()).chain(goals::doubts(assessment));
    add_new(&mut page.warnings, warnings);

    page.sections.push(keys(tuning, best));
    let title = match best.fresh_seed {
        Some(seed) => format!("Goals, in {} fresh campaigns (seed {seed})", count(assessment.runs())),
        None => "Goals, not confirmed on fresh campaigns".into(),
    };
    page.sections.push(goals::findings(title, assessment, tuning.before.as_ref()));
    let sides: Vec<_> =
        [("tuned", assessment)].into_iter().chain(tuning.before.as_ref().map(|it| ("before", it))).collect();
    let charts = goals::charts(&sides, best.scenario.rules()).into_iter().enumerate();
    page.sections.extend(charts.map(|(at, chart)| if at == 0 { chart } else { chart.only_on(Medium::Web) }));
    page
}

fn settings<'a>(tuning: &'a Tuning, best: &'a Tuned) -> impl Iterator<Item = (&'a Knob, f64)> {
    tuning.knobs().iter().zip(best.point.iter().copied())
}

fn answer(tuning: &Tuning, best: &Tuned) -> String {
    let changed = settings(tuning, best).filter(|(knob, value)| knob.original != *value);
    let changes = listed(&changed.map(|(knob, value)| format!("{} = {value}", knob.key)).collect::<Vec<_>>());
    let goals = if best.assessment.findings.len() == 1 { "the goal" } else { "the goals" };
    let point = if changes.is_empty() { "the scenario as it is" } else { &changes };
    match goals::misses(&best.assessment) {
        _ if best.fresh_seed.is_none() => format!("The best point so far is {point}."),
        None if changes.is_empty() => format!("No change is needed to meet {goals}."),
        None => format!("To meet {goals}, set {changes}."),
        Some(misses) => {
            format!("In these ranges {goals} cannot be met. The closest point is {point}, where {misses}")
        }
    }
}

fn out_of_reach(tuning: &Tuning, best: &Tuned) -> Option<Warning> {
    let at_an_end = settings(tuning, best).filter(|(knob, value)| [knob.low, knob.high].contains(value));
    let keys: Vec<String> = at_an_end.map(|(knob, _)| format!("`{}`", knob.key)).collect();
    let advice = match keys.is_empty() {
        true => "Widen the goals, or vary another key: `ufosim sensitivity` tells which ones matter.".into(),
        false => format!(
            "Widen the range of {}, where the search ended at a limit, or vary another key.",
            listed(&keys)
        ),
    };
    (best.fresh_seed.is_some() && !best.assessment.is_met())
        .then(|| Warning::new("tuned.toml holds the closest point, which does not meet the goals.", advice))
}

fn keys(tuning: &Tuning, best: &Tuned) -> Section {
    let row = |(knob, value): (&Knob, f64)| {
        let tone = if value == knob.original { Tone::Plain } else { Tone::Strong };
        let range = format!("{} to {}", knob.low, knob.high);
        vec![
            (&knob.key).into(),
            knob.original.to_string().into(),
            Cell::toned(value.to_string(), tone),
            range.into(),
        ]
    };
    let rows = settings(tuning, best).map(row).collect();
    Section::new("Keys", Body::Table(table(["key", "#before", "#tuned", "#range"], rows))).caption(format!(
        "The search played {} on shared seeds.",
        counted(tuning.counts[0].max(1) as u64, "point")
    ))
}

pub fn summary(tuning: &Tuning, best: &Tuned, page: &Page) -> Value {
    let value = |knob: &Knob, value: f64| {
        (knob.key.clone(), if knob.is_whole { json!(value as i64) } else { json!(value) })
    };
    let mut summary = summary_about(tuning.original(), "tune", page);
    summary["best"] = settings(tuning, best).map(|(knob, it)| value(knob, it)).collect();
    summary["original"] = tuning.knobs().iter().map(|knob| value(knob, knob.original)).collect();
    summary["points_played"] = tuning.counts[0].into();
    summary["confirmed_with_seed"] = best.fresh_seed.into();
    goals::merge(&mut summary, goals::summary(&best.assessment));
    summary["before"] = tuning.before.as_ref().map(goals::summary).into();
    summary
}
