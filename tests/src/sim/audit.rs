//! The invariants of every duel, checked on every tick against a copy of the referee's duel.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

use minoduel_server::room::{Room, RoomId};
use minoduel_shared::{
    engine::{Totals, Well},
    fields::HasFields,
    lockstep::Game,
    protocol::{Frames, MatchEnd, MatchId, MatchState, Name, RoundId, ServerMessage, Snapshot},
    versus::{Seat, Series},
};

use super::{AuditedBattle, LAG_ALLOWANCE};

const NO_ROOM: RoomId = RoomId(0);

/// What a player's own board came to after a tick, and whose word that is.
pub(super) struct Claim {
    person: usize,
    pub checksum: u64,
    /// The process has died since, so its successor may play the tick otherwise.
    orphaned: bool,
}

/// For each player in each round, by tick.
pub(super) type Claims = HashMap<(MatchId, RoundId, Name), BTreeMap<u32, Claim>>;

/// One match, as its room told it.
#[derive(Debug)]
pub struct AuditedMatch {
    pub id: MatchId,
    pub room: RoomId,
    pub names: [Name; 2],
    pub series: Series,
    pub result: Option<MatchEnd>,
    /// The lag that each seat has been charged.
    pub charged: [Duration; 2],
    /// Lines that were cancelled between the boards.
    pub crossed: u32,
    pub pauses: u32,
    /// The most ticks that a crash took from a player, if there was one.
    pub undone: Option<u32>,
    /// The server crashed or stopped while the store was failing, and the match did not outlast it.
    pub is_lost: bool,
    round: RoundId,
    /// The referee's checksum after each number of ticks at which it could have been saved.
    history: BTreeMap<u32, u64>,
    /// The round's lines that are in no well and in no flight.
    spent: u32,
}

#[derive(Default)]
pub(super) struct Audit {
    claims: Claims,
    /// Those who have had no snapshot since the server went, and may yet have to go back.
    behind_a_crash: HashSet<usize>,
    /// In the order in which they began.
    pub matches: Vec<AuditedMatch>,
    pub battles: Vec<AuditedBattle>,
}

fn duel_in(snapshot: &Snapshot) -> ([Name; 2], Series) {
    let MatchState::Duel(names, series) = &snapshot.state else { panic!("it is no duel") };
    (names.clone(), (&**series).try_into().unwrap())
}

impl Audit {
    pub fn player_has(&mut self, person: usize, game: &Game, mispredicts: bool) {
        let Some(player) = game.player() else { return };
        let name = game.format().name(player.seat());
        let claims = self.claims.entry((game.id(), game.round(), name.clone())).or_default();
        for (tick, checksum) in player.unconfirmed() {
            let checksum = checksum ^ u64::from(mispredicts && tick >= 100);
            let claim = Claim { person, checksum, orphaned: false };
            let before = claims.insert(tick, claim);
            let is_kept =
                before.is_none_or(|before| before.orphaned || before.checksum == checksum);
            assert!(
                is_kept || self.behind_a_crash.contains(&person),
                "tick {tick} of player {person} was rolled back"
            );
        }
    }

    pub fn restarted(&mut self, person: usize) {
        self.claims
            .values_mut()
            .flat_map(BTreeMap::values_mut)
            .for_each(|claim| claim.orphaned |= claim.person == person);
    }

    /// The server has gone. Its rooms have other ids if they come back, and players may play again
    /// what it had not saved.
    pub fn server_gone(&mut self, people: usize) {
        self.behind_a_crash.extend(0..people);
        self.matches.iter_mut().for_each(|played| played.room = NO_ROOM);
        self.battles.iter_mut().for_each(|played| played.room = None);
    }

    pub fn got_snapshot(&mut self, person: usize) {
        if self.behind_a_crash.remove(&person) {
            self.restarted(person);
        }
    }

    /// The server is back, with whatever rooms it has restored.
    pub fn server_back(&mut self) {
        for played in self.matches.iter_mut().filter(|it| it.room == NO_ROOM && it.result.is_none())
        {
            played.is_lost = true;
        }
        for played in &mut self.battles {
            played.is_lost |= played.room.is_none() && played.result.is_none();
        }
    }

    /// A restored room must have the match as it was at some moment, and not long ago.
    fn restored(&mut self, room: RoomId, index: usize, snapshot: &Snapshot) {
        let played = &mut self.matches[index];
        let (_, series) = duel_in(snapshot);
        let (ticks, tick) = (series.ticks(), series.duel().tick());
        if tick > 0 {
            assert_eq!(played.history[&ticks], series.duel().checksum(), "it never was so");
        }
        // A player's own board is ahead of what is confirmed, and goes back with it.
        let round_began = played.series.ticks() - played.series.duel().tick();
        let own = Seat::BOTH.into_iter().filter_map(|seat| {
            let (last, _) = self
                .claims
                .get(&(played.id, played.round, played.names[seat].clone()))?
                .last_key_value()?;
            Some(round_began + last + 1)
        });
        let confirmed = played.history.last_key_value().map_or(0, |(&last, _)| last);
        let undone = if confirmed > ticks { own.fold(confirmed, u32::max) - ticks } else { 0 };
        played.undone = played.undone.max(Some(undone));
        played.history.split_off(&(ticks + 1));
        played.spent = attacked(&series) - accounted(&series);
        (played.room, played.round, played.series) = (room, snapshot.round, series);
        (played.result, played.is_lost) = (snapshot.end, false);
        self.claims.retain(|&(id, round, _), _| id != snapshot.id || round <= snapshot.round);
    }

