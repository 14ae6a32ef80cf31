//! Where each marker takes over, as an SVG file: the world, and then a close-up of each region.

use super::coasts::Coasts;
use super::view::{MAP_WIDTH, View};
use crate::globe::LatLon;
use crate::globe::zones::{Polygon, Region, Zone, Zones};
use crate::render::svg::{escape, text};

const MARGIN: f64 = 44.0;
const MOST_CLOSE_UPS: usize = 6;
/// Themes with these names get the colour that one expects. Others take the spare ones in turn.
const NATURAL: [(&str, &str); 10] = [
    ("city", "#d6453d"),
    ("farmland", "#b9cf4a"),
    ("desert", "#f3d88b"),
    ("grassland", "#e09f54"),
    ("forest", "#5aa469"),
    ("jungle", "#1f8f86"),
    ("mountain", "#9a8478"),
    ("tundra", "#b7a9d6"),
    ("ice", "#d9ecf5"),
    ("coast", "#5ba3dc"),
];

pub fn render(zones: &Zones, surveyed: &[Zone], title: &str) -> String {
    let drawing = Drawing { zones, surveyed, colours: colours(zones), coasts: Coasts::sketch() };
    let mut body = text(MARGIN, 28.0, " font-size=\"18\" font-weight=\"bold\"", title);
    body += &text(
        MARGIN,
        46.0,
        "",
        "Dark lines part two themes, and pale lines two markers of one theme. Point at a zone for its name. The coasts are a sketch.",
    );
    let mut y = drawing.legend(&mut body, 70.0) + 16.0;
    y = drawing.panel(&mut body, View::WORLD, y);
    for region in zones.regions.iter().take(MOST_CLOSE_UPS) {
        if let Some(view) = View::around(&region.shape) {
            let title = format!("The region {}, which should be {}", region.id, region.theme);
            body += &text(MARGIN, y + 24.0, " font-size=\"15\" font-weight=\"bold\"", &title);
            y = drawing.panel(&mut body, view, y + 36.0);
        }
    }
    let width = MAP_WIDTH + 2.0 * MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {y:.0}\" font-family=\"sans-serif\" \
         font-size=\"12\" fill=\"#222\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        escape(title)
    )
}

fn colours(zones: &Zones) -> Vec<String> {
    // Turning by the golden angle keeps any number of hues apart.
    let spare = |theme: usize| format!("hsl({}, 60%, {}%)", (30 + theme * 137) % 360, 55 + theme % 3 * 10);
    let natural = |name: &str| NATURAL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let colour =
        |(theme, name): (usize, &String)| natural(name).map_or_else(|| spare(theme), |found| found.1.into());
    zones.themes.iter().enumerate().map(colour).collect()
}

struct Drawing<'a> {
    zones: &'a Zones,
    surveyed: &'a [Zone],
    colours: Vec<String>,
    coasts: Coasts,
}

