//! A battle on a server: aiming while one is in, choosing whom to watch otherwise, and what that shows.

use minoduel_session::RoomInfo;
use minoduel_shared::{
    battle::{Battle, Targeting},
    engine::Controls,
    lockstep::{ClientBattle, Game, Phase},
};
use minoduel_words::say;

use super::CurrentMatch;
use crate::{
    Context,
    input::Binding,
    online::command::SeatChoice,
    view::{BattleCamera, BoardView, Hint, MatchView, next_seat},
    wording,
};

/// A board that has gone out stays in view for three seconds.
const LINGER_FRAMES: u32 = 60;

fn frames_since_out(battle: &Battle, seat: Option<usize>) -> Option<u32> {
    Some(battle.frames().saturating_sub(battle.out(seat?)?.frame))
}

impl CurrentMatch {
    pub(super) fn follow_battle(&mut self, game: &Game, is_new_round: bool) {
        let Some(battle) = game.battle() else { return };
        let series = battle.series();
        if is_new_round {
            self.camera = BattleCamera::following(self.camera.followed().cloned());
        }
        let followed = self.camera.seat(series);
        let is_at_rest = game.is_at_rest();
        if game.seat().is_some() && (game.player().is_some() || is_new_round || is_at_rest) {
            self.camera.follow(series, game.seat());
        } else if !is_at_rest
            && frames_since_out(series.battle(), followed).is_some_and(|it| it > LINGER_FRAMES)
        {
            let by = followed.and_then(|seat| series.battle().knocked_out_by(seat));
            self.camera.follow(series, by.filter(|&by| series.is_playing(by)));
        }
        let own = game.seat().map(|seat| (seat, battle.targeting()));
        self.camera.update(series, battle.verdict(), own);
    }

    pub fn choose_seat(&mut self, game: &mut Game, choice: SeatChoice) {
        let Some(battle) = game.battle() else { return };
        let (series, own) = (battle.series(), game.player().map(|player| player.seat()));
        let suits =
            |seat| own.map_or(series.is_playing(seat), |own| series.battle().is_enemy(own, seat));
        let present = match (own, battle.targeting()) {
            (Some(_), Targeting::Seat(chosen)) => Some(chosen),
            _ => self.camera.seat(series),
        };
        let seat = match choice {
            SeatChoice::Cycle if own.is_some() => {
                return game.set_targeting(battle.targeting().next());
            }
            SeatChoice::Cycle => return self.camera.follow(series, None),
            SeatChoice::Step { forward } => next_seat(series, present, forward, suits),
            SeatChoice::Seat(seat) => Some(seat),
            SeatChoice::Numbered(number) => self.camera.numbered(number),
        };
        match (seat.filter(|&seat| suits(seat)), own) {
            (Some(seat), Some(_)) => game.set_targeting(Targeting::Seat(seat)),
            (Some(seat), None) => self.camera.follow(series, Some(seat)),
            (None, _) => {}
        }
    }

    pub(super) fn battle_view(
        &self,
        cx: Context,
        room: &RoomInfo,
        game: &Game,
        battle: &ClientBattle,
    ) -> MatchView {
        let (series, phase) = (battle.series(), game.phase(cx.now));
        let live = phase == Phase::Playing && !game.player().is_some_and(|it| it.is_stalled());
        let mut view = self.camera.view(series, |seat| {
            let mut board = match game.player() {
                Some(own) => {
                    BoardView::new(own.well(), own.in_flight(), live).with_hints(cx.input.keymap)
                }
                None => BoardView::new(
                    &series.battle().wells()[seat],
                    series.battle().in_flight(seat),
                    live && series.is_playing(seat),
                ),
            };
            if let Phase::Countdown { left } = phase {
                board.countdown = Some(wording::seconds_left(left));
            }
            board
        });
        if let (Some(seat), Some(player)) = (self.camera.seat(series), view.players.first_mut()) {
            player.ping = room.ping_of(game.players()[seat]);
        }
        match (game.player(), phase) {
            (Some(own), _) => view.clock = wording::clock(own.well().tick()),
            (None, Phase::Countdown { left }) => {
                view.clock = say!(starts_in_short, seconds = wording::seconds_left(left))
            }
            (None, _) => {}
        }
        MatchView { spectators: room.state.spectators, ..view }
    }
}

/// The keys that choose among the seats.
pub(super) fn battle_hints(cx: Context, room: &RoomInfo, game: &Game) -> Vec<Hint> {
    let [cycle, step] = [Binding::Targeting, Binding::NextSeat].map(|it| cx.input.keymap.label(it));
    let pick = format!("{step} 1-9");
    match game.player() {
        Some(_) => vec![Hint::new(cycle, say!(hint_targeting)), Hint::new(pick, say!(hint_pick))],
        None => {
            let room = if room.my_seat().is_some() { say!(hint_warm_up) } else { say!(hint_room) };
            vec![
                Hint::new(pick, say!(hint_watch)),
                Hint::new(cycle, say!(hint_all)),
                Hint::new("Tab", room),
            ]
        }
    }
}
