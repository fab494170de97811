//! The ways in which the system asks a program to stop.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Ctrl+C.
    Interrupt,
    /// SIGTERM, or the terminal has gone.
    Terminate,
}

#[cfg(unix)]
pub struct Signals(Vec<(tokio::signal::unix::Signal, Stop)>);

#[cfg(unix)]
impl Signals {
    /// A signal that the program was started to ignore, as by `nohup`, stays ignored.
    pub fn listen() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind as Kind, signal};
        let ignored = ignored_signals();
        let all = [
            ("INT", Kind::interrupt(), Stop::Interrupt),
            ("TERM", Kind::terminate(), Stop::Terminate),
            ("HUP", Kind::hangup(), Stop::Terminate),
        ];
        let heeded = all.into_iter().filter(|(name, ..)| !ignored.contains(name));
        heeded.map(|(_, kind, stop)| Ok((signal(kind)?, stop))).collect::<Result<_, _>>().map(Self)
    }

    pub async fn next(&mut self) -> Stop {
        std::future::poll_fn(|cx| {
            let mut signals = self.0.iter_mut();
            let came =
                signals.find_map(|(signal, stop)| signal.poll_recv(cx).is_ready().then_some(*stop));
            came.map_or(std::task::Poll::Pending, std::task::Poll::Ready)
        })
        .await
    }
}

/// Asking the system would take `unsafe` code. But a shell inherits what is ignored, and POSIX
/// forbids it to trap such a signal, so it can find out by signalling itself.
#[cfg(unix)]
fn ignored_signals() -> String {
    let script = "for name in INT TERM HUP; do \
                  seen=; trap seen=yes $name; kill -s $name $$; [ $seen ] || echo $name; done";
    let output = std::process::Command::new("/bin/sh").args(["-c", script]).env_clear().output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}

#[cfg(windows)]
pub struct Signals(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlClose);

#[cfg(windows)]
impl Signals {
    pub fn listen() -> io::Result<Self> {
        Ok(Self(tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?))
    }

    pub async fn next(&mut self) -> Stop {
        tokio::select! {
            _ = self.0.recv() => Stop::Interrupt,
            _ = self.1.recv() => Stop::Terminate,
        }
    }
}
