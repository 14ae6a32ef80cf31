use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::game::testing::{damaged, seeded};

pub const XML: &[u8] = include_bytes!("../../../tests/data/game/save.xml");

pub fn wrapped(xml: &[u8], is_compressed: bool) -> Vec<u8> {
    let mut bytes = vec![0; container::HEADER_BYTES];
    (bytes[0], bytes[4]) = (4, is_compressed.into());
    bytes[64..67].copy_from_slice(b"2.5");
    if !is_compressed {
        return [&bytes, xml, b"\0"].concat();
    }
    let mut encoder = flate2::write::ZlibEncoder::new(bytes, flate2::Compression::fast());
    encoder.write_all(xml).unwrap();
    encoder.finish().unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    Save::parse(bytes).unwrap_err().to_string()
}

#[test]
fn a_save_reads_alike_compressed_and_plain() {
    let save = Save::parse(&wrapped(XML, true)).unwrap();
    assert_eq!(save, Save::parse(&wrapped(XML, false)).unwrap());
    assert_eq!((&*save.version, save.date, save.credits, save.interest), ("2.5", 760_939.25, -1200, 219));
    assert_eq!(save.staff, [[2, 1, 0, 0], [1, 0, 0, 1]]);
    assert_eq!(save.contacts.iter().map(|contact| contact.number.unwrap()).collect::<Vec<_>>(), [1, 1, 2, 3]);
}

#[test]
fn a_mission_gets_its_ufo_and_places_count_east() {
    let save = Save::parse(&wrapped(XML, true)).unwrap();
    let ufo = save.missions[1].ufo.as_ref().unwrap();
    assert_eq!((ufo.at, ufo.goal, save.missions[1].deadline), ([10.0, 170.0], Some([20.0, -172.0]), None));
    assert_eq!((save.missions[0].alien_base, save.missions[4].alien_base), (None, Some(0)));
}

#[test]
fn a_number_in_the_name_of_a_base_is_not_the_ufos() {
    let numbers = |version: &[u8], text: &str| {
        let message =
            format!("<message type='ufospotted' text='{text}'><date day='9'/></message></messages>");
        let xml = str::from_utf8(XML).unwrap().replace("</messages>", &message);
        let mut bytes = wrapped(xml.replace("</bases>", "<base name='Base #2'/></bases>").as_bytes(), false);
        bytes[64..67].copy_from_slice(version);
        Save::parse(&bytes).unwrap().contacts.pop().unwrap().number
    };
    assert_eq!(numbers(b"2.4", "A UFO near Base #2"), None);
    assert_eq!(
        ["UFO #7 near Base #2", "Near Base #2, UFO #7"].map(|text| numbers(b"2.5", text)),
        [Some(7); 2]
    );
}

#[test]
fn foreign_old_and_oversized_files_are_refused_by_cause() {
    let mut overstated = wrapped(XML, true);
    overstated[179] = 1;
    assert!(refusal(XML).contains("not a savegame"));
    assert!(refusal(&[2, 0, 0, 0]).contains("format 2"));
    assert!(refusal(&overstated).contains("15 MiB"));
    assert!(refusal(&wrapped(&vec![b' '; 16 << 20], true)).contains("15 MiB"));
    assert!(refusal(&wrapped("<a>".repeat(200_000).as_bytes(), true)).contains("cut short"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_save_cut_anywhere_is_refused(kept in 0.01..0.99f64, is_compressed: bool) {
        let bytes = wrapped(XML, is_compressed);
        prop_assert!(refusal(&bytes[..(bytes.len() as f64 * kept) as usize]).contains("cut short"));
    }

    #[test]
    fn a_damaged_save_is_refused_or_keeps_its_places_on_the_globe(xml in damaged(XML)) {
        for base in Save::parse(&wrapped(&xml, false)).iter().flat_map(|save| &save.bases) {
            prop_assert!(base.at[0].abs() <= 90.0 && base.at[1].abs() <= 180.0);
        }
    }
}
