//! The kinds of block that bear on the campaign, with their keys in any version.

use Type::*;

use crate::game::Feature;

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Int,
    Float,
    Bool,
    Text,
    /// At least this many numbers in one string, as in a position, date or colour.
    Numbers(usize),
    List,
    /// All the words of a list or body, however nested. 2.4 writes this many with no brackets.
    Words(usize),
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
    /// Keys that the game warns of, and skips with the next token.
    Unknown,
    /// Keys that the game warns of, and skips alone.
    Lone,
    /// Keys that the game stops on.
    Fatal,
    /// Keys of the author's choosing.
    Keys(Type),
    /// Tokens that need not come in pairs, and that we have no use for.
    Loose,
    /// Bare names, each of which becomes a key.
    Names,
}

impl Schema {
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, Type)> {
        self.keys.iter().flat_map(|&(names, kind)| names.split(' ').map(move |name| (name, kind)))
    }

    /// What a version must have to know a key.
    pub fn feature_of(&self, key: &str) -> Option<Feature> {
        let is_it = |names: &str| names.split(' ').any(|name| name == key);
        GATED.iter().find(|(schema, names, _)| std::ptr::eq(*schema, self) && is_it(names)).map(|gate| gate.2)
    }

    pub fn type_of(&self, key: &str) -> Option<Type> {
        self.keys().find(|(name, _)| *name == key).map(|(_, kind)| kind)
    }
}

const fn strict(keys: &'static [(&'static str, Type)]) -> Schema {
    Schema { keys, others: Others::Unknown }
}

const fn lone(keys: &'static [(&'static str, Type)]) -> Schema {
    Schema { keys, others: Others::Lone }
}

/// The keys that only some versions know.
static GATED: [(&Schema, &str, Feature); 8] = [
    (&CAMPAIGN, "initialinterest uforeductionrate alienbaseinterest", Feature::LevelKeys),
    (&CAMPAIGN, "researchrate producerate healingrate employeerate", Feature::LevelKeys),
    (&CAMPAIGN, "minmissions maxmissions", Feature::SlotKeys),
    (&CAMPAIGN, "aircraft", Feature::FirstCraft),
    (&CAMPAIGN, "default liquidationrate componentrate", Feature::MissionTypes),
    (
        &SALARY,
        "admin_soldier admin_worker admin_scientist admin_pilot admin_robot admin_initial",
        Feature::Overhead,
    ),
    (&AIRCRAFT, "missiontypes", Feature::MissionTypes),
    (&MAP, "victorybonusperalien", Feature::VictoryBonus),
];

pub fn of_kind(kind: &str) -> Option<&'static Schema> {
    Some(match kind {
        "campaign" => &CAMPAIGN,
        "nation" => &NATION,
        "city" => &CITY,
        "aircraft" => &AIRCRAFT,
        "alienteam" => &ALIEN_TEAM,
        "equipment" => &EQUIPMENT,
        "events" => &EVENTS,
        "building" => &BUILDING,
        "basetemplate" => &BASE_TEMPLATE,
        "installation" => &INSTALLATION,
        "mapdef" => &MAP,
        "terraindef" => &TERRAIN,
        "tech" => &TECH,
        "researched" | "aircraftnames" => &NAMES,
        "event" => &EVENT,
        "components" => &COMPONENTS,
        "item" => &ITEM,
        "craftitem" => &CRAFT_ITEM,
        "chrtemplate" => &TEMPLATE,
        "team" => &RACE,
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
    ("name map events firstbase firststage researched equipment", Text),
    ("date", Numbers(2)),
    ("visible default", Bool),
    ("difficulty credits maxdebts basecost xvirate soldiers scientists workers pilots ugvs", Int),
    ("initialinterest alienbaseinterest minmissions maxmissions", Int),
    ("minhappiness uforeductionrate researchrate producerate healingrate employeerate", Float),
    ("liquidationrate componentrate", Float),
    ("aircraft", List),
    ("salary", Body(&SALARY)),
    ("text team soldierequipment market asymptotic_market", Unused),
]);

pub static SALARY: Schema = lone(&[
    ("soldier_base worker_base scientist_base pilot_base robot_base", Int),
    ("soldier_rankbonus worker_rankbonus scientist_rankbonus pilot_rankbonus robot_rankbonus", Int),
    ("admin_soldier admin_worker admin_scientist admin_pilot admin_robot admin_initial", Int),
    ("base_upkeep aircraft_factor aircraft_divisor", Int),
    ("debt_interest", Float),
]);

