//! How a character is shown.

use crossterm::style::{Attribute, Attributes};

pub use crossterm::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub fg: Color,
    pub bg: Color,
    pub attributes: Attributes,
}

impl Style {
    /// The terminal's own colours.
    pub const PLAIN: Self = Self::new(Color::Reset, Color::Reset);

    pub const fn new(fg: Color, bg: Color) -> Self {
        Self { fg, bg, attributes: Attributes::none() }
    }

    pub fn fg(self, fg: Color) -> Self {
        Self { fg, ..self }
    }

    pub fn bg(self, bg: Color) -> Self {
        Self { bg, ..self }
    }

    pub fn bold(self) -> Self {
        self.with(Attribute::Bold)
    }

    pub fn underlined(self) -> Self {
        self.with(Attribute::Underlined)
    }

    pub fn reversed(self) -> Self {
        self.with(Attribute::Reverse)
    }

    fn with(self, attribute: Attribute) -> Self {
        Self { attributes: self.attributes.with(attribute), ..self }
    }
}
