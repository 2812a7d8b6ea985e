//! Picture files.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::{Error, Picture};

pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Above the 50 of a phone's camera.
const MAX_MEGAPIXELS: u64 = 64;

/// Some formats are known by a letter or two, which a text may start with. No text has a run of zero bytes.
fn format_of(file: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Avif, Bmp, Gif, Jpeg, Png, Tiff, WebP};
    let is_bitmap = file.get(6..10) == Some(&[0; 4]);
    image::guess_format(file).ok().filter(|&format| {
        matches!(format, Png | Jpeg | WebP | Gif | Tiff | Avif) || format == Bmp && is_bitmap
    })
}

/// An iPhone's photos, which `image` does not know.
fn is_heic(file: &[u8]) -> bool {
    file.get(4..11) == Some(b"ftyphei")
}

/// Whether a file starts as a picture does, even one that `decode` refuses.
pub fn is_picture(file: &[u8]) -> bool {
    format_of(file).is_some() || is_heic(file)
}

/// A PNG, JPEG or WebP, turned the way up that it says.
pub fn decode(file: &[u8]) -> Result<Picture, Error> {
    if file.len() > MAX_FILE_BYTES {
        return Err(Error::FileTooLarge(MAX_FILE_BYTES >> 20));
    }
    let format = match format_of(file) {
        Some(format) if format.reading_enabled() => format,
        Some(format) => return Err(Error::OtherFormat(format!("{format:?}").to_uppercase())),
        None => return Err(Error::OtherFormat(if is_heic(file) { "HEIC" } else { "an unknown" }.into())),
    };
    let damaged = |error: ImageError| Error::Damaged(error.to_string());
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(Error::TooManyPixels(MAX_MEGAPIXELS));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    Picture::from_rgba(image.width() as usize, &image).ok_or(Error::NoBoard)
}
