//! The page of `research`.

use std::collections::BTreeMap;

use super::answer::{Finish, Research, Topic};
use crate::render::number::{count, counted, listed, percent};
use crate::render::page::{Body, Cell, Column, Mark, Medium, Page, Section, Table, TimeTree, Tone, TreeRow};
use crate::scenario::rules::Rules;
use crate::units::TopicId;

/// A day is shown faintly if fewer campaigns than this reach it.
const USUAL: f64 = 0.5;

fn short(id: &str) -> &str {
    id.strip_prefix("rs_").unwrap_or(id)
}

pub fn page(research: &Research) -> Page {
    let scenario = &research.about.scenario;
    let varied: &[&str] = if research.cases.len() > 1 { &["player"] } else { &[] };
    let mut page = research.about.page_varying(format!("Research in {}", scenario.name()), varied);
    page.lead = lead(research);
    if research.is_approximate {
        page.notes
            .push("The tree has too many routes to try them all, so some totals may be too high.".into());
    }
    let shown = shown(research);
    let brings = what_interest_brings(scenario.rules());
    let caption = "Each topic's bar begins on the day that its interest comes. A player's dot is the median day among \
                   the campaigns that finish it, hollow if under half do, and its line runs from 5% to 95% of them. Grey lines lead from what it needs.";
    let tree = Body::TimeTree(time_tree(research, &shown, &brings));
    page.sections.push(Section::new("The tree in time", tree).caption(caption).only_on(Medium::Web));
    let caption = "\"In all\" is the cheapest route, with the topic itself. A player's figure is the median day among \
                   the campaigns that finish it, with their share unless that is over 95%. Topics that take no time \
                   are left out: --json and --out have them all.";
    page.sections.push(Section::new("Topics", Body::Table(table(research, &shown))).caption(caption));
    if research.focus.is_some() {
        page.sections.push(Section::new("What each needs", Body::Table(requirements(research, &shown))));
    }
    page.sections.push(Section::new("Against the aliens", Body::Table(race(research, &brings))).caption(
        "What the aliens bring at each interest, the points that are open by then, and the points of the topics that \
         each player has finished by that day in at least half of all campaigns.",
    ));
    let flags = flags(research);
    page.sections
        .extend((!flags.is_empty()).then(|| Section::new("Dead ends and traps", Body::Paragraphs(flags))));
    page
}

fn lead(research: &Research) -> Vec<String> {
    let economy = &research.about.scenario.rules().economy;
    let timed = || research.topics.iter().filter(|topic| topic.hours > 0);
    let mut lead = vec![format!(
        "Of {}, {} take time, and {} of those can be reached: {} points.",
        counted(research.topics.len() as u64, "topic"),
        timed().count(),
        timed().filter(|topic| topic.total_hours.is_some()).count(),
        count(research.total_points),
    )];
    let Some(goal) = research.focus.or(economy.victory().map(|it| it.0)) else {
        return [vec!["No topic that can be reached wins the game.".into()], lead].concat();
    };
    let topic = &research.topics[goal];
    let name = if research.focus.is_some() { short(&topic.topic) } else { "Victory" };
    let Some((route, day)) = economy.routes.earliest(goal).zip(topic.day) else {
        return vec![format!("{name} can never be reached.")];
    };
    let steps: Vec<&str> = in_order(route.topics.clone(), research)
        .iter()
        .map(|&it| short(&research.topics[it].topic))
        .collect();
    let wait = match route.interest {
        0 => "It waits for no interest".into(),
        interest => format!("It waits for interest {interest}, on day {}", count(day)),
    };
    let through = if steps.is_empty() { String::new() } else { format!(": {}", listed(&steps)) };
    let outcome = |(name, finish): (String, &Finish)| match finish.days {
        Some([_, day, _]) => {
            format!("in {} of campaigns by {name} (median day {day})", percent(finish.finished.mean, 0))
        }
        None => format!("in no campaign by {name}"),
    };
    let outcomes: Vec<String> = research.case_names().into_iter().zip(&topic.players).map(outcome).collect();
    let got = if topic.known { String::new() } else { format!(" It is reached {}.", listed(&outcomes)) };
    lead.insert(0, format!("{name} takes {} points{through}. {wait}.{got}", count(route.points)));
    lead
}

