//! The result of `sensitivity`.

use serde_json::{Value, json};

use crate::commands::scenario::report::{page_about, summary_about};
use crate::experiment::{Effect, Sensitivity};
use crate::render::csv::Csv;
use crate::render::estimate::{Digits, PLAYED_ON, table};
use crate::render::number::{counted, listed, percent, plain};
use crate::render::page::{Bar, Body, Cell, Page, Section, Tone};

const FIGURES: [&str; 10] =
    ["value", "from", "to", "effect", "se", "low", "high", "elasticity", "lost_from", "lost_to"];

/// `metric` is the quantity as it was asked for.
pub fn page(study: &Sensitivity, metric: &str, top: usize) -> Page {
    let scenario = &study.scenario;
    let title = format!("What moves {metric} in {}", scenario.name());
    let mut page = page_about(scenario, title, Some(scenario.config().runs));
    page.notes.push(PLAYED_ON.into());
    let shown: Vec<&Effect> = study.effects.iter().take(top).filter(|effect| !is_nil(effect)).collect();
    let digits = match (study.quantity.statistic(), shown.first()) {
        (None, _) => Digits::SHARE,
        (_, first) => first.map_or(Digits::of(0.0, 0.0), |it| Digits::of(it.change.mean, it.change.margin())),
    };
    let told = |effect: &Effect| digits.change(effect.change.mean) + &digits.margin(effect.change.margin());

    let leaders = shown.iter().filter(|effect| is_clear(effect)).take(3);
    let leaders: Vec<String> =
        leaders.map(|it| format!("{} ({} from {})", it.nudge.key, told(it), ends(it))).collect();
    let keys = counted(study.effects.len() as u64, "key");
    page.lead.push(match leaders.is_empty() {
        true => format!("Of {keys}, none has an effect on `{metric}` that can be told from noise."),
        false => format!("Of {keys}, `{metric}` moves most with {}.", listed(&leaders)),
    });
    page.lead.extend(study.base.map(|(base, lost)| {
        let own =
            if study.quantity.statistic().is_some() { Digits::of(base.mean, base.margin()) } else { digits };
        let value = own.value(base.mean) + &own.margin(base.margin());
        format!("With nothing changed it is {value}, and {} of campaigns are lost.", percent(lost, 1))
    }));
    if shown.is_empty() {
        return page;
    }

    let bar = |effect: &&Effect| Bar {
        label: effect.nudge.key.clone(),
        value: effect.change.mean,
        interval: Some(effect.change.interval()).filter(|ends| ends[0].is_finite()),
        text: told(effect),
    };
    let row = |effect: &&Effect| {
        let lost = format!("{} to {}", percent(effect.lost[0], 1), percent(effect.lost[1], 1));
        let (mark, tone) = if is_clear(effect) { ("", Tone::Plain) } else { ("~ ", Tone::Faint) };
        let texts = [effect.nudge.key.clone(), ends(effect), format!("{mark}{}", told(effect)), lost];
        texts.map(|text| Cell::toned(text, tone)).into()
    };
    let nil = study.effects.iter().filter(|effect| is_nil(effect)).count();
    let caption = format!(
        "The effect is that of moving the key from the first value to the second. ± gives its 95% interval, and ~ marks what cannot be told from noise. {} changed nothing in any campaign that was played.",
        counted(nil as u64, "key")
    );
    let details =
        table(["key", "#moved from", "#effect", "#campaigns lost"], shown.iter().map(row).collect());
    page.sections = vec![
        Section::new(format!("The effect on {metric}"), Body::Bars(shown.iter().map(bar).collect())),
        Section::new("The same keys in figures", Body::Table(details)).caption(caption),
    ];
    page
}

fn ends(effect: &Effect) -> String {
    format!("{} to {}", effect.nudge.ends[0], effect.nudge.ends[1])
}

fn is_clear(effect: &Effect) -> bool {
    effect.change.mean.abs() > effect.change.margin()
}

fn is_nil(effect: &Effect) -> bool {
    effect.change.runs == 0 || effect.change.mean == 0.0 && effect.change.sd == 0.0
}

/// By [`FIGURES`]. The elasticity is the quantity's change in percent for each percent of the key.
fn figures(study: &Sensitivity, effect: &Effect) -> [f64; 10] {
    let (change, value, [from, to]) = (effect.change, effect.nudge.value, effect.nudge.ends);
    let ([low, high], base) = (change.interval(), study.base.map_or(f64::NAN, |base| base.0.mean));
    let elasticity = if value == 0.0 { f64::NAN } else { change.mean / base * value / (to - from) };
    [value, from, to, change.mean, change.se, low, high, elasticity, effect.lost[0], effect.lost[1]]
}

pub fn csv(study: &Sensitivity) -> String {
    let mut csv = Csv::new(["key", "runs"].into_iter().chain(FIGURES).chain(["clear"]));
    for effect in &study.effects {
        let start = [effect.nudge.key.clone(), effect.change.runs.to_string()];
        csv.row(
            start.into_iter().chain(figures(study, effect).map(plain)).chain([is_clear(effect).to_string()]),
        );
    }
    csv.finish()
}

pub fn summary(study: &Sensitivity, metric: &str, page: &Page) -> Value {
    let entry = |effect: &Effect| {
        let start = [
            ("key", json!(effect.nudge.key)),
            ("runs", json!(effect.change.runs)),
            ("clear", json!(is_clear(effect))),
        ];
        start
            .into_iter()
            .chain(FIGURES.into_iter().zip(figures(study, effect).map(Value::from)))
            .collect::<Value>()
    };
    let mut summary = summary_about(&study.scenario, "sensitivity", page);
    summary["runs"] = study.scenario.config().runs.into();
    summary["metric"] = metric.into();
    summary["base"] =
        study.base.map(|(base, lost)| json!({ "value": base.mean, "se": base.se, "lost": lost })).into();
    summary["keys"] = study.effects.iter().map(entry).collect();
    summary
}
