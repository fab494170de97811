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
    Height = -15,
    /// The square of the rows over 8 that the stack will have once its garbage is in.
    High = -8,
    /// The same over 14.
    VeryHigh = -30,
    /// The same over 11, in the columns where pieces appear.
    HighCentre = -8,
    /// Each row of garbage that has come in during the search.
    Risen = -30,
    /// Each line of garbage that is still to come.
    Incoming = -30,
    /// Each covered cell that a piece could slide into.
    Overhang = -90,
    /// Each other covered cell.
    Cavity = -110,
    /// Each row with a covered cell.
    HoleRow = -130,
    /// Each cell at most three rows over a covered one.
    Cover = -25,
    /// Each cell over the highest covered ones, which must go first.
    Lid = -25,
    /// Each change between filled and empty along a row.
    Break = -18,
    /// Each row of difference between neighbouring columns, the well aside.
    Step = -18,
    StepSquared = -5,
    /// Each row, beyond two, of a shaft that only an I fills, the well aside.
    Shaft = -40,
    /// Each row, up to four, that is full but for the well.
    Ready = 55,
    /// Each such row beyond four.
    ReadyBeyond = 20,
    /// The well's distance from the nearer wall.
    Well0 = 0,
    Well1 = -20,
    Well2 = 40,
    Well3 = 50,
    Well4 = 40,
    /// A place for a T-spin, by the lines that it would clear.
    Slot0 = 130,
    Slot1 = 220,
    Slot2 = 380,
    Slot3 = 560,
    /// Such a place while a T is held or next.
    SlotWithT = 60,
    /// A back-to-back chain that is alive.
    Chain = 160,
    /// Each line that ending the chain would release.
    Charge = 140,
    /// Each count of a combo that is alive.
    Combo = 30,
    HeldT = 60,
    HeldI = 40,
    /// Each line of attack.
    Attack = 200,
    /// Each line of attack, for each piece that comes before it.
    Delay = -5,
    /// Each line of attack that cancels garbage.
    Cancel = 0,
    /// A clear without a spin, by its lines.
    Single = -190,
    Double = -300,
    Triple = -380,
    Quad = -250,
    MiniSpin = -130,
    /// A full T-spin, by its lines.
    SpinSingle = -220,
    SpinDouble = -200,
    SpinTriple = -350,
    /// Each count of a combo, as it is made.
    ComboStep = 30,
    /// A T that makes no full spin.
    WastedT = -170,
    /// An I that makes no quad.
    WastedI = -30,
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
