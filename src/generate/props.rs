//! The small things in a landscape. Positions and sizes are in picture space, y down.

use glam::{Vec2, vec2};

use super::bitmap::{Bitmap, Colour};
use super::palette::Palette;

pub(super) fn circle(bitmap: &mut Bitmap, centre: Vec2, radius: f32, colour: Colour, opacity: f32) {
    bitmap.fill(centre, Vec2::splat(radius), colour, opacity, &|at| at.length() - radius);
}

pub(super) fn crescent(bitmap: &mut Bitmap, centre: Vec2, radius: f32, colour: Colour) {
    let shadow = vec2(0.45, -0.25) * radius;
    bitmap.fill(centre, Vec2::splat(radius), colour, 1.0, &|at| {
        (at.length() - radius).max(0.85 * radius - at.distance(shadow))
    });
}

/// Round puffs on a flat base. A negative `width` mirrors it.
pub(super) fn cloud(bitmap: &mut Bitmap, base: Vec2, width: f32, colour: Colour) {
    const PUFFS: [(Vec2, f32); 5] = [
        (vec2(-0.39, 0.02), 0.11),
        (vec2(-0.23, -0.04), 0.14),
        (vec2(0.0, -0.11), 0.18),
        (vec2(0.21, -0.02), 0.14),
        (vec2(0.38, 0.04), 0.12),
    ];
    let scale = width.abs();
    bitmap.fill(base, vec2(0.5, 0.3) * scale, colour, 0.9, &|at| {
        let at = vec2(at.x / width, at.y / scale);
        PUFFS.iter().fold(f32::MAX, |nearest, &(centre, radius)| nearest.min(at.distance(centre) - radius)).max(at.y)
            * scale
    });
}

pub(super) fn bird(bitmap: &mut Bitmap, centre: Vec2, span: f32, colour: Colour) {
    bitmap.fill(centre, Vec2::splat(span / 2.0), colour, 0.85, &|at| {
        let outward = at.x.abs() / (span / 2.0);
        let wing = span * outward * (0.42 * outward - 0.58) + 0.15 * at.x;
        (at.y - wing).abs() - 0.07 * span * (1.0 - outward * outward)
    });
}

pub(super) fn pine(bitmap: &mut Bitmap, foot: Vec2, height: f32, colour: Colour) {
    const TIERS: i32 = 7;
    let tier_height = 0.88 * height / TIERS as f32;
    bitmap.fill(foot - vec2(0.0, height / 2.0), vec2(0.22, 0.5) * height, colour, 1.0, &|at| {
        let across = at.x.abs();
        // In tiers from the tip. The boughs droop away from the trunk.
        let level = (at.y + height / 2.0 - 0.2 * across) / tier_height;
        let mut nearest = f32::MAX;
        for tier in (level as i32 - 1).max(0)..level as i32 + 2 {
            let (rank, down) = (tier as f32, level - tier as f32);
            let side = 0.85 * (across - height * (0.017 * rank + (0.045 + 0.007 * rank) * down));
            let trunk = across - 0.016 * height;
            nearest = nearest.min(if tier < TIERS { side.max((down - 1.0) * tier_height) } else { trunk });
        }
        nearest
    });
}

pub(super) fn cactus(bitmap: &mut Bitmap, foot: Vec2, height: f32, colour: Colour) {
    const LIMBS: [(Vec2, Vec2, f32); 5] = [
        (vec2(0.0, 0.0), vec2(0.0, -0.8), 0.05),
        (vec2(0.0, -0.3), vec2(-0.14, -0.33), 0.036),
        (vec2(-0.14, -0.33), vec2(-0.15, -0.56), 0.036),
        (vec2(0.0, -0.42), vec2(0.14, -0.45), 0.036),
        (vec2(0.14, -0.45), vec2(0.15, -0.66), 0.036),
    ];
    for &(from, to, radius) in &LIMBS {
        bitmap.stroke(foot + from * height, foot + to * height, radius * height, colour, 1.0);
    }
}

/// Sailing to the right, above its own reflection.
pub(super) fn boat(bitmap: &mut Bitmap, waterline: Vec2, height: f32, palette: &Palette) {
    for &(up, opacity) in &[(0.7 * height, 0.22), (-height, 1.0)] {
        // Boat space: the waterline is at 0 and the masthead at y = 1.
        let mut part = |colour: Colour, distance: fn(Vec2) -> f32| {
            bitmap.fill(waterline + vec2(0.0, up / 2.0), Vec2::splat(height / 2.0), colour, opacity, &|at| {
                distance(vec2(at.x / height, at.y / up + 0.5)) * height
            });
        };
        part(palette.snow.lerp(Colour::ONE, 0.5), |at| (-at.x - 0.44 * (1.0 - at.y * at.y)).max(at.x).max(0.16 - at.y));
        part(palette.accent, |at| (at.x - 0.03 - 0.46 * (0.88 - at.y)).max(0.03 - at.x).max(0.16 - at.y));
        part(palette.trees, |at| (0.7 * (at.x.abs() - 0.34 - at.y)).max(at.y - 0.115).max(-at.y));
    }
}
