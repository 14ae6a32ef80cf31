//! What a UFO yields when it is taken apart, and what a craft takes to build.

use indexmap::IndexSet;
use serde_json::Value;

use super::sky::part_id;
use super::ufos::{PREFIX, ufo_id};
use super::{Origin, Reader, plain_id};
use crate::game::script::Block;
use crate::scenario::needs::Need;

impl<'a> Reader<'a, '_> {
    pub(super) fn salvage(&mut self) {
        self.recipes();
        let is_flown = |id: &str| {
            let key = format!("ufos.{}.speed", ufo_id(id));
            self.reading.settings.iter().any(|setting| setting.key == key)
        };
        let blocks = self.catalogue.all("components").filter_map(|it| Some((it, it.body.text("aircraft")?)));
        let blocks: Vec<(&Block, &str)> = blocks.filter(|(_, ufo)| is_flown(ufo)).collect();
        if blocks.is_empty() {
            return self.assume("UFOs yield the preset's parts, as no `components` block gives theirs.");
        }
        let (mut ids, mut parts) = (Vec::new(), IndexSet::new());
        for (block, ufo) in blocks {
            if !ids.contains(&ufo_id(ufo)) {
                ids.push(ufo_id(ufo));
                parts.extend(self.components(block, ufo));
            }
        }
        self.keep_only("salvage", &ids);
        self.keep_only("parts", &parts.iter().map(|id| plain_id(id)).collect::<Vec<_>>());
        parts.into_iter().for_each(|part| self.part_price(part));
    }

    /// Returns the ids of the parts.
    fn components(&mut self, block: &'a Block, ufo: &str) -> Vec<&'a str> {
        let table = format!("salvage.{}", ufo_id(ufo));
        let topic = self.provider(ufo).map(|tech| plain_id(&tech.id)).unwrap_or_default();
        self.set_text(&format!("{table}.topic"), &topic, Origin::Derived("the `tech` that provides the UFO"));
        self.fields(&table, block);
        let (mut parts, mut fixed) = (Vec::new(), Vec::new());
        let write = |amount: &Value| Some(amount.as_u64()?.to_string());
        for (item, part) in
            block.body.bodies("item").filter_map(|item| Some((item, item.text("id")?))).take(100)
        {
            let (id, amount) = (plain_id(part), item.number("amount").unwrap_or(0.0));
            self.set_number(
                &format!("{table}.parts.{id}"),
                amount,
                Origin::Written(block, item, "amount", write),
            );
            // `%` stands for a share by the wreck's condition.
            if let Ok(amount) = item.text("numbercrash").unwrap_or("0").parse::<u32>() {
                let origin = Origin::Written(block, item, "numbercrash", write);
                self.set_number(&format!("{table}.crashed.{id}"), amount.into(), origin);
                fixed.push(id);
            }
            parts.push(part);
        }
        self.keep_only(&format!("{table}.parts"), &parts.iter().map(|id| plain_id(id)).collect::<Vec<_>>());
        self.keep_only(&format!("{table}.crashed"), &fixed);
        parts
    }

    fn part_price(&mut self, part: &str) {
        let key = format!("parts.{}", plain_id(part));
        match self.item(part).filter(|item| item.body.flag("notonmarket") != Some(true)) {
            Some(item) => self.set_number(
                &key,
                item.body.number("price").unwrap_or(0.0),
                Origin::Script(item, "price".into()),
            ),
            None => self.set(key, 0, Origin::Derived("not on the market")),
        }
    }

    pub(super) fn item(&self, id: &str) -> Option<&'a Block> {
        self.catalogue.get("item", id).or_else(|| self.catalogue.get("craftitem", id))
    }

    fn recipes(&mut self) {
        let craft = self.catalogue.all("aircraft").filter(|craft| !craft.id.starts_with(PREFIX));
        let made = craft.filter_map(|craft| Some((craft, self.provider(&craft.id)?)));
        let made: Vec<_> =
            made.filter(|(_, tech)| tech.body.number("producetime").is_none_or(|it| it >= 0.0)).collect();
        let mut ids = Vec::new();
        for (craft, tech) in made {
            let id = part_id(&craft.id);
            self.fields(&format!("recipes.{id}"), tech);
            let mut parts = Vec::new();
            for need in self.requirements(tech, "require_for_production") {
                if let Ok(Need::Holding(_, part, amount)) = Need::parse(&need)
                    && !part.is_empty()
                {
                    self.set(format!("recipes.{id}.parts.{part}"), amount, Origin::Parts(tech));
                    parts.push(part.to_owned());
                }
            }
            self.keep_only(&format!("recipes.{id}.parts"), &parts);
            ids.push(id);
        }
        if self.catalogue.all("tech").next().is_some() {
            self.keep_only("recipes", &ids);
        }
    }
}

/// A recipe's parts as the body that a script holds.
pub fn write_parts(parts: &Value) -> String {
    let part = |(id, amount): (&String, &Value)| match id.as_str() {
        "antimatter" => format!("antimatter {amount} "),
        _ => format!("item ({id} {amount}) "),
    };
    format!("{{ {}}}", parts.as_object().into_iter().flatten().map(part).collect::<String>())
}
