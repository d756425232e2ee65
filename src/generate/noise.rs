//! Repeatable randomness: integer hashing, so that every machine makes the same textures.

use glam::Vec2;

/// A number in 0..1 for each point of the integer lattice.
pub(super) fn random(x: i32, y: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// The lattice cell that holds `value`, and how far into it `value` is, from 0 to 1 inclusive.
pub(super) fn split(value: f32) -> (i32, f32) {
    // An f32 this large has no fraction, so adding it rounds, and leaves the integer in the low bits.
    // That is much faster than `floor` and a saturating cast.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = value - 0.5 + ROUNDER;
    (rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32, value - (rounded - ROUNDER))
}

fn mix(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Straight lines between random heights in -0.5..0.5, one at each whole `x`.
pub(super) fn jagged(x: f32, seed: i32) -> f32 {
    let (cell, t) = split(x);
    mix(random(cell, seed), random(cell + 1, seed), t) - 0.5
}

/// Smooth value noise in -0.5..0.5, with features one unit across.
pub(super) fn noise(at: Vec2) -> f32 {
    let ((x, s), (y, t)) = (split(at.x), split(at.y));
    let (s, t) = (s * s * (3.0 - 2.0 * s), t * t * (3.0 - 2.0 * t));
    mix(mix(random(x, y), random(x + 1, y), s), mix(random(x, y + 1), random(x + 1, y + 1), s), t) - 0.5
}

/// Layers of noise, each about twice as fine and half as strong as the last.
pub(super) fn fractal(mut at: Vec2, octaves: u32) -> f32 {
    let (mut sum, mut strength) = (0.0, 1.0);
    for _ in 0..octaves {
        sum += strength * noise(at);
        strength /= 2.0;
        // Turning each layer hides the lattice.
        at = Vec2::new(1.8, 1.2).rotate(at);
    }
    sum
}
