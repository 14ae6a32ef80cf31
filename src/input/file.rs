//! Reading a file within the size limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::error::{Error, Result};

/// The most that a scenario, script, CSV or inflated save may hold.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        return Err(Error::input("is a folder").at(path.display()).help("name a file in it"));
    }
    let mut bytes = Vec::new();
    // The cap is on what is read, since a pipe or device states no size.
    File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)).map_err(
        |cause| Error::input(format!("cannot be read: {cause}")).at(path.display()).help("check the path"),
    )?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::input("is larger than the limit of 16 MiB")
            .at(path.display())
            .help("check that this is the file you meant"));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    let text = decode(&read_bytes(path)?);
    if text.contains('\0') {
        let help = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("savx") => "give a savegame with --from-save",
            Some("pk3" | "zip") => "give the game's archives with --game or --mod",
            Some("xlsx" | "xls" | "ods") => "save the sheet as CSV",
            _ => "save it as plain UTF-8 text",
        };
        return Err(Error::input("is not a text file").at(path.display()).help(help));
    }
    Ok(text)
}

/// The encoding that `bytes` are most likely in.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// The text in `bytes`, with no byte-order mark and `\n` line ends.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_and_line_ends_read_alike() {
        let utf16: Vec<u8> = "\u{feff}café\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["café\n".as_bytes(), "\u{feff}café\r\n".as_bytes(), b"caf\xe9\r", &utf16] {
            assert_eq!(decode(bytes), "café\n");
        }
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(read_bytes(file.path()).unwrap_err().to_string().contains("16 MiB"));
    }
}
