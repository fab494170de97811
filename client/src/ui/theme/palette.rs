//! The colours of each theme.

use crate::terminal::Color;

/// A colour, and what stands in for it among the sixteen.
#[derive(Clone, Copy)]
pub struct Hue(pub u32, pub Color);

impl Hue {
    /// The darker one of its pair among the sixteen.
    pub fn dim(self) -> Color {
        match self.1 {
            Color::Red => Color::DarkRed,
            Color::Green => Color::DarkGreen,
            Color::Yellow => Color::DarkYellow,
            Color::Blue => Color::DarkBlue,
            Color::Magenta => Color::DarkMagenta,
            Color::Cyan => Color::DarkCyan,
            Color::White => Color::Grey,
            Color::DarkGrey => Color::Black,
            _ => Color::DarkGrey,
        }
    }
}

pub struct Palette {
    pub page: Hue,
    pub board: Hue,
    pub text: Hue,
    pub dim: Hue,
    pub wall: Hue,
    pub grid: Hue,
    pub accent: Hue,
    pub good: Hue,
    pub warn: Hue,
    pub bad: Hue,
    pub garbage: Hue,
    /// In the order of [`Piece::ALL`].
    pub pieces: [Hue; 7],
    /// Their shades among the 256 colours, where the nearest ones would be muddy.
    pub indexed_pieces: Option<[[u8; 5]; 7]>,
}

pub const DARK: Palette = Palette {
    indexed_pieces: Some([
        [159, 51, 44, 38, 23],
        [153, 75, 33, 27, 17],
        [223, 214, 208, 166, 52],
        [157, 83, 40, 34, 22],
        [219, 177, 135, 128, 53],
        [217, 203, 196, 160, 52],
        [230, 226, 220, 178, 58],
    ]),
    page: Hue(0x14161d, Color::Black),
    board: Hue(0x090a0e, Color::Black),
    text: Hue(0xe4e7ee, Color::White),
    dim: Hue(0x9097a8, Color::Grey),
    wall: Hue(0x4e5568, Color::DarkGrey),
    grid: Hue(0x2c303c, Color::DarkGrey),
    accent: Hue(0x5fd0ff, Color::Cyan),
    good: Hue(0x7be08a, Color::Green),
    warn: Hue(0xffc24d, Color::Yellow),
    bad: Hue(0xff5f6b, Color::Red),
    garbage: Hue(0x9ba1b0, Color::DarkGrey),
    pieces: [
        Hue(0x3ee0f5, Color::Cyan),
        Hue(0x5c86ff, Color::Blue),
        // The sixteen have no orange, and their two yellows are one in most terminals.
        Hue(0xff9a35, Color::White),
        Hue(0x6ee35c, Color::Green),
        Hue(0xcb6bff, Color::Magenta),
        Hue(0xff5560, Color::Red),
        Hue(0xffe040, Color::Yellow),
    ],
};

pub const LIGHT: Palette = Palette {
    indexed_pieces: None,
    page: Hue(0xeeeff3, Color::White),
    board: Hue(0xffffff, Color::White),
    text: Hue(0x1b1e27, Color::Black),
    dim: Hue(0x5a6070, Color::DarkGrey),
    wall: Hue(0x8d93a3, Color::DarkGrey),
    grid: Hue(0xc4c8d2, Color::Grey),
    accent: Hue(0x0062c4, Color::DarkBlue),
    good: Hue(0x0e7a2b, Color::DarkGreen),
    warn: Hue(0xa85a00, Color::DarkMagenta),
    bad: Hue(0xcf1f2e, Color::DarkRed),
    garbage: Hue(0x565b69, Color::Black),
    pieces: [
        Hue(0x009fbd, Color::DarkCyan),
        Hue(0x1f4fe0, Color::DarkBlue),
        Hue(0xeb6d00, Color::DarkGrey),
        Hue(0x1f9e2c, Color::DarkGreen),
        Hue(0x9a25d8, Color::DarkMagenta),
        Hue(0xdb1f30, Color::DarkRed),
        Hue(0xd1a800, Color::DarkYellow),
    ],
};

/// The colours of Okabe and Ito, which stay apart without red or green. S and Z, like J and L,
/// get a warm one and a cold one.
pub const COLOUR_BLIND: Palette = Palette {
    indexed_pieces: None,
    good: Hue(0x56b4e9, Color::Cyan),
    warn: Hue(0xf0e442, Color::Yellow),
    bad: Hue(0xff7a1a, Color::Red),
    pieces: [
        Hue(0xffffff, Color::White),
        Hue(0x2f8fe0, Color::Blue),
        Hue(0xe69f00, Color::Green),
        Hue(0x7fdcff, Color::Cyan),
        Hue(0xcc79a7, Color::Magenta),
        Hue(0xe0620a, Color::Red),
        Hue(0xf0e442, Color::Yellow),
    ],
    ..DARK
};
