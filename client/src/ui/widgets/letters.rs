//! Large letters made of cells, for the title and the countdown.

use ratatui::style::Style;

use crate::ui::canvas::Canvas;

pub const HEIGHT: i32 = 5;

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
