//! The flags that the Risk questions share.

use super::count;
use crate::error::{Error, Result};
use crate::odds::risk::{DEFENCE_DICE, MAX_CARD, MAX_DICE, Role, Rules, Ships, Side};

/// Rules that a table for all ships can vary too.
#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Edition {
    /// What the attacker's cards add to every die
    #[arg(long, value_name = "N", default_value = "0", value_parser = card, allow_negative_numbers = true)]
    attack_card: u8,
    /// What the defender's cards add to every die
    #[arg(long, alias = "defense-card", value_name = "N", default_value = "0")]
    #[arg(value_parser = card, allow_negative_numbers = true)]
    defence_card: u8,
    /// Who wins a pair of equal dice
    #[arg(long, value_name = "SIDE", default_value = "defender", ignore_case = true)]
    ties: Role,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Forces {
    /// The attacker's fighters, bombers and capital ships, up to 3 of each
    #[arg(long, value_name = "F,B,C", default_value = "0,0,0", allow_hyphen_values = true)]
    attack_ships: Ships,
    /// The defender's ships
    #[arg(long, alias = "defense-ships", value_name = "F,B,C", default_value = "0,0,0")]
    #[arg(allow_hyphen_values = true)]
    defence_ships: Ships,
    /// The most dice that the defender may roll, up to 3 [default: 2 in an invasion]
    #[arg(long, alias = "defense-dice", value_name = "N", value_parser = dice, allow_negative_numbers = true)]
    defence_dice: Option<usize>,
    #[command(flatten)]
    edition: Edition,
}

impl Edition {
    pub fn rules(&self, attack: Ships, defence: Ships) -> Rules {
        Rules {
            attack: Side { ships: attack, card: self.attack_card },
            defence: Side { ships: defence, card: self.defence_card },
            ties: self.ties,
        }
    }
}

impl Forces {
    pub fn rules(&self) -> Rules {
        self.edition.rules(self.attack_ships, self.defence_ships)
    }

    pub fn most_defence_dice(&self) -> usize {
        self.defence_dice.unwrap_or(DEFENCE_DICE)
    }

    /// The rules of a single battle in which the defender rolls `dice`.
    pub fn rules_for(&self, dice: usize) -> Result<Rules> {
        match self.defence_dice {
            Some(most) if dice > most => {
                Err(Error::input(format!("the defender rolls {dice}, but may roll only {most}"))
                    .at("--defence-dice")
                    .help("leave the flag out: a single battle takes its dice from the second number"))
            }
            _ => Ok(self.rules()),
        }
    }
}

pub fn card(text: &str) -> Result<u8> {
    count("points that cards add", 0..=MAX_CARD.into())(text).map(|points| points as u8)
}

pub fn dice(text: &str) -> Result<usize> {
    count("dice", 1..=MAX_DICE as u32)(text)
        .map(|dice| dice as usize)
        .map_err(|error| error.help("a side rolls 1, 2 or 3 dice; `ufosim odds invasion` takes whole armies"))
}
