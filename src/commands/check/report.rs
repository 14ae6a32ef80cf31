//! The result of `check`. Each function takes the cases, one for each player and level, and at least one.

use serde_json::{Value, json};

use crate::campaign::Outcome;
use crate::commands::goals;
use crate::commands::scenario::report::{page_about, summary_about};
use crate::experiment::{Assessment, Ruling};
use crate::render::csv::Csv;
use crate::render::estimate::{PLAYED_ON, case_name, case_subtitle, join_remarks, survival, table};
use crate::render::number::{count, counted, percent, plain};
use crate::render::page::{Body, Cell, Medium, Page, Section};
use crate::scenario::Scenario;

pub type Case = (Scenario, Assessment);

pub fn page(cases: &[Case]) -> Page {
    let (scenario, assessment) = &cases[0];
    let mut page =
        page_about(scenario, format!("{} against its goals", scenario.name()), Some(assessment.runs()));
    for (scenario, assessment) in cases {
        let mut about = page_about(scenario, "", None);
        about.warnings.extend(goals::doubts(assessment));
        join_remarks(&mut page, about);
    }
    page.notes.push(PLAYED_ON.into());
    if cases.len() == 1 {
        let verdict = goals::misses(assessment).unwrap_or_else(|| match assessment.findings.len() {
            1 => "The goal is met.".into(),
            goals => format!("All {goals} goals are met."),
        });
        page.lead = vec![verdict, survival(&assessment.endings)];
        page.sections.push(goals::findings("Goals", assessment, None));
        let charts = goals::charts(&[("mean", assessment)], scenario.rules()).into_iter().enumerate();
        page.sections
            .extend(charts.map(|(at, chart)| if at == 0 { chart } else { chart.only_on(Medium::Web) }));
        return page;
    }
    page.subtitle = case_subtitle(scenario, cases.len());
    page.lead = vec![match cases.iter().filter(|case| !case.1.is_met()).count() {
        0 => format!("Every goal is met in all {} cases.", cases.len()),
        missed => format!("Goals are missed in {missed} of the {} cases.", cases.len()),
    }];
    page.sections.push(overview(cases));
    for (scenario, assessment) in cases {
        page.sections.push(goals::findings(case_name(scenario), assessment, None));
        let chart = goals::charts(&[("mean", assessment)], scenario.rules()).into_iter().next();
        page.sections.extend(chart.map(|chart| Section {
            title: format!("{}: {}", case_name(scenario), chart.title),
            ..chart.only_on(Medium::Web)
        }));
    }
    page
}

fn overview(cases: &[Case]) -> Section {
    let row = |(scenario, assessment): &Case| {
        let rulings = || assessment.findings.iter().map(|finding| finding.ruling());
        let [lost, won] = [Outcome::Lost, Outcome::Won].map(|it| percent(assessment.endings.share(it), 1));
        let met = rulings().filter(|ruling| ruling.is_met()).count();
        let met = format!("{met} of {}", counted(rulings().count() as u64, "goal"));
        let texts = [case_name(scenario), count(assessment.runs()), lost, won, met];
        texts
            .map(Cell::from)
            .into_iter()
            .chain([goals::verdict(rulings().max().unwrap_or(Ruling::Met))])
            .collect()
    };
    let titles = ["case", "#campaigns", "#lost", "#won", "#met", "verdict"];
    Section::new("Each case", Body::Table(table(titles, cases.iter().map(row).collect())))
}

/// A row for each goal, or for each month of one.
pub fn goals_csv(cases: &[Case]) -> String {
    let mut csv = Csv::new([
        "player",
        "difficulty",
        "goal",
        "month",
        "runs",
        "value",
        "low",
        "high",
        "met",
        "in_doubt",
    ]);
    for (scenario, assessment) in cases {
        let config = scenario.config();
        for finding in &assessment.findings {
            for (month, reading) in (finding.first_month..).zip(&finding.readings) {
                let month = if finding.readings.len() > 1 { month.to_string() } else { String::new() };
                let names =
                    [&config.player.name, &config.difficulty, &finding.goal.text, &month].map(String::clone);
                let figures =
                    [assessment.runs() as f64, reading.value, reading.interval[0], reading.interval[1]];
                let ruling = reading.ruling(finding.goal.target);
                let verdicts = [ruling.is_met(), ruling.is_in_doubt()].map(|it| it.to_string());
                csv.row(names.into_iter().chain(figures.map(plain)).chain(verdicts));
            }
        }
    }
    csv.finish()
}

/// `goals` has an entry for each goal in each case.
pub fn summary(cases: &[Case], page: &Page) -> Value {
    let (mut all_goals, mut all_cases) = (Vec::new(), Vec::new());
    for (scenario, assessment) in cases {
        let config = scenario.config();
        let mut case = json!({ "player": config.player.name, "difficulty": config.difficulty });
        let mut own = goals::summary(assessment);
        for mut goal in own
            .as_object_mut()
            .and_then(|own| own.shift_remove("goals"))
            .iter()
            .filter_map(Value::as_array)
            .flatten()
            .cloned()
        {
            goals::merge(&mut goal, case.clone());
            all_goals.push(goal);
        }
        goals::merge(&mut case, own);
        all_cases.push(case);
    }
    let mut summary = summary_about(&cases[0].0, "check", page);
    let (met, runs) =
        (cases.iter().all(|case| case.1.is_met()), cases.iter().map(|case| case.1.runs()).max());
    goals::merge(&mut summary, json!({ "met": met, "runs": runs, "goals": all_goals, "cases": all_cases }));
    summary
}
