//! `ufosim selector`.

pub mod report;

mod values;

use serde_json::json;

use crate::commands::console::Output;
use crate::commands::flags::{ScenarioArgs, provenance};
use crate::commands::scenario::report::{page_about, summary_about};
use crate::commands::selector::report::{Detail, files};
use crate::error::{Error, Result, Warning};
use crate::experiment::selectors::{self, USUAL_EXPONENTS, event_tables, own_selector};
use crate::input::unknown;
use crate::render::page::Page;
use crate::scenario::Scenario;
use crate::scenario::config::{Choice, MAX_INTEREST};
use crate::selector::{Candidate, Criteria, EventTable, Lab, Question};

const CAMPAIGNS_FILE: &str = "campaigns.csv";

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
  ufosim selector --campaigns"
)]
pub struct Args {
    /// The exponents to compare, above 0 and up to 100 [default: 0.5,0.85,2]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    exponent: Vec<String>,
    /// The lowest pick with those exponents, as a share of the interest [default: the scenario's]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    floor: Option<String>,
    /// A formula over CI and R, or one of first-draft, uniform, upper-half, square-root, power-0.7,
    /// skewed-0.8 and agreed. May be repeated
    #[arg(long, allow_hyphen_values = true)]
    formula: Vec<String>,
    /// Compare all seven of those historical selectors
    #[arg(long)]
    all: bool,
    /// Give the share of picks in the top X% of the interest [default: 3,10,30]
    #[arg(long, value_name = "X,Y", value_delimiter = ',', allow_hyphen_values = true)]
    top: Vec<String>,
    /// Also play each selector on the same seeds, and show what changes for the player
    #[arg(long)]
    campaigns: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Event tables")]
struct TableFlags {
    /// Look only at these categories' tables, and give each event's chance
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    category: Vec<String>,
    /// The category's interest, or a range to read and judge the tables over [default: 100]
    #[arg(long, value_name = "N|LOW..HIGH", allow_hyphen_values = true)]
    interest: Option<String>,
    /// The overall interest, which locks the UFO types above it [default: none are locked]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_INTEREST)))]
    overall: Option<u32>,
    /// Count repeats within this many picks [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    picks: Option<u32>,
    /// The chance that the newest event should have, in percent [default: 10..20]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    newest: Option<String>,
    /// The null rate that a table should have, in percent [default: 5..20]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    nulls: Option<String>,
    /// Print ladders that meet the criteria, for the first selector given or else the scenario's
    #[arg(long, conflicts_with = "overall")]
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

impl Args {
    pub fn execute(self) -> Result<()> {
        let scenario = self.scenario.load()?;
        let given = self.given_selectors(&scenario)?;
        let candidates = if given.is_empty() { self.usual_selectors(&scenario)? } else { given.clone() };
        let lab = Lab::new(candidates.clone(), self.question(&scenario)?)?;
        let files = files::all(&lab);
        let names: Vec<&str> = files.iter().map(|file| file.0).chain([CAMPAIGNS_FILE]).collect();
        let mut folder =
            self.output.open_folder(&format!("selector {}", scenario.name()), &names, &scenario.inputs())?;
        files.iter().try_for_each(|(name, text)| folder.add(name, text))?;

        let mut page = self.page(&scenario, &lab);
        let mut results = files::summary(&lab);
        if self.campaigns {
            let (flags, runs) = (&self.scenario.flags, scenario.config().runs);
            let played = flags.with_progress(self.output.console, runs, |runner, _| {
                selectors::play(runner, &scenario, &candidates)
            })?;
            report::campaigns::add(&mut page, &played);
            folder.add(CAMPAIGNS_FILE, report::campaigns::csv(&played))?;
            results.insert("campaigns".into(), json!(played));
        }
        if self.tables.suggest {
            let candidate = match given.into_iter().next() {
                Some(first) => first,
                None if self.floor.is_some() => {
                    Candidate::skewed(self.floor(&scenario)?, scenario.config().selector.exponent)
                }
                None => own_selector(&scenario)?,
            };
            let suggestion = selectors::suggest(&scenario, &candidate, &lab.question)?;
            report::suggestion::add(&mut page, &suggestion);
            results.insert("suggestion".into(), json!(suggestion));
        }
        let mut summary = summary_about(&scenario, "selector", &page);
        results.into_iter().for_each(|(key, value)| summary[key] = value);
        self.output.deliver(folder, &page, summary)
    }

    fn floor(&self, scenario: &Scenario) -> Result<f64> {
        self.floor.as_deref().map_or(Ok(scenario.config().selector.floor), values::floor)
    }

