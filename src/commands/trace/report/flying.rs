//! The events of the air war in words and figures.

use serde_json::json;

use super::told::{Told, told};
use crate::campaign::AirEvent;
use crate::globe::Ground;
use crate::render::number::counted;
use crate::render::page::Tone::{Bad, Doubtful, Faint, Good, Plain};
use crate::scenario::config::BuildingKind;
use crate::scenario::rules::{DesignId, Rules};

pub fn tell(event: AirEvent, rules: &Rules) -> Told {
    let craft = |design: DesignId| rules.sky[design].craft_id(&rules.config);
    let of_craft = |name, tone, design: DesignId, text: String, mut details: serde_json::Value| {
        (details["craft"], details["fit"]) = (craft(design).into(), rules.sky[design].name.as_str().into());
        told(name, tone, text, details)
    };
    let people = |[soldiers, pilots]: [u8; 2]| {
        let text = counted(soldiers.into(), "soldier") + if pilots > 0 { " and the pilot" } else { "" };
        (text, json!({ "soldiers": soldiers, "pilots": pilots }))
    };
    match event {
        AirEvent::Sortie { design, base } => {
            let text =
                format!("base {} sends a {} ({})", base.number(), craft(design), rules.sky[design].name);
            of_craft("sortie", Plain, design, text, json!({ "base": base.number() }))
        }
        AirEvent::Search { design, place } => {
            let text = format!("a {} flies to {}, to look for an alien base", craft(design), place.lat_lon());
            of_craft(
                "search",
                Plain,
                design,
                text,
                json!({ "latitude": place.lat_lon().0, "longitude": place.lat_lon().1 }),
            )
        }
        AirEvent::Engaged(design) => {
            of_craft("engaged", Plain, design, format!("the UFO turns on a {}", craft(design)), json!({}))
        }
        AirEvent::TurnedHome(design, why) => {
            let text = format!("the {} turns for home: {why}", craft(design));
            of_craft("turned_home", Faint, design, text, json!({ "why": why.to_string() }))
        }
        AirEvent::CameHome { design, hull } => {
            let text = format!(
                "the {} is home, with {hull} of {} hull",
                craft(design),
                rules.sky[design].frame.hull
            );
            of_craft("came_home", Faint, design, text, json!({ "hull": hull }))
        }
        AirEvent::CraftLost { design, place, ground, pilot_lives, soldiers } => {
            let aboard = if soldiers > 0 {
                format!(" with {}", counted(soldiers.into(), "soldier"))
            } else {
                String::new()
            };
            let (over, fate) = (
                if ground == Ground::Sea { "sea" } else { "land" },
                if pilot_lives { ": the pilot lives" } else { "" },
            );
            let text =
                format!("a {}{aboard} is shot down over {over}, at {}{fate}", craft(design), place.lat_lon());
            let details = json!({ "latitude": place.lat_lon().0, "longitude": place.lat_lon().1, "land": ground != Ground::Sea, "pilot_lives": pilot_lives, "soldiers": soldiers });
            of_craft("craft_lost", Bad, design, text, details)
        }
        AirEvent::DownedFromTheGround => told("battery_kill", Good, "falls to a battery's fire", json!({})),
        AirEvent::Stranded(crew) => {
            let (who, details) = people(crew);
            told(
                "stranded",
                Doubtful,
                format!("the UFO drops its mission for the wreck, where {who} wait for rescue"),
                details,
            )
        }
        AirEvent::Rescued(crew) => {
            let (who, details) = people(crew);
            told("rescued", Good, format!("{who} are rescued"), details)
        }
        AirEvent::RaidBegun(kind) => told(
            "raid",
            Doubtful,
            format!("sets out to destroy a {}", installation(kind)),
            json!({ "target": installation(kind) }),
        ),
        AirEvent::Destroyed { kind, ufos } => {
            let with = if ufos > 0 {
                format!(", with {}", counted(ufos.into(), "stored UFO"))
            } else {
                String::new()
            };
            let details = json!({ "target": installation(kind), "ufos": ufos });
            told("installation_lost", Bad, format!("destroys a {}{with}", installation(kind)), details)
        }
    }
}

fn installation(kind: BuildingKind) -> &'static str {
    match kind {
        BuildingKind::Tower => "radar tower",
        BuildingKind::SamSite => "SAM site",
        _ => "UFO yard",
    }
}
