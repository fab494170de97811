//! Recorded games: the list, the viewer, the review and the charts.

mod charts;
mod list;
mod review;
mod viewer;

pub use {charts::Charts, list::ReplayList, viewer::Viewer};