    pub fn room_said(&mut self, room: RoomId, message: &ServerMessage) {
        if let ServerMessage::Snapshot(snapshot) = message
            && let MatchState::Battle(state) = &snapshot.state
        {
            let series = state.try_into().unwrap();
            return match self.battles.iter_mut().find(|each| each.id == snapshot.id) {
                Some(played) => played.take_snapshot(room, snapshot, series),
                None => self.battles.push(AuditedBattle::new(room, snapshot, series)),
            };
        }
        if let Some(played) = self.battles.iter_mut().rfind(|each| each.room == Some(room)) {
            return played.hear(message, &self.claims);
        }
        if let ServerMessage::Snapshot(snapshot) = message
            && let Some(index) = self.matches.iter().position(|each| each.id == snapshot.id)
        {
            return self.restored(room, index, snapshot);
        }
        match (message, self.matches.iter_mut().rfind(|each| each.room == room)) {
            (ServerMessage::Snapshot(first), last) => {
                assert!(last.is_none_or(|last| last.result.is_some()), "a match has no result");
                let (names, series) = duel_in(first);
                self.matches.push(AuditedMatch {
                    id: first.id,
                    room,
                    names,
                    series,
                    result: None,
                    charged: [Duration::ZERO; 2],
                    crossed: 0,
                    pauses: 0,
                    undone: None,
                    is_lost: false,
                    round: first.round,
                    history: BTreeMap::new(),
                    spent: 0,
                });
            }
            (&ServerMessage::NextRound { round, seed }, Some(played)) => {
                played.series.next_round(seed);
                (played.round, played.spent) = (round, 0);
            }
            (ServerMessage::Frames(frames), Some(played)) => played.confirm(frames, &self.claims),
            (ServerMessage::Halt(halt), Some(played)) => {
                played.pauses += u32::from(halt.countdown.is_none());
            }
            (&ServerMessage::End(result), Some(played)) => {
                assert!(played.result.replace(result).is_none(), "a second result");
            }
            _ => {}
        }
    }

    pub fn observe(&mut self, room: &Room) {
        let played = self.matches.iter_mut().rfind(|each| Some(each.id) == room.match_id());
        if let Some((played, referee)) = played.zip(room.referee()) {
            let series = referee.series();
            played.history.entry(series.ticks()).or_insert_with(|| series.duel().checksum());
            played.charged = referee.allowances().map(|left| LAG_ALLOWANCE - left);
        }
    }

    /// The referee's duel must be the one that the room has told of, but for frames that it is still
    /// gathering.
    pub fn compare(&mut self, id: RoomId, room: &Room) {
        if let Some(referee) = room.battle_referee() {
            return self
                .battles
                .iter_mut()
                .rfind(|each| each.room == Some(id))
                .unwrap()
                .compare(referee);
        }
        let played = self.matches.iter().rfind(|each| each.room == id);
        assert_eq!(played.map(|played| played.id), room.match_id());
        if let Some((played, referee)) = played.zip(room.referee()) {
            let (told, real) = (&played.series, referee.series());
            assert!(
                told.duel().checksum() == real.duel().checksum()
                    || (referee.is_running() && told.ticks() < real.ticks())
            );
        }
    }
}

/// Under `league2` an attack in the opener can cancel as many lines again, which then are nowhere.
pub(super) fn most_cancelled_free<'a>(wells: impl Iterator<Item = (Totals, &'a Well)>) -> u32 {
    let has_opener = |well: &Well| well.rules().changes().iter().any(|(name, _)| name == "opener");
    let cancelled = wells.map(|(before, well)| match well.totals().cancelled - before.cancelled {
        lines if lines > 0 && before.pieces < 14 && has_opener(well) => lines,
        _ => 0,
    });
    cancelled.sum()
}

fn attacked(series: &Series) -> u32 {
    Seat::BOTH.map(|seat| series.duel().well(seat).totals().sent).iter().sum()
}

/// Where the lines of all attacks have gone, but for those that were cancelled between the boards.
fn accounted(series: &Series) -> u32 {
    let lines = |seat| {
        let well = series.duel().well(seat);
        2 * well.totals().cancelled
            + well.totals().received
            + well.pending()
            + series.duel().in_flight(seat)
    };
    Seat::BOTH.map(lines).iter().sum()
}

impl AuditedMatch {
    fn confirm(&mut self, frames: &Frames, claims: &Claims) {
        for (tick, frame) in (frames.first_tick..).zip(&frames.frames) {
            let before = Seat::BOTH.map(|seat| *self.series.duel().well(seat).totals());
            let crossed = self.series.step(&frame.inputs.each_ref().map(Into::into)).cancelled;
            (self.crossed, self.spent) = (self.crossed + crossed, self.spent + 2 * crossed);

            let duel = self.series.duel();
            for seat in Seat::BOTH {
                let (well, claim) = (
                    duel.well(seat),
                    &claims[&(self.id, frames.round, self.names[seat].clone())][&tick],
                );
                assert_eq!(
                    claim.checksum,
                    well.checksum(),
                    "{seat:?}'s own board is not the referee's at tick {tick}"
                );
            }
            let free =
                most_cancelled_free(before.into_iter().zip(Seat::BOTH.map(|it| duel.well(it))));
            let spent = attacked(&self.series) - accounted(&self.series);
            assert!(
                (self.spent..=self.spent + free).contains(&spent),
                "lines were made or lost at tick {tick}"
            );
            self.spent = spent;
            assert!(
                duel.in_flight(Seat::One) == 0 || duel.in_flight(Seat::Two) == 0,
                "attacks passed each other"
            );
        }
    }
}
