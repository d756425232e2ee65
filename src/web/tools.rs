//! What the tools worker calls.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::from_js;
use crate::export;
use crate::import::{self, Fit, Picture};

/// Texels, top row first.
#[wasm_bindgen(getter_with_clone)]
pub struct Decoded {
    #[wasm_bindgen(readonly)]
    pub width: u32,
    #[wasm_bindgen(readonly)]
    pub height: u32,
    #[wasm_bindgen(readonly)]
    pub rgba: Uint8Array,
    #[wasm_bindgen(readonly)]
    pub notice: Option<String>,
    /// The `data:` URI for a scene to keep, if the image came from a file.
    #[wasm_bindgen(readonly)]
    pub src: Option<String>,
}

impl Decoded {
    fn new(Picture { bitmap, notice }: Picture, src: Option<String>) -> Self {
        Self { width: bitmap.width, height: bitmap.height, rgba: bitmap.rgba[..].into(), notice, src }
    }
}

#[wasm_bindgen(js_name = openImage)]
pub fn open_image(file: &[u8], largest_side: u32, power_of_two: bool) -> Result<Decoded, JsError> {
    let (picture, src) = import::open(file, Fit { largest_side, power_of_two })?;
    Ok(Decoded::new(picture, Some(src)))
}

#[wasm_bindgen(js_name = decodeImage)]
pub fn decode_image(src: &str, largest_side: u32) -> Result<Decoded, JsError> {
    Ok(Decoded::new(import::decode_data_uri(src, largest_side)?, None))
}

/// `pixels` are as GL reads them, bottom row first.
#[wasm_bindgen(js_name = encodeFrame)]
pub fn encode_frame(width: u32, height: u32, pixels: &[u8], file_type: &JsValue) -> Result<Vec<u8>, JsError> {
    let file_type = from_js(file_type)?.read().map_err(|error| JsError::new(error.problem()))?;
    Ok(export::encode(&export::upright(width, height, pixels), file_type)?)
}