impl Drawing<'_> {
    /// Returns the height of its last line.
    fn legend(&self, svg: &mut String, mut y: f64) -> f64 {
        let mut x = MARGIN;
        for (theme, colour) in self.zones.themes.iter().zip(&self.colours) {
            let width = 40.0 + 6.5 * theme.chars().count() as f64;
            if x + width > MARGIN + MAP_WIDTH {
                (x, y) = (MARGIN, y + 20.0);
            }
            *svg += &format!("<path d=\"M{x} {}h14v14h-14z\" fill=\"{colour}\" stroke=\"#555\"/>", y - 11.0);
            *svg += &text(x + 19.0, y, "", theme);
            x += width;
        }
        y
    }

    /// Draws one map from `top` down, and returns where it ends.
    fn panel(&self, svg: &mut String, view: View, top: f64) -> f64 {
        let height = view.height();
        *svg += &format!(
            "<g transform=\"translate({MARGIN} {top:.0})\">\n<svg width=\"{MAP_WIDTH}\" height=\"{height:.0}\">\n"
        );
        *svg += &self.fills(view);
        *svg += "<g fill=\"none\" pointer-events=\"none\">\n";
        *svg += &self.borders(view);
        *svg += &self.sea(view);
        svg.extend(self.zones.regions.iter().map(|region| outline(region, view)));
        *svg += &format!("</g>\n{}</svg>\n{}</g>\n", self.markers(view), graticule(view));
        top + height + 30.0
    }

    fn fills(&self, view: View) -> String {
        let mut svg = String::new();
        for (marker, zone) in self.zones.markers.iter().zip(self.surveyed) {
            let path: String = zone.pieces.iter().map(|piece| view.shape(piece)).collect();
            let name = escape(&format!("{}: {}", marker.id, self.zones.theme_of(marker)));
            if !path.is_empty() {
                svg += &format!(
                    "<path d=\"{path}\" fill=\"{}\"><title>{name}</title></path>\n",
                    self.colours[marker.theme]
                );
            }
        }
        svg
    }

    fn borders(&self, view: View) -> String {
        let (mut within, mut between) = (String::new(), String::new());
        for (own, zone) in self.surveyed.iter().enumerate() {
            let theme = |marker: usize| self.zones.markers[marker].theme;
            for (from, to, cut) in zone.pieces.iter().flat_map(Polygon::sides) {
                // Each border is a side of two zones, and is drawn for the first.
                if let Some(other) = cut.filter(|&other| other > own) {
                    *if theme(own) == theme(other) { &mut within } else { &mut between } +=
                        &view.line(from, to);
                }
            }
        }
        format!(
            "<path d=\"{within}\" stroke=\"#fff\" stroke-width=\".8\"/>\n\
             <path d=\"{between}\" stroke=\"#333\" stroke-width=\".8\"/>\n"
        )
    }

    /// A veil over all but the land.
    fn sea(&self, view: View) -> String {
        let land: String = self
            .coasts
            .0
            .iter()
            .filter(|shape| view.shows(shape))
            .map(|shape| view.path(shape) + "z")
            .collect();
        format!(
            "<path d=\"M-9 -9h9999v9999h-9999z{land}\" fill=\"#fff\" fill-opacity=\".62\" fill-rule=\"evenodd\" \
             stroke=\"#678\" stroke-width=\".5\"/>\n"
        )
    }

    /// The world has room to name only the cities.
    fn markers(&self, view: View) -> String {
        const HALO: &str = " font-size=\"11\" stroke=\"#fff\" stroke-width=\"2.5\" paint-order=\"stroke\"";
        let mut svg = String::from("<g pointer-events=\"none\" text-anchor=\"middle\">\n");
        let shown: Vec<_> = self.zones.markers.iter().filter(|marker| view.shows(&[marker.at])).collect();
        for marker in &shown {
            let [x, y] = view.place(marker.at);
            svg += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"1.6\"/>");
        }
        for marker in shown.iter().filter(|marker| shown.len() <= 80 || self.zones.theme_of(marker) == "city")
        {
            let [x, y] = view.place(marker.at);
            svg += &text(x, y - 7.0, HALO, &marker.id);
        }
        svg + "</g>\n"
    }
}

fn outline(region: &Region, view: View) -> String {
    let path: String = region.shape.sides().map(|(from, to, _)| view.line(from, to)).collect();
    format!("<path d=\"{path}\" stroke=\"#a0157a\" stroke-width=\"2.2\" stroke-dasharray=\"6 3\"/>\n")
}

fn graticule(view: View) -> String {
    let (mut svg, mut lines, height) = (String::new(), String::new(), view.height());
    let name = |degrees: f64, [positive, negative]: [&str; 2]| {
        format!(
            "{}°{}",
            degrees.abs(),
            if degrees > 0.0 {
                positive
            } else if degrees < 0.0 {
                negative
            } else {
                ""
            }
        )
    };
    for degrees in (-180..=180).step_by(view.grid_degrees()).map(f64::from) {
        let [x, y] = view.place(LatLon(degrees, degrees));
        if (0.0..=MAP_WIDTH).contains(&x) {
            lines += &format!("M{x:.1} 0V{height:.0}");
            svg += &text(x, height + 16.0, " text-anchor=\"middle\"", &name(degrees, ["E", "W"]));
        }
        if (0.0..=height).contains(&y) {
            lines += &format!("M0 {y:.1}H{MAP_WIDTH}");
            svg += &text(-5.0, y + 4.0, " text-anchor=\"end\"", &name(degrees, ["N", "S"]));
        }
    }
    svg + &format!("<path d=\"{lines}\" stroke=\"#000\" stroke-opacity=\".1\" pointer-events=\"none\"/>\n")
}
