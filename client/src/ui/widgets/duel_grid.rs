//! The matches that are on, side by side.

use minoduel_frontend::view::LiveDuelView;

use super::small_board::{self, Scale};
use crate::ui::canvas::{Canvas, shortened, width_of};

/// Each scale, with the width of a board and its meter.
const SCALES: [(Scale, i32); 3] = [(Scale::Whole, 22), (Scale::Half, 12), (Scale::Quarter, 6)];

/// At the largest scale at which all fit, or else as many as fit at the smallest. Returns the rows used.
pub fn draw(canvas: &mut Canvas, duels: &[LiveDuelView], selected: Option<usize>) -> i32 {
    let theme = canvas.theme;
    let size = |(scale, board): (Scale, i32)| (2 * board + 1, 1 + scale.size().1);
    let holds = |each| ((canvas.width + 1) / size(each).0, canvas.height / size(each).1);
    let fits = |&each: &(Scale, i32)| holds(each).0 * holds(each).1 >= duels.len() as i32;
    let (scale, board) = SCALES.into_iter().find(fits).unwrap_or(SCALES[2]);
    let ((width, height), (columns, rows)) = (size((scale, board)), holds((scale, board)));
    let count = (duels.len() as i32).min(columns * rows);
    let first = selected.map_or(0, |at| (at + 1).saturating_sub(count as usize));
    for (index, duel) in (0..count).zip(duels.iter().skip(first)) {
        let mut place =
            canvas.part(index % columns * width, index / columns * height, width - 1, height);
        let style = if selected == Some(first + index as usize) {
            theme.accent.reversed()
        } else {
            theme.accent
        };
        let x = place.text(1, 0, &duel.score, style.bold());
        if scale != Scale::Quarter {
            let room = place.width - x - 1;
            let both =
                duel.head_to_head.as_ref().map(|record| format!("{} · {record}", duel.title));
            let title = both.filter(|it| width_of(it) <= room);
            place.text(x + 1, 0, &title.unwrap_or_else(|| shortened(&duel.title, room)), theme.dim);
        }
        for (x, each) in [0, board].into_iter().zip(&duel.boards) {
            small_board::draw(&mut place.part(x, 1, board, height - 1), scale, each);
        }
    }
    if count == 0 { 0 } else { (count + columns - 1) / columns * height }
}
