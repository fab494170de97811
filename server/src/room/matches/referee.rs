//! What a room needs of any kind of match. Seats count from 0, and are those of the latest round.

use minoduel_shared::{
    Time,
    engine::Rules,
    lockstep::{BattleProgress, BeyondWindow, Progress as DuelProgress},
    protocol::{
        Figures, Halt, Inputs, MatchId, MatchResult, MatchState, RoundId, ServerMessage, Unrated,
        wire,
    },
};
use serde::{Deserialize, Serialize};

use crate::{
    identity::Distance,
    room::{finished::ReplayWriter, interface::Audience, roster::Roster, seating::Seating},
};

/// What has to be told, in order.
pub(in crate::room) type Messages = Vec<(Audience, ServerMessage)>;

/// The room around a match.
pub(in crate::room) struct Surroundings<'a> {
    pub roster: &'a Roster,
    pub seating: &'a Seating,
}

/// How far a match has come. Saved rooms hold it, so a change needs a new version of them.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::room) enum Progress {
    Duel(DuelProgress),
    Battle(BattleProgress),
}

pub(in crate::room) trait Referee {
    fn rules(&self) -> &Rules;

    /// Who plays, for the log.
    fn title(&self) -> String;

    fn round(&self) -> RoundId;

    /// Of all its rounds.
    fn ticks(&self) -> u32;

    /// Whether a seat has something to lose by leaving now.
    fn is_playing(&self, seat: usize) -> bool;

    fn is_paused(&self) -> bool;

    /// Whether it waits for its room to start the next round.
    fn is_between_rounds(&self) -> bool {
        false
    }

    /// It is for a seat that is playing.
    fn receive(&mut self, now: Time, seat: usize, inputs: Inputs) -> Result<(), BeyondWindow>;

    /// Anything at all has come from a seat, or with `None` from someone else in the room. Only a
    /// witness shows that the way to the server is open.
    fn hear(&mut self, now: Time, seat: Option<usize>, is_witness: bool);

    /// It is for a seat that is playing.
    fn forfeit(&mut self, now: Time, seat: usize);

    fn abort(&mut self, now: Time);

    /// The server itself has stood still until now.
    fn forgive_outage(&mut self, now: Time);

    fn deadline(&self) -> Option<Time>;

    /// Does what is due by `now`, and adds what has to be told. Returns whether anything happened.
    fn advance(&mut self, now: Time, around: &Surroundings, messages: &mut Messages) -> bool;

    /// The frames that it has held back so as to send more at once.
    fn take_held_frames(&mut self) -> Messages {
        Messages::new()
    }

    fn state(&self, now: Time) -> (MatchState, Option<Halt>);

    /// A seat's inputs that are not yet confirmed. They are for that seat's eyes only.
    fn unconfirmed(&self, seat: usize) -> Vec<wire::Input>;

    /// What has been played since the last call, or with `whole` everything.
    fn take_progress(&mut self, whole: bool) -> Option<Progress>;

    /// With the final checksum, once it is decided.
    fn verdict(&self) -> Option<(wire::Verdict, u64)>;

    /// Once it is decided: its result, and where each player in that is among the match's.
    fn result(&self) -> Option<(MatchResult, Vec<usize>)>;

    /// Where the winners are among the match's players.
    fn winners(&self) -> Vec<usize>;

    /// The seats that have lost, the best first.
    fn losers(&self) -> Vec<usize>;

    /// Decides whether its result changes ratings, given how far each seat is from the server.
    fn rate(&mut self, _distance: &dyn Fn(usize) -> Distance) -> bool {
        false
    }

    /// It is for a match that is decided.
    fn replay(&self, id: MatchId) -> ReplayWriter;

    /// A duel's, by seat.
    fn figures(&self) -> Option<[Figures; 2]> {
        None
    }

    /// Frees what only storing its result needs. Gives why that was not rated after all.
    fn release(&mut self) -> Option<Unrated>;
}
