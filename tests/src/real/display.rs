//! An X display that nobody sees, for programs that need a window.

use std::process::Command;

use super::{Process, eventually};

pub(super) struct Display {
    /// The value of `DISPLAY`.
    pub name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -nolisten tcp -terminate -screen 0 1280x900x24".split(' '));
        let server = Process::start(command);
        let number = eventually(|| {
            Some(server.stdout()).filter(|text| text.ends_with('\n')).ok_or(server.stderr())
        });
        Self { name: format!(":{}", number.trim()), _server: server }
    }
}
