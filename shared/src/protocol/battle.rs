//! Between a battle and its snapshot. Nothing becomes engine state without being checked.

use super::{
    BattleSeatState, BattleSeriesState, EntrantState, ProtocolError, RoomOptions, StandingState,
    WellState, snapshot::require, wire,
};
use crate::{
    battle::{
        Battle, BattleSeat, BattleSeries, BattleSettings, BattleVerdict, Entrant, Flight, Flights,
        MAX_SEATS, Out, Ranking, Senders, Side, Standing, Targeting, Team,
    },
    engine::{FieldError, Handicap, Pcg32, Rules, Totals, Well},
    fields::{Choice, Fields, HasFields, Slot},
    versus::Duel,
};

impl From<BattleVerdict> for wire::Verdict {
    fn from(BattleVerdict { winner, reason }: BattleVerdict) -> Self {
        let winner = winner.map(|side| match side {
            Side::Seat(seat) => wire::Side::Seat(seat as u8),
            Side::Team(team) => wire::Side::Team(team as u8),
        });
        Self { winner, reason: reason.into() }
    }
}

impl From<&Entrant> for EntrantState {
    fn from(Entrant { name, team, handicap }: &Entrant) -> Self {
        Self { name: name.clone(), team: team.map(|team| team as u8), handicap: handicap.changes() }
    }
}

impl TryFrom<&EntrantState> for Entrant {
    type Error = FieldError;

    /// A team that there is not reads as none, which is [not playable](BattleSeries::is_playable).
    fn try_from(EntrantState { name, team, handicap }: &EntrantState) -> Result<Self, FieldError> {
        let (team, handicap) = (team.and_then(Team::numbered), Handicap::from_fields(handicap)?);
        Ok(Self { name: name.clone(), team, handicap })
    }
}

/// Among a battle's options, beside those of its room.
const RANKING: &str = "ranking";

impl BattleSettings {
    pub fn options(&self) -> Fields {
        let room =
            RoomOptions { first_to: self.first_to, teams: self.teams, ..RoomOptions::default() };
        let mut options = room.changes();
        if self.ranking != Ranking::Ticks {
            options.push((RANKING.to_owned(), self.ranking.name().to_owned()));
        }
        options
    }

    pub fn from_fields(rules: &Fields, options: &Fields) -> Result<Self, FieldError> {
        let (mut room, mut ranking) = (RoomOptions::default(), Ranking::Ticks);
        for (name, value) in options {
            if name == RANKING {
                Slot::Choice(&mut ranking).parse(value).map_err(|expected| {
                    FieldError::Invalid { name: RANKING, value: value.clone(), expected }
                })?;
            } else {
                room.set_field(name, value)?;
            }
        }
        let RoomOptions { first_to, teams, .. } = room;
        Ok(Self { rules: Rules::from_fields(rules)?, first_to, teams, ranking })
    }
}

impl BattleSeries {
    /// `None` if its winner is not in the present round.
    pub fn read_verdict(&self, verdict: wire::Verdict) -> Option<BattleVerdict> {
        let winner = match verdict.winner {
            None => None,
            Some(wire::Side::Seat(seat)) => Some(Side::Seat(seat.into())),
            Some(wire::Side::Team(team)) => Some(Side::Team(Team::numbered(team)?)),
        };
        self.check_verdict(BattleVerdict { winner, reason: verdict.reason.into() })
    }
}

impl From<&BattleSeries> for BattleSeriesState {
    fn from(series: &BattleSeries) -> Self {
        let player = |&Standing { ref entrant, wins, knockouts, ticks, totals }| StandingState {
            entrant: entrant.into(),
            wins,
            knockouts,
            ticks,
            totals: totals.to_array(),
        };
        let Battle { wells, seats, targets, frames, .. } = &series.battle;
        Self {
            rules: series.settings.rules.changes(),
            options: series.settings.options(),
            team_wins: series.team_wins,
            draws_in_a_row: series.draws_in_a_row,
            earlier_rounds: series.earlier_rounds,
            earlier_ticks: series.earlier_ticks,
            players: series.earlier.iter().map(player).collect(),
            frames: *frames,
            target_generator: targets.state,
            seats: wells.iter().zip(seats).map(BattleSeatState::of).collect(),
        }
    }
}

