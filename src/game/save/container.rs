//! The wrapping of a `.savx`: a header, then XML that is usually compressed.

use std::io::Read;

use flate2::read::ZlibDecoder;

use crate::error::{Error, Result};

pub const HEADER_BYTES: usize = 180;
/// The same in 2.4, 2.5 and 2.6-dev.
const FORMAT: u32 = 4;
/// The game refuses more.
const MAX_XML_BYTES: u32 = 15 << 20;

/// The game's version, and the XML.
pub fn unwrap(bytes: &[u8]) -> Result<(String, String)> {
    let number_at = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    match number_at(0) {
        Some(FORMAT) => {}
        Some(format @ 1..100) => {
            return Err(Error::input(format!("is a savegame of format {format}, not {FORMAT}"))
                .help("only saves of the game's versions 2.4 to 2.6-dev can be read"));
        }
        _ => {
            return Err(Error::input("is not a savegame of UFO: Alien Invasion")
                .help("saves end in .savx, and are in base/save/campaign/ in the game's user folder"));
        }
    }
    let (header, body) =
        bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| damaged("it ends within its header"))?;
    if number_at(176) > Some(MAX_XML_BYTES) {
        return Err(oversized());
    }
    let mut xml = Vec::new();
    let source: Box<dyn Read> =
        if number_at(4) == Some(0) { Box::new(body) } else { Box::new(ZlibDecoder::new(body)) };
    // The stated size may be a lie.
    source.take(u64::from(MAX_XML_BYTES) + 1).read_to_end(&mut xml).map_err(damaged)?;
    if xml.len() > MAX_XML_BYTES as usize {
        return Err(oversized());
    }
    let text = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
    };
    // The game's writer lets through control characters, which XML does not allow.
    Ok((text(&header[64..80]), text(&xml).replace(|c| c < ' ', " ")))
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("is cut short or damaged: {cause}")).help("copy it again, or save the game anew")
}

fn oversized() -> Error {
    Error::input("unpacks to more than the game's own limit of 15 MiB")
        .help("check that this is the file you meant")
}
