//! A tournament in words.

use minoduel_session::TournamentInfo;
use minoduel_shared::protocol::{
    Decision, EntrantStatus, Format, LiveDuel, Name, RoomOptions, TournamentMatch,
};
use minoduel_words::say;

use super::standings::has_play_off;
use crate::{view::LiveDuelView, wording};

/// What its matches are played by.
pub fn terms(info: &TournamentInfo) -> String {
    let [usual, last] = [false, true].map(|is_final| info.options.first_to(is_final));
    let (terms, changes) = wording::room_settings(
        &info.rules,
        &RoomOptions { first_to: usual, ..RoomOptions::default() },
    );
    let last = (last != usual && info.options.format.is_elimination())
        .then(|| say!(final_first_to, rounds = last));
    let changes = Some(changes).filter(|it| !it.is_empty());
    // A draw makes fewer than were asked for if there are too few players.
    let count = match info.state.pools.len() {
        0 => info.options.pools,
        drawn => drawn as u32,
    };
    let pools =
        info.options.has_pools().then(|| say!(pools_first, count, advance = info.options.advance));
    let season = info.state.summary.season.as_ref().map(|name| say!(season_named, name));
    wording::list([terms].into_iter().chain(last).chain(changes).chain(pools).chain(season))
}

pub fn terms_and_organisers(info: &TournamentInfo) -> String {
    let (first, others) = (&info.state.summary.organiser, &info.state.co_organisers);
    let organiser = wording::list([first].into_iter().chain(others));
    say!(terms_and_organiser, terms = terms(info), organiser, count = 1 + others.len())
}

/// The tournament's name and the round, for the room of a match that is called.
pub fn title_of(info: &TournamentInfo, room: &Name) -> Option<String> {
    Some(say!(labelled, label = info.name(), value = round_in(info, room)?))
}

pub fn round_in(info: &TournamentInfo, room: &Name) -> Option<String> {
    let call = info.state.calls.iter().find(|call| call.room == *room)?;
    Some(info.state.round_title(info.numbered(call.number)?.0))
}

/// That the pools are on, that the title is being played off, or how far a Swiss is and who sits the round out.
pub fn progress(info: &TournamentInfo) -> Option<String> {
    if info.state.summary.state.is_over() {
        return None;
    }
    if info.state.is_in_pools() {
        let count = info.state.pools.iter().map(|it| it.advancing).max().unwrap_or(0);
        return Some(say!(pools_progress, count));
    }
    if has_play_off(info) {
        let level = info.state.standings.iter().filter(|it| it.status == EntrantStatus::In);
        return Some(say!(title_played_off, count = level.count()));
    }
    if info.options.format != Format::Swiss {
        return None;
    }
    let round = info.state.rounds.last()?;
    let round_of = say!(round_of, number = round.number, rounds = info.options.rounds);
    let bye = info.state.byes(round).next().map(|(_, name)| say!(has_bye, name));
    Some(wording::list([round_of].into_iter().chain(bye)))
}

/// Under the title of its round, or with no tournament under the name of its room.
pub fn live_duel(info: Option<&TournamentInfo>, duel: &LiveDuel) -> LiveDuelView {
    let title = info.map_or(duel.room.to_string(), |info| {
        round_in(info, &duel.room).unwrap_or(say!(just_ended).to_owned())
    });
    LiveDuelView::new(duel, title)
}

/// Who plays it, or how it ended.
pub fn match_line(info: &TournamentInfo, each: &TournamentMatch) -> String {
    let [one, two] = each.slots.map(|slot| info.state.slot_name(slot));
    let Some(result) = each.result else { return say!(versus, one, two) };
    let [a, b] = result.score;
    let (winner, loser, won, lost) =
        if result.winner == Some(1) { (two, one, b, a) } else { (one, two, a, b) };
    let line = match (result.decision, result.winner) {
        (Decision::Withdrawal, None) => say!(both_withdrew, winner, loser),
        (_, None) => say!(both_lost, one = winner, two = loser),
        (Decision::Withdrawal, _) => say!(beat_withdrawn, winner, loser),
        (Decision::Walkover, _) => say!(beat_by_walkover, winner, loser),
        (Decision::Awarded, _) => say!(beat_awarded, winner, loser, won, lost),
        (Decision::Played(_), _) if won <= lost => {
            say!(beat_unfinished, winner, loser, won, lost)
        }
        (Decision::Played(_), _) => say!(beat, winner, loser, won, lost),
    };
    if result.counts { line } else { say!(does_not_count, line) }
}
