//! A bot's process: its lines of text, and the making sure that it ends.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use minoduel_words::say;

use super::process_group::ProcessGroup;

/// No suggestion is nearly this long, and a bot that never ends a line must not fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// How long a bot has to end by itself.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}", say!(tbp_ended, status = .0))]
    Ended(ExitStatus),
    #[error("{}", say!(tbp_closed))]
    Closed,
    #[error("{}", say!(tbp_line_too_long, limit = MAX_LINE_BYTES))]
    TooLong,
    #[error("{}", say!(tbp_too_slow))]
    Late,
}

/// Each pipe has a thread, so that a bot that stops reading or writing blocks nothing else.
pub struct Process {
    child: Child,
    pub process_group: ProcessGroup,
    to_bot: Sender<String>,
    from_bot: Receiver<Vec<u8>>,
}

impl Process {
    /// Runs `command` in the system's shell. Its standard error is ours.
    pub fn start(command: &str) -> io::Result<Self> {
        let (mut child, process_group) = ProcessGroup::spawn(command, |shell| {
            shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        })?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let ((to_bot, outgoing), (incoming, from_bot)) = (mpsc::channel(), mpsc::sync_channel(4));
        thread::Builder::new().spawn(move || {
            outgoing.iter().try_for_each(|line: String| input.write_all(line.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            let lines = std::iter::repeat_with(|| {
                let mut line = Vec::new();
                let read = output.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line);
                read.is_ok_and(|bytes| bytes > 0).then_some(line)
            });
            lines.map_while(|line| line).try_for_each(|line| incoming.send(line))
        })?;
        Ok(Self { child, process_group, to_bot, from_bot })
    }

    pub fn send(&self, line: String) {
        // If this fails, so does the next `receive`.
        let _ = self.to_bot.send(line + "\n");
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<Vec<u8>, ReadError> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(ReadError::Late)?;
        match self.from_bot.recv_timeout(left) {
            Ok(line) if line.len() as u64 > MAX_LINE_BYTES => Err(ReadError::TooLong),
            Ok(line) => Ok(line),
            // A child of the bot may keep the pipe open after the bot has ended.
            Err(RecvTimeoutError::Timeout) => self.check().and(Err(ReadError::Late)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(self.status().map_or(ReadError::Closed, ReadError::Ended))
            }
        }
    }

    pub fn check(&mut self) -> Result<(), ReadError> {
        self.child.try_wait().ok().flatten().map_or(Ok(()), |status| Err(ReadError::Ended(status)))
    }

    /// How it ended, if it does so soon.
    fn status(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status().is_none() {
            // It may have ended just now.
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