impl TryFrom<&BattleSeriesState> for BattleSeries {
    type Error = ProtocolError;

    fn try_from(state: &BattleSeriesState) -> Result<Self, ProtocolError> {
        let settings = BattleSettings::from_fields(&state.rules, &state.options)?;
        let count = state.seats.len();
        let players = count..=Self::MAX_PLAYERS;
        require(count <= MAX_SEATS && players.contains(&state.players.len()), "players")?;
        let standing = |&StandingState { ref entrant, wins, knockouts, ticks, totals }| {
            let (entrant, totals) = (entrant.try_into()?, Totals::from_array(totals));
            Ok(Standing { entrant, wins, knockouts, ticks, totals })
        };
        let earlier = state.players.iter().map(standing).collect::<Result<Vec<_>, FieldError>>()?;
        let lineup: Vec<_> = earlier[..count].iter().map(|it| it.entrant.clone()).collect();
        require(Self::is_playable(settings.teams, &lineup), "lineup")?;
        let restored = state.seats.iter().zip(&lineup);
        let restored = restored.map(|(seat, entrant)| seat.restore(settings.rules, entrant, count));
        let (wells, seats) = restored.collect::<Result<_, _>>()?;
        let targets = Pcg32::resume(state.target_generator, Targeting::STREAM);
        let mut battle = Battle { wells, seats, targets, frames: state.frames, outcome: None };
        battle.outcome = battle.find_outcome();
        Ok(Self {
            settings,
            battle,
            earlier,
            team_wins: state.team_wins,
            draws_in_a_row: state.draws_in_a_row,
            earlier_rounds: state.earlier_rounds,
            earlier_ticks: state.earlier_ticks,
        })
    }
}

impl BattleSeatState {
    fn of((well, seat): (&Well, &BattleSeat)) -> Self {
        let number = |seat: Option<usize>| seat.map(|seat| seat as u8);
        Self {
            tick: well.tick(),
            well: WellState::of(well),
            flights: seat.flights.0.iter().map(|it| (it.due, it.lines, it.from as u8)).collect(),
            senders: seat.senders.0.iter().map(|&(from, lines)| (from as u8, lines)).collect(),
            targeting: seat.targeting,
            lost_ticks: seat.lost_ticks,
            lines_aimed_at: seat.lines_aimed_at,
            last_target: number(seat.last_target),
            last_attacker: number(seat.last_attacker),
            last_hit_by: number(seat.last_hit_by),
            out: seat.out.map(|out| (out.cause.into(), out.frame)),
        }
    }

    fn restore(
        &self,
        rules: Rules,
        entrant: &Entrant,
        seats: usize,
    ) -> Result<(Well, BattleSeat), ProtocolError> {
        require(self.tick <= Duel::MAX_TICKS, "tick")?;
        let seat =
            |number: u8| require(usize::from(number) < seats, "seat").map(|()| number.into());
        let mut flights = Flights::default();
        for &(due, lines, from) in &self.flights {
            let on_time = (self.tick..=self.tick + rules.travel()).contains(&due);
            require(on_time && lines > 0, "in_flight")?;
            flights.0.push_back(Flight { due, lines, from: seat(from)? });
        }
        let mut senders = Senders::default();
        for &(from, lines) in &self.senders {
            require(senders.0.try_push((seat(from)?, lines)).is_ok(), "pending")?;
        }
        let state = BattleSeat {
            team: entrant.team,
            flights,
            senders,
            targeting: self.targeting,
            lost_ticks: self.lost_ticks,
            lines_aimed_at: self.lines_aimed_at,
            last_target: self.last_target.map(seat).transpose()?,
            last_attacker: self.last_attacker.map(seat).transpose()?,
            last_hit_by: self.last_hit_by.map(seat).transpose()?,
            out: self.out.map(|(cause, frame)| Out { cause: cause.into(), frame }),
        };
        Ok((self.well.restore(rules, entrant.handicap, self.tick)?, state))
    }
}
