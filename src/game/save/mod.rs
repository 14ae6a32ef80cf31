//! A savegame, in the game's own terms. It names its campaign, but holds no rules.

pub mod collection;
mod container;
mod estate;
mod start;
mod summary;
#[cfg(test)]
pub(super) mod tests;
mod xml;

use std::collections::HashMap;
use std::path::Path;

use container::damaged;
use estate::Estate;
pub use summary::Summary;
use xml::Element;

use crate::error::Result;
use crate::game::{Feature, Version};
use crate::input::read_bytes;

pub const STAFF_KINDS: [&str; 4] = ["soldier", "scientist", "worker", "pilot"];
const SECONDS_PER_DAY: f64 = 86_400.0;

#[derive(Debug, PartialEq)]
pub struct Save {
    /// Its file, for messages.
    pub origin: String,
    /// The game's version, such as `2.5`.
    pub version: String,
    pub campaign: String,
    /// Days since the start of year 0, with the time of day as the fraction. So are all dates here.
    pub date: f64,
    pub credits: i64,
    pub xvi_started: bool,
    pub interest: u32,
    /// Hours since interest last rose.
    pub interest_hours: u32,
    pub cycle_days: u32,
    pub interests: Vec<(String, u32)>,
    pub nations: Vec<Nation>,
    pub missions: Vec<Mission>,
    pub alien_bases: Vec<AlienBase>,
    pub bases: Vec<Post>,
    pub installations: Vec<Post>,
    pub estate: Estate,
    pub dropships: usize,
    pub laboratories: usize,
    /// Those hired and those not, as [`STAFF_KINDS`].
    pub staff: [[u32; 4]; 2],
    /// The points that all unfinished research still needs. None if the save lists no research.
    pub research_left: Option<f64>,
    pub ufos_detected: u32,
    pub battles_won: u32,
    pub battles_lost: u32,
    /// Oldest first.
    pub contacts: Vec<Contact>,
}

/// Degrees north and east.
pub type Place = [f64; 2];

#[derive(Debug, PartialEq)]
pub struct Nation {
    pub id: String,
    pub happiness: f64,
    pub xvi: u32,
}

#[derive(Debug, PartialEq)]
pub struct Mission {
    pub category: String,
    pub stage: String,
    pub birth_interest: u32,
    pub site: Option<Place>,
    /// When its stage ends, if a timer ends it.
    pub deadline: Option<f64>,
    pub crashed: bool,
    /// The index of the alien base that it is about.
    pub alien_base: Option<u32>,
    pub ufo: Option<Ufo>,
}

#[derive(Debug, PartialEq)]
pub struct Ufo {
    /// Its type's id in the scripts.
    pub id: String,
    pub at: Place,
    pub goal: Option<Place>,
    pub is_tracked: bool,
    pub was_detected: bool,
}

#[derive(Debug, PartialEq)]
pub struct AlienBase {
    pub index: u32,
    pub at: Place,
    pub supply: u32,
    pub stealth: f64,
}

/// A base or installation of the player's.
#[derive(Debug, PartialEq)]
pub struct Post {
    pub at: Place,
    /// An installation's id in the scripts.
    pub template: String,
    /// A base's ranges of detection and tracking.
    pub radar: [f64; 2],
    pub has_radar_coming: bool,
    pub alien_interest: f64,
}

impl Post {
    /// Whether it is a base whose first radar is still being built.
    pub fn is_unfinished(&self) -> bool {
        self.radar[0] == 0.0 && self.has_radar_coming
    }
}

/// A message that the radar found a UFO.
#[derive(Debug, PartialEq)]
pub struct Contact {
    pub date: f64,
    /// The same each time that UFO is found again. 2.4 gives none.
    pub number: Option<u32>,
}

impl Save {
    pub fn read(path: &Path) -> Result<Self> {
        let origin = path.display().to_string();
        let save = Self::parse(&read_bytes(path)?).map_err(|error| error.at(&origin))?;
        Ok(Self { origin, ..save })
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (version, xml) = container::unwrap(bytes)?;
        let document = roxmltree::Document::parse(&xml).map_err(damaged)?;
        let root = Element::root(&document);
        let are_numbered = Version::parse(&version).unwrap_or_default().has(Feature::NumberedSightings);
        let base_names = Vec::from_iter(root.all("bases/base").iter().map(|base| base.text("name")));
        let section = |name| root.child(name).ok_or_else(|| damaged(format!("it has no `{name}`")));
        let (campaign, interests) = (section("campaign")?, section("interests")?);
        let statistic = |key| root.child("stats").map_or(Ok(0), |stats| stats.count(key));
        let count_with =
            |path, key, prefix| root.all(path).iter().filter(|it| it.text(key).starts_with(prefix)).count();
        let research = each(&root, "research/tech", |tech| {
            if tech.text("statusResearch") == "finished" { Ok(0.0) } else { tech.number("time") }
        })?;
        Ok(Self {
            origin: String::new(),
            version,
            campaign: campaign.text("id").into(),
            date: date(&campaign, "date")?.ok_or_else(|| damaged("it has no date"))?,
            credits: campaign.number("credits")? as i64,
            xvi_started: campaign.child("map").is_some_and(|map| map.flag("XVIShowmap")),
            interest: interests.count("overall")?,
            interest_hours: interests.count("lastIncreaseDelay")?,
            cycle_days: interests.count("lastMissionSpawnedDelay")?,
            interests: each(&interests, "interest", |one| Ok((one.text("id").into(), one.count("value")?)))?,
            nations: each(&section("nations")?, "nation", nation)?,
            missions: missions(&root)?,
            alien_bases: each(&root, "alienBases/base", alien_base)?,
            bases: each(&root, "bases/base", post)?,
            installations: each(&root, "installations/installation", post)?,
            estate: Estate::read(&root)?,
            dropships: count_with("aircraft/craft", "id", "craft_drop"),
            laboratories: count_with("bases/base/buildings/building", "buildingType", "building_lab"),
            staff: [true, false].map(|is_hired| STAFF_KINDS.map(|kind| staff(&root, kind, is_hired))),
            research_left: research.into_iter().reduce(|sum, points| sum + points),
            ufos_detected: statistic("UFOsDetected")?,
            battles_won: statistic("missionsWon")?,
            battles_lost: statistic("missionsLost")?,
            contacts: each(&root, "messages/message", |message| contact(message, are_numbered, &base_names))?
                .into_iter()
                .flatten()
                .collect(),
        })
    }

