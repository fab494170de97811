//! Column charts.

use minoduel_frontend::view::Chart;

use crate::{terminal::Style, ui::canvas::Canvas};

/// Stretches or squeezes `values` over the canvas, whose top stands for `max`.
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

/// Under its title. What is below zero hangs in the lower part.
pub fn titled(canvas: &mut Canvas, chart: &Chart) {
    let (theme, rows) = (canvas.theme, canvas.height - 1);
    canvas.text(0, 0, &chart.title, theme.dim);
    let below = if chart.min < 0 { rows * -chart.min / (chart.max - chart.min) } else { 0 };
    // One value for each column, so that the two parts agree.
    let shown = (0..canvas.width as usize)
        .filter_map(|x| chart.values.get(x * chart.values.len() / canvas.width as usize));
    let (shown, above): (Vec<_>, Vec<_>) =
        shown.map(|&value| (value, value.max(0).unsigned_abs())).unzip();
    let style = if below > 0 { theme.good } else { theme.accent };
    draw(
        &mut canvas.part(0, 1, canvas.width, rows - below),
        &above,
        chart.max.unsigned_abs(),
        style,
    );
    for (x, value) in (0..).zip(shown) {
        let halves =
            if below > 0 { (value.min(0) * 2 * below + chart.min + 1) / chart.min } else { 0 };
        for y in 0..(halves + 1) / 2 {
            canvas.put(
                x,
                1 + rows - below + y,
                if 2 * y + 1 < halves { '█' } else { '▀' },
                theme.bad,
            );
        }
    }
    if let Some(marker) = chart.marker {
        let x = (marker * canvas.width as usize / chart.values.len().max(1)) as i32;
        (1..=rows).for_each(|y| canvas.put(x, y, '│', theme.strong));
    }
}
