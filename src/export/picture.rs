//! Texels to PNG and JPEG files.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageResult};

use crate::generate::Bitmap;
use crate::scene::ImageType;

const JPEG_QUALITY: u8 = 92;

pub fn encode(bitmap: &Bitmap, file_type: ImageType) -> ImageResult<Vec<u8>> {
    let Bitmap { width, height, ref rgba } = *bitmap;
    let mut file = Vec::new();
    match file_type {
        ImageType::Png => PngEncoder::new(&mut file).write_image(rgba, width, height, ExtendedColorType::Rgba8)?,
        ImageType::Jpeg => {
            let rgb: Vec<u8> =
                rgba.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
            JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode(
                &rgb,
                width,
                height,
                ExtendedColorType::Rgb8,
            )?;
        }
    }
    Ok(file)
}

/// GL reads pixels from the bottom row up, and image files start at the top.
pub fn upright(width: u32, height: u32, bottom_first: &[u8]) -> Bitmap {
    let rows: Vec<_> = bottom_first.rchunks_exact(4 * width as usize).collect();
    Bitmap { width, height, rgba: rows.concat() }
}