fn in_order(mut topics: Vec<TopicId>, research: &Research) -> Vec<TopicId> {
    topics.sort_by_key(|&id| (research.topics[id].interest, research.topics[id].total_hours_at_interest));
    topics
}

fn shown(research: &Research) -> Vec<TopicId> {
    let economy = &research.about.scenario.rules().economy;
    let is_worked_on =
        |id: &TopicId| research.topics[*id].hours > 0 && research.topics[*id].total_hours > Some(0);
    let topics = match research.focus {
        Some(goal) => {
            let before = economy.routes.earliest(goal).into_iter().flat_map(|route| &route.topics);
            before.copied().filter(|&topic| topic != goal).chain([goal]).collect()
        }
        None => economy.tree.all().map(|(id, _)| id).filter(is_worked_on).collect(),
    };
    in_order(topics, research)
}

fn table(research: &Research, shown: &[TopicId]) -> Table {
    let figures =
        ["points", "in all", "interest", "day"].map(String::from).into_iter().chain(research.case_names());
    let figure = |figure: Option<u64>| Cell::from(figure.map_or("-".into(), count));
    let finish = |finish: &Finish| match (finish.days, finish.finished.mean) {
        (None, _) => Cell::toned("-", Tone::Faint),
        (Some([_, day, _]), share) if share > 0.95 => day.to_string().into(),
        (Some([_, day, _]), share) => Cell::toned(
            format!("({}) {day}", percent(share, 0)),
            if share < USUAL { Tone::Faint } else { Tone::Plain },
        ),
    };
    let row = |&id: &TopicId| {
        let topic = &research.topics[id];
        let tone = if research.victory.as_ref() == Some(&topic.topic) { Tone::Strong } else { Tone::Plain };
        let own =
            [u64::try_from(topic.hours).ok(), topic.total_hours, topic.interest.map(u64::from), topic.day];
        let name = Cell::toned(short(&topic.topic), tone);
        [name].into_iter().chain(own.map(figure)).chain(topic.players.iter().map(finish)).collect()
    };
    let columns = [Column::text("topic")].into_iter().chain(figures.map(Column::number));
    Table { columns: columns.collect(), rows: shown.iter().map(row).collect() }
}

fn requirements(research: &Research, shown: &[TopicId]) -> Table {
    let row = |&id: &TopicId| {
        let topic = &research.topics[id];
        let joined =
            |needs: &[String], word| needs.iter().map(|need| short(need)).collect::<Vec<_>>().join(word);
        let lists = [joined(&topic.needs, ", "), joined(&topic.needs_any, " or ")];
        let needs = lists.into_iter().filter(|list| !list.is_empty()).collect::<Vec<_>>().join("; or else ");
        vec![short(&topic.topic).into(), if needs.is_empty() { "nothing".into() } else { needs.into() }]
    };
    Table {
        columns: vec![Column::text("topic"), Column::text("needs")],
        rows: shown.iter().map(row).collect(),
    }
}

/// By interest, the UFO types and other things that come with it.
fn what_interest_brings(rules: &Rules) -> BTreeMap<u32, Vec<&str>> {
    let ufos = rules.config.ufos.iter().map(|(id, ufo)| (ufo.unlock, id.as_str()));
    let others = rules.config.milestones.values().map(|it| (it.interest, it.label.as_str()));
    let mut brings: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
    ufos.chain(others).for_each(|(interest, what)| brings.entry(interest).or_default().push(what));
    brings
        .retain(|&interest, _| rules.calendar.interest.day_of(interest) <= u64::from(rules.calendar.horizon));
    brings
}

