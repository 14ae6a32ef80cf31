//! A chart as an SVG file that stands alone.

use crate::input::printable;
use crate::render::page::{Band, Chart, Mark};
use crate::render::scale::Frame;

/// Paul Tol's and Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#882255", "#777777"];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];
const WIDTH: f64 = 720.0;
const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = 340.0;
/// A longer curve is thinned, since the picture has no room for more.
const MOST_POINTS: usize = 1500;

pub fn render(chart: &Chart, title: &str) -> String {
    let (legend, height) = legend(chart);
    let plot = match Frame::of(chart) {
        Some(frame) => Plot { chart, frame }.draw(),
        None => text(LEFT, TOP + 20.0, "", "There is nothing to draw."),
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#333\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}{plot}{legend}</svg>\n",
        escape(title),
        text(16.0, 26.0, " font-size=\"16\" font-weight=\"bold\"", title),
    )
}

/// `text` as it may stand in XML or HTML, between tags or in an attribute.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\"{attributes}>{}</text>\n", escape(content))
}

fn stroke(series: usize) -> String {
    let dashes = DASHES[series / COLOURS.len() % DASHES.len()];
    format!("fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"", colour(series))
}

fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// The legend, and the height of the picture with it.
fn legend(chart: &Chart) -> (String, f64) {
    let (mut svg, mut x, mut y) = (String::new(), LEFT, BOTTOM + 62.0);
    for (index, series) in chart.series.iter().enumerate() {
        let bands: Vec<&str> = series.bands.iter().map(|band| &*band.name).collect();
        let name = match bands.is_empty() {
            true => series.name.clone(),
            false => format!("{} (shaded: {})", series.name, bands.join(", ")),
        };
        let width = 40.0 + 6.5 * name.chars().count() as f64;
        if x > LEFT && x + width > WIDTH {
            (x, y) = (LEFT, y + 18.0);
        }
        svg += &format!("<path d=\"M{x:.0} {:.0}h18\" {}/>", y - 4.0, stroke(index));
        svg += &text(x + 23.0, y, "", &name);
        x += width;
    }
    (svg, y + 16.0)
}

struct Plot<'a> {
    chart: &'a Chart,
    frame: Frame,
}

