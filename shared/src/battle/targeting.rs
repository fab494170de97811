//! Whom an attack goes to.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Targeting {
    /// The enemy who has been sent least. The others fall back on this.
    #[default]
    Even,
    Random,
    /// The last enemy to attack this seat.
    Payback,
    /// The enemy with the highest stack.
    Knockout,
    Seat(usize),
}

impl Targeting {
    pub(crate) const STREAM: u64 = 3;

    /// The mode that follows in the cycle.
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Even => Self::Random,
            Self::Random => Self::Payback,
            Self::Payback => Self::Knockout,
            Self::Knockout | Self::Seat(_) => Self::Even,
        }
    }
}
