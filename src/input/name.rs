//! Names that users typed: finding the one they meant, and showing them safely.

use crate::error::Error;

/// The candidate most like `name`, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance takes time by the product of the lengths.
    let comparable = |name: &str| name.chars().take(200).collect::<String>().to_lowercase();
    let name = comparable(name);
    let likeness = |candidate: &str| {
        let candidate = comparable(candidate);
        let spelling = strsim::normalized_damerau_levenshtein(&name, &candidate);
        let is_part = name.len() >= 3 && (candidate.contains(&name) || name.contains(&candidate));
        if is_part { 0.5 + spelling / 2.0 } else { spelling }
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|(score, _)| *score >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// The candidate that `name` is a slip of the fingers away from.
pub fn misspelt<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let is_slip = |meant: &&str| {
        let slips = if meant.len() < 8 { 1 } else { 2 };
        name.len().abs_diff(meant.len()) <= slips && strsim::damerau_levenshtein(name, meant) <= slips
    };
    candidates.into_iter().find(is_slip)
}

/// The error for a name that is not among `known`: it offers the nearest, or else lists them.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    const LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    let help = match nearest(name, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => format!("define that {what} first"),
        None if known.len() > LISTED => format!("choose from: {}, …", known[..LISTED].join(", ")),
        None => format!("choose from: {}", known.join(", ")),
    };
    Error::input(format!("unknown {what} `{name}`")).help(help)
}

/// Whether a terminal would obey `c` instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of `text` that cannot move a terminal's cursor or reverse its direction.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        c if is_control(c) => '\u{fffd}',
        c => c,
    };
    text.chars().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_the_name_meant_and_nonsense_finds_none() {
        let names = ["max_slots", "min_slots", "empty_chance"];
        assert_eq!(nearest("MaxSlot", names), Some("max_slots"));
        assert_eq!(nearest("empty", names), Some("empty_chance"));
        assert_eq!(nearest("zebra", names), None);
    }
}
