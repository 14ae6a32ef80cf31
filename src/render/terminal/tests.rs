use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_width::UnicodeWidthStr;

use super::render;
use crate::error::Warning;
use crate::render::page::*;

fn plain(body: Body) -> String {
    let page = Page { sections: vec![Section::new("", body)], ..Page::default() };
    anstream::adapter::strip_str(&render(&page)).to_string()
}

#[test]
fn numbers_are_flush_right_under_their_titles() {
    let columns = vec![Column::text("type"), Column::number("UFOs")];
    let rows = vec![vec!["scout".into(), "7".into()], vec!["ufo".into(), "1,200".into()]];
    let expected = "  type    UFOs\n  ─────  ─────\n  scout      7\n  ufo    1,200\n";
    assert_eq!(plain(Body::Table(Table { columns, rows })), expected);
}

#[test]
fn a_table_too_wide_is_split_and_repeats_its_first_column() {
    let columns = (0..20).map(|column| Column::number(format!("c{column}"))).collect();
    let rows = vec![(0..20).map(|column| format!("value{column:02}").into()).collect()];
    let text = plain(Body::Table(Table { columns, rows }));
    assert_eq!(text.matches("value00").count(), 2);
    assert!((1..20).all(|column| text.matches(&format!("value{column:02}")).count() == 1));
}

#[test]
fn curves_can_be_told_apart_without_colour() {
    let series = vec![Series::new("high", vec![10.0, 10.0]), Series::new("low", vec![0.0, 0.0])];
    let text = plain(Body::Chart(Chart { xs: vec![1.0, 2.0], series, ..Chart::default() }));
    assert!(
        text.contains("10 ┤━━━") && text.contains(" 0 ┤───") && text.contains("━━ high   ── low"),
        "{text}"
    );
}

#[test]
fn bars_grow_both_ways_from_zero() {
    let bar = |value: f64| Bar { label: "a".into(), value, interval: None, text: "b".into() };
    let text = plain(Body::Bars(vec![bar(-1.0), bar(3.0)]));
    let lines: Vec<&str> = text.lines().map(|line| line["  a  b".len()..].trim()).collect();
    assert_eq!(lines, ["█".repeat(12) + "│", "│".to_owned() + &"█".repeat(36)]);
}

fn page_of_everything(name: &str, values: &[f64], stacked: bool) -> Page {
    let axis = || Axis { label: name.into(), percent: stacked };
    let names = || vec![name.to_owned(); values.len()];
    let pairs = || values.windows(2).map(|pair| [pair[0], pair[1]]);
    let band = Band { name: name.into(), low: values.into(), high: values.iter().rev().copied().collect() };
    let series = vec![Series { name: name.into(), values: values.into(), bands: vec![band] }; 4];
    let marks = pairs().map(|ends| Mark { label: name.into(), x: Some(ends), y: stacked.then_some(ends) });
    let mut xs = values.to_vec();
    xs.sort_by(f64::total_cmp);
    let bar =
        |ends: [f64; 2]| Bar { label: name.into(), value: ends[0], interval: Some(ends), text: name.into() };
    let columns = values.iter().map(|value| Column { title: name.into(), numeric: *value > 0.0 }).collect();
    let grid = vec![values.to_vec(); 3];
    let bodies = [
        Body::Paragraphs(names()),
        Body::Table(Table { columns, rows: vec![names().into_iter().map(Cell::from).collect(), Vec::new()] }),
        Body::Chart(Chart { x: axis(), y: axis(), xs, series, stacked, marks: marks.collect() }),
        Body::Bars(pairs().map(bar).collect()),
        Body::HeatMap(HeatMap {
            x: axis(),
            y: axis(),
            value: axis(),
            columns: names(),
            rows: names(),
            values: grid,
        }),
    ];
    let sections = bodies.map(|body| Section::new(name, body).caption(name)).into();
    Page { title: name.into(), warnings: vec![Warning::new(name, name)], sections, ..Page::default() }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_page_fits_100_columns_and_cannot_drive_the_terminal(
        name in "[a-c 語\x07\n]{0,130}",
        values in prop::collection::vec(prop_oneof![-9.0..9.0, Just(1.0), prop::num::f64::ANY], 0..9),
        stacked: bool,
    ) {
        let page = page_of_everything(&name, &values, stacked);
        let text = render(&page);
        prop_assert!(!text.contains('\x07'));
        for line in anstream::adapter::strip_str(&text).to_string().lines() {
            prop_assert!(line.width() <= 100, "{line}");
        }
    }
}
