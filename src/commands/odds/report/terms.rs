//! The working behind a WarLight chance: one row for each number of rolled hits.

use serde_json::{Value, json};

use super::{Answer, table, words};
use crate::odds::Odds;
use crate::odds::warlight::{Attack, Term, Volley};
use crate::render::number::{count, fixed};
use crate::render::page::{Cell, Column};

/// A row for each number of hits by 10,000 shooters.
const MAX_ROWS: u32 = 10_001;

pub fn add(answer: &mut Answer, attack: &Attack) {
    if attack.attackers >= MAX_ROWS {
        let rows = count(MAX_ROWS.into());
        answer
            .page
            .notes
            .push(format!("The terms are cut to the {rows} around the hits that first kill enough."));
    }
    add_volley(answer, "Attackers", "terms", attack.attackers_volley(), attack.defenders);
    // Only between equal armies does the defenders' fire bear on who wins.
    if attack.attackers == attack.defenders {
        add_volley(answer, "Defenders", "defence_terms", attack.defenders_volley(), attack.attackers);
    }
}

fn add_volley(answer: &mut Answer, army: &str, key: &str, volley: Volley, targets: u32) {
    let terms: Vec<Term> = volley.terms(targets, MAX_ROWS).collect();
    let reach = format!("Rounds to {} or more", count(targets.into()));
    let columns = ["Hits", "Chance", "Kills", &reach, "Adds"].map(Column::number);
    let sum = words::plain_chance(volley.kills_all(targets));
    let caption = format!("Over all hits, the last column adds up to the chance of killing them all: {sum}.");
    answer
        .page
        .sections
        .push(table(format!("{army}' terms"), columns, terms.iter().map(cells)).caption(caption));
    let rows: Vec<Value> = terms.iter().map(fields).collect();
    answer.summary[key] = json!(rows);
    answer.add_csv(format!("{}.csv", key.replace('_', "-")), rows);
}

fn cells(term: &Term) -> [Cell; 5] {
    let rolled = Odds::of_unlikely(term.chance);
    let [rolled, enough, adds] = [rolled, term.enough, rolled.and(term.enough)].map(words::plain_chance);
    [count(term.hits.into()), rolled, fixed(term.kills, 4), enough, adds].map(Cell::from)
}

fn fields(term: &Term) -> Value {
    json!({
        "hits": term.hits,
        "chance": term.chance.value,
        "log10_chance": term.chance.log10() + 0.0,
        "kills": term.kills,
        "enough": term.enough.yes.value,
        "adds": term.chance.value * term.enough.yes.value,
    })
}
