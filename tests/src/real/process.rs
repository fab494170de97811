//! A program with no terminal.

use std::{
    io::Read,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread::JoinHandle,
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::eventually;

/// Killed when it is dropped.
pub struct Process {
    child: Child,
    outputs: [Arc<Mutex<Vec<u8>>>; 2],
    readers: Vec<JoinHandle<()>>,
}

pub(super) fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

fn collect(mut pipe: impl Read + Send + 'static, into: Arc<Mutex<Vec<u8>>>) -> JoinHandle<()> {
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            into.lock().unwrap().extend(&buffer[..count]);
        }
    })
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let outputs: [Arc<Mutex<Vec<u8>>>; 2] = Default::default();
        let readers = vec![
            collect(child.stdout.take().unwrap(), outputs[0].clone()),
            collect(child.stderr.take().unwrap(), outputs[1].clone()),
        ];
        Self { child, outputs, readers }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, which: Signal) {
        signal(self.id(), which);
    }

    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&self.outputs[0].lock().unwrap()).into_owned()
    }

    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.outputs[1].lock().unwrap()).into_owned()
    }

    /// Waits for a whole line with `text` in it, on either output.
    #[track_caller]
    pub fn line_with(&self, text: &str) -> String {
        eventually(|| {
            let (stdout, stderr) = (self.stdout(), self.stderr());
            let mut lines = stdout.split_inclusive('\n').chain(stderr.split_inclusive('\n'));
            let line = lines.find(|line| line.contains(text) && line.ends_with('\n'));
            line.map(|line| line.trim_end().to_owned())
                .ok_or(format!("no {text:?} in:\n{stdout}{stderr}"))
        })
    }

    /// The address that a server says to join.
    pub fn address(&self) -> String {
        self.line_with("minoduel join").rsplit(' ').next().unwrap().to_owned()
    }

    /// Waits for the first result line.
    #[track_caller]
    pub fn result(&self) -> Value {
        serde_json::from_str(&self.line_with(r#""event":"result""#)).unwrap()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for it to end, and gives its exit status.
    #[track_caller]
    pub fn status(&mut self) -> Option<i32> {
        let status = eventually(|| {
            self.child.try_wait().unwrap().ok_or_else(|| format!("it runs on:\n{}", self.stderr()))
        });
        self.readers.drain(..).for_each(|reader| reader.join().unwrap());
        status.code()
    }

    /// Waits for it to fail with one line, and gives that line.
    #[track_caller]
    pub fn failure(mut self) -> String {
        assert_eq!(
            (self.status(), self.stderr().lines().count()),
            (Some(1), 1),
            "{}",
            self.stderr()
        );
        self.stderr()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have gone already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
