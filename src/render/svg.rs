//! SVG files that stand alone.

use plotters::prelude::*;

use crate::input::printable;
use crate::render::page::Chart;
use crate::render::scale::Frame;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];
/// A longer curve is thinned, since the picture has no room for more.
const MOST_POINTS: usize = 1500;

/// The curves of a chart, and the marks on its horizontal axis.
pub fn render(chart: &Chart, title: &str) -> String {
    let mut svg = String::new();
    // Drawing into a string cannot fail.
    let _ = draw(chart, title, SVGBackend::with_string(&mut svg, (760, 440)));
    svg
}

fn draw(chart: &Chart, title: &str, canvas: SVGBackend) -> Option<()> {
    let canvas = canvas.into_drawing_area();
    canvas.fill(&WHITE).ok()?;
    let Frame { x, y, heights } = Frame::of(chart)?;
    let mut builder = ChartBuilder::on(&canvas);
    builder
        .caption(printable(title), ("sans-serif", 18))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(64);
    let mut plot = builder.build_cartesian_2d(x.low..x.high, y.low..y.high).ok()?;
    let mut axes = plot.configure_mesh();
    axes.max_light_lines(0).label_style(("sans-serif", 15)).x_desc(&chart.x.label).y_desc(&chart.y.label);
    let (x_label, y_label) = (|&at: &f64| x.label(at), |&at: &f64| y.label(at));
    axes.x_labels(x.ticks().len()).y_labels(y.ticks().len());
    axes.x_label_formatter(&x_label).y_label_formatter(&y_label).draw().ok()?;

    let curves =
        chart.series.iter().zip(&heights).zip(COLOURS.iter().cycle()).map(|((series, heights), colour)| {
            let points =
                chart.xs.iter().copied().zip(heights.iter().copied()).filter(|point| point.1.is_finite());
            (
                &series.name,
                Vec::from_iter(points.step_by(chart.xs.len().div_ceil(MOST_POINTS))),
                colour.stroke_width(2),
            )
        });
    let marks = chart.marks.iter().filter_map(|mark| Some((&mark.label, mark.x?[0])));
    for (name, points, style) in
        curves.chain(marks.map(|(name, at)| (name, vec![(at, y.low), (at, y.high)], BLACK.into())))
    {
        let drawn = plot.draw_series(LineSeries::new(points, style)).ok()?;
        drawn.label(printable(name)).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    let rises = heights.first().is_some_and(|curve| curve.first() < curve.last());
    let corner = if rises { SeriesLabelPosition::UpperLeft } else { SeriesLabelPosition::UpperRight };
    let mut legend = plot.configure_series_labels();
    legend.position(corner).label_font(("sans-serif", 15)).background_style(WHITE.mix(0.85)).draw().ok()
}

/// `text` as it may stand in XML or HTML, between tags or in an attribute.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\"{attributes}>{}</text>\n", escape(content))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::page::Series;

    #[test]
    fn names_stay_text_and_a_long_curve_stays_small() {
        let xs = Vec::from_iter((0..100_000).map(f64::from));
        let chart = Chart { series: vec![Series::new("<script>", xs.clone())], xs, ..Chart::default() };
        let svg = render(&chart, "a & b");
        assert!(svg.contains("&lt;script&gt;") && svg.contains("a &amp; b") && svg.ends_with("</svg>\n"));
        assert!((5_000..30_000).contains(&svg.len()));
    }
}
