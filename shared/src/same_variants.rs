//! Joins an enum of the game's to its twin in a format.

/// Converts both ways between two enums with the same variants. The matches are exhaustive, so a
/// variant that the game gains does not compile until it is settled what the format says for it.
#[macro_export]
#[doc(hidden)]
macro_rules! same_variants {
    (@from $from:ty, $to:ty: $($variant:ident)*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $(<$from>::$variant => Self::$variant),*
                }
            }
        }
    };
    ($one:ty, $other:ty: $($variant:ident)*) => {
        $crate::same_variants!(@from $one, $other: $($variant)*);
        $crate::same_variants!(@from $other, $one: $($variant)*);
    };
}
