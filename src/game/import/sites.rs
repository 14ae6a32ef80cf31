//! Where an imported game's missions fall: from its masks, or else from the stock table.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::game::Game;
use crate::game::files::MASKS;
use crate::game::geoscape::{Errand, Geoscape, Invasion, MASK_NAMES, Survey, mask_files, nation_colours};
use crate::game::reading::{Origin, Remarks, Setting, json_number, plain_id, ufos};
use crate::game::script::Block;
use crate::globe::SiteRow;
use crate::scenario::presets::SITE_DENSITY;
use crate::scenario::tree;

const NO_NATION: &str = "none";
/// The colour of each nation's land in the stock mask.
const STOCK_COLOURS: [(&str, [u8; 3]); 8] = [
    ("latin", [0, 255, 128]),
    ("states", [0, 128, 0]),
    ("europe", [0, 128, 255]),
    ("asia", [128, 128, 0]),
    ("middle", [255, 255, 0]),
    ("africa", [255, 128, 64]),
    ("russia", [128, 0, 0]),
    ("oceania", [128, 0, 128]),
];

#[derive(Default)]
pub struct Sites {
    /// The text of a site table. None for the stock one.
    pub table: Option<String>,
    pub settings: Vec<Setting<'static>>,
    /// If the masks were read: each nation's share of each kind of site, and last that of no nation.
    pub shares: Vec<(String, [f64; 6])>,
}

impl Sites {
    /// `values` are the imported scenario's so far.
    pub fn new(game: &Game, campaign: &Block, values: &Value, remarks: &mut Remarks) -> Result<Self> {
        let map = campaign.body.text("map").unwrap_or_default();
        if game.catalogue.all("campaign").any(|other| other.body.text("map").unwrap_or_default() != map) {
            remarks
                .assumed
                .insert(format!("Every level has the map of the campaign `{}`.", plain_id(&campaign.id)));
        }
        let files = mask_files(&game.files, map);
        if let ([Some(a), Some(b), Some(c), Some(d)], Some(_)) = (files, game.catalogue.all("city").next()) {
            let survey = Survey::new(
                &Geoscape::read([a, b, c, d], &game.catalogue)?,
                &game.catalogue,
                &invasion(values),
            );
            if survey.land_share == 0.0 {
                return Err(Error::input("shows no land").at(&b.shown).help("water is the colour 0, 0, 64"));
            }
            return Ok(Self::surveyed(&survey, game));
        }
        if files.iter().any(Option::is_some) {
            let missing = MASK_NAMES.iter().zip(files).find(|(_, file)| file.is_none());
            let missing = missing.map_or("a city".into(), |(name, _)| format!("{MASKS}/{map}_{name}.png"));
            let advice = "all four masks and the cities are needed; the game's masks are in 0pics.pk3";
            remarks.warn(format!("the masks are not used, for want of {missing}"), advice);
        }
        remarks
            .assumed
            .insert("Missions fall as on the stock map, since the masks (0pics.pk3) are not here.".into());
        Ok(Self { table: stock_table_for(game), ..Self::default() })
    }

    /// As keys of a scenario.
    pub fn values(&self) -> Value {
        let mut values = json!({ "sites": { "density": self.table } });
        self.settings.iter().for_each(|it| tree::merge(&mut values, &tree::nest(&it.key, it.value.clone())));
        values
    }

    fn surveyed(survey: &Survey, game: &Game) -> Self {
        let rounded = |number: f64, scale: f64| json_number((number * scale).round() / scale);
        let percentages = |shares: &[f64; 5]| json!(shares.map(|share| rounded(100.0 * share, 1.0)));
        let setting = |key: String, value| Setting { key, value, origin: Origin::Derived("from the masks") };
        let mut settings = vec![
            setting("sites.land_share".into(), rounded(survey.land_share, 1e3)),
            setting("sites.population".into(), percentages(&survey.site_population)),
        ];
        for (nation, shares) in &survey.populations {
            settings.push(setting(format!("nations.{}.population", plain_id(nation)), percentages(shares)));
        }
        let name = |nation: Option<&str>| nation.map_or(NO_NATION.into(), plain_id);
        let mut table = SiteRow::HEADER.join(",") + "\n";
        for (south, west, nation, shares) in &survey.rows {
            let shares = shares.map(|share| rounded(share, 1e6).as_f64().unwrap_or_default().to_string());
            table += &format!("{south},{west},{},{}\n", name(nation.as_deref()), shares.join(","));
        }
        let nations = game.catalogue.all("nation").map(|nation| Some(nation.id.as_str())).chain([None]);
        let shares = nations.map(|nation| (name(nation), survey.shares_of(nation))).collect();
        Self { table: Some(table), settings, shares }
    }
}

/// The campaign up to its final interest, at the pace of its full cycles.
fn invasion(values: &Value) -> Invasion {
    let number = |key: &str| tree::get(values, key).and_then(Value::as_f64).unwrap_or(0.0);
    let errand = |kind: &str, interest| {
        let flies = |ufo: &Value| ufo["flies"].as_array().is_some_and(|kinds| kinds.contains(&kind.into()));
        let types = values["ufos"].as_object().into_iter().flatten().filter(|(_, ufo)| flies(ufo));
        let ufos =
            types.map(|(id, _)| (format!("{}{id}", ufos::PREFIX), number(&format!("ufos.{id}.unlock"))));
        let has_ground_starts = values["categories"][kind]["ground_start"] == true;
        let ground_start_chance =
            if has_ground_starts { number("missions.ground_start_chance") } else { 0.0 };
        Errand { interest, ufos: ufos.collect(), ground_start_chance }
    };
    let interest = number("interest.initial")..number("interest.final");
    let days = (interest.end - interest.start) * number("interest.hours_per_point") / 24.0;
    let per_cycle = number("spawn.max_slots") * (1.0 - number("spawn.empty_chance"));
    Invasion {
        errands: [
            errand("recon", 0.0..f64::MAX),
            errand("harvest", 0.0..f64::MAX),
            errand("subversion", 0.0..number("alien_bases.from_interest")),
            errand("xvi", number("xvi.start_interest").min(interest.end - 1.0)..f64::MAX),
            errand("terror", 0.0..f64::MAX),
        ],
        missions: per_cycle * days / number("spawn.cycle_days").max(1.0),
        interest,
    }
}

/// The stock table, with each nation's land given to whoever now has its colour, as in the game.
fn stock_table_for(game: &Game) -> Option<String> {
    let colours = nation_colours(&game.catalogue);
    let heirs = STOCK_COLOURS.iter().filter_map(|(stock, pixel)| {
        let heir = plain_id(colours.iter().find(|nation| nation.owns(*pixel))?.id);
        (heir != *stock).then_some((*stock, heir))
    });
    let heirs: Vec<(&str, String)> = heirs.collect();
    let renamed =
        |cell| heirs.iter().find(|(stock, _)| *stock == cell).map_or(cell, |(_, heir)| heir.as_str());
    let lines =
        SITE_DENSITY.lines().map(|line| line.split(',').map(renamed).collect::<Vec<_>>().join(",") + "\n");
    (!heirs.is_empty()).then(|| lines.collect())
}
