//! `ufosim selector`.

mod report;
mod values;

use self::report::{Advice, CAMPAIGNS_FILES, Detail, Findings, Own, files};
use crate::commands::about::About;
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::{Error, Result, Warning};
use crate::experiment::Cases;
use crate::experiment::selectors::{self, event_tables, own_selector, own_skew, unlocked_by};
use crate::input::unknown;
use crate::scenario::Scenario;
use crate::selector::{Candidate, Criteria, Lab, Question, Skew, Study};

/// The exponents that are compared if none are given: the agreed one, and one well to each side.
const USUAL_EXPONENTS: [f64; 3] = [0.5, 0.85, 2.0];

/// Compare event selectors exactly, and judge the event tables
#[derive(clap::Args)]
#[command(
    after_help = "A selector turns a category's interest CI and a uniform R into a pick, which takes the event with
the highest threshold below it. The agreed one is floor*CI + (1 - floor)*CI * R^exponent.

Examples:
  ufosim selector --exponent 0.8,0.85 --top 10
  ufosim selector --all
  ufosim selector --formula 'CI * SQRT(.7*RAND() + .3)' --formula agreed
  ufosim selector --category terror --interest 120
  ufosim selector my-mod.toml --exponent 0.5 --suggest
  ufosim selector --campaigns --players humans"
)]
pub struct Request {
    /// The exponents to compare, above 0 and up to 100 [default: 0.5,0.85,2]
    #[arg(long, value_name = "A,B,C", allow_hyphen_values = true)]
    exponent: Vec<String>,
    /// The lowest pick with those exponents, as a share of the interest [default: the scenario's]
    #[arg(long, value_name = "SHARE", value_parser = values::floor, allow_negative_numbers = true)]
    floor: Option<f64>,
    /// A formula over CI, R, floor and exponent, or one of first-draft, uniform, upper-half, square-root, power-0.7,
    /// skewed-0.8 and agreed. May be repeated
    #[arg(long, allow_hyphen_values = true)]
    formula: Vec<String>,
    /// Compare all seven of those historical selectors
    #[arg(long)]
    all: bool,
    /// Compare the scenario's own selector, as is done when no other is given
    #[arg(long)]
    own: bool,
    /// Give the share of picks in the top X% of the interest [default: 3,10,30]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    top: Vec<String>,
    /// Also play each selector on the same seeds, and show what changes for the player
    #[arg(long)]
    campaigns: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
    #[command(flatten)]
    tables: TableFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Event tables")]
struct TableFlags {
    /// Look only at these categories' tables, and give each event's chance
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    category: Vec<String>,
    /// The category's interest, or a range to read and judge the tables over [default: 100]
    #[arg(long, value_name = "N|LOW..HIGH", value_parser = values::interests, allow_hyphen_values = true)]
    interest: Option<[u32; 2]>,
    /// The overall interest, which locks the UFO types above it [default: the final one]
    #[arg(long, value_name = "N", value_parser = values::overall, allow_negative_numbers = true)]
    overall: Option<u32>,
    /// Count repeats within this many picks [default: 10]
    #[arg(long, value_name = "N", value_parser = values::picks, allow_negative_numbers = true)]
    picks: Option<u32>,
    /// The chance that the newest event should have, in percent [default: 10..20]
    #[arg(long, value_name = "LOW..HIGH", value_parser = values::shares, allow_hyphen_values = true)]
    newest: Option<[f64; 2]>,
    /// The null rate that a table should have, in percent [default: 5..20]
    #[arg(long, value_name = "LOW..HIGH", value_parser = values::shares, allow_hyphen_values = true)]
    nulls: Option<[f64; 2]>,
    /// Print ladders that meet the criteria, for the first selector given or else the scenario's
    #[arg(long)]
    suggest: bool,
}

impl TableFlags {
    fn detail(&self) -> Detail {
        match self.category.is_empty() {
            false => Detail::Events,
            true if self.interest.is_some() || self.overall.is_some() || self.picks.is_some() => {
                Detail::Figures
            }
            true => Detail::Verdicts,
        }
    }
}

impl Command for Request {
    type Answer = Findings;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Findings> {
        if self.cases.are_named() && !self.campaigns {
            return Err(Error::input(
                "the exact figures are the same for every player, and are for one level",
            )
            .help("add --campaigns, or leave out --players and --difficulties"));
        }
        let lineup = cx.lineup(&self.scenario, &self.cases)?;
        let scenario = lineup.first.clone();
        let categories = event_tables(&scenario, None).into_iter().map(|table| table.category).collect();
        let own = Own { skew: own_skew(&scenario), formula: own_selector(&scenario)?.formula, categories };
        if own.categories.is_empty() && !cx.is_live() {
            self.needs_no_tables(&scenario)?;
        }
        let (candidates, foremost) = self.candidates(&scenario, cx.is_live())?;
        let question = self.question(&scenario, self.tables.overall, cx.is_live())?;
        let names = files::all(&question).into_iter().map(|file| file.0).chain(CAMPAIGNS_FILES);
        cx.declare(&format!("selector {}", scenario.name()), &Vec::from_iter(names), &lineup.inputs)?;

        let mut lab = Lab::new(candidates.clone(), question)?;
        let uses_floor = |text: &String| text.to_lowercase().contains("floor");
        if self.floor.is_some()
            && candidates.iter().all(|it| it.skew.is_none())
            && !self.formula.iter().any(uses_floor)
        {
            lab.warnings.push(Warning::new(
                "The floor has no effect on these formulas.",
                "Give an exponent, or change them.",
            ));
        }
        let play =
            || cx.play(lineup.runs(), |runner, _| lineup.each(|it| selectors::play(runner, it, &candidates)));
        let cases = if self.campaigns && !own.categories.is_empty() { play()? } else { Vec::new() };
        let fails = |study: &Study| study.candidate.formula == foremost.formula && !study.passes();
        if !self.tables.suggest && lab.studies.iter().any(fails) {
            cx.note(&format!("Add --suggest for thresholds that fit {}.", foremost.name));
        }
        let (suggestion, suggestions) = match (self.tables.suggest, cx.is_live()) {
            (false, _) => (None, Vec::new()),
            (true, false) => (self.advice(&scenario, vec![foremost], |_| true, cx)?.pop(), Vec::new()),
            (true, true) => (None, self.advice(&scenario, candidates, |study| !study.passes(), cx)?),
        };
        let (about, detail) = (About::new(&scenario, Some(scenario.config().runs)), self.tables.detail());
        Ok(Findings {
            about,
            own,
            lab,
            overall: self.tables.overall,
            campaigns: cases.first().map(|case| case.figures.clone()),
            cases,
            lineup,
            suggestion,
            suggestions,
            detail,
        })
    }
}

impl Request {
    /// The selectors to compare, and the one that the user most has in mind.
    fn candidates(&self, scenario: &Scenario, is_form: bool) -> Result<(Vec<Candidate>, Candidate)> {
        let (exponents, own) = (values::exponents(&self.exponent, is_form)?, own_selector(scenario)?);
        let usual = own_skew(scenario);
        let skew @ Skew { floor, exponent } = Skew {
            floor: self.floor.unwrap_or(usual.floor),
            exponent: exponents.first().copied().unwrap_or(usual.exponent),
        };
        let mut all: Vec<_> =
            exponents.into_iter().map(|exponent| Candidate::skewed(floor, exponent)).collect();
        for (number, formula) in (1..).zip(&self.formula) {
            let parsed = Candidate::parse(&skew.filled_into(formula), &format!("formula {number}"));
            all.push(parsed.map_err(|error| error.at("--formula"))?);
        }
        all.extend(if self.all { Candidate::historical()? } else { Vec::new() });
        let foremost = all
            .first()
            .cloned()
            .or(self.floor.map(|_| Candidate::skewed(floor, exponent)))
            .unwrap_or(own.clone());
        let is_usual = all.is_empty() && !self.own;
        if is_usual {
            all.extend(USUAL_EXPONENTS.map(|exponent| Candidate::skewed(floor, exponent)));
        }
        if (is_usual || self.own) && all.iter().all(|candidate| candidate.formula != own.formula) {
            match own.skew.filter(|_| self.own) {
                Some(_) => all.insert(0, Candidate { name: format!("{} (own)", own.name), ..own }),
                None => all.push(Candidate { name: "the scenario's".into(), ..own }),
            }
        }
        // A name heads a column, so each comes once.
        let mut seen = std::collections::HashSet::new();
        all.retain(|candidate| seen.insert(candidate.name.clone()));
        Ok((all, foremost))
    }

