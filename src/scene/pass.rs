//! Passes and their draws.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Blending, Comparison, Cull, Named, PolygonOffset, State, Stencil, Uniform, Value, Winding, yes};

/// Left, bottom, width and height, as fractions of the canvas or target.
pub type Region = [f32; 4];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pass {
    #[serde(default = "yes")]
    pub enabled: bool,
    /// The texture to draw into, in place of the canvas.
    pub target: Option<String>,
    /// One of the scene's `cameras`, in place of the main one.
    pub camera: Option<String>,
    /// Where the pass clears and draws.
    pub viewport: Option<Region>,
    pub clear: Option<ClearChoice>,
    pub draws: Vec<Draw>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(untagged)]
pub enum ClearChoice {
    /// A colour, which clears depth and stencil too.
    #[serde(rename = "a list")]
    All([f32; 4]),
    #[serde(rename = "an object")]
    Only(Clear),
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Clear {
    pub color: Option<[f32; 4]>,
    pub depth: Option<f32>,
    pub stencil: Option<u8>,
}

impl From<ClearChoice> for Clear {
    fn from(choice: ClearChoice) -> Self {
        match choice {
            ClearChoice::All(color) => Self { color: Some(color), depth: Some(1.0), stencil: Some(0) },
            ClearChoice::Only(clear) => clear,
        }
    }
}

/// One complete draw. It inherits nothing from the draw before it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Draw {
    #[serde(default = "yes")]
    pub enabled: bool,
    pub program: String,
    pub mesh: String,
    /// The first index drawn, or the first vertex of a mesh without indices.
    #[serde(default)]
    pub first: u32,
    /// How many are drawn. All the rest, if left out.
    pub count: Option<u32>,
    /// Steps multiply left to right, so the last acts on a vertex first.
    #[serde(default)]
    pub transform: Vec<Step>,
    #[serde(default)]
    pub uniforms: Named<Uniform>,
    /// Copies along x, y and z, which differ by `spread` and `stagger`. Each is a draw call, unless `instanced`.
    pub repeat: Option<[u32; 3]>,
    /// Draws all copies in one call, and feeds these attributes a value for each copy.
    pub instanced: Option<Named<Uniform>>,
    /// Scenery, such as a sky or a floor, that overlays and the zoom limits leave out.
    #[serde(default)]
    pub backdrop: bool,
    /// In place of the pass's.
    pub viewport: Option<Region>,
    pub scissor: Option<Region>,
    #[serde(default)]
    pub cull: Cull,
    #[serde(default)]
    pub front_face: Winding,
    #[serde(default = "yes")]
    pub depth_test: bool,
    #[serde(default)]
    pub depth_func: Comparison,
    #[serde(default = "yes")]
    pub depth_mask: bool,
    pub polygon_offset: Option<PolygonOffset>,
    pub stencil: Option<Stencil>,
    #[serde(default)]
    pub blend: Blending,
    pub color_mask: Option<[bool; 4]>,
}

impl Draw {
    pub fn copies(&self) -> u32 {
        self.repeat.map_or(1, |[x, y, z]| x.saturating_mul(y).saturating_mul(z))
    }

    pub fn state(&self) -> State {
        State {
            cull: self.cull,
            front_face: self.front_face,
            depth_func: self.depth_test.then_some(self.depth_func),
            depth_mask: self.depth_mask,
            polygon_offset: self.polygon_offset,
            stencil: self.stencil,
            blend: if let Blending::On(blend) = self.blend { Some(blend) } else { None },
            color_mask: self.color_mask.unwrap_or([true; 4]),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Translate(Value),
    Rotate(Rotation),
    /// Three numbers, or one for all three.
    Scale(Value),
    /// Sixteen numbers, by column.
    Matrix(Value),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rotation {
    pub axis: [f32; 3],
    pub degrees: Value,
}
