//! What each thing that the evaluation notices is worth.

use std::ops::{Index, IndexMut};

macro_rules! settings {
    ($($(#[doc = $doc:literal])* $term:ident = $weight:literal,)*) => {
        #[derive(Clone, Copy, Debug, strum::VariantArray)]
        pub enum Term {
            $($(#[doc = $doc])* $term,)*
        }

        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Weights([i32; [$($weight),*].len()]);

        impl Weights {
            /// From the `tune` benchmark, which prints them in this form. Self-play wins about as
            /// often with combos as with chains, so those terms are set further toward chains.
            pub const TUNED: Self = Self([$($weight),*]);
        }
    };
}

settings! {
    /// Each row up to the highest cell.
    Height = -12,
    /// The square of the rows over 8 that the stack will have once its garbage is in.
    High = -3,
    /// The same over 14.
    VeryHigh = -63,
    /// The same over 11, in the columns where pieces appear.
    HighCentre = -24,
    /// Each row of garbage that has come in during the search.
    Risen = -1,
    /// Each line of garbage that is still to come.
    Incoming = -9,
    /// Each covered cell that a piece could slide into.
    Overhang = -6,
    /// Each other covered cell.
    Cavity = -187,
    /// Each row with a covered cell.
    HoleRow = -115,
    /// Each cell at most three rows over a covered one.
    Cover = -138,
    /// Each cell over the highest covered ones, which must go first.
    Lid = -58,
    /// Each change between filled and empty along a row.
    Break = -167,
    /// Each row of difference between neighbouring columns, the well aside.
    Step = 13,
    /// Each row, beyond two, of a shaft that only an I fills, the well aside.
    Shaft = -33,
    /// Each row, up to four, that is full but for the well.
    Ready = 115,
    /// Each such row beyond four.
    ReadyBeyond = -52,
    /// The well's distance from the nearer wall.
    Well0 = 3,
    Well1 = 122,
    Well2 = 17,
    Well3 = 32,
    Well4 = 88,
    /// A place for a T-spin, by the lines that it would clear.
    Slot0 = 39,
    Slot1 = 445,
    Slot2 = 345,
    Slot3 = 922,
    /// Such a place while a T is held or next.
    SlotWithT = 662,
    /// A back-to-back chain that is alive.
    Chain = 950,
    /// Each line that ending the chain would release.
    Charge = 40,
    /// Each count of a combo that is alive.
    Combo = 100,
    HeldT = 68,
    HeldI = 248,
    /// Each line of attack.
    Attack = 273,
    /// Each line of attack, for each piece that comes before it.
    Delay = 5,
    /// Each line of attack that cancels garbage.
    Cancel = 22,
    /// A clear without a spin, by its lines.
    Single = -430,
    Double = -540,
    Triple = -640,
    Quad = -150,
    MiniSpin = -118,
    /// A full T-spin, by its lines.
    SpinSingle = -85,
    SpinDouble = -80,
    SpinTriple = -236,
    /// Each count of a combo, as it is made.
    ComboStep = 70,
    /// A T that makes no full spin.
    WastedT = -200,
    /// An I that makes no quad.
    WastedI = -141,
}

impl Weights {
    pub const fn of(&self, term: Term) -> i32 {
        self.0[term as usize]
    }

    /// For play that clears what it can and builds nothing.
    pub fn for_clearing() -> Self {
        use Term::*;
        let mut weights = Self::TUNED;
        let clears = [Single, Double, Triple, Quad, MiniSpin, SpinSingle, SpinDouble, SpinTriple];
        let plans = [Slot0, Slot1, Slot2, Slot3, SlotWithT, Ready, ReadyBeyond, Chain, Charge];
        let attack = [Attack, Delay, Combo, ComboStep, WastedT, WastedI];
        [&clears[..], &plans, &attack].concat().into_iter().for_each(|term| weights[term] = 0);
        weights[Overhang] = weights[Cavity];
        weights
    }
}

impl Index<Term> for Weights {
    type Output = i32;

    fn index(&self, term: Term) -> &i32 {
        &self.0[term as usize]
    }
}

impl IndexMut<Term> for Weights {
    fn index_mut(&mut self, term: Term) -> &mut i32 {
        &mut self.0[term as usize]
    }
}
