//! A comparison, as a page and as files.

mod charts;
mod files;
mod tables;

pub use self::files::{curves_csv, monthly_csv, summary, totals_csv};
use crate::commands::scenario::report::page_about;
use crate::error::Warning;
use crate::experiment::{Comparison, Difference, Fate, Variant};
use crate::render::estimate::{
    Digits, PLAYED_ON, add_new, case_name, case_subtitle, clipped, join_remarks, subject,
};
use crate::render::number;
use crate::render::number::percent;
use crate::render::page::{Medium, Page};
use crate::scenario::metric::{Fixed, Metric};

/// The lead tells of this many variants, and the tables of all.
const MOST_IN_LEAD: usize = 4;

/// The page of one comparison. `metrics` are the names to lead with and chart; with none, the UFOs.
pub fn page(comparison: &Comparison, metrics: &[String]) -> Page {
    let (mut page, chosen) = (introduction(comparison), Chosen::new(comparison, metrics));
    let told = comparison.variants.iter().take(MOST_IN_LEAD);
    page.lead = told.map(|variant| answer(comparison, variant, &chosen)).collect();
    page.sections.push(tables::keys(comparison).only_on(Medium::Terminal));
    page.sections.extend(chosen.charted.iter().flat_map(|metric| charts::both(comparison, metric)));
    for variant in &comparison.variants {
        page.sections.push(tables::main_totals(comparison, variant, &chosen));
    }
    page.sections.push(tables::keys(comparison).only_on(Medium::Web));
    page.sections.push(tables::months(comparison, &chosen.charted[0]));
    let others = [Fixed::Happiness, Fixed::Credits].map(|metric| &comparison.base.metrics()[metric]);
    let others = others.into_iter().filter(|metric| chosen.charted.iter().all(|it| it.name != metric.name));
    let web = (others.flat_map(|metric| charts::both(comparison, metric)))
        .chain(charts::losses(comparison))
        .chain(comparison.variants.iter().map(|variant| tables::all_totals(comparison, variant)));
    page.sections.extend(web.map(|section| section.only_on(Medium::Web)));
    page
}

/// Only the answer and the main totals, for the live page, which overlays the curves itself.
pub fn brief(comparison: &Comparison) -> Page {
    let (mut page, chosen) = (introduction(comparison), Chosen::new(comparison, &[]));
    for variant in &comparison.variants {
        page.lead.push(answer(comparison, variant, &chosen));
        page.sections.push(tables::main_totals(comparison, variant, &chosen));
    }
    page
}

/// The page of the same comparison for several players or levels. `cases` is not empty.
pub fn page_of_cases(cases: &[Comparison], metrics: &[String]) -> Page {
    let [first, _, ..] = cases else { return page(&cases[0], metrics) };
    let (mut page, chosen) = (introduction(first), Chosen::new(first, metrics));
    page.subtitle = case_subtitle(&first.base.scenario, cases.len());
    cases.iter().for_each(|case| join_remarks(&mut page, introduction(case)));
    page.notes.sort_by_key(|note| note == PLAYED_ON);
    let told = 0..first.variants.len().min(MOST_IN_LEAD);
    page.lead = told.map(|variant| answer_over_cases(cases, variant, &chosen.leading)).collect();
    page.sections.push(tables::keys(first));
    page.sections
        .extend((0..first.variants.len()).map(|variant| tables::cases(cases, variant, &chosen.leading)));
    for case in cases {
        let totals = case.variants.iter().map(|variant| tables::main_totals(case, variant, &chosen));
        for mut section in charts::both(case, &chosen.charted[0]).into_iter().chain(totals) {
            section.title = format!("{}: {}", case_name(&case.base.scenario), section.title);
            page.sections.push(section.only_on(Medium::Web));
        }
    }
    page
}

/// The metrics that a page is about.
struct Chosen {
    /// The one that the answer is given in.
    leading: Metric,
    /// Never empty.
    charted: Vec<Metric>,
}

impl Chosen {
    fn new(comparison: &Comparison, names: &[String]) -> Self {
        let find = |name: &String| comparison.sides().find_map(|side| side.1.metrics().get(name));
        let (metrics, named) = (comparison.base.metrics(), names.iter().filter_map(find).cloned());
        match named.collect::<Vec<_>>() {
            named if named.is_empty() => Self {
                leading: metrics[Fixed::Ufos].clone(),
                charted: vec![metrics[Fixed::UfosRate].clone()],
            },
            named => Self { leading: named[0].clone(), charted: named },
        }
    }
}

