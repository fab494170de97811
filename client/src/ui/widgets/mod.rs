//! Parts of screens. They take plain values.

mod callout;
pub mod chart;
pub mod duel;
pub mod form;
pub mod half;
pub mod letters;
pub mod list;
pub mod page;
mod size;
pub mod text_field;
mod well;

pub use size::Size;
