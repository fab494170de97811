//! A player's figures, and how they have changed.

use minoduel_frontend::{app::view::Graph, view::Stat};

use super::{chart, page};
use crate::{
    date::local_date,
    ui::canvas::{Canvas, width_of},
};

/// A heading and two rows of columns.
const MIN_HEIGHT: i32 = 3;
/// The lowest value still has a column, in percent of the range.
const BASE: u32 = 10;

/// The first graph has the full width, and the rest are side by side below it. Returns the rows used.
pub fn draw(canvas: &mut Canvas, stats: &[Stat], graphs: &[Graph]) -> i32 {
    if stats.is_empty() {
        return 0;
    }
    let pairs: Vec<_> = stats.iter().map(|it| (&*it.value, it.label)).collect();
    page::hints(canvas, &pairs);
    let top = page::hint_rows(&pairs, canvas.width) + 1;
    let Some((first, rest)) = graphs.split_first() else { return top };
    let height = canvas.height - top;
    let lower = if rest.is_empty() || height < 2 * MIN_HEIGHT + 1 { 0 } else { (height - 1) / 2 };
    let upper = height - lower - i32::from(lower > 0);
    let mut main = canvas.part(0, top, canvas.width, upper);
    let [from, to] = first.times.map(|time| local_date(time, "%F"));
    let (after, dates) = (draw_one(&mut main, first), format!("{from} – {to}"));
    if after + 2 + width_of(&dates) <= main.width {
        main.right(0, &dates, main.theme.dim);
    }
    let width = (canvas.width + 2) / rest.len().max(1) as i32;
    for (index, graph) in (0..).zip(rest) {
        draw_one(&mut canvas.part(index * width, canvas.height - lower, width - 2, lower), graph);
    }
    canvas.height
}

/// Returns the column after its heading.
fn draw_one(canvas: &mut Canvas, Graph { title, values, low, high, .. }: &Graph) -> i32 {
    let (theme, values) = (canvas.theme, Vec::from_iter(values.iter().map(|it| it + BASE)));
    chart::draw(
        &mut canvas.part(0, 1, canvas.width, canvas.height - 1),
        &values,
        100 + BASE,
        theme.accent,
    );
    let after = canvas.text(0, 0, title, theme.strong);
    canvas.text(after + 1, 0, &format!("{low} – {high}"), theme.dim)
}