fn race(research: &Research, brings: &BTreeMap<u32, Vec<&str>>) -> Table {
    let rules = research.about.scenario.rules();
    let points = |has: &dyn Fn(&Topic) -> bool| {
        let timed = research.topics.iter().filter(|topic| topic.total_hours > Some(0) && has(topic));
        Cell::from(count(timed.map(|topic| topic.hours.max(0) as u64).sum()))
    };
    let row = |(&interest, what): (&u32, &Vec<&str>)| {
        let has_finished = |topic: &Topic, case: usize| {
            let finish = &topic.players[case];
            topic.known || finish.finished.mean >= USUAL && finish.interest.is_some_and(|at| at < interest)
        };
        let done = (0..research.cases.len()).map(|case| points(&|topic| has_finished(topic, case)));
        let open = points(&|topic| topic.interest <= Some(interest));
        let day = count(rules.calendar.interest.day_of(interest));
        [interest.to_string().into(), day.into(), what.join(", ").into(), open]
            .into_iter()
            .chain(done)
            .collect()
    };
    let columns = [
        Column::number("interest"),
        Column::number("day"),
        Column::text("the aliens bring"),
        Column::number("open"),
    ];
    let columns = columns.into_iter().chain(research.case_names().into_iter().map(Column::number));
    Table { columns: columns.collect(), rows: brings.iter().map(row).collect() }
}

fn flags(research: &Research) -> Vec<String> {
    let flag = |lead_in: &str, describe: &dyn Fn(&Topic) -> Option<String>| {
        let flagged = research.topics.iter().filter(|topic| topic.hours >= 0);
        let names: Vec<String> =
            flagged.filter_map(|it| Some(format!("{}{}", short(&it.topic), describe(it)?))).collect();
        (!names.is_empty()).then(|| format!("{lead_in}: {}.", names.join(", ")))
    };
    let timed = |topic: &Topic| (topic.hours > 0).then_some(());
    let flags = [
        flag("Can never be reached", &|topic| topic.total_hours.is_none().then(String::new)),
        flag("Can be missed for good, unless found on a mission born by this interest", &|topic| {
            timed(topic).and(topic.missed_after).map(|last| format!(" ({last})"))
        }),
        flag("Shut for good by finishing another first", &|topic| {
            (!topic.shut_by.is_empty()).then(|| format!(" (by {})", topic.shut_by.join(" or ")))
        }),
        flag("Need captives, which the simulated players never take", &|topic| {
            timed(topic).filter(|()| topic.needs_captives).map(|()| String::new())
        }),
    ];
    flags.into_iter().flatten().collect()
}

fn time_tree(research: &Research, shown: &[TopicId], brings: &BTreeMap<u32, Vec<&str>>) -> TimeTree {
    let rules = research.about.scenario.rules();
    let before = |id: TopicId| rules.economy.routes.earliest(id).map_or(&[][..], |route| &route.topics[..]);
    let row = |&id: &TopicId| {
        let topic = &research.topics[id];
        // Of those on its route, the ones that no other on it leads through.
        let others = || before(id).iter().filter(move |&&other| other != id);
        let direct =
            others().filter(|&other| !others().any(|via| via != other && before(*via).contains(other)));
        let span = |finish: &Finish| finish.days.map(|days| (days.map(f64::from), finish.finished.mean));
        TreeRow {
            label: short(&topic.topic).into(),
            detail: format!("{} points", count(topic.hours.max(0) as u64)),
            from: topic.day.unwrap_or(0) as f64,
            parents: direct.filter_map(|other| shown.iter().position(|it| it == other)).collect(),
            spans: topic.players.iter().map(span).collect(),
        }
    };
    let mark = |(&interest, what): (&u32, &Vec<&str>)| {
        let day = rules.calendar.interest.day_of(interest) as f64;
        Mark { label: what.first().copied().unwrap_or_default().into(), x: Some([day; 2]), y: None }
    };
    TimeTree {
        days: [rules.start.tick.day().0, rules.calendar.horizon].map(f64::from),
        series: research.case_names(),
        rows: shown.iter().map(row).collect(),
        marks: brings.iter().map(mark).collect(),
    }
}
