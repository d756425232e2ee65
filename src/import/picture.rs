//! Image files to upright RGBA texels.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::export;
use crate::generate::Bitmap;
use crate::scene::{ImageType, limits};

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("the file is empty.")]
    Empty,
    #[error("it is not a PNG or JPEG image.")]
    Unknown,
    #[error("it is a {0} image, and only PNG and JPEG can be opened.")]
    Unsupported(String),
    #[error("the image is damaged ({0}).")]
    Damaged(String),
    #[error("it is {0} × {1} pixels, past the limit of {most} megapixels.", most = limits::IMAGE_PIXELS / 1_000_000)]
    TooManyPixels(u32, u32),
    #[error("its data: URI is not valid base64.")]
    NotBase64,
}

impl From<image::ImageError> for ImageError {
    fn from(error: image::ImageError) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// What the GPU and the sampler ask of an image.
#[derive(Clone, Copy)]
pub struct Fit {
    pub largest_side: u32,
    pub power_of_two: bool,
}

pub struct Picture {
    pub bitmap: Bitmap,
    /// Says how the size was changed, if it was.
    pub notice: Option<String>,
}

/// Reads a file, and makes the `data:` URI for a scene to keep. That is the file itself unless the sampler needs
/// other texels, so a scene loses nothing to a small GPU.
pub fn open(file: &[u8], fit: Fit) -> Result<(Picture, String), ImageError> {
    let (upright, file_type) = decode(file)?;
    if !fit.power_of_two || (upright.width.is_power_of_two() && upright.height.is_power_of_two()) {
        return Ok((shrunk_to(upright, fit.largest_side), data_uri(file, file_type)));
    }
    let side = |side: u32| side.next_power_of_two().min(limits::RESAMPLED_SIDE).min(fit.largest_side);
    let bitmap = resized(&upright, side(upright.width), side(upright.height));
    let notice =
        change("resampled", &upright, &bitmap, "since mipmaps and repeating need sides that are powers of two");
    let src = data_uri(&export::encode(&bitmap, file_type)?, file_type);
    Ok((Picture { bitmap, notice: Some(notice) }, src))
}

pub fn decode_data_uri(uri: &str, largest_side: u32) -> Result<Picture, ImageError> {
    let (_, data) = uri.split_once(',').ok_or(ImageError::NotBase64)?;
    // Command-line encoders wrap their lines.
    let data: Vec<u8> = data.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let file = BASE64.decode(data).map_err(|_| ImageError::NotBase64)?;
    Ok(shrunk_to(decode(&file)?.0, largest_side))
}

fn decode(file: &[u8]) -> Result<(Bitmap, ImageType), ImageError> {
    let (format, file_type) = match image::guess_format(file) {
        Ok(format @ ImageFormat::Png) => (format, ImageType::Png),
        Ok(format @ ImageFormat::Jpeg) => (format, ImageType::Jpeg),
        Ok(other) => return Err(ImageError::Unsupported(other.extensions_str()[0].to_uppercase())),
        Err(_) if file.is_empty() => return Err(ImageError::Empty),
        Err(_) => return Err(ImageError::Unknown),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        return Err(ImageError::TooManyPixels(width, height));
    }
    if format == ImageFormat::Jpeg && is_cut_short(file) {
        return Err(ImageError::Damaged("the file ends before the picture does".into()));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    Ok((Bitmap { width: image.width(), height: image.height(), rgba: image.into_raw() }, file_type))
}

/// The decoder fills in a JPEG's missing end with grey, and says nothing.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The headers are stepped over, since a thumbnail among them has an end of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && ![START_OF_SCAN, 0xff].contains(&marker)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

fn shrunk_to(original: Bitmap, largest_side: u32) -> Picture {
    let longest = original.width.max(original.height);
    if longest <= largest_side {
        return Picture { bitmap: original, notice: None };
    }
    let side = |side: u32| ((f64::from(side) * f64::from(largest_side) / f64::from(longest)).round() as u32).max(1);
    let bitmap = resized(&original, side(original.width), side(original.height));
    let notice = change("scaled down", &original, &bitmap, "to fit the largest texture here");
    Picture { bitmap, notice: Some(notice) }
}

fn resized(bitmap: &Bitmap, width: u32, height: u32) -> Bitmap {
    let source = ImageRef::new(bitmap.width, bitmap.height, &bitmap.rgba, PixelType::U8x4).expect("a whole bitmap");
    let mut resized = Image::new(width, height, PixelType::U8x4);
    // Weighting by alpha takes a copy of the image, which a photograph can do without.
    let has_alpha = bitmap.rgba.as_chunks::<4>().0.iter().any(|texel| texel[3] < 255);
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom)).use_alpha(has_alpha);
    Resizer::new().resize(&source, &mut resized, &options).expect("both are RGBA");
    Bitmap { width, height, rgba: resized.into_vec() }
}

fn change(verb: &str, from: &Bitmap, to: &Bitmap, reason: &str) -> String {
    format!("The image was {verb} from {} × {} to {} × {}, {reason}.", from.width, from.height, to.width, to.height)
}

fn data_uri(file: &[u8], file_type: ImageType) -> String {
    let mut uri = format!("data:image/{};base64,", if file_type == ImageType::Png { "png" } else { "jpeg" });
    BASE64.encode_string(file, &mut uri);
    uri
}
