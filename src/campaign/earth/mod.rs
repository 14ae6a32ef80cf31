//! Earth's side of the war, but for its forces: the nations, their money and staff, and research.

mod nations;
mod research;
mod staff;
mod treasury;
mod yard;

pub use self::nations::Nations;
use self::research::Research;
pub use self::staff::Staff;
use self::treasury::Treasury;
use self::yard::Yard;
pub use self::yard::offer;
use crate::scenario::rules::Rules;

pub struct Earth {
    pub nations: Nations,
    pub treasury: Treasury,
    pub staff: Staff,
    pub research: Research,
    pub yard: Yard,
}

impl Earth {
    pub(super) fn new(rules: &Rules) -> Self {
        let start = &rules.start;
        Self {
            nations: Nations::new(start),
            treasury: Treasury::new(start),
            staff: Staff::new(start),
            research: Research::new(start),
            yard: Yard::default(),
        }
    }
}
