//! Mixing colours, and finding them among the 256.

use std::{cell::RefCell, collections::HashMap};

use anstyle::{Ansi256Color, RgbColor};

use crate::terminal::Color;

pub type Rgb = [u8; 3];

const CUBE: u8 = 16;

pub fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// A `share` of one colour, from 0 to 1, and the rest of another.
pub fn blend(colour: Rgb, background: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|part| {
        (f32::from(colour[part]) * share + f32::from(background[part]) * (1.0 - share)) as u8
    })
}

/// `background` with a `share` of `colour` in it. The sixteen colours cannot be mixed.
pub fn tinted(background: Color, colour: Color, share: f32) -> Color {
    let Some((over, under)) = parts(colour).zip(parts(background)) else { return background };
    let mixed @ [red, green, blue] = blend(over, under, share);
    match background {
        Color::AnsiValue(_) => Color::AnsiValue(nearest_indexed(mixed)),
        _ => Color::Rgb { r: red, g: green, b: blue },
    }
}

fn parts(colour: Color) -> Option<Rgb> {
    match colour {
        Color::Rgb { r: red, g: green, b: blue } => Some([red, green, blue]),
        Color::AnsiValue(index @ CUBE..) => Some(indexed(index)),
        _ => None,
    }
}

fn indexed(index: u8) -> Rgb {
    let RgbColor(red, green, blue) =
        anstyle_lossy::xterm_to_rgb(Ansi256Color(index), Default::default());
    [red, green, blue]
}

/// The closest of the 240 colours that are the same in every terminal.
pub fn nearest_indexed(colour @ [red, green, blue]: Rgb) -> u8 {
    // The search looks at all 240, and an effect asks for the same few in hundreds of cells a frame.
    const MAX_KNOWN: usize = 1024;
    thread_local!(static KNOWN: RefCell<HashMap<Rgb, u8>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if known.len() == MAX_KNOWN {
            known.clear();
        }
        let search = || anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0;
        *known.entry(colour).or_insert_with(search)
    })
}
