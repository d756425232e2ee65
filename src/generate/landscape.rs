//! The default picture: a travel poster of a mountain lake, painted from back to front in picture space (y down).
//!
//! The sun is always at the upper left and the tall trees at the lower right, so any flip or turn shows.

use glam::{Vec2, vec2};

use super::bitmap::{Bitmap, Colour, ramp};
use super::mountain::{Mountain, WATERLINE};
use super::noise::{jagged, noise, random};
use super::palette::Palette;
use super::{font, props};
use crate::scene::Theme;

/// The hills hide everything behind them below this.
const VALLEY_FLOOR: f32 = 0.635;
const SUN_RADIUS: f32 = 0.072;

struct Layout {
    sun: Vec2,
    /// From back to front.
    summits: [Vec2; 4],
}

/// One for each `Theme`, in order.
#[rustfmt::skip]
const LAYOUTS: [Layout; 6] = [
    Layout { sun: vec2(0.20, 0.28), summits: [vec2(0.10, 0.47), vec2(0.86, 0.36), vec2(0.60, 0.25), vec2(0.36, 0.43)] },
    Layout { sun: vec2(0.24, 0.35), summits: [vec2(0.02, 0.52), vec2(0.30, 0.53), vec2(0.98, 0.48), vec2(0.64, 0.29)] },
    Layout { sun: vec2(0.27, 0.38), summits: [vec2(0.46, 0.42), vec2(0.67, 0.36), vec2(0.10, 0.43), vec2(0.91, 0.29)] },
    Layout { sun: vec2(0.20, 0.27), summits: [vec2(0.73, 0.30), vec2(0.20, 0.46), vec2(0.50, 0.33), vec2(0.95, 0.44)] },
    Layout { sun: vec2(0.22, 0.27), summits: [vec2(0.10, 0.48), vec2(0.93, 0.43), vec2(0.62, 0.34), vec2(0.34, 0.45)] },
    Layout { sun: vec2(0.17, 0.28), summits: [vec2(0.69, 0.21), vec2(0.47, 0.30), vec2(0.88, 0.35), vec2(0.24, 0.43)] },
];

pub(super) fn paint(size: u32, theme: Theme, label: &str) -> Bitmap {
    let (palette, layout) = (Palette::of(theme), &LAYOUTS[theme as usize]);
    let mut poster = Poster { bitmap: Bitmap::white(size), palette, layout, theme };
    poster.sky();
    for (rank, &summit) in (0..).zip(&layout.summits) {
        poster.mountain(summit, rank);
    }
    poster.hills();
    poster.lake();
    poster.near_shore();
    font::write(&mut poster.bitmap, label, vec2(0.055, 0.05), 0.09, Colour::ONE);
    poster.bitmap
}

struct Poster {
    bitmap: Bitmap,
    palette: Palette,
    layout: &'static Layout,
    theme: Theme,
}

impl Poster {
    fn seed(&self, part: i32) -> i32 {
        self.theme as i32 * 100 + part
    }

    fn sky(&mut self) {
        let Self { bitmap, palette, layout, theme } = self;
        let sun = layout.sun;
        for y in 0..bitmap.index(VALLEY_FLOOR) + 1 {
            let colour = palette.sky(1.0 - bitmap.centre(0, y).y / 0.55);
            for x in 0..bitmap.width {
                bitmap.set(x, y, colour);
            }
        }
        let glow = if *theme == Theme::Night { 0.05 } else { 0.17 };
        for ring in 1..4 {
            props::circle(
                bitmap,
                sun,
                SUN_RADIUS * (1.0 + 0.3 * ring as f32 + 0.05 * (ring * ring) as f32),
                palette.sun,
                glow,
            );
        }
        if *theme == Theme::Night {
            for star in 0..110 {
                let at = vec2(random(star, 1), 0.5 * random(star, 2));
                props::circle(bitmap, at, 0.0008 + 0.0018 * random(star, 3), palette.sun, 1.0 - 1.8 * at.y);
            }
            props::crescent(bitmap, sun, SUN_RADIUS, palette.sun);
        } else {
            props::circle(bitmap, sun, SUN_RADIUS, palette.sun, 1.0);
            props::bird(bitmap, sun + vec2(0.2, -0.06), 0.042, palette.trees);
            props::bird(bitmap, sun + vec2(0.25, -0.085), 0.03, palette.trees);
        }
        props::cloud(bitmap, vec2(0.83, 0.19), 0.27, palette.cloud);
        props::cloud(bitmap, sun + vec2(-0.11, 0.1), -0.19, palette.cloud);
    }

