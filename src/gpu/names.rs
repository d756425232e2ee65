//! The scene's words as GL's constants.

use crate::frame::GlslType;
use crate::scene::{
    BlendEquation, BlendFactor, Comparison, Component, Cull, MagFilter, MinFilter, Mode, StencilOp, Winding, Wrap,
};

pub fn mode(value: Mode) -> u32 {
    match value {
        Mode::Points => glow::POINTS,
        Mode::Lines => glow::LINES,
        Mode::LineStrip => glow::LINE_STRIP,
        Mode::LineLoop => glow::LINE_LOOP,
        Mode::Triangles => glow::TRIANGLES,
        Mode::TriangleStrip => glow::TRIANGLE_STRIP,
        Mode::TriangleFan => glow::TRIANGLE_FAN,
    }
}

pub fn component(value: Component) -> u32 {
    match value {
        Component::Byte => glow::BYTE,
        Component::UnsignedByte => glow::UNSIGNED_BYTE,
        Component::Short => glow::SHORT,
        Component::UnsignedShort => glow::UNSIGNED_SHORT,
        Component::UnsignedInt => glow::UNSIGNED_INT,
        Component::Float => glow::FLOAT,
    }
}

pub fn min_filter(value: MinFilter) -> u32 {
    match value {
        MinFilter::Nearest => glow::NEAREST,
        MinFilter::Linear => glow::LINEAR,
        MinFilter::NearestMipmapNearest => glow::NEAREST_MIPMAP_NEAREST,
        MinFilter::LinearMipmapNearest => glow::LINEAR_MIPMAP_NEAREST,
        MinFilter::NearestMipmapLinear => glow::NEAREST_MIPMAP_LINEAR,
        MinFilter::LinearMipmapLinear => glow::LINEAR_MIPMAP_LINEAR,
    }
}

pub fn mag_filter(value: MagFilter) -> u32 {
    match value {
        MagFilter::Nearest => glow::NEAREST,
        MagFilter::Linear => glow::LINEAR,
    }
}

pub fn wrap(value: Wrap) -> u32 {
    match value {
        Wrap::Repeat => glow::REPEAT,
        Wrap::MirroredRepeat => glow::MIRRORED_REPEAT,
        Wrap::ClampToEdge => glow::CLAMP_TO_EDGE,
    }
}

pub fn winding(value: Winding) -> u32 {
    match value {
        Winding::Ccw => glow::CCW,
        Winding::Cw => glow::CW,
    }
}

pub fn comparison(value: Comparison) -> u32 {
    match value {
        Comparison::Never => glow::NEVER,
        Comparison::Less => glow::LESS,
        Comparison::Equal => glow::EQUAL,
        Comparison::Lequal => glow::LEQUAL,
        Comparison::Greater => glow::GREATER,
        Comparison::Notequal => glow::NOTEQUAL,
        Comparison::Gequal => glow::GEQUAL,
        Comparison::Always => glow::ALWAYS,
    }
}

pub fn stencil_op(value: StencilOp) -> u32 {
    match value {
        StencilOp::Keep => glow::KEEP,
        StencilOp::Zero => glow::ZERO,
        StencilOp::Replace => glow::REPLACE,
        StencilOp::Incr => glow::INCR,
        StencilOp::IncrWrap => glow::INCR_WRAP,
        StencilOp::Decr => glow::DECR,
        StencilOp::DecrWrap => glow::DECR_WRAP,
        StencilOp::Invert => glow::INVERT,
    }
}

pub fn blend_factor(value: BlendFactor) -> u32 {
    match value {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::SrcColor => glow::SRC_COLOR,
        BlendFactor::OneMinusSrcColor => glow::ONE_MINUS_SRC_COLOR,
        BlendFactor::DstColor => glow::DST_COLOR,
        BlendFactor::OneMinusDstColor => glow::ONE_MINUS_DST_COLOR,
        BlendFactor::SrcAlpha => glow::SRC_ALPHA,
        BlendFactor::OneMinusSrcAlpha => glow::ONE_MINUS_SRC_ALPHA,
        BlendFactor::DstAlpha => glow::DST_ALPHA,
        BlendFactor::OneMinusDstAlpha => glow::ONE_MINUS_DST_ALPHA,
        BlendFactor::ConstantColor => glow::CONSTANT_COLOR,
        BlendFactor::OneMinusConstantColor => glow::ONE_MINUS_CONSTANT_COLOR,
        BlendFactor::ConstantAlpha => glow::CONSTANT_ALPHA,
        BlendFactor::OneMinusConstantAlpha => glow::ONE_MINUS_CONSTANT_ALPHA,
        BlendFactor::SrcAlphaSaturate => glow::SRC_ALPHA_SATURATE,
    }
}

pub fn blend_equation(value: BlendEquation) -> u32 {
    match value {
        BlendEquation::FuncAdd => glow::FUNC_ADD,
        BlendEquation::FuncSubtract => glow::FUNC_SUBTRACT,
        BlendEquation::FuncReverseSubtract => glow::FUNC_REVERSE_SUBTRACT,
    }
}

pub fn culled_faces(value: Cull) -> Option<u32> {
    match value {
        Cull::None => None,
        Cull::Back => Some(glow::BACK),
        Cull::Front => Some(glow::FRONT),
        Cull::FrontAndBack => Some(glow::FRONT_AND_BACK),
    }
}

pub fn texture_binding(is_cube: bool) -> u32 {
    if is_cube { glow::TEXTURE_CUBE_MAP } else { glow::TEXTURE_2D }
}

pub fn glsl_type(constant: u32) -> GlslType {
    match constant {
        glow::FLOAT_VEC2 => GlslType::Float(2),
        glow::FLOAT_VEC3 => GlslType::Float(3),
        glow::FLOAT_VEC4 => GlslType::Float(4),
        glow::INT => GlslType::Int(1),
        glow::INT_VEC2 => GlslType::Int(2),
        glow::INT_VEC3 => GlslType::Int(3),
        glow::INT_VEC4 => GlslType::Int(4),
        glow::BOOL => GlslType::Bool(1),
        glow::BOOL_VEC2 => GlslType::Bool(2),
        glow::BOOL_VEC3 => GlslType::Bool(3),
        glow::BOOL_VEC4 => GlslType::Bool(4),
        glow::FLOAT_MAT2 => GlslType::Matrix(2),
        glow::FLOAT_MAT3 => GlslType::Matrix(3),
        glow::FLOAT_MAT4 => GlslType::Matrix(4),
        glow::SAMPLER_2D => GlslType::Sampler2D,
        glow::SAMPLER_CUBE => GlslType::SamplerCube,
        _ => GlslType::Float(1),
    }
}
