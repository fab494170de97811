//! The server under load, beside a bare WebSocket relay on the same traffic. Linux only.
//!
//! `cargo bench --workspace --bench load -- [duels] [matches] [spectators] [browsers]` runs the parts named, or all.
//! Everything stays on loopback, and each part stops by itself.

#[cfg(target_os = "linux")]
mod bench;

fn main() {
    #[cfg(target_os = "linux")]
    bench::main();
}
