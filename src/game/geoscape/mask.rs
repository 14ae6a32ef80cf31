//! One of the pictures whose colours say what lies where on the globe.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::{Error, Result};

/// The game's own masks have a sixteenth of this.
const MAX_PIXELS: u64 = 4096 * 2048;

pub type Colour = [u8; 3];

/// A longitude-latitude grid, from the north-west corner of a usual world map.
pub struct Mask {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Colour>,
}

type Decoded = std::result::Result<Mask, Box<dyn std::error::Error>>;

impl Mask {
    /// From a PNG or JPEG. `shown` names it in messages.
    pub fn decode(bytes: &[u8], shown: &str) -> Result<Self> {
        let decoded =
            if bytes.starts_with(&[0xff, 0xd8]) { Self::from_jpeg(bytes) } else { Self::from_png(bytes) };
        decoded.map_err(|cause| {
            Error::input(format!("cannot be read as a mask: {cause}"))
                .at(shown)
                .help("save it as a PNG of at most 4096 x 2048 pixels")
        })
    }

    fn from_png(bytes: &[u8]) -> Decoded {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let channels = reader.output_color_type().0.samples();
        Self::from_samples(width as usize, height as usize, channels, |samples| {
            Ok(reader.next_frame(samples).map(drop)?)
        })
    }

    fn from_jpeg(bytes: &[u8]) -> Decoded {
        let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers()?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        Self::from_samples(width, height, 3, |samples| Ok(decoder.decode_into(samples)?))
    }

    fn from_samples(
        width: usize,
        height: usize,
        channels: usize,
        fill: impl FnOnce(&mut [u8]) -> std::result::Result<(), Box<dyn std::error::Error>>,
    ) -> Decoded {
        if !(1..=MAX_PIXELS).contains(&(width as u64 * height as u64)) {
            return Err(format!("it is {width} x {height} pixels").into());
        }
        let mut samples = vec![0; width * height * channels];
        fill(&mut samples)?;
        let colour = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
        Ok(Self { width, height, pixels: samples.chunks_exact(channels).map(colour).collect() })
    }

    /// The pixel for a place, given as shares of the way across and down. The game looks one pixel early.
    pub fn pixel_at(&self, across: f64, down: f64) -> [usize; 2] {
        [(across, self.width), (down, self.height)]
            .map(|(share, size)| ((share * size as f64) as usize).saturating_sub(1).min(size - 1))
    }

    pub fn colour(&self, [x, y]: [usize; 2]) -> Option<Colour> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    pub fn colour_at(&self, across: f64, down: f64) -> Colour {
        self.colour(self.pixel_at(across, down)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: u32, height: u32, colour: png::ColorType, samples: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(colour);
        encoder.set_palette(&[1, 2, 3, 4, 5, 6][..]);
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        bytes
    }

    #[test]
    fn alpha_is_ignored_and_a_palette_or_a_jpeg_gives_its_colours() {
        for bytes in [
            png(2, 1, png::ColorType::Rgba, &[1, 2, 3, 9, 4, 5, 6, 0]),
            png(2, 1, png::ColorType::Indexed, &[0, 1]),
        ] {
            assert_eq!(Mask::decode(&bytes, "a.png").unwrap().pixels, [[1, 2, 3], [4, 5, 6]]);
        }
        let mask = Mask::decode(include_bytes!("../../../tests/data/game/red-blue.jpg"), "a.jpg").unwrap();
        let strong = |across| mask.colour_at(across, 0.5).map(|part| part > 250);
        assert_eq!([strong(0.25), strong(0.75)], [[true, false, false], [false, false, true]]);
    }

    #[test]
    fn a_place_is_looked_up_one_pixel_early() {
        let mask = Mask::decode(&png(4, 2, png::ColorType::Indexed, &[0; 8]), "a.png").unwrap();
        assert_eq!(
            [mask.pixel_at(0.0, 0.0), mask.pixel_at(0.5, 0.5), mask.pixel_at(1.0, 1.0)],
            [[0, 0], [1, 0], [3, 1]]
        );
    }

    #[test]
    fn a_huge_picture_is_refused_before_it_is_unpacked() {
        let refusal = Mask::from_samples(60_000, 60_000, 3, |_| unreachable!());
        assert_eq!(refusal.err().unwrap().to_string(), "it is 60000 x 60000 pixels");
    }
}
