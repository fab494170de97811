//! A tournament as others are told of it.

use minoduel_shared::{
    Time,
    protocol::{
        Call, MatchSlot, Pool, SlotResult, Standing, TournamentMatch, TournamentRound,
        TournamentState,
    },
};

use super::{
    bracket::{Bracket, Match, Placing, Slot, Standings, State},
    model::Tournament,
};

pub(super) fn of(tournament: &Tournament, now: Time, max_matches: usize) -> TournamentState {
    let (entrants, bracket) = (&tournament.entrants, tournament.bracket());
    let standings = bracket.map(Bracket::standings);
    let listed = || (0..entrants.list.len()).zip(1..).map(|(id, seed)| Placing::new(id, 1, seed));
    let placings = standings.as_ref().map_or_else(|| listed().collect(), |it| it.rows.clone());
    let mut row_of = vec![0; entrants.list.len()];
    (0..).zip(&placings).for_each(|(row, placing)| row_of[placing.entrant] = row);

    let calls = tournament.play().into_iter().flat_map(|play| play.calls.iter());
    let calls = calls.filter_map(|call| {
        Some(Call {
            id: call.id,
            number: call.number,
            players: call.players.map(|id| row_of[id]),
            room: call.room.as_ref()?.1.clone(),
            ready: call.ready,
            phase: call.phase_at(now)?,
        })
    });
    let mut calls: Vec<_> = calls.collect();
    calls.sort_by_key(|call| call.number);

    let applicants = if tournament.is_over() { &[][..] } else { &entrants.applicants };
    let rounds = bracket.zip(standings.as_ref()).map(|(bracket, standings)| {
        Rows { matches: bracket.matches(), standings, row_of: &row_of }.rounds(max_matches)
    });
    TournamentState {
        summary: tournament.summary(standings.and_then(|it| it.champion)),
        setup: tournament.terms.setup(),
        standings: placings.into_iter().map(|it| standing(tournament, it)).collect(),
        applicants: applicants.iter().map(|it| it.name.clone()).collect(),
        rounds: rounds.unwrap_or_default(),
        calls,
        takes_withdrawals: tournament.takes_withdrawals(),
        has_old_ranking: bracket.is_some_and(|it| it.draw().has_old_ranking),
        co_organisers: tournament.roles.co_organisers.names(),
        pools: pools(tournament).unwrap_or_default(),
    }
}

fn pools(tournament: &Tournament) -> Option<Vec<Pool>> {
    let bracket = tournament.bracket()?;
    let pools = bracket.draw().pools?;
    let pool = |table: Standings| Pool {
        advancing: pools.advancing(&table).len() as u32,
        standings: table.rows.into_iter().map(|it| standing(tournament, it)).collect(),
    };
    Some(bracket.pool_tables().into_iter().map(pool).collect())
}

fn standing(tournament: &Tournament, placing: Placing) -> Standing {
    let entrant = &tournament.entrants.list[placing.entrant];
    Standing {
        name: entrant.name.clone(),
        place: placing.place,
        seed: placing.seed,
        wins: placing.wins,
        losses: placing.losses,
        byes: placing.byes,
        rounds: placing.rounds,
        tie_break_halves: placing.tie_break_halves,
        play_offs: placing.play_offs,
        status: placing.status,
        absence: placing.absence,
        is_here: entrant.is_here,
        must_check_in: tournament.has_yet_to_check_in(entrant),
    }
}

/// A bracket's matches, with players as rows of the standings.
struct Rows<'a> {
    matches: &'a [Match],
    standings: &'a Standings,
    row_of: &'a [u16],
}

impl Rows<'_> {
    /// As many whole rounds as `max_matches` allows, from the one before the earliest that is open.
    fn rounds(&self, max_matches: usize) -> Vec<TournamentRound> {
        let is_same_round = |a: &Match, b: &Match| (a.part, a.round) == (b.part, b.round);
        let rounds: Vec<_> = self.matches.chunk_by(is_same_round).collect();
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
        let round = |round: &&[Match]| TournamentRound {
            part: round[0].part,
            number: round[0].round,
            matches: round.iter().map(|it| self.row(it)).collect(),
        };
        rounds[first..].iter().take(fitting(&mut rounds[first..].iter())).map(round).collect()
    }

    fn row(&self, each: &Match) -> TournamentMatch {
        let result = each.outcome().map(|outcome| {
            let is_swapped = each.slots[0] != Slot::Player(outcome.players[0]);
            let [first, second] = outcome.score;
            SlotResult {
                winner: outcome.has_winner.then_some(is_swapped.into()),
                score: if is_swapped { [second, first] } else { [first, second] },
                decision: outcome.decision,
                counts: !self.standings.uncounted.contains(&each.number),
            }
        });
        // Someone who has withdrawn gets no bye.
        let slots = if each.state == State::Bye(None) { [Slot::Nobody; 2] } else { each.slots };
        TournamentMatch { number: each.number, slots: slots.map(|it| self.slot(it)), result }
    }

    fn slot(&self, slot: Slot) -> MatchSlot {
        match self.through_byes(slot) {
            Slot::Player(id) => MatchSlot::Player(self.row_of[id]),
            Slot::Nobody => MatchSlot::Nobody,
            Slot::WinnerOf(index) => MatchSlot::WinnerOf(self.matches[index].number),
            Slot::LoserOf(index) => MatchSlot::LoserOf(self.matches[index].number),
        }
    }

    /// A slot as a person would read it: a match that is a bye is no place to come from.
    fn through_byes(&self, slot: Slot) -> Slot {
        let Slot::WinnerOf(index) = slot else { return slot };
        match self.matches[index].slots.map(|it| self.through_byes(it)) {
            [Slot::Nobody, only] | [only, Slot::Nobody] => only,
            _ => slot,
        }
    }
}
