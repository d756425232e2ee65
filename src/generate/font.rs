//! A stroke font of digits and capitals, for lettering pictures and for the overlay's atlas.

use glam::{Vec2, vec2};

use super::bitmap::{Bitmap, Colour, distance_to_segment, rgb};

/// The atlas's characters, row by row from the top left.
pub const GLYPHS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Cells along a side of the atlas.
pub const GLYPH_GRID: u32 = 6;

/// A path for each of `GLYPHS`. Two digits are a point, x then y, from 00 at the top left to 88.
/// A space lifts the pen, and the point after `~` is the control point of a quadratic curve.
#[rustfmt::skip]
const PATHS: [&str; 36] = [
    "40~000305~0848~888583~8040", "125058", "02~0040~8082~83640888", "11~2040~8082~8434~8486~8848~1807",
    "500686 6368", "701014~2343~8385~8848~1807", "60~0005~0848~8886~8343~1305", "008038",
    "44~0402~0040~8082~8444~0406~0848~8886~8444", "28~8883~8040~0002~0545~7583",
    "084088 1676", "44~7472~7040000848~8886~844404", "81~7040~000305~0848~7887", "000838~888583~803000",
    "80000888 0464", "800008 0464", "81~7040~000305~0848~88858454", "0008 8088 0484", "1070 4048 1878",
    "7075~7838~1807", "0008 8005 3488", "101888", "0800458088", "08008880", "30~000206~083858~888682~805030",
    "080040~8082~854505", "30~000206~083858~888682~805030 4588", "080040~8082~844404 4488",
    "81~7040~0002~0344~8586~8848~1807", "0080 4048", "0005~0848~888580", "004880", "0028436880", "0088 8008",
    "004480 4448", "00800888",
];

// In cap heights.
const WIDTH: f32 = 0.6;
const STROKE_RADIUS: f32 = 0.062;
const OUTLINE: f32 = 0.05;
const ADVANCE: f32 = 0.78;

/// Line segments in cap heights, about the glyph's centre, y down.
struct Glyph(Vec<[Vec2; 2]>);

impl Glyph {
    fn new(path: &str) -> Self {
        const CURVE_STEPS: u32 = 6;
        let point = |x: u8, y: u8| {
            (vec2((x - b'0').into(), (y - b'0').into()) / 8.0 - 0.5) * (vec2(WIDTH, 1.0) - 2.0 * STROKE_RADIUS)
        };
        let mut segments = Vec::new();
        let mut pen = None;
        let mut rest = path.as_bytes();
        loop {
            (pen, rest) = match (pen, rest) {
                (_, [b' ', rest @ ..]) => (None, rest),
                (Some(start), [b'~', control_x, control_y, x, y, rest @ ..]) => {
                    let (control, end) = (point(*control_x, *control_y), point(*x, *y));
                    let mut from = start;
                    for step in 1..CURVE_STEPS + 1 {
                        let t = step as f32 / CURVE_STEPS as f32;
                        let to = Vec2::lerp(start, control, t).lerp(control.lerp(end, t), t);
                        segments.push([from, to]);
                        from = to;
                    }
                    (Some(end), rest)
                }
                (_, [x, y, rest @ ..]) => {
                    let end = point(*x, *y);
                    if let Some(start) = pen {
                        segments.push([start, end]);
                    }
                    (Some(end), rest)
                }
                _ => return Self(segments),
            };
        }
    }

    /// The distance to the edge of the ink, negative inside.
    fn distance(&self, at: Vec2) -> f32 {
        // Most of an atlas cell is empty, and need not visit the segments.
        let beyond_box = (at.abs() - vec2(WIDTH, 1.0) / 2.0).max_element();
        if beyond_box > 2.0 * OUTLINE {
            return beyond_box;
        }
        self.0.iter().fold(f32::MAX, |nearest, &[from, to]| nearest.min(distance_to_segment(at, from, to)))
            - STROKE_RADIUS
    }
}

pub(super) fn write(bitmap: &mut Bitmap, text: &str, top_left: Vec2, cap_height: f32, colour: Colour) {
    let reach = vec2(WIDTH, 1.0) * cap_height / 2.0;
    let mut centre = top_left + reach;
    for character in text.bytes() {
        if let Some(index) = GLYPHS.bytes().position(|glyph| glyph == character) {
            let glyph = Glyph::new(PATHS[index]);
            bitmap.fill(centre, reach, colour, 1.0, &|at| glyph.distance(at / cap_height) * cap_height);
        }
        centre.x += ADVANCE * cap_height;
    }
}

/// White glyphs with a dark outline, so that they read on any background.
pub(super) fn atlas(size: u32) -> Bitmap {
    const CELL: f32 = 1.0 / GLYPH_GRID as f32;
    const CAP_HEIGHT: f32 = 0.6 * CELL;
    const DARK: Colour = rgb(0x101218);
    let mut bitmap = Bitmap::white(size);
    let first_texel = |cell: u32| (cell * size + GLYPH_GRID / 2) / GLYPH_GRID;
    for (index, path) in (0..).zip(&PATHS) {
        let (glyph, column, row) = (Glyph::new(path), index % GLYPH_GRID, index / GLYPH_GRID);
        let centre = (vec2(column as f32, row as f32) + 0.5) * CELL;
        for y in first_texel(row)..first_texel(row + 1) {
            for x in first_texel(column)..first_texel(column + 1) {
                let distance = glyph.distance((bitmap.centre(x, y) - centre) / CAP_HEIGHT) * CAP_HEIGHT;
                bitmap.set(x, y, DARK.lerp(Colour::ONE, bitmap.coverage(distance)));
                bitmap.set_alpha(x, y, bitmap.coverage(distance - OUTLINE * CAP_HEIGHT));
            }
        }
    }
    bitmap
}
