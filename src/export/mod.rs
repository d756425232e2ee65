//! What users take away. It runs in the tools worker.

mod picture;

pub use picture::{encode, upright};
