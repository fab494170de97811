//! A room's battles: when a round starts and with whom, and what follows from its end.

use std::time::Duration;

use minoduel_shared::{
    Time,
    battle::{BattleSeries, BattleSettings, Entrant},
    lockstep::BattleReferee,
    protocol::{MatchId, Notice, Refusal, RoundId, ServerMessage},
};
use rand::RngExt;

use super::{ActiveMatch, MemberId, Room, RoomContext, active_battle::ActiveBattle};

/// How long a round waits for the rest once most are ready.
const START_DELAY: Duration = Duration::from_secs(15);
/// How long a few can keep a battle that has begun, or a queue, waiting for the rest.
const MAX_START_DELAY: Duration = Duration::from_secs(60);

impl Room {
    /// Starts a round if it is time, or ends a match that cannot have another.
    pub(super) fn start_round(&mut self, now: Time) {
        self.end_unless_contested(now);
        let players: Vec<_> = self.seating.ready().collect();
        let starts_at = self
            .start_delay(&players)
            .map(|delay| self.seating.starts_at.map_or(now + delay, |at| at.min(now + delay)));
        if std::mem::replace(&mut self.seating.starts_at, starts_at) != starts_at {
            self.changed();
        }
        let Some(starts_at) = starts_at else { return };
        let is_due = starts_at <= now;
        if !is_due && players.len() < self.seating.taken() {
            return;
        }
        let lineup = self.lineup(&players).filter(|_| !self.are_bots_waiting());
        let has_unseated = is_due && self.unseat_the_unready(now);
        match lineup {
            Some(lineup) => self.begin_round(now, &players, lineup),
            None if is_due => {
                self.seating.starts_at = None;
                self.changed();
                if !has_unseated {
                    self.end_in_favour_of(now, &players);
                }
            }
            None => {}
        }
    }

    /// How long to wait for the rest, given those who are `ready`. `None` is for ever.
    fn start_delay(&self, ready: &[MemberId]) -> Option<Duration> {
        if self.is_in_round() || self.draining {
            return None;
        }
        if self.are_most_ready(ready) && !self.are_bots_waiting() && self.lineup(ready).is_some() {
            return Some(START_DELAY);
        }
        let would_play_on = self.is_playing() && ready.iter().any(|&id| !self.roster[id].bot);
        (would_play_on || self.is_anyone_waiting()).then_some(MAX_START_DELAY)
    }

    /// They give their seats to as many as wait for one. Returns whether any did.
    fn unseat_the_unready(&mut self, now: Time) -> bool {
        let late: Vec<_> = self.seating.unready().take(self.waiting()).collect();
        for &id in &late {
            self.unseat(now, id);
        }
        !late.is_empty()
    }

    fn waiting(&self) -> usize {
        self.seating.queue().filter(|&id| self.roster[id].conn.is_some()).count()
    }

    /// The battle that has begun, unless it is over.
    pub(super) fn battle_in_play(&self) -> Option<&ActiveBattle> {
        self.active.as_ref().filter(|active| !active.is_over())?.battle()
    }

    /// Whether this member has played a round of a battle that is not over.
    pub(super) fn is_in_battle(&self, id: MemberId) -> bool {
        self.battle_in_play().is_some_and(|it| it.entrant_of(self.roster[id].player).is_some())
    }

    /// Among themselves, bots wait for a full room.
    fn are_bots_waiting(&self) -> bool {
        !self.is_playing()
            && self.seating.free() > 0
            && self.seating.seated().all(|id| self.roster[id].bot)
    }

    /// Bots are always ready, so they cannot outvote the people.
    fn are_most_ready(&self, ready: &[MemberId]) -> bool {
        let is_person = |id: &MemberId| !self.roster[*id].bot;
        let (people, ready_people) = (
            self.seating.seated().filter(is_person).count(),
            ready.iter().copied().filter(is_person).count(),
        );
        2 * ready.len() > self.seating.taken() && 2 * ready_people >= people
    }

    /// `None` unless these make two sides.
    fn lineup(&self, players: &[MemberId]) -> Option<Vec<Entrant>> {
        let entrant = |(&id, team): (&MemberId, _)| Entrant {
            name: self.roster[id].name.clone(),
            team,
            handicap: self.roster[id].handicap,
        };
        let lineup: Vec<_> = players.iter().zip(self.teams_of(players)).map(entrant).collect();
        BattleSeries::is_playable(self.settings.options.teams, &lineup).then_some(lineup)
    }

    fn begin_round(&mut self, now: Time, players: &[MemberId], mut lineup: Vec<Entrant>) {
        let ids: Vec<_> = players.iter().map(|&id| self.roster[id].player).collect();
        let players = players.iter().copied().map(Some).collect();
        match &mut self.active {
            Some(ActiveMatch::Battle(battle)) if battle.referee.is_between_rounds() => {
                battle.next_round(now, &ids, &mut lineup);
                battle.players = players;
            }
            _ => {
                let (rules, options, seeds) =
                    (self.settings.rules, self.settings.options, self.next_seeds());
                let settings =
                    BattleSettings { rules, first_to: options.first_to, teams: options.teams };
                let RoomContext { lag_allowance, timing, .. } = &*self.context;
                let referee =
                    BattleReferee::new(now, settings, seeds, &lineup, *lag_allowance, timing);
                let id = MatchId(self.random.random());
                let battle = ActiveBattle::new(id, referee, seeds, players, ids);
                self.begin_match(ActiveMatch::Battle(Box::new(battle)));
            }
        }
        let late: Vec<_> = self.seating.unready().collect();
        self.announce_round(now);
        for id in late {
            self.notify(id, Notice::RoundMissed);
        }
    }

