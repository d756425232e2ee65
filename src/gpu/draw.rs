//! One frame, from the first clear to the last draw call. It creates nothing and asks GL nothing.

use glow::HasContext;

use super::{Current, Gpu, Handles, names};
use crate::frame::{Draw, Frame, GlslType};
use crate::scene::{Clear, ClearChoice};

impl Gpu {
    /// The frame must be the one last prepared.
    pub fn draw(&mut self, frame: &Frame, with_overlays: bool) {
        let blank = Clear::from(ClearChoice::All([0.0; 4]));
        let targets = (0..frame.textures.len()).filter(|&index| self.frame_textures[index].target.is_some());
        let (gl, current) = (&self.gl, &mut self.current);
        unsafe {
            let begin = |target: Option<usize>| match target {
                Some(index) => self.frame_textures[index].begin_drawing(gl, frame.textures[index].size),
                None => gl.bind_framebuffer(glow::FRAMEBUFFER, None),
            };
            let end = |target: Option<usize>| {
                target.inspect(|&index| self.frame_textures[index].end_drawing(gl, &frame.textures[index]));
            };

            // A frame inherits nothing from the one before.
            for target in targets.map(Some).chain([None]) {
                begin(target);
                current.clear(gl, &blank, None);
                end(target);
            }

            let mut handles = self.frame_draws.iter();
            for pass in &frame.passes {
                begin(pass.target);
                current.clear(gl, &pass.clear, Some(pass.viewport.pixels));
                let mut previous: Option<&Draw> = None;
                for (draw, handles) in pass.draws.iter().zip(&mut handles) {
                    if draw.is_overlay && !with_overlays {
                        continue;
                    }
                    if !previous.is_some_and(|previous| draw.reads_as(previous)) {
                        gl.use_program(Some(handles.program.handle));
                        current.feed(gl, draw, handles, self.instances);
                        for (unit, sampler) in (0..).zip(&draw.samplers) {
                            let texture = sampler.texture.map(|index| self.frame_textures[index].handle);
                            gl.active_texture(glow::TEXTURE0 + unit);
                            gl.bind_texture(names::texture_binding(sampler.is_cube), texture);
                        }
                    }
                    current.set_state(gl, &draw.state);
                    current.set_areas(gl, draw.viewport.pixels, draw.scissor.map(|area| area.pixels));
                    submit(gl, draw, handles);
                    previous = Some(draw);
                }
                end(pass.target);
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        }
    }
}

unsafe fn submit(gl: &glow::Context, draw: &Draw, handles: &Handles) {
    let (mode, first, count) = (names::mode(draw.mode), draw.range.start as i32, draw.range.len() as i32);
    // An index buffer's offset counts bytes.
    let indexed = draw
        .indices
        .as_ref()
        .map(|indices| (names::component(indices.component), first * indices.component.bytes() as i32));
    handles.program.set_shared_uniforms(gl, &draw.uniforms);
    if draw.instanced {
        let instances = draw.copies.rows() as i32;
        return match indexed {
            Some((kind, offset)) => gl.draw_elements_instanced(mode, count, kind, offset, instances),
            None => gl.draw_arrays_instanced(mode, first, count, instances),
        };
    }
    for copy in 0..draw.copies.rows() {
        handles.program.set_copy_uniforms(gl, &draw.copies, copy);
        match indexed {
            Some((kind, offset)) => gl.draw_elements(mode, count, kind, offset),
            None => gl.draw_arrays(mode, first, count),
        }
    }
}

impl Current {
    /// Points the program's attributes at their buffers. The rest are switched off, and read (0, 0, 0, 1).
    unsafe fn feed(&mut self, gl: &glow::Context, draw: &Draw, handles: &Handles, instances: glow::Buffer) {
        let locations = &handles.program.attribute_locations;
        let mut unused = self.enabled;
        let mut enable = |location: u32, divisor: u32| {
            let bit = 1 << location;
            if self.enabled & bit == 0 {
                gl.enable_vertex_attrib_array(location);
            }
            // Setting a divisor needs an extension, which a draw without one may lack.
            if divisor > 0 || self.divided & bit != 0 {
                gl.vertex_attrib_divisor(location, divisor);
            }
            self.divided = if divisor > 0 { self.divided | bit } else { self.divided & !bit };
            self.enabled |= bit;
            unused &= !bit;
        };

        for (feed, &buffer) in draw.feeds.iter().zip(&handles.vertices) {
            let (location, layout) = (locations[feed.input], feed.layout);
            let (size, stride, offset) = (layout.size as i32, layout.stride as i32, layout.offset as i32);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.vertex_attrib_pointer_f32(
                location,
                size,
                names::component(layout.component),
                layout.normalized,
                stride,
                offset,
            );
            enable(location, layout.divisor);
        }
        if draw.instanced {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(instances));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&draw.copies.numbers), glow::STREAM_DRAW);
            let bytes = |floats: usize| (floats * size_of::<f32>()) as i32;
            for slot in &draw.copies.slots {
                // A matrix takes a location for each of its columns.
                let kind = draw.inputs.attributes[slot.input].kind;
                let size = if let GlslType::Matrix(size) = kind { size.into() } else { kind.numbers() };
                for (location, start) in (locations[slot.input]..).zip(slot.columns.clone().step_by(size)) {
                    let (stride, offset) = (bytes(draw.copies.width()), bytes(start));
                    gl.vertex_attrib_pointer_f32(location, size as i32, glow::FLOAT, false, stride, offset);
                    enable(location, 1);
                }
            }
        }
        (0..u64::BITS)
            .filter(|bit| unused >> bit & 1 == 1)
            .for_each(|location| gl.disable_vertex_attrib_array(location));
        self.enabled &= !unused;
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, handles.indices);
    }
}
