//! How an invasion ends, for people, scripts and spreadsheets.

use std::path::Path;

use serde::Serialize;

use crate::commands::command::{Answer, File};
use crate::commands::odds::dice::{choices_table, game, rules_in_words};
use crate::commands::odds::words::{self, Digits, MAX_DRAWN, Search};
use crate::error::Result;
use crate::odds::risk::{Choice, March, Plan, Stage};
use crate::odds::{Chance, Odds, Verdict};
use crate::render::csv::Csv;
use crate::render::number::{count, counted};
use crate::render::page::{Axis, Body, Cell, Chart, Page, Section, Series};
use crate::render::svg;

pub const FILES: [&str; 3] = ["losses.csv", "losses.svg", "territories.csv"];
const CHART: &str = "How the losses are spread";
/// Armies up to this size get a table of their losses, and larger ones a chart.
const MAX_LISTED: usize = 20;
/// A chart leaves out this much of each tail.
const TAIL: f64 = 1e-4;

#[derive(Serialize)]
pub struct Invasion {
    /// An army is `None` if it was to be found, and none is enough.
    attackers: Option<usize>,
    /// In all the territories.
    defenders: Option<usize>,
    #[serde(flatten)]
    plan: Plan,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<f64>,
    #[serde(flatten)]
    ending: Option<Ending>,
    #[serde(skip)]
    search: Search,
    #[serde(skip)]
    digits: Digits,
}

#[derive(Serialize)]
struct Ending {
    win: f64,
    fail: f64,
    verdict: Verdict,
    expected_attacker_losses: f64,
    expected_defender_losses: f64,
    attacker_losses: Vec<f64>,
    defender_losses: Vec<f64>,
    territories: Vec<Territory>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
    #[serde(skip)]
    odds: Odds,
}

#[derive(Serialize)]
struct Territory {
    territory: usize,
    defenders: usize,
    reach: f64,
    take: f64,
    expected_attackers_left: f64,
    #[serde(skip)]
    stage: Stage,
}

#[derive(Serialize)]
struct LossRow<'a> {
    losses: usize,
    attacker: Option<&'a f64>,
    defender: Option<&'a f64>,
}

impl Invasion {
    pub fn new(
        plan: Plan,
        attackers: Option<usize>,
        territories: Option<Vec<usize>>,
        search: Search,
        digits: Digits,
    ) -> Self {
        Self {
            attackers,
            defenders: territories.as_ref().map(|territories| territories.iter().sum()),
            plan,
            target: search.target().map(|target| target.share()),
            ending: attackers
                .zip(territories)
                .map(|(attackers, chain)| Ending::new(plan.march(attackers, &chain))),
            search,
            digits,
        }
    }

    fn rules(&self) -> String {
        let Plan { rules, defence_dice, defence_chooses, stop_at } = self.plan;
        let choice = if defence_chooses { " or fewer, as is best for the defender" } else { "" };
        let stop = (stop_at > 0)
            .then(|| format!(" The attacker stops at {} or fewer.", counted(stop_at as u64, "unit")));
        format!(
            "{} Up to 3 dice against {defence_dice}{choice}.{}",
            rules_in_words(&rules),
            stop.unwrap_or_default()
        )
    }
}

impl Answer for Invasion {
    fn page(&self) -> Page {
        let mut page = words::page(format!("{} invasion", game(&self.plan.rules)), &self.rules());
        let armies = [self.attackers, self.defenders].map(|army| army.map(|size| size as u64));
        self.search.tell(&mut page, armies, self.plan.largest_army() as u64);
        let (Some(ending), [Some(attackers), Some(defenders)]) = (&self.ending, armies) else { return page };
        page.title += &format!(": {} v {}", count(attackers), count(defenders));
        if ending.territories.len() > 1 {
            page.title += &format!(" in {} territories", ending.territories.len());
            page.sections
                .extend([self.digits.headline("Takes them all", ending.odds), ending.chain(self.digits)]);
        } else {
            page.sections.push(self.digits.headline("Wipes out the defender", ending.odds));
        }
        page.sections
            .extend(choices_table("The defender's best choice in the first battle", &ending.choices));
        page.sections.extend([ending.summary(self.digits), ending.spread(self.digits)]);
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let texts = self.ending.iter().flat_map(|ending| {
            let [attacker, defender] = ending.sides().map(|(_, chances)| chances);
            let row =
                |losses| LossRow { losses, attacker: attacker.get(losses), defender: defender.get(losses) };
            let losses = Csv::of((0..attacker.len().max(defender.len())).map(row));
            [losses, svg::render(&ending.chart(), CHART), Csv::of(&ending.territories)]
        });
        Ok(FILES.into_iter().zip(texts).map(|(name, text)| File::new(name, text)).collect())
    }
}

