//! Where a chart's values go, whatever it is drawn on: round-numbered axes, and stacking.

use crate::render::number;
use crate::render::page::{Axis, Chart};

/// Larger values are drawn as this one, so that a span never overflows.
const FARTHEST: f64 = 1e300;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    step: f64,
    percent: bool,
}

impl Scale {
    /// From the least of `values` to the greatest, in at most `steps` round steps.
    fn spanning((low, high): (f64, f64), steps: usize, axis: &Axis) -> Self {
        let size = low.abs().max(high.abs());
        let is_flat = high - low <= (size * 1e-9).max(1e-290);
        let margin = if size < 1e-280 { 1.0 } else { size / 2.0 };
        let (low, high) = match is_flat {
            true if axis.percent && (0.0..=1.0).contains(&low) => (0.0, 1.0),
            true if low == 0.0 => (0.0, margin),
            true => (low - margin, high + margin),
            false => (low, high),
        };
        let least = (high - low) / steps as f64;
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least * (1.0 - 1e-9));
        Self { low, high, step: step.unwrap_or(10.0) * power, percent: axis.percent }
    }

    fn widened_to_ticks(self) -> Self {
        let low = (self.low / self.step + 1e-6).floor() * self.step;
        Self { low, high: (self.high / self.step - 1e-6).ceil() * self.step, ..self }
    }

    /// 0 at the low end and 1 at the high end, and never beyond.
    pub fn fraction(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub fn value_at(&self, fraction: f64) -> f64 {
        (self.low + fraction * (self.high - self.low)).min(self.high)
    }

    pub fn ticks(&self) -> Vec<f64> {
        let (first, last) = ((self.low / self.step - 1e-6).ceil(), (self.high / self.step + 1e-6).floor());
        (0..=(last - first) as usize).map(|index| (first + index as f64) * self.step).collect()
    }

    pub fn label(&self, value: f64) -> String {
        let (factor, unit) = if self.percent { (100.0, "%") } else { (1.0, "") };
        let decimals = (-(self.step * factor).log10() - 1e-9).ceil().max(0.0) as usize;
        match value * factor {
            0.0 => format!("0{unit}"),
            value if decimals > 8 || value.abs() >= 1e13 => format!("{value:.2e}{unit}"),
            value => number::fixed(value, decimals) + unit,
        }
    }
}

/// The least and greatest of the finite `values`.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let points = finite.map(|value| value.clamp(-FARTHEST, FARTHEST)).map(|value| (value, value));
    points.reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}

/// A chart's axes and the heights of its curves.
pub struct Frame {
    pub x: Scale,
    pub y: Scale,
    /// By series: its values, or in a stack the top of its area.
    pub heights: Vec<Vec<f64>>,
}

impl Frame {
    /// `None` if the chart has no value to draw.
    pub fn of(chart: &Chart) -> Option<Self> {
        let heights = heights(chart);
        extent(heights.iter().flatten().copied())?;
        let bands = chart.series.iter().flat_map(|series| &series.bands);
        let edges = bands.flat_map(|band| band.low.iter().chain(&band.high));
        let marked = chart.marks.iter().filter_map(|mark| mark.y).flatten();
        let (low, high) = extent(heights.iter().flatten().chain(edges).copied().chain(marked))?;
        let starts_at_zero = low > 0.0 && (chart.stacked || low < high / 2.0 || low == high);
        let y = Scale::spanning((if starts_at_zero { 0.0 } else { low }, high), 5, &chart.y);
        let mut x = Scale::spanning(extent(chart.xs.iter().copied())?, 12, &chart.x);
        if !chart.x.percent && chart.xs.iter().all(|x| x.fract() == 0.0) {
            x.step = x.step.max(1.0);
        }
        Some(Self { x, y: y.widened_to_ticks(), heights })
    }
}

fn heights(chart: &Chart) -> Vec<Vec<f64>> {
    let mut floor = vec![0.0; chart.xs.len()];
    let mut all = Vec::new();
    for series in &chart.series {
        let mut heights = series.values.clone();
        heights.resize(floor.len(), f64::NAN);
        if chart.stacked {
            for (height, floor) in heights.iter_mut().zip(&mut floor).filter(|pair| pair.0.is_finite()) {
                *floor += *height;
                *height = *floor;
            }
        }
        all.push(heights);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::page::Series;

    fn labels(values: &[f64], y: Axis) -> Vec<String> {
        let xs = (0..values.len()).map(|x| x as f64).collect();
        let chart = Chart { y, xs, series: vec![Series::new("", values.into())], ..Chart::default() };
        let y = Frame::of(&chart).unwrap().y;
        y.ticks().into_iter().map(|tick| y.label(tick)).collect()
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        assert_eq!(labels(&[3.0, 17.0], Axis::new("")), ["0", "5", "10", "15", "20"]);
        assert_eq!(labels(&[-0.1, 0.3], Axis::new("")), ["-0.1", "0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels(&[0.96, 1.0], Axis::percent("")), ["96%", "97%", "98%", "99%", "100%"]);
    }

    #[test]
    fn a_flat_chance_is_shown_between_none_and_all() {
        assert_eq!(labels(&[1.0, 1.0], Axis::percent("")), ["0%", "20%", "40%", "60%", "80%", "100%"]);
    }

    #[test]
    fn flat_and_extreme_values_still_get_an_axis() {
        for values in [[0.0, 0.0], [7.0, 7.0], [f64::MIN, f64::MAX], [0.0, 5e-324], [1e15, 1e15 + 1.0]] {
            assert!((2..=8).contains(&labels(&values, Axis::new("")).len()), "{values:?}");
        }
    }
}
