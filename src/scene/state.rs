//! GL's fixed-function settings, under GL's own names.

use schemars::JsonSchema;
use serde::Deserialize;

/// Everything about a draw that is not a shader's business.
#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub cull: Cull,
    pub front_face: Winding,
    /// `None` is the depth test off, which also stops depth being written.
    pub depth_func: Option<Comparison>,
    pub depth_mask: bool,
    pub polygon_offset: Option<PolygonOffset>,
    pub stencil: Option<Stencil>,
    pub blend: Option<Blend>,
    pub color_mask: [bool; 4],
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Cull {
    #[default]
    None,
    Back,
    Front,
    FrontAndBack,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Winding {
    #[default]
    Ccw,
    Cw,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    Never,
    #[default]
    Less,
    Equal,
    Lequal,
    Greater,
    Notequal,
    Gequal,
    Always,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PolygonOffset {
    pub factor: f32,
    pub units: f32,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Stencil {
    pub func: Comparison,
    #[serde(rename = "ref")]
    pub reference: u8,
    pub mask: u8,
    pub write_mask: u8,
    pub fail: StencilOp,
    pub depth_fail: StencilOp,
    pub pass: StencilOp,
}

impl Default for Stencil {
    fn default() -> Self {
        let keep = StencilOp::Keep;
        Self {
            func: Comparison::Always,
            reference: 0,
            mask: 255,
            write_mask: 255,
            fail: keep,
            depth_fail: keep,
            pass: keep,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StencilOp {
    Keep,
    Zero,
    Replace,
    Incr,
    IncrWrap,
    Decr,
    DecrWrap,
    Invert,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
pub enum Blending {
    #[default]
    #[serde(rename = "none")]
    None,
    #[serde(rename = "an object")]
    #[schemars(untagged)]
    On(Blend),
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Blend {
    pub src: BlendFactor,
    pub dst: BlendFactor,
    /// In place of `src`, for alpha alone.
    pub src_alpha: Option<BlendFactor>,
    /// In place of `dst`, for alpha alone.
    pub dst_alpha: Option<BlendFactor>,
    #[serde(default)]
    pub equation: BlendEquation,
    /// What the constant factors read.
    #[serde(default)]
    pub color: [f32; 4],
}

impl Blend {
    pub fn new(src: BlendFactor, dst: BlendFactor) -> Self {
        Self { src, dst, src_alpha: None, dst_alpha: None, equation: BlendEquation::FuncAdd, color: [0.0; 4] }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BlendFactor {
    Zero,
    One,
    SrcColor,
    OneMinusSrcColor,
    DstColor,
    OneMinusDstColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    ConstantColor,
    OneMinusConstantColor,
    ConstantAlpha,
    OneMinusConstantAlpha,
    SrcAlphaSaturate,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[allow(clippy::enum_variant_names, reason = "these are GL's names")]
pub enum BlendEquation {
    #[default]
    FuncAdd,
    FuncSubtract,
    FuncReverseSubtract,
}
