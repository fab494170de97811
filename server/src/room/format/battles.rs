//! A room for battles: when a round starts, and with whom.

use std::time::Duration;

use minoduel_shared::{
    Time,
    battle::{BattleSeries, BattleSettings, Entrant, Ranking},
    bot::Level,
    lockstep::BattleReferee,
    protocol::{Name, Notice, Refusal},
};

use super::{bot_names, teams::teams_of};
use crate::room::{
    common::Common,
    interface::RoomContext,
    matches::{Battle, Kind, Match},
    member_id::MemberId,
    settings::RoomSettings,
};

/// How long a round waits for the rest once most are ready.
const START_DELAY: Duration = Duration::from_secs(15);
/// How long a few can keep a battle that has begun, or a queue, waiting for the rest.
const MAX_START_DELAY: Duration = Duration::from_secs(60);
/// Bots come within moments, unless the server has no more.
const BOT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub(in crate::room) struct Battles {
    /// When a round starts without those who are not ready.
    pub(super) starts_at: Option<Time>,
    /// How many bots have been asked for and are not here yet, and until when a round waits for them.
    bots_to_come: Option<(usize, Time)>,
}

impl Battles {
    pub fn expect_bots(&mut self, now: Time, count: usize) {
        let earlier = self.bots_to_come.map_or(0, |(count, _)| count);
        self.bots_to_come = Some((earlier.saturating_add(count), now + BOT_TIMEOUT));
    }

    /// Gives its name.
    pub(super) fn admit_bot(&mut self, room: &Common, level: Level) -> Result<Name, Refusal> {
        if let Some((count, _)) = &mut self.bots_to_come {
            *count = count.saturating_sub(1);
        }
        if room.seating.free() == 0 {
            return Err(Refusal::NoFreeSeat);
        }
        Ok(bot_names::unused(&room.roster, level))
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        self.bots_to_come.map(|(_, until)| until).or(self.starts_at)
    }

    pub(super) fn advance(&mut self, now: Time, room: &mut Common) -> bool {
        make_way_for_people(now, room);
        room.seat_the_queue(now);
        if room.in_play().is_some_and(|it| it.referee().is_between_rounds()) {
            let left: Vec<_> = room.seating.seated().collect();
            if lineup(room, &left).is_none() {
                end_in_favour_of(now, room, &left);
            }
        }
        self.bots_to_come.take_if(|&mut (count, until)| count == 0 || until <= now);
        self.start_round(now, room)
    }

    fn start_round(&mut self, now: Time, room: &mut Common) -> bool {
        let ready: Vec<_> = room.seating.ready().collect();
        let starts_at = start_delay(room, &ready)
            .map(|delay| self.starts_at.map_or(now + delay, |at| at.min(now + delay)));
        if std::mem::replace(&mut self.starts_at, starts_at) != starts_at {
            room.changed();
        }
        let Some(starts_at) = starts_at else { return false };
        let is_due = starts_at <= now;
        if self.bots_to_come.is_some() || (!is_due && ready.len() < room.seating.taken()) {
            return false;
        }
        let lineup = if are_bots_waiting(room) { None } else { lineup(room, &ready) };
        let has_unseated = is_due && unseat_the_unready(now, room);
        if lineup.is_some() || is_due {
            self.starts_at = None;
            room.changed();
        }
        let Some(lineup) = lineup else {
            if is_due && !has_unseated {
                end_in_favour_of(now, room, &ready);
            }
            return false;
        };
        begin_round(now, room, &ready, lineup);
        for id in room.seating.unready().collect::<Vec<_>>() {
            room.notify(id, Notice::RoundMissed);
        }
        true
    }

    /// The last give their seats to those who wait. Whoever sat the last round out counts as last.
    pub(super) fn give_way(room: &mut Common, winners: &[MemberId], losers: &[MemberId]) {
        if winners.is_empty() {
            return;
        }
        // The server's bots give way of themselves.
        let (bots, mut people): (Vec<_>, Vec<_>) =
            room.seating.seated().partition(|&id| room.roster[id].bot_level.is_some());
        people.retain(|id| !winners.contains(id));
        people.sort_by_key(|id| losers.iter().position(|it| it == id).unwrap_or(usize::MAX));
        for &id in people.iter().rev().take(waiting(room).saturating_sub(bots.len())) {
            room.seating.send_to_the_back(id);
        }
    }
}

