//! A room's duels, from both being ready to the referee's decision.

use minoduel_shared::{
    Time,
    lockstep::Referee,
    protocol::{MatchId, Notice, PlayerId, ServerMessage, Unrated},
    versus::{MatchSettings, Seat},
};
use rand::RngExt;

use super::{ActiveMatch, MemberId, Room, RoomContext, RoomSettings, active_duel::ActiveDuel};

impl Room {
    pub(super) fn start_duel(&mut self, now: Time) {
        let Some(players) = self.seating.ready_pair().filter(|_| !self.draining) else { return };
        let RoomSettings { rules, options, .. } = self.settings;
        let handicaps = players.map(|id| self.roster[id].handicap);
        let settings = MatchSettings { rules, handicaps, first_to: options.first_to };
        let ((seed, round), names) =
            (self.next_seeds(), players.map(|id| self.roster[id].name.clone()));
        let RoomContext { lag_allowance, timing, rated_players, .. } = &*self.context;
        let referee = Referee::new(now, settings, seed, round, *lag_allowance, timing);
        let stake = self.rated(players).map(|ids| rated_players.stake(ids)).transpose();
        let busy = stake.as_ref().err().map(|&seat| Unrated::PlayingElsewhere(names[seat].clone()));
        let ids = players.map(|id| self.roster[id].player);
        let duel =
            ActiveDuel::new(MatchId(self.random.random()), referee, seed, players, ids, names);
        let duel = ActiveDuel { stake: stake.unwrap_or_default(), ..duel };
        self.begin_match(ActiveMatch::Duel(Box::new(duel)));
        self.announce_round(now);
        self.announce_not_rated(busy);
    }

    fn unrated(&self, players: [MemberId; 2]) -> Option<Unrated> {
        let (RoomSettings { rules, options, .. }, members) =
            (&self.settings, players.map(|id| &self.roster[id]));
        let has_bot = members.iter().any(|member| member.bot);
        Unrated::find(rules, options, members.map(|member| member.handicap), has_bot)
    }

    fn rated(&self, players: [MemberId; 2]) -> Option<[PlayerId; 2]> {
        let members = players.map(|id| &self.roster[id]);
        let is_rated = self.unrated(players).is_none() && members.iter().all(|it| it.owns_name);
        is_rated.then(|| members.map(|it| it.player))
    }

    /// Tells a pair once if their match is unrated for the reason that the room's state leaves out.
    pub(super) fn warn_of_a_guest(&mut self) {
        let pair = self.seating.pair().filter(|&pair| self.unrated(pair).is_none());
        if std::mem::replace(&mut self.warned, pair) == pair {
            return;
        }
        let guest = pair.iter().flatten().map(|&id| &self.roster[id]).find(|it| !it.owns_name);
        if let Some(notice) = guest.map(|it| Notice::WillBeUnrated(Unrated::Guest(it.name.clone())))
        {
            pair.into_iter().flatten().for_each(|id| self.notify(id, notice.clone()));
        }
    }

    pub(super) fn announce_not_rated(&mut self, why: Option<Unrated>) {
        if let Some(why) = why {
            self.notify_all(Notice::NotRated(why));
        }
    }

    pub(super) fn run_duel(&mut self, now: Time) {
        let Some(ActiveMatch::Duel(duel)) = &mut self.active else { return };
        duel.referee.advance(now);
        let messages = duel.referee.take_messages();
        self.shared_snapshot.take_if(|_| !messages.is_empty());
        for message in messages {
            match message {
                ServerMessage::Frames(frames) => self.add_frames(now, frames),
                other => {
                    self.listing_changed();
                    self.broadcast(&other);
                }
            }
        }
        self.send_due_frames(now);
        let Some(ActiveMatch::Duel(duel)) = &mut self.active else { return };
        let Some(finished) =
            duel.decide(&self.settings, self.password.is_some(), |id| self.roster.distance(id))
        else {
            return;
        };
        let (players, beaten) = (duel.players, Seat::BOTH.map(|seat| duel.referee.is_beaten(seat)));
        if let Some(winner) = duel.referee.verdict().and_then(|verdict| verdict.winner) {
            self.count_win(players[winner]);
        }
        let is_anyone_waiting = self.is_anyone_waiting();
        for seat in Seat::BOTH.into_iter().filter(|&seat| beaten[seat] && is_anyone_waiting) {
            self.seating.send_to_the_back(players[seat]);
        }
        self.store(finished);
    }
}
