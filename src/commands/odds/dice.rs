//! What the Risk questions share: their rules as flags and in words, and exact chances.

use serde::Serialize;

use super::words::{self, count};
use crate::error::{Error, Result};
use crate::input::parse_number;
use crate::odds::risk::{
    Choice, Fraction, Kind, MAX_CARD, MAX_DICE, MAX_TOP, Role, Rules, Ships, Side, decimal,
};
use crate::odds::{Chance, Odds};
use crate::render::number::{counted, listed};
use crate::render::page::{Cell, Page, Section};

/// Rules that a table for all ships can vary too.
#[derive(Clone, Copy, Serialize, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Edition {
    /// What the attacker's cards add to every die
    #[arg(long, value_name = "N", default_value = "0", value_parser = card, allow_negative_numbers = true)]
    pub attack_card: u8,
    /// What the defender's cards add to every die
    #[arg(long, alias = "defense-card", value_name = "N", default_value = "0")]
    #[arg(value_parser = card, allow_negative_numbers = true)]
    pub defence_card: u8,
    /// Who wins a pair of equal dice
    #[arg(long, value_name = "SIDE", default_value = "defender", ignore_case = true)]
    pub ties: Role,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Forces {
    /// Star Wars Risk: the attacker's fighters, bombers and capital ships, up to 3 of each
    #[arg(long, value_name = "F,B,C", default_value = "0,0,0", allow_hyphen_values = true)]
    attack_ships: Ships,
    /// The defender's ships
    #[arg(long, alias = "defense-ships", value_name = "F,B,C", default_value = "0,0,0")]
    #[arg(allow_hyphen_values = true)]
    defence_ships: Ships,
    /// Risk Legacy: what is added to the attacker's highest die, within its faces. It may be negative
    #[arg(long, value_name = "N", default_value = "0", value_parser = top, allow_negative_numbers = true)]
    attack_top: i8,
    /// What is added to the defender's highest die
    #[arg(long, alias = "defense-top", value_name = "N", default_value = "0")]
    #[arg(value_parser = top, allow_negative_numbers = true)]
    defence_top: i8,
    /// The attacker throws one die more, and the best count
    #[arg(long)]
    attack_extra_die: bool,
    /// The defender throws one die more, and the best count
    #[arg(long, alias = "defense-extra-die")]
    defence_extra_die: bool,
    /// The most dice that the defender may roll, up to 3 [default: 2 in an invasion]
    #[arg(long, alias = "defense-dice", value_name = "N", value_parser = dice, allow_negative_numbers = true)]
    pub defence_dice: Option<usize>,
    #[command(flatten)]
    edition: Edition,
}

impl Edition {
    pub fn rules(&self, attack: Side, defence: Side) -> Rules {
        let (attack, defence) =
            (Side { card: self.attack_card, ..attack }, Side { card: self.defence_card, ..defence });
        Rules { attack, defence, ties: self.ties }
    }
}

impl Forces {
    pub fn rules(&self) -> Rules {
        let side = |ships, top, extra_die| Side { ships, card: 0, top, extra_die };
        let attack = side(self.attack_ships, self.attack_top, self.attack_extra_die);
        self.edition.rules(attack, side(self.defence_ships, self.defence_top, self.defence_extra_die))
    }

    pub fn battle(&self, attack_dice: usize, defence_dice: usize) -> Result<OneBattle> {
        match self.defence_dice {
            Some(most) if defence_dice > most => {
                Err(Error::input(format!("the defender rolls {defence_dice}, but may roll only {most}"))
                    .at("--defence-dice")
                    .help("leave it out: a single battle takes its dice from the second number"))
            }
            _ => Ok(OneBattle { attack_dice, defence_dice, rules: self.rules() }),
        }
    }
}

/// The inputs of a question about one battle.
#[derive(Clone, Copy, Serialize)]
pub struct OneBattle {
    pub attack_dice: usize,
    pub defence_dice: usize,
    #[serde(flatten)]
    pub rules: Rules,
}

impl OneBattle {
    pub fn page(&self, title: &str) -> Page {
        let title = format!("{title}: {} against {}", dice_in_words(self.attack_dice), self.defence_dice);
        words::page(title, &rules_in_words(&self.rules))
    }
}

