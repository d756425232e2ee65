//! One mountain, lit from the left, in the landscape's picture space (y down). The sky borrows it for its horizon.

use glam::Vec2;

use super::bitmap::{Colour, ramp};
use super::noise::jagged;
use super::palette::Palette;
use crate::scene::Theme;

/// The y of the lake's far shore.
pub(super) const WATERLINE: f32 = 0.69;

pub(super) struct Mountain {
    pub summit: Vec2,
    pub seed: i32,
    pub theme: Theme,
}

impl Mountain {
    /// The y of the outline at `x`.
    pub fn skyline(&self, x: f32) -> f32 {
        let across = x - self.summit.x;
        let out = across.abs();
        let crags = 0.04 * jagged(across * 15.0, self.seed) + 0.012 * jagged(across * 47.0, self.seed);
        let steepness = match self.theme {
            Theme::Desert => {
                // A mesa: a flat top, a cliff, then scree.
                let past_rim = out - 0.45 * (0.56 - self.summit.y);
                return self.summit.y + 0.2 * crags + 0.09 * ramp(0.0, 0.016, past_rim) + 0.6 * past_rim.max(0.0);
            }
            Theme::Dawn | Theme::Dusk => 0.8,
            Theme::Day => 1.05,
            Theme::Night => 1.2,
            Theme::Winter => 1.4,
        };
        self.summit.y + steepness * out * (1.0 - 0.45 * out) + crags * ramp(0.0, 0.08, out)
    }

    /// Edges are blurred over `texel`.
    pub fn colour(&self, at: Vec2, texel: f32, palette: &Palette) -> Colour {
        let [across, depth] = (at - self.summit).into();
        // The spur that zigzags down from the summit divides the sunny side from the shaded one.
        let spur = 0.12 * depth + 0.5 * depth.min(0.16) * jagged(at.y * 26.0, self.seed + 1);
        let lit = ramp(texel, -texel, 1.4 * (across - spur));
        // The snow reaches lowest straight below the summit.
        let snow_above = |line: f32| {
            ramp(texel, -texel, at.y - line + 0.25 * across.abs() - 0.06 * jagged(across * 38.0, self.seed + 2))
        };
        let pale = match self.theme {
            // Bands of sandstone.
            Theme::Desert => 0.35 * ramp(-0.05, 0.3, jagged(at.y * 75.0, 0)),
            Theme::Winter => snow_above(0.51),
            _ => snow_above(0.43),
        };
        let rock = palette.shaded_rock.lerp(palette.lit_rock, lit);
        rock.lerp(palette.snow, pale * (0.55 + 0.45 * lit)).lerp(palette.horizon, 0.45 * ramp(0.42, WATERLINE, at.y))
    }
}
