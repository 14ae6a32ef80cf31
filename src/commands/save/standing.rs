//! Where a savegame lies among the simulated campaigns of each case.

use crate::commands::lineup::Lineup;
use crate::commands::plain_table::cells;
use crate::experiment::{Rank, Standing};
use crate::render::number::{counted, fixed, listed, percent};
use crate::render::page::{Cell, Page, Section, Tone};

/// A save is unusual if fewer campaigns than this are as far out.
const UNUSUAL: f64 = 0.05;

pub fn add(page: &mut Page, cases: &[Standing], lineup: &Lineup) {
    let (lead, section) = match cases {
        [] => return,
        [standing] => (verdict(standing), among_simulated(standing)),
        _ => (verdict_of_several(cases, lineup), among_several(cases, lineup)),
    };
    page.lead.push(lead);
    page.sections.push(section);
}

/// Which way a figure is unusual, if it is.
fn oddity(rank: &Rank) -> Option<&'static str> {
    [(rank.below, "high"), (rank.above, "low")]
        .into_iter()
        .find(|(share, _)| *share > 1.0 - UNUSUAL)
        .map(|(_, word)| word)
}

fn oddity_cell(rank: &Rank) -> Cell {
    oddity(rank).map_or("usual".into(), |word| Cell::toned(word, Tone::Doubtful))
}

fn verdict(standing: &Standing) -> String {
    let odd = standing.metrics.iter().filter_map(|(name, rank)| Some(format!("{} in {name}", oddity(rank)?)));
    match Vec::from_iter(odd) {
        odd if odd.is_empty() && standing.already_lost > 1.0 - UNUSUAL => {
            format!(
                "Its figures are ordinary for the player `{}`, who has usually lost by then.",
                standing.player
            )
        }
        odd if odd.is_empty() => format!("It is an ordinary campaign for the player `{}`.", standing.player),
        odd => format!(
            "For the player `{}` it is unusually {}. Try --players all.",
            standing.player,
            listed(&odd)
        ),
    }
}

fn among_simulated(standing: &Standing) -> Section {
    let rows = standing.metrics.iter().map(|(name, rank)| {
        let [save, p5, p50, p95] = [rank.save, rank.p5, rank.p50, rank.p95]
            .map(|it| fixed(it, if *name == "happiness" { 3 } else { 0 }));
        let mut row =
            cells([(*name).into(), save, p5, p50, p95, percent(rank.below, 0), percent(rank.above, 0)]);
        row.push(oddity_cell(rank));
        row
    });
    let columns = [":", "this save", "5%", "median", "95%", "have less", "have more", "it is"];
    Section::table("Among simulated campaigns", &columns, rows).caption(format!(
        "{} of {} on the same day, played by `{}`. {} were lost by then, and are played on.",
        counted(standing.runs, "campaign"),
        standing.scenario,
        standing.player,
        percent(standing.already_lost, 0),
    ))
}

fn verdict_of_several(cases: &[Standing], lineup: &Lineup) -> String {
    let is_ordinary = |case: &Standing| case.metrics.values().all(|rank| oddity(rank).is_none());
    let ordinary = lineup.seats.iter().zip(cases).filter(|(_, case)| is_ordinary(case));
    match Vec::from_iter(ordinary.map(|(seat, _)| seat)) {
        seats if seats.is_empty() => format!("It is unusual in each of the {} cases.", cases.len()),
        seats => format!("Its figures are ordinary for {}.", lineup.describe(&seats)),
    }
}

fn among_several(cases: &[Standing], lineup: &Lineup) -> Section {
    let rows = cases.iter().enumerate().map(|(place, case)| {
        let (name, lost) = (lineup.name(place).into(), percent(case.already_lost, 0).into());
        [name].into_iter().chain(case.metrics.values().map(oddity_cell)).chain([lost]).collect()
    });
    let columns = Vec::from_iter([":"].into_iter().chain(cases[0].metrics.keys().copied()).chain(["lost"]));
    Section::table("Among simulated campaigns", &columns, rows).caption(format!(
        "This save against {} of each case on the same day. Those that were lost by then are played on.",
        counted(cases[0].runs, "campaign")
    ))
}