    fn given_selectors(&self, scenario: &Scenario) -> Result<Vec<Candidate>> {
        let (floor, mut given) = (self.floor(scenario)?, Vec::new());
        for exponent in &self.exponent {
            given.push(Candidate::skewed(floor, values::exponent(exponent)?));
        }
        for (number, formula) in (1..).zip(&self.formula) {
            let name = format!("formula {number}");
            given.push(Candidate::parse(formula, &name).map_err(|error| error.at("--formula"))?);
        }
        if self.all {
            given.extend(Candidate::historical()?);
        }
        // A name heads a column, so each comes once.
        let mut seen = std::collections::HashSet::new();
        given.retain(|candidate| seen.insert(candidate.name.clone()));
        Ok(given)
    }

    /// The usual exponents, and the scenario's own selector if it is none of them.
    fn usual_selectors(&self, scenario: &Scenario) -> Result<Vec<Candidate>> {
        let floor = self.floor(scenario)?;
        let mut usual = USUAL_EXPONENTS.map(|exponent| Candidate::skewed(floor, exponent)).to_vec();
        let own = own_selector(scenario)?;
        if usual.iter().all(|candidate| candidate.formula != own.formula) {
            usual.push(Candidate { name: "the scenario's".into(), ..own });
        }
        Ok(usual)
    }

    fn question(&self, scenario: &Scenario) -> Result<Question> {
        let (flags, usual) = (&self.tables, Question::default());
        let range = |text: &Option<String>, flag, usual| {
            text.as_ref().map_or(Ok(usual), |text| values::shares(text, flag))
        };
        Ok(Question {
            interests: flags.interest.as_deref().map_or(Ok(usual.interests), values::interests)?,
            tops: if self.top.is_empty() { usual.tops } else { values::tops(&self.top)? },
            run: flags.picks.unwrap_or(usual.run),
            tables: self.chosen_tables(scenario)?,
            with_readings: flags.detail() > Detail::Verdicts,
            criteria: Criteria {
                newest: range(&flags.newest, "--newest", usual.criteria.newest)?,
                nulls: range(&flags.nulls, "--nulls", usual.criteria.nulls)?,
            },
            ceiling: scenario.config().interest.final_value,
        })
    }

    fn chosen_tables(&self, scenario: &Scenario) -> Result<Vec<EventTable>> {
        let wanted = &self.tables.category;
        let needs = [
            ("--category", !wanted.is_empty()),
            ("--suggest", self.tables.suggest),
            ("--campaigns", self.campaigns),
        ];
        if let Some((flag, _)) =
            needs.iter().find(|need| need.1 && scenario.config().selector.choice != Choice::Table)
        {
            return Err(Error::input(format!("{} has no event tables, and so no selector", scenario.name()))
                .at(flag)
                .help("add --set selector.choice=table, or use the scenario `standard`"));
        }
        let mut tables = event_tables(scenario, self.tables.overall);
        let is_it = |id: &String, table: &EventTable| table.category.eq_ignore_ascii_case(id.trim());
        if let Some(id) = wanted.iter().find(|id| !tables.iter().any(|table| is_it(id, table))) {
            return Err(
                unknown("category", id, tables.iter().map(|table| table.category.as_str())).at("--category")
            );
        }
        tables.retain(|table| wanted.is_empty() || wanted.iter().any(|id| is_it(id, table)));
        Ok(tables)
    }

    fn page(&self, scenario: &Scenario, lab: &Lab) -> Page {
        let mut page = report::page(lab, self.tables.detail());
        let about = page_about(scenario, "", Some(scenario.config().runs));
        page.title += &format!(": {}", scenario.name());
        page.warnings.extend(about.warnings);
        if self.campaigns {
            page.subtitle += &format!("; {}", about.subtitle);
            page.notes.extend(about.notes);
        }
        if scenario.config().selector.choice != Choice::Table {
            page.notes.push(
                "This scenario chooses among the unlocked UFO types, so it has no event tables to judge."
                    .into(),
            );
        }
        page.notes.extend(self.tables.overall.map(|overall| {
            format!("Events whose UFO is locked at overall interest {overall} are left out, at every interest shown.")
        }));
        if self.floor.is_some() && lab.studies.iter().all(|study| study.candidate.skew.is_none()) {
            page.warnings.push(Warning::new(
                "--floor has no effect on a formula.",
                "Add --exponent, or change the formula.",
            ));
        }
        page.provenance = Some(provenance(scenario));
        page
    }
}
