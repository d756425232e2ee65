//! Where a scene's handles fall on the canvas, and the edit that dragging one makes.
//! Canvas positions are fractions of its width and height, from the top left.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Frame, Orbit};
use crate::scene::{Document, Handle, Json, Moment, Scalar};

#[derive(Serialize, JsonSchema)]
pub struct HandleView<'a> {
    /// Its place in the scene's `handles`.
    pub index: u32,
    pub label: &'a str,
    pub x: f64,
    pub y: f64,
    pub rgb: Option<Vec<f64>>,
}

impl Frame {
    /// The handles in front of the camera.
    pub fn handles<'a>(&self, document: &'a Document, seconds: f64, orbit: &Orbit) -> Vec<HandleView<'a>> {
        let to_canvas = self.world_to_canvas(orbit);
        let view = |(index, handle): (u32, &'a Handle)| {
            let clip = to_canvas? * self.place(document, handle, seconds)?.extend(1.0);
            let rgb = handle.color.as_ref().and_then(|pointer| document.color_at(pointer));
            let (x, y) = (f64::from(clip.x / clip.w), f64::from(clip.y / clip.w));
            (clip.w > 0.0 && document.holds(&handle.when)).then_some(HandleView {
                index,
                label: &handle.label,
                x,
                y,
                rgb,
            })
        };
        (0..).zip(&document.scene.handles).filter_map(view).collect()
    }

    /// A point moves parallel to the screen, and a direction swings around the camera's target.
    pub fn drag_patch(&self, document: &Document, index: usize, to: Vec2, seconds: f64, orbit: &Orbit) -> Option<Json> {
        let handle = document.scene.handles.get(index)?;
        let (to_canvas, from) = (self.world_to_canvas(orbit)?, self.place(document, handle, seconds)?);
        let depth = to_canvas.project_point3(from).z;
        let to_world = to_canvas.inverse();
        let under_pointer = to_world.project_point3(to.extend(depth));
        let change = match handle.distance {
            None => {
                let [least, most] = handle.within.unwrap_or([[f32::MIN; 3], [f32::MAX; 3]]);
                under_pointer.max(least.into()).min(most.into()) - from
            }
            Some(distance) => {
                let centre = self.cameras[0].target;
                let along = (under_pointer - to_world.project_point3(to.extend(-1.0))).normalize();
                let nearest = (under_pointer - centre).reject_from_normalized(along);
                let half_chord = (distance * distance - nearest.length_squared()).max(0.0).sqrt();
                let side = if (from - centre).dot(along) > 0.3 * distance { 1.0 } else { -1.0 };
                -(nearest + along * half_chord * side).normalize() - vector(document, handle.at.first()?, seconds)?
            }
        };
        change.is_finite().then(|| document.numbers_patch(&shifted(document, handle, change)))
    }

    fn place(&self, document: &Document, handle: &Handle, seconds: f64) -> Option<Vec3> {
        let vector = vector(document, handle.at.first()?, seconds)?;
        match handle.distance {
            Some(distance) => Some(self.cameras[0].target - vector.try_normalize()? * distance),
            None => Some(vector),
        }
    }

    fn world_to_canvas(&self, orbit: &Orbit) -> Option<Mat4> {
        let [x, y, width, height] = self.home(0)?.viewport.region;
        let half = Vec3::new(width, -height, 2.0) / 2.0;
        let centre = Vec2::new(x, 1.0 - y) + half.xy();
        Some(
            Mat4::from_translation(centre.extend(0.0))
                * Mat4::from_scale(half)
                * self.matrices(0, orbit).view_projection,
        )
    }
}

fn vector(document: &Document, pointer: &str, seconds: f64) -> Option<Vec3> {
    let scalars: Vec<Scalar> = document.json.at(pointer)?.read().ok()?;
    let [x, y, z, ..] = &scalars[..] else { return None };
    let moment = Moment { seconds, ..Moment::default() };
    Some(Vec3::new(x.at(&moment), y.at(&moment), z.at(&moment)))
}

/// A component that moves is shifted whole, by both ends of its motion.
fn shifted(document: &Document, handle: &Handle, change: Vec3) -> Vec<(String, f64)> {
    let mut numbers = Vec::new();
    for pointer in &handle.at {
        for axis in 0..3 {
            for end in ["", "/sine/from", "/sine/to", "/linear/from", "/linear/to"] {
                let place = format!("{pointer}/{axis}{end}");
                if let Some(number) = document.json.at(&place).and_then(Json::as_number) {
                    numbers.push((place, ((number + f64::from(change[axis])) * 1000.0).round() / 1000.0));
                }
            }
        }
    }
    numbers
}
