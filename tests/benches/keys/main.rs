//! The time from a key to the screen, beside vitetris. Linux only.
//!
//! `cargo bench --workspace --bench keys` runs it. Everything stays on loopback, and it stops by itself.

#[cfg(target_os = "linux")]
mod bench;

fn main() {
    #[cfg(target_os = "linux")]
    bench::main();
}
