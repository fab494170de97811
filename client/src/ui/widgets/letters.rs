//! Large letters made of cells, for the title, the countdown and a win.

use crate::{terminal::Style, ui::canvas::Canvas};

pub const HEIGHT: i32 = 5;
pub const HALF_HEIGHT: i32 = 3;

fn glyph(letter: char) -> [&'static str; HEIGHT as usize] {
    match letter {
        'M' => ["#   #", "## ##", "# # #", "#   #", "#   #"],
        'I' => ["#"; 5],
        'N' => ["#  #", "## #", "# ##", "#  #", "#  #"],
        'O' => ["###", "# #", "# #", "# #", "###"],
        'D' => ["## ", "# #", "# #", "# #", "## "],
        'U' => ["# #", "# #", "# #", "# #", "###"],
        'E' => ["###", "#  ", "## ", "#  ", "###"],
        'L' => ["#  ", "#  ", "#  ", "#  ", "###"],
        'W' => ["#   #", "#   #", "# # #", "## ##", "#   #"],
        '1' => [" # ", "## ", " # ", " # ", "###"],
        '2' => ["###", "  #", "###", "#  ", "###"],
        '3' => ["###", "  #", " ##", "  #", "###"],
        _ => [""; 5],
    }
}

pub fn width(text: &str) -> i32 {
    text.chars().map(|letter| 2 * glyph(letter)[0].len() as i32 + 2).sum::<i32>() - 2
}

/// Draws `text` centred, with the style that `style_of` gives for each letter's place.
pub fn draw(canvas: &mut Canvas, text: &str, style_of: impl Fn(usize) -> Style) {
    let mut left = (canvas.width - width(text)) / 2;
    for (place, rows) in text.chars().map(glyph).enumerate() {
        for (y, row) in (0..).zip(rows) {
            for (x, _) in (0..).zip(row.chars()).filter(|&(_, cell)| cell == '#') {
                canvas.text(left + 2 * x, y, "██", style_of(place));
            }
        }
        left += 2 * rows[0].len() as i32 + 2;
    }
}

/// The same at half the size.
pub fn draw_small(canvas: &mut Canvas, text: &str, style: Style) {
    let row = |y| {
        text.chars()
            .map(|letter| glyph(letter).get(y).copied().unwrap_or_default())
            .collect::<Vec<_>>()
            .join(" ")
    };
    for y in 0..HALF_HEIGHT {
        let [upper, lower] = [0, 1].map(|half| row(2 * y as usize + half));
        let halves = upper.chars().zip(lower.chars().chain(std::iter::repeat(' ')));
        let block = |(upper, lower)| {
            [' ', '▄', '▀', '█'][2 * usize::from(upper == '#') + usize::from(lower == '#')]
        };
        canvas.centred(y, &halves.map(block).collect::<String>(), style);
    }
}