    fn question(&self, scenario: &Scenario, overall: Option<u32>, is_form: bool) -> Result<Question> {
        let (flags, usual, tops) = (&self.tables, Question::default(), values::tops(&self.top, is_form)?);
        let mut tables = event_tables(scenario, overall);
        let known: Vec<String> = tables.iter().map(|table| table.category.clone()).collect();
        let is_it = |wanted: &String, id: &String| id.eq_ignore_ascii_case(wanted.trim());
        if let Some(id) = flags
            .category
            .iter()
            .find(|wanted| !known.is_empty() && !known.iter().any(|id| is_it(wanted, id)))
        {
            return Err(unknown("category", id, known.iter().map(String::as_str)).at("--category"));
        }
        tables.retain(|table| {
            flags.category.is_empty() || flags.category.iter().any(|id| is_it(id, &table.category))
        });
        Ok(Question {
            interests: flags.interest.unwrap_or(usual.interests),
            tops: if tops.is_empty() { usual.tops } else { tops },
            run: flags.picks.unwrap_or(usual.run),
            tables,
            with_readings: flags.detail() > Detail::Verdicts,
            criteria: Criteria {
                newest: flags.newest.unwrap_or(usual.criteria.newest),
                nulls: flags.nulls.unwrap_or(usual.criteria.nulls),
            },
            ceiling: scenario.config().interest.final_value,
            unlocked_by: unlocked_by(scenario, overall),
        })
    }

