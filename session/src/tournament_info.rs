//! A tournament as one client knows it.

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::Rules,
    fields::HasFields,
    protocol::{
        Call, CallPhase, MatchSlot, Name, ProtocolError, Standing, TournamentMatch,
        TournamentOptions, TournamentRole, TournamentRound, TournamentState,
    },
};

#[derive(Clone, Debug)]
pub struct TournamentInfo {
    pub state: TournamentState,
    pub role: TournamentRole,
    pub options: TournamentOptions,
    pub rules: Rules,
    /// The client's row in the standings.
    pub me: Option<u16>,
    received_at: Time,
    /// How old its times were by then.
    age: Duration,
}

impl TournamentInfo {
    pub fn new(
        now: Time,
        state: TournamentState,
        role: TournamentRole,
        age: Duration,
    ) -> Result<Self, ProtocolError> {
        if state.rounds.iter().map(|round| round.matches.len().max(1)).sum::<usize>()
            > TournamentOptions::MAX_MATCHES_SENT
        {
            return Err(ProtocolError::Snapshot("matches"));
        }
        let slots = state.rounds.iter().flat_map(|round| &round.matches).flat_map(|it| it.slots);
        let players = slots
            .filter_map(|slot| if let MatchSlot::Player(row) = slot { Some(row) } else { None });
        if players
            .chain(state.calls.iter().flat_map(|call| call.players))
            .any(|row| usize::from(row) >= state.standings.len())
        {
            return Err(ProtocolError::Snapshot("player"));
        }
        let results = state.rounds.iter().flat_map(|it| &it.matches).filter_map(|it| it.result);
        if results.filter_map(|it| it.winner).any(|slot| slot > 1) {
            return Err(ProtocolError::Snapshot("winner"));
        }
        Ok(Self {
            options: TournamentOptions::from_fields(&state.setup.options)?,
            rules: state.setup.rules.as_ref().map_or(Ok(Rules::default()), Rules::from_fields)?,
            me: state
                .standings
                .iter()
                .position(|it| Some(&it.name) == role.entrant.as_ref())
                .map(|row| row as u16),
            state,
            role,
            received_at: now,
            age,
        })
    }

    pub fn name(&self) -> &Name {
        &self.state.summary.name
    }

    pub fn player(&self, row: u16) -> &Name {
        &self.state.standings[usize::from(row)].name
    }

    pub fn my_standing(&self) -> Option<&Standing> {
        Some(&self.state.standings[usize::from(self.me?)])
    }

    pub fn my_call(&self) -> Option<&Call> {
        self.state.calls.iter().find(|call| self.me.is_some_and(|me| call.players.contains(&me)))
    }

    pub fn call(&self, number: u32) -> Option<&Call> {
        self.state.calls.iter().find(|call| call.number == number)
    }

    /// Until the walkover, if there is to be one.
    pub fn time_left(&self, call: &Call, now: Time) -> Option<Duration> {
        let CallPhase::Called(left) = call.phase else { return None };
        Some((self.received_at + left.into()).saturating_sub(now + self.age))
    }

    pub fn matches(&self) -> impl Iterator<Item = (&TournamentRound, &TournamentMatch)> {
        self.state.rounds.iter().flat_map(|round| round.matches.iter().map(move |it| (round, it)))
    }

    pub fn numbered(&self, number: u32) -> Option<(&TournamentRound, &TournamentMatch)> {
        self.matches().find(|(_, it)| it.number == number)
    }

    /// Those that are still to be decided.
    pub fn pending(&self) -> impl Iterator<Item = (&TournamentRound, &TournamentMatch)> {
        self.matches().filter(|(_, it)| it.result.is_none() && it.is_held())
    }

    pub fn is_mine(&self, each: &TournamentMatch) -> bool {
        self.me.is_some_and(|me| each.slots.contains(&MatchSlot::Player(me)))
    }

    pub fn players(&self, each: &TournamentMatch) -> Option<[&Name; 2]> {
        let [MatchSlot::Player(one), MatchSlot::Player(two)] = each.slots else { return None };
        Some([self.player(one), self.player(two)])
    }
}