impl Ending {
    fn new(march: March) -> Self {
        let territory = |(territory, &stage): (usize, &Stage)| Territory {
            territory,
            defenders: stage.defenders,
            reach: stage.reached.yes.value,
            take: stage.taken.yes.value,
            expected_attackers_left: stage.mean_left,
            stage,
        };
        let odds = march.odds();
        Self {
            win: odds.yes.value,
            fail: odds.no.value,
            verdict: odds.verdict(),
            expected_attacker_losses: mean(&march.attacker_losses),
            expected_defender_losses: mean(&march.defender_losses),
            territories: (1..).zip(&march.stages).map(territory).collect(),
            attacker_losses: march.attacker_losses,
            defender_losses: march.defender_losses,
            choices: march.opening,
            odds,
        }
    }

    fn sides(&self) -> [(&str, &[f64]); 2] {
        [("Attacker", &self.attacker_losses), ("Defender", &self.defender_losses)]
    }

    fn chain(&self, digits: Digits) -> Section {
        let rows = self.territories.iter().map(|Territory { territory, stage, .. }| {
            let [number, defenders] = [*territory, stage.defenders].map(|it| count(it as u64).into());
            let left = digits.mean(stage.mean_left, 2).into();
            vec![number, defenders, digits.chance(stage.reached), digits.success(stage.taken), left]
        });
        Section::table(
            "Along the chain",
            &["Territory", "Defenders", "Reaches it", "Takes it", "Attackers left"],
            rows,
        )
        .caption("One attacker stays in each territory. Those left are the mean, where it is taken.")
    }

    fn summary(&self, digits: Digits) -> Section {
        let rows = self.sides().map(|(name, chances)| {
            let [low, median, high] = [0.05, 0.5, 0.95].map(|share| count(percentile(chances, share) as u64));
            [name.into(), digits.mean(mean(chances), 2), low, median, high].map(Cell::from).into()
        });
        Section::table("Losses", &["Side:", "Mean", "p5", "Median", "p95"], rows)
    }

    fn spread(&self, digits: Digits) -> Section {
        let most = self.attacker_losses.len().max(self.defender_losses.len()) - 1;
        if most > MAX_LISTED {
            return Section::new(CHART, Body::Chart(self.chart()));
        }
        // Armies this small have no chance too small for a float, so 0 means never.
        let cell = |chances: &[f64], lost: usize| match chances.get(lost) {
            None => String::new(),
            Some(0.0) => "never".into(),
            Some(_) if chances.iter().filter(|&&chance| chance > 0.0).count() == 1 => "always".into(),
            Some(&chance) => digits.uncertain(Chance::new(chance)),
        };
        let rows = (0..=most).map(|lost| {
            let [attacker, defender] = self.sides().map(|(_, chances)| cell(chances, lost));
            [lost.to_string(), attacker, defender].map(Cell::from).into()
        });
        Section::table("The chance of each number of losses", &["Losses", "Attacker", "Defender"], rows)
    }

    /// Running totals: units fall in twos, so the chances themselves make a sawtooth.
    fn chart(&self) -> Chart {
        let [attacker, defender] =
            self.sides().map(|(_, chances)| [TAIL, 1.0 - TAIL].map(|share| percentile(chances, share)));
        let (first, last) = (attacker[0].min(defender[0]).saturating_sub(1), attacker[1].max(defender[1]));
        let step = (last - first).div_ceil(MAX_DRAWN).max(1);
        let numbers: Vec<usize> = (first..last).step_by(step).chain([last]).collect();
        let series = self.sides().map(|(name, chances)| {
            let at_most = |lost: &usize| chances.iter().take(lost + 1).sum::<f64>().min(1.0);
            Series::new(name, numbers.iter().map(at_most).collect())
        });
        Chart {
            x: Axis::new("units lost"),
            y: Axis::percent("chance of this many or fewer"),
            xs: numbers.iter().map(|&lost| lost as f64).collect(),
            series: series.into(),
            ..Chart::default()
        }
    }
}

fn mean(chances: &[f64]) -> f64 {
    chances.iter().enumerate().map(|(lost, chance)| lost as f64 * chance).sum()
}

/// The fewest losses that are not exceeded with the chance `share`.
fn percentile(chances: &[f64], share: f64) -> usize {
    let mut sum = 0.0;
    let reaches = |chance: &f64| {
        sum += chance;
        sum >= share
    };
    chances.iter().position(reaches).unwrap_or(chances.len() - 1)
}
