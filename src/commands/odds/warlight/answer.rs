//! How a WarLight attack ends, for people, scripts and spreadsheets.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;

use super::graph::{Chances, Graph, army_size};
use super::terms::Terms;
use crate::commands::command::{Answer, File};
use crate::commands::odds::words::{self, Digits, Search, doubt};
use crate::error::Result;
use crate::odds::Odds;
use crate::odds::warlight::{Army, Attack, Losses, MAX_ARMY, Rounding, Rules};
use crate::render::number::count;
use crate::render::page::{Page, Section};

#[derive(Serialize)]
pub struct Warlight {
    /// An army is `None` if it was to be found, and none is enough.
    pub attackers: Option<u32>,
    pub defenders: Option<u32>,
    #[serde(flatten)]
    pub rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    #[serde(flatten)]
    pub exchange: Option<Exchange>,
    #[serde(skip)]
    pub search: Search,
    #[serde(skip)]
    pub digits: Digits,
}

#[derive(Serialize)]
pub struct Exchange {
    #[serde(flatten)]
    chances: Chances,
    /// In armies, without the commander.
    expected_attacker_losses: f64,
    expected_defender_losses: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack_commander_dies: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defence_commander_dies: Option<f64>,
    guaranteed_attackers: Option<u128>,
    guaranteed_defenders: Option<u128>,
    #[serde(flatten)]
    several: Option<Several>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    graphs: IndexMap<&'static str, Graph>,
    #[serde(flatten)]
    terms: Option<Terms>,
    #[serde(skip)]
    attack: Attack,
    #[serde(skip)]
    losses: [Losses; 2],
}

/// Independent attacks, each against its defenders at full strength.
#[derive(Serialize)]
pub struct Several {
    all_fail: f64,
    log10_all_fail: f64,
    all_win: f64,
    log10_all_win: f64,
    #[serde(skip)]
    attacks: Vec<(Attack, u32)>,
    #[serde(skip)]
    together: [Odds; 2],
}

impl Exchange {
    pub fn new(
        attack: Attack,
        several: Option<Several>,
        graphs: impl Iterator<Item = Graph>,
        terms: Option<Terms>,
    ) -> Self {
        let losses @ [attacker, defender] = attack.losses();
        Self {
            chances: Chances::new(attack.odds()),
            expected_attacker_losses: attacker.mean_armies,
            expected_defender_losses: defender.mean_armies,
            attack_commander_dies: attacker.commander.map(|odds| odds.yes.value),
            defence_commander_dies: defender.commander.map(|odds| odds.yes.value),
            guaranteed_attackers: attack.guarantee(Army::Attackers),
            guaranteed_defenders: attack.guarantee(Army::Defenders),
            several,
            graphs: graphs.map(|graph| (graph.name(), graph)).collect(),
            terms,
            attack,
            losses,
        }
    }

    fn armies(&self, digits: Digits) -> Section {
        let mut titles = vec!["Army:", "Size", "Expected losses", "Smallest that cannot fail"];
        titles.extend(self.losses.iter().any(|side| side.commander.is_some()).then_some("Commander dies"));
        let row = |name: &str, size: u32, losses: Losses, guarantee: Option<u128>| {
            let (size, lost) = (count(size.into()), digits.mean(losses.mean_armies, 2));
            let dies = losses.commander.map(|odds| digits.chance(odds)).unwrap_or_default();
            let cells = [
                name.into(),
                size.into(),
                lost.into(),
                guarantee.map_or("no number".into(), army_size).into(),
                dies,
            ];
            cells[..titles.len()].to_vec()
        };
        let rows = [
            row("Attackers", self.attack.attackers, self.losses[0], self.guaranteed_attackers),
            row("Defenders", self.attack.defenders, self.losses[1], self.guaranteed_defenders),
        ];
        Section::table("Armies", &titles, rows)
    }
}

impl Several {
    pub fn new(first: Attack, times: u32, others: impl Iterator<Item = Attack>) -> Self {
        let attacks: Vec<_> = [(first, times)].into_iter().chain(others.map(|attack| (attack, 1))).collect();
        let together @ [fail, win] = [Army::Defenders, Army::Attackers].map(|army| {
            attacks
                .iter()
                .fold(!Odds::NEVER, |all, (attack, times)| all.and(attack.odds_for(army).every_time(*times)))
        });
        let (all_fail, all_win) = (fail.yes.value, win.yes.value);
        Self {
            all_fail,
            log10_all_fail: fail.yes.log10(),
            all_win,
            log10_all_win: win.yes.log10(),
            attacks,
            together,
        }
    }

    fn sections(&self, digits: Digits) -> [Section; 2] {
        let rows = self.attacks.iter().map(|(attack, times)| {
            vec![versus(attack).into(), count((*times).into()).into(), digits.success(attack.odds())]
        });
        let [all_fail, all_win] = self.together;
        let row = [all_fail, !all_fail, all_win].map(|odds| digits.chance(odds)).into();
        [
            Section::table("Several attacks", &["Attack:", "Times", "Each takes its territory"], rows),
            Section::table("Together", &["All fail", "At least one succeeds", "All succeed"], [row]),
        ]
    }
}

impl Warlight {
    pub fn file_names(&self) -> Vec<&'static str> {
        let names = |exchange: &Exchange| {
            let graphs = exchange.graphs.values().flat_map(Graph::file_names);
            graphs.chain(exchange.terms.iter().flat_map(Terms::volleys).map(|volley| volley.file)).collect()
        };
        self.exchange.as_ref().map(names).unwrap_or_default()
    }
}

impl Answer for Warlight {
    fn page(&self) -> Page {
        let Rules { offence, defence, luck, rounding, .. } = self.rules;
        let rounding = if rounding == Rounding::Weighted { "weighted" } else { "straight" };
        let rules = format!("Offence {offence}, defence {defence}, luck {luck}, {rounding} rounding.");
        let mut page = words::page("WarLight", &rules);
        let rates =
            [("the offence kill rate", offence), ("the defence kill rate", defence), ("the luck", luck)];
        page.warnings.extend(rates.into_iter().filter_map(|(what, percent)| doubt(what, percent)));
        self.search.tell(
            &mut page,
            [self.attackers, self.defenders].map(|army| army.map(u64::from)),
            MAX_ARMY.into(),
        );
        let (Some(exchange), digits) = (&self.exchange, self.digits) else { return page };
        page.title += &format!(": {}", versus(&exchange.attack));
        page.sections.extend([
            digits.headline("Takes the territory", exchange.attack.odds()),
            exchange.armies(digits),
        ]);
        page.sections.extend(exchange.several.iter().flat_map(|several| several.sections(digits)));
        page.sections.extend(exchange.graphs.values().flat_map(|graph| graph.sections(digits)));
        exchange.terms.iter().for_each(|terms| terms.tell(&mut page, digits));
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let texts = self.exchange.iter().flat_map(|exchange| {
            let graphs = exchange.graphs.values().flat_map(Graph::files);
            graphs.chain(exchange.terms.iter().flat_map(Terms::volleys).map(|volley| volley.csv()))
        });
        Ok(self.file_names().into_iter().zip(texts).map(|(name, text)| File::new(name, text)).collect())
    }
}

fn versus(attack: &Attack) -> String {
    let side = |armies: u32, has_commander| {
        count(armies.into()) + if has_commander { " and a commander" } else { "" }
    };
    let (rules, attackers, defenders) = (attack.rules, attack.attackers, attack.defenders);
    format!("{} v {}", side(attackers, rules.attack_commander), side(defenders, rules.defence_commander))
}
