//! A page as one HTML file that works offline. The file holds the page as JSON, and the scripts in
//! `assets/` draw it. The live page draws with the same scripts.

mod fit;

use crate::render::page::Page;
use crate::render::svg::escape;
use crate::render::terminal;

pub const STYLE: &str = include_str!("assets/page.css");
/// In an order in which each comes after those that it imports.
const MODULES: [&str; 13] = [
    include_str!("assets/dom.js"),
    include_str!("assets/format.js"),
    include_str!("assets/scale.js"),
    include_str!("assets/labels.js"),
    include_str!("assets/marks.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/bars.js"),
    include_str!("assets/heat.js"),
    include_str!("assets/map.js"),
    include_str!("assets/save.js"),
    include_str!("assets/figure.js"),
    include_str!("assets/layout.js"),
    include_str!("assets/page.js"),
];
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
pub const ICON: &str = include_str!("assets/icon.svg");
/// The most characters of the terminal's text that a reader without JavaScript gets.
const MOST_PLAIN_TEXT: usize = 15_000;

pub use fit::{POSTABLE, to_json};

pub fn render(page: &Page) -> String {
    let title = escape(&page.title.chars().take(200).collect::<String>());
    let icon = escape(ICON.trim());
    let data = to_json(page, POSTABLE);
    let script = script_with(&[include_str!("assets/report.js")]);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title} · ufosim</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<style>
{STYLE}</style>
<main id="page" class="page report"></main>
<noscript><pre>{}</pre></noscript>
<script id="data" type="application/json">{data}</script>
<script type="module">
{script}</script>
</html>
"#,
        plain_text(page)
    )
}

/// The drawing code and then `modules`, as one module. Their top-level names must differ, since
/// joining them only drops their imports.
pub fn script_with(modules: &[&str]) -> String {
    let mut script = String::new();
    let mut is_import = false;
    for line in MODULES.iter().chain(modules).flat_map(|module| module.lines()) {
        is_import |= line.starts_with("import ");
        if is_import {
            is_import = !line.ends_with(';');
        } else {
            script.extend([line, "\n"]);
        }
    }
    script
}

fn plain_text(page: &Page) -> String {
    let text = anstream::adapter::strip_str(&terminal::render(page)).to_string();
    let mut lines: Vec<String> =
        text.chars().take(MOST_PLAIN_TEXT).collect::<String>().lines().map(escape).collect();
    lines.push("\nTurn JavaScript on for the whole report.".into());
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::page::*;

    const LIMIT: usize = 1_000_000;

    fn page_of(bodies: impl IntoIterator<Item = Body>) -> Page {
        Page { sections: bodies.into_iter().map(|body| Section::new("a", body)).collect(), ..Page::default() }
    }

    fn chart(points: u32, series: usize) -> Body {
        let xs: Vec<f64> = (1..=points).map(f64::from).collect();
        let values: Vec<f64> = xs.iter().map(|x| x.sin()).collect();
        let bands = vec![Band { name: "b".into(), low: values.clone(), high: values.clone() }];
        Body::Chart(Chart {
            xs,
            series: vec![Series { name: "s".into(), values, bands }; series],
            ..Chart::default()
        })
    }

    #[test]
    fn a_name_cannot_become_markup() {
        let name = "</script></title></noscript><img src=x><!--";
        let html = render(&Page { title: name.into(), ..page_of([Body::Code(name.into())]) });
        assert!(!html.contains("<img") && !html.contains("<!--"));
        assert_eq!(html.matches("</script>").count(), 2);
    }

    #[test]
    fn a_small_page_keeps_every_point() {
        let json: serde_json::Value =
            serde_json::from_str(&to_json(&page_of([chart(1200, 2)]), POSTABLE)).unwrap();
        assert_eq!(json["sections"][0]["body"]["data"]["xs"].as_array().unwrap().len(), 1200);
        assert_eq!(json["sections"][0]["caption"], "");
    }

    #[test]
    fn long_charts_are_thinned_to_their_last_point_and_say_so() {
        let html = render(&page_of(vec![chart(1200, 64); 8]));
        assert!(html.len() < LIMIT && html.contains(",1200],") && html.contains("of 1,200 points"));
    }

    #[test]
    fn the_largest_tables_maps_and_names_stay_under_a_megabyte() {
        let table =
            Table { columns: vec![Column::number("n"); 4], rows: vec![vec!["1.5".into(); 4]; 100_000] };
        let labels = vec!["0.125".to_owned(); 316];
        let [x, y, value] = ["x", "y", "z"].map(Axis::new);
        let values = vec![vec![0.123456789; 316]; 316];
        let map = HeatMap { x, y, value, columns: labels.clone(), rows: labels, values };
        let html = render(&page_of([Body::Table(table), Body::HeatMap(map), chart(100_000, 1)]));
        assert!(html.len() < LIMIT && html.contains("of 100,000 rows"));

        let name = "<".repeat(100_000);
        assert!(render(&page_of([Body::Paragraphs(vec![name; 12])])).len() < LIMIT);
    }
}
