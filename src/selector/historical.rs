//! The seven selectors that the game's designers weighed in 2007.

pub struct Historical {
    pub name: &'static str,
    pub formula: &'static str,
}

/// In the order in which they were proposed.
pub const HISTORICAL: [Historical; 7] = [
    Historical { name: "first-draft", formula: "CI + (R - 0.5) * sqrt(CI)" },
    Historical { name: "uniform", formula: "CI * R" },
    Historical { name: "upper-half", formula: "0.5*CI + 0.5*CI*R" },
    Historical { name: "square-root", formula: "CI * sqrt(0.7*R + 0.3)" },
    Historical { name: "power-0.7", formula: "CI * (0.7*R + 0.3)^0.7" },
    Historical { name: "skewed-0.8", formula: "0.3*CI + 0.7*CI * R^0.8" },
    Historical { name: "agreed", formula: "0.3*CI + 0.7*CI * R^0.85" },
];

/// The selector called `name`, in any letter case and with `_` or a space for `-`.
pub fn named(name: &str) -> Option<&'static Historical> {
    let name = name.trim().replace(['_', ' '], "-");
    HISTORICAL.iter().find(|known| known.name.eq_ignore_ascii_case(&name))
}
