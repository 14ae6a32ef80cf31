//! Trigonometry in double precision: the nearest angle of a table, turned the rest of the way by a short series.

use crate::globe::rough_acos;
use crate::globe::zones::Vector;

/// Below this many radians the series here are exact to the last bit or two.
const SMALL_ANGLE: f64 = 0.1;
const STEP: f64 = 0.125;

/// The sine and cosine of each multiple of [`STEP`], past a full circle.
static STEPS: [(f64, f64); 64] = {
    let (mut table, mut at) = ([(0.0, 1.0); 64], 1);
    while at < table.len() {
        table[at] = sum(table[at - 1], sum(series(STEP / 2.0), series(STEP / 2.0)));
        at += 1;
    }
    table
};

#[inline(always)]
const fn series(x: f64) -> (f64, f64) {
    let s = x * x;
    let sine =
        1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0)) + s * s * s * (-1.0 / 5040.0 + s * (1.0 / 362_880.0));
    (x * sine, 1.0 + s * (-0.5 + s * (1.0 / 24.0)) + s * s * s * (-1.0 / 720.0 + s * (1.0 / 40_320.0)))
}

/// The sine and cosine of the sum of two angles, from theirs.
#[inline(always)]
pub const fn sum((s, c): (f64, f64), (t, d): (f64, f64)) -> (f64, f64) {
    (s * d + c * t, c * d - s * t)
}

#[inline(always)]
pub fn sin_cos(x: f64) -> (f64, f64) {
    if x.abs() <= SMALL_ANGLE {
        return series(x);
    }
    let steps = (x / STEP + 0.5) as i32;
    match STEPS.get(steps as usize).filter(|_| x > 0.0) {
        Some(&nearest) => sum(nearest, series(x - STEP * f64::from(steps))),
        None => libm::sincos(x),
    }
}

/// From 0 to pi, for a sine that is not below 0.
#[inline(always)]
pub fn angle(sine: f64, cosine: f64) -> f64 {
    if sine <= SMALL_ANGLE && cosine > 0.0 { small_angle(sine) } else { any_angle(sine, cosine) }
}

#[inline(always)]
fn any_angle(sine: f64, cosine: f64) -> f64 {
    const UNITS_A_STEP: u32 = (65_536.0 * STEP / std::f64::consts::PI) as u32;
    let steps = (rough_acos(cosine as f32) + UNITS_A_STEP / 2) / UNITS_A_STEP;
    let (s, c) = STEPS[steps as usize % STEPS.len()];
    STEP * f64::from(steps) + small_angle(sine * c - cosine * s)
}

#[inline(always)]
fn small_angle(sine: f64) -> f64 {
    let s = sine * sine;
    let tail = 5.0 / 112.0 + s * (35.0 / 1152.0) + s * s * (63.0 / 2816.0 + s * (231.0 / 13_312.0));
    sine * (1.0 + s * (1.0 / 6.0 + s * (3.0 / 40.0)) + s * s * s * tail)
}

pub fn radians_between(a: Vector, b: Vector) -> f64 {
    any_angle(a.cross(b).length(), a.dot(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_agree_with_the_true_functions() {
        for x in (0..=120).map(|step| f64::from(step) / 1000.0) {
            let (sine, cosine) = sin_cos(x);
            assert!((sine - x.sin()).abs() < 1e-15 && (cosine - x.cos()).abs() < 1e-15);
            assert!((angle(x.sin(), x.cos()) - x).abs() < 1e-15);
        }
    }

    #[test]
    fn they_agree_with_the_true_functions() {
        for x in (-200..=9000).map(|step| f64::from(step) / 1000.0) {
            let (sine, cosine) = sin_cos(x);
            assert!((sine - x.sin()).abs() < 1e-14 && (cosine - x.cos()).abs() < 1e-14, "{x}");
        }
        for x in (0..=4000).map(|step| f64::from(step) / 4000.0 * std::f64::consts::PI) {
            assert!(
                [angle, any_angle].iter().all(|angle| (angle(x.sin(), x.cos()) - x).abs() < 1e-14),
                "{x}"
            );
        }
    }
}
