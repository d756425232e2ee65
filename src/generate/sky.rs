//! A cube map of the view from the middle of a mountain lake. Each texel depends only on its direction in world
//! space, so the faces meet without seams.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::bitmap::{Bitmap, Colour, ramp, smoothstep};
use super::mountain::{Mountain, WATERLINE};
use super::noise::{fractal, noise, random, split};
use super::palette::Palette;
use crate::scene::Theme;

/// For each face, the direction of its centre, of its right edge and of its last row (OpenGL ES 2.0, section 3.7.5).
const FACES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y],
];

/// A unit vector: up and to the left, for a camera that looks along -z.
const SUN: Vec3 = vec3(-0.44, 0.4, -0.804);

/// The y of the lowest direction with clouds.
const CLOUD_BASE: f32 = 0.14;
/// Mountains in each of the two rings round the lake.
const PEAKS: i32 = 12;
/// The gap between them in the mountains' picture space, where a radian is about 1.3.
const PEAK_SPACING: f32 = 0.7;

pub(super) fn faces(size: u32, theme: Theme) -> Vec<Bitmap> {
    let sky = Sky { palette: Palette::of(theme), theme, texel: 2.0 / size as f32 };
    let mut faces = Vec::new();
    for &[centre, right, down] in &FACES {
        faces.push(Bitmap::from_fn(size, &|at| {
            sky.colour((centre + right * (2.0 * at.x - 1.0) + down * (2.0 * at.y - 1.0)).normalize())
        }));
    }
    faces
}

struct Sky {
    palette: Palette,
    theme: Theme,
    /// About the angle that one texel spans.
    texel: f32,
}

impl Sky {
    fn colour(&self, direction: Vec3) -> Colour {
        if direction.y >= 0.0 { self.above_water(direction, 4) } else { self.lake(direction) }
    }

    fn above_water(&self, direction: Vec3, cloud_octaves: u32) -> Colour {
        let mut colour = self.air(direction, cloud_octaves);
        if direction.y < 0.33 {
            // Left to right, as seen from the middle.
            let turns = direction.z.atan2(direction.x) / TAU;
            colour = self.mountains(turns, direction.y, colour);
            if direction.y < 0.13 {
                colour = self.shore(turns, direction, colour);
            }
        }
        colour
    }

    fn air(&self, direction: Vec3, cloud_octaves: u32) -> Colour {
        let palette = &self.palette;
        let from_sun = direction.distance(SUN);
        let mut colour = palette.sky(1.45 * direction.y);
        let mut glow = 1.0 / (1.0 + 45.0 * from_sun * from_sun);
        if self.theme == Theme::Night {
            glow *= 0.35;
            colour += palette.sun * star(direction);
        }
        colour = colour.lerp(palette.sun, 0.85 * glow);
        if direction.y > CLOUD_BASE {
            // The clouds are on a shallow dome, so they shrink toward the horizon but not to nothing.
            let density = fractal(direction.xz() * (3.2 / (direction.y + 0.12)) + 7.0, cloud_octaves);
            if density > 0.08 {
                let cloud = palette.cloud.lerp(palette.shaded_rock, 0.3 * ramp(0.25, 0.7, density));
                let opacity = 0.92 * smoothstep(0.08, 0.34, density) * ramp(CLOUD_BASE, 0.4, direction.y);
                colour = colour.lerp(cloud.lerp(palette.sun, glow), opacity);
            }
        }
        colour.lerp(palette.sun * 1.1, ramp(0.05 + self.texel, 0.043, from_sun))
    }

    fn mountains(&self, turns: f32, elevation: f32, mut colour: Colour) -> Colour {
        for ring in 0..2 {
            let (gap, across) = split(turns * PEAKS as f32 + ring as f32 / 2.0);
            let at = vec2(across * PEAK_SPACING, WATERLINE - 1.3 * elevation);
            // Only the mountains at the two ends of this gap reach into it.
            for end in 0..2 {
                let seed = 100 * ring + 3 * (gap + end).rem_euclid(PEAKS);
                let x = end as f32 * PEAK_SPACING + 0.14 * (random(seed, 0) - 0.5);
                let y = 0.27 + 0.08 * ring as f32 + 0.12 * random(seed, self.theme as i32 + 1);
                // No mountainside is gentler than this.
                if at.y < y + 0.45 * (at.x - x).abs() - 0.06 {
                    continue;
                }
                let mountain = Mountain { summit: vec2(x, y), seed, theme: self.theme };
                let coverage = ramp(-self.texel, self.texel, at.y - mountain.skyline(at.x));
                if coverage > 0.0 {
                    colour = colour.lerp(mountain.colour(at, self.texel, &self.palette), coverage);
                }
            }
        }
        colour
    }

    /// Hills, and a line of pines at the water's edge.
    fn shore(&self, turns: f32, direction: Vec3, colour: Colour) -> Colour {
        const PINES: i32 = 420;
        let palette = &self.palette;
        let below = |crest: f32| ramp(self.texel, -self.texel, direction.y - crest);
        let far_crest = 0.085 + 0.07 * noise(direction.xz() * 5.0);
        let far =
            palette.shaded_rock.lerp(palette.hills, 0.5).lerp(palette.horizon, 0.35 * ramp(0.11, 0.03, direction.y));
        let near_crest = 0.045 + 0.06 * noise(direction.zx() * 4.0);
        let (pine, across) = split(turns * PINES as f32);
        let tallest = if self.theme == Theme::Desert { 0.0 } else { 0.08 - near_crest };
        let tip = tallest * (0.3 + 0.7 * random(pine.rem_euclid(PINES), 0));
        let tree_line = 0.012 + tip * (1.0 - (2.0 * across - 1.0).abs());
        colour.lerp(far, below(far_crest)).lerp(palette.hills, below(near_crest)).lerp(palette.trees, below(tree_line))
    }

    fn lake(&self, direction: Vec3) -> Colour {
        let palette = &self.palette;
        let steepness = -direction.y;
        let surface = direction.xz() / (steepness + 0.04);
        let swell = fractal(surface * 7.0, 2);
        // Far ripples are smaller than a texel, so they are calmed before they alias.
        let ripple = swell * ramp(0.0, 0.3, steepness);
        let mirrored = vec3(direction.x, steepness * (1.0 + 0.13 * ripple), direction.z).normalize();
        // The contours of the swell stand in for the net of light on a shallow bed.
        let caustic = ramp(0.11, 0.0, swell.abs());
        let bed = palette.water.lerp(palette.trees, 0.45 * steepness + 0.2 * ripple);
        let bed = bed.lerp(palette.horizon, 0.35 * caustic * caustic * ramp(0.2, 0.8, steepness));
        // As Fresnel has it, water is a mirror at a glance and clear from above.
        let clarity = 0.2 + 0.8 * smoothstep(0.0, 0.7, steepness);
        if clarity < 1.0 { self.above_water(mirrored, 2).lerp(bed, clarity) } else { bed }
    }
}

/// Space is cut into cubes, and a few of them have a star at the centre.
fn star(direction: Vec3) -> f32 {
    let grid = direction * 70.0;
    let ((x, across), (y, up), (z, out)) = (split(grid.x), split(grid.y), split(grid.z));
    ramp(0.88, 1.0, random(x + 256 * z, y)) * ramp(0.4, 0.1, vec3(across, up, out).distance(Vec3::splat(0.5)))
}
