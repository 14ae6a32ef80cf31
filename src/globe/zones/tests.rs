use std::f64::consts::PI;

use rand::{Rng, SeedableRng};

use super::*;
use crate::Scenario;

fn zones(markers: &[(f64, f64, &str)]) -> Zones {
    let mut zones = Zones::default();
    for &(latitude, longitude, theme) in markers {
        zones.add_marker(&format!("{latitude} {longitude}"), LatLon(latitude, longitude), theme).unwrap();
    }
    zones
}

fn region(corners: &[(f64, f64)]) -> crate::Result<Region> {
    let outline: Vec<LatLon> =
        corners.iter().map(|&(latitude, longitude)| LatLon(latitude, longitude)).collect();
    Region::new("test", "desert", &outline)
}

/// Whether `place` is inside, by the turn that the outline makes around it. The slow twin of cutting.
fn winds_around(shape: &Polygon, place: Vector) -> bool {
    let turn =
        |(a, b, _): (Vector, Vector, _)| place.dot(a.cross(b)).atan2(a.dot(b) - a.dot(place) * b.dot(place));
    shape.sides().any(|(corner, ..)| corner.dot(place) > 0.5)
        && shape.sides().map(turn).sum::<f64>().abs() > PI
}

#[test]
fn the_nearest_marker_is_found_across_the_date_line_and_the_pole() {
    let zones =
        zones(&[(0.0, 179.0, "east"), (0.0, -170.0, "west"), (88.0, 0.0, "over"), (80.0, 180.0, "near")]);
    assert_eq!(zones.theme_at(LatLon(0.0, -178.0).point()), Some("east"));
    assert_eq!(zones.theme_at(LatLon(87.0, 180.0).point()), Some("over"));
    assert_eq!(Zones::default().theme_at(LatLon(0.0, 0.0).point()), None);
}

#[test]
fn a_second_marker_on_one_spot_is_refused_however_the_spot_is_written() {
    let mut zones = zones(&[(90.0, 0.0, "ice"), (5.0, 180.0, "sea")]);
    assert_eq!(zones.add_marker("x", LatLon(90.0, 77.0), "ice"), Err("90 0".into()));
    assert_eq!(zones.add_marker("x", LatLon(5.0, -180.0), "ice"), Err("5 180".into()));
}

#[test]
fn symmetric_markers_share_the_globe_equally() {
    let on_the_equator = [(0.0, 0.0, "a"), (0.0, 120.0, "a"), (0.0, -120.0, "a")];
    for markers in [&[(12.0, 34.0, "a")][..], &[(10.0, 0.0, "a"), (-10.0, 0.0, "a")], &on_the_equator] {
        for zone in zones(markers).survey().0 {
            assert!((zone.area - 4.0 * PI / markers.len() as f64).abs() < 1e-12);
        }
    }
}

#[test]
fn missed_and_spilled_areas_are_exact_whichever_way_the_outline_runs() {
    // An eighth of the sphere across the date line. The border is the meridian 165E, a third of the way in.
    let mut zones = zones(&[(0.0, 155.0, "forest"), (0.0, 175.0, "desert")]);
    let mut corners = [(90.0, 0.0), (0.0, 135.0), (0.0, -135.0), (90.0, 0.0)];
    zones.regions.push(region(&corners).unwrap());
    corners.reverse();
    zones.regions.push(region(&corners).unwrap());
    for coverage in zones.survey().1 {
        assert!((coverage.area - PI / 2.0).abs() < 1e-12);
        assert!((coverage.missed_share() - 1.0 / 3.0).abs() < 1e-12);
        assert!((coverage.spilled_share() - (4.0 - 2.0 / 3.0)).abs() < 1e-12);
    }
}

#[test]
fn a_bad_outline_is_told_its_fault() {
    let cases: [(&[(f64, f64)], &str); 6] = [
        (&[(0.0, 0.0), (5.0, 5.0), (5.0, 5.0), (0.0, 0.0)], "fewer than 3"),
        (&[(0.0, 0.0), (0.0, 5.0), (0.0, 9.0)], "no area"),
        (&[(0.0, 0.0), (9.0, 9.0), (0.0, 9.0), (9.0, 0.0)], "corner 1 meets the side from corner 3"),
        (&[(0.0, 0.0), (5.0, 5.0), (9.0, 9.0), (0.0, 9.0), (5.0, 5.0), (9.0, 0.0)], "crosses itself"),
        (&[(0.0, 0.0), (0.0, 120.0), (0.0, -120.0)], "half of the globe"),
        (&[(0.0, 0.0), (0.0, 180.0), (40.0, 90.0)], "half of the globe"),
    ];
    for (corners, fault) in cases {
        assert!(region(corners).unwrap_err().to_string().contains(fault), "{corners:?}");
    }
    // Many corners in a line, along a meridian, are no crossing.
    let meridian = (0..500).map(|step| (f64::from(step) / 100.0, 33.0));
    assert!(region(&meridian.chain([(2.0, 40.0)]).collect::<Vec<_>>()).is_ok());
    // A notch in a side, and a cap that is nearly a hemisphere, are fine.
    let notched = [(0.0, 0.0), (0.0, 3.0), (2.0, 4.0), (0.0, 5.0), (0.0, 9.0), (9.0, 4.0)];
    assert!(region(&notched).is_ok() && region(&[(3.0, 0.0), (3.0, 120.0), (3.0, -120.0)]).is_ok());
}

#[test]
fn the_stock_zones_tile_the_globe_and_their_areas_are_those_of_random_points() {
    const POINTS: u32 = 200_000;
    let scenario = Scenario::preset("standard", &[]);
    let zones = &scenario.rules().zones;
    let (surveyed, coverages) = zones.survey();
    assert!((surveyed.iter().map(|zone| zone.area).sum::<f64>() - 4.0 * PI).abs() < 1e-9);

    let (sahara, coverage) = (&zones.regions[0], &coverages[0]);
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let (mut inside, mut missed, mut spilled) = (0, 0, 0);
    for _ in 0..POINTS {
        let place = Point::random(rng.next_u32());
        let (marker, is_inside) = (zones.nearest(place).unwrap(), winds_around(&sahara.shape, place.into()));
        inside += u32::from(is_inside);
        missed += u32::from(is_inside && zones.theme_of(marker) != sahara.theme);
        spilled += u32::from(!is_inside && coverage.spilled.contains_key(&marker.id));
    }
    for (count, share) in
        [(inside, 1.0), (missed, coverage.missed_share()), (spilled, coverage.spilled_share())]
    {
        let expected = share * coverage.area / (4.0 * PI) * f64::from(POINTS);
        assert!((f64::from(count) - expected).abs() < 4.0 * expected.sqrt(), "{count} against {expected}");
    }
}

#[test]
fn every_stock_city_borders_on_farmland_alone() {
    let scenario = Scenario::preset("standard", &[]);
    let zones = &scenario.rules().zones;
    let surveyed = zones.markers.iter().zip(zones.survey().0);
    let cities: Vec<_> = surveyed.filter(|(marker, _)| zones.theme_of(marker) == "city").collect();
    assert!(cities.len() >= 12);
    for (city, zone) in cities {
        for neighbour in zone.pieces.iter().flat_map(Polygon::sides).filter_map(|(.., cut)| cut) {
            let neighbour = &zones.markers[neighbour];
            assert_eq!(zones.theme_of(neighbour), "farmland", "{} borders on {}", city.id, neighbour.id);
        }
    }
}
