//! Times, money and ids, as types that cannot be mixed up.

mod credits;
mod ids;
mod time;

pub use self::credits::Credits;
pub use self::ids::{
    AlienBaseId, BaseId, BuildingId, CategoryId, FindId, MissionId, NationId, NationSet, SquadId, TopicId,
    UfoType,
};
pub use self::time::{DAY, Day, HOUR, Tick, Ticks};
