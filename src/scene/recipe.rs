//! Recipes for the shapes and textures that `generate` makes by formula.

use schemars::JsonSchema;
use serde::Deserialize;

/// A generated mesh, with the attributes `position`, `normal`, `uv` and `tangent`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub shape: ShapeKind,
    /// Segments around the shape.
    #[serde(default = "Shape::default_detail")]
    pub detail: u32,
    #[serde(default)]
    pub normals: Normals,
}

impl Shape {
    fn default_detail() -> u32 {
        48
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ShapeKind {
    Cube,
    Sphere,
    Torus,
    Cylinder,
    Cone,
    Plane,
    Knot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Normals {
    #[default]
    Smooth,
    Flat,
}

/// A generated square texture.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    pub pattern: PatternKind,
    /// Texels along a side.
    #[serde(default = "Pattern::default_size")]
    pub size: u32,
    /// The colours of `landscape`, `checker` and `sky`.
    #[serde(default)]
    pub theme: Theme,
    /// Capital letters and digits, written at the top left of `landscape`.
    #[serde(default)]
    pub label: String,
    /// Squares along a side of `checker`.
    #[serde(default = "Pattern::default_cells")]
    pub cells: u32,
}

impl Pattern {
    pub fn new(pattern: PatternKind, size: u32) -> Self {
        Self { pattern, size, theme: Theme::default(), label: String::new(), cells: Self::default_cells() }
    }

    fn default_size() -> u32 {
        512
    }

    fn default_cells() -> u32 {
        8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PatternKind {
    Landscape,
    Checker,
    Bricks,
    BrickNormals,
    Disc,
    Glyphs,
    MipLevels,
    Sky,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Day,
    Dawn,
    Dusk,
    Night,
    Desert,
    Winter,
}
