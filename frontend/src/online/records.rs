//! A server's leaderboard, its matches or its tournaments: as much as has been scrolled to, kept up to date.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{
        MatchId, MatchRow, Name, Page, PlayerRow, Rating, Request, TournamentRequest,
        TournamentRole, TournamentSummary,
    },
};
use minoduel_words::say;

use crate::{tournament::details, wording};

/// The next page is asked for when the person is this near the end.
const LOOK_AHEAD: usize = 20;
/// The wait before the list is read again, for each of its pages.  A refusal costs as long.
const REFRESH_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordsTab {
    Leaderboard,
    History,
    Tournaments,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecordsRow {
    /// A player's, from 1.
    pub rank: Option<u32>,
    pub label: String,
    pub details: Vec<String>,
    pub rating: Option<Rating>,
    /// When a match ended or a tournament was made, in seconds since 1970.
    pub ended: Option<u64>,
    pub id: Option<MatchId>,
    pub has_replay: bool,
    pub tournament: Option<Name>,
}

#[derive(Debug, Default)]
pub struct Records {
    pub rows: Vec<RecordsRow>,
    /// The pages so far of the list that will replace those.
    arriving: Vec<RecordsRow>,
    /// Unknown until the first page has come.
    total: Option<u32>,
    /// How many pages and how many of the server's rows have come, and the offset last asked for.
    pages: u32,
    received: u32,
    asked: Option<u32>,
    refresh_at: Time,
    scrolled_to: usize,
}

fn player_row((rank, player): (u32, &PlayerRow)) -> RecordsRow {
    RecordsRow {
        rank: Some(rank),
        label: player.name.to_string(),
        details: vec![say!(wins, count = player.wins), say!(losses, count = player.losses)],
        rating: Some(player.rating),
        ..RecordsRow::default()
    }
}

fn match_row(row: &MatchRow) -> RecordsRow {
    let (result, mut details) = (&row.result, Vec::new());
    if let [first, second, ..] = &result.players[..]
        && result.is_battle
        && Some(&first.name) == result.winner.as_ref()
    {
        details.push(format!("{} {}", say!(ordinal, place = second.place), second.name));
    }
    for (holds, word) in [
        (row.rated, say!(rated)),
        (row.is_unlisted, say!(unlisted)),
        (!row.has_replay, say!(no_replay)),
    ] {
        if holds {
            details.push(word.to_owned());
        }
    }
    RecordsRow {
        label: wording::result(result),
        details,
        ended: Some(row.ended),
        id: Some(row.id),
        has_replay: row.has_replay,
        ..RecordsRow::default()
    }
}

impl Records {
    /// Rows that have been loaded stay loaded.
    pub fn scroll_to(&mut self, row: usize) {
        self.scrolled_to = self.scrolled_to.max(row);
    }

    /// The request for the next page, when it is needed.
    pub(super) fn poll(&mut self, now: Time, tab: RecordsTab) -> Option<Request> {
        if now >= self.refresh_at {
            (self.pages, self.received, self.asked) = (0, 0, None);
            self.arriving.clear();
        }
        let offset = self.received;
        if !self.wants_more() || self.asked.replace(offset) == Some(offset) {
            return None;
        }
        self.refresh_at = now + REFRESH_INTERVAL * (self.pages + 1);
        Some(match tab {
            RecordsTab::Leaderboard => Request::ListPlayers { offset },
            RecordsTab::History => Request::ListMatches { offset },
            RecordsTab::Tournaments => TournamentRequest::List { offset }.into(),
        })
    }

    fn wants_more(&self) -> bool {
        let is_near_the_end = self.scrolled_to + LOOK_AHEAD >= self.arriving.len();
        self.pages == 0 || is_near_the_end && self.total.is_some_and(|total| self.received < total)
    }

    pub(super) fn receive_players(&mut self, page: &Page<PlayerRow>) {
        self.receive(
            page,
            (page.offset.saturating_add(1)..=u32::MAX).zip(&page.rows).map(player_row).collect(),
        );
    }

    pub(super) fn receive_matches(&mut self, page: &Page<MatchRow>) {
        // Matches that have ended since the last page push some of it into this one.
        let is_new = |row: &&MatchRow| !self.arriving.iter().any(|known| known.id == Some(row.id));
        self.receive(page, page.rows.iter().filter(is_new).map(match_row).collect());
    }

    pub(super) fn receive_tournaments(&mut self, page: &Page<(TournamentSummary, TournamentRole)>) {
        let row = |(it, _): &(TournamentSummary, _)| RecordsRow {
            label: it.name.to_string(),
            details: vec![details(it)],
            ended: Some(it.created),
            tournament: Some(it.name.clone()),
            ..RecordsRow::default()
        };
        self.receive(
            page,
            page.rows.iter().filter(|(it, _)| it.state.is_over()).map(row).collect(),
        );
    }

    fn receive<Row>(&mut self, page: &Page<Row>, rows: Vec<RecordsRow>) {
        if page.offset != self.received {
            return;
        }
        self.pages += 1;
        (self.total, self.received) = (Some(page.total), self.received + page.rows.len() as u32);
        self.arriving.extend(rows);
        if self.arriving.len() >= self.rows.len() || !self.wants_more() {
            self.rows = self.arriving.clone();
        }
    }

    /// Whether the server has said that there are none.
    pub fn is_empty(&self) -> bool {
        self.total.is_some() && self.rows.is_empty()
    }

    /// Whether the server has rows that have not come yet.
    pub fn has_more(&self) -> bool {
        self.total.is_some_and(|total| self.rows.len() < total as usize && self.received < total)
    }
}
