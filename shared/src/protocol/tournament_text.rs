//! What a tournament's rounds are called and what its places go by, for screens and exports alike.

use super::{
    EntrantStatus, Format, MatchSlot, Name, Part, Standing, TournamentRound, TournamentState,
};

impl TournamentState {
    /// What the places go by.
    pub fn tie_breaks(&self) -> String {
        let (format, rounds) = (self.summary.format, self.rounds.len() as u32);
        let mut results = self.rounds.iter().flat_map(|it| &it.matches).filter_map(|it| it.result);
        let has_forfeit = results.any(|it| it.counts && it.decision.is_forfeit());
        // The present round may not have a result yet.
        let has_missed = |it: &Standing| it.wins + it.losses + it.byes + 1 < rounds;
        let has_missed_round = has_forfeit
            || self
                .standings
                .iter()
                .any(|it| it.status == EntrantStatus::Withdrawn || has_missed(it));
        let mut sentences = vec![self.order()];
        if has_forfeit && !format.is_elimination() && !self.has_old_ranking {
            sentences.push("A forfeit counts as losing every round.");
        }
        if has_missed_round && format == Format::Swiss && !self.has_old_ranking {
            sentences.push("In Opp, a round that an opponent missed is half a win.");
        }
        sentences.join(" ")
    }

    fn order(&self) -> &'static str {
        match (self.summary.format, self.has_old_ranking) {
            (Format::Single | Format::Double, _) => {
                "Those who go out in the same round share a place."
            }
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
    pub fn byes<'a>(&'a self, round: &'a TournamentRound) -> impl Iterator<Item = (u32, &'a Name)> {
        round.matches.iter().filter_map(|it| match it.slots {
            _ if self.summary.format == Format::RoundRobin => None,
            [MatchSlot::Player(row), MatchSlot::Nobody]
            | [MatchSlot::Nobody, MatchSlot::Player(row)] => {
                Some((it.number, &self.standings.get(usize::from(row))?.name))
            }
            _ => None,
        })
    }

    pub fn round_title(&self, round: &TournamentRound) -> String {
        // In an elimination a whole round can be byes, and is then not counted.
        let is_skipped = |it: &&TournamentRound| {
            (it.part, it.number < round.number) == (round.part, true)
                && it.matches.iter().all(|each| !each.is_held())
        };
        let skipped = if self.summary.format.is_elimination() {
            self.rounds.iter().filter(is_skipped).count()
        } else {
            0
        };
        let (number, size) = (round.number.saturating_sub(skipped as u32), round.matches.len());
        let is_last =
            !self.rounds.iter().any(|it| it.part == round.part && it.number > round.number);
        match (self.summary.format, round.part) {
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
}
