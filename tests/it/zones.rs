//! `ufosim zones`.

use crate::sandbox::Sandbox;

/// Two markers whose border is the meridian 30E, a third of the way into an eighth of the globe.
const OWN_ZONES: &str = r#"
remove = ["zones"]
[zones]
markers.west = { at = [0, 20], theme = "<swamp> & co" }
markers.east = { at = [0, 40], theme = "desert" }
regions.eighth = { theme = "desert", outline = [[0, 0], [0, 90], [90, 0]] }
"#;

#[test]
fn places_north_and_south_get_their_theme_and_no_files() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("zones --at -33.9,151.2 --at 51.5N,2E --at=23,13");
    assert_eq!([0, 1, 2].map(|place| &result["at"][place]["theme"]), ["city", "farmland", "desert"]);
    assert_eq!(result["at"][0]["marker"], "sydney");
    assert!(!sandbox.path("output").exists());
}

#[test]
fn the_stock_markers_cover_the_sahara_and_every_theme_gets_missions() {
    let sandbox = Sandbox::new();
    let screen = sandbox.run("zones --runs 200 --out map");
    assert!(screen.lines().all(|line| line.chars().count() <= 100), "{screen}");
    let result: serde_json::Value = serde_json::from_str(&sandbox.read("map/summary.json")).unwrap();
    let shares =
        result["themes"].as_array().unwrap().iter().map(|theme| theme["mission_share"].as_f64().unwrap());
    assert!(shares.clone().all(|share| share > 0.0) && (shares.sum::<f64>() - 1.0).abs() < 1e-9);
    for fault in ["missed", "spilled"] {
        assert!((0.001..0.1).contains(&result["regions"][0][fault].as_f64().unwrap()));
    }
    let zones = sandbox.read("map/zones.svg").matches("</title></path>").count();
    assert!(zones as u64 > result["markers"].as_u64().unwrap());
}

#[test]
fn a_designers_own_zones_replace_ours_and_their_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("mod.toml", OWN_ZONES);
    let result = sandbox.json("zones mod.toml --runs 5 --out map");
    assert_eq!(result["markers"], 2);
    assert!((result["regions"][0]["missed"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9);
    let map = sandbox.read("map/zones.svg");
    assert!(map.contains("&lt;swamp&gt; &amp; co") && !map.contains("<swamp>") && !map.contains("NaN"));
}

#[test]
fn a_bad_position_marker_or_polygon_is_refused_at_its_place() {
    let sandbox = Sandbox::new();
    sandbox.refuses("zones --at 151.2,-33.9", &["--at 151.2,-33.9", "latitude comes first"]);
    sandbox.refuses("zones --at Paris", &["two numbers"]);
    for (toml, phrases) in [
        ("zones.markers.x = { at = [95, 0], theme = 'ice' }", ["mod.toml:1", "90"]),
        ("zones.markers.x = { at = [49, 2], theme = 'ice' }", ["mod.toml:1", "`paris` and `x`"]),
        (
            "\nzones.regions.sahara.outline = [[0, 0], [9, 9], [0, 9], [9, 0]]",
            ["mod.toml:2", "crosses itself"],
        ),
        ("zones.regions.sahara.outline = [[0, 0], [9, 9]]", ["mod.toml:1", "3"]),
        ("remove = ['zones.markers']", ["no markers", "[zones.markers]"]),
    ] {
        sandbox.write("mod.toml", toml);
        sandbox.refuses("zones mod.toml", &phrases);
    }
}
