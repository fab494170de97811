//! A TV's slide, with the way in beside it.

use minoduel_frontend::online::{CallView, OnlineView, Slide, TvView};
use minoduel_words::say;

use super::way_in;
use crate::ui::{
    canvas::Canvas,
    widgets::{bracket, duel_grid, page, table},
};

pub fn draw(canvas: &mut Canvas, online: &OnlineView, view: &TvView) {
    let theme = canvas.theme;
    let mut canvas = canvas.part(1, 0, canvas.width - 2, canvas.height);
    way_in::draw_title(&mut canvas, &view.title, &view.details);
    canvas.rule(1, '─', theme.wall);
    let foot =
        page::hints_at_foot(&mut canvas, &[("Esc", say!(hint_menu)), ("I", say!(hint_invite))]);
    canvas.right(foot, view.part.as_deref().unwrap_or_default(), theme.dim);
    let mut body = canvas.part(0, 2, canvas.width, foot - 2);
    let mut main = way_in::beside(&mut body, view.listing.as_slice(), view.way_in.as_ref());
    match &view.slide {
        Some(Slide::Calls(calls)) => draw_calls(&mut main, calls),
        Some(Slide::Duels(duels)) => _ = duel_grid::draw(&mut main, duels, None),
        Some(Slide::Bracket(side)) => bracket::draw(&mut main, side, side.focus, false),
        Some(Slide::Table(rows)) => table::draw(&mut main, rows, None),
        Some(Slide::Pools(pools)) => table::draw_all(&mut main, pools, None),
        Some(Slide::Champion { season, name, runners_up }) => {
            let top = main.height / 4;
            main.centred(top - 1, season.as_deref().unwrap_or_default(), theme.strong);
            let below = draw_champion(&mut main, top, name);
            (below..).zip(runners_up).for_each(|(y, line)| main.centred(y, &line.text, theme.text));
        }
        Some(Slide::WayIn) | None => {
            _ = main.centred_paragraph(main.height / 3, say!(come_and_play), theme.strong)
        }
    }
    if let Some(status) = &online.status {
        canvas.over_foot(&status.text, theme.style(status));
    }
}

/// Returns the row after it.
pub fn draw_champion(canvas: &mut Canvas, top: i32, name: &str) -> i32 {
    canvas.centred(top, &say!(champion).to_uppercase(), canvas.theme.warn.bold());
    canvas.centred(top + 1, &format!("  {name}  "), canvas.theme.good.bold().reversed());
    top + 3
}

fn draw_calls(canvas: &mut Canvas, calls: &[CallView]) {
    let theme = canvas.theme;
    canvas.centred(0, &format!(" {} ", say!(called)), theme.warn.bold().reversed());
    for (y, CallView { names, time, head_to_head }) in (2..).step_by(4).zip(calls) {
        let heading =
            head_to_head.as_ref().map_or(time.clone(), |record| format!("{time}  {record}"));
        canvas.centred(y, &heading, theme.warn.bold());
        (y + 1..).zip(names).for_each(|(y, name)| canvas.centred(y, &name.text, theme.style(name)));
    }
}
