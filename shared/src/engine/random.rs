//! The engine's own generator. Libraries change their sampling between versions; this never does.

/// PCG32 (XSH RR, 64 bits of state), as specified by Melissa O'Neill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pcg32 {
    pub(crate) state: u64,
    increment: u64,
}

#[doc(hidden)]
impl Pcg32 {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut generator = Self::resume(0, stream);
        generator.next_u32();
        generator.state = generator.state.wrapping_add(seed);
        generator.next_u32();
        generator
    }

    pub(crate) fn resume(state: u64, stream: u64) -> Self {
        Self { state, increment: stream << 1 | 1 }
    }

    fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(self.increment);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }

    /// A number below `bound`, which is not 0, each equally likely.
    pub fn below(&mut self, bound: u32) -> u32 {
        let biased = bound.wrapping_neg() % bound;
        loop {
            let value = self.next_u32();
            if value >= biased {
                return value % bound;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn gives_the_reference_sequence() {
        let mut generator = super::Pcg32::new(42, 54);
        let first = [(); 3].map(|()| generator.next_u32());
        assert_eq!(first, [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }
}
