//! The result of `explain`, its page and its files.

use std::path::Path;

use serde::Serialize;

use super::result::{Aim, Books, Ending, Lever, Story, ledger};
use crate::campaign::EndCause;
use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::lineup::Lineup;
use crate::error::Result;
use crate::experiment::{Account, MIN_CHARTED_RUNS};
use crate::render::csv::Csv;
use crate::render::estimate::{Digits, WOULD_BE, table};
use crate::render::number::{counted, figure, fixed, listed, percent, plain, signed};
use crate::render::page::{Axis, Body, Cell, Chart, Medium, Page, Section, Series};
use crate::scenario::metric::Fixed;
use crate::stats::When;

pub const FILES: [&str; 2] = ["ledger.csv", "levers.csv"];

#[derive(Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    pub about: About,
    #[serde(flatten)]
    pub first: Story,
    pub cases: Vec<Story>,
    #[serde(skip)]
    pub lineup: Lineup,
    /// The months are kept only if there is one case.
    #[serde(skip)]
    pub only: Option<Account>,
    #[serde(skip)]
    pub is_partial: bool,
}

impl Answer for Explanation {
    fn page(&self) -> Page {
        let (scenario, story) = (&self.lineup.first, &self.first);
        let mut page = self.lineup.page(
            &self.about,
            format!("Why campaigns of {} end as they do", scenario.name()),
            &[],
        );
        page.notes.extend((!scenario.config().loss.enabled).then(|| WOULD_BE.into()));
        let Some(account) = &self.only else { return self.for_several(page) };
        page.lead = lead(story);
        page.sections.extend([happiness(story), money(story)]);
        page.sections.extend(self.charts(account));
        page.sections.extend((!story.levers.is_empty()).then(|| levers(story)));
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let mut books = Csv::new(["player", "difficulty", "campaigns", "account", "cause", "change"]);
        let titles = "player,difficulty,key,reach,setting,value,to,gain,low,high,lost,won,end_day";
        let mut levers = Csv::new(titles.split(','));
        for story in &self.cases {
            let case = [&*story.case.player, &*story.case.difficulty];
            for (campaigns, own) in groups(story) {
                for (account, entries) in [("happiness", &own.ledger), ("money", &own.money)] {
                    entries.iter().for_each(|(cause, &it)| {
                        books.row([case[0], case[1], campaigns, account, cause, &plain(it)])
                    });
                }
            }
            for it in &story.levers {
                let texts = [case[0], case[1], &it.key, &it.reach.to_string(), &it.setting].map(String::from);
                levers.row(texts.into_iter().chain(
                    [it.value, it.to, it.gain, it.low, it.high, it.lost, it.won, it.end_day].map(plain),
                ));
            }
        }
        Ok(vec![File::new(FILES[0], books.finish()), File::new(FILES[1], levers.finish())])
    }

    fn cut_short_after(&self) -> Option<String> {
        self.is_partial.then(|| {
            format!("the ledgers of {}, not all with levers", counted(self.cases.len() as u64, "case"))
        })
    }
}

/// All campaigns, and then those of each outcome if there are several.
fn groups(story: &Story) -> Vec<(&str, &Books)> {
    let outcomes = story.outcomes.iter().filter(|_| story.outcomes.len() > 1);
    [("all", &story.books)].into_iter().chain(outcomes.map(|(name, ending)| (*name, &ending.books))).collect()
}

/// The ending that the aim is about.
fn subject(story: &Story) -> Option<&Ending> {
    story.outcomes.get(["lost", "won", "survived"][story.aim as usize])
}

fn because(ending: &Ending) -> &'static str {
    match (ending.main_cause, ending.books.worst_cause()) {
        (EndCause::Unhappiness, "drain") => "missions left on the ground drain the nations' happiness",
        (EndCause::Unhappiness, "subversion") => "subversions turn the nations",
        (EndCause::Unhappiness, "battles") => "bad battles turn the nations",
        (EndCause::Unhappiness, _) => "UFO sales turn the nations",
        (EndCause::Debt, _) => "the bills run up too much debt",
        (EndCause::NoBase, _) => "the last base falls",
        (EndCause::Xvi, _) => "XVI spreads too far",
        (EndCause::Victory, _) => "the research is finished",
        (EndCause::Horizon, _) => "neither side prevails in time",
    }
}

