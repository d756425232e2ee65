//! Textures: where the texels come from, and how they are sampled.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Pattern, PatternKind, Text};

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Texture {
    /// A `data:` URI of an image. It wins over any other source.
    pub src: Option<Text>,
    pub generate: Option<Pattern>,
    /// A cube map's six `data:` URIs: +x, -x, +y, -y, +z, -z. They are never flipped.
    pub faces: Option<Vec<Text>>,
    /// Makes this a texture that passes can draw into.
    pub target: Option<Target>,
    pub min_filter: MinFilter,
    pub mag_filter: MagFilter,
    pub wrap: Wrap,
    /// In place of `wrap`, for u alone.
    pub wrap_s: Option<Wrap>,
    /// In place of `wrap`, for v alone.
    pub wrap_t: Option<Wrap>,
    pub mipmaps: bool,
    /// Puts the image's top row at v = 1.
    pub flip_y: bool,
    pub premultiply_alpha: bool,
}

impl Default for Texture {
    fn default() -> Self {
        Self {
            src: None,
            generate: None,
            faces: None,
            target: None,
            min_filter: MinFilter::Linear,
            mag_filter: MagFilter::Linear,
            wrap: Wrap::ClampToEdge,
            wrap_s: None,
            wrap_t: None,
            mipmaps: false,
            flip_y: true,
            premultiply_alpha: false,
        }
    }
}

impl Texture {
    pub fn sampling(&self) -> Sampling {
        let wrap = [self.wrap_s.unwrap_or(self.wrap), self.wrap_t.unwrap_or(self.wrap)];
        Sampling { min_filter: self.min_filter, mag_filter: self.mag_filter, wrap }
    }

    /// In ES 2, any other size samples as black under these settings.
    pub fn needs_power_of_two(&self) -> bool {
        let Sampling { min_filter, wrap, .. } = self.sampling();
        self.mipmaps || !matches!(min_filter, MinFilter::Nearest | MinFilter::Linear) || wrap != [Wrap::ClampToEdge; 2]
    }

    pub fn holds_a_picture(&self) -> bool {
        self.src.is_some() || !(self.shows(PatternKind::Sky) || self.faces.is_some() || self.target.is_some())
    }

    pub fn shows(&self, kind: PatternKind) -> bool {
        self.generate.as_ref().is_some_and(|pattern| pattern.pattern == kind)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sampling {
    pub min_filter: MinFilter,
    pub mag_filter: MagFilter,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// Texels. The canvas's size times `scale`, if left out.
    pub size: Option<[u32; 2]>,
    #[serde(default = "super::one")]
    pub scale: f32,
    /// Attaches a depth and stencil buffer.
    #[serde(default = "super::yes")]
    pub depth: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MinFilter {
    Nearest,
    Linear,
    NearestMipmapNearest,
    LinearMipmapNearest,
    NearestMipmapLinear,
    LinearMipmapLinear,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MagFilter {
    Nearest,
    Linear,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    Repeat,
    MirroredRepeat,
    ClampToEdge,
}
