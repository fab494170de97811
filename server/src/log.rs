//! Where the server's log goes.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::Path,
    sync::Mutex,
};

use tracing::level_filters::LevelFilter;

pub(crate) fn to_stderr(level: LevelFilter) {
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let log = tracing_subscriber::fmt().with_target(false).log_internal_errors(false);
    log.with_max_level(level).with_ansi(colour).with_writer(io::stderr).init();
}

/// Logs to the end of a file. In one process only the first call has any effect.
pub fn to_file(level: LevelFilter, path: &Path) -> io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let file = Mutex::new(File::options().create(true).append(true).open(path)?);
    let log = tracing_subscriber::fmt().with_target(false).log_internal_errors(false);
    // This fails only if the log is set up already.
    let _ = log.with_max_level(level).with_ansi(false).with_writer(file).try_init();
    Ok(())
}
