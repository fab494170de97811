//! A tournament in words.

use minoduel_session::TournamentInfo;
use minoduel_shared::{
    fields::Choice,
    protocol::{
        Decision, EntrantStatus, Format, LiveDuel, MatchSlot, Name, RoomOptions, Stage,
        TournamentMatch, TournamentSummary,
    },
};
use minoduel_words::say;

use super::standings::has_play_off;
use crate::{view::LiveDuelView, wording};

/// For an export. Nothing in it can mean a folder, an option or one of Windows' devices.
pub fn file_name(name: &Name, is_csv: bool) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    let letters = stem.trim_end_matches(char::is_numeric).to_lowercase();
    let stem = match &*letters {
        _ if stem.is_empty() => "tournament".to_owned(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("tournament-{stem}"),
        _ => stem,
    };
    format!("{stem}.{}", if is_csv { "csv" } else { "json" })
}

/// Its format, its size and how far it is.
pub fn details(summary: &TournamentSummary) -> String {
    let format = wording::choice("format", summary.format.name());
    let stage = match (summary.state, &summary.champion) {
        (_, Some(champion)) => &say!(stage_won, champion),
        (Stage::SignUp, _) => say!(stage_sign_up),
        (Stage::Running, _) => say!(stage_running),
        (Stage::Paused, _) => say!(stage_paused),
        (Stage::Finished, _) => say!(stage_no_champion),
        (Stage::Closed, _) => say!(stage_cancelled),
    };
    wording::list([&*format, &say!(players_count, count = summary.entrants), stage])
}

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
    wording::list([terms].into_iter().chain(last).chain(changes))
}

/// The tournament's name and the round, for the room of a match that is called.
pub fn title_of(info: &TournamentInfo, room: &Name) -> Option<String> {
    Some(say!(labelled, label = info.name(), value = round_in(info, room)?))
}

pub fn round_in(info: &TournamentInfo, room: &Name) -> Option<String> {
    let call = info.state.calls.iter().find(|call| call.room == *room)?;
    Some(info.state.round_title(info.numbered(call.number)?.0))
}

/// That the title is being played off, or how far a Swiss is and who sits the round out.
pub fn progress(info: &TournamentInfo) -> Option<String> {
    if info.state.summary.state.is_over() {
        return None;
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

pub fn slot_name(info: &TournamentInfo, slot: MatchSlot) -> String {
    match slot {
        MatchSlot::Player(row) => info.player(row).to_string(),
        MatchSlot::WinnerOf(number) => say!(winner_of, number),
        MatchSlot::LoserOf(number) => say!(loser_of, number),
        MatchSlot::Nobody => say!(bye).to_owned(),
    }
}

/// Who plays it, or how it ended.
pub fn match_line(info: &TournamentInfo, each: &TournamentMatch) -> String {
    let [one, two] = each.slots.map(|slot| slot_name(info, slot));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_after_its_tournament_in_letters_and_digits_alone() {
        for (name, file) in [
            ("cup-1", "cup-1.csv"),
            ("금요일 컵", "금요일-컵.csv"),
            ("../../.bashrc", "bashrc.csv"),
            ("..", "tournament.csv"),
            ("-rf a\\b:c%41?#", "rf-a-b-c-41.csv"),
            ("NUL", "tournament-NUL.csv"),
            ("com1.", "tournament-com1.csv"),
        ] {
            assert_eq!(file_name(&Name::lossy(name), true), file);
        }
    }
}
