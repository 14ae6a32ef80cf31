//! The page of `sensitivity`: the game's levers first, and the player's habits apart from them.

use indexmap::IndexMap;

use crate::commands::about::About;
use crate::commands::lineup::Lineup;
use crate::experiment::{Effect, Sensitivity};
use crate::render::estimate::{Digits, ENDINGS_OFF, PLAYED_ON, WOULD_BE, table};
use crate::render::number::{counted, listed, percent};
use crate::render::page::{Bar, Body, Cell, Medium, Page, Section};
use crate::scenario::facts::Reach;
use crate::stats::Estimate;

const GROUPS: [(&str, bool); 2] = [("the game's levers", false), ("the player's habits", true)];

/// `metric` is the quantity as it was asked for.
pub fn page(
    lineup: &Lineup,
    studies: &[Sensitivity],
    metric: &str,
    top: usize,
    has_would_be_losses: bool,
) -> Page {
    let scenario = &lineup.first;
    let about = About::new(scenario, Some(scenario.config().runs));
    let mut page = lineup.page(&about, format!("What moves {metric} in {}", scenario.name()), &[]);
    page.notes.extend(has_would_be_losses.then(|| WOULD_BE.into()));
    let is_played_on = |study: &Sensitivity| {
        !study.is_share() && study.base.is_some_and(|base| base.1.mean > 0.0 || base.0.met.is_some())
    };
    page.notes.extend(studies.iter().any(is_played_on).then(|| PLAYED_ON.into()));
    let has_levers =
        studies.iter().flat_map(|study| &study.effects).any(|it| it.nudge.reach != Reach::Player);
    for (title, is_habits) in GROUPS {
        let group = Group {
            title,
            is_habits,
            metric,
            top: if is_habits && has_levers { top.div_ceil(2) } else { top },
        };
        match studies {
            [study] if lineup.len() == 1 => group.add_for_one(&mut page, study),
            _ => group.add_for_several(&mut page, lineup, studies),
        }
    }
    if let ([study], 1) = (studies, lineup.len()) {
        page.lead.extend(unchanged(study, scenario.config().loss.enabled || has_would_be_losses));
    }
    page
}

fn unchanged(study: &Sensitivity, can_end: bool) -> Option<String> {
    let (base, lost) = study.base?;
    let told = |it: &Estimate| digits(study, it).told(it);
    let value = match &base.met {
        Some(met) => format!("{} by the horizon, and a player meets {}", told(&base.horizon), told(met)),
        None => told(&base.horizon),
    };
    let losses = if can_end {
        format!("The share of campaigns lost is {}.", Digits::SHARE.told(&lost))
    } else {
        ENDINGS_OFF.into()
    };
    Some(format!("With nothing changed it is {value}. {losses}"))
}

fn digits(study: &Sensitivity, largest: &Estimate) -> Digits {
    if study.is_share() { Digits::SHARE } else { Digits::of(largest.mean, largest.margin()) }
}

fn told(digits: Digits, change: &Estimate) -> String {
    digits.change(change.mean) + &digits.doubt(change)
}

fn ends(Effect { nudge, .. }: &Effect) -> String {
    let times = if nudge.key.contains('*') { "×" } else { "" };
    format!("{times}{} to {times}{}", nudge.ends[0], nudge.ends[1])
}

fn is_nil(effect: &Effect) -> bool {
    let is_nil = |change: Estimate| change.runs == 0 || change.mean == 0.0 && change.sd == 0.0;
    is_nil(effect.change.horizon) && effect.change.met.is_none_or(is_nil)
}

struct Group<'a> {
    title: &'a str,
    is_habits: bool,
    metric: &'a str,
    top: usize,
}

