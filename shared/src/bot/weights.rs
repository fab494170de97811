//! What each thing that the evaluation notices is worth.

use std::ops::{Index, IndexMut};

macro_rules! terms {
    ($($(#[doc = $doc:literal])* $term:ident = $weight:literal,)*) => {
        #[derive(Clone, Copy, Debug, strum::VariantArray)]
        pub enum Term {
            $($(#[doc = $doc])* $term,)*
        }

        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Weights([i32; [$($weight),*].len()]);

        impl Weights {
            /// Found by the `tune` benchmark, which prints them in this form.
            pub const TUNED: Self = Self([$($weight),*]);
        }
    };
}

terms! {
    /// Each row up to the highest cell.
    Height = -12,
    /// The square of the rows over 8 that the stack will have once its garbage is in.
    High = -4,
    /// The same over 14.
    VeryHigh = -53,
    /// The same over 11, in the columns where pieces appear.
    HighCentre = -14,
    /// Each row of garbage that has come in during the search.
    Risen = 2,
    /// Each line of garbage that is still to come.
    Incoming = 1,
    /// Each covered cell that a piece could slide into.
    Overhang = -50,
    /// Each other covered cell.
    Cavity = -131,
    /// Each row with a covered cell.
    HoleRow = -133,
    /// Each cell at most three rows over a covered one.
    Cover = -88,
    /// Each cell over the highest covered ones, which must go first.
    Lid = -30,
    /// Each change between filled and empty along a row.
    Break = -128,
    /// Each row of difference between neighbouring columns, the well aside.
    Step = 9,
    StepSquared = -1,
    /// Each row, beyond two, of a shaft that only an I fills, the well aside.
    Shaft = -68,
    /// Each row, up to four, that is full but for the well.
    Ready = 70,
    /// Each such row beyond four.
    ReadyBeyond = -20,
    /// The well's distance from the nearer wall.
    Well0 = 44,
    Well1 = 114,
    Well2 = 44,
    Well3 = 14,
    Well4 = 129,
    /// A place for a T-spin, by the lines that it would clear.
    Slot0 = 28,
    Slot1 = 435,
    Slot2 = 328,
    Slot3 = 912,
    /// Such a place while a T is held or next.
    SlotWithT = 357,
    /// A back-to-back chain that is alive.
    Chain = 133,
    /// Each line that ending the chain would release.
    Charge = 72,
    /// Each count of a combo that is alive.
    Combo = 133,
    HeldT = 31,
    HeldI = 231,
    /// Each line of attack.
    Attack = 209,
    /// Each line of attack, for each piece that comes before it.
    Delay = 4,
    /// Each line of attack that cancels garbage.
    Cancel = -2,
    /// A clear without a spin, by its lines.
    Single = -317,
    Double = -348,
    Triple = -589,
    Quad = -243,
    MiniSpin = -129,
    /// A full T-spin, by its lines.
    SpinSingle = -137,
    SpinDouble = -130,
    SpinTriple = -344,
    /// Each count of a combo, as it is made.
    ComboStep = 76,
    /// A T that makes no full spin.
    WastedT = -59,
    /// An I that makes no quad.
    WastedI = -152,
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
