//! The invariants of every battle, checked on every tick against a copy of the referee's.

use std::{collections::HashMap, time::Duration};

use minoduel_server::room::RoomId;
use minoduel_shared::{
    battle::{Battle, BattleOutcome, BattleSeries, SeatEvent},
    lockstep::BattleReferee,
    protocol::{ConfirmedFrame, MatchEnd, MatchId, Name, RoundId, ServerMessage, Snapshot},
};

use super::audit::{Claims, most_cancelled_free};

/// One battle, as its room told it.
#[derive(Debug)]
pub struct AuditedBattle {
    pub id: MatchId,
    pub series: BattleSeries,
    pub result: Option<MatchEnd>,
    /// The most that anyone has been charged in a round, and the ticks that they have lost in all.
    pub charged: HashMap<Name, Duration>,
    pub lost_ticks: HashMap<Name, u32>,
    /// Lines that were cancelled in flight.
    pub crossed: u32,
    pub pauses: u32,
    /// The most frames that a crash has undone, if there was one.
    pub undone: Option<u32>,
    /// The server crashed or stopped while the store was failing, and the battle did not outlast it.
    pub is_lost: bool,
    /// Unless the server has gone since.
    pub(super) room: Option<RoomId>,
    round: RoundId,
    /// The referee's checksum after each frame of each round.
    history: HashMap<(RoundId, u32), u64>,
    /// The round's lines that are in no well and in no flight.
    spent: u32,
}

/// Lines of attack, less those that can be seen to have gone somewhere.
fn unaccounted(battle: &Battle) -> u32 {
    let seats = battle.wells().iter().enumerate();
    let sent: u32 = seats.clone().map(|(_, well)| well.totals().sent).sum();
    let seen = seats.map(|(seat, well)| {
        2 * well.totals().cancelled
            + well.totals().received
            + well.pending()
            + battle.in_flight(seat)
    });
    sent.checked_sub(seen.sum()).expect("lines were made")
}

fn check_places(series: &BattleSeries, outcome: BattleOutcome) {
    let (battle, places) = (series.battle(), series.round_places());
    let ticks = |seat: usize| battle.wells()[seat].tick();
    let has_won = |seat: usize| outcome == BattleOutcome::Won(battle.side(seat));
    for (a, b) in battle.all_seats().flat_map(|a| battle.all_seats().map(move |b| (a, b))) {
        let is_above = if has_won(a) != has_won(b) {
            has_won(a)
        } else if battle.is_in(a) || battle.is_in(b) {
            !battle.is_in(b)
        } else {
            ticks(a) > ticks(b)
        };
        assert_eq!(places[a] < places[b], is_above, "the places of {a} and {b}");
    }
}

impl AuditedBattle {
    pub(super) fn new(room: RoomId, first: &Snapshot, series: BattleSeries) -> Self {
        Self {
            id: first.id,
            series,
            result: None,
            charged: HashMap::new(),
            lost_ticks: HashMap::new(),
            crossed: 0,
            pauses: 0,
            undone: None,
            is_lost: false,
            room: Some(room),
            round: first.round,
            history: HashMap::new(),
            spent: 0,
        }
    }

    /// The next round, or a restored room's battle, which must be as it was at some moment.
    pub(super) fn take_snapshot(
        &mut self,
        room: RoomId,
        snapshot: &Snapshot,
        series: BattleSeries,
    ) {
        let (battle, before) = (series.battle(), self.series.battle());
        if self.room.replace(room).is_some() {
            assert!(before.outcome().is_some() && snapshot.round.0 == self.round.0 + 1);
        } else {
            let then = self.history.get(&(snapshot.round, battle.frames()));
            assert!(battle.frames() == 0 || then == Some(&battle.checksum()), "it never was so");
            let kept = if snapshot.round == self.round { battle.frames() } else { 0 };
            self.undone = self.undone.max(Some(before.frames() - kept));
        }
        (self.round, self.spent) = (snapshot.round, unaccounted(battle));
        (self.series, self.result, self.is_lost) = (series, snapshot.end, false);
    }

    pub(super) fn hear(&mut self, message: &ServerMessage, claims: &Claims) {
        match message {
            ServerMessage::BattleFrame(frame) => self.confirm(frame, claims),
            ServerMessage::Halt(halt) => self.pauses += u32::from(halt.countdown.is_none()),
            &ServerMessage::End(result) => {
                assert!(self.result.replace(result).is_none(), "a second result");
            }
            _ => {}
        }
    }

    fn confirm(&mut self, sent: &ConfirmedFrame, claims: &Claims) {
        let names: Vec<_> =
            self.series.players().map(|it| self.series.entrant(it).name.clone()).collect();
        for &(seat, event) in &sent.frame.events {
            match event {
                SeatEvent::Left | SeatEvent::TimedOut => {
                    self.spent += self.series.battle().in_flight(seat.into())
                }
                SeatEvent::Lost(ticks) => {
                    *self.lost_ticks.entry(names[usize::from(seat)].clone()).or_default() += ticks
                }
                SeatEvent::Target(_) => {}
            }
        }
        let before: Vec<_> = self.series.battle().wells().iter().map(|it| *it.totals()).collect();
        let played = self.series.play(&sent.frame, |seat, battle, step| {
            (self.crossed, self.spent) =
                (self.crossed + step.cancelled, self.spent + 2 * step.cancelled + step.vanished);
            let (well, name) = (&battle.wells()[seat], &names[seat]);
            let claim = &claims[&(self.id, sent.round, name.clone())][&(well.tick() - 1)];
            assert!(
                claim.checksum == well.checksum(),
                "{name}'s own board is not the referee's at tick {}",
                well.tick()
            );
        });
        let battle = self.series.battle();
        assert!(played.is_some() && sent.checksum.is_none_or(|it| it == battle.checksum()));
        let (free, spent) =
            (most_cancelled_free(before.into_iter().zip(battle.wells())), unaccounted(battle));
        assert!(
            (self.spent..=self.spent + free).contains(&spent),
            "lines were made or lost in frame {}",
            sent.number
        );
        self.spent = spent;
        for seat in battle.all_seats() {
            let own_clock = Duration::from(sent.clock).as_secs_f64() * 60.0 + 0.1
                - f64::from(battle.lost_ticks(seat));
            assert!(
                f64::from(battle.wells()[seat].tick()) <= own_clock,
                "{seat} is past its clock"
            );
        }
        self.history.insert((sent.round, battle.frames()), battle.checksum());
        if let Some(outcome) = battle.outcome() {
            check_places(&self.series, outcome);
        }
    }

    /// The referee's battle must be the one that the room has told of.
    pub(super) fn compare(&mut self, referee: &BattleReferee) {
        let series = referee.series();
        assert_eq!(series.battle().checksum(), self.series.battle().checksum());
        for seat in series.battle().all_seats().filter(|&seat| !referee.charged(seat).is_zero()) {
            let most = self.charged.entry(series.entrant(seat).name.clone()).or_default();
            *most = referee.charged(seat).max(*most);
        }
    }
}
