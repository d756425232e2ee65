//! Wireframe, vertex numbers, normals and axes, as extra draws.
//!
//! Each runs the scene's own vertex shader over geometry derived from the mesh, so it lands where the shape
//! really is, whatever that shader does.

mod figures;

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use super::bind::Request;
use super::mesh::Mesh;
use super::{Cache, Device, Draw, Frame, Texture, texture};
use crate::generate;
use crate::scene::{
    self, Blend, BlendFactor, Builtin, BuiltinChoice, Comparison, Json, Named, Pattern, PatternKind, Program, Scalar,
    Scene, State, Text, Uniform, Value,
};
use figures::Figure;

const WRAPPER: &str = include_str!("../../../shaders/overlay/wrapper.vert");
const AXES: &str = include_str!("../../../shaders/overlay/axes.vert");
const LINE: &str = include_str!("../../../shaders/overlay/line.frag");
const LABEL: &str = include_str!("../../../shaders/overlay/label.frag");

type Rgb = [f32; 3];
const WHITE: Rgb = [1.0; 3];
const INK: Rgb = [0.04, 0.05, 0.08];
const NORMALS: Rgb = [0.3, 0.95, 1.0];
const AXIS_COLORS: [Rgb; 3] = [[1.0, 0.36, 0.36], [0.4, 0.9, 0.4], [0.42, 0.62, 1.0]];

/// With more line ends than this, outlines and thickness would cost too much and blot out the shape.
const MOST_FOR_BOLD_LINES: u64 = 3000;
const MOST_COPIES_WITH_NORMALS: u32 = 100;
/// A pass with more draws gets plain lines, and normals and numbers on only this many.
const MOST_DRAWS: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Overlays {
    pub wireframe: bool,
    pub numbers: bool,
    pub normals: bool,
    pub axes: bool,
    /// Drawing-buffer pixels to a CSS pixel.
    #[serde(skip)]
    pub pixel_ratio: f32,
}

#[derive(Default)]
pub struct OverlayCache {
    meshes: Cache<(Figure, Mesh, Range<u32>), Mesh>,
    lettering: Option<Texture>,
}

pub struct Overlayer<'a> {
    shown: &'a Overlays,
    cache: &'a mut OverlayCache,
}

impl<'a> Overlayer<'a> {
    pub fn new(shown: &'a Overlays, cache: &'a mut OverlayCache) -> Self {
        Self { shown, cache }
    }

    /// What to draw after a pass's `shapes`.
    pub fn draws(
        &mut self,
        scene: &Scene,
        shapes: &[Request],
        frame: &mut Frame,
        device: &mut dyn Device,
    ) -> Vec<Draw> {
        let Overlays { wireframe, numbers, normals, axes, pixel_ratio } = *self.shown;
        let Some(first) = shapes.first() else { return Vec::new() };
        if (numbers || axes) && frame.textures.len() == scene.textures.0.len() {
            frame.textures.push(self.cache.lettering.get_or_insert_with(lettering).clone());
        }
        let mut pen =
            Pen { scene, frame, device, pixel_ratio, is_crowded: shapes.len() > MOST_DRAWS, draws: Vec::new() };
        let mut figure = |figure: Figure, shape: &Request| {
            let key = (figure, shape.mesh.clone(), shape.range.clone());
            self.cache.meshes.get_or_make(&key, || figure.of(&shape.mesh, &shape.range)).clone()
        };
        for (index, shape) in shapes.iter().enumerate() {
            if wireframe {
                pen.lines(shape, &figure(Figure::Edges, shape), WHITE, u32::MAX);
            }
            if normals && index < MOST_DRAWS {
                pen.lines(shape, &figure(Figure::Normals, shape), NORMALS, MOST_COPIES_WITH_NORMALS);
            }
        }
        if axes && let Ok(draw) = blank_draw() {
            // Long enough to leave the shape, and short enough that the letters are in view.
            let length = (1.3 * pen.frame.radius).min(0.41 * pen.frame.cameras[0].extent());
            let program = Program { vertex: Text(AXES.into()), ..first.program.clone() };
            let request = Request { draw: &draw, program, ..first.clone() };
            for (axis, color) in AXIS_COLORS.into_iter().enumerate() {
                pen.lines(&request, &figures::axis(axis, length), color, 1);
                pen.labels(&request, &figures::axis_label(axis, length), color);
            }
        }
        if numbers {
            shapes.iter().take(MOST_DRAWS).for_each(|shape| pen.labels(shape, &figure(Figure::Numbers, shape), WHITE));
        }
        pen.draws
    }

    pub fn finish(self) {
        self.cache.meshes.sweep(|_| ());
    }
}

fn blank_draw() -> Result<scene::Draw, scene::SceneError> {
    Json::object(vec![("program".into(), Json::text("")), ("mesh".into(), Json::text(""))]).read()
}

fn lettering() -> Texture {
    let (layout, bitmaps) = texture::share(generate::texels(&Pattern::new(PatternKind::Glyphs, 256)));
    let min_filter = scene::MinFilter::LinearMipmapNearest;
    Texture::new(&scene::Texture { flip_y: false, mipmaps: true, min_filter, ..Default::default() }, layout, bitmaps)
}

