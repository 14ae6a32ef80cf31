//! The cases of a request, checked before any is played, and how a result speaks of several.

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::about::About;
use crate::error::{Result, Warning};
use crate::experiment::{Case, Cases};
use crate::render::estimate::{add_new, grid};
use crate::render::number::{counted, listed};
use crate::render::page::{Body, Cell, Page, Section};
use crate::scenario::metric::Metric;
use crate::scenario::{Files, Scenario, Stack};

/// Only the first case's scenario is kept, so that memory does not grow with their number.
pub struct Lineup {
    pub first: Scenario,
    pub cases: Vec<Case>,
    pub seats: Vec<Seat>,
    /// Those of any case, by name. A player with fewer bases, for one, lacks some.
    pub metrics: IndexMap<String, Metric>,
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
    stack: Stack,
}

/// Who plays a case, and on which level.
#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub player: String,
    pub level: String,
    is_human: bool,
}

/// An entry of a result's `cases[]`.
#[derive(Serialize)]
pub struct OfCase<T> {
    player: String,
    difficulty: String,
    #[serde(flatten)]
    pub figures: T,
}

/// With one case, the top level of a result says it all.
pub fn are_not_several<T>(cases: &[T]) -> bool {
    cases.len() < 2
}

impl Lineup {
    pub fn new(cases: &Cases, stack: Stack) -> Result<Self> {
        let cases = cases.list(&stack)?;
        let first = cases[0].apply(&stack, Files::here())?.build()?;
        let (seats, metrics, inputs, warnings) = Default::default();
        let mut lineup = Self { first, cases, seats, metrics, inputs, stack, warnings };
        for place in 0..lineup.cases.len() {
            let scenario = lineup.scenario(place)?;
            let (config, case) = (scenario.config(), &lineup.cases[place]);
            // Two files may extend one player, and so share a name.
            let is_taken = |(other, seat): (&Case, &Seat)| {
                other.player != case.player && seat.player == config.player.name
            };
            let player = match &case.player {
                Some(path) if lineup.cases.iter().zip(&lineup.seats).any(is_taken) => path,
                _ => &config.player.name,
            };
            let (player, level) = (player.clone(), config.difficulty.clone());
            lineup.seats.push(Seat { player, level, is_human: config.player.assumed });
            lineup.metrics.extend(scenario.rules().metrics.iter().map(|it| (it.name.clone(), it.clone())));
            add_new(&mut lineup.inputs, scenario.inputs());
            add_new(&mut lineup.warnings, scenario.warnings());
        }
        Ok(lineup)
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub fn scenario(&self, place: usize) -> Result<Scenario> {
        if place == 0 {
            Ok(self.first.clone())
        } else {
            self.cases[place].apply(&self.stack, Files::here())?.build()
        }
    }

    /// What `play` makes of each case in turn.
    pub fn each<T>(&self, play: impl Fn(&Scenario) -> Result<T>) -> Result<Vec<OfCase<T>>> {
        let of_case = |(place, seat): (usize, &Seat)| {
            let figures = play(&self.scenario(place)?)?;
            Ok(OfCase { player: seat.player.clone(), difficulty: seat.level.clone(), figures })
        };
        self.seats.iter().enumerate().map(of_case).collect()
    }

    /// The campaigns of all cases.
    pub fn runs(&self) -> u64 {
        self.len() as u64 * self.first.config().runs
    }

    /// The layers of each case.
    pub fn stacks(&self) -> impl Iterator<Item = Result<Stack>> {
        self.cases.iter().map(|case| case.apply(&self.stack, Files::here()))
    }

    /// The columns that tell the cases apart in a file which has them only if there are several.
    pub fn titles(&self) -> Vec<String> {
        if self.len() > 1 { vec!["player".into(), "difficulty".into()] } else { Vec::new() }
    }

    /// A case's cells in those columns.
    pub fn cells(&self, place: usize) -> Vec<String> {
        let Seat { player, level, .. } = &self.seats[place];
        if self.len() > 1 { vec![player.clone(), level.clone()] } else { Vec::new() }
    }

    /// As much of "novice on easy" as tells a case from the others.
    pub fn name(&self, place: usize) -> String {
        let Seat { player, level, .. } = &self.seats[place];
        match [
            self.seats.iter().all(|it| it.player == *player),
            self.seats.iter().all(|it| it.level == *level),
        ] {
            [_, true] => player.clone(),
            [true, false] => level.clone(),
            [false, false] => format!("{player} on {level}"),
        }
    }

    /// `text`, with its case if there are several.
    pub fn with_case(&self, place: usize, text: String) -> String {
        if self.len() > 1 { format!("{text} ({})", self.name(place)) } else { text }
    }

    /// A row for each player and a column for each level. `cells` are those of the cases in turn.
    pub fn grid(&self, title: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Section {
        let cells = self.seats.iter().zip(cells).map(|(seat, cell)| (&*seat.player, &*seat.level, cell));
        Section::new(title, Body::Table(grid(cells)))
    }

    /// A page with the facts that hold for all cases and all values of the `varied` keys, and one note on the players.
    pub fn page(&self, about: &About, title: String, varied: &[&str]) -> Page {
        let distinct =
            |name: fn(&Seat) -> &String| self.seats.iter().map(name).collect::<IndexSet<_>>().len();
        let axes = [
            ("player", "player", distinct(|it| &it.player)),
            ("difficulty", "level", distinct(|it| &it.level)),
        ];
        let axes = axes.into_iter().filter(|axis| axis.2 > 1);
        let mut page =
            about.page_varying(title, &[varied, &Vec::from_iter(axes.clone().map(|it| it.0))].concat());
        let counts = axes.map(|(_, noun, count)| counted(count as u64, noun));
        page.subtitle = Vec::from_iter(counts.chain([page.subtitle])).join(", ");
        let humans: IndexSet<_> =
            self.seats.iter().filter(|it| it.is_human).map(|it| format!("`{}`", it.player)).collect();
        if distinct(|it| &it.player) > 1 && !humans.is_empty() {
            let names = listed(&Vec::from_iter(humans));
            page.notes.push(format!(
                "The habits of {names} are assumptions: little is known of how people really play."
            ));
        }
        page.warnings.clone_from(&self.warnings);
        page
    }

    /// Whether the human players agree, if several played. `verdicts` has a phrase for each case in turn.
    pub fn for_humans<T: Into<String>>(&self, verdicts: impl IntoIterator<Item = T>) -> Option<String> {
        let mut groups = IndexMap::<String, Vec<&Seat>>::new();
        for (seat, verdict) in self.seats.iter().zip(verdicts).filter(|it| it.0.is_human) {
            groups.entry(verdict.into()).or_default().push(seat);
        }
        let players: IndexSet<_> = groups.values().flatten().map(|seat| seat.player.as_str()).collect();
        let told =
            |(verdict, seats): (&String, &Vec<&Seat>)| format!("{verdict} for {}", self.describe(seats));
        match groups.len() {
            _ if players.len() < 2 => None,
            1 => Some(format!("This holds for all the human players: {}.", told(groups.first()?))),
            _ => {
                let parts = Vec::from_iter(groups.iter().map(told)).join("; ");
                Some(format!("No one answer holds for all the human players: {parts}."))
            }
        }
    }

    /// Some of the cases in few words: "novice, and expert on easy and hard".
    pub fn describe(&self, some: &[&Seat]) -> String {
        let mut levels = IndexMap::<&str, Vec<&str>>::new();
        some.iter().for_each(|seat| levels.entry(&seat.player).or_default().push(&seat.level));
        let mut players = IndexMap::<Vec<&str>, Vec<&str>>::new();
        levels.into_iter().for_each(|(player, levels)| players.entry(levels).or_default().push(player));
        let told = |(levels, players): (&Vec<&str>, &Vec<&str>)| match self
            .seats
            .iter()
            .filter(|seat| seat.player == players[0])
            .count()
            == levels.len()
        {
            true => listed(players),
            false
                if players.len() * levels.len()
                    == self.seats.iter().filter(|it| levels.contains(&it.level.as_str())).count() =>
            {
                listed(levels)
            }
            false => format!("{} on {}", listed(players), listed(levels)),
        };
        Vec::from_iter(players.iter().map(told)).join(", and ")
    }
}
