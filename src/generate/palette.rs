//! The colours of each theme, shared by `landscape` and `sky`.

use super::bitmap::{Colour, ramp, rgb};
use crate::scene::Theme;

pub(super) struct Palette {
    pub zenith: Colour,
    pub mid_sky: Colour,
    pub horizon: Colour,
    pub sun: Colour,
    pub cloud: Colour,
    pub snow: Colour,
    pub lit_rock: Colour,
    pub shaded_rock: Colour,
    pub hills: Colour,
    pub trees: Colour,
    pub water: Colour,
    pub accent: Colour,
}

/// A row for each `Theme`, in order.
#[rustfmt::skip]
const THEMES: [[u32; 12]; 6] = [
    // zenith  mid sky   horizon   sun       cloud     snow      lit rock  shaded    hills     trees     water     accent
    [0x3d9be9, 0x92d3f5, 0xf4f8e4, 0xfff6c4, 0xffffff, 0xffffff, 0x9db9e6, 0x4f7cc9, 0x62bd6b, 0x14665c, 0x2aa7e0, 0xf2553d],
    [0x7f7fd0, 0xf5aebf, 0xffe6b8, 0xfffbe6, 0xffe4dc, 0xfff0e6, 0xe59cae, 0x9378bb, 0x7e6fb4, 0x38336e, 0x8a8fd6, 0xe8486b],
    [0x40215f, 0xdc4a63, 0xffb347, 0xffe9a0, 0xff9470, 0xffc590, 0xc44e68, 0x6f2c68, 0x61245a, 0x220f33, 0x4a2263, 0xffc24a],
    [0x0a1236, 0x1b3672, 0x4487ad, 0xf5f3dc, 0x41639e, 0xcfe3f7, 0x4a6fa8, 0x223c74, 0x173a5e, 0x06142a, 0x0d2450, 0xffc861],
    [0x1e9ba8, 0x9cd8c4, 0xffe5a6, 0xfffbe0, 0xfff4dc, 0xffbf80, 0xef8a4c, 0xac4638, 0xe89c4e, 0x5e2c2c, 0x1a9a9e, 0xd6382e],
    [0x5f83b3, 0xb3cde6, 0xfbeee8, 0xfffdf2, 0xffffff, 0xffffff, 0x8ba1c4, 0x4a679a, 0xe9f2fb, 0x2b4c60, 0x7fabcc, 0xd92f3c],
];

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let [zenith, mid_sky, horizon, sun, cloud, snow, lit_rock, shaded_rock, hills, trees, water, accent] =
            THEMES[theme as usize].map(rgb);
        Self { zenith, mid_sky, horizon, sun, cloud, snow, lit_rock, shaded_rock, hills, trees, water, accent }
    }

    /// The clear sky, from the horizon at 0 to the zenith at 1.
    pub fn sky(&self, height: f32) -> Colour {
        let t = ramp(0.0, 1.0, height);
        self.horizon.lerp(self.mid_sky, (2.0 * t).min(1.0)).lerp(self.zenith, ramp(0.35, 1.0, t))
    }
}