fn introduction(comparison: &Comparison) -> Page {
    let base = &comparison.base.scenario;
    let title = match comparison.variants.as_slice() {
        [variant] => format!("{} against {}", clipped(&variant.label, 70), base.name()),
        variants => format!("{} against {}", number::counted(variants.len() as u64, "variant"), base.name()),
    };
    let mut page = page_about(base, title, Some(comparison.runs()));
    for variant in &comparison.variants {
        let theirs = page_about(&variant.results.scenario, "", None);
        let notes = theirs.notes.into_iter().filter(|note| !page.notes.contains(note)).collect::<Vec<_>>();
        page.notes.extend(notes.into_iter().map(|note| format!("{}: {note}", variant.label)));
        add_new(&mut page.warnings, theirs.warnings.into_iter().chain(cautions(comparison, variant)));
    }
    page.notes.push(PLAYED_ON.into());
    page
}

fn cautions(comparison: &Comparison, variant: &Variant) -> impl Iterator<Item = Warning> {
    let (label, sides) = (&variant.label, [&comparison.base, &variant.results]);
    let [ours, theirs] = sides.map(|side| side.scenario.rules());
    let [our_days, their_days] = [ours, theirs]
        .map(|rules| format!("days {} to {}", rules.start.tick.day().0, rules.calendar.horizon));
    let spans = (our_days != their_days).then(|| {
        Warning::new(
            format!("The totals cover different times: {our_days} in the base, and {their_days} in {label}."),
            "Go by the months that both play, or give both the same start and --months.",
        )
    });
    let seeds = (ours.config.seed != theirs.config.seed).then(|| {
        Warning::new(
            format!("{label} has another seed, so its campaigns are not paired and the intervals are wide."),
            "Give both the same seed.",
        )
    });
    spans.into_iter().chain(seeds)
}

fn total_of(comparison: &Comparison, variant: &Variant, metric: &Metric) -> Option<Difference> {
    variant.find(&metric.name).ok().map(|place| comparison.total_at(variant, place))
}

fn digits(difference: &Difference) -> Digits {
    Digits::of(difference.base.abs().max(difference.value.abs()), difference.change.margin())
}

fn answer(comparison: &Comparison, variant: &Variant, chosen: &Chosen) -> String {
    let (label, subject) = (clipped(&variant.label, 70), subject(&chosen.leading));
    let lost = comparison.fate(variant, Fate::Lost);
    let [from, to] = [lost.base, lost.value].map(|share| percent(share, 1));
    let survival = match lost {
        _ if lost.base == lost.value => format!("Either way, {to} of campaigns are lost."),
        _ if lost.is_clear() => format!("The share of campaigns lost goes from {from} to {to}."),
        _ => format!("The share lost, {to} against {from}, cannot be told from noise."),
    };
    let Some(total) = total_of(comparison, variant, &chosen.leading).filter(|it| it.change.runs > 0) else {
        return format!("With {label}, there is no `{}` to compare. {survival}", chosen.leading.name);
    };
    let (digits, change) = (digits(&total), total.change);
    let (margin, [from, to]) =
        (digits.margin(change.margin()), [total.base, total.value].map(|it| digits.value(it)));
    let movement = match total {
        _ if total.is_nil() => format!("is exactly the same, {to}"),
        _ if total.is_clear() => {
            let verb = if change.mean > 0.0 { "rises" } else { "falls" };
            format!("{verb} by {}{margin}, from {from} to {to}", digits.size(change.mean))
        }
        _ => format!(
            "differs by {}{margin} from {from}, which cannot be told from noise",
            digits.change(change.mean)
        ),
    };
    format!("With {label}, {subject} {movement}. {survival}")
}

fn answer_over_cases(cases: &[Comparison], variant: usize, metric: &Metric) -> String {
    let totals: Vec<Difference> =
        cases.iter().filter_map(|case| total_of(case, &case.variants[variant], metric)).collect();
    let losses: Vec<Difference> =
        cases.iter().map(|case| case.fate(&case.variants[variant], Fate::Lost)).collect();
    let tell = |differences: &[Difference]| {
        let count = |test: fn(&Difference) -> bool| differences.iter().filter(|it| test(it)).count();
        let counts = [
            ("rises", count(|it| it.is_clear() && it.change.mean > 0.0)),
            ("falls", count(|it| it.is_clear() && it.change.mean < 0.0)),
            ("is exactly the same", count(Difference::is_nil)),
            ("cannot be told from noise", count(|it| !it.is_clear() && !it.is_nil())),
        ];
        let parts =
            counts.into_iter().filter(|part| part.1 > 0).map(|(verb, count)| format!("{verb} in {count}"));
        number::listed(&parts.collect::<Vec<_>>())
    };
    format!(
        "With {}, {} {} of the {} cases. The share of campaigns lost {}.",
        clipped(&cases[0].variants[variant].label, 70),
        subject(metric),
        tell(&totals),
        cases.len(),
        tell(&losses)
    )
}
