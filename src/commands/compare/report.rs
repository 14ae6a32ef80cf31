//! The result of `compare`, and its page.

use indexmap::IndexSet;
use serde::Serialize;

use super::digest::{Digest, topics};
use super::{charts, tables, words};
use crate::commands::about::About;
use crate::commands::command::Answer;
use crate::commands::lineup::Lineup;
use crate::experiment::Comparison;
use crate::render::estimate::{PLAYED_ON, add_new, clipped};
use crate::render::number::counted;
use crate::render::page::{Medium, Page, Section};
use crate::render::spool::Spool;

/// The lead and the terminal's grids tell of this many variants, and the report of all.
const MOST_IN_LEAD: usize = 4;

#[derive(Serialize)]
pub struct Compared {
    #[serde(flatten)]
    pub about: About,
    /// An entry for each variant in each case.
    pub variants: Spool,
    #[serde(skip)]
    pub lineup: Lineup,
    /// By case, and at least one.
    #[serde(skip)]
    pub digests: Vec<Digest>,
    /// All figures are kept only if there is one case.
    #[serde(skip)]
    pub only: Option<Comparison>,
    #[serde(skip)]
    pub cut_short_after: Option<String>,
}

impl Answer for Compared {
    fn page(&self) -> Page {
        let (lineup, digests) = (&self.lineup, &self.digests);
        let mut page = with_answer(lineup.page(&self.about, title(&digests[0]), &[]), digests, Some(lineup));
        let keys = tables::keys(digests, lineup);
        if let Some(comparison) = &self.only {
            page.sections.push(keys.clone().only_on(Medium::Terminal));
            page.sections.extend(sections(comparison, digests, keys));
            let hint = "This is for one player. To see whether it holds for the others, give `humans` as the players.";
            page.notes.extend(lineup.first.config().player.assumed.then(|| hint.into()));
            return page;
        }
        for variant in 0..digests[0].findings.len() {
            let medium = if variant < MOST_IN_LEAD { Medium::Both } else { Medium::Web };
            page.sections
                .extend(tables::grids(digests, variant, lineup).into_iter().map(|grid| grid.only_on(medium)));
        }
        page.sections.push(keys);
        page
    }

    fn cut_short_after(&self) -> Option<String> {
        self.cut_short_after.clone()
    }
}

/// Only the answer and the main totals, for the live page, which overlays the curves itself.
pub fn brief(comparison: &Comparison) -> Page {
    let digests = [Digest::new(comparison, &[], None)];
    let about = About::new(&comparison.base.scenario, Some(comparison.runs()));
    let mut page = with_answer(about.page(title(&digests[0])), &digests, None);
    page.sections = main_totals(comparison, &digests).collect();
    page
}

fn title(digest: &Digest) -> String {
    match &digest.labels[1..] {
        [variant] => format!("{} against {}", clipped(variant, 70), digest.labels[0]),
        variants => format!("{} against {}", counted(variants.len() as u64, "variant"), digest.labels[0]),
    }
}

fn with_answer(mut page: Page, digests: &[Digest], lineup: Option<&Lineup>) -> Page {
    let told = 0..digests[0].findings.len().min(MOST_IN_LEAD);
    page.lead = told.map(|variant| words::answer(digests, variant, lineup)).collect();
    for digest in digests {
        add_new(&mut page.notes, digest.notes.clone());
        add_new(&mut page.warnings, digest.warnings.clone());
    }
    let is_twofold = |digest: &Digest| digest.findings.iter().any(|findings| findings["ufos"].is_twofold);
    page.notes.extend(digests.iter().any(is_twofold).then(|| PLAYED_ON.into()));
    page
}

fn main_totals(comparison: &Comparison, digests: &[Digest]) -> impl Iterator<Item = Section> {
    let variants = comparison.variants.iter().enumerate();
    variants.flat_map(|(place, variant)| tables::main_totals(comparison, variant, topics(digests, place)))
}

/// What leads is charted everywhere, and the rest in the report alone.
fn sections(comparison: &Comparison, digests: &[Digest], keys: Section) -> Vec<Section> {
    let (asked, variants) = (&digests[0].asked, 0..comparison.variants.len());
    let all_topics = variants.flat_map(|variant| topics(digests, variant));
    let names: IndexSet<&str> = all_topics.chain(["ufos", "happiness", "credits"]).collect();
    // The count of UFOs is a sawtooth.
    let smooth = |name| if name == "ufos" && !asked.contains(name) { "ufos_rate" } else { name };
    let find = |name| comparison.variants.iter().find_map(|variant| variant.find(smooth(name)).ok());
    let changed =
        names.into_iter().filter_map(find).filter(|metric| charts::shows_a_change(comparison, metric));
    let changed: Vec<_> = changed.collect();
    let (leading, others) = changed.split_at(changed.len().min(asked.len().max(1)));

    let mut sections = Vec::from_iter(leading.iter().flat_map(|metric| charts::of(comparison, metric)));
    sections.extend(main_totals(comparison, digests));
    sections.push(keys.only_on(Medium::Web));
    sections
        .extend(leading.first().filter(|it| it.kind.is_monthly()).map(|it| tables::months(comparison, it)));
    let web = (others.iter().flat_map(|metric| charts::of(comparison, metric)))
        .chain(comparison.variants.iter().flat_map(|variant| tables::all_totals(comparison, variant)));
    sections.extend(web.map(|section| section.only_on(Medium::Web)));
    sections
}
