//! What a match on a server shows.

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::{
    engine::Controls,
    lockstep::{ClientDuel, Format, Game, Phase, Player},
    protocol::{Name, Role},
    versus::Seat,
};
use minoduel_words::say;

use super::{CurrentMatch, battle::battle_hints, seats_in_order};
use crate::{
    Context,
    online::room::{chat_hint, queue},
    view::{BoardView, Hint, MatchView, PlayerView, ResultView, Text},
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
    /// The keys for the menu, and for the chat unless the person is playing.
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

impl CurrentMatch {
    pub fn view(
        &self,
        cx: Context,
        session: &Session,
        room: &RoomInfo,
        game: &Game,
    ) -> LiveMatchView {
        let view = match game.format() {
            Format::Duel(duel) => duel_view(cx, room, game, duel),
            Format::Battle(battle) => self.battle_view(cx, room, game, battle),
        };
        let is_spectating = !game.has_seat() && !game.is_at_rest();

        let is_in_battle = game.battle().is_some() && !game.is_at_rest();
        let mut spectator_hints = Vec::new();
        if is_spectating && room.my_role() == Role::Watch && !room.is_booked() {
            if cx.input.keymap.is_free('q') {
                spectator_hints.push(Hint::new("Q", say!(hint_queue)));
            }
            if !is_in_battle {
                spectator_hints.push(Hint::new("Tab", say!(hint_room)));
            }
        }
        LiveMatchView {
            game: view,
            overlay: self.overlay(cx, session, room, game),
            has_own_board: game.player().is_some()
                || game.battle().is_some_and(|it| {
                    game.has_seat() && game.seat() == self.camera.seat(it.series())
                }),
            room: room.name.clone(),
            queue: queue(room),
            place: match room.my_place() {
                Some(place) if is_spectating => Some(say!(queue_place, place)),
                _ => None,
            },
            spectator_hints,
            battle_hints: if is_in_battle { battle_hints(cx, room, game) } else { Vec::new() },
            chat_hints: chat_hint(cx, session)
                .into_iter()
                .chain([Hint::new("Esc", say!(hint_menu))])
                .collect(),
        }
    }

    fn overlay(
        &self,
        cx: Context,
        session: &Session,
        room: &RoomInfo,
        game: &Game,
    ) -> Option<Overlay> {
        match game.phase(cx.now) {
            _ if game.is_at_rest() => Some(Overlay::Result(self.result(cx, session, room, game))),
            Phase::Paused => Some(pause(cx, game)),
            Phase::Playing if game.player().is_some_and(Player::is_stalled) => {
                Some(Overlay::Pause {
                    title: say!(no_signal),
                    caption: say!(no_signal_help),
                    awaited: Vec::new(),
                })
            }
            _ => None,
        }
    }
}

fn pause(cx: Context, game: &Game) -> Overlay {
    let Some(duel) = game.duel() else {
        return Overlay::Pause {
            title: say!(match_paused),
            caption: say!(paused_for_all),
            awaited: Vec::new(),
        };
    };
    let awaited = seats_in_order(game).into_iter().filter_map(|seat| {
        let left = wording::seconds_left(game.time_to_return(cx.now, seat as usize)?);
        Some((duel.names()[seat].clone(), say!(seconds_left, seconds = left)))
    });
    Overlay::Pause {
        title: say!(match_paused),
        caption: say!(paused_for),
        awaited: awaited.collect(),
    }
}

fn duel_view(cx: Context, room: &RoomInfo, game: &Game, duel: &ClientDuel) -> MatchView {
    let (series, shown, names) = (duel.series(), duel.shown(), duel.names());
    let phase = game.phase(cx.now);
    // A player's own board may have run past a round's end; what counts then is the confirmed one.
    let player = if matches!(phase, Phase::RoundOver | Phase::Over) { None } else { game.player() };
    let live = phase == Phase::Playing && !player.is_some_and(Player::is_stalled);
    let player_view = |seat: Seat| {
        let mut board = match player.filter(|player| player.seat() == seat as usize) {
            Some(own) => {
                BoardView::new(own.well(), own.in_flight(), live).with_hints(cx.input.keymap)
            }
            None => BoardView::new(shown.well(seat), shown.in_flight(seat), live),
        };
        board.show_outcome(seat, series, duel.verdict());
        if let Phase::Countdown { left } = phase {
            board.countdown = Some(wording::seconds_left(left));
        }
        let (name, score) = (&names[seat], series.score()[seat]);
        PlayerView {
            name: name.to_string(),
            team: None,
            ping: room.ping_of(game.players()[seat as usize]),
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