    /// Ladders for those of `candidates` that are `wanted`. They are for the whole campaign, whatever overall
    /// interest was asked about.
    fn advice(
        &self,
        scenario: &Scenario,
        candidates: Vec<Candidate>,
        wanted: fn(&Study) -> bool,
        cx: &Context,
    ) -> Result<Vec<Advice>> {
        let question = Question { with_readings: false, ..self.question(scenario, None, cx.is_live())? };
        let lab = Lab::new(candidates, question)?;
        let studies: Vec<&Study> = lab.studies.iter().filter(|study| wanted(study)).collect();
        cx.count(studies.len() as u64, "selectors", |runner, _| {
            let suggest = |study: &&Study| match runner.is_stopped() {
                true => Err(Error::interrupted()),
                false => selectors::suggest(scenario, study, &lab.question).map(Advice::new),
            };
            runner.map(&studies, suggest).into_iter().collect()
        })
    }

    /// Refuses the flags that make no sense for a scenario with no event tables.
    fn needs_no_tables(&self, scenario: &Scenario) -> Result<()> {
        let needs = [
            ("--category", !self.tables.category.is_empty()),
            ("--suggest", self.tables.suggest),
            ("--campaigns", self.campaigns),
        ];
        needs.into_iter().find(|need| need.1).map_or(Ok(()), |(flag, _)| {
            Err(Error::input(format!("{} has no event tables, and so no selector", scenario.name()))
                .at(flag)
                .help("add --set selector.choice=table, or use the scenario `standard`"))
        })
    }
}
