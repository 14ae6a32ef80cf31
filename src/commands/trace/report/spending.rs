//! The events of the player's plan, research and workshops in words.

use serde_json::json;

use super::told::{Told, money, told};
use crate::campaign::{Purchase, Shortfall};
use crate::render::number::{count, counted, percent};
use crate::render::page::Tone;
use crate::scenario::rules::{Goods, Rules, StaffKind};
use crate::units::{Credits, TopicId};

fn one(goods: Goods, rules: &Rules) -> String {
    match (goods, goods.name(&rules.config)) {
        (Goods::Yard, _) => "a UFO yard".into(),
        (Goods::Building(_), id) => format!("the building `{id}`"),
        (Goods::Interceptor, _) => "a hangar for an interceptor".into(),
        (_, name) => format!("a {name}"),
    }
}

pub fn bought(purchase: Purchase, credits: Credits, rules: &Rules) -> Told {
    let what = match purchase {
        Purchase::Base(base) => format!("base {}", base.number()),
        Purchase::Squad(squad) => format!("squad {}", squad.number()),
        Purchase::Tower { base } => format!("a tower for base {}", base.number()),
        Purchase::Goods { goods, .. } => one(goods, rules),
        Purchase::Craft(design) => format!(
            "what a {} with the fit `{}` needs",
            rules.sky[design].craft_id(&rules.config),
            rules.sky[design].name
        ),
        Purchase::Clips => "clips for its craft".into(),
        Purchase::Gear => "soldiers' gear".into(),
    };
    let base =
        if let Purchase::Goods { base, .. } = purchase { base.map(|base| base.number()) } else { None };
    let place = base.map(|base| format!(" in base {base}")).unwrap_or_default();
    let tone = if matches!(purchase, Purchase::Gear | Purchase::Clips) { Tone::Faint } else { Tone::Strong };
    let text = format!("the player buys {what}{place} for {}", money(credits));
    told("bought", tone, text, json!({ "of": what, "base": base, "credits": credits }))
}

pub fn held_up(goods: Goods, shortfall: Shortfall, rules: &Rules) -> Told {
    let (cause, why) = match shortfall {
        Shortfall::Credits { cost } => ("credits", format!("the player is saving up {}", money(cost))),
        Shortfall::Funding => ("funding", "the funding would not cover its upkeep".into()),
    };
    let text = format!("the plan waits at {}: {why}", one(goods, rules));
    told("plan_waits", Tone::Doubtful, text, json!({ "of": goods.name(&rules.config), "cause": cause }))
}

pub fn hired(kind: StaffKind, count: u32) -> Told {
    let kind = ["soldier", "scientist", "worker", "pilot"][kind as usize];
    let text = format!("the player hires {}", counted(count.into(), kind));
    told("hired", Tone::Faint, text, json!({ "of": kind, "count": count }))
}

fn topic_id(topic: TopicId, rules: &Rules) -> &str {
    rules.config.topics.get_index(topic.into()).map_or("", |(id, _)| id)
}

pub fn studying(topic: Option<TopicId>, scientists: u32, rules: &Rules) -> Told {
    let team = counted(scientists.into(), "scientist");
    let details = json!({ "topic": topic.map(|topic| topic_id(topic, rules)), "scientists": scientists });
    let Some(topic) = topic else {
        return told("research_idle", Tone::Doubtful, format!("no topic is open for {team}"), details);
    };
    let points = count(rules.economy.tree[topic].points.unwrap_or(0).into());
    let text = format!("research on {} ({points} points) goes on with {team}", topic_id(topic, rules));
    told("researching", Tone::Faint, text, details)
}

pub fn researched(topic: TopicId, rules: &Rules) -> Told {
    let (id, own) = (topic_id(topic, rules), &rules.economy.tree[topic]);
    let details = json!({ "topic": id, "points": own.points });
    if own.points == Some(0) {
        return Told { lead_in: "also known now: ", ..told("researched", Tone::Faint, id, details) };
    }
    let wins =
        if own.wins && rules.config.research.victory_points.is_none() { ", which wins the game" } else { "" };
    told("researched", Tone::Good, format!("{id} is researched{wins}"), details)
}

fn whole_or_wreck(ufo: &str, condition: f32) -> String {
    match condition {
        1.0.. => format!("a {ufo} UFO"),
        _ => format!("a wrecked {ufo} UFO ({} intact)", percent(condition.into(), 0)),
    }
}

pub fn stored(ufo: &str, condition: f32) -> Told {
    let text = format!("{} is stored", whole_or_wreck(ufo, condition));
    told("stored", Tone::Plain, text, json!({ "ufo": ufo, "condition": condition }))
}

pub fn taken_apart(ufo: &str, condition: f32) -> Told {
    let text = format!("{} has been taken apart", whole_or_wreck(ufo, condition));
    told("taken_apart", Tone::Plain, text, json!({ "ufo": ufo, "condition": condition }))
}

pub fn building_craft(craft: &str) -> Told {
    told("building_craft", Tone::Strong, format!("the workshops begin a {craft}"), json!({ "craft": craft }))
}

pub fn parts_sold(credits: Credits) -> Told {
    told(
        "parts_sold",
        Tone::Faint,
        format!("its parts bring {} credits", money(credits)),
        json!({ "credits": credits }),
    )
}