impl Plot<'_> {
    fn x(&self, value: f64) -> f64 {
        LEFT + self.frame.x.fraction(value) * (RIGHT - LEFT)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - self.frame.y.fraction(value) * (BOTTOM - TOP)
    }

    fn draw(&self) -> String {
        let mut svg = self.axes();
        let ground = vec![0.0; self.chart.xs.len()];
        // Last first, so that each area of a stack covers the foot of the next.
        for (index, (series, heights)) in self.chart.series.iter().zip(&self.frame.heights).enumerate().rev()
        {
            for Band { low, high, .. } in &series.bands {
                svg += &self.area(low, high, colour(index), 0.18);
            }
            svg += &match self.chart.stacked {
                true => self.area(&ground, heights, colour(index), 1.0),
                false => self.curve(heights, index),
            };
        }
        svg.extend(self.chart.marks.iter().map(|mark| self.mark(mark)));
        svg
    }

    fn axes(&self) -> String {
        const CENTRED: &str = " text-anchor=\"middle\"";
        let mut svg = text(16.0, TOP - 16.0, "", &self.chart.y.label);
        for tick in self.frame.y.ticks() {
            svg += &format!("<path d=\"M{LEFT} {:.1}H{RIGHT}\" stroke=\"#ddd\"/>", self.y(tick));
            svg += &text(LEFT - 8.0, self.y(tick) + 4.0, " text-anchor=\"end\"", &self.frame.y.label(tick));
        }
        for tick in self.frame.x.ticks() {
            svg += &format!("<path d=\"M{:.1} {BOTTOM}v5\" stroke=\"#999\"/>", self.x(tick));
            svg += &text(self.x(tick), BOTTOM + 18.0, CENTRED, &self.frame.x.label(tick));
        }
        svg + &text((LEFT + RIGHT) / 2.0, BOTTOM + 38.0, CENTRED, &self.chart.x.label)
    }

    /// The unbroken stretches between two curves, each place as its points on the first and second.
    fn stretches(&self, first: &[f64], second: &[f64]) -> Vec<Vec<[String; 2]>> {
        let count = self.chart.xs.len();
        let stride = count.div_ceil(MOST_POINTS);
        let mut stretches = vec![Vec::new()];
        for (index, ((&x, &a), &b)) in self.chart.xs.iter().zip(first).zip(second).enumerate() {
            match stretches.last_mut() {
                _ if !index.is_multiple_of(stride) && index + 1 < count => {}
                Some(open) if [x, a, b].iter().all(|value| value.is_finite()) => {
                    open.push([a, b].map(|y| format!("{:.1},{:.1}", self.x(x), self.y(y))));
                }
                _ => stretches.push(Vec::new()),
            }
        }
        stretches.retain(|stretch| !stretch.is_empty());
        stretches
    }

    fn curve(&self, values: &[f64], series: usize) -> String {
        let mut path = String::new();
        for stretch in self.stretches(values, values) {
            let points: Vec<&str> = stretch.iter().map(|[point, _]| &**point).collect();
            // A lone point needs some length to show.
            path += &format!("M{}{}", points.join(" "), if points.len() == 1 { "m-2 0h4" } else { "" });
        }
        format!("<path d=\"{path}\" {} stroke-linejoin=\"round\"/>\n", stroke(series))
    }

    fn area(&self, low: &[f64], high: &[f64], colour: &str, opacity: f64) -> String {
        let mut path = String::new();
        for stretch in self.stretches(low, high) {
            let there = stretch.iter().map(|[low, _]| &**low);
            let points: Vec<&str> = there.chain(stretch.iter().rev().map(|[_, high]| &**high)).collect();
            path += &format!("M{}z", points.join(" "));
        }
        format!("<path d=\"{path}\" fill=\"{colour}\" opacity=\"{opacity}\"/>\n")
    }

    fn mark(&self, mark: &Mark) -> String {
        let [left, right] = mark.x.map_or([LEFT, RIGHT], |ends| ends.map(|x| self.x(x)));
        let [bottom, top] = mark.y.map_or([BOTTOM, TOP], |ends| ends.map(|y| self.y(y)));
        if (left + right + bottom + top).is_nan() {
            return String::new();
        }
        let outline = match left == right || top == bottom {
            true => format!("M{left:.1} {bottom:.1}L{right:.1} {top:.1}"),
            false => format!("M{left:.1} {bottom:.1}H{right:.1}V{top:.1}H{left:.1}z"),
        };
        let (x, anchor) = if left > WIDTH * 0.7 { (right - 4.0, "end") } else { (left + 4.0, "start") };
        format!("<path d=\"{outline}\" fill-opacity=\".08\" stroke=\"#555\" stroke-dasharray=\"4 3\"/>")
            + &text(x, top - 4.0, &format!(" text-anchor=\"{anchor}\""), &mark.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::page::Series;

    fn chart(name: &str, values: Vec<f64>) -> Chart {
        let xs = (0..values.len()).map(|x| x as f64).collect();
        Chart { xs, series: vec![Series::new(name, values)], ..Chart::default() }
    }

    #[test]
    fn a_curve_runs_between_the_corners_and_breaks_at_a_gap() {
        let svg = render(&chart("", vec![0.0, 1.0, f64::NAN, 3.0, 4.0]), "");
        assert!(svg.contains("M72.0,340.0 228.0,271.0M540.0,133.0 696.0,64.0"), "{svg}");
    }

    #[test]
    fn names_stay_text_and_a_long_curve_stays_small() {
        let svg = render(&chart("<script>", (0..100_000).map(f64::from).collect()), "a & \"b\"");
        assert!(svg.contains("&lt;script&gt;") && svg.contains("a &amp; &quot;b&quot;"));
        assert!(svg.len() < 30_000);
    }
}
