//! A texture as GL sees it.

use super::Shared;
use crate::generate::{Bitmap, Texels};
use crate::scene::{self, Sampling, Target, limits};

#[derive(Clone)]
pub struct Texture {
    pub content: Content,
    pub sampling: Sampling,
    /// Of level 0. A target's follows the canvas.
    pub size: [u32; 2],
}

/// All that decides what is uploaded.
#[derive(Clone, PartialEq)]
pub struct Content {
    pub layout: Layout,
    /// Top row first. Empty if an image could not be read, which leaves the texture black.
    pub bitmaps: Vec<Shared<Bitmap>>,
    pub flip_y: bool,
    pub premultiply_alpha: bool,
    pub mipmaps: bool,
}

#[derive(Clone, PartialEq)]
pub enum Layout {
    Flat,
    /// A bitmap for each mip level.
    Levels,
    /// A bitmap for each face.
    Cube,
    /// The name tells two targets of one size apart.
    Target(String, Target),
}

impl Texture {
    pub(super) fn new(settings: &scene::Texture, layout: Layout, bitmaps: Vec<Shared<Bitmap>>) -> Self {
        let size = bitmaps.first().map_or([1; 2], |bitmap| [bitmap.width, bitmap.height]);
        let content = Content {
            flip_y: settings.flip_y && layout != Layout::Cube,
            premultiply_alpha: settings.premultiply_alpha,
            mipmaps: settings.mipmaps && layout != Layout::Levels,
            layout,
            bitmaps,
        };
        Self { content, sampling: settings.sampling(), size }
    }

    pub(super) fn follow_canvas(&mut self, canvas: [u32; 2]) {
        if let Layout::Target(_, target) = &self.content.layout {
            let scaled = canvas.map(|side| side as f32 * target.scale);
            let shrink = (limits::TARGET_SIDE as f32 / scaled[0].max(scaled[1])).min(1.0);
            self.size = target.size.unwrap_or(scaled.map(|side| ((side * shrink).round() as u32).max(1)));
        }
    }

    /// ES 2 makes mipmaps only for sides that are powers of two.
    pub fn gets_mipmaps(&self) -> bool {
        let has_texels = matches!(self.content.layout, Layout::Target(..)) || !self.content.bitmaps.is_empty();
        self.content.mipmaps && has_texels && self.size.iter().all(|side| side.is_power_of_two())
    }
}

pub(super) fn share(texels: Texels) -> (Layout, Vec<Shared<Bitmap>>) {
    let (layout, bitmaps) = match texels {
        Texels::Flat(bitmap) => (Layout::Flat, vec![bitmap]),
        Texels::Levels(levels) => (Layout::Levels, levels),
        Texels::Cube(faces) => (Layout::Cube, faces),
    };
    (layout, bitmaps.into_iter().map(Shared::new).collect())
}
