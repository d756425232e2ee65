//! A square of texels, and antialiased painting on it.
//!
//! Painting is in picture space, whatever the size: (0, 0) is the top left corner and (1, 1) the bottom right.

use glam::{Vec2, Vec3, vec2, vec3};

/// Top row first, with straight alpha.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

/// Red, green and blue as they are stored, scaled to 0..1.
pub(super) type Colour = Vec3;

pub(super) const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    vec3(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// 0 at `from` and 1 at `to`, level beyond them. Either may be the larger.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

pub(super) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ramp(from, to, value);
    t * t * (3.0 - 2.0 * t)
}

pub(super) fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    point.distance(from + along * ramp(0.0, along.length_squared(), along.dot(point - from)))
}

fn byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

impl Bitmap {
    pub(super) fn white(size: u32) -> Self {
        Self { width: size, height: size, rgba: vec![255; (size * size * 4) as usize] }
    }

    /// An opaque bitmap, with `shader` run at the centre of each texel.
    pub(super) fn from_fn(size: u32, shader: &dyn Fn(Vec2) -> Colour) -> Self {
        let mut bitmap = Self::white(size);
        for y in 0..size {
            for x in 0..size {
                let colour = shader(bitmap.centre(x, y));
                bitmap.set(x, y, colour);
            }
        }
        bitmap
    }

    pub(super) fn texel_size(&self) -> f32 {
        1.0 / self.width as f32
    }

    pub(super) fn centre(&self, x: u32, y: u32) -> Vec2 {
        (vec2(x as f32, y as f32) + 0.5) * self.texel_size()
    }

    /// The column or row that holds a coordinate, clamped to the edge.
    pub(super) fn index(&self, coordinate: f32) -> u32 {
        ((coordinate * self.width as f32) as u32).min(self.width - 1)
    }

    fn texel(&mut self, x: u32, y: u32) -> &mut [u8; 4] {
        &mut self.rgba.as_chunks_mut().0[(y * self.width + x) as usize]
    }

    pub(super) fn get(&mut self, x: u32, y: u32) -> Colour {
        let [red, green, blue, _] = *self.texel(x, y);
        vec3(red.into(), green.into(), blue.into()) * (1.0 / 255.0)
    }

    pub(super) fn set(&mut self, x: u32, y: u32, colour: Colour) {
        let texel = self.texel(x, y);
        *texel = [byte(colour.x), byte(colour.y), byte(colour.z), texel[3]];
    }

    pub(super) fn set_alpha(&mut self, x: u32, y: u32, alpha: f32) {
        self.texel(x, y)[3] = byte(alpha);
    }

    fn blend(&mut self, x: u32, y: u32, colour: Colour, opacity: f32) {
        if opacity > 0.0 {
            let blended = if opacity < 1.0 { self.get(x, y).lerp(colour, opacity) } else { colour };
            self.set(x, y, blended);
        }
    }

    /// How much of a texel a shape covers, given the distance from its centre to the edge, negative inside.
    pub(super) fn coverage(&self, distance: f32) -> f32 {
        (0.5 - distance * self.width as f32).clamp(0.0, 1.0)
    }

    /// Paints where `distance` is negative, which must be within `reach` of `centre`. `distance` is given the offset
    /// from `centre`.
    pub(super) fn fill(
        &mut self,
        centre: Vec2,
        reach: Vec2,
        colour: Colour,
        opacity: f32,
        distance: &dyn Fn(Vec2) -> f32,
    ) {
        let (min, max) = (centre - reach, centre + reach);
        for y in self.index(min.y)..self.index(max.y) + 1 {
            for x in self.index(min.x)..self.index(max.x) + 1 {
                self.blend(x, y, colour, opacity * self.coverage(distance(self.centre(x, y) - centre)));
            }
        }
    }

    /// Paints a line with round ends.
    pub(super) fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour, opacity: f32) {
        let half = (to - from) / 2.0;
        self.fill(from + half, half.abs() + radius, colour, opacity, &|at| {
            distance_to_segment(at, -half, half) - radius
        });
    }

    /// Paints from `skyline`, which gives y for each x, down to `foot`.
    pub(super) fn fill_below(&mut self, skyline: &dyn Fn(f32) -> f32, foot: f32, shader: &dyn Fn(Vec2) -> Colour) {
        let texel = self.texel_size();
        for x in 0..self.width {
            let (left, right) = (skyline(x as f32 * texel), skyline((x + 1) as f32 * texel));
            // A steep edge crosses several texels of the column, and fades in over all of them.
            let fade = vec2(texel, right - left).length();
            let top = (left + right - fade) / 2.0;
            for y in (top / texel) as u32..self.index(foot) + 1 {
                let at = self.centre(x, y);
                self.blend(x, y, shader(at), (at.y - top) / fade);
            }
        }
    }
}
