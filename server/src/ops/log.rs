//! Where the server's log goes.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::Path,
};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::NonBlockingBuilder;
pub use tracing_appender::non_blocking::WorkerGuard;

/// While the disk is further behind than this, lines are dropped.
const MAX_WAITING_LINES: usize = 4096;

pub(crate) fn to_stderr(level: LevelFilter) {
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let log = tracing_subscriber::fmt().with_target(false).log_internal_errors(false);
    log.with_max_level(level).with_ansi(colour).with_writer(io::stderr).init();
}

/// Logs to the end of a file, from a thread of its own so that no match waits for the disk. Dropping
/// the guard writes what is left. In one process only the first call has any effect, or a guard.
pub fn to_file(level: LevelFilter, path: &Path) -> io::Result<Option<WorkerGuard>> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let file = File::options().create(true).append(true).open(path)?;
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(file);
    let log = tracing_subscriber::fmt().with_target(false).log_internal_errors(false);
    Ok(log
        .with_max_level(level)
        .with_ansi(false)
        .with_writer(writer)
        .try_init()
        .ok()
        .map(|()| guard))
}
