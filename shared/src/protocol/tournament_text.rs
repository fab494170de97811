//! What a tournament's rounds are called and what its places go by, for screens and exports alike.

use minoduel_words::say;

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
        if !format.is_elimination() {
            sentences.push(if self.has_old_ranking {
                say!(order_by_seed)
            } else {
                say!(order_play_off)
            });
        }
        if has_forfeit && !format.is_elimination() && !self.has_old_ranking {
            sentences.push(say!(order_walkover));
        }
        if has_missed_round && format == Format::Swiss && !self.has_old_ranking {
            sentences.push(say!(order_missed_round));
        }
        sentences.join(" ")
    }

    fn order(&self) -> &'static str {
        match self.summary.format {
            Format::Single | Format::Double => say!(order_elimination),
            Format::RoundRobin => say!(order_round_robin),
            Format::Swiss => say!(order_swiss),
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
            (Format::Single, Part::Final) => say!(round_final),
            (_, Part::Final) => say!(round_grand_final),
            (_, Part::Reset) => say!(round_reset),
            (_, Part::ThirdPlace) => say!(round_third_place),
            (_, Part::PlayOff) if number <= 1 => say!(round_play_off),
            (_, Part::PlayOff) => return say!(round_play_off_numbered, number),
            (_, Part::Losers) if is_last => say!(round_losers_final),
            (_, Part::Losers) => return say!(round_losers, number),
            (Format::Double, _) if is_last => say!(round_winners_final),
            (Format::Double, _) => return say!(round_winners, number),
            (Format::Single, _) if size == 2 => say!(round_semi_finals),
            (Format::Single, _) if size == 4 => say!(round_quarter_finals),
            _ => return say!(round_numbered, number),
        }
        .to_owned()
    }
}