fn lead(story: &Story) -> Vec<String> {
    let Some(ending) = subject(story) else { return Vec::new() };
    let (share, day, books) = (Digits::SHARE.told(&ending.share), fixed(ending.mean_day, 0), &ending.books);
    let [early, typical, late] = ending.decided_day.map(|day| fixed(day, 0));
    let danger = format!("On average they come {} of the way to defeat.", percent(books.peak_danger, 0));
    let mut lead = vec![match story.aim {
        Aim::PutOffDefeat => format!(
            "{share} of campaigns are lost, around day {day}, mostly because {}. They turn around day {typical} (half of them from day {early} to {late}), after which they never get out of trouble.",
            because(ending)
        ),
        Aim::HastenVictory => {
            format!("{share} of campaigns are won, around day {day}, when {}. {danger}", because(ending))
        }
        Aim::LowerDanger => format!("{share} of campaigns reach the horizon, neither lost nor won. {danger}"),
    }];
    let mut causes = Vec::from_iter(books.ledger.iter().filter(|cause| cause.1.abs() >= 0.0005));
    causes.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let causes = Vec::from_iter(
        causes.into_iter().map(|(cause, &change)| format!("{} by {cause}", signed(change, 3))),
    );
    lead.push(format!(
        "In those, mean happiness goes from {} to {}{}{}. The player stops {} missions, and the aliens complete {} that the player saw and {} unseen.",
        fixed(books.happiness[0], 3),
        fixed(books.happiness[1], 3),
        if causes.is_empty() { "" } else { ": " },
        listed(&causes),
        figure(books.stopped),
        figure(books.missed_seen),
        figure(books.missed_unseen),
    ));
    let aim = ["put off defeat", "hasten victory", "lower the danger"][story.aim as usize];
    if let Some(it @ Lever { key, reach, setting, .. }) = story.levers.first() {
        let (lost, won, day) = (percent(it.lost, 1), percent(it.won, 1), fixed(it.end_day, 0));
        lead.push(format!(
            "The cheapest lever to {aim} is {key} ({reach}). With {setting}, {lost} of campaigns are lost and {won} won, and they end around day {day}."
        ));
    } else if story.has_tried_levers {
        lead.push(format!(
            "No lever that was tried clearly helps to {aim}. Try more runs, a larger step or other keys."
        ));
    }
    lead
}

/// The amounts at the start and the end, and the change by each cause.
type Entries<'a> = ([f64; 2], Vec<(&'a str, f64)>);

/// A column for each group of campaigns, and a row for each cause between the start and the end.
fn books_table(story: &Story, decimals: usize, of: fn(&Books) -> Entries) -> Body {
    let (groups, causes) = (groups(story), of(&story.books).1);
    let row = |name: &str, cell: &dyn Fn(&Books) -> String| {
        [name.to_owned()]
            .into_iter()
            .chain(groups.iter().map(|group| cell(group.1)))
            .map(Cell::from)
            .collect()
    };
    let mut rows = vec![row("at the start", &|books| fixed(of(books).0[0], decimals))];
    rows.extend(
        causes
            .iter()
            .enumerate()
            .map(|(at, cause)| row(cause.0, &|books| signed(of(books).1[at].1, decimals))),
    );
    rows.push(row("at the end", &|books| fixed(of(books).0[1], decimals)));
    rows.push(row("after days", &|books| fixed(books.days, 0)));
    let title = |(name, _): &(&str, &Books)| match story.outcomes.get(name) {
        Some(ending) => format!("#{name} ({})", percent(ending.share.mean, 1)),
        None => "#all campaigns".into(),
    };
    Body::Table(table([String::new()].into_iter().chain(groups.iter().map(title)), rows))
}

fn happiness(story: &Story) -> Section {
    let body = books_table(story, 3, |books| (books.happiness, Vec::from_iter(books.ledger.clone())));
    Section::new("The ledger of happiness", body)
        .caption("Means over nations and campaigns. Drain is by missions at work on the ground, seen or not.")
}

fn money(story: &Story) -> Section {
    let body = books_table(story, 0, |books| (books.credits, Vec::from_iter(books.money.clone())));
    Section::new("The ledger of money", body)
        .caption("Income is from the nations, and costs are the monthly bills. Other is the rest, such as credits past the limit.")
}

