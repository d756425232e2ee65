//! Frames without a GPU.

use std::rc::Rc;

use glassbox::frame::{Assets, Device, Frame, GlslType, Input, Inputs, Log, Orbit, Overlays};
use glassbox::scene::Program;
use serde_json::Value;

/// Takes a program's inputs from its plain declarations, such as `uniform vec3 name[2];`.
#[derive(Default)]
pub struct Declarations {
    pub lacks: &'static str,
}

impl Device for Declarations {
    fn link(&mut self, program: &Program) -> Result<Rc<Inputs>, Vec<Log>> {
        let mut inputs = Inputs::default();
        for line in program.vertex.0.lines().chain(program.fragment.0.lines()) {
            let words: Vec<_> = line.split([' ', ';', '[', ']']).filter(|word| !word.is_empty()).collect();
            let [storage @ ("attribute" | "uniform"), kind, name, ref rest @ ..] = words[..] else { continue };
            let size = kind.bytes().last().filter(u8::is_ascii_digit).map_or(1, |digit| digit - b'0');
            let kind = match kind {
                "sampler2D" => GlslType::Sampler2D,
                "samplerCube" => GlslType::SamplerCube,
                "mat2" | "mat3" | "mat4" => GlslType::Matrix(size),
                _ => GlslType::Float(size),
            };
            let count = rest.first().and_then(|count| count.parse().ok());
            let input = Input { name: name.into(), kind, count: count.unwrap_or(1), is_array: count.is_some() };
            if storage == "uniform" { &mut inputs.uniforms } else { &mut inputs.attributes }.push(input);
        }
        Ok(Rc::new(inputs))
    }

    fn supports(&self, extension: &str) -> bool {
        extension != self.lacks
    }
}

pub fn plan_on(scene: &Value, mut device: Declarations) -> Frame {
    let (document, mut assets) = (super::read(scene).unwrap(), Assets::default());
    let resources = assets.gather(&document.scene).unwrap();
    let mut frame = Frame::plan(&document.scene, &resources, &mut assets, &Overlays::default(), &mut device);
    frame.update(0.0, [200, 100], &Orbit::default());
    frame
}

pub fn plan(scene: &Value) -> Frame {
    plan_on(scene, Declarations::default())
}

/// The numbers that the first draw gives a uniform.
pub fn uniform(frame: &Frame, name: &str, copy: u32) -> Vec<f32> {
    let draw = &frame.passes[0].draws[0];
    let input = draw.inputs.uniforms.iter().position(|input| input.name == name).unwrap();
    let find = |(block, row): (&glassbox::frame::Block, u32)| {
        let slot = block.slots.iter().find(|slot| slot.input == input)?;
        Some(block.row(row)[slot.columns.clone()].to_vec())
    };
    [(&draw.uniforms, 0), (&draw.copies, copy)].into_iter().find_map(find).unwrap()
}

#[track_caller]
pub fn assert_near(actual: &[f32], wanted: &[f32]) {
    let is_near = actual.len() == wanted.len() && actual.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(is_near, "{actual:?} should be {wanted:?}");
}
