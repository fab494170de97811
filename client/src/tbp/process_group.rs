//! Ends a command and all that it started when its group is dropped, or when this program ends,
//! even if it is killed outright.

pub use system::ProcessGroup;

#[cfg(unix)]
mod system {
    use std::{
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    use rustix::process::{Pid, Signal, kill_process_group};

    /// Reads a process group, waits until its input closes, and kills the group. The kernel closes
    /// that pipe however this program ends.
    const WATCHDOG: &str = r#"read -r group && { read -r _; kill -s KILL -- "-$group"; }"#;
    /// Starts the command only on a first line of input, which comes once it is being watched.
    const GATE: &str = r#"read -r _ && eval "$1""#;

    pub struct ProcessGroup {
        watchdog: Child,
        group: Pid,
    }

    impl ProcessGroup {
        /// `spawn` must give the shell a pipe for its input.
        pub fn spawn(
            command: &str,
            spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
        ) -> io::Result<(Child, Self)> {
            // A wrapper such as `timeout` makes a group of its own, unless it already leads one.
            let is_assignment =
                command.split_whitespace().next().is_some_and(|word| word.contains('='));
            let is_simple = !is_assignment && !command.contains([';', '&', '|', '(', '\n']);
            let command = if is_simple { &format!("exec {command}") } else { command };
            let mut watchdog = shell(WATCHDOG);
            let watchdog =
                watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let (mut watchdog, mut child) =
                (watchdog.spawn()?, spawn(shell(GATE).args(["sh", command]))?);
            let group = Pid::from_child(&child);
            tell(&mut watchdog, &child.id().to_string())?;
            tell(&mut child, "")?;
            Ok((child, Self { watchdog, group }))
        }

        /// Stops the command from running at all, or lets it go on.
        pub fn freeze(&self, frozen: bool) {
            let signal = if frozen { Signal::STOP } else { Signal::CONT };
            // It may have ended.
            let _ = kill_process_group(self.group, signal);
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // Waiting closes the watcher's input first.
            let _ = self.watchdog.wait();
        }
    }

    /// In a group of its own, it does not hear the terminal's Ctrl-C.
    fn shell(script: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).process_group(0);
        shell
    }

    fn tell(child: &mut Child, line: &str) -> io::Result<()> {
        let input = child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{line}\n").as_bytes())
    }
}

#[cfg(windows)]
mod system {
    use std::{
        io,
        os::windows::{io::AsRawHandle, process::CommandExt},
        process::{Child, Command},
    };

    use win32job::{ExtendedLimitInfo, Job};

    /// Windows ends all in a job when the last handle to it closes.
    pub struct ProcessGroup {
        _job: Job,
    }

    impl ProcessGroup {
        pub fn spawn(
            command: &str,
            spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
        ) -> io::Result<(Child, Self)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child =
                spawn(Command::new("cmd").args(["/S", "/C"]).raw_arg(format!("\"{command}\"")))?;
            job.assign_process(child.as_raw_handle() as isize)?;
            Ok((child, Self { _job: job }))
        }

        /// Windows has no supported way to do this, so the command runs on.
        pub fn freeze(&self, _frozen: bool) {}
    }
}