fn levers(story: &Story) -> Section {
    let digits = Digits::of(story.levers[0].gain, 0.0);
    let row = |it: &Lever| {
        let (gain, moved) = (
            format!("{} ({})", digits.value(it.gain), digits.interval([it.low, it.high])),
            format!("{} to {}", it.value, it.to),
        );
        let texts = [
            it.key.clone(),
            it.reach.to_string(),
            gain,
            moved,
            percent(it.lost, 0),
            percent(it.won, 0),
            fixed(it.end_day, 0),
        ];
        texts.map(Cell::from).into()
    };
    let titles = ["key", "reach", "#gain", "#moved", "#lost", "#won", "#end day"];
    let gain =
        ["days of play saved from defeat", "days by which victory comes sooner", "`peak_danger` taken away"];
    Section::new("The cheapest levers", Body::Table(table(titles, story.levers.iter().map(row).collect()))).caption(format!(
        "The gain is in {} for each 10% of the key, with its 95% interval from {} pairs of campaigns. The last columns are with the key so moved. To make the game harder, move it the other way.",
        gain[story.aim as usize],
        story.levers[0].runs
    ))
}

impl Explanation {
    /// Over the campaigns that lived through each month, as far as enough did.
    fn charts(&self, account: &Account) -> Vec<Section> {
        let scenario = &self.lineup.first;
        let mean =
            |metric: Fixed, month| account.all.of(&scenario.rules().metrics[metric], When::Month(month));
        let months = account
            .periods
            .numbers()
            .take_while(|&month| mean(Fixed::Income, month).runs >= MIN_CHARTED_RUNS);
        let months = Vec::from_iter(months);
        let curve = |name: &str, value: &dyn Fn(u32) -> f64| {
            Series::new(name, months.iter().map(|&it| value(it)).collect())
        };
        let chart = |title: &str, y, series| {
            let xs = months.iter().copied().map(f64::from).collect();
            Section::new(
                title,
                Body::Chart(Chart { x: Axis::new("month"), y, xs, series, ..Chart::default() }),
            )
            .caption("Means over the campaigns that lived through the month.")
        };
        let causes = Account::CAUSES
            .map(|(cause, ..)| curve(cause, &|it| ledger(scenario, &account.all, When::Month(it))[cause]));
        let flows = [("income", Fixed::Income), ("sales", Fixed::Sales), ("costs", Fixed::Costs)];
        let flows = flows.map(|(name, metric)| curve(name, &|month| mean(metric, month).mean));
        let danger = curve("danger", &|month| mean(Fixed::PeakDanger, month).mean);
        let charts = [
            chart(
                "What moves happiness, month by month",
                Axis::new("change of mean happiness"),
                causes.into(),
            ),
            chart("The way to defeat", Axis::percent("share of the way"), vec![danger]).only_on(Medium::Web),
            chart("Money, month by month", Axis::new("credits"), flows.into()).only_on(Medium::Web),
        ];
        charts.into_iter().filter(|_| months.len() > 1).collect()
    }

    fn for_several(&self, mut page: Page) -> Page {
        let share =
            |story: &Story, outcome| story.outcomes.get(outcome).map_or(0.0, |it: &Ending| it.share.mean);
        let verdict = |story: &Story| match subject(story).filter(|_| story.aim == Aim::PutOffDefeat) {
            Some(ending) => format!("campaigns are lost because {}", because(ending)),
            None => "few campaigns are lost".into(),
        };
        let losing = self.cases.iter().filter(|story| story.aim == Aim::PutOffDefeat).count();
        page.lead.push(format!(
            "In {losing} of the {} cases, 5% or more of the campaigns are lost.",
            self.cases.len()
        ));
        page.lead.extend(self.lineup.for_humans(self.cases.iter().map(verdict)));
        let shares =
            |story: &Story| ["lost", "won"].map(|it| percent(share(story, it), 0)).join(" / ").into();
        page.sections.push(self.lineup.grid("Campaigns lost / won", self.cases.iter().map(shares)));
        let row = |(place, story): (usize, &Story)| {
            let ledger = story.books.ledger.values().map(|&change| signed(change, 2));
            let turn =
                story.outcomes.get("lost").map_or("-".into(), |ending| fixed(ending.decided_day[1], 0));
            let lever = story.levers.first().map_or("-".into(), |lever| lever.setting.clone());
            [self.lineup.name(place)].into_iter().chain(ledger).chain([turn, lever]).map(Cell::from).collect()
        };
        let titles = ["case", "#drain", "#subversion", "#battles", "#sales", "#turns", "cheapest lever"];
        let rows = Body::Table(table(titles, self.cases.iter().enumerate().map(row).collect()));
        page.sections.push(Section::new("The ledger of happiness in each case", rows).caption(
            "Changes of the nations' mean happiness until a campaign ends, and the median day on which lost ones turn. The lever helps the player.",
        ));
        page
    }
}
