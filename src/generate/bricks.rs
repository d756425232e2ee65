//! A brick wall that tiles, as a colour map and a normal map of the same relief.

use glam::{Vec2, vec2};

use super::bitmap::{Bitmap, ramp, rgb, smoothstep};
use super::noise::{fractal, noise, random, split};

const COLUMNS: i32 = 4;
const COURSES: i32 = 10;

// In picture space.
const BRICK: Vec2 = vec2(1.0 / COLUMNS as f32, 1.0 / COURSES as f32);
const HALF_JOINT: f32 = 0.005;
const CORNER_RADIUS: f32 = 0.008;
const BEVEL: f32 = 0.009;
const JOINT_DEPTH: f32 = 0.006;

/// What the wall is like at one point.
struct Wall {
    /// Identifies the brick, and repeats with the tile.
    brick: i32,
    /// The distance in from the brick's edge, negative in the mortar.
    inset: f32,
    blotches: f32,
    grain: f32,
}

impl Wall {
    fn at(point: Vec2) -> Self {
        let (course, down) = split(point.y / BRICK.y);
        let (column, across) = split(point.x / BRICK.x + (course & 1) as f32 / 2.0);
        let brick = course.rem_euclid(COURSES) * COLUMNS + column.rem_euclid(COLUMNS);
        let from_centre = (vec2(across, down) - 0.5) * BRICK;
        // Each brick carries its own patch of noise, so one that is cut by the tile's edge still matches up.
        let patch = from_centre + brick as f32;
        let (blotches, grain) = (fractal(patch * 28.0, 3), noise(patch * 210.0));
        let past_corner = from_centre.abs() - (BRICK / 2.0 - HALF_JOINT - CORNER_RADIUS);
        let inset = CORNER_RADIUS - past_corner.max(Vec2::ZERO).length() - past_corner.max_element().min(0.0);
        Self { brick, inset: inset + 0.003 * blotches, blotches, grain }
    }

    fn height(&self) -> f32 {
        smoothstep(-0.001, BEVEL, self.inset) * (JOINT_DEPTH + 0.0028 * self.blotches) + 0.0007 * self.grain
    }
}

pub(super) fn colours(size: u32) -> Bitmap {
    let edge = 0.001 + 0.5 / size as f32;
    Bitmap::from_fn(size, &|point| {
        let Wall { brick, inset, blotches, grain } = Wall::at(point);
        let clay = rgb(0x9c3f2e).lerp(rgb(0xcf7648), random(brick, 1) + 0.45 * blotches);
        let fired = clay.lerp(rgb(0x63392f), 0.7 * ramp(0.65, 1.0, random(brick, 2)));
        let worn = fired * (0.84 + 0.16 * ramp(0.0, BEVEL, inset));
        let mortar = rgb(0xcfc5b4) * (0.85 + 0.15 * ramp(0.0, -HALF_JOINT, inset));
        mortar.lerp(worn, ramp(-edge, edge, inset)) * (1.0 + 0.16 * grain)
    })
}

/// Tangent space: red is right, green is up the picture and blue is out of the wall.
pub(super) fn normals(size: u32) -> Bitmap {
    // Heights at the corners of the texels, so that each slope is centred on its texel.
    let corners = size as usize + 1;
    let mut heights = Vec::with_capacity(corners * corners);
    for y in 0..corners {
        for x in 0..corners {
            heights.push(Wall::at(vec2(x as f32, y as f32) / size as f32).height());
        }
    }
    Bitmap::from_fn(size, &|point| {
        let texel = point * size as f32;
        let height =
            |right: usize, down: usize| heights[(texel.y as usize + down) * corners + texel.x as usize + right];
        let (up_right, up_left) = (height(1, 0) - height(0, 1), height(0, 0) - height(1, 1));
        let slope = vec2(up_right - up_left, up_right + up_left) * (size as f32 / 2.0);
        (-slope).extend(1.0).normalize() / 2.0 + 0.5
    })
}
