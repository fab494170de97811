//! A server's leaderboard, matches, tournaments or seasons: as much as has been scrolled to, kept up to date.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{
        MatchFilter, MatchRow, Page, PlayerRow, Refusal, Request, SeasonRequest, SeasonSummary,
        TournamentRequest, TournamentSummary,
    },
};

/// The next page is asked for when the person is this near the end.
const LOOK_AHEAD: usize = 20;
/// The wait before the list is read again, for each of its pages.  A refusal costs as long.
const REFRESH_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordsTab {
    Leaderboard,
    History,
    Tournaments,
    Seasons,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record {
    Player(PlayerRow),
    Match(MatchRow),
    Tournament(TournamentSummary),
    Season(SeasonSummary),
}

#[derive(Debug, Default)]
pub struct Records {
    pub rows: Vec<Record>,
    /// Of the history.
    pub filter: MatchFilter,
    /// Why the last page did not come.
    pub refusal: Option<Refusal>,
    /// The pages so far of the list that will replace those.
    arriving: Vec<Record>,
    /// Unknown until the first page has come.
    total: Option<u32>,
    /// How many pages and how many of the server's rows have come, and the offset last asked for.
    pages: u32,
    received: u32,
    asked: Option<u32>,
    refresh_at: Time,
    scrolled_to: usize,
}

impl Records {
    /// Starts afresh, unless that is what it has.
    pub(super) fn search(&mut self, filter: &MatchFilter) {
        if self.filter != *filter {
            *self = Self { filter: filter.clone(), ..Self::default() };
        }
    }

    /// Has it read again as soon as it is in view.
    pub(super) fn expire(&mut self) {
        self.refresh_at = Time::ZERO;
    }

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
            RecordsTab::History => Request::ListMatches { offset, filter: self.filter.clone() },
            RecordsTab::Seasons => SeasonRequest::List { offset }.into(),
            RecordsTab::Tournaments => TournamentRequest::List { offset }.into(),
        })
    }

    fn wants_more(&self) -> bool {
        let is_near_the_end = self.scrolled_to + LOOK_AHEAD >= self.arriving.len();
        self.pages == 0 || is_near_the_end && self.total.is_some_and(|total| self.received < total)
    }

    /// `record` gives nothing for a row that is not to be shown.
    pub(super) fn receive<Row>(&mut self, page: &Page<Row>, record: fn(&Row) -> Option<Record>) {
        if page.offset != self.received {
            return;
        }
        // Matches that have ended since the last page push some of it into this one.
        let rows: Vec<_> =
            page.rows.iter().filter_map(record).filter(|it| !self.arriving.contains(it)).collect();
        (self.pages, self.refusal) = (self.pages + 1, None);
        (self.total, self.received) = (Some(page.total), self.received + page.rows.len() as u32);
        self.arriving.extend(rows);
        if self.arriving.len() >= self.rows.len() || !self.wants_more() {
            self.rows = self.arriving.clone();
        }
    }

    pub(super) fn is_known(&self) -> bool {
        self.total.is_some()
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
