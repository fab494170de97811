//! A match on the screen.

use minoduel_shared::{
    engine::{Controls, Loss},
    lockstep::{ClientMatch, Phase, Player, RoomView},
    protocol::{Name, Role},
    versus::{Outcome, Seat},
};
use ratatui::style::Style;

use super::{Online, View};
use crate::{
    config::Binding,
    ui::{
        canvas::{Area, Canvas},
        screen::Context,
        theme::Theme,
        widgets::{
            duel::{Duel, Side},
            half::{Looks, PlayerPanel},
            page,
        },
        words,
    },
};

/// The seats from left to right. One's own is on the left.
pub(super) fn order(game: &ClientMatch) -> [Seat; 2] {
    let left = game.player.as_ref().map_or(Seat::One, Player::seat);
    [left, left.other()]
}

fn banner(
    phase: Phase,
    seat: Seat,
    loss: Option<Loss>,
    theme: &Theme,
) -> Option<(&'static str, Style)> {
    match phase {
        Phase::Over(result) if result.verdict.winner == Some(seat.into()) => {
            Some(("WINNER", theme.good))
        }
        Phase::RoundOver(Outcome::Won(winner)) if winner == seat => Some(("ROUND WON", theme.good)),
        Phase::RoundOver(Outcome::Drawn) => Some(("DRAWN", theme.warn)),
        _ => loss.map(|_| ("TOP OUT", theme.bad)),
    }
}

/// All that time alone can change on the screen while a round is played. Most ticks change none of
/// it, and drawing them all would double what the program costs.
#[derive(Debug, PartialEq)]
pub(super) struct Glance([Looks; 2], Option<(String, Style)>);

/// One well as it is drawn.
fn half<'a>(game: &'a ClientMatch, seat: Seat, phase: Phase) -> PlayerPanel<'a> {
    let (shown, player) = (game.confirmed.shown(), playing(game, phase));
    let own = player.filter(|player| player.seat() == seat);
    let live = phase == Phase::Playing && !player.is_some_and(Player::is_stalled);
    PlayerPanel {
        in_flight: own.map_or(shown.in_flight(seat), Player::in_flight),
        ..PlayerPanel::new(own.map_or(shown.well(seat), Controls::well), live)
    }
}

/// A player's own well may have run past a round's end; what counts then is the confirmed one.
fn playing(game: &ClientMatch, phase: Phase) -> Option<&Player> {
    game.player.as_ref().filter(|_| !matches!(phase, Phase::RoundOver(_) | Phase::Over(_)))
}

impl Online {
    pub(super) fn glance(&self, cx: &Context) -> Option<Glance> {
        let game = self.session().game().filter(|game| {
            self.view() == View::Duel && game.confirmed.phase(cx.now) == Phase::Playing
        })?;
        Some(Glance(
            Seat::BOTH.map(|seat| half(game, seat, Phase::Playing).looks()),
            self.status(cx),
        ))
    }

