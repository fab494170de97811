//! What a tournament's rounds are called and what its places go by, for screens and exports alike.

use minoduel_words::say;

use super::{
    Absence, EntrantStatus, Format, MatchSlot, Name, Part, Pool, SlotResult, Stage, Standing,
    TournamentRound, TournamentState, TournamentSummary,
};

impl TournamentSummary {
    /// Its format, its size and how far it is.
    pub fn details(&self) -> String {
        let format: &str = self.format.into();
        let format = say!(choice_label, choice = format!("format-{format}"));
        let stage = match (self.state, &self.champion) {
            (_, Some(champion)) => &say!(stage_won, champion),
            (Stage::SignUp, _) => say!(stage_sign_up),
            (Stage::Running, _) => say!(stage_running),
            (Stage::Paused, _) => say!(stage_paused),
            (Stage::Finished, _) => say!(stage_no_champion),
            (Stage::Closed, _) => say!(stage_cancelled),
        };
        [&*format, &say!(players_count, count = self.entrants), stage].join(say!(comma))
    }
}

impl Standing {
    /// Why they are lower than their results would put them. It is empty if they are not.
    pub fn note(&self) -> &'static str {
        match (self.absence, self.status) {
            (Some(Absence::NeverCame), EntrantStatus::Withdrawn) => say!(note_withdrawn_absent),
            (Some(Absence::Dropout), EntrantStatus::Withdrawn) => say!(note_withdrawn_dropout),
            (Some(Absence::NeverCame), _) => say!(note_absent),
            (Some(Absence::Dropout), _) => say!(note_dropout),
            (None, EntrantStatus::Withdrawn) => say!(note_withdrawn),
            (None, EntrantStatus::In | EntrantStatus::Out) => "",
        }
    }
}

impl SlotResult {
    /// One side's rounds, or a letter if it was not played.
    pub fn score_of(&self, side: usize) -> String {
        match self.winner {
            _ if !self.decision.is_forfeit() => return self.score[side].to_string(),
            None => say!(score_lost_unplayed),
            Some(winner) if usize::from(winner) == side => say!(score_won_unplayed),
            Some(_) => "",
        }
        .to_owned()
    }
}

impl Pool {
    /// There are no more pools than letters.
    pub fn letter(index: usize) -> char {
        ('A'..='Z').nth(index).unwrap_or('?')
    }

    pub fn title(index: usize) -> String {
        say!(pool_named, letter = Self::letter(index))
    }
}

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
        if !self.pools.is_empty() {
            sentences.push(say!(order_after_pools));
        }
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

    /// Whether it has pools, and its bracket has yet to be drawn from them.
    pub fn is_in_pools(&self) -> bool {
        self.rounds.last().is_some_and(|round| round.part == Part::Pool)
    }

    pub fn slot_name(&self, slot: MatchSlot) -> String {
        match slot {
            MatchSlot::Player(row) => self.standings[usize::from(row)].name.to_string(),
            MatchSlot::WinnerOf(number) => say!(winner_of, number),
            MatchSlot::LoserOf(number) => say!(loser_of, number),
            MatchSlot::Nobody => say!(bye).to_owned(),
        }
    }

    /// The rounds of these `parts` that have a match, in the order in which they are drawn.
    pub fn rounds_of(&self, parts: impl Fn(Part) -> bool) -> Vec<&TournamentRound> {
        let is_wanted = |round: &&TournamentRound| {
            parts(round.part) && round.matches.iter().any(|it| it.is_held())
        };
        let mut rounds: Vec<_> = self.rounds.iter().filter(is_wanted).collect();
        // The match for third place is beside the way to the final, so it comes after that.
        if let [.., third, last] = &mut rounds[..]
            && third.part == Part::ThirdPlace
        {
            std::mem::swap(third, last);
        }
        rounds
    }

    /// The index of a player's pool.
    pub fn pool_of(&self, name: &Name) -> Option<usize> {
        self.pools.iter().position(|pool| pool.standings.iter().any(|it| it.name == *name))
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
            (_, Part::Pool) => return say!(round_pools, number),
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
