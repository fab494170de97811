//! The shell's job control: being stopped, and going on again. Windows has none.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows sends neither"))]
pub enum JobSignal {
    Stop,
    Continue,
}

#[cfg(unix)]
pub use unix::{JobSignals, is_in_foreground, stop_job};
#[cfg(windows)]
pub use windows::{JobSignals, is_in_foreground, stop_job};

#[cfg(unix)]
mod unix {
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use tokio::signal::unix::{SignalKind, signal};

    use super::*;

    pub struct JobSignals([tokio::signal::unix::Signal; 2]);

    impl JobSignals {
        pub fn listen() -> io::Result<Self> {
            let listen = |which: Signal| signal(SignalKind::from_raw(which.as_raw()));
            Ok(Self([listen(Signal::TSTP)?, listen(Signal::CONT)?]))
        }

        pub async fn next(&mut self) -> JobSignal {
            let [stop, go_on] = &mut self.0;
            tokio::select! {
                _ = stop.recv() => JobSignal::Stop,
                _ = go_on.recv() => JobSignal::Continue,
            }
        }
    }

    /// A terminal that has no job control is there for anyone.
    pub fn is_in_foreground() -> bool {
        rustix::termios::tcgetpgrp(io::stdin()).ok().is_none_or(|owner| owner == getpgrp())
    }

    /// Stops the whole job, and returns when it goes on. `prepare` is called first.
    pub fn stop_job(prepare: impl FnOnce()) -> io::Result<()> {
        // A shell gives each job a group of its own. With no shell, nothing would continue it.
        if getsid(None)? != getpgrp() {
            prepare();
            kill_current_process_group(Signal::STOP)?;
        }
        Ok(())
    }
}

#[cfg(windows)]
mod windows {
    use super::*;

    pub struct JobSignals;

    impl JobSignals {
        pub fn listen() -> io::Result<Self> {
            Ok(Self)
        }

        pub async fn next(&mut self) -> JobSignal {
            std::future::pending().await
        }
    }

    pub fn is_in_foreground() -> bool {
        true
    }

    pub fn stop_job(_: impl FnOnce()) -> io::Result<()> {
        Ok(())
    }
}
