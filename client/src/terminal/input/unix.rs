//! Reads a terminal's bytes on the game's own thread, so that a key needs no hand-over.

use std::{io, os::fd::AsFd};

use minoduel_platform::clock;
use minoduel_shared::Time;
use tokio::{
    io::Interest,
    net::unix::pipe::Receiver,
    signal::unix::{Signal, SignalKind, signal},
};

use super::{decoder::Decoder, report::Report};

pub struct Reader {
    /// It is no pipe, but is waited for in the same way.
    terminal: Receiver,
    resizes: Signal,
    decoder: Decoder,
    give_up_at: Option<Time>,
}

impl Reader {
    pub fn start() -> io::Result<Self> {
        Ok(Self {
            terminal: Receiver::from_owned_fd_unchecked(io::stdin().as_fd().try_clone_to_owned()?)?,
            resizes: signal(SignalKind::window_change())?,
            decoder: Decoder::default(),
            give_up_at: None,
        })
    }

    /// Waits for the next reports. An error means that the terminal has gone.
    pub async fn read(&mut self) -> io::Result<Vec<Report>> {
        let mut bytes = [0; 1024];
        let reports = tokio::select! {
            biased;
            count = read_some(&self.terminal, &mut bytes) => self.decoder.feed(&bytes[..count?]),
            _ = self.resizes.recv() => return Ok(vec![Report::Resize]),
            () = clock::until(self.give_up_at) => self.decoder.give_up(),
        };
        self.give_up_at = self.decoder.timeout().map(|timeout| clock::now() + timeout);
        Ok(reports)
    }
}

/// The descriptor is shared with the output and the shell, so it stays a blocking one, and is
/// read only when it has something.
async fn read_some(terminal: &Receiver, bytes: &mut [u8]) -> io::Result<usize> {
    loop {
        let is_closed = terminal.ready(Interest::READABLE).await?.is_read_closed();
        let read = terminal.try_io(|| match rustix::io::ioctl_fionread(terminal)? {
            0 if is_closed => Err(io::ErrorKind::UnexpectedEof.into()),
            0 => Err(io::ErrorKind::WouldBlock.into()),
            _ => Ok(rustix::io::retry_on_intr(|| rustix::io::read(terminal, &mut *bytes))?),
        });
        if !read.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            return read;
        }
    }
}
