//! From a `Pattern` to its texels, with the patterns too small for a file of their own.

use glam::Vec2;

use super::bitmap::{Bitmap, rgb, smoothstep};
use super::{bricks, font, landscape, sky};
use crate::scene::{Pattern, PatternKind, Theme};

#[derive(Clone, Debug, PartialEq)]
pub enum Texels {
    Flat(Bitmap),
    /// A whole mip chain, largest first.
    Levels(Vec<Bitmap>),
    /// The faces +x, -x, +y, -y, +z and -z, to be uploaded unflipped.
    Cube(Vec<Bitmap>),
}

pub fn texels(recipe: &Pattern) -> Texels {
    let Pattern { size, theme, .. } = *recipe;
    match recipe.pattern {
        PatternKind::Landscape => Texels::Flat(landscape::paint(size, theme, &recipe.label)),
        PatternKind::Checker => Texels::Flat(checker(size, recipe.cells, theme)),
        PatternKind::Bricks => Texels::Flat(bricks::colours(size)),
        PatternKind::BrickNormals => Texels::Flat(bricks::normals(size)),
        PatternKind::Disc => Texels::Flat(disc(size)),
        PatternKind::Glyphs => Texels::Flat(font::atlas(size)),
        PatternKind::MipLevels => Texels::Levels(mip_levels(size)),
        PatternKind::Sky => Texels::Cube(sky::faces(size, theme)),
    }
}

/// Not antialiased: its hard edges are what shows a filter at work.
fn checker(size: u32, cells: u32, theme: Theme) -> Bitmap {
    let light_and_dark = match theme {
        Theme::Day => [0xededed, 0x333333],
        Theme::Dawn => [0xffe6dc, 0x6a4c9c],
        Theme::Dusk => [0xffb85c, 0x4a1f52],
        Theme::Night => [0x9cc8ee, 0x101c44],
        Theme::Desert => [0xfbe7bd, 0xa8432c],
        Theme::Winter => [0xdcdee1, 0xc6c9ce],
    };
    Bitmap::from_fn(size, &|at| {
        let cell = at * cells as f32;
        rgb(light_and_dark[(cell.x as usize + cell.y as usize) % 2])
    })
}

fn disc(size: u32) -> Bitmap {
    let mut bitmap = Bitmap::white(size);
    for y in 0..size {
        for x in 0..size {
            let radius = bitmap.centre(x, y).distance(Vec2::splat(0.5));
            bitmap.set_alpha(x, y, smoothstep(0.5, 0.12, radius));
        }
    }
    bitmap
}

fn mip_levels(size: u32) -> Vec<Bitmap> {
    const RAINBOW: [u32; 8] = [0xe63232, 0xf58a1f, 0xf5dc28, 0x3cbe4b, 0x28d2dc, 0x2d64e6, 0x873cdc, 0xeb46be];
    let mut levels = Vec::new();
    for level in 0..size.ilog2() as usize + 1 {
        levels.push(Bitmap::from_fn(size >> level, &|_| rgb(RAINBOW[level % RAINBOW.len()])));
    }
    levels
}
