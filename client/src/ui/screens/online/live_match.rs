//! A match on a server.

use minoduel_frontend::{
    online::{LiveMatchView, OnlineView, Overlay},
    view::BattleView,
};
use minoduel_shared::protocol::Name;
use minoduel_words::say;

use super::{log, standings};
use crate::ui::{
    canvas::{Area, Canvas, shortened},
    effects::Effects,
    widgets::{
        battle_layout, duel_result,
        match_layout::{self, Spaces},
        page,
    },
};

/// Returns the space between the boards.
pub fn draw(
    canvas: &mut Canvas,
    effects: &Effects,
    view: &OnlineView,
    live: &LiveMatchView,
) -> Option<Area> {
    let spaces = match &live.game.battle {
        Some(battle) => draw_battle(canvas, effects, live, battle)?,
        None => draw_duel(canvas, effects, live, view.status.is_none())?,
    };
    if let Some(status) = &view.status {
        let style = canvas.theme.style(status);
        page::toast(&mut canvas.within(spaces.status), &status.text, style);
    }
    if let Some(panel) = spaces.side_panel {
        side_panel(&mut canvas.within(panel), view, live);
    }
    Some(spaces.middle)
}

fn draw_duel(
    canvas: &mut Canvas,
    effects: &Effects,
    live: &LiveMatchView,
    is_floor_free: bool,
) -> Option<Spaces> {
    let (theme, spaces) = (canvas.theme, match_layout::draw(canvas, effects, &live.game)?);
    let mut middle = canvas.within(spaces.middle);
    match &live.overlay {
        Some(Overlay::Pause { title, caption, awaited }) => {
            pause(&mut middle, title, caption, awaited)
        }
        Some(Overlay::Result(ended)) => duel_result::draw(&mut middle, ended),
        None => {}
    }
    let mut floor = middle.part((middle.width - 17) / 2, middle.height - 1, 17, 1);
    match &live.place {
        _ if !is_floor_free => {}
        Some(place) => floor.centred(0, place, theme.accent),
        None => page::hints(&mut floor, &page::pairs(&live.spectator_hints)),
    }
    Some(spaces)
}

fn draw_battle(
    canvas: &mut Canvas,
    effects: &Effects,
    live: &LiveMatchView,
    battle: &BattleView,
) -> Option<Spaces> {
    let (theme, spaces) =
        (canvas.theme, battle_layout::draw(canvas, effects, &live.game, battle, 1)?);
    let (mut foot, mut x) = (canvas.within(spaces.spare), 0);
    if live.has_own_board
        && let Some(targeting) = battle.targeting.as_ref()
    {
        x = foot.text(0, 0, &format!("▸{} ", targeting.text), theme.style(targeting).reversed())
            + 1;
    } else if let Some(place) = &live.place {
        x = foot.text(0, 0, place, theme.accent) + 2;
    }
    let hints = [page::pairs(&live.spectator_hints), page::pairs(&live.battle_hints)].concat();
    page::hints(&mut foot.part(x, 0, foot.width, 1), &hints);
    let mut middle = canvas.within(spaces.middle);
    match &live.overlay {
        Some(Overlay::Pause { title, caption, awaited }) => {
            pause(&mut middle.centre(22, 5), title, caption, awaited)
        }
        Some(Overlay::Result(ended)) => standings::draw(&mut middle, ended),
        None => {}
    }
    Some(spaces)
}

fn side_panel(canvas: &mut Canvas, view: &OnlineView, live: &LiveMatchView) {
    let (theme, mut y) = (canvas.theme, 1);
    canvas.text(0, 0, &live.room, theme.accent.bold());
    if !live.queue.is_empty() {
        y = canvas.paragraph(y + 1, say!(next_to_play), theme.dim);
        for (place, name) in (1..).zip(&live.queue).take(canvas.height as usize / 3) {
            y = canvas.paragraph(y, &format!("{place}. {}", name.text), theme.style(name));
        }
    }
    canvas.rule(y, '─', theme.wall);
    log::draw(&mut canvas.part(0, y + 1, canvas.width, canvas.height - y - 2), &view.log);
    page::hints(
        &mut canvas.part(0, canvas.height - 1, canvas.width, 1),
        &page::pairs(&live.chat_hints),
    );
}

fn pause(middle: &mut Canvas, title: &str, caption: &str, awaited: &[(Name, String)]) {
    let theme = middle.theme;
    middle.clear();
    let mut panel = middle.centre(middle.width, 5 + 2 * awaited.len() as i32);
    panel.centred(1, &format!(" {title} "), theme.warn.reversed());
    let top = panel.centred_paragraph(2, caption, theme.dim).max(4);
    for (index, (name, left)) in (0..).zip(awaited) {
        panel.centred(top + 2 * index, &shortened(name, panel.width), theme.strong);
        panel.centred(top + 1 + 2 * index, left, theme.warn);
    }
}
