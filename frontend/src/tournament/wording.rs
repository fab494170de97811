//! A tournament in words.

use minoduel_shared::protocol::{
    Decision, Format, MatchSlot, Name, Part, RoomOptions, Stage, TournamentMatch, TournamentRound,
    TournamentState, TournamentSummary,
};

use super::TournamentInfo;
use crate::wording;

pub fn tie_breaks(format: Format) -> &'static str {
    match format {
        Format::Single | Format::Double => "Those who go out in the same round share a place.",
        Format::RoundRobin => {
            "By wins, then wins over those who are level (H2H), then rounds won less lost, then seed."
        }
        Format::Swiss => {
            "By wins and byes, then the same of one's opponents (Opp), then rounds won less lost, then seed."
        }
    }
}

pub fn round_title(state: &TournamentState, round: &TournamentRound) -> String {
    // In an elimination a whole round can be byes, and is then not counted.
    let is_skipped = |it: &&TournamentRound| {
        (it.part, it.number < round.number) == (round.part, true)
            && it.matches.iter().all(|each| each.slots.contains(&MatchSlot::Nobody))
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
        (Stage::Finished | Stage::Closed, _) => "closed",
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

    /// How far a Swiss that is being played is, and who sits the round out.
    pub fn swiss_round(&self) -> Option<String> {
        let is_on = self.options.format == Format::Swiss && !self.state.summary.state.is_over();
        let round = self.state.rounds.last().filter(|_| is_on)?;
        let bye = round.matches.iter().find_map(|it| match it.slots {
            [MatchSlot::Player(row), MatchSlot::Nobody] => {
                Some(format!(". {} has the bye", self.player(row)))
            }
            _ => None,
        });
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
            if result.has_first_won { (one, two, a, b) } else { (two, one, b, a) };
        match result.decision {
            Decision::Walkover => format!("{winner} beat {loser} by walkover"),
            Decision::Awarded => format!("{winner} beat {loser} {won}-{lost}, as awarded"),
            Decision::Played(_) if won <= lost => {
                format!("{winner} beat {loser} by forfeit, at {won}-{lost}")
            }
            Decision::Played(_) => format!("{winner} beat {loser} {won}-{lost}"),
        }
    }
}
