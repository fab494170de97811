//! Mixing colours, and finding them among the 256.

use ratatui::style::Color;

pub type Rgb = [u8; 3];

const CUBE: u8 = 16;
const GREYS: u8 = 232;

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
        Color::Indexed(_) => Color::Indexed(nearest_indexed(mixed)),
        _ => Color::Rgb(red, green, blue),
    }
}

fn parts(colour: Color) -> Option<Rgb> {
    match colour {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(index @ CUBE..) => Some(indexed(index)),
        _ => None,
    }
}

fn indexed(index: u8) -> Rgb {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index - CUBE {
        _ if index >= GREYS => [8 + 10 * (index - GREYS); 3],
        place => [place / 36, place / 6 % 6, place % 6].map(level),
    }
}

/// The closest of the 240 colours that are the same in every terminal.
pub fn nearest_indexed(colour: Rgb) -> u8 {
    let step = |part: u8| if part < 115 { u8::from(part >= 48) } else { (part - 35) / 40 };
    let in_cube = CUBE + colour.into_iter().fold(0, |place, part| 6 * place + step(part));
    let mean = colour.into_iter().map(u16::from).sum::<u16>() / 3;
    let grey = GREYS + (mean.saturating_sub(3) / 10).min(23) as u8;
    std::cmp::min_by_key(in_cube, grey, |&index| distance(indexed(index), colour))
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    (0..3).map(|part| u32::from(one[part].abs_diff(other[part])).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_indexed_colour_is_nearer_than_the_nearest() {
        for colour in (0..=0xff_ffff).step_by(9973).map(rgb) {
            let best = (CUBE..=255).map(|index| distance(indexed(index), colour)).min();
            assert_eq!(
                Some(distance(indexed(nearest_indexed(colour)), colour)),
                best,
                "{colour:?}"
            );
        }
    }
}
