//! The working behind a WarLight chance: one row for each number of rolled hits.

use serde::Serialize;

use crate::commands::odds::words::Digits;
use crate::odds::Odds;
use crate::odds::warlight::{Attack, Term, Volley};
use crate::render::csv::Csv;
use crate::render::number::count;
use crate::render::page::{Page, Section};

/// A row for each number of hits by 10,000 shooters.
const MAX_ROWS: u32 = 10_001;

#[derive(Serialize)]
pub struct Terms {
    terms: Working,
    /// Only between equal armies does the defenders' fire bear on who wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    defence_terms: Option<Working>,
    #[serde(skip)]
    is_cut: bool,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Working {
    rows: Vec<Row>,
    #[serde(skip)]
    pub file: &'static str,
    #[serde(skip)]
    targets: u32,
    #[serde(skip)]
    sum: Odds,
}

#[derive(Serialize)]
struct Row {
    hits: u32,
    chance: f64,
    log10_chance: f64,
    kills: f64,
    enough: f64,
    adds: f64,
    #[serde(skip)]
    term: Term,
}

impl Terms {
    pub fn new(attack: &Attack) -> Self {
        let Attack { attackers, defenders, .. } = attack.in_armies();
        Self {
            terms: Working::new(attack.attackers_volley(), defenders, "terms.csv"),
            defence_terms: (attackers == defenders)
                .then(|| Working::new(attack.defenders_volley(), attackers, "defence-terms.csv")),
            is_cut: attackers >= MAX_ROWS,
        }
    }

    pub fn volleys(&self) -> impl Iterator<Item = &Working> {
        [&self.terms].into_iter().chain(&self.defence_terms)
    }

    pub fn tell(&self, page: &mut Page, digits: Digits) {
        let rows = count(MAX_ROWS.into());
        page.notes.extend(
            self.is_cut
                .then(|| format!("The terms are cut to the {rows} around the hits that first kill enough.")),
        );
        for (army, working) in ["Attackers", "Defenders"].into_iter().zip(self.volleys()) {
            let rows = working.rows.iter().map(|Row { term, .. }| {
                let rolled = Odds::of_unlikely(term.chance);
                let [rolled, enough, adds] =
                    [rolled, term.enough, rolled.and(term.enough)].map(|it| digits.chance(it));
                vec![count(term.hits.into()).into(), rolled, digits.mean(term.kills, 4).into(), enough, adds]
            });
            let (reach, sum) = (
                format!("Rounds to {} or more", count(working.targets.into())),
                digits.chance(working.sum).text,
            );
            let table =
                Section::table(format!("{army}' terms"), &["Hits", "Chance", "Kills", &reach, "Adds"], rows);
            page.sections.push(table.caption(format!(
                "Over all hits, the last column adds up to the chance of killing them all: {sum}."
            )));
        }
    }
}

impl Working {
    fn new(volley: Volley, targets: u32, file: &'static str) -> Self {
        let row = |term: Term| {
            let (Term { hits, kills, .. }, chance, enough) = (term, term.chance.value, term.enough.yes.value);
            Row {
                hits,
                chance,
                log10_chance: term.chance.log10() + 0.0,
                kills,
                enough,
                adds: chance * enough,
                term,
            }
        };
        Self {
            rows: volley.terms(targets, MAX_ROWS).map(row).collect(),
            file,
            targets,
            sum: volley.kills_all(targets),
        }
    }

    pub fn csv(&self) -> String {
        Csv::of(&self.rows)
    }
}
