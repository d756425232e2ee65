//! Reads users' files. It runs in the tools worker.

mod picture;

pub use picture::{Fit, ImageError, Picture, decode_data_uri, open};