impl Group<'_> {
    fn effects<'s>(&self, study: &'s Sensitivity) -> Vec<&'s Effect> {
        study.effects.iter().filter(|it| (it.nudge.reach == Reach::Player) == self.is_habits).collect()
    }

    fn add_for_one(&self, page: &mut Page, study: &Sensitivity) {
        let (all, Self { title, metric, .. }) = (self.effects(study), self);
        let Some(first) = all.first() else { return };
        let shown = Vec::from_iter(all.iter().copied().take(self.top).filter(|effect| !is_nil(effect)));
        let (digits, is_twofold) = (digits(study, &first.change.horizon), first.change.met.is_some());
        let leader = |it: &&Effect| {
            format!("{} ({} from {})", it.nudge.key, told(digits, &it.change.horizon), ends(it))
        };
        let leaders =
            Vec::from_iter(shown.iter().filter(|it| it.change.horizon.excludes_zero()).take(3).map(leader));
        let (keys, span) =
            (counted(all.len() as u64, "key"), if is_twofold { " by the horizon" } else { "" });
        page.lead.push(match leaders.is_empty() {
            true if all.iter().all(|it| is_nil(it)) => {
                format!("Of {title} ({keys}), none changed `{metric}` in the campaigns that were played.")
            }
            true => format!(
                "Of {title} ({keys}), none has an effect on `{metric}`{span} that can be told from noise."
            ),
            false => format!("Of {title} ({keys}), `{metric}`{span} moves most with {}.", listed(&leaders)),
        });
        if shown.is_empty() {
            return;
        }
        let bar = |Effect { nudge, change, .. }: &Effect| {
            let interval = Some(change.horizon.interval()).filter(|ends| ends[0].is_finite());
            Bar {
                label: nudge.key.clone(),
                value: change.horizon.mean,
                interval,
                text: told(digits, &change.horizon),
            }
        };
        let row = |effect: &&Effect| {
            let reach = (!self.is_habits).then(|| effect.nudge.reach.to_string());
            let texts =
                [effect.nudge.key.clone()].into_iter().chain(reach).chain([ends(effect)]).map(Cell::from);
            let changes = [effect.change.horizon]
                .into_iter()
                .chain(effect.change.met)
                .map(|it| digits.change_cell(&it));
            let lost = effect.fates.map(|fates| percent(fates[0], 0)).join(" to ");
            texts.chain(changes).chain([lost.into()]).collect()
        };
        let effects = if is_twofold { &["#by the horizon", "#as met"][..] } else { &["#effect"] };
        let titles = [
            if self.is_habits { &["key"][..] } else { &["key", "reach"] },
            &["#moved from"],
            effects,
            &["#lost"],
        ];
        let nil = match all.iter().filter(|effect| is_nil(effect)).count() {
            0 => String::new(),
            keys => {
                format!(" {} changed nothing in the campaigns that were played.", counted(keys as u64, "key"))
            }
        };
        let caption = format!(
            "The effect is that of moving the key from the first value to the second. ± gives its 95% interval, and ~ marks what cannot be told from noise.{nil}"
        );
        let bars = Section::new(
            format!("The effect of {title} on {metric}{span}"),
            Body::Bars(shown.iter().copied().map(bar).collect()),
        );
        page.sections.push(bars.only_on(if self.is_habits { Medium::Web } else { Medium::Both }));
        let figures = Body::Table(table(titles.concat(), shown.iter().map(row).collect()));
        page.sections.push(Section::new(format!("T{} in figures", &title[1..]), figures).caption(caption));
    }

    /// Keys are ranked by the mean size of their clear effects over the cases.
    fn add_for_several(&self, page: &mut Page, lineup: &Lineup, studies: &[Sensitivity]) {
        let (mut keys, Self { title, metric, .. }) = (IndexMap::<&str, Vec<&Effect>>::new(), self);
        let most_runs = |study: &Sensitivity| study.effects[0].runs;
        for study in studies {
            let clear = self
                .effects(study)
                .into_iter()
                .filter(|it| it.runs == most_runs(study) && it.change.horizon.excludes_zero());
            clear.for_each(|effect| keys.entry(&effect.nudge.key).or_default().push(effect));
        }
        let size = |effects: &Vec<&Effect>| effects.iter().map(|effect| effect.size()).sum::<f64>();
        keys.sort_by(|_, a, _, b| size(b).total_cmp(&size(a)));
        let Some((&leader, effects)) = keys.first() else {
            let none = format!("Of {title}, none has an effect on `{metric}` that can be told from noise.");
            return page
                .lead
                .extend(studies.iter().any(|study| !self.effects(study).is_empty()).then_some(none));
        };
        let digits = digits(&studies[0], &effects[0].change.horizon);
        let in_case = |study: &Sensitivity| {
            study.effects.iter().find(|it| it.nudge.key == leader).map(|it| it.change.horizon)
        };
        let verdict = |change: Option<Estimate>| match change.filter(Estimate::excludes_zero) {
            Some(change) if change.mean > 0.0 => format!("it rises with {leader}"),
            Some(_) => format!("it falls with {leader}"),
            None => format!("{leader} has no clear effect"),
        };
        let names = listed(&Vec::from_iter(keys.keys().take(3)));
        let humans = lineup.for_humans(studies.iter().map(in_case).map(verdict)).unwrap_or_default();
        page.lead.push(format!("Of {title}, `{metric}` moves most with {names}. {humans}").trim_end().into());
        let cells =
            studies.iter().map(|study| in_case(study).map_or("-".into(), |it| digits.change_cell(&it)));
        page.sections
            .extend((!self.is_habits).then(|| lineup.grid(format!("The effect of raising {leader}"), cells)));
        let row = |(key, effects): (&&str, &Vec<&Effect>)| {
            let means = || effects.iter().map(|effect| effect.change.horizon.mean);
            let range =
                digits.change_interval([means().fold(f64::MAX, f64::min), means().fold(f64::MIN, f64::max)]);
            let cases = format!("{} of {}", effects.len(), studies.len());
            [key.to_string(), effects[0].nudge.reach.to_string(), cases, range].map(Cell::from).into()
        };
        let rows = table(
            ["key", "reach", "#matters in", "#effects there"],
            keys.iter().take(self.top).map(row).collect(),
        );
        let caption = "A key matters in a case if it is among the largest there, and its effect can be told from noise.";
        page.sections.push(
            Section::new(format!("T{} over all cases", &title[1..]), Body::Table(rows)).caption(caption),
        );
    }
}
