//! A review: the move that was played beside the better one, and the players' figures.

use minoduel_frontend::{
    input::Cursor,
    replay::ReviewView,
    view::{BoardView, Offer},
};
use minoduel_words::say;

use crate::ui::{
    canvas::{Canvas, shortened, width_of},
    size::Size,
    widgets::{board, chart, list, page, side_panel},
};

const MIN_PANEL: i32 = 31;
const MAX_PANEL: i32 = 44;

/// For the boards with their meters.
fn width(size: Size) -> i32 {
    2 * (size.board_width() + 1) + 1
}

pub fn draw(canvas: &mut Canvas, review: &ReviewView, boards: &[(String, BoardView)]) {
    let (theme, min) = (canvas.theme, Size::min(canvas.theme));
    let needs = |size: Size| (width(size) + MIN_PANEL, size.board_height() + 1);
    let fits = |&size: &Size| needs(size).0 <= canvas.width && needs(size).1 <= canvas.height;
    let Some(size) = [Size::Large, Size::Normal, min].into_iter().find(fits) else {
        return page::too_small(canvas, needs(min));
    };
    let mut canvas = canvas.centre(width(size) + MAX_PANEL, needs(size).1.max(24));
    for (index, (title, view)) in (0..).zip(boards) {
        let mut side =
            canvas.part(index * (size.board_width() + 1), 0, size.board_width() + 1, needs(size).1);
        side.centred(
            0,
            &shortened(title, side.width),
            [theme.strong, theme.good.bold()][usize::from(index > 0)],
        );
        board::meter(&mut side.part(0, 1, 1, side.height), size, view.pending, view.in_flight);
        board::draw(&mut side.part(1, 1, side.width, side.height), size, view);
    }
    panel(&mut canvas.part(width(size), 0, MAX_PANEL, canvas.height), review);
}

fn panel(canvas: &mut Canvas, review: &ReviewView) {
    let (theme, is_roomy) = (canvas.theme, canvas.height >= 22);
    let mut y = 0;
    for player in review.players.iter().filter(|player| is_roomy || player.is_chosen) {
        let style = if player.is_chosen { theme.accent.bold() } else { theme.dim };
        let summary = &player.summary;
        let is_one_row = canvas.width - width_of(summary) > 8;
        canvas.text(
            0,
            y,
            &shortened(
                &player.name,
                canvas.width - if is_one_row { width_of(summary) + 1 } else { 0 },
            ),
            style,
        );
        y += i32::from(!is_one_row);
        canvas.right(y, summary, style);
        y += 1;
    }
    if is_roomy && let Some(lead) = review.chart.as_ref() {
        let rows = if canvas.height > 30 { 9 } else { 3 };
        chart::titled(&mut canvas.part(0, y, canvas.width, rows), lead);
        y += rows;
    }
    let below_lines = side_panel::lines(canvas, y, &review.lines);
    if let Some(percent) = review.progress {
        canvas.rule(below_lines, '─', theme.wall);
        canvas.part(0, below_lines, canvas.width * i32::from(percent) / 100, 1).rule(
            0,
            '▀',
            theme.accent,
        );
    }
    // The list stays in its place, however long the words above it are.
    y = (below_lines + i32::from(review.progress.is_some())).max(y + 5);
    if let Some(pieces) = &review.pieces {
        y = canvas.paragraph(y, pieces, theme.dim);
    }
    let key = |offer: &Offer<_>| offer.key.map(|key| key.label()).unwrap_or_default();
    let offers: Vec<_> =
        review.offers.iter().map(|offer| (key(offer), offer.label.text.to_lowercase())).collect();
    let hints = offers
        .iter()
        .map(|(key, label)| (key.as_str(), label.as_str()))
        .chain([("Esc", say!(hint_back))]);
    let foot = page::hints_at_foot(canvas, &hints.collect::<Vec<_>>());
    let rows: Vec<_> = review
        .mistakes
        .iter()
        .map(|it| {
            let fits = width_of(&it.label) + width_of(&it.cost) + 3 <= canvas.width;
            (if fits { &it.label } else { it.name }.to_owned(), it.cost.clone())
        })
        .collect();
    list::draw(
        &mut canvas.part(0, y, canvas.width, foot - y),
        review.selected.map(Cursor::at),
        &rows,
    );
}
