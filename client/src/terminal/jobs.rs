//! The shell's job control: being stopped, and going on again. Windows has none.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "Windows sends neither"))]
pub enum JobSignal {
    Stop,
    Continue,
}

pub struct JobControl {
    #[cfg(unix)]
    signals: [tokio::signal::unix::Signal; 2],
}

#[cfg(unix)]
impl JobControl {
    pub fn listen() -> io::Result<Self> {
        use rustix::process::Signal;
        use tokio::signal::unix::{SignalKind, signal};
        let listen = |which: Signal| signal(SignalKind::from_raw(which.as_raw()));
        Ok(Self { signals: [listen(Signal::TSTP)?, listen(Signal::CONT)?] })
    }

    pub async fn next(&mut self) -> JobSignal {
        let [stop, go_on] = &mut self.signals;
        tokio::select! {
            _ = stop.recv() => JobSignal::Stop,
            _ = go_on.recv() => JobSignal::Continue,
        }
    }

    /// Stops the whole job, and returns when it goes on. `prepare` is called first.
    pub fn stop(&self, prepare: impl FnOnce()) -> io::Result<()> {
        use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
        // A shell gives each job a group of its own. With no shell, nothing would continue it.
        if getsid(None)? != getpgrp() {
            prepare();
            kill_current_process_group(Signal::STOP)?;
        }
        Ok(())
    }
}

#[cfg(windows)]
impl JobControl {
    pub fn listen() -> io::Result<Self> {
        Ok(Self {})
    }

    pub async fn next(&mut self) -> JobSignal {
        std::future::pending().await
    }

    pub fn stop(&self, _: impl FnOnce()) -> io::Result<()> {
        Ok(())
    }
}