    fn mountain(&mut self, summit: Vec2, rank: i32) {
        let mountain = Mountain { summit, seed: self.seed(10 * rank), theme: self.theme };
        let Self { bitmap, palette, .. } = self;
        let (texel, haze) = (bitmap.texel_size(), 0.08 * (3 - rank) as f32);
        bitmap.fill_below(&|x| mountain.skyline(x), VALLEY_FLOOR, &|at| {
            mountain.colour(at, texel, palette).lerp(palette.horizon, haze)
        });
    }

    /// Three ridges, each nearer, darker and more wooded than the last.
    fn hills(&mut self) {
        for ridge in 0..3 {
            let (seed, nearness) = (self.seed(50 + ridge), ridge as f32 / 2.0);
            let Self { bitmap, palette, theme, .. } = self;
            let level = 0.585 + 0.075 * nearness;
            let skyline = |x: f32| level + (0.085 - 0.04 * nearness) * noise(vec2(x * 3.6 + nearness, seed as f32));
            let colour = palette.shaded_rock.lerp(palette.hills, 0.4 + 0.6 * nearness);
            if *theme != Theme::Desert {
                for tree in 0..70 * ridge {
                    let x = random(tree, seed);
                    let height = (0.02 + 0.03 * random(seed, tree)) * (0.4 + 0.8 * nearness);
                    if jagged(x * 7.0, seed) > -0.1 {
                        props::pine(
                            bitmap,
                            vec2(x, skyline(x) + 0.01),
                            height,
                            colour.lerp(palette.trees, 0.75 * nearness),
                        );
                    }
                }
            }
            bitmap.fill_below(&skyline, WATERLINE, &|at| {
                colour.lerp(palette.horizon, (0.35 - 0.2 * nearness) * ramp(level - 0.02, level + 0.08, at.y))
            });
        }
    }

    fn lake(&mut self) {
        let Self { bitmap, palette, layout, .. } = self;
        for y in bitmap.index(WATERLINE) + 1..bitmap.height {
            let depth = bitmap.centre(0, y).y - WATERLINE;
            // Squashed, so that the summits fit in the lake.
            let mirrored = bitmap.index(WATERLINE - 1.5 * depth);
            // Ripples grow and spread out as they come nearer.
            let sway = (0.003 + 0.07 * depth) * noise(vec2(depth.sqrt() * 110.0, 0.0));
            let murk = 0.35 + 0.5 * ramp(0.0, 1.0 - WATERLINE, depth);
            for x in 0..bitmap.width {
                let reflection = bitmap.get(bitmap.index(bitmap.centre(x, y).x + sway), mirrored);
                bitmap.set(x, y, reflection.lerp(palette.water, murk));
            }
        }
        bitmap.stroke(vec2(0.0, WATERLINE), vec2(1.0, WATERLINE), 0.0016, palette.horizon, 0.8);
        for glint in 0..13 {
            let nearness = (glint + 1) as f32 / 13.0;
            let at =
                vec2(layout.sun.x + 0.06 * (random(glint, 4) - 0.5), WATERLINE + nearness * (0.15 + 0.12 * nearness));
            let half = vec2(0.012 + 0.06 * random(glint, 5) * (0.4 + 0.6 * nearness), 0.0);
            bitmap.stroke(at - half, at + half, 0.0014 + 0.002 * nearness, palette.sun, 0.9 - 0.5 * nearness);
        }
        props::boat(bitmap, vec2(0.48, 0.86), 0.135, palette);
    }

    fn near_shore(&mut self) {
        const PINES: &[(f32, f32)] = &[(0.715, 0.15), (0.785, 0.27), (0.975, 0.33), (0.885, 0.44)];
        const CACTI: &[(f32, f32)] = &[(0.75, 0.2), (0.885, 0.38)];
        let seed = self.seed(60) as f32;
        let Self { bitmap, palette, theme, .. } = self;
        let bank = |x: f32| 0.885 + 0.5 * (1.0 - x) * (1.0 - x) + 0.02 * noise(vec2(x * 9.0, seed));
        bitmap.fill_below(&bank, 1.0, &|_| palette.hills.lerp(palette.trees, 0.3));
        let is_desert = *theme == Theme::Desert;
        let plant = if is_desert { props::cactus } else { props::pine };
        for &(x, height) in if is_desert { CACTI } else { PINES } {
            plant(bitmap, vec2(x, bank(x) + 0.045), height, palette.trees.lerp(palette.hills, 0.44 - height));
        }
        bitmap.fill_below(&|x| bank(x + 0.06) + 0.05, 1.0, &|_| palette.trees);
    }
}