    /// Returns the space between the wells.
    pub(super) fn draw_duel(
        &self,
        canvas: &mut Canvas,
        cx: &Context,
        room: &RoomView,
        game: &ClientMatch,
    ) -> Option<Area> {
        let (confirmed, theme) = (&game.confirmed, &cx.theme);
        let (phase, series, shown) =
            (confirmed.phase(cx.now), confirmed.series(), confirmed.shown());
        let player = playing(game, phase);
        let stalled = player.is_some_and(Player::is_stalled);
        let side = |seat: Seat| {
            let plain = half(game, seat, phase);
            let half = PlayerPanel {
                banner: banner(phase, seat, plain.well.loss(), theme),
                countdown: match phase {
                    Phase::Countdown { left } => Some(words::seconds_left(left)),
                    _ => None,
                },
                keys: player.filter(|player| player.seat() == seat).map(|_| &cx.config.keys),
                ..plain
            };
            let name = &confirmed.names()[seat];
            let seated = room.state.seats[seat].as_ref().is_some_and(|now| now.name == *name);
            Side {
                name,
                ping: self.session().pings()[seat].filter(|_| seated),
                score: series.score()[seat],
                half,
            }
        };
        let ticks = player.map_or(shown.tick(), |player| player.well().tick());
        let duel = Duel {
            sides: order(game).map(side),
            first_to: series.settings().first_to,
            ticks,
            viewers: room.state.spectators,
        };
        let spaces = duel.draw(canvas)?;

        let mut middle = canvas.within(spaces.middle);
        match phase {
            Phase::Paused(waiting) => {
                let waited = order(game).into_iter().filter_map(|seat| {
                    Some((&confirmed.names()[seat], words::seconds_left(waiting[seat]?)))
                });
                draw_pause(&mut middle, "PAUSED", &waited.collect::<Vec<_>>());
            }
            Phase::Playing if stalled => draw_pause(&mut middle, "NO SIGNAL", &[]),
            Phase::Over(result) => self.draw_result(&mut middle, cx, room, game, &result),
            _ => {}
        }
        if let Some(panel) = spaces.side_panel {
            self.side_panel(&mut canvas.within(panel), cx, room);
        }
        let mut status = canvas.within(spaces.status);
        match self.status(cx) {
            Some((text, style)) => page::toast(&mut status, &text, style),
            None if game.player.is_none() && !matches!(phase, Phase::Over(_)) => {
                spectator_hints(&mut canvas.within(spaces.middle), room, theme);
            }
            None => {}
        }
        Some(spaces.middle)
    }

    fn side_panel(&self, canvas: &mut Canvas, cx: &Context, room: &RoomView) {
        let theme = &cx.theme;
        canvas.text(0, 0, &room.name, theme.accent.bold());
        let mut y = 1;
        if !room.state.queue.is_empty() {
            y = canvas.paragraph(y + 1, "Next to play", theme.dim);
            for (place, name) in (1..).zip(&room.state.queue).take(canvas.height as usize / 3) {
                y = canvas.paragraph(
                    y,
                    &format!("{place}. {name}"),
                    if *name == room.me { theme.strong } else { theme.text },
                );
            }
        }
        canvas.rule(y, '─', theme.wall);
        self.log.draw(&mut canvas.part(0, y + 1, canvas.width, canvas.height - y - 2));
        if self.own_match().is_none() {
            let chat = cx.config.keys.label(Binding::Chat);
            page::hints(
                &mut canvas.part(0, canvas.height - 1, canvas.width, 1),
                &[(&chat, "chat"), ("Esc", "menu")],
            );
        }
    }
}

/// On the floor row between the wells, which is always free.
fn spectator_hints(middle: &mut Canvas, room: &RoomView, theme: &Theme) {
    let mut row = middle.part((middle.width - 17) / 2, middle.height - 1, 17, 1);
    match (room.my_place(), room.my_role()) {
        (Some(place), _) => row.centred(0, &format!("No. {place} in queue"), theme.accent),
        (_, Role::Watch) => page::hints(&mut row, &[("Q", "queue"), ("Tab", "room")]),
        (_, Role::Play) => {}
    }
}

fn draw_pause(middle: &mut Canvas, title: &str, waited_for: &[(&Name, u32)]) {
    let theme = middle.theme;
    middle.clear();
    let mut panel = middle.centre(middle.width, 5 + 2 * waited_for.len() as i32);
    panel.centred(1, &format!(" {title} "), theme.warn.reversed());
    panel.centred(3, if waited_for.is_empty() { "waiting…" } else { "waiting for" }, theme.dim);
    for (index, (name, seconds)) in (0..).zip(waited_for) {
        panel.centred(4 + 2 * index, name, theme.strong);
        panel.centred(5 + 2 * index, &format!("{seconds} s left"), theme.warn);
    }
}
