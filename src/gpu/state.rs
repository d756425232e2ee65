//! Fixed-function state and clears.

use glow::HasContext;

use super::{Current, names};
use crate::scene::{Clear, State};

unsafe fn switch(gl: &glow::Context, capability: u32, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

impl Current {
    pub(super) unsafe fn set_state(&mut self, gl: &glow::Context, state: &State) {
        if self.state.replace(*state).as_ref() == Some(state) {
            return;
        }
        let culled = names::culled_faces(state.cull);
        switch(gl, glow::CULL_FACE, culled.is_some());
        culled.inspect(|&faces| gl.cull_face(faces));
        gl.front_face(names::winding(state.front_face));

        switch(gl, glow::POLYGON_OFFSET_FILL, state.polygon_offset.is_some());
        state.polygon_offset.inspect(|offset| gl.polygon_offset(offset.factor, offset.units));

        switch(gl, glow::STENCIL_TEST, state.stencil.is_some());
        if let Some(stencil) = state.stencil {
            let [fail, depth_fail, pass] = [stencil.fail, stencil.depth_fail, stencil.pass].map(names::stencil_op);
            gl.stencil_func(names::comparison(stencil.func), stencil.reference.into(), stencil.mask.into());
            gl.stencil_op(fail, depth_fail, pass);
            gl.stencil_mask(stencil.write_mask.into());
        }

        switch(gl, glow::DEPTH_TEST, state.depth_func.is_some());
        state.depth_func.inspect(|&func| gl.depth_func(names::comparison(func)));
        gl.depth_mask(state.depth_mask);

        switch(gl, glow::BLEND, state.blend.is_some());
        if let Some(blend) = state.blend {
            let factors =
                [blend.src, blend.dst, blend.src_alpha.unwrap_or(blend.src), blend.dst_alpha.unwrap_or(blend.dst)];
            let ([src, dst, src_alpha, dst_alpha], [red, green, blue, alpha]) =
                (factors.map(names::blend_factor), blend.color);
            gl.blend_func_separate(src, dst, src_alpha, dst_alpha);
            gl.blend_equation(names::blend_equation(blend.equation));
            gl.blend_color(red, green, blue, alpha);
        }

        let [red, green, blue, alpha] = state.color_mask;
        gl.color_mask(red, green, blue, alpha);
    }

    pub(super) unsafe fn set_areas(&mut self, gl: &glow::Context, viewport: [i32; 4], scissor: Option<[i32; 4]>) {
        if self.viewport.replace(viewport) != Some(viewport) {
            gl.viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        }
        self.set_scissor(gl, scissor);
    }

    unsafe fn set_scissor(&mut self, gl: &glow::Context, scissor: Option<[i32; 4]>) {
        if std::mem::replace(&mut self.scissor, scissor) != scissor {
            switch(gl, glow::SCISSOR_TEST, scissor.is_some());
            scissor.inspect(|&[x, y, width, height]| gl.scissor(x, y, width, height));
        }
    }

    /// A clear ignores the viewport, but obeys the scissor box and the write masks.
    pub(super) unsafe fn clear(&mut self, gl: &glow::Context, clear: &Clear, area: Option<[i32; 4]>) {
        let mut buffers = 0;
        if let Some([red, green, blue, alpha]) = clear.color {
            gl.color_mask(true, true, true, true);
            gl.clear_color(red, green, blue, alpha);
            buffers |= glow::COLOR_BUFFER_BIT;
        }
        if let Some(depth) = clear.depth {
            gl.depth_mask(true);
            gl.clear_depth_f32(depth);
            buffers |= glow::DEPTH_BUFFER_BIT;
        }
        if let Some(stencil) = clear.stencil {
            gl.stencil_mask(0xff);
            gl.clear_stencil(stencil.into());
            buffers |= glow::STENCIL_BUFFER_BIT;
        }
        if buffers != 0 {
            self.state = None;
            self.set_scissor(gl, area);
            gl.clear(buffers);
        }
    }
}