/// How long to wait for the rest, given those who are `ready`. `None` is for ever.
fn start_delay(room: &Common, ready: &[MemberId]) -> Option<Duration> {
    if room.is_in_round() || !room.may_start() {
        return None;
    }
    if are_most_ready(room, ready) && !are_bots_waiting(room) && lineup(room, ready).is_some() {
        return Some(START_DELAY);
    }
    let would_play_on = room.is_playing() && ready.iter().any(|&id| !room.roster[id].bot);
    if would_play_on || room.is_anyone_waiting() { Some(MAX_START_DELAY) } else { None }
}

/// Bots are always ready, so they cannot outvote the people.
fn are_most_ready(room: &Common, ready: &[MemberId]) -> bool {
    let is_person = |id: &MemberId| !room.roster[*id].bot;
    let people = room.seating.seated().filter(is_person).count();
    let ready_people = ready.iter().copied().filter(is_person).count();
    2 * ready.len() > room.seating.taken() && 2 * ready_people >= people
}

/// Among themselves, bots wait for a full room.
fn are_bots_waiting(room: &Common) -> bool {
    !room.is_playing()
        && room.seating.free() > 0
        && room.seating.seated().all(|id| room.roster[id].bot)
}

fn waiting(room: &Common) -> usize {
    room.seating.queue().filter(|&id| room.roster[id].conn.is_some()).count()
}

/// They give their seats to as many as wait for one. Returns whether any did.
fn unseat_the_unready(now: Time, room: &mut Common) -> bool {
    let late: Vec<_> = room.seating.unready().take(waiting(room)).collect();
    late.iter().for_each(|&id| room.unseat(now, id));
    !late.is_empty()
}

/// The server's bots only fill seats, so one gives way to someone who waits.
fn make_way_for_people(now: Time, room: &mut Common) {
    let is_bot = |room: &Common, id: MemberId| room.roster[id].bot_level.is_some();
    while room.seating.queue().any(|id| room.roster[id].conn.is_some() && !is_bot(room, id))
        && room.seating.free() == 0
        && let Some(bot) =
            room.seating.seated().filter(|&id| is_bot(room, id) && !room.is_in_play(id)).last()
    {
        room.remove(now, bot, Some(Refusal::Removed));
        room.seating.call_next(now, |id| room.roster[id].conn.is_some());
    }
}

/// `None` unless these make two sides.
fn lineup(room: &Common, members: &[MemberId]) -> Option<Vec<Entrant>> {
    let entrant = |(&id, team): (&MemberId, _)| Entrant {
        name: room.roster[id].name.clone(),
        team,
        handicap: room.roster[id].handicap,
    };
    let lineup: Vec<_> = members.iter().zip(teams_of(room, members)).map(entrant).collect();
    BattleSeries::is_playable(room.settings.options.teams, &lineup).then_some(lineup)
}

fn begin_round(now: Time, room: &mut Common, members: &[MemberId], lineup: Vec<Entrant>) {
    let ids: Vec<_> = members.iter().map(|&id| room.roster[id].player).collect();
    let seats = members.iter().copied().map(Some).collect();
    if let Some(active) = &mut room.active
        && let Kind::Battle(battle) = &mut active.kind
        && battle.referee.is_between_rounds()
    {
        let players =
            battle.next_round(now, &active.players, ids.into_iter().zip(lineup).collect());
        return active.reseat(seats, players);
    }
    let (terms, RoomSettings { rules, options, .. }) = (room.next_terms(None), room.settings);
    let (first_to, teams) = (options.first_to, options.teams);
    let settings = BattleSettings { rules, first_to, teams, ranking: Ranking::Outcome };
    let RoomContext { lag_allowance, timing, .. } = &*room.context;
    let seeds = (terms.seed, terms.first_round);
    let referee = BattleReferee::new(now, settings, seeds, &lineup, *lag_allowance, timing);
    room.begin_match(Match::new(terms, Kind::Battle(Box::new(Battle::new(referee))), seats, ids));
}

/// Ends a battle that is between rounds. These win it, if they were one side in the last.
fn end_in_favour_of(now: Time, room: &mut Common, members: &[MemberId]) {
    let Some(active) = &mut room.active else { return };
    let seats: Vec<_> = members.iter().filter_map(|&id| active.seat_of(id)).collect();
    let Some(battle) = active.battle_mut() else { return };
    let mut sides = seats.into_iter().map(|seat| battle.referee.series().side(seat));
    match sides.next().filter(|&first| sides.all(|side| side == first) && !battle.has_kicked) {
        Some(side) => battle.referee.award(side),
        None => battle.referee.abort(),
    }
    room.run_match(now);
}
