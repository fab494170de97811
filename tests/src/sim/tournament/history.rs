//! The matches as the database has them, each checked against its replay.

use minoduel_shared::{
    protocol::MatchId,
    replay::{Replay, State},
    versus::Series,
};
use rusqlite::{Connection, Row};

use super::person::Person;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StoredMatch {
    pub id: MatchId,
    /// These three are by seat.
    pub players: [Person; 2],
    pub player_ids: [i64; 2],
    pub score: [u32; 2],
    pub winning_seat: Option<usize>,
    pub reason: String,
    pub is_rated: bool,
    ticks: u32,
}

impl StoredMatch {
    /// The oldest first.
    pub fn all(database: &Connection) -> Vec<Self> {
        let query = "SELECT id, winner, reason, rated, ticks, \
                     one.name, two.name, one.player, two.player, one.score, two.score FROM matches \
                     LEFT JOIN match_players one ON one.number = matches.number AND one.position = 0 \
                     LEFT JOIN match_players two ON two.number = matches.number AND two.position = 1 \
                     ORDER BY matches.number";
        let mut query = database.prepare_cached(query).unwrap();
        query.query_map([], Self::read).unwrap().map(Result::unwrap).collect()
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get::<_, String>("id")?.parse().unwrap(),
            winning_seat: row.get::<_, Option<u8>>("winner")?.map(usize::from),
            reason: row.get("reason")?,
            is_rated: row.get("rated")?,
            ticks: row.get("ticks")?,
            players: [row.get(5)?, row.get(6)?].map(|name: String| Person::called(&name)),
            player_ids: [row.get(7)?, row.get(8)?],
            score: [row.get(9)?, row.get(10)?],
        })
    }

    pub fn winner(&self) -> Option<Person> {
        self.winning_seat.map(|seat| self.players[seat])
    }

    /// Its replay is there, verifies, and plays out to this very result. Gives what it plays out to.
    pub fn check_replay(&self, database: &Connection) -> Box<Series> {
        let query = "SELECT bytes FROM replays JOIN matches USING (number) WHERE id = ?";
        let mut query = database.prepare_cached(query).unwrap();
        let bytes = query.query_row([self.id.to_string()], |row| row.get::<_, Vec<u8>>(0));
        let replay = Replay::from_bytes(&bytes.expect("a match has a replay")).unwrap();
        let (Ok(State::Duel(series)), Some(verdict)) = (replay.final_state(), replay.verdict())
        else {
            panic!("the replay of {self:?} does not verify")
        };
        let replayed = Self {
            players: [0, 1].map(|seat| Person::called(replay.players()[seat])),
            score: series.score(),
            winning_seat: verdict.winner.map(|seat| seat as usize),
            reason: <&str>::from(verdict.reason).to_owned(),
            ticks: series.ticks(),
            ..*self
        };
        assert_eq!(replayed, *self, "the replay and the history differ");
        series
    }
}
