//! The kinds of block that bear on the campaign, with their keys in any version.

use Type::*;

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Int,
    Float,
    Bool,
    Text,
    /// At least this many numbers in one string, as in a position, date or colour.
    Numbers(usize),
    List,
    Body(&'static Schema),
    /// The game knows the key, but no rule of ours needs its value.
    Unused,
}

#[derive(Debug)]
pub struct Schema {
    /// Names with blanks between them, and the type that they share.
    keys: &'static [(&'static str, Type)],
    pub others: Others,
}

/// What the rest of a body's tokens are.
#[derive(Clone, Copy, Debug)]
pub enum Others {
    /// Keys that the game would warn of.
    Unknown,
    /// Keys of the author's choosing.
    Keys(Type),
    /// Tokens that need not come in pairs, and that we have no use for.
    Loose,
}

impl Schema {
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, Type)> {
        self.keys.iter().flat_map(|&(names, kind)| names.split(' ').map(move |name| (name, kind)))
    }

    pub fn type_of(&self, key: &str) -> Option<Type> {
        self.keys().find(|(name, _)| *name == key).map(|(_, kind)| kind)
    }
}

const fn strict(keys: &'static [(&'static str, Type)]) -> Schema {
    Schema { keys, others: Others::Unknown }
}

pub fn of_kind(kind: &str) -> Option<&'static Schema> {
    Some(match kind {
        "campaign" => &CAMPAIGN,
        "nation" => &NATION,
        "city" => &CITY,
        "aircraft" => &AIRCRAFT,
        "alienteam" => &ALIEN_TEAM,
        "equipment" => &INTEREST_RANGE,
        "events" => &EVENTS,
        "building" => &BUILDING,
        "basetemplate" => &BASE_TEMPLATE,
        "installation" => &INSTALLATION,
        "mapdef" => &MAP,
        "terraindef" => &TERRAIN,
        "tech" => &TECH,
        _ => return None,
    })
}

/// The type of the key at a path such as `salary.pilot_base`.
pub fn type_at(kind: &str, path: &str) -> Option<Type> {
    path.split('.').try_fold(Body(of_kind(kind)?), |outer, key| match outer {
        Body(Schema { others: Others::Keys(kind), .. }) => Some(*kind),
        Body(schema) => schema.type_of(key),
        _ => None,
    })
}

static CAMPAIGN: Schema = strict(&[
    ("name map events firstbase firststage", Text),
    ("date", Numbers(2)),
    ("visible default", Bool),
    ("difficulty credits maxdebts basecost xvirate soldiers scientists workers pilots ugvs", Int),
    ("initialinterest alienbaseinterest minmissions maxmissions", Int),
    ("minhappiness uforeductionrate researchrate producerate healingrate employeerate", Float),
    ("liquidationrate componentrate", Float),
    ("aircraft", List),
    ("salary", Body(&SALARY)),
    ("text team researched equipment soldierequipment market asymptotic_market", Unused),
]);

pub static SALARY: Schema = strict(&[
    ("soldier_base worker_base scientist_base pilot_base robot_base", Int),
    ("soldier_rankbonus worker_rankbonus scientist_rankbonus pilot_rankbonus robot_rankbonus", Int),
    ("admin_soldier admin_worker admin_scientist admin_pilot admin_robot admin_initial", Int),
    ("base_upkeep aircraft_factor aircraft_divisor", Int),
    ("debt_interest", Float),
]);

static NATION: Schema = strict(&[
    ("name", Text),
    ("pos", Numbers(2)),
    ("color", Numbers(3)),
    ("happiness", Float),
    ("funding soldiers scientists workers pilots", Int),
]);

static CITY: Schema = strict(&[("name", Text), ("pos", Numbers(2))]);

static AIRCRAFT: Schema = strict(&[
    ("name", Text),
    ("interestlevel price numteam", Int),
    ("nogeoscape", Bool),
    ("missiontypes", List),
    (
        "param",
        Body(&strict(&[("speed maxspeed range damage shield ecm accuracy", Int), ("antimatter", Unused)])),
    ),
    ("radar", Body(&strict(&[("range trackingrange", Int), ("detectionprobability", Float)]))),
    ("slot defaultname shortname type model image size building leader productioncost", Unused),
]);

static ALIEN_TEAM: Schema = strict(&[
    ("category equipment", List),
    (
        "teaminterest",
        Body(&strict(&[("mininterest maxinterest minaliencount maxaliencount", Int), ("team", List)])),
    ),
    ("team", Body(&INTEREST_RANGE)),
]);

static INTEREST_RANGE: Schema = Schema { keys: &[("mininterest maxinterest", Int)], others: Others::Loose };

static EVENTS: Schema = Schema { keys: &[], others: Others::Keys(Int) };

static BUILDING: Schema = strict(&[
    ("name type", Text),
    ("level", Float),
    ("fixcosts varcosts build_time capacity starting_employees", Int),
    ("image depends map_name tech size mandatory max_count pedia pos needs visible more_than_one", Unused),
    ("onenable ondisable onconstruct ondestroy onattack", Unused),
]);

static BASE_TEMPLATE: Schema = Schema { keys: &[("building", List)], others: Others::Keys(Text) };

static INSTALLATION: Schema = strict(&[
    ("name type", Text),
    ("radar_range radar_tracking_range cost buildtime max_batteries max_ufo_stored", Int),
    ("model image description max_damage once", Unused),
]);

static MAP: Schema = strict(&[
    ("map description", Text),
    ("maxaliens", Int),
    ("storyrelated campaign singleplayer", Bool),
    ("ufos terrains cultures populations", List),
    ("params param multiplayer teams gametypes civilianteam aircraft size hwclass hurtaliens", Unused),
    ("onwin onlose missionbriefing victorycondition victorybonusperalien", Unused),
]);

static TERRAIN: Schema = Schema { keys: &[("rgbred rgbgreen rgbblue", Int)], others: Others::Loose };

static TECH: Schema = Schema { keys: &[("time", Float)], others: Others::Loose };
