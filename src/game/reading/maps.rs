//! The `mapdef` blocks: how many aliens the battle maps hold, and what a win there is worth.

use serde_json::json;

use super::{Origin, Reader, json_number};
use crate::game::Feature;
use crate::game::geoscape::is_for_campaign;
use crate::game::script::Block;
use crate::game::script::number::widened;
use crate::scenario::config::MAX_ALIENS;

const VICTORY_BONUS: &str = "victorybonusperalien";
/// The stock maps by their `maxaliens`: the range, how many there are, and their share of the battles.
const STOCK: [([u32; 2], f64, f64); 4] =
    [([1, 7], 16.0, 0.14), ([8, 11], 23.0, 0.27), ([12, 16], 32.0, 0.30), ([17, MAX_ALIENS], 32.0, 0.29)];

impl Reader<'_, '_> {
    pub(super) fn maps(&mut self) {
        for (key, id) in
            [("aliens.base_defence_limit", "baseattack"), ("aliens.alien_base_limit", "alienbase")]
        {
            self.catalogue.get("mapdef", id).into_iter().for_each(|map| self.fields(key, map));
        }
        let maps = Vec::from_iter(self.catalogue.all("mapdef").filter(|map| is_for_campaign(&map.body)));
        if self.catalogue.has(Feature::VictoryBonus) {
            self.victory_bonus(&maps);
        }
        if maps.is_empty() {
            return self.assume("The battle maps are the stock ones, as no `mapdef` is for the campaign.");
        }
        self.limits(&maps);
    }

    /// A map that gives none, or 0, has the program's.
    fn victory_bonus(&mut self, maps: &[&Block]) {
        const CONSTANT: &str = "victoryBonusPerAlien";
        let usual = self.constant(CONSTANT, 0.1);
        let bonus =
            |map: &&Block| map.body.number(VICTORY_BONUS).filter(|&bonus| bonus != 0.0).unwrap_or(usual);
        let (bonus, origin) = match maps.len() {
            0 => (usual, Origin::Constant(CONSTANT)),
            count => (maps.iter().map(bonus).sum::<f64>() / count as f64, Origin::EveryMap(VICTORY_BONUS)),
        };
        self.set_number("happiness.victory_bonus", widened(bonus as f32), origin);
    }

    /// A map is taken to be drawn as often as a stock map of its size.
    fn limits(&mut self, maps: &[&Block]) {
        let limits = maps
            .iter()
            .filter_map(|map| map.body.number("maxaliens"))
            .map(|most| (most as u32).min(MAX_ALIENS));
        let groups = STOCK.iter().filter_map(|&([least, most], stock_count, share)| {
            let within = limits.clone().filter(|limit| (least..=most).contains(limit));
            let range = [within.clone().min()?, within.clone().max()?];
            // The largest maps hold any stock crew.
            Some((
                share * within.count() as f64 / stock_count,
                if most == MAX_ALIENS { [most; 2] } else { range },
            ))
        });
        let total: f64 = groups.clone().map(|(weight, _)| weight).sum();
        let share = |weight: f64| json_number((weight / total * 1e4).round() / 1e4);
        let groups = Vec::from_iter(
            groups.map(|(weight, limits)| json!({ "share": share(weight), "limits": limits })),
        );
        self.set("aliens.maps", groups, Origin::Derived("the `maxaliens` of the battle maps"));
    }
}
