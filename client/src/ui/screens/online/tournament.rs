//! A tournament.

use minoduel_frontend::online::{OnlineView, TournamentTab, TournamentView};
use minoduel_words::say;

use super::way_in;
use crate::ui::{
    canvas::{Canvas, wrap},
    controls::TournamentCursor,
    widgets::{bracket, duel_grid, page, table},
};

pub fn draw(
    canvas: &mut Canvas,
    at: &TournamentCursor,
    online: &OnlineView,
    view: &TournamentView,
) {
    let theme = canvas.theme;
    let mut canvas = canvas.part(1, 0, canvas.width - 2, canvas.height);
    way_in::draw_title(&mut canvas, &view.title, &view.details);
    let y =
        view.prompt.iter().fold(1, |y, line| canvas.paragraph(y, &line.text, theme.style(line)));
    canvas.rule(y, '─', theme.wall);
    page::tabs(&mut canvas, y, view.tabs.iter().map(|&(tab, label)| (label, tab == view.tab)));
    // News must not cover the end of the link, which would then look whole.
    let news_rows =
        online.status.as_ref().map_or(0, |it| wrap(&it.text, canvas.width).len() as i32);
    let mut body = canvas.part(0, y + 1, canvas.width, canvas.height - y - 2 - news_rows);
    let own: &[_] = match (view.tab, view.tables.first(), view.brackets.first()) {
        (TournamentTab::Now, ..) => {
            draw_now(&mut body, at, view);
            let invite = ("I", say!(hint_invite));
            match (&view.live[..], &view.main) {
                (_, None) if view.champion.is_some() => &[],
                (_, Some(main)) if view.champion.is_some() => &[("Enter", &*main.label)],
                ([], None) => &[invite],
                ([], Some(main)) => &[("Enter", &*main.label), invite],
                _ => &[("←→", say!(hint_choose)), ("Enter", say!(hint_watch)), invite],
            }
        }
        (_, Some(_), _) => {
            let count = view.tables.iter().map(|it| it.rows.len()).sum();
            table::draw_all(&mut body, &view.tables, Some(at.cursor.index(count)));
            &[("↑↓", say!(hint_choose)), ("Enter", say!(hint_open))]
        }
        (.., Some(side)) => {
            bracket::draw(&mut body, side, at.card(side), true);
            &[("←↑↓→", say!(hint_choose)), ("Enter", say!(hint_open)), ("M", say!(hint_mine))]
        }
        (_, None, None) => &[],
    };
    let general = [("Esc", say!(hint_menu)), ("Tab", say!(hint_view)), ("W", say!(hint_warm_up))];
    let general = &general[..general.len() - usize::from(view.champion.is_some())];
    page::hints_at_foot(&mut canvas, &[general, own].concat());
    if let Some(status) = &online.status {
        // The keys stay in view below it.
        canvas
            .part(0, 0, canvas.width, canvas.height - 1)
            .over_foot(&status.text, theme.style(status));
    }
}

fn draw_now(canvas: &mut Canvas, at: &TournamentCursor, view: &TournamentView) {
    let mut main = way_in::beside(canvas, &view.listings, view.way_in.as_ref());
    let mut y = 0;
    if let Some(champion) = &view.champion {
        y = super::tv::draw_champion(&mut main, 1, champion);
    }
    let share = (main.height * 2 / 3).max(main.height.min(7));
    y += duel_grid::draw(
        &mut main.part(0, y, main.width, share),
        &view.live,
        Some(at.cursor.index(view.live.len())),
    );
    let mut rest = main.part(0, y, main.width, main.height);
    table::draw_all(&mut rest, &view.tables, None);
    let (count, is_tall) = (view.brackets.len().max(1) as i32, rest.height >= 16);
    let (width, height) =
        if is_tall { (rest.width, rest.height / count) } else { (rest.width / count, rest.height) };
    for (index, each) in (0..).zip(&view.brackets) {
        let (x, y) = if is_tall { (0, index * height) } else { (index * width, 0) };
        bracket::draw(&mut rest.part(x, y, width - 1, height), each, each.focus, false);
    }
}
