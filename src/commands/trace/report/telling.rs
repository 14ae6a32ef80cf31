//! Each event in words and figures.

use serde_json::{Value, json};

use super::spending;
use super::told::{Told, money, told};
use crate::campaign::{Cancellation, Draw, Event, HappinessCause, InterestCause, Pick};
use crate::globe::{Ground, Point};
use crate::render::number::{counted, percent, signed};
use crate::render::page::Tone;
use crate::scenario::Scenario;
use crate::scenario::config::{Named, Stage};
use crate::scenario::rules::{BattleResult, Rules};
use crate::units::{CategoryId, NationId, Tick, UfoType};

fn id<T>(named: &Named<T>, index: impl Into<usize>) -> &str {
    named.get_index(index.into()).map_or("", |(id, _)| id)
}

fn days_between(now: Tick, until: Tick) -> f64 {
    (until - now).in_days()
}

pub struct Teller<'a>(&'a Rules);

impl<'a> Teller<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self(scenario.rules())
    }

    pub fn category(&self, index: CategoryId) -> &'a str {
        id(&self.0.config.categories, index)
    }

    fn ufo(&self, index: UfoType) -> &'a str {
        id(&self.0.config.ufos, index)
    }

    fn nation(&self, index: NationId) -> &'a str {
        id(&self.0.config.nations, index)
    }

    /// As the charts have it.
    fn nation_name(&self, index: NationId) -> &'a str {
        let named = self.0.config.nations.get_index(index.0.into()).filter(|(_, it)| !it.name.is_empty());
        named.map_or(self.nation(index), |(_, nation)| &nation.name)
    }

    pub fn tell(&self, now: Tick, event: Event) -> Told {
        use Tone::{Bad, Doubtful, Faint, Good, Plain, Strong};
        let bare = |name, tone, text: &str| told(name, tone, text, Value::Null);
        let of_base = |name, tone, text: &str, base: u32| {
            told(name, tone, text.replace('#', &base.to_string()), json!({ "base": base }))
        };
        match event {
            Event::Cycle { number, interest } => self.cycle(number, interest),
            Event::Created { draw: None, .. } => bare("created", Plain, "created by the start of XVI"),
            Event::Created { draw: Some(draw), pick } => drawn("created", "created", draw, pick),
            Event::Null { category, draw, pick } => {
                let mut told = drawn(
                    "null_event",
                    &format!("nothing comes of {}", self.category(category)),
                    draw,
                    Some(pick),
                );
                told.details["of"] = self.category(category).into();
                Told { tone: Faint, ..told }
            }
            Event::Began { ufo, aliens, .. } => {
                let (ufo, crew) = (ufo.map(|ufo| self.ufo(ufo)), counted(aliens.into(), "alien"));
                let text = ufo.map_or(format!("starts from the ground with {crew}"), |ufo| {
                    format!("a {ufo} UFO appears with {crew}")
                });
                told("began", Plain, text, json!({ "ufo": ufo, "aliens": aliens }))
            }
            Event::Chosen { .. } => bare("repeated", Faint, "the same event as this category's last"),
            Event::Cancelled(cause) => cancelled(cause),
            Event::Moved { stage, until } => moved(stage, days_between(now, until)),
            Event::Landed { place, host, until, is_subversion } => {
                let (work, days) =
                    (if is_subversion { "subverts" } else { "works" }, days_between(now, until));
                let mut told = self.at_place(
                    "landed",
                    Plain,
                    &format!("{work} for {days:.1} days at"),
                    place,
                    Ground::Land(host),
                );
                told.details["days"] = days.into();
                told
            }
            Event::Succeeded { was_seen } => told(
                "succeeded",
                Doubtful,
                if was_seen { "succeeds, though seen" } else { "succeeds unseen" },
                json!({ "seen": was_seen }),
            ),
            Event::Stopped => bare("stopped", Good, "is stopped"),
            Event::Interest { category, from, to, cause } => self.interest(category, from, to, cause),
            Event::Happiness { nation, from, to, cause } => self.happiness(nation, [from, to], cause),
            Event::Detected => bare("detected", Plain, "detected by radar"),
            Event::InterceptorSent { base } => {
                of_base("interceptor_sent", Plain, "base # sends its interceptor", base.number())
            }
            Event::Air(event) => super::flying::tell(event, self.0),
            Event::Escaped => bare("escaped", Plain, "escapes the interceptor"),
            Event::ShotDown { place, ground } => {
                self.at_place("shot_down", Good, "shot down at", place, ground)
            }
            Event::SiteSeen { is_wanted } => {
                let text = if is_wanted {
                    "the site is seen, and the player wants to go"
                } else {
                    "the site is seen, and left alone"
                };
                told("site_seen", Plain, text, json!({ "wanted": is_wanted }))
            }
            Event::SquadSent { squad, arrives } => {
                let text = format!(
                    "squad {} is sent, and takes {:.1} hours",
                    squad.number(),
                    24.0 * days_between(now, arrives)
                );
                told("squad_sent", Plain, text, json!({ "squad": squad.number() }))
            }
            Event::SquadTooLate { squad } => told(
                "squad_too_late",
                Doubtful,
                format!("squad {} finds the site gone", squad.number()),
                json!({ "squad": squad.number() }),
            ),
            Event::BaseAttacked { base } => {
                of_base("base_attacked", Doubtful, "attacks base #", base.number())
            }
            Event::BaseLost { base } => of_base("base_lost", Bad, "base # is destroyed", base.number()),
            Event::Battle { aliens, civilians, civilians_dead, soldiers_dead, result } => {
                battle(aliens, [civilians_dead, civilians], soldiers_dead, result)
            }
            Event::Loot { credits } => told(
                "loot",
                Faint,
                format!("loot brings {} credits", money(credits)),
                json!({ "credits": credits }),
            ),
            Event::Sold { ufo, nation, credits } => {
                let (ufo, buyer, nation) = (self.ufo(ufo), self.nation_name(nation), self.nation(nation));
                let text = format!("the {ufo} UFO is sold to {buyer} for {}", money(credits));
                told("sold", Plain, text, json!({ "ufo": ufo, "nation": nation, "credits": credits }))
            }
            Event::AlienBaseBuilt { base } => {
                of_base("alien_base_built", Bad, "alien base # is founded", base.0)
            }
            Event::AlienBaseFound { base } => {
                of_base("alien_base_found", Strong, "alien base # is found", base.0)
            }
            Event::AlienBaseDestroyed { base } => {
                of_base("alien_base_destroyed", Good, "alien base # is destroyed", base.0)
            }
            Event::XviStarted => bare("xvi_started", Strong, "XVI starts"),
            Event::Budget { income, costs, newcomers, credits } => {
                let text = format!(
                    "budget: {} in, {} out, {} credits; {newcomers} new staff",
                    money(income),
                    money(costs),
                    money(credits)
                );
                told(
                    "budget",
                    Strong,
                    text,
                    json!({ "income": income, "costs": costs, "newcomers": newcomers, "credits": credits }),
                )
            }
            Event::Bought { purchase, credits } => spending::bought(purchase, credits, self.0),
            Event::HeldUp { goods, shortfall } => spending::held_up(goods, shortfall, self.0),
            Event::Hired { kind, count } => spending::hired(kind, count),
            Event::Studying { topic, scientists } => spending::studying(topic, scientists, self.0),
            Event::Researched { topic } => spending::researched(topic, self.0),
            Event::Stored { ufo, condition } => spending::stored(self.ufo(ufo), condition),
            Event::TakenApart { ufo, condition } => spending::taken_apart(self.ufo(ufo), condition),
            Event::BuildingCraft { craft } => spending::building_craft(id(&self.0.config.craft, craft)),
            Event::PartsSold { credits } => spending::parts_sold(credits),
        }
    }

    fn cycle(&self, number: u32, interest: u32) -> Told {
        let cycle = self.0.calendar.cycles[number as usize];
        let (slots, empty) = (counted(cycle.slots.into(), "slot"), percent(cycle.empty_chance, 0));
        let details =
            json!({ "interest": interest, "slots": cycle.slots, "empty_chance": cycle.empty_chance });
        told("cycle", Tone::Strong, format!("cycle at interest {interest}: {slots}, {empty} empty"), details)
    }

    fn at_place(&self, name: &'static str, tone: Tone, action: &str, place: Point, ground: Ground) -> Told {
        let (at, is_land) = (place.lat_lon(), ground != Ground::Sea);
        let host = if let Ground::Land(host) = ground { host } else { None };
        let nation = host.map(|host| self.nation(host));
        let theme = self.0.zones.theme_at(place).filter(|_| is_land);
        let owner =
            host.map(|host| self.nation_name(host)).unwrap_or(if is_land { "no nation" } else { "sea" });
        let text =
            format!("{action} {at} ({owner}{})", theme.map(|theme| format!(", {theme}")).unwrap_or_default());
        let [latitude, longitude] = [at.0, at.1].map(|degrees| (degrees * 100.0).round() / 100.0);
        told(
            name,
            tone,
            text,
            json!({ "latitude": latitude, "longitude": longitude, "land": is_land, "nation": nation, "theme": theme }),
        )
    }

    fn interest(&self, category: CategoryId, from: u32, to: u32, cause: InterestCause) -> Told {
        let (cause, lead_in) = match cause {
            InterestCause::Creation => ("creation", "interest on creation: "),
            InterestCause::Success => ("success", "interest, as for a success: "),
            InterestCause::Failure => ("failure", "interest, as for a failure: "),
            InterestCause::AlienBases => ("alien_bases", "interest from alien bases: "),
            InterestCause::AlienBaseDestroyed => ("alien_base_destroyed", "interest on the base's loss: "),
        };
        let id = self.category(category);
        let text = format!("{id} {to} ({})", signed(f64::from(to) - f64::from(from), 0));
        Told {
            lead_in,
            ..told("interest", Tone::Faint, text, json!({ "of": id, "from": from, "to": to, "cause": cause }))
        }
    }

    fn happiness(&self, nation: NationId, change: [f32; 2], cause: HappinessCause) -> Told {
        let (name, lead_in) = match cause {
            HappinessCause::Drain { .. } => ("drain", "happiness drained by sites: "),
            HappinessCause::Subversion => ("subversion", "happiness after the subversion: "),
            HappinessCause::Battle => ("battle", "happiness after the battle: "),
            HappinessCause::Sale => ("sale", "happiness after the sale: "),
        };
        let (id, [from, to]) =
            (self.nation(nation), change.map(|happiness| (f64::from(happiness) * 1e6).round() / 1e6));
        let text = format!("{} {to:.2} ({})", self.nation_name(nation), signed(to - from, 3));
        Told {
            lead_in,
            ..told(
                "happiness",
                Tone::Faint,
                text,
                json!({ "nation": id, "from": from, "to": to, "cause": name }),
            )
        }
    }
}

