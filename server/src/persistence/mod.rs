//! Between the rooms and the store: results on their way to the disk, and the saves from which rooms
//! come back after a stop or a crash. It all takes the time as an argument, and so runs in simulated time too.

mod documents;
mod recovery;
mod results;
mod save_format;
mod saver;

pub use self::{documents::check_documents, results::PendingResults, saver::Saver};
