//! A page as one HTML file that works offline. The file holds the page as JSON, and the scripts in
//! `assets/` draw it. The live page draws with the same scripts.

mod fit;

use crate::render::page::Page;
use crate::render::svg::escape;
use crate::render::terminal;

pub const STYLE: &str = include_str!("assets/page.css");
/// The files of these names in the `assets` folder beside the caller, each with its name.
macro_rules! scripts {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}
pub(crate) use scripts;

pub const SCRIPTS: &[(&str, &str)] = scripts![
    "bars.js",
    "baseline.js",
    "chart.js",
    "dom.js",
    "figure.js",
    "format.js",
    "heat.js",
    "labels.js",
    "layout.js",
    "map.js",
    "marks.js",
    "page.js",
    "report.js",
    "save.js",
    "scale.js",
    "source.js",
    "table.js",
    "tracks.js",
    "tree.js",
];
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:";
pub const ICON: &str = include_str!("assets/icon.svg");
/// The most characters of the terminal's text that a reader without JavaScript gets.
const MOST_PLAIN_TEXT: usize = 15_000;

pub use fit::{POSTABLE, to_json};

pub fn render(page: &Page) -> String {
    render_over(page, None)
}

/// `page` with the curves of `baseline` beneath its own. The baseline's title says what it is.
pub fn render_over(page: &Page, baseline: Option<&Page>) -> String {
    let title = escape(&page.title.chars().take(200).collect::<String>());
    let icon = escape(ICON.trim());
    let budget = if baseline.is_some() { POSTABLE / 2 } else { POSTABLE };
    let (data, baseline) = (to_json(page, budget), baseline.map_or("null".into(), |it| to_json(it, budget)));
    let modules = import_map();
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
<script id="baseline" type="application/json">{baseline}</script>
<script type="importmap">{modules}</script>
<script type="module">import "ufosim/report.js";</script>
</html>
"#,
        plain_text(page)
    )
}

/// Holds each script as a `data:` address, so that the browser joins them as it does on the live page.
fn import_map() -> serde_json::Value {
    let module = |&(name, code): &(&str, &str)| {
        let code = [
            ("from \"./", "from \"ufosim/"),
            ("%", "%25"),
            ("#", "%23"),
            ("<", "%3C"),
            ("\r", ""),
            ("\n", "%0A"),
        ]
        .iter()
        .fold(code.to_owned(), |code, (plain, fit)| code.replace(plain, fit));
        (format!("ufosim/{name}"), format!("data:text/javascript;charset=utf-8,{code}"))
    };
    serde_json::json!({ "imports": SCRIPTS.iter().map(module).collect::<serde_json::Value>() })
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
        assert_eq!(html.matches("</script>").count(), 4);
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