static NATION: Schema = lone(&[
    ("name", Text),
    ("pos", Numbers(2)),
    ("color", Numbers(3)),
    ("happiness", Float),
    ("funding soldiers scientists workers pilots", Int),
]);

static CITY: Schema = strict(&[("name", Text), ("pos", Numbers(2))]);

static AIRCRAFT: Schema = strict(&[
    ("name type", Text),
    ("interestlevel price numteam size", Int),
    ("nogeoscape leader", Bool),
    ("missiontypes", List),
    ("param", Body(&strict(&[("speed maxspeed range damage shield ecm accuracy antimatter", Int)]))),
    ("radar", Body(&strict(&[("range trackingrange", Int), ("detectionprobability", Float)]))),
    ("slot", Body(&strict(&[("type size contains ammo", Text), ("position", Unused)]))),
    ("defaultname shortname model image building productioncost", Unused),
]);

static ALIEN_TEAM: Schema = strict(&[
    ("category equipment", List),
    (
        "teaminterest",
        Body(&Schema {
            keys: &[("mininterest maxinterest minaliencount maxaliencount", Int), ("team", List)],
            others: Others::Fatal,
        }),
    ),
    ("team", Body(&INTEREST_RANGE)),
]);

static INTEREST_RANGE: Schema = Schema { keys: &[("mininterest maxinterest", Int)], others: Others::Loose };

static EVENTS: Schema = Schema { keys: &[], others: Others::Keys(Int) };

static BUILDING: Schema = strict(&[
    ("name type depends tech", Text),
    ("level", Float),
    ("size", Numbers(2)),
    ("fixcosts varcosts build_time capacity starting_employees max_count", Int),
    ("image map_name mandatory pedia pos needs visible more_than_one", Unused),
    ("onenable ondisable onconstruct ondestroy onattack", Unused),
]);

static BASE_TEMPLATE: Schema = Schema { keys: &[("building", List)], others: Others::Keys(Text) };

static INSTALLATION: Schema = strict(&[
    ("name type", Text),
    ("radar_range radar_tracking_range cost buildtime max_batteries max_ufo_stored", Int),
    ("model image description max_damage once", Unused),
]);

static MAP: Schema = lone(&[
    ("map description onwin", Text),
    ("maxaliens", Int),
    ("storyrelated campaign singleplayer", Bool),
    ("ufos terrains cultures populations", List),
    ("params param multiplayer teams gametypes civilianteam aircraft size hwclass hurtaliens", Unused),
    ("onlose missionbriefing victorycondition", Unused),
    ("victorybonusperalien", Float),
]);

static TERRAIN: Schema = Schema { keys: &[("rgbred rgbgreen rgbblue", Int)], others: Others::Loose };

const fn loose(keys: &'static [(&'static str, Type)]) -> Schema {
    Schema { keys, others: Others::Loose }
}

static EQUIPMENT: Schema = loose(&[("mininterest maxinterest", Int), ("item", Words(2))]);

static TECH: Schema = loose(&[
    ("time", Float),
    ("producetime", Int),
    ("provides event", Text),
    ("require_AND require_OR require_for_production", Words(0)),
    ("name type up_chapter image model", Unused),
]);

static NAMES: Schema = Schema { keys: &[], others: Others::Names };

static EVENT: Schema = loose(&[("command", Text)]);

static COMPONENTS: Schema = loose(&[
    ("aircraft", Text),
    ("time", Int),
    ("item", Body(&strict(&[("id numbercrash", Text), ("amount", Int)]))),
]);

static ITEM: Schema = loose(&[("type", Text), ("price", Int), ("notonmarket", Bool)]);

static CRAFT_ITEM: Schema = loose(&[
    ("type crafttype craftweapon", Text),
    ("price size installationTime ammo delay", Int),
    ("wdamage wrange wspeed speed damage shield ecm accuracy fuelsize", Float),
    ("notonmarket virtual", Bool),
    ("name model image", Unused),
]);

static RACE: Schema = loose(&[("robot weapons armour", Bool), ("templates", List)]);

static TEMPLATE: Schema = loose(&[("health strength targeting evading", Numbers(2))]);
