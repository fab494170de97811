//! A room between matches, beside a board to warm up on.

use minoduel_frontend::{
    online::{OnlineView, RoomView, SeatView},
    view::{Text, Tone},
};
use minoduel_words::say;

use super::log;
use crate::ui::{
    canvas::{Canvas, padded, shortened, width_of, wrap},
    screens::context::Context,
    size::Size,
    widgets::{page, player_panel},
};

const MIN_PANEL: i32 = 30;
const MAX_PANEL: i32 = 60;

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &OnlineView, room: &RoomView) {
    let size = Size::fitting(canvas, 1, MIN_PANEL);
    let (board_width, height) = size.map_or((0, 0), |size| size.needs(1));
    let width = (canvas.width - board_width).min(MAX_PANEL);
    let mut canvas = canvas.centre(board_width + width, height.max(canvas.height.min(24)));
    if let Some(size) = size {
        let mut board = canvas.part(0, 0, board_width, height);
        board.centred(0, say!(warm_up), board.theme.dim);
        player_panel::draw(
            &mut board.part(0, 1, board_width, height - 1),
            cx.effects,
            size,
            &room.warm_up,
        );
    }
    panel(&mut canvas.part(board_width + 1, 0, width - 2, canvas.height), cx, view, room);
}

fn panel(canvas: &mut Canvas, cx: &Context, view: &OnlineView, room: &RoomView) {
    let (theme, gap) = (canvas.theme, i32::from(canvas.height >= 20));
    let hints = page::hints_at_foot(canvas, &page::pairs(&room.hints));
    let foot = hints - wrap(&room.prompt.text, canvas.width).len() as i32;
    canvas.paragraph(foot, &room.prompt.text, theme.style(&room.prompt));
    let mut canvas = canvas.part(0, 0, canvas.width, foot - gap);
    let after_title = canvas.text(0, 0, &shortened(&room.title, canvas.width), theme.accent.bold());
    if room.names_server {
        canvas.right(0, &shortened(&view.server, canvas.width - after_title - 2), theme.dim);
    }
    // A link is too long for one line, and is easier to read in these two parts.
    let invitation = room.invitation.iter().flat_map(|line| line.split_inclusive('#'));
    let mut y = invitation.fold(1, |y, line| canvas.paragraph(y, line, theme.text)) + gap;
    y = gap
        + match &room.occupancy {
            // The rules and the latest of the chat keep a few rows.
            Some(occupancy) => {
                let rows = (canvas.height - y - 3 - 2 * gap).max(2);
                y + battle_seats(&mut canvas.part(0, y, canvas.width, rows), occupancy, room)
            }
            None => room.seats.iter().fold(y, |y, each| seat(&mut canvas, y, each.as_ref())),
        };
    let queue: Vec<_> = room.queue.iter().map(|name| name.text.as_str()).collect();
    if !queue.is_empty() {
        y = canvas.paragraph(y, &say!(queue_is, names = queue.join(", ")), theme.text);
    }
    y = room
        .facts
        .iter()
        .chain(&room.unrated)
        .fold(y, |y, fact| canvas.paragraph(y, &fact.text, theme.style(fact)));
    // The terminal's shortcomings give way to the latest news.
    let news = if view.has_news {
        log::latest_rows(&view.log, canvas.width).min(canvas.height - 1)
    } else {
        0
    };
    let note = cx.no_releases_note(canvas.width, canvas.height - y - gap - news);
    if room.means_to_play
        && let Some(note) = note
    {
        y = canvas.paragraph(y + gap, &note, theme.dim);
    }
    let top = y.min(canvas.height - news);
    let mut rest = canvas.part(0, top, canvas.width, canvas.height - top);
    rest.clear();
    log::draw(&mut rest, &view.log);
}

/// Returns the row after it.
fn seat(canvas: &mut Canvas, y: i32, seat: Option<&SeatView>) -> i32 {
    let theme = canvas.theme;
    let Some(SeatView { name, is_me, state, details, .. }) = seat else {
        return canvas.paragraph(y, say!(free_seat), theme.dim);
    };
    let margin = if state.highlighted { " " } else { "" };
    let end = canvas.right(y, &format!("{margin}{}{margin}", state.text), theme.style(state));
    let you = if *is_me { say!(you_marker) } else { "" };
    let after_name = canvas.text(0, y, &shortened(name, end - width_of(you) - 2), theme.strong);
    canvas.text(after_name + 1, y, you, theme.dim);
    y + 1 + canvas.part(2, y + 1, canvas.width, 2).paragraph(0, &details.text, theme.style(details))
}

/// In as few columns as hold them all, or else with the person among the first. Returns the rows used.
fn battle_seats(canvas: &mut Canvas, occupancy: &str, room: &RoomView) -> i32 {
    const MIN_COLUMN: i32 = 12;
    let (theme, mut seats) = (canvas.theme, room.seats.iter().flatten().collect::<Vec<_>>());
    let (count, max_rows) = (seats.len() as i32, (canvas.height - 1).max(1));
    let columns = ((count + max_rows - 1) / max_rows).clamp(1, (canvas.width / MIN_COLUMN).max(1));
    let (rows, width) = (((count + columns - 1) / columns).min(max_rows), canvas.width / columns);
    let after = canvas.text(0, 0, occupancy, theme.text);
    if count > rows * columns {
        canvas.text(after, 0, &format!(" +{}", count - rows * columns), theme.dim);
        seats.sort_by_key(|seat| !seat.is_me);
    }
    for (index, seat) in (0..rows * columns).zip(seats) {
        let mut row =
            canvas.part(index / rows * width, 1 + index % rows, width - i32::from(columns > 1), 1);
        let mark = if seat.state.highlighted { '■' } else { '·' };
        row.put(0, 0, mark, theme.style(&Text { highlighted: false, ..seat.state.clone() }));
        let end = if columns == 1 {
            row.right(0, &seat.state.text, theme.style(&seat.state)) - 1
        } else {
            row.width
        };
        let mut row = row.part(0, 0, end, 1);
        let team = seat.team.as_ref().map(|team| {
            let name =
                if columns == 1 { padded(&team.text, 7) } else { format!("{:.1} ", team.text) };
            row.text(2, 0, &name, theme.style(team))
        });
        let style = if seat.is_me { theme.strong.underlined() } else { theme.text };
        let x = team.unwrap_or(2);
        let after = row.text(x, 0, &shortened(&seat.name, end - x), style);
        // A handicap is everyone's business.
        if seat.details.tone == Tone::Warning {
            row.text(after, 0, "*", theme.warn);
        }
    }
    1 + rows
}
