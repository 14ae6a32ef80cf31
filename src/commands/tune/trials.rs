//! `trials.csv`: a row for each point that the search played.

use crate::commands::goals::case_name;
use crate::experiment::Tuning;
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
        let assessment = &trial.assessment;
        let head = [
            number.to_string(),
            assessment.runs().to_string(),
            assessment.is_met().to_string(),
            plain(trial.miss()),
        ];
        let values = knobs.iter().map(|&knob| trial.point[knob].to_string());
        let figures = assessment.findings.iter().map(|finding| plain(finding.worst().figure.value));
        csv.row(head.into_iter().chain(values).chain(figures));
    }
    csv.finish()
}
