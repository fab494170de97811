//! A tournament, or with none the evening's matches and wins.

use minoduel_frontend::online::{OnlineView, TournamentTab, TournamentView};

use crate::ui::{
    canvas::{Canvas, width_of, wrap},
    controls::TournamentCursor,
    widgets::{
        bracket, duel_grid,
        page::{self, draw_code},
        table,
    },
};

const SIDE_WIDTH: i32 = 26;
/// A QR code needs a wider one.
const WIDE_SIDE_WIDTH: i32 = 39;

pub fn draw(
    canvas: &mut Canvas,
    at: &TournamentCursor,
    online: &OnlineView,
    view: &TournamentView,
) {
    let theme = canvas.theme;
    let mut canvas = canvas.part(1, 0, canvas.width - 2, canvas.height);
    let x = canvas.text(0, 0, &view.title, theme.accent.bold());
    let x = canvas.text(x + 2, 0, &view.details, theme.dim);
    if x + 2 + width_of(&online.server) <= canvas.width {
        canvas.right(0, &online.server, theme.dim);
    }
    let y =
        view.prompt.iter().fold(1, |y, line| canvas.paragraph(y, &line.text, theme.style(line)));
    canvas.rule(y, '─', theme.wall);
    view.tabs.iter().fold(1, |x, &(tab, label)| {
        canvas.text(
            x,
            y,
            &format!(" {label} "),
            if tab == view.tab { theme.strong.underlined() } else { theme.dim },
        )
    });

    let mut body = canvas.part(0, y + 1, canvas.width, canvas.height - y - 2);
    let own: &[_] = match (view.tab, &view.table, view.brackets.first()) {
        (TournamentTab::Now, ..) => {
            draw_now(&mut body, at, view);
            if view.live.is_empty() {
                &[("I", "QR code")]
            } else {
                &[("←→", "choose"), ("Enter", "watch"), ("I", "QR code")]
            }
        }
        (_, Some(standings), _) => {
            table::draw(&mut body, standings, Some(at.cursor.index(standings.rows.len())));
            &[("↑↓", "choose"), ("Enter", "open")]
        }
        (.., Some(side)) => {
            bracket::draw(&mut body, side, at.card(side), true);
            &[("←↑↓→", "choose"), ("Enter", "open"), ("M", "mine")]
        }
        (_, None, None) => &[],
    };
    let mut foot = canvas.part(0, canvas.height - 1, canvas.width, 1);
    let general = [
        Some(("Esc", "menu")),
        (!view.tabs.is_empty()).then_some(("Tab", "view")),
        (!view.is_tv).then_some(("W", "warm up")),
    ];
    page::hints(
        &mut foot,
        &general.into_iter().flatten().chain(own.iter().copied()).collect::<Vec<_>>(),
    );
    if let Some(status) = &online.status {
        let rows = wrap(&status.text, canvas.width).len() as i32;
        let mut news = canvas.part(0, canvas.height - rows, canvas.width, rows);
        news.clear();
        news.paragraph(0, &status.text, theme.style(status));
    }
}

fn draw_now(canvas: &mut Canvas, at: &TournamentCursor, view: &TournamentView) {
    let theme = canvas.theme;
    let side = if canvas.width >= 130 { WIDE_SIDE_WIDTH } else { SIDE_WIDTH.min(canvas.width / 3) };
    draw_side(&mut canvas.part(canvas.width - side, 0, side, canvas.height), view);
    let mut main = canvas.part(0, 0, canvas.width - side - 1, canvas.height);
    let mut y = 0;
    if let Some(champion) = &view.champion {
        main.centred(1, "CHAMPION", theme.warn.bold());
        main.centred(2, &format!("  {champion}  "), theme.good.bold().reversed());
        y = 4;
    }
    let share = (main.height * 2 / 3).max(main.height.min(7));
    y += duel_grid::draw(
        &mut main.part(0, y, main.width, share),
        &view.live,
        Some(at.cursor.index(view.live.len())),
    );
    let mut rest = main.part(0, y, main.width, main.height);
    if let Some(standings) = &view.table {
        table::draw(&mut rest, standings, None);
    }
    let (count, is_tall) = (view.brackets.len().max(1) as i32, rest.height >= 16);
    let (width, height) =
        if is_tall { (rest.width, rest.height / count) } else { (rest.width / count, rest.height) };
    for (index, each) in (0..).zip(&view.brackets) {
        let (x, y) = if is_tall { (0, index * height) } else { (index * width, 0) };
        bracket::draw(&mut rest.part(x, y, width - 1, height), each, each.focus, false);
    }
}

/// The way in stays in view however many are called.
fn draw_side(canvas: &mut Canvas, view: &TournamentView) {
    let theme = canvas.theme;
    let lines: Vec<_> = view
        .way_in
        .iter()
        .flat_map(|way| way.split_inclusive('#'))
        .flat_map(|part| wrap(part, canvas.width))
        .collect();
    let code = match view.way_in.last() {
        Some(link) if canvas.width >= WIDE_SIDE_WIDTH => Some(minoduel_platform::qr::rows(link)),
        _ => None,
    };
    let fits = |code: &Vec<String>| {
        code.len() as i32 + 16 <= canvas.height
            && code.iter().all(|row| width_of(row) <= canvas.width)
    };
    let code = code.filter(fits).unwrap_or_default();
    let foot =
        canvas.height - if lines.is_empty() { 0 } else { (1 + lines.len() + code.len()) as i32 };
    canvas.text(0, foot, "To play", theme.accent);
    (foot + 1..).zip(&lines).for_each(|(y, line)| _ = canvas.text(0, y, line, theme.text));
    draw_code(
        &mut canvas.part(0, foot + 1 + lines.len() as i32, canvas.width, canvas.height),
        &code,
    );

    let mut above = canvas.part(0, 0, canvas.width, foot - 1);
    view.listings.iter().fold(0, |y, listing| {
        above.text(0, y, listing.title, theme.accent);
        1 + listing
            .lines
            .iter()
            .fold(y + 1, |y, line| above.paragraph(y, &line.text, theme.style(line)))
    });
}
