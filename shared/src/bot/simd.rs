//! The search's vector instructions. Each lane of a vector holds a board of its own, so the same code
//! serves every width, and gives the same answers.
//!
//! Only code inside `dispatch!` or `vectorized!` may use the instructions that were found at run time.
//! Whatever it calls with vectors has to be `#[inline(always)]`, or each operation becomes a call.

use fearless_simd::{Level, dispatch, prelude::*};

/// Compiles `$body` with the instructions of `$simd`, in a function of its own.
macro_rules! vectorized {
    ($simd:expr, $body:block) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use vectorized;

/// How many words of 64 bits a vector holds.
pub(super) fn word_lanes(level: Level) -> usize {
    fn of<S: Simd>(_: S) -> usize {
        S::u64s::LEN
    }
    dispatch!(level, simd => of(simd))
}
