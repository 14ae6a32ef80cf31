//! The battle-odds tab.

use super::fields::Fields;
use crate::commands::odds::report as odds;
use crate::commands::odds::report::{Answer, Attackers, InvasionQuestion, WarlightQuestion};
use crate::error::Result;
use crate::input::unknown;
use crate::odds::Percent;
use crate::odds::risk::{self, DeathStar, MAX_CARD, MAX_DICE, Side};
use crate::odds::warlight::{self, Army, MAX_ARMY};
use crate::render::page::Page;

/// An invasion cannot be stopped halfway, so the page takes smaller ones than the command does.
const MAX_INVADERS: u32 = 2000;

pub fn page(fields: &Fields) -> Result<Page> {
    let answer = match fields.text("game") {
        "warlight" => warlight(fields)?,
        "risk" => {
            odds::battle(&rules(fields)?, dice(fields, "attack-dice")?, dice(fields, "defence-dice")?, false)
        }
        "invasion" => invasion(fields)?,
        "ships" => odds::ships(&rules(fields)?, dice(fields, "attack-dice")?, dice(fields, "defence-dice")?),
        "death-star" => {
            let attack =
                DeathStar { side: side(fields, "")?, one_in_a_million: fields.is_on("one-in-a-million") };
            odds::death_star(&attack, fields.count("total", "points required", 0..=DeathStar::MAX_TOTAL)?)
        }
        other => return Err(unknown("game", other, ["warlight", "risk", "invasion", "ships", "death-star"])),
    };
    Ok(answer.page)
}

fn warlight(fields: &Fields) -> Result<Answer> {
    let rules = warlight::Rules {
        offence: fields.read("offence", str::parse)?,
        defence: fields.read("defence", str::parse)?,
        luck: fields.read("luck", str::parse)?,
        rounding: fields.choice("rounding")?,
    };
    let army = |name| fields.count(name, "units", 0..=MAX_ARMY);
    Ok(odds::warlight(&WarlightQuestion {
        smallest: need(fields)?.map(|target| (Army::Attackers, target)),
        graphs: vec![Army::Attackers, Army::Defenders],
        ..WarlightQuestion::new(rules.attack(army("attackers")?, army("defenders")?))
    }))
}

fn invasion(fields: &Fields) -> Result<Answer> {
    let army = |name| fields.count(name, "units", 1..=MAX_INVADERS);
    odds::invasion(&InvasionQuestion {
        attackers: need(fields)?.map_or(Attackers::Exactly(army("attackers")?), Attackers::Needed),
        defenders: army("defenders")?,
        rules: rules(fields)?,
        defence_dice: dice(fields, "defence-dice")?,
        stop_at: fields.count("stop-at", "units", 0..=MAX_INVADERS - 1)?,
    })
}

/// Any army has a chance of 0%, so asking for that is asking for nothing.
fn need(fields: &Fields) -> Result<Option<Percent>> {
    Ok(fields.optional("need", str::parse)?.filter(|&target| target != Percent::NONE))
}

fn rules(fields: &Fields) -> Result<risk::Rules> {
    let (attack, defence) = (side(fields, "attack-")?, side(fields, "defence-")?);
    Ok(risk::Rules { attack, defence, ties: fields.choice("ties")? })
}

fn side(fields: &Fields, prefix: &str) -> Result<Side> {
    let card = fields.count(&format!("{prefix}card"), "points that cards add", 0..=MAX_CARD.into())?;
    Ok(Side { ships: fields.read(&format!("{prefix}ships"), str::parse)?, card: card as u8 })
}

fn dice(fields: &Fields, name: &str) -> Result<usize> {
    Ok(fields.count(name, "dice", 1..=MAX_DICE as u32)? as usize)
}
