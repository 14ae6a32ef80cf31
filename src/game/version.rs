//! The releases of the game whose files differ.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V24,
    V25,
    /// 2.6-dev, and anything later.
    Dev,
}

impl Version {
    /// The release that text such as `2.5`, `2.4-dev` or `2.5.1` belongs to. None before 2.4.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.trim().split(|c: char| !c.is_ascii_digit()).map(str::parse::<u32>);
        match (numbers.next()?.ok()?, numbers.next()?.ok()?) {
            (2, 4) => Some(Self::V24),
            (2, 5) => Some(Self::V25),
            release if release > (2, 5) => Some(Self::Dev),
            _ => None,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::V24 => "2.4",
            Self::V25 => "2.5",
            Self::Dev => "2.6-dev",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Version::{self, *};

    #[test]
    fn a_version_text_belongs_to_its_release() {
        let found = ["2.4-dev", "2.5", "2.5.1", "2.6-dev", "2.10", "2.3.1", "banana", ""].map(Version::parse);
        assert_eq!(found, [Some(V24), Some(V25), Some(V25), Some(Dev), Some(Dev), None, None, None]);
    }
}
