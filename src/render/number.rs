//! Numbers as they are shown to people. Files get [`plain`].

/// Stands for a figure that there is no data for.
const MISSING: &str = "-";

/// `value` rounded to `decimals`, with commas between thousands.
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return MISSING.into();
    }
    let digits = format!("{:.decimals$}", value.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let is_negative = value < 0.0 && digits.bytes().any(|digit| matches!(digit, b'1'..=b'9'));
    let mut text = String::from(if is_negative { "-" } else { "" });
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && at < whole && (whole - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

pub fn count(value: u64) -> String {
    fixed(value as f64, 0)
}

/// "1 run", "2,000 runs".
pub fn counted(value: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1 { "" } else { "s" })
}

/// The decimals that show `value` to about three figures.
pub fn decimals_for(value: f64) -> usize {
    match value.abs() {
        0.0 | 99.95.. => 0,
        9.995.. => 1,
        0.9995.. => 2,
        0.01.. => 3,
        _ => 4,
    }
}

/// `value` to about three figures, and never cut short before the point.
pub fn figure(value: f64) -> String {
    fixed(value, decimals_for(value))
}

/// A difference, which always shows its sign unless it is zero.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if value > 0.0 && text != fixed(0.0, decimals) { format!("+{text}") } else { text }
}

/// A share as a percentage. Only exactly none and all read as 0% and 100%.
pub fn percent(share: f64, decimals: usize) -> String {
    let step = 0.1f64.powi(decimals as i32);
    match share * 100.0 {
        value if !value.is_finite() => MISSING.into(),
        value if value > 0.0 && value <= step / 2.0 => format!("<{}%", fixed(step, decimals)),
        value if value < 100.0 && value >= 100.0 - step / 2.0 => {
            format!(">{}%", fixed(100.0 - step, decimals))
        }
        value => format!("{}%", fixed(value, decimals)),
    }
}

/// A number for a file: up to six decimals, no separators, and empty if there is none.
pub fn plain(value: f64) -> String {
    if !value.is_finite() {
        return String::new();
    }
    // Most figures are whole, and those print several times as fast.
    if value == f64::from(value as i32) {
        return (value as i32).to_string();
    }
    match format!("{value:.6}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        text => text.into(),
    }
}

/// "both", "all 3".
pub fn all_of(number: usize) -> String {
    if number == 2 { "both".into() } else { format!("all {number}") }
}

/// "a", "a and b", "a, b and c".
pub fn listed<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "a, b, c and 2 more".
pub fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 3;
    let more = (items.len() > MOST).then(|| format!("{} more", items.len() - MOST));
    listed(&Vec::from_iter(items.take(MOST).chain(more)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_and_grouped() {
        assert_eq!(fixed(-1234567.891, 1), "-1,234,567.9");
        assert_eq!(fixed(-0.004, 2), "0.00");
        assert_eq!([figure(99.96), figure(12.34), figure(0.4391)], ["100", "12.3", "0.439"]);
        assert_eq!([signed(0.26, 1), signed(0.0, 1), signed(-3.0, 0)], ["+0.3", "0.0", "-3"]);
        assert_eq!(
            [plain(100.0), plain(0.1234567), plain(-1e-9), plain(f64::NAN)],
            ["100", "0.123457", "0", ""]
        );
    }

    #[test]
    fn a_long_list_is_cut_after_three() {
        let told = [3, 5].map(|items| first_few((0..items).map(|it| it.to_string())));
        assert_eq!(told, ["0, 1 and 2", "0, 1, 2 and 2 more"]);
    }

    #[test]
    fn rounding_never_makes_a_share_certain_or_impossible() {
        let shown = [0.0, 0.0001, 0.5, 0.9999, 1.0].map(|share| percent(share, 1));
        assert_eq!(shown, ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]);
    }
}
