//! A tournament in words.

use minoduel_session::TournamentInfo;
use minoduel_shared::protocol::{
    Decision, EntrantStatus, Format, MatchSlot, Name, RoomOptions, Stage, TournamentMatch,
    TournamentSummary,
};

use super::standings::has_play_off;
use crate::wording;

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
    let format = ["single elimination", "double elimination", "round robin", "Swiss"]
        [summary.format as usize];
    let stage = match (summary.state, &summary.champion) {
        (_, Some(champion)) => &format!("won by {champion}"),
        (Stage::SignUp, _) => "signing up",
        (Stage::Running, _) => "under way",
        (Stage::Paused, _) => "paused",
        (Stage::Finished, _) => "ended with no champion",
        (Stage::Closed, _) => "closed",
    };
    format!("{format}, {}, {stage}", wording::count(summary.entrants, "entrant", "entrants"))
}

/// What its matches are played by.
pub fn terms(info: &TournamentInfo) -> String {
    let [usual, last] = [false, true].map(|is_final| info.options.first_to(is_final));
    let (terms, changes) = wording::room_settings(
        &info.rules,
        &RoomOptions { first_to: usual, ..RoomOptions::default() },
    );
    let last = (last != usual && info.options.format.is_elimination())
        .then(|| format!(", the final to {last}"));
    let changes = (!changes.is_empty()).then(|| format!(", with {changes}"));
    terms + &last.unwrap_or_default() + &changes.unwrap_or_default()
}

/// The tournament's name and the round, for the room of a match that is called.
pub fn title_of(info: &TournamentInfo, room: &Name) -> Option<String> {
    let call = info.state.calls.iter().find(|call| call.room == *room)?;
    Some(format!("{}: {}", info.name(), info.state.round_title(info.numbered(call.number)?.0)))
}

/// That the title is being played off, or how far a Swiss is and who sits the round out.
pub fn progress(info: &TournamentInfo) -> Option<String> {
    if info.state.summary.state.is_over() {
        return None;
    }
    if has_play_off(info) {
        let level = info.state.standings.iter().filter(|it| it.status == EntrantStatus::In);
        let level = wording::count(level.count() as u32, "player", "players");
        return Some(format!("The title was level, so it is played off by {level}"));
    }
    if info.options.format != Format::Swiss {
        return None;
    }
    let round = info.state.rounds.last()?;
    let bye = info.state.byes(round).next().map(|(_, name)| format!(". {name} has the bye"));
    Some(format!("Round {} of {}{}", round.number, info.options.rounds, bye.unwrap_or_default()))
}

pub fn slot_name(info: &TournamentInfo, slot: MatchSlot) -> String {
    match slot {
        MatchSlot::Player(row) => info.player(row).to_string(),
        MatchSlot::WinnerOf(number) => format!("winner of {number}"),
        MatchSlot::LoserOf(number) => format!("loser of {number}"),
        MatchSlot::Nobody => "bye".to_owned(),
    }
}

/// Who plays it, or how it ended.
pub fn match_line(info: &TournamentInfo, each: &TournamentMatch) -> String {
    let [one, two] = each.slots.map(|slot| slot_name(info, slot));
    let Some(result) = each.result else { return format!("{one} v {two}") };
    let [a, b] = result.score;
    let (winner, loser, won, lost) =
        if result.winner == Some(1) { (two, one, b, a) } else { (one, two, a, b) };
    let line = match (result.decision, result.winner) {
        (Decision::Withdrawal, None) => format!("{winner} and {loser} both withdrew"),
        (_, None) => format!("{winner} and {loser} both forfeited"),
        (Decision::Withdrawal, _) => format!("{winner} beat {loser} by walkover (withdrawn)"),
        (Decision::Walkover, _) => format!("{winner} beat {loser} by walkover"),
        (Decision::Awarded, _) => format!("{winner} beat {loser} {won}-{lost}, as awarded"),
        (Decision::Played(_), _) if won <= lost => {
            format!("{winner} beat {loser} by forfeit, at {won}-{lost}")
        }
        (Decision::Played(_), _) => format!("{winner} beat {loser} {won}-{lost}"),
    };
    if result.counts { line } else { format!("{line}; it does not count") }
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
