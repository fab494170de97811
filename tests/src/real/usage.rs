//! What a process has used, as Linux tells it.

use std::time::Duration;

/// The number after `label` in one of a process's files.
fn figure(pid: u32, file: &str, label: &str) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap();
    let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

pub fn resident_kib(pid: u32) -> f64 {
    figure(pid, "status", "VmRSS:")
}

/// The same without the pages of its program and libraries, which are read in as they are first used.
pub fn resident_data_kib(pid: u32) -> f64 {
    figure(pid, "status", "RssAnon:")
}

/// What it has sent to a disk.
pub fn written_bytes(pid: u32) -> f64 {
    figure(pid, "io", "write_bytes:")
}

/// The time that all its threads have run, in user space and in the kernel.
pub fn cpu_time(pid: u32) -> Duration {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    let stats =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
    Duration::from_nanos(
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
    )
}
