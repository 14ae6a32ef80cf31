//! Trigonometry for the hot path. Plain polynomials are quick, and give the same bits on every system.

use std::f32::consts::{FRAC_PI_2, PI};

/// Abramowitz and Stegun, formula 4.4.45: within 0.004 degrees.
pub fn acos(cosine: f32) -> f32 {
    let x = if cosine.abs() < 1.0 { cosine.abs() } else { 1.0 };
    let angle = (1.0 - x).sqrt() * (1.570_728_8 + x * (-0.212_114_4 + x * (0.074_261 - x * 0.018_729_3)));
    FRAC_PI_2 - (FRAC_PI_2 - angle).copysign(cosine)
}

/// The steps of [`ANGLES`] from a cosine of 0 to one of 1.
const COSINE_STEPS: usize = 1023;

/// The angle of each cosine from 1 down to -1, in 65,536ths of pi, by turning a unit vector step by step.
static ANGLES: [u16; 2 * COSINE_STEPS + 2] = {
    let x = std::f64::consts::PI / 16_384.0;
    let (step_cos, step_sin) = (1.0 - x * x / 2.0, x - x * x * x / 6.0);
    let (mut table, mut at) = ([u16::MAX; 2 * COSINE_STEPS + 2], 0);
    let (mut turns, mut cos, mut sin) = (0, 1.0, 0.0);
    while turns < 16_384 {
        if cos <= 1.0 - at as f64 / COSINE_STEPS as f64 {
            table[at] = 4 * turns;
            at += 1;
        }
        (turns, cos, sin) = (turns + 1, cos * step_cos - sin * step_sin, sin * step_cos + cos * step_sin);
    }
    table
};

/// An arccosine in 65,536ths of pi, by table. It is within 0.2 degrees from 10 to 170, and 2 at the ends.
///
/// The clock waits for each flight's length, and this answers in a third of the time of [`acos`].
pub fn rough_acos(cosine: f32) -> u32 {
    let step = (12_582_912.0 + COSINE_STEPS as f32 - cosine * COSINE_STEPS as f32).to_bits();
    ANGLES[step as usize % ANGLES.len()].into()
}

/// The whole part of a number under 2^22, or 0 for one under 0. An exact whole number may come out one less.
///
/// Adding 2^23 leaves the rounded number in the low bits, which is a third of the work of a checked cast.
pub fn whole_part(number: f32) -> u32 {
    let rounded = (number - 0.5) + 8_388_608.0;
    if rounded > 8_388_608.0 { rounded } else { 8_388_608.0 }.to_bits() & 0x7f_ffff
}

/// Rounds up a number above -1. Unlike `ceil`, this needs no call, and runs on several numbers at once.
pub fn ceiling(number: f32) -> u32 {
    const ROUNDER: f32 = 12_582_912.0;
    let rounded = number + ROUNDER;
    (rounded.to_bits() + u32::from(rounded - ROUNDER < number)).saturating_sub(ROUNDER.to_bits())
}

/// The sine and cosine of an angle from 0 to pi, by their series about the middle of that range.
pub fn sin_cos(angle: f32) -> (f32, f32) {
    let x = FRAC_PI_2 - angle.clamp(0.0, PI);
    let s = x * x;
    let sine = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * (1.0 / 40_320.0))));
    let cosine =
        x * (1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362_880.0)))));
    (sine, cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_parts_round_down_and_stop_at_zero() {
        assert_eq!([-1e9, -0.7, 0.0, 0.99, 1.01, 3599.6, f32::NAN].map(whole_part), [0, 0, 0, 0, 1, 3599, 0]);
        assert_eq!([-0.9, 0.0, 0.01, 2.0, 2.5].map(ceiling), [0, 0, 1, 2, 3]);
    }

    #[test]
    fn the_polynomials_stay_close_to_the_true_functions() {
        for step in 0..=1000 {
            let (angle, cosine) = (PI * step as f32 / 1000.0, step as f32 / 500.0 - 1.0);
            assert!((acos(cosine) - cosine.acos()).abs().to_degrees() < 0.004);
            let rough_error = (rough_acos(angle.cos()) as f32 / 65_536.0 * PI - angle).abs().to_degrees();
            assert!(rough_error < if (10.0..170.0).contains(&angle.to_degrees()) { 0.2 } else { 2.0 });
            assert!((sin_cos(angle).0 - angle.sin()).abs() < 3e-5);
            assert!((sin_cos(angle).1 - angle.cos()).abs() < 3e-5);
        }
    }
}
