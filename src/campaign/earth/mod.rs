//! Earth's side of the war, but for its forces: the nations, their money and staff, research and workshops.

mod nations;
mod research;
mod staff;
mod stores;
mod treasury;
mod workshop;
mod yard;

pub use self::nations::Nations;
pub use self::research::{Research, Team};
pub use self::staff::Staff;
use self::stores::Stores;
use self::treasury::Treasury;
pub use self::workshop::Job;
use self::workshop::Workshop;
use self::yard::Yard;
pub use self::yard::{StoredUfo, offer};
use crate::scenario::rules::Rules;

pub struct Earth {
    pub nations: Nations,
    pub treasury: Treasury,
    pub staff: Staff,
    pub research: Research,
    pub stores: Stores,
    pub yard: Yard,
    pub workshop: Workshop,
}

impl Earth {
    pub(super) fn new(rules: &Rules) -> Self {
        let start = &rules.start;
        Self {
            nations: Nations::new(start),
            treasury: Treasury::new(start),
            staff: Staff::new(start),
            research: Research::new(rules),
            stores: Stores::new(&start.estate.held),
            yard: Yard::new(start),
            workshop: Workshop::default(),
        }
    }
}
