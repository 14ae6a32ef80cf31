//! `trials.csv`: a row for each point that the search played.

use crate::commands::goals::case_name;
use crate::experiment::{Finding, Tuning};
use crate::render::csv::Csv;
use crate::render::number::plain;

pub const NAME: &str = "trials.csv";

pub fn csv(tuning: &Tuning) -> String {
    let (space, trials) = (&tuning.space, || tuning.log.trials.values());
    let start = space.start();
    let was_tried = |knob: usize| !space.is_chosen || trials().any(|trial| trial.point[knob] != start[knob]);
    let (knobs, keys): (Vec<usize>, Vec<String>) = (space.settings(&start).enumerate())
        .filter(|(knob, _)| was_tried(*knob))
        .map(|(at, (lever, knob, _))| (at, lever.name_of(knob)))
        .unzip();
    let goals = tuning.before.iter().flat_map(|before| {
        before.findings.iter().map(|it| format!("{} [{}]", it.goal.text, case_name(&before.samples[it.case])))
    });
    let mut csv =
        Csv::new(["trial", "runs", "met", "miss"].map(String::from).into_iter().chain(keys).chain(goals));
    for (number, trial) in (1u64..).zip(trials()) {
        let (assessment, is_whole) = (&trial.assessment, trial.is_of_all_cases());
        let verdict = [assessment.is_met().to_string(), plain(trial.miss())]
            .map(|it| if is_whole { it } else { String::new() });
        let head = [number, trial.runs].map(|it| it.to_string()).into_iter().chain(verdict);
        let values = knobs.iter().map(|&knob| trial.point[knob].to_string());
        let figure =
            |it: &Finding| if trial.was_played[it.case] { it.worst().figure.value } else { f64::NAN };
        let figures = assessment.findings.iter().map(figure).map(plain);
        csv.row(head.chain(values).chain(figures));
    }
    csv.finish()
}
