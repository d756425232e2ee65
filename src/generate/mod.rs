//! Shapes and textures made by formula, so that a scene needs no files.
//!
//! Saved scenes hold only the recipes, so what these formulas produce is part of the scene format.

mod bitmap;
mod bricks;
mod font;
mod geometry;
mod landscape;
mod mountain;
mod noise;
mod palette;
mod patterns;
mod props;
mod shapes;
mod sky;

pub use bitmap::Bitmap;
pub use font::{GLYPH_GRID, GLYPHS};
pub use geometry::{Geometry, Vertex};
pub use patterns::{Texels, texels};
pub use shapes::shape;