struct Pen<'a> {
    scene: &'a Scene,
    frame: &'a Frame,
    device: &'a mut dyn Device,
    pixel_ratio: f32,
    is_crowded: bool,
    draws: Vec<Draw>,
}

#[derive(Clone, Copy)]
struct Stroke {
    fragment: &'static str,
    color: Rgb,
    alpha: f32,
    /// CSS pixels.
    shift: [f32; 2],
    /// Toward the eye, as far as this many CSS pixels span, to win against the surface underneath.
    lift: f32,
    depth_func: Comparison,
    most_copies: u32,
}

impl Pen<'_> {
    /// GL lines are one pixel wide, so an outline and a thicker core are the same lines drawn again, shifted.
    fn lines(&mut self, shape: &Request, mesh: &Mesh, color: Rgb, most_copies: u32) {
        let depth_func = Comparison::Lequal;
        let core = Stroke { fragment: LINE, color, alpha: 1.0, shift: [0.0; 2], lift: 6.0, depth_func, most_copies };
        let ends = u64::from(mesh.corner_count()) * u64::from(shape.draw.copies().min(most_copies));
        if self.is_crowded || ends > MOST_FOR_BOLD_LINES {
            return self.stroke(shape, mesh, Stroke { alpha: 0.55, lift: 3.0, ..core });
        }
        self.stroke(shape, mesh, Stroke { alpha: 0.3, depth_func: Comparison::Greater, ..core });
        let around = |by: f32| [[by, 0.0], [-by, 0.0], [0.0, by], [0.0, -by]];
        for shift in around(1.0) {
            self.stroke(shape, mesh, Stroke { color: INK, alpha: 0.45, shift, ..core });
        }
        for shift in around(0.15 * self.pixel_ratio.min(3.0)) {
            self.stroke(shape, mesh, Stroke { shift, ..core });
        }
    }

    fn labels(&mut self, shape: &Request, mesh: &Mesh, color: Rgb) {
        let depth_func = Comparison::Lequal;
        let stroke =
            Stroke { fragment: LABEL, color, alpha: 1.0, shift: [0.0; 2], lift: 40.0, depth_func, most_copies: 1 };
        self.stroke(shape, mesh, stroke);
    }

    fn stroke(&mut self, shape: &Request, mesh: &Mesh, stroke: Stroke) {
        let program = Program { vertex: wrapped(&shape.program.vertex.0), fragment: Text(stroke.fragment.into()) };
        let Ok(inputs) = self.device.link(&program) else { return };
        let request = Request { program, mesh: mesh.clone(), range: 0..mesh.corner_count(), ..*shape };
        let Ok(mut draw) = request.bind(self.scene, &self.frame.textures, inputs, &self.uniforms(stroke)) else {
            return;
        };
        draw.copies.truncate(stroke.most_copies);
        draw.is_overlay = true;
        draw.state = State {
            cull: scene::Cull::None,
            depth_func: Some(stroke.depth_func),
            depth_mask: false,
            stencil: None,
            blend: Some(Blend::new(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha)),
            color_mask: [true; 4],
            ..draw.state
        };
        if !draw.range.is_empty() && super::rules::draw(self.device, &draw, None).is_ok() {
            self.draws.push(draw);
        }
    }

    fn uniforms(&self, Stroke { color: [red, green, blue], alpha, shift, lift, .. }: Stroke) -> Named<Uniform> {
        let list = |numbers: &[f32]| Uniform::Value(Value::List(numbers.iter().copied().map(Scalar::Number).collect()));
        let builtin = |builtin| Uniform::Builtin(BuiltinChoice { builtin, camera: None });
        let mut uniforms = Named::default();
        uniforms.push("glassbox_color", list(&[red, green, blue, alpha]));
        uniforms.push("glassbox_shift", list(&shift));
        uniforms.push("glassbox_lift", list(&[lift]));
        uniforms.push("glassbox_pixelRatio", list(&[self.pixel_ratio]));
        uniforms.push("glassbox_resolution", builtin(Builtin::Resolution));
        uniforms.push("glassbox_facingToView", builtin(Builtin::ViewNormalMatrix));
        uniforms.push("glassbox_projection", builtin(Builtin::Projection));
        uniforms.push("glassbox_viewProjection", builtin(Builtin::ViewProjection));
        uniforms.push("glassbox_lettering", Uniform::Texture("glassbox_lettering".into()));
        uniforms
    }
}

/// Renames the shader's `main`, for the wrapper to call. `#version` must come first, and 100 is the default anyway.
fn wrapped(vertex: &str) -> Text {
    let mut text = String::from("#define main glassbox_main\n");
    let is_version =
        |line: &str| line.trim_ascii().strip_prefix('#').is_some_and(|rest| rest.trim_ascii().starts_with("version"));
    vertex.split_inclusive('\n').filter(|line| !is_version(line)).for_each(|line| text.push_str(line));
    Text((text + "\n#undef main\n" + WRAPPER).into())
}
