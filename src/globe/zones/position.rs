//! A position as people type it.

use crate::error::{Error, Result};
use crate::globe::LatLon;
use crate::input::parse_up_to;

const FORM: &str = "write LAT,LON in degrees, such as 48.9,2.3 or -33.9,151.2 or 34S,151E";

/// Reads `LAT,LON`, with signs or with the letters of the compass.
pub fn parse_position(text: &str) -> Result<LatLon> {
    let bare = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    // With a semicolon between them, the numbers may have decimal commas.
    let parts: Vec<&str> = match [';', ','].into_iter().find(|&sign| bare.contains(sign)) {
        Some(sign) => bare.split(sign).collect(),
        None => bare.split_whitespace().collect(),
    };
    let [latitude, longitude] = parts[..] else {
        return Err(Error::input("a position is two numbers").help(FORM));
    };
    let (latitude, longitude) = (degrees(latitude, ['N', 'S'])?, degrees(longitude, ['E', 'W'])?);
    if latitude.abs() > 90.0 {
        let help = "the latitude comes first, and is negative south of the equator";
        return Err(Error::input(format!("the latitude {latitude} is not between -90 and 90")).help(help));
    }
    if longitude.abs() > 180.0 {
        let help = "a longitude is negative west of Greenwich";
        return Err(Error::input(format!("the longitude {longitude} is not between -180 and 180")).help(help));
    }
    Ok(LatLon(latitude, longitude))
}

fn degrees(text: &str, [positive, negative]: [char; 2]) -> Result<f64> {
    let capitals = text.trim().to_uppercase();
    let digits = capitals.strip_suffix([positive, negative]).unwrap_or(&capitals);
    let has_letter = digits.len() < capitals.len();
    // A share is no angle.
    match parse_up_to(digits.trim_end().trim_end_matches('°'), 180.0) {
        Ok(number) if !(digits.contains('%') || (has_letter && number < 0.0)) => {
            Ok(if capitals.ends_with(negative) { -number } else { number })
        }
        _ => {
            Err(Error::input(format!("`{}` is not degrees {positive} or {negative}", text.trim())).help(FORM))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_letters_and_decimal_commas_all_name_the_same_place() {
        for text in
            ["-33.5,-70.125", " [-33.5, -70.125] ", "33.5S 70.125W", "33.5° s, 70.125° w", "−33,5;−70,125"]
        {
            assert_eq!(parse_position(text).unwrap(), LatLon(-33.5, -70.125), "{text}");
        }
    }

    #[test]
    fn a_bad_position_is_told_its_fault() {
        let cases = [
            ("91,0", "latitude 91"),
            ("0,-181", "longitude -181"),
            ("48,9,2,3", "two numbers"),
            ("", "two numbers"),
            ("10E,50N", "degrees N or S"),
            ("-5S,3", "degrees N or S"),
            ("1,nan", "degrees E or W"),
            ("5%,", "degrees N or S"),
        ];
        for (text, fault) in cases {
            assert!(parse_position(text).unwrap_err().to_string().contains(fault), "{text}");
        }
    }
}
