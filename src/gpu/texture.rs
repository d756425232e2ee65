//! Textures, and the framebuffers of those that are drawn into.

use std::cell::Cell;

use glow::{HasContext, PixelUnpackData};
use web_sys::WebGlRenderingContext as WebGl;

use super::names;
use crate::frame::{self, Layout};
use crate::scene::Sampling;

pub struct Texture {
    pub handle: glow::Texture,
    binding: u32,
    sampling: Cell<Option<Sampling>>,
    pub target: Option<Target>,
}

pub struct Target {
    framebuffer: glow::Framebuffer,
    depth_stencil: Option<glow::Renderbuffer>,
    size: Cell<[u32; 2]>,
}

impl Texture {
    pub unsafe fn upload(gl: &glow::Context, wanted: &frame::Texture) -> Option<Self> {
        let content = &wanted.content;
        let binding = names::texture_binding(content.layout == Layout::Cube);
        let handle = gl.create_texture().ok()?;
        gl.bind_texture(binding, Some(handle));
        gl.pixel_store_bool(WebGl::UNPACK_FLIP_Y_WEBGL, content.flip_y);
        gl.pixel_store_bool(WebGl::UNPACK_PREMULTIPLY_ALPHA_WEBGL, content.premultiply_alpha);
        for (index, bitmap) in (0..).zip(&content.bitmaps) {
            let (face, level) = match content.layout {
                Layout::Cube => (glow::TEXTURE_CUBE_MAP_POSITIVE_X + index, 0),
                _ => (glow::TEXTURE_2D, index),
            };
            set_texels(gl, face, level, [bitmap.width, bitmap.height], Some(&bitmap.rgba));
        }
        let target = match content.layout {
            Layout::Target(_, settings) => Some(Target::attach(gl, handle, settings.depth)?),
            _ => None,
        };
        if wanted.gets_mipmaps() && target.is_none() {
            gl.generate_mipmap(binding);
        }
        Some(Self { handle, binding, sampling: Cell::new(None), target })
    }

    pub unsafe fn set_sampling(&self, gl: &glow::Context, sampling: Sampling) {
        if self.sampling.replace(Some(sampling)) == Some(sampling) {
            return;
        }
        gl.bind_texture(self.binding, Some(self.handle));
        let set = |parameter, value: u32| gl.tex_parameter_i32(self.binding, parameter, value as i32);
        set(glow::TEXTURE_MIN_FILTER, names::min_filter(sampling.min_filter));
        set(glow::TEXTURE_MAG_FILTER, names::mag_filter(sampling.mag_filter));
        set(glow::TEXTURE_WRAP_S, names::wrap(sampling.wrap[0]));
        set(glow::TEXTURE_WRAP_T, names::wrap(sampling.wrap[1]));
    }

    /// Directs drawing here, first making room if the size has changed.
    pub unsafe fn begin_drawing(&self, gl: &glow::Context, size: [u32; 2]) {
        let Some(target) = &self.target else { return };
        if target.size.replace(size) != size {
            gl.bind_texture(glow::TEXTURE_2D, Some(self.handle));
            set_texels(gl, glow::TEXTURE_2D, 0, size, None);
            if target.depth_stencil.is_some() {
                gl.bind_renderbuffer(glow::RENDERBUFFER, target.depth_stencil);
                gl.renderbuffer_storage(glow::RENDERBUFFER, glow::DEPTH_STENCIL, size[0] as i32, size[1] as i32);
            }
        }
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(target.framebuffer));
    }

    pub unsafe fn end_drawing(&self, gl: &glow::Context, wanted: &frame::Texture) {
        if wanted.gets_mipmaps() {
            gl.bind_texture(glow::TEXTURE_2D, Some(self.handle));
            gl.generate_mipmap(glow::TEXTURE_2D);
        }
    }

    pub unsafe fn delete(&self, gl: &glow::Context) {
        gl.delete_texture(self.handle);
        if let Some(target) = &self.target {
            gl.delete_framebuffer(target.framebuffer);
            target.depth_stencil.iter().for_each(|&buffer| gl.delete_renderbuffer(buffer));
        }
    }
}

impl Target {
    /// RGBA bytes, alone or with a depth and stencil buffer, is complete in every WebGL, so no status is read.
    unsafe fn attach(gl: &glow::Context, color: glow::Texture, with_depth: bool) -> Option<Self> {
        let framebuffer = gl.create_framebuffer().ok()?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(color), 0);
        let depth_stencil = if with_depth { Some(gl.create_renderbuffer().ok()?) } else { None };
        gl.bind_renderbuffer(glow::RENDERBUFFER, depth_stencil);
        gl.framebuffer_renderbuffer(
            glow::FRAMEBUFFER,
            glow::DEPTH_STENCIL_ATTACHMENT,
            glow::RENDERBUFFER,
            depth_stencil,
        );
        Some(Self { framebuffer, depth_stencil, size: Cell::new([0; 2]) })
    }
}

unsafe fn set_texels(gl: &glow::Context, face: u32, level: u32, size: [u32; 2], rgba: Option<&[u8]>) {
    let ([width, height], texels) = (size.map(|side| side as i32), PixelUnpackData::Slice(rgba));
    gl.tex_image_2d(face, level as i32, glow::RGBA as i32, width, height, 0, glow::RGBA, glow::UNSIGNED_BYTE, texels);
}
