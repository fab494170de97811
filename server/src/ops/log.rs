//! Where the server's log goes. A thread of its own writes it, so that nothing waits for a paused
//! console or a slow disk.

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::Path,
    sync::OnceLock,
};

use minoduel_platform::clock;
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use tracing::{Level, Metadata, error, level_filters::LevelFilter};
pub use tracing_appender::non_blocking::WorkerGuard;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder};
use tracing_subscriber::fmt::{MakeWriter, writer::OptionalWriter};

use crate::limits::RateLimiter;

/// While the console or the disk is further behind than this, lines are dropped.
const MAX_WAITING_LINES: usize = 4096;
/// Clients cause the routine lines, and must not fill a disk with them or crowd out a warning.
const ROUTINE_LINES_PER_SECOND: u32 = 100;
const ROUTINE_BURST: u32 = 2000;

static LOG: OnceLock<Log> = OnceLock::new();

struct Log {
    writer: NonBlocking,
    routine: Mutex<RateLimiter>,
    over_the_limit: Counter,
}

impl MakeWriter<'_> for &Log {
    type Writer = OptionalWriter<NonBlocking>;

    fn make_writer(&self) -> Self::Writer {
        OptionalWriter::some(self.writer.clone())
    }

    fn make_writer_for(&self, line: &Metadata<'_>) -> Self::Writer {
        if *line.level() > Level::WARN && !self.routine.lock().spend(clock::now()) {
            self.over_the_limit.inc();
            return OptionalWriter::none();
        }
        self.make_writer()
    }
}

/// Dropping the guard writes what is left. In one process only the first call has any effect.
fn start(level: LevelFilter, to: impl Write + Send + 'static, colour: bool) -> Option<WorkerGuard> {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES).finish(to);
    let routine = Mutex::new(RateLimiter::new(ROUTINE_LINES_PER_SECOND, ROUTINE_BURST));
    let log = LOG.get_or_init(|| Log { writer, routine, over_the_limit: Counter::default() });
    let format = tracing_subscriber::fmt().with_target(false).log_internal_errors(false);
    format.with_max_level(level).with_ansi(colour).with_writer(log).try_init().ok().map(|()| guard)
}

pub(crate) fn to_stderr(level: LevelFilter) -> Option<WorkerGuard> {
    // A panic is printed while its room is still locked.
    std::panic::set_hook(Box::new(|panic| error!("{panic}")));
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    start(level, io::stderr(), colour)
}

/// Logs to the end of a file.
pub fn to_file(level: LevelFilter, path: &Path) -> io::Result<Option<WorkerGuard>> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    Ok(start(level, File::options().create(true).append(true).open(path)?, false))
}

pub(super) fn dropped_lines() -> u64 {
    let count =
        |log: &Log| log.over_the_limit.get() + log.writer.error_counter().dropped_lines() as u64;
    LOG.get().map_or(0, count)
}