    pub fn mean_happiness(&self) -> f64 {
        self.nations.iter().map(|nation| nation.happiness).sum::<f64>() / self.nations.len() as f64
    }
}

fn each<T>(parent: &Element, path: &str, read: impl FnMut(&Element) -> Result<T>) -> Result<Vec<T>> {
    parent.all(path).iter().map(read).collect()
}

/// Day 0 stands for no date.
fn date(parent: &Element, name: &str) -> Result<Option<f64>> {
    let Some(date) = parent.child(name) else { return Ok(None) };
    let (day, seconds) = (date.count("day")?, date.count("sec")?);
    Ok((day > 0).then(|| f64::from(day) + f64::from(seconds) / SECONDS_PER_DAY))
}

/// The game counts longitude to the west, and a route's may run past the date line.
fn place(point: Option<Element>) -> Result<Place> {
    let Some(point) = point else { return Ok([0.0; 2]) };
    let (west, north) = (point.number("x")?.clamp(-1e6, 1e6), point.number("y")?);
    Ok([north.clamp(-90.0, 90.0), (180.0 - west).rem_euclid(360.0) - 180.0])
}

fn nation(nation: &Element) -> Result<Nation> {
    let now = nation.all("month").into_iter().find(|month| matches!(month.text("IDX"), "" | "0"));
    let now = now.ok_or_else(|| damaged("a nation has no figures for this month"))?;
    Ok(Nation {
        id: nation.text("id").into(),
        happiness: now.number("happiness")?.clamp(0.0, 1.0),
        xvi: now.count("XVI")?,
    })
}

fn missions(root: &Element) -> Result<Vec<Mission>> {
    let mut ufos: HashMap<&str, Element> =
        root.all("UFOs/craft").into_iter().map(|ufo| (ufo.text("missionid"), ufo)).collect();
    each(root, "missions/mission", |mission| {
        let craft = ufos.remove(mission.text("id"));
        Ok(Mission {
            category: mission.text("category").into(),
            stage: mission.text("stage").into(),
            birth_interest: mission.count("initialOverallInterest")?,
            site: mission.flag("posAssigned").then(|| place(mission.child("pos"))).transpose()?,
            deadline: date(mission, "finalDate")?,
            crashed: mission.flag("crashed"),
            alien_base: mission.has("alienbaseIDX").then(|| mission.count("alienbaseIDX")).transpose()?,
            ufo: craft.as_ref().map(ufo).transpose()?,
        })
    })
}

fn ufo(craft: &Element) -> Result<Ufo> {
    Ok(Ufo {
        id: craft.text("id").into(),
        at: place(craft.child("pos"))?,
        goal: craft.all("route/point").pop().map(|last| place(Some(last))).transpose()?,
        is_tracked: craft.flag("detected"),
        was_detected: craft.flag("detected") || craft.count("detectionIDX")? > 0,
    })
}

fn alien_base(base: &Element) -> Result<AlienBase> {
    let (index, supply) = (base.count("idx")?, base.count("supply")?);
    Ok(AlienBase { index, at: place(base.child("pos"))?, supply, stealth: base.number("stealth")? })
}

fn post(post: &Element) -> Result<Post> {
    Ok(Post {
        at: place(post.child("pos"))?,
        template: post.text("templateid").into(),
        radar: [post.number("radarRange")?, post.number("trackingRange")?],
        has_radar_coming: post.all("buildings/building").iter().any(|building| {
            building.text("buildingType").contains("radar") && building.text("buildingStatus") != "working"
        }),
        alien_interest: post.number("alienInterest")?,
    })
}

fn staff(root: &Element, kind: &str, is_hired: bool) -> u32 {
    let groups = root.all("employees").into_iter().filter(|group| group.text("type") == kind);
    groups.flat_map(|group| group.all("employee")).filter(|one| one.has("baseHired") == is_hired).count()
        as u32
}

/// The text is in the player's language, and names a base, whose name may hold a `#` too.
fn contact(message: &Element, is_numbered: bool, base_names: &[&str]) -> Result<Option<Contact>> {
    let text = message.text("text");
    let base = base_names
        .iter()
        .filter(|name| name.contains('#'))
        .find_map(|name| text.rfind(name).map(|at| at..at + name.len()));
    let mut signs = text.match_indices('#').map(|(at, _)| at).filter(|_| is_numbered);
    let sign = signs.clone().find(|at| base.as_ref().is_none_or(|base| !base.contains(at))).or(signs.next());
    let number = sign.and_then(|at| text[at + 1..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
    let date = date(message, "date")?.filter(|_| message.text("type") == "ufospotted");
    Ok(date.map(|date| Contact { date, number }))
}
