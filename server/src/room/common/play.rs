//! A room's match from its start to its result, whatever its kind.

use minoduel_shared::{
    Time, codec,
    lockstep::BeyondWindow,
    protocol::{Inputs, MatchId, Notice, Rating, RoundId, ServerMessage},
};
use rand::RngExt;

use super::Common;
use crate::{
    outbox::ConnId,
    room::{
        booking::Booking,
        finished::FinishedMatch,
        interface::{Output, Recorded},
        matches::{Match, Surroundings, Terms},
        member_id::MemberId,
    },
};

impl Common {
    /// Those of a match that begins now.
    pub fn next_terms(&mut self, booking: Option<Booking>) -> Terms {
        let seed = self.settings.options.seed.unwrap_or_else(|| self.random.random());
        let last_round = self.active.as_ref().map_or(0, |last| last.referee().round().0);
        Terms {
            id: MatchId(self.random.random()),
            seed,
            first_round: RoundId(last_round.wrapping_add(1)),
            is_unlisted: self.access.is_locked(),
            booking,
        }
    }

    /// On a server that is stopping, only a match that has begun gets another round.
    pub fn may_start(&self) -> bool {
        !self.is_draining || self.is_playing()
    }

    pub fn begin_match(&mut self, active: Match) {
        self.publisher.push(Output::Started(active.referee().title()));
        self.active = Some(active);
        self.changed();
    }

    /// The match that has begun, unless its result has been told.
    pub fn in_play(&self) -> Option<&Match> {
        self.active.as_ref().filter(|active| !active.is_over())
    }

    pub fn is_playing(&self) -> bool {
        self.in_play().is_some()
    }

    /// The same, but for the time between a battle's rounds, when people come, go and say ready.
    pub fn is_in_round(&self) -> bool {
        self.in_play().is_some_and(|active| !active.referee().is_between_rounds())
    }

    /// Whether this member has something to lose by leaving now.
    pub fn is_in_play(&self, id: MemberId) -> bool {
        self.active.as_ref().is_some_and(|active| active.playing_seat(id).is_some())
    }

    /// The member on a connection from which something has just come.
    pub fn heard_from(&mut self, now: Time, conn: ConnId) -> Option<MemberId> {
        self.roster.by_conn(conn).inspect(|&id| self.hear(now, id))
    }

    /// Something has come from a member. The server's own bots say nothing about the network, and nor
    /// does a spectator who is closer to the server than a player is.
    pub fn hear(&mut self, now: Time, id: MemberId) {
        let Some(active) = &mut self.active else { return };
        let (member, seat) = (&self.roster[id], active.seat_of(id));
        let is_further = |player| {
            self.roster.distance(player) > member.distance && active.playing_seat(player).is_some()
        };
        let is_witness =
            member.bot_level.is_none() && (seat.is_some() || !active.members().any(is_further));
        active.referee_mut().hear(now, seat, is_witness);
    }

    pub fn take_inputs(&mut self, now: Time, id: MemberId, inputs: Inputs) {
        let Some(active) = &mut self.active else { return };
        let Some(seat) = active.playing_seat(id) else { return };
        match active.referee_mut().receive(now, seat, inputs) {
            Err(BeyondWindow(end)) => self.notify(id, Notice::BeyondWindow(end)),
            // Only with inputs does a seat count as back in a battle.
            Ok(()) if active.referee().is_paused() => self.hear(now, id),
            Ok(()) => {}
        }
    }

    /// A member loses the duel, or goes out of the battle's round.
    pub fn forfeit(&mut self, now: Time, id: MemberId) {
        if let Some(active) = &mut self.active
            && let Some(seat) = active.playing_seat(id)
        {
            active.referee_mut().forfeit(now, seat);
            self.run_match(now);
        }
    }

    pub fn abort(&mut self, now: Time) {
        if let Some(active) = &mut self.active {
            active.referee_mut().abort(now);
            self.run_match(now);
        }
    }

    /// Tells everyone what the referee has to say by `now`, and hands a decided match to the store.
    pub fn run_match(&mut self, now: Time) {
        let Some(active) = &mut self.active else { return };
        let around = Surroundings { roster: &self.roster, seating: &self.seating };
        let was_between_rounds = active.referee().is_between_rounds();
        let (messages, finished) = (active.advance(now, &around), active.decide(&self.roster));
        if active.referee().is_between_rounds() != was_between_rounds || finished.is_some() {
            self.changed();
        }
        for (audience, message) in messages {
            let is_frame =
                matches!(message, ServerMessage::Frames(_) | ServerMessage::BattleFrame(_));
            self.publisher.listing_changed |= !is_frame;
            self.post(audience, codec::encode(&message).into());
        }
        match finished {
            Some(finished) if finished.result.ticks == 0 => self.announce_result(Recorded::No),
            Some(finished) => self.publisher.push(Output::Record(finished)),
            None => {}
        }
    }

    /// Ends the match without telling anyone, and gives it unless it has been handed out already.
    pub fn call_off(&mut self, now: Time) -> Option<Box<FinishedMatch>> {
        let active = self.active.as_mut()?;
        active.referee_mut().abort(now);
        let waiting = self.publisher.take_outputs().into_iter().find_map(|output| match output {
            Output::Record(finished) => Some(finished),
            _ => None,
        });
        active.decide(&self.roster).or(waiting).filter(|finished| finished.result.ticks > 0)
    }

    pub fn note_recorded(&mut self, id: MatchId, recorded: Recorded) {
        let is_awaited = self.in_play().is_some_and(|active| active.id() == id);
        match recorded {
            Recorded::Soon if is_awaited => self.notify_all(Notice::Storing),
            recorded if is_awaited => self.announce_result(recorded),
            Recorded::Yes(ratings) => {
                if let Some(active) = self.active.as_mut().filter(|active| active.id() == id) {
                    active.note_recorded();
                }
                self.notify_all(Notice::Recorded);
                self.announce_ratings(id, ratings);
            }
            _ => {}
        }
    }

    fn announce_result(&mut self, recorded: Recorded) {
        let Some(active) = &mut self.active else { return };
        let Some(end) = active.end(matches!(recorded, Recorded::Yes(_))) else { return };
        let (summary, unrated) = (active.summary(), active.referee_mut().release());
        self.broadcast(&ServerMessage::End(end));
        match recorded {
            Recorded::Yes(ratings) => self.announce_ratings(end.id, ratings),
            Recorded::NotYet(why) => self.notify_all(Notice::NotRecorded(why)),
            Recorded::Soon | Recorded::No => {}
        }
        if let Some(why) = unrated {
            self.notify_all(Notice::NotRated(why));
        }
        // Last, since a server that is stopping takes it as leave to close every connection.
        self.publisher.push(Output::Ended { summary, reason: end.verdict.reason });
        self.changed();
    }

    fn announce_ratings(&mut self, id: MatchId, ratings: Option<Box<[[Rating; 2]; 2]>>) {
        if let Some(ratings) = ratings {
            self.broadcast(&ServerMessage::Rated { id, ratings: *ratings });
        }
    }
}
