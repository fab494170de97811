//! A tournament as others are told of it.

use minoduel_shared::{
    Time,
    protocol::{
        Call, MatchSlot, SlotResult, Stage, Standing, TournamentMatch, TournamentRound,
        TournamentState, TournamentSummary,
    },
};

use super::{
    bracket::{Bracket, Match, Placing, Slot, State},
    record::Tournament,
};

/// A slot as a person would read it: a match that is a bye is no place to come from.
fn through_byes(matches: &[Match], slot: Slot) -> Slot {
    let (Slot::WinnerOf(index) | Slot::LoserOf(index)) = slot else { return slot };
    let slots = matches[index]
        .slots
        .map(|it| if let Slot::LoserOf(_) = it { it } else { through_byes(matches, it) });
    match (slot, slots) {
        (Slot::WinnerOf(_), [Slot::Nobody, only] | [only, Slot::Nobody]) => only,
        _ => slot,
    }
}

impl Tournament {
    pub fn summary(&self) -> TournamentSummary {
        let (record, state) = (&self.record, self.stage());
        let champion = record
            .bracket
            .as_ref()
            .filter(|_| state == Stage::Finished)
            .and_then(Bracket::champion);
        TournamentSummary {
            name: record.name.clone(),
            format: self.options.format,
            state,
            entrants: record.entrants.len() as u32,
            organiser: record.organiser.name.clone(),
            champion: champion.map(|id| self.name_of(id).clone()),
            created: record.created,
        }
    }

    pub fn state(&self, now: Time, max_matches: usize) -> TournamentState {
        let (record, bracket) = (&self.record, self.record.bracket.as_ref());
        let listed = || {
            (0..record.entrants.len()).zip(1..).map(|(id, seed)| Placing::new(id, seed)).collect()
        };
        let placings: Vec<_> = bracket.map_or_else(listed, Bracket::standings);
        let mut row_of = vec![0; record.entrants.len()];
        (0..).zip(&placings).for_each(|(row, placing)| row_of[placing.entrant] = row);
        let calls = self.calls.iter().filter_map(|call| {
            Some(Call {
                id: call.id,
                number: bracket?.open_match(call.players)? as u32 + 1,
                players: call.players.map(|id| row_of[id]),
                room: call.room_name.clone(),
                ready: call.ready,
                phase: call.phase_at(now)?,
            })
        });
        let mut calls: Vec<_> = calls.collect();
        calls.sort_by_key(|call| call.number);
        TournamentState {
            summary: self.summary(),
            setup: record.setup.clone(),
            standings: placings.into_iter().map(|it| self.standing(it)).collect(),
            applicants: record
                .applicants
                .iter()
                .filter(|_| !self.stage().is_over())
                .map(|it| it.name.clone())
                .collect(),
            rounds: bracket
                .map(|it| rounds(it.matches(), &row_of, max_matches))
                .unwrap_or_default(),
            calls,
        }
    }

    fn standing(&self, placing: Placing) -> Standing {
        let Placing { entrant, place, seed, wins, losses, byes, tie_breaks, status } = placing;
        let (name, is_here) =
            (self.name_of(entrant).clone(), self.record.entrants[entrant].is_here);
        Standing { name, place, seed, wins, losses, byes, tie_breaks, status, is_here }
    }
}

/// As many whole rounds as `max_matches` allows, from the one before the earliest that is open.
fn rounds(matches: &[Match], row_of: &[u16], max_matches: usize) -> Vec<TournamentRound> {
    let rounds: Vec<_> =
        matches.chunk_by(|one, two| (one.part, one.round) == (two.part, two.round)).collect();
    let open = rounds.iter().position(|round| round.iter().any(|it| it.state == State::Open));
    let fitting = |rounds: &mut dyn Iterator<Item = &&[Match]>| {
        let totals = rounds.scan(0, |total, round| {
            *total += round.len();
            Some(*total)
        });
        totals.take_while(|&total| total <= max_matches).count()
    };
    let latest = rounds.len() - fitting(&mut rounds.iter().rev());
    let first = open.map_or(latest, |at| at.saturating_sub(1).min(latest));
    let fitting = fitting(&mut rounds[first..].iter());
    let mut numbers = 1 + rounds[..first].iter().map(|round| round.len() as u32).sum::<u32>()..;
    let slot = |slot| match through_byes(matches, slot) {
        Slot::Player(id) => MatchSlot::Player(row_of[id]),
        Slot::Nobody => MatchSlot::Nobody,
        Slot::WinnerOf(index) => MatchSlot::WinnerOf(index as u32 + 1),
        Slot::LoserOf(index) => MatchSlot::LoserOf(index as u32 + 1),
    };
    let row = |(it, number): (&Match, u32)| TournamentMatch {
        number,
        // Two who have both withdrawn do not play either.
        slots: if it.state == State::Bye(None) {
            [MatchSlot::Nobody; 2]
        } else {
            it.slots.map(slot)
        },
        result: it.outcome().map(|outcome| {
            let (has_first_won, [won, lost]) =
                (it.slots[0] == Slot::Player(outcome.winner), outcome.score);
            SlotResult {
                has_first_won,
                score: if has_first_won { [won, lost] } else { [lost, won] },
                decision: outcome.decision,
            }
        }),
    };
    let round = |round: &&[Match]| TournamentRound {
        part: round[0].part,
        number: round[0].round,
        matches: round.iter().zip(&mut numbers).map(row).collect(),
    };
    rounds[first..].iter().take(fitting).map(round).collect()
}
