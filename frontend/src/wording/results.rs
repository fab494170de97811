//! A match's result, and who is in a room.

use minoduel_shared::protocol::{MatchResult, Name, RoomSummary, wire::Reason};
use minoduel_words::say;

use super::{choice, list, preset};

/// The server names a team in English.
fn side(result: &MatchResult, winner: &Name) -> String {
    let is_team = result.players.iter().any(|it| it.team.as_ref() == Some(winner));
    if is_team { choice("team", winner) } else { winner.to_string() }
}

pub fn headline(result: &MatchResult) -> String {
    match &result.winner {
        Some(winner) => say!(result_wins, winner = side(result, winner)),
        None if result.reason == Reason::Draw => say!(result_draw).to_owned(),
        None => say!(result_cancelled).to_owned(),
    }
}

/// How a match ended, where the score does not say it.
pub fn reason(result: &MatchResult) -> Option<String> {
    let loser = match result.players.iter().find(|player| player.place > 1) {
        Some(loser) if !result.is_battle => &loser.name,
        _ => say!(last_opponent),
    };
    ending(result.reason, loser)
}

/// The same from its parts.
pub fn ending(reason: Reason, loser: &str) -> Option<String> {
    Some(match reason {
        Reason::TopOut => return None,
        Reason::Forfeit => say!(resigned, name = loser),
        Reason::Timeout => say!(timed_out, name = loser),
        Reason::Draw => say!(reason_draw).to_owned(),
        Reason::Aborted => say!(reason_cancelled).to_owned(),
    })
}

/// A whole result in one line.
pub fn result(result: &MatchResult) -> String {
    let (is_drawn, count) = (result.reason == Reason::Draw, result.player_count);
    let outcome = match (&result.players[..], &result.winner) {
        ([one, two], winner) if !result.is_battle => {
            let [one, two] = if two.place < one.place { [two, one] } else { [one, two] };
            match winner {
                Some(_) => say!(
                    beat,
                    winner = one.name,
                    loser = two.name,
                    won = one.score,
                    lost = two.score
                ),
                None => say!(duel_undecided, one = one.name, two = two.name, is_drawn),
            }
        }
        (_, Some(winner)) => say!(battle_won, winner = side(result, winner), count),
        (_, None) => say!(battle_undecided, count, is_drawn),
    };
    reason(result).map_or(outcome.clone(), |why| say!(labelled, label = outcome, value = why))
}

/// Who has a room's seats.
pub fn pairing(room: &RoomSummary) -> String {
    match &room.players[..] {
        players if room.is_for_battles() => {
            say!(pairing_battle, count = players.len(), seats = room.seats)
        }
        [] => say!(pairing_nobody).to_owned(),
        [name] => say!(pairing_waiting, name),
        [one, two, ..] => say!(versus, one, two),
    }
}

pub fn room_details(room: &RoomSummary) -> String {
    let watching = room.spectators.saturating_sub(room.queue);
    let is_playing = room.playing && (room.players.len() == 2 || room.is_for_battles());
    let details = [
        room.locked.then(|| say!(room_locked).to_owned()),
        (room.teams > 0).then(|| say!(room_teams, count = room.teams)),
        is_playing.then(|| say!(playing).to_owned()),
        (room.queue > 0).then(|| say!(room_queued, count = room.queue)),
        (watching > 0).then(|| say!(watching, count = watching)),
        Some(say!(terms, rules = preset(&room.rules), rounds = room.first_to)),
    ];
    list(details.into_iter().flatten())
}