fn drawn(name: &'static str, what: &str, draw: Draw, pick: Option<Pick>) -> Told {
    let picked = pick.map(|pick| format!("; the selector picks {:.1}", pick.value)).unwrap_or_default();
    let text = format!("{what}: drawn with interest {} of {}{picked}", draw.interest, draw.total);
    told(
        name,
        Tone::Plain,
        text,
        json!({ "interest": draw.interest, "total_interest": draw.total, "pick": pick.map(|pick| pick.value) }),
    )
}

fn cancelled(cause: Cancellation) -> Told {
    let (cause, why) = match cause {
        Cancellation::NoType => ("no_type", "no UFO type for it is unlocked"),
        Cancellation::UfoLimit => ("ufo_limit", "too many UFOs at once"),
        Cancellation::NoAlienBase => ("no_alien_base", "no alien base to supply"),
        Cancellation::NoSite => ("no_site", "no site or target"),
    };
    told("cancelled", Tone::Doubtful, format!("cancelled: {why}"), json!({ "cause": cause }))
}

fn moved(stage: Stage, days: f64) -> Told {
    let (stage, action) = match stage {
        Stage::Waiting | Stage::Arriving => ("arriving", "arrives"),
        Stage::Patrolling => ("patrolling", "patrols"),
        Stage::ToSite | Stage::Working => ("to_site", "goes to its site"),
        Stage::Leaving => ("leaving", "leaves"),
    };
    told(
        "stage",
        Tone::Faint,
        format!("{action} ({:.1} hours)", 24.0 * days),
        json!({ "stage": stage, "days": days }),
    )
}

fn battle(
    aliens: u32,
    [civilians_dead, civilians]: [u8; 2],
    soldiers_dead: u8,
    result: BattleResult,
) -> Told {
    let (name, tone, verb, aliens_left) = match result {
        BattleResult::Won { .. } => ("battle_won", Tone::Good, "won", 0),
        BattleResult::Lost { aliens_left } => ("battle_lost", Tone::Bad, "lost", aliens_left),
    };
    let bystanders =
        if civilians > 0 { format!(" and {civilians_dead} of {civilians} civilians") } else { String::new() };
    let text = format!(
        "battle {verb} against {}: {}{bystanders} dead",
        counted(aliens.into(), "alien"),
        counted(soldiers_dead.into(), "soldier")
    );
    let details = json!({
        "aliens": aliens, "aliens_left": aliens_left, "civilians": civilians, "civilians_dead": civilians_dead, "soldiers_dead": soldiers_dead,
    });
    told(name, tone, text, details)
}
