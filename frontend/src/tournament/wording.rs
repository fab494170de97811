//! A tournament in words.

use minoduel_shared::protocol::{
    Decision, EntrantStatus, Format, MatchSlot, Name, Part, RoomOptions, Stage, Standing,
    TournamentMatch, TournamentRound, TournamentState, TournamentSummary,
};

use super::TournamentInfo;
use crate::wording;

/// What the places go by.
pub fn tie_breaks(state: &TournamentState) -> String {
    let (format, rounds) = (state.summary.format, state.rounds.len() as u32);
    let mut results = state.rounds.iter().flat_map(|it| &it.matches).filter_map(|it| it.result);
    let has_forfeit = results.any(|it| it.counts && it.decision.is_forfeit());
    // The present round may not have a result yet.
    let has_missed = |it: &Standing| it.wins + it.losses + it.byes + 1 < rounds;
    let has_missed_round = has_forfeit
        || state.standings.iter().any(|it| it.status == EntrantStatus::Withdrawn || has_missed(it));
    let mut sentences = vec![order(state)];
    if has_forfeit && !format.is_elimination() && !state.has_old_ranking {
        sentences.push("A forfeit counts as losing every round.");
    }
    if has_missed_round && format == Format::Swiss && !state.has_old_ranking {
        sentences.push("In Opp, a round that an opponent missed is half a win.");
    }
    sentences.join(" ")
}

fn order(state: &TournamentState) -> &'static str {
    match (state.summary.format, state.has_old_ranking) {
        (Format::Single | Format::Double, _) => "Those who go out in the same round share a place.",
        (Format::RoundRobin, false) => {
            "By wins, then wins over those who are level (H2H), then rounds won less lost (+/-). A level title is played off."
        }
        (Format::Swiss, false) => {
            "By wins and byes, then the same of one's opponents (Opp), then rounds won less lost (+/-). A level title is played off."
        }
        (Format::RoundRobin, true) => {
            "By wins, then wins over those who are level (H2H), then rounds won less lost, then seed."
        }
        (Format::Swiss, true) => {
            "By wins and byes, then the same of one's opponents (Opp), then rounds won less lost, then seed."
        }
    }
}

/// Who has a bye in a round, each after its number. Sitting out a round of a round robin is none.
pub fn byes<'a>(
    state: &'a TournamentState,
    round: &'a TournamentRound,
) -> impl Iterator<Item = (u32, &'a Name)> {
    round.matches.iter().filter_map(|it| match it.slots {
        _ if state.summary.format == Format::RoundRobin => None,
        [MatchSlot::Player(row), MatchSlot::Nobody]
        | [MatchSlot::Nobody, MatchSlot::Player(row)] => {
            Some((it.number, &state.standings.get(usize::from(row))?.name))
        }
        _ => None,
    })
}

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

pub fn round_title(state: &TournamentState, round: &TournamentRound) -> String {
    // In an elimination a whole round can be byes, and is then not counted.
    let is_skipped = |it: &&TournamentRound| {
        (it.part, it.number < round.number) == (round.part, true)
            && it.matches.iter().all(|each| !each.is_held())
    };
    let skipped = state
        .rounds
        .iter()
        .filter(|_| state.summary.format.is_elimination())
        .filter(is_skipped)
        .count();
    let (number, size) = (round.number.saturating_sub(skipped as u32), round.matches.len());
    let is_last = !state.rounds.iter().any(|it| it.part == round.part && it.number > round.number);
    match (state.summary.format, round.part) {
        (Format::Single, Part::Final) => "Final",
        (_, Part::Final) => "Grand final",
        (_, Part::Reset) => "Bracket reset",
        (_, Part::ThirdPlace) => "Third place",
        (_, Part::PlayOff) if number <= 1 => "Play-off",
        (_, Part::PlayOff) => return format!("Play-off {number}"),
        (_, Part::Losers) if is_last => "Losers' final",
        (_, Part::Losers) => return format!("Losers' round {number}"),
        (Format::Double, _) if is_last => "Winners' final",
        (Format::Double, _) => return format!("Winners' round {number}"),
        (Format::Single, _) if size == 2 => "Semi-finals",
        (Format::Single, _) if size == 4 => "Quarter-finals",
        _ => return format!("Round {number}"),
    }
    .to_owned()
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

impl TournamentInfo {
    /// What its matches are played by.
    pub fn terms(&self) -> String {
        let [usual, last] = [false, true].map(|is_final| self.options.first_to(is_final));
        let (terms, changes) = wording::room_settings(
            &self.rules,
            &RoomOptions { first_to: usual, ..RoomOptions::default() },
        );
        let last = (last != usual && self.options.format.is_elimination())
            .then(|| format!(", the final to {last}"));
        let changes = (!changes.is_empty()).then(|| format!(", with {changes}"));
        terms + &last.unwrap_or_default() + &changes.unwrap_or_default()
    }

    /// The tournament's name and the round, for the room of a match that is called.
    pub fn title_of(&self, room: &Name) -> Option<String> {
        let call = self.state.calls.iter().find(|call| call.room == *room)?;
        Some(format!(
            "{}: {}",
            self.name(),
            round_title(&self.state, self.numbered(call.number)?.0)
        ))
    }

    /// That the title is being played off, or how far a Swiss is and who sits the round out.
    pub fn progress(&self) -> Option<String> {
        if self.state.summary.state.is_over() {
            return None;
        }
        if self.has_play_off() {
            let level = self.state.standings.iter().filter(|it| it.status == EntrantStatus::In);
            let level = wording::count(level.count() as u32, "player", "players");
            return Some(format!("The title was level, so it is played off by {level}"));
        }
        let round = self.state.rounds.last().filter(|_| self.options.format == Format::Swiss)?;
        let bye = byes(&self.state, round).next().map(|(_, name)| format!(". {name} has the bye"));
        Some(format!(
            "Round {} of {}{}",
            round.number,
            self.options.rounds,
            bye.unwrap_or_default()
        ))
    }

    pub fn slot_name(&self, slot: MatchSlot) -> String {
        match slot {
            MatchSlot::Player(row) => self.player(row).to_string(),
            MatchSlot::WinnerOf(number) => format!("winner of {number}"),
            MatchSlot::LoserOf(number) => format!("loser of {number}"),
            MatchSlot::Nobody => "bye".to_owned(),
        }
    }

    /// Who plays it, or how it ended.
    pub fn match_line(&self, each: &TournamentMatch) -> String {
        let [one, two] = each.slots.map(|slot| self.slot_name(slot));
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
