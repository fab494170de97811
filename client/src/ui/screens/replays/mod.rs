//! Recorded games: the list, the viewer and the charts.

mod charts;
mod list;
mod viewer;

pub use {charts::Charts, list::ReplayList, viewer::Viewer};
