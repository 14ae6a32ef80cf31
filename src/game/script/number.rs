//! Numbers as the game reads them: the longest numeric prefix of a token counts, and the rest is lost.

/// As C's `%i`: `0x` is hex and a leading `0` octal. Gives what follows the number too.
pub fn int(text: &str) -> Option<(i32, &str)> {
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => (16, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let (digits, rest) = digits.split_at(digits.find(|c: char| !c.is_digit(radix)).unwrap_or(digits.len()));
    let size = i64::from_str_radix(digits, radix).ok()?;
    Some((i32::try_from(if text.starts_with('-') { -size } else { size }).ok()?, rest))
}

/// The game holds 32 bits. This is the shortest decimal for those bits, so `0.42` stays 0.42.
pub fn float(text: &str) -> Option<(f64, &str)> {
    let text = text.trim_start();
    let skip = |from: usize, allowed: &[u8], most: usize| {
        from + text.bytes().skip(from).take(most).take_while(|byte| allowed.contains(byte)).count()
    };
    let skip_digits = |from| skip(from, b"0123456789", usize::MAX);
    let mantissa = skip_digits(skip(skip_digits(skip(0, b"+-", 1)), b".", 1));
    let with_exponent = skip_digits(skip(skip(mantissa, b"eE", 1), b"+-", 1));
    let (value, end) = [with_exponent, mantissa]
        .into_iter()
        .find_map(|end| Some((text[..end].parse::<f32>().ok()?, end)))?;
    Some((widened(value), &text[end..])).filter(|_| value.is_finite())
}

pub fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_int_is_its_numeric_prefix_in_the_base_that_c_sees() {
        let found =
            ["500;", "0.9", "0x1F", "010", "085", "-4", "+2", "x", "", "9999999999"].map(|t| Some(int(t)?.0));
        assert_eq!(found[..7], [500, 0, 31, 8, 0, -4, 2].map(Some));
        assert_eq!(found[7..], [None; 3]);
    }

    #[test]
    fn a_float_is_its_numeric_prefix() {
        let found =
            [".9", "0.005;", "0.42", "-1e2x", "3e", "0,75", ".", "nan", "1e99"].map(|t| Some(float(t)?.0));
        assert_eq!(found[..6], [0.9, 0.005, 0.42, -100.0, 3.0, 0.0].map(Some));
        assert_eq!(found[6..], [None; 3]);
    }
}
