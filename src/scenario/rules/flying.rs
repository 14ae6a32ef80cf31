//! What the player flies, and what is left to stand-ins.

use super::fault::Fault;
use super::sky::{DesignId, SkyRules};
use crate::error::Error;
use crate::scenario::config::{BuildingKind, Config};

pub struct Flying {
    /// The fit of the interceptors that come with bases, if any UFO type is left without a stated chance.
    pub interceptor: Option<DesignId>,
    /// The fit of the squads' dropships, unless a stated speed stands in for their flights.
    pub dropship: Option<DesignId>,
    pub has_batteries: bool,
    pub weighs_odds: bool,
    /// Whether alien bases are found by craft, and not by a stated chance.
    pub finds_bases: bool,
}

impl Flying {
    pub(super) fn new(config: &Config, sky: &SkyRules, lacks_a_stand_in: bool) -> Result<Self, Fault> {
        let (air, ground) = (&config.player.air, &config.player.ground);
        let design = |is_wanted: bool, name: &str, key| match is_wanted && !config.craft.is_empty() {
            true => sky
                .design(name)
                .map(Some)
                .map_err(|error| Fault::among(&[key, &format!("fits.{name}")], error)),
            false => Ok(None),
        };
        let interceptor = design(air.reach > 0.0 && lacks_a_stand_in, &air.fit, "player.air.fit")?;
        let dropship = design(ground.travels && ground.speed.is_none(), &ground.fit, "player.ground.fit")?;
        if let Some(design) = dropship.map(|id| &sky[id]).filter(|it| it.keys(config).soldiers == 0) {
            let (craft, keys) = (design.craft_id(config), "player.ground.fit");
            let error = Error::input(format!(
                "the fit `{}` is for the {craft}, which carries no soldiers",
                design.name
            ));
            return Err(Fault::among(
                &[keys, &format!("craft.{craft}.soldiers")],
                error.help("choose the fit of a dropship"),
            ));
        }
        let is_battery = |kind| {
            matches!(kind, BuildingKind::MissileBattery | BuildingKind::LaserBattery | BuildingKind::SamSite)
        };
        let is_armed =
            |id: &String| config.buildings.get(id).is_some_and(|building| is_battery(building.kind));
        let saved = config
            .start
            .iter()
            .flat_map(|start| start.bases.iter().flatten())
            .flat_map(|base| &base.buildings);
        let mut buildings = (config.player.plan.purchases.iter().map(|purchase| &purchase.buy))
            .chain(&config.economy.first_base)
            .chain(saved.map(|building| &building.id));
        Ok(Self {
            has_batteries: !config.batteries.is_empty() && buildings.any(is_armed),
            weighs_odds: air.least_kill > 0.0 || air.most_loss < 1.0,
            finds_bases: ground.find_base_chance.is_none() && interceptor.or(dropship).is_some(),
            interceptor,
            dropship,
        })
    }

    /// Whether the sky is ever played. A player who never flies pays nothing for it.
    pub fn flies(&self) -> bool {
        self.interceptor.is_some() || self.dropship.is_some() || self.has_batteries
    }
}
