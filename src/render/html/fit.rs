//! A page as JSON small enough to post. What does not fit is thinned or cut, and its caption says so.

use serde_json::{Value, json};

use crate::render::number::count;
use crate::render::page::{Band, Body, Chart, HeatMap, Medium, Page, Section, Series, Table};

/// The bytes of JSON that leave room within 1 MB for the scripts, the styles and the plain text.
pub const POSTABLE: usize = 800_000;
/// The most points of a curve, or rows of a table, that a page starts from.
const FULL_DETAIL: usize = 2048;

/// The JSON holds no `<`, so nothing that a user wrote can close the element that it stands in.
pub fn to_json(page: &Page, budget: usize) -> String {
    let mut detail = FULL_DETAIL;
    loop {
        let json = at_detail(page, detail).to_string().replace('<', "\\u003c");
        if json.len() <= budget || detail == 2 {
            return json;
        }
        detail /= 2;
    }
}

fn at_detail(page: &Page, detail: usize) -> Value {
    let shown = page.sections.iter().filter(|section| section.medium != Medium::Terminal);
    let mut json = json!({
        "title": page.title,
        "subtitle": page.subtitle,
        "lead": page.lead,
        "notes": page.notes,
        "warnings": page.warnings,
        "sections": shown.map(|section| fitted(section, detail)).collect::<Vec<_>>(),
        "provenance": page.provenance,
    });
    if shrink(&mut json, detail)
        && let Some(notes) = json["notes"].as_array_mut()
    {
        notes.push("Some long texts or lists were cut, to keep this page small.".into());
    }
    json
}

fn fitted(section: &Section, detail: usize) -> Section {
    let first = |total: usize, things: &str| {
        format!("The first {} of {} {things} are shown.", count(detail as u64), count(total as u64))
    };
    let side = (detail * 4).isqrt();
    let (body, note) = match &section.body {
        Body::Chart(chart) if chart.xs.len() > detail => {
            let note =
                format!("Thinned to {} of {} points.", count(detail as u64), count(chart.xs.len() as u64));
            (Body::Chart(thin_chart(chart, detail)), note)
        }
        Body::Table(Table { columns, rows }) if rows.len() > detail => {
            let table = Table { columns: columns.clone(), rows: rows[..detail].into() };
            (Body::Table(table), first(rows.len(), "rows"))
        }
        Body::Bars(bars) if bars.len() > detail => {
            (Body::Bars(bars[..detail].into()), first(bars.len(), "bars"))
        }
        Body::HeatMap(map) if map.rows.len().max(map.columns.len()) > side => {
            let note = format!("Thinned from {} rows and {} columns.", map.rows.len(), map.columns.len());
            (Body::HeatMap(thin_heat_map(map, side)), note)
        }
        body => (body.clone(), String::new()),
    };
    Section::new(&section.title, body).caption(format!("{} {note}", section.caption).trim())
}

/// At most `most` evenly spaced items, with the first and the last among them.
fn thin<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    let kept = most.min(items.len());
    (0..kept).map(|index| items[index * (items.len() - 1) / (kept - 1).max(1)].clone()).collect()
}

fn thin_chart(chart: &Chart, most: usize) -> Chart {
    let places = thin(&(0..chart.xs.len()).collect::<Vec<_>>(), most);
    let pick =
        |values: &[f64]| places.iter().map(|&at| values.get(at).copied().unwrap_or(f64::NAN)).collect();
    let band = |band: &Band| Band { name: band.name.clone(), low: pick(&band.low), high: pick(&band.high) };
    let series = chart.series.iter().map(|series| Series {
        name: series.name.clone(),
        values: pick(&series.values),
        bands: series.bands.iter().map(band).collect(),
    });
    Chart { xs: pick(&chart.xs), series: series.collect(), ..chart.clone() }
}

fn thin_heat_map(map: &HeatMap, side: usize) -> HeatMap {
    let values = thin(&map.values, side).iter().map(|row| thin(row, side)).collect();
    HeatMap { columns: thin(&map.columns, side), rows: thin(&map.rows, side), values, ..map.clone() }
}

/// Rounds numbers to seven figures, and cuts any text or list that is out of all proportion to
/// `detail`. Tells whether it cut anything.
fn shrink(json: &mut Value, detail: usize) -> bool {
    let all = |items: &mut dyn Iterator<Item = &mut Value>| {
        items.filter_map(|item| shrink(item, detail).then_some(())).count() > 0
    };
    match json {
        Value::Number(number) if number.is_f64() => {
            *json = number.as_f64().map_or(Value::Null, rounded);
            false
        }
        Value::String(text) if text.len() > 64 * detail => {
            text.truncate(text.floor_char_boundary(64 * detail));
            text.push('…');
            true
        }
        Value::Array(items) => {
            // Squared, so that the cells of a map outlast the points of a curve.

            let most = detail * detail;
            let is_cut = items.len() > most;
            items.truncate(most);
            all(&mut items.iter_mut()) || is_cut
        }
        Value::Object(fields) => all(&mut fields.values_mut()),
        _ => false,
    }
}

fn rounded(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return json!(value as i64);
    }
    json!(format!("{value:.6e}").parse().unwrap_or(value))
}
