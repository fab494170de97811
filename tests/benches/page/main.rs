//! The page in Chromium: the time from a key to its frame, and frames a second on a slow CPU.
//!
//! `cargo bench --workspace --bench page` runs it, on Linux. Everything stays on loopback, and it
//! stops by itself.

#[cfg(target_os = "linux")]
mod bench;

fn main() {
    #[cfg(target_os = "linux")]
    if std::env::args().any(|argument| argument == "--bench") {
        bench::main();
    }
}
