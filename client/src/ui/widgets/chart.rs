//! A column chart.

use ratatui::style::Style;

use crate::ui::canvas::Canvas;

/// Stretches or squeezes `values` over the canvas, whose top stands for `most`.
pub fn draw(canvas: &mut Canvas, values: &[u32], max: u32, style: Style) {
    let (width, eighths) = (canvas.width.max(1) as usize, 8 * canvas.height as u32);
    for x in 0..width {
        let from = x * values.len() / width;
        let shown = values.iter().skip(from).take(((x + 1) * values.len() / width - from).max(1));
        let bar = (shown.max().map_or(0, |&value| value.min(max)) * eighths).div_ceil(max.max(1));
        for row in 0..bar.div_ceil(8) {
            let glyph =
                ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(bar - 8 * row).min(8) as usize - 1];
            canvas.put(x as i32, canvas.height - 1 - row as i32, glyph, style);
        }
    }
}
