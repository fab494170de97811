//! What a match on a server shows.

use minoduel_shared::{
    engine::Controls,
    lockstep::{ClientMatch, Game, Phase, Player},
    protocol::{Name, Role},
    versus::{Outcome, Seat, Verdict},
};

use super::{CurrentMatch, ResultView, battle::battle_hints};
use crate::{
    Context,
    input::Binding,
    online::room::queue,
    session::{RoomInfo, Session},
    view::{BoardView, Hint, MatchView, PlayerView, Text, Tone, banner},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveMatchView {
    pub game: MatchView,
    pub overlay: Option<Overlay>,
    /// Whether the first board is the person's own.
    pub has_own_board: bool,
    pub room: Name,
    /// Who is next to play, with the person's own name in a strong tone.
    pub queue: Vec<Text>,
    /// For a spectator while the match is on: their place in the queue, or the keys to join it.
    pub place: Option<String>,
    pub spectator_hints: Vec<Hint>,
    /// The keys that choose among a battle's seats.
    pub battle_hints: Vec<Hint>,
    /// The keys for the chat and the menu, unless the person is playing.
    pub chat_hints: Vec<Hint>,
}

/// What is shown between the boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// With each player who is waited for, and the time that they have left.
    Pause {
        title: &'static str,
        caption: &'static str,
        awaited: Vec<(Name, String)>,
    },
    Result(ResultView),
}

impl Overlay {
    pub(super) const NO_SIGNAL: Self =
        Self::Pause { title: "NO SIGNAL", caption: "waiting…", awaited: Vec::new() };
}

/// One's own seat comes first.
pub(super) fn seats_in_order(game: &ClientMatch) -> [Seat; 2] {
    let first = game.seat().unwrap_or(Seat::One);
    [first, first.other()]
}

impl CurrentMatch {
    pub fn view(
        &self,
        cx: Context,
        session: &Session,
        room: &RoomInfo,
        game: &Game,
    ) -> LiveMatchView {
        let (view, overlay) = match game {
            Game::Duel(duel) => self.duel_view(cx, session, room, duel),
            Game::Battle(battle) => {
                (self.battle_view(cx, room, battle), self.battle_overlay(cx, session, room, battle))
            }
        };
        let hints = |applies: bool, hints: &[(&str, &'static str)]| {
            hints.iter().filter(|_| applies).map(|&(key, action)| Hint::new(key, action)).collect()
        };
        let is_spectating = !game.has_seat() && !game.is_at_rest();
        let chat = cx.input.keymap.label(Binding::Chat);
        let in_round = game.battle().filter(|_| !game.is_at_rest());
        let ways_in = [("Q", "queue"), ("Tab", "room")];
        LiveMatchView {
            game: view,
            overlay,
            has_own_board: game.player().is_some()
                || game.battle().is_some_and(|it| {
                    it.seat().is_some() && it.seat() == self.camera.seat(it.series())
                }),
            room: room.name.clone(),
            queue: queue(room),
            place: room
                .my_place()
                .filter(|_| is_spectating)
                .map(|place| format!("No. {place} in queue")),
            spectator_hints: hints(
                is_spectating && room.my_role() == Role::Watch && !room.is_booked(),
                &ways_in[..if in_round.is_some() { 1 } else { 2 }],
            ),
            battle_hints: in_round.map(|battle| battle_hints(cx, room, battle)).unwrap_or_default(),
            chat_hints: hints(session.own_match().is_none(), &[(&chat, "chat"), ("Esc", "menu")]),
        }
    }

    fn duel_view(
        &self,
        cx: Context,
        session: &Session,
        room: &RoomInfo,
        game: &ClientMatch,
    ) -> (MatchView, Option<Overlay>) {
        let phase = game.confirmed.phase(cx.now);
        // A player's own board may have run past a round's end; what counts then is the confirmed one.
        let player =
            game.player.as_ref().filter(|_| !matches!(phase, Phase::RoundOver(_) | Phase::Over(_)));
        let overlay = match phase {
            Phase::Paused(waiting) => {
                let awaited = seats_in_order(game).into_iter().filter_map(|seat| {
                    let left = format!("{} s left", wording::seconds_left(waiting[seat]?));
                    Some((game.confirmed.names()[seat].clone(), left))
                });
                Some(Overlay::Pause {
                    title: "PAUSED",
                    caption: "waiting for",
                    awaited: awaited.collect(),
                })
            }
            Phase::Playing if player.is_some_and(Player::is_stalled) => Some(Overlay::NO_SIGNAL),
            Phase::Over(result) => {
                Some(Overlay::Result(self.result_view(cx, session, room, game, result)))
            }
            _ => None,
        };
        (match_view(cx, room, game, phase, player), overlay)
    }
}

fn match_view(
    cx: Context,
    room: &RoomInfo,
    game: &ClientMatch,
    phase: Phase,
    player: Option<&Player>,
) -> MatchView {
    let (series, shown, names) =
        (game.confirmed.series(), game.confirmed.shown(), game.confirmed.names());
    let live = phase == Phase::Playing && !player.is_some_and(Player::is_stalled);
    let player_view = |seat: Seat| {
        let mut board = match player.filter(|player| player.seat() == seat as usize) {
            Some(own) => {
                BoardView::new(own.well(), own.in_flight(), live).with_hints(cx.input.keymap)
            }
            None => BoardView::new(shown.well(seat), shown.in_flight(seat), live),
        };
        board.banner = match phase {
            Phase::Over(result) => banner(seat, Verdict::from(result.verdict).winner, None),
            Phase::RoundOver(Outcome::Drawn) => Some(Text::highlighted("DRAWN", Tone::Warning)),
            Phase::RoundOver(outcome) => banner(seat, None, Some(outcome)),
            _ => None,
        }
        .or_else(|| board.has_lost.then(|| Text::highlighted("TOP OUT", Tone::Bad)));
        if let Phase::Countdown { left } = phase {
            board.countdown = Some(wording::seconds_left(left));
        }
        let (name, score) = (&names[seat], series.score()[seat]);
        PlayerView {
            name: name.to_string(),
            team: None,
            ping: room.ping_of(game.confirmed.players()[seat]),
            score,
            board,
        }
    };
    MatchView {
        players: seats_in_order(game).map(player_view).into(),
        battle: None,
        first_to: series.settings().first_to,
        clock: wording::clock(player.map_or(shown.tick(), |player| player.well().tick())),
        spectators: room.state.spectators,
    }
}
