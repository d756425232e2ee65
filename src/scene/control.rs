//! Controls and handles, as written in a scene. They hold no state: they point at it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Json, Named};

/// Values by JSON Pointer. Null stands for nothing being there.
pub type Settings = Named<Json>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Control {
    pub label: String,
    /// Shown only while these hold.
    #[serde(default)]
    pub when: Settings,
    pub widget: Widget,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Widget {
    Slider(Slider),
    /// Pointers to lists that start with red, green and blue.
    Color(Vec<String>),
    Toggle(Toggle),
    Choice(Vec<Choice>),
    /// Opens an image into this texture.
    Picture(String),
    /// Shows how this mesh's attributes read its bytes.
    Bytes(String),
    /// Saves the frame, in each of these types.
    Save(Vec<ImageType>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Slider {
    /// The slider reads the first of these pointers and writes to all.
    pub at: Vec<String>,
    /// Names for a slider each over consecutive items of a list, starting at item `first`.
    #[serde(default)]
    pub parts: Vec<String>,
    #[serde(default)]
    pub first: u32,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    #[serde(default)]
    pub unit: String,
    /// The scene holds the value shown, times this, plus `plus`.
    pub times: Option<f64>,
    #[serde(default)]
    pub plus: f64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Toggle {
    pub on: Settings,
    pub off: Settings,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    pub set: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
pub enum ImageType {
    #[serde(rename = "image/png")]
    Png,
    #[serde(rename = "image/jpeg")]
    Jpeg,
}

/// A light, or any point in the world, that can be dragged on the canvas.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handle {
    pub label: String,
    /// Pointers to lists of three. The handle shows the first and moves all.
    pub at: Vec<String>,
    /// A pointer to the handle's colour.
    pub color: Option<String>,
    /// The least and the greatest corner of a box that a dragged point stays in.
    pub within: Option<[[f32; 3]; 2]>,
    /// The list is the direction in which light travels, and the handle stands this far back along it.
    pub distance: Option<f32>,
    /// Shown only while these hold.
    #[serde(default)]
    pub when: Settings,
}