pub fn card(text: &str) -> Result<u8> {
    count("points that cards add", 0..=MAX_CARD.into())(text).map(|points| points as u8)
}

fn top(text: &str) -> Result<i8> {
    let points = parse_number(text).ok().filter(|it| it.fract() == 0.0 && it.abs() <= MAX_TOP.into());
    points.map(|points| points as i8).ok_or_else(|| {
        Error::input("this cannot be added to a die")
            .help(format!("give a whole number from -{MAX_TOP} to {MAX_TOP}"))
    })
}

pub fn dice(text: &str) -> Result<usize> {
    count("dice", 1..=MAX_DICE as u32)(text)
        .map(|dice| dice as usize)
        .map_err(|error| error.help("a side rolls 1, 2 or 3 dice; `ufosim odds invasion` takes whole armies"))
}

/// A chance in a file: as a decimal, and in lowest terms.
#[derive(Clone, Copy, Serialize)]
pub struct Exact {
    chance: f64,
    #[serde(serialize_with = "as_text")]
    pub fraction: Fraction,
}

pub fn as_text<S: serde::Serializer>(fraction: &Fraction, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(fraction)
}

impl Exact {
    pub fn new(fraction: Fraction) -> Self {
        Self { chance: decimal(fraction), fraction }
    }

    pub fn odds(self) -> Odds {
        Odds::new(Chance::new(self.chance), Chance::new(decimal(Fraction::from(1) - self.fraction)))
    }
}

/// Writes any of the `chances` over the denominator that they share, so that they can be compared.
pub fn over_one_denominator(chances: impl Iterator<Item = Exact>) -> impl Fn(Exact) -> Cell {
    let shared = chances.fold(1, |shared, exact| shared * (exact.fraction * shared).denom());
    move |exact| format!("{}/{shared}", (exact.fraction * shared).numer()).into()
}

/// The game that has these rules.
pub fn game(rules: &Rules) -> &'static str {
    let has = |feature: fn(&Side) -> bool| feature(&rules.attack) || feature(&rules.defence);
    match (has(|side| side.ships != Ships::default()), has(|side| side.top != 0)) {
        (true, _) => "Star Wars Risk",
        (false, true) => "Risk Legacy",
        (false, false) => "Risk",
    }
}

fn dice_in_words(count: usize) -> String {
    if count == 1 { "1 die".into() } else { format!("{count} dice") }
}

/// "2 bombers, 1 capital ship and +1 to every die".
pub fn side_in_words(side: &Side) -> String {
    let noun = |kind: Kind| if kind == Kind::Capital { "capital ship" } else { kind.name() };
    let owned = Kind::ALL.into_iter().filter(|&kind| side.ships.count(kind) > 0);
    let mut parts: Vec<_> = owned.map(|kind| counted(side.ships.count(kind).into(), noun(kind))).collect();
    parts.extend(side.extra_die.then(|| "an extra die".into()));
    parts.extend((side.top != 0).then(|| format!("{:+} to the highest die", side.top)));
    parts.extend((side.card > 0).then(|| format!("+{} to every die", side.card)));
    if parts.is_empty() { "no bonus".into() } else { listed(&parts) }
}

pub fn rules_in_words(rules: &Rules) -> String {
    let (attack, defence) = (side_in_words(&rules.attack), side_in_words(&rules.defence));
    format!("Attacker: {attack}. Defender: {defence}. Ties go to the {}.", rules.ties.name())
}

pub fn shown(faces: &[u8]) -> String {
    faces.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// The attacker's rolls against which the defender takes each number of dice.
pub fn choices_table(title: &str, choices: &[Choice]) -> Option<Section> {
    let row = |dice: usize| {
        let rolls = choices.iter().rev().filter(|choice| choice.defence_dice == dice);
        let rolls: Vec<_> = rolls.map(|choice| shown(&choice.attack).replace(' ', "-")).collect();
        (!rolls.is_empty()).then(|| vec![dice_in_words(dice).into(), rolls.join(", ").into()])
    };
    let rows = (1..=MAX_DICE).filter_map(row);
    (!choices.is_empty())
        .then(|| Section::table(title, &["Roll:", "If the attacker's highest dice are:"], rows))
}
