//! One player's panel, or none, and beside it as many small boards as fit.

use minoduel_frontend::view::{BattleView, MatchView, PlayerView, Tone};
use minoduel_words::say;

use super::{
    match_layout::{Spaces, side_panel_width},
    page, player_panel,
    small_board::{self, Scale},
};
use crate::ui::{
    canvas::{Area, Canvas, shortened, width_of},
    effects::Effects,
    size::Size,
};

/// The standings and the hints want this much, even beside two small boards.
const MIN_WIDTH: i32 = 40;
const SCALES: [Scale; 4] = [Scale::Whole, Scale::Half, Scale::Quarter, Scale::Bar];

/// Shares out an area among `count` boards: all at the largest scale at which they fit, and then as
/// many rows as can be one scale larger. Gives each board's scale and place.
fn arrange(count: i32, width: i32, height: i32) -> Vec<(Scale, Area)> {
    let columns = |scale: Scale| (width / scale.size().0).max(1);
    let height_of = |scale: Scale, count: i32| {
        (count.max(0) + columns(scale) - 1) / columns(scale) * scale.size().1
    };
    let fits = |&scale: &Scale| height_of(scale, count) <= height && scale.size().0 <= width;
    let index = SCALES.iter().position(fits).unwrap_or(SCALES.len() - 1);
    let (large, small) = (SCALES[index.saturating_sub(1)], SCALES[index]);
    let leaves_room =
        |&larger: &i32| height_of(large, larger) + height_of(small, count - larger) <= height;
    let larger = (0..count).step_by(columns(large) as usize).rev().find(leaves_room).unwrap_or(0);
    let larger = if large == small { 0 } else { larger };
    let place = |scale: Scale, top: i32, index: i32| {
        let (width, height) = scale.size();
        (
            scale,
            Area {
                x: index % columns(scale) * width,
                y: top + index / columns(scale) * height,
                width,
                height,
            },
        )
    };
    let rest = (0..count - larger).map(|index| place(small, height_of(large, larger), index));
    (0..larger).map(|index| place(large, 0, index)).chain(rest).collect()
}

/// Keeps `foot` rows free below the small boards, which it gives as the spare space. `None` if the
/// terminal is too small, having said so.
pub fn draw(
    canvas: &mut Canvas,
    effects: &Effects,
    game: &MatchView,
    battle: &BattleView,
    foot: i32,
) -> Option<Spaces> {
    // The size is that of a duel.
    let Some(size) = Size::fitting(canvas, 2, 0).min(Some(Size::Large)) else {
        page::too_small(canvas, Size::min(canvas.theme).needs(2));
        return None;
    };
    let (panel_width, panel_height) = size.needs(1);
    let left = if game.players.is_empty() { 0 } else { panel_width };
    let places = arrange(battle.others.len() as i32, canvas.width - left, canvas.height - 1 - foot);
    let (used_width, used_height) =
        places.iter().fold((MIN_WIDTH, 0), |(width, height), (_, area)| {
            (width.max(area.x + area.width), height.max(area.y + area.height))
        });
    let width = (left + used_width).max(2 * Size::Normal.panel_width()).min(canvas.width);
    let height = panel_height.max(1 + used_height + 1 + foot).min(canvas.height);
    let side = side_panel_width(canvas.width - width);
    let (x, y) =
        ((canvas.width - width - side.unwrap_or(0)) / 2, (canvas.height - height - 1).max(0) / 2);
    if let Some(player) = game.players.first() {
        let field = player_panel::draw_at(canvas, (x, y + 1), size, &player.board, false);
        nameplate(&mut canvas.part(x, y, left, 1), size, player, battle);
        effects.draw(canvas, &[field]);
    }
    let middle = Area { x: x + left, y: y + 1, width: width - left, height: height - 1 };
    header(&mut canvas.within(Area { y, height: 1, ..middle }), game, battle);
    let mut boards = canvas.within(middle);
    let indent = if left == 0 { (middle.width - used_width) / 2 } else { 0 };
    for ((scale, area), board) in places.into_iter().zip(battle.others.iter()) {
        small_board::draw(&mut boards.within(Area { x: area.x + indent, ..area }), scale, board);
    }
    // With no row to spare, the latest knockout covers the last row of boards.
    let callouts = (middle.height - foot - used_height).max(1);
    for (y, callout) in
        (middle.height - foot - callouts..).zip(&battle.callouts).take(callouts as usize)
    {
        boards.text(1, y, &format!("{} ", callout.text), boards.theme.style(callout));
    }
    Some(Spaces {
        middle,
        spare: Area {
            x: middle.x + 1,
            y: y + height - foot,
            width: middle.width - 1,
            height: foot,
        },
        status: Area { x, y: 0, width, height: (y + height + 1).min(canvas.height) },
        side_panel: side.map(|side| Area { x: x + width + 2, width: side - 3, ..middle }),
    })
}

fn nameplate(canvas: &mut Canvas, size: Size, player: &PlayerView, battle: &BattleView) {
    let theme = canvas.theme;
    let style = player.team.as_ref().map_or(theme.strong, |team| theme.style(team));
    let team = player.team.as_ref().map(|team| format!(" ({})", team.text)).unwrap_or_default();
    canvas.part(size.left_margin(), 0, size.board_width(), 1).centred(
        0,
        &(shortened(&player.name, size.board_width() - width_of(&team)) + &team),
        style,
    );
    let mut corner = canvas.part(size.left_margin() + size.board_width(), 0, 8, 1);
    corner.right(
        0,
        &format!("{} KO", battle.knockouts),
        if battle.knockouts > 0 { theme.good } else { theme.dim },
    );
}

fn header(canvas: &mut Canvas, game: &MatchView, battle: &BattleView) {
    let theme = canvas.theme;
    let x = canvas.text(1, 0, &game.clock, theme.strong);
    let is_tight =
        x + battle.tally.iter().map(|it| 2 + width_of(&it.text)).sum::<i32>() > canvas.width;
    let x = battle.tally.iter().fold(x, |x, count| {
        // A team is then known by its initial.
        let text = match (count.tone, count.text.split_once(' ')) {
            (Tone::Piece(_), Some((team, left))) if is_tight => format!("{team:.1}{left}"),
            _ => count.text.clone(),
        };
        canvas.text(x + if is_tight { 1 } else { 2 }, 0, &text, theme.style(count))
    });
    let viewers = say!(viewers, count = game.spectators);
    if game.spectators > 0 && x + width_of(&viewers) + 1 < canvas.width {
        canvas.right(0, &viewers, theme.dim);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_has_a_place_of_its_own_and_earlier_ones_are_no_smaller() {
        for (width, height) in [(30, 12), (40, 22), (80, 22), (56, 45), (136, 48)] {
            for count in 1..=100 {
                let places = arrange(count, width, height);
                assert_eq!(places.len(), count as usize);
                assert!(places.is_sorted_by_key(|(scale, _)| *scale as usize));
                let mut cells = std::collections::HashSet::new();
                for (_, area) in places {
                    assert!(area.x + area.width <= width && area.y + area.height <= height);
                    let own = (0..area.width * area.height)
                        .map(|at| (area.x + at % area.width, area.y + at / area.width));
                    assert!(
                        own.into_iter().all(|cell| cells.insert(cell)),
                        "{count} in {width}x{height}"
                    );
                }
            }
        }
    }
}
