//! What a host sets and looks at: settings, the log, metrics and the health check.

pub mod health;
pub mod log;
pub(crate) mod metrics;
pub mod pulse;
pub mod settings;
pub(crate) mod trouble;