    /// Between rounds, a match needs two sides among those who have a place.
    fn end_unless_contested(&mut self, now: Time) {
        if !self.battle_referee().is_some_and(BattleReferee::is_between_rounds) {
            return;
        }
        let left: Vec<_> = self.seating.seated().collect();
        if self.draining {
            self.abort(now);
        } else if self.lineup(&left).is_none() {
            self.end_in_favour_of(now, &left);
        }
    }

    /// Ends a battle that is between rounds. These win it, if they were one side in the last.
    fn end_in_favour_of(&mut self, now: Time, players: &[MemberId]) {
        let Some(ActiveMatch::Battle(battle)) = &mut self.active else { return };
        let mut sides = players
            .iter()
            .filter_map(|&id| battle.seat_of(id))
            .map(|seat| battle.referee.series().side(seat));
        match sides.next().filter(|&first| sides.all(|side| side == first) && !battle.has_kicked) {
            Some(side) => battle.referee.award(side),
            None => battle.referee.abort(),
        }
        self.run_match(now);
    }

    pub(super) fn run_battle(&mut self, now: Time) {
        let Some(ActiveMatch::Battle(battle)) = &mut self.active else { return };
        let was_in_round = battle.referee.is_in_round();
        battle.referee.advance(now);
        let (messages, is_in_round) =
            (battle.referee.take_messages(), battle.referee.is_in_round());
        let finished = battle.decide(&self.settings, self.password.is_some());
        for message in messages {
            self.shared_snapshot = None;
            if !matches!(message, ServerMessage::BattleFrame(_)) {
                self.listing_changed();
            }
            self.broadcast(&message);
        }
        if was_in_round && !is_in_round {
            self.changed();
        }
        if let Some(finished) = finished {
            self.reward_the_winners();
            self.store(finished);
        }
    }

    /// The winners count a win. The last of the rest give way to those who wait.
    pub(super) fn reward_the_winners(&mut self) {
        let Some(battle) = self.active.as_ref().and_then(ActiveMatch::battle) else { return };
        let Some(winner) = battle.referee.verdict().and_then(|verdict| verdict.winner) else {
            return;
        };
        let (winners, places): (Vec<_>, _) =
            (battle.members_of(winner).collect(), battle.referee.series().places(Some(winner)));
        let mut losers: Vec<_> = self.seating.seated().filter(|id| !winners.contains(id)).collect();
        losers.sort_by_key(|&id| battle.seat_of(id).map_or(u32::MAX, |seat| places[seat]));
        // The server's bots give way of themselves.
        let bots = self.seating.seated().filter(|&id| self.roster[id].bot_level.is_some()).count();
        losers.retain(|&id| self.roster[id].bot_level.is_none());
        for &id in losers.iter().rev().take(self.waiting().saturating_sub(bots)) {
            self.seating.send_to_the_back(id);
        }
        winners.into_iter().for_each(|id| self.count_win(id));
    }

    /// The server's bots only fill seats, so one gives way to someone who waits.
    pub(super) fn make_way_for_people(&mut self, now: Time) {
        while self
            .seating
            .queue()
            .any(|id| self.roster[id].conn.is_some() && self.roster[id].bot_level.is_none())
            && self.seating.free() == 0
            && let Some(bot) = self
                .seating
                .seated()
                .filter(|&id| self.roster[id].bot_level.is_some() && !self.is_in_play(id))
                .last()
        {
            self.remove(now, bot, Some(Refusal::Removed));
            self.seating.call_next(now, |id| self.roster[id].conn.is_some());
        }
    }

    /// Only bots are left in the round. The side with the lowest stack stays in.
    pub(super) fn cut_round_short(&mut self, now: Time, round: RoundId) -> Result<(), Refusal> {
        let Some(ActiveMatch::Battle(battle)) = &mut self.active else { return Ok(()) };
        let (referee, players) = (&mut battle.referee, &battle.players);
        let seats: Vec<_> = (0..players.len())
            .filter(|&seat| referee.round() == round && referee.is_playing(seat))
            .collect();
        let is_bot = |&seat: &usize| {
            players[seat].and_then(|id| self.roster.get(id)).is_some_and(|it| it.bot)
        };
        if !seats.iter().all(is_bot) {
            return Err(Refusal::PeopleStillIn);
        }
        let state = referee.series().battle();
        let lowest = seats.iter().min_by_key(|&&seat| state.wells()[seat].board().height());
        let best = lowest.map(|&seat| state.side(seat));
        let losers: Vec<_> =
            seats.into_iter().filter(|&seat| Some(state.side(seat)) != best).collect();
        losers.iter().for_each(|&seat| referee.depart(now, seat));
        if !losers.is_empty() {
            self.notify_all(Notice::CutShort);
        }
        Ok(())
    }
}
