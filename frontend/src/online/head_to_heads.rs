//! The records against each other of those who are about to play, or are being watched.

use std::time::Duration;

use minoduel_session::Session;
use minoduel_shared::{
    Time,
    protocol::{LiveDuel, Name, Reply, Request, WinsAndLosses},
};

use super::fetched::Fetched;
use crate::wording;

/// A match in the person's own room has them read again at once.
const REFRESH_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Debug, Default)]
pub(super) struct HeadToHeads(pub Fetched);

/// The two who have the seats of a room for duels.
fn seated(session: &Session) -> Option<[&Name; 2]> {
    let [Some(one), Some(two)] = &session.room()?.state.seats[..] else { return None };
    Some([&one.name, &two.name])
}

impl HeadToHeads {
    /// A TV, which has `live` duels, also wants theirs and those of its tournament's calls.
    pub fn poll(
        &mut self,
        now: Time,
        session: &Session,
        live: Option<&[LiveDuel]>,
    ) -> Option<Request> {
        let mut pairs = Vec::from_iter(seated(session));
        if let Some(live) = live {
            pairs.extend(live.iter().map(|duel| [0, 1].map(|seat| &duel.players[seat].name)));
            if let Some(info) = session.tournament() {
                pairs.extend(
                    info.state.calls.iter().map(|call| call.players.map(|row| info.player(row))),
                );
            }
        }
        let mut wanted = Vec::new();
        for pair in pairs.into_iter().map(|pair| pair.map(Name::clone)) {
            if wanted.len() < Request::MAX_PAIRS && !wanted.contains(&pair) {
                wanted.push(pair);
            }
        }
        if wanted.is_empty() {
            None
        } else {
            self.0.poll(now, Request::HeadToHeads(wanted), REFRESH_INTERVAL)
        }
    }

    /// Unless they have never met.
    pub fn of(&self, pair: [&Name; 2]) -> Option<WinsAndLosses> {
        let (Request::HeadToHeads(pairs), Ok(Reply::HeadToHeads(records))) =
            self.0.last.as_ref()?
        else {
            return None;
        };
        let record = *records.get(pairs.iter().position(|it| it.each_ref() == pair)?)?;
        (record != WinsAndLosses::default()).then_some(record)
    }

    /// A line on the two in the person's room.
    pub fn in_room(&self, session: &Session) -> Option<String> {
        let pair = seated(session)?;
        Some(wording::head_to_head(pair, self.of(pair)?))
    }
}
