//! A server's leaderboard and its match history, fetched as they are scrolled through.

use minoduel_shared::protocol::{ClientMessage, MatchId, MatchRow, Page, PlayerRow};

use super::command::{Command, RecordsTab};
use crate::wording;

/// The next page is asked for when the person is this near the end.
const LOOK_AHEAD: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordsView {
    pub tab: RecordsTab,
    pub title: &'static str,
    pub rows: Vec<RecordsRow>,
    /// What to say in their place, once it is known that there are none.
    pub empty: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordsRow {
    pub label: String,
    pub details: String,
    /// When a match ended, in seconds since 1970. It follows the details, in local time.
    pub ended: Option<u64>,
    pub command: Option<Command>,
}

#[derive(Debug)]
pub(super) struct Records {
    tab: RecordsTab,
    rows: Vec<RecordsRow>,
    /// Unknown until the first page has come.
    total: Option<u32>,
    /// How many of the server's rows have come, and the offset last asked for.
    received: u32,
    asked: Option<u32>,
    pub scrolled_to: usize,
}

fn player_row((rank, player): (u32, &PlayerRow)) -> RecordsRow {
    let PlayerRow { name, rating, wins, losses, .. } = player;
    RecordsRow {
        label: format!("{rank:>3}. {name}"),
        details: format!(
            "{wins} won, {losses} lost   {:>4} +/-{:<3}",
            rating.value, rating.deviation
        ),
        ended: None,
        command: None,
    }
}

fn match_row(row: &MatchRow) -> RecordsRow {
    let marks = [(row.rated, "rated, "), (!row.has_replay, "no replay, ")];
    RecordsRow {
        label: wording::result(&row.names, row.verdict.into(), row.score),
        details: marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect(),
        ended: Some(row.ended),
        command: Some(Command::WatchFromHistory(row.id)),
    }
}

impl Records {
    pub fn new(tab: RecordsTab) -> Self {
        Self { tab, rows: Vec::new(), total: None, received: 0, asked: None, scrolled_to: 0 }
    }

    /// The request for the next page, when it is needed.
    pub fn poll(&mut self) -> Option<ClientMessage> {
        let (offset, is_near_the_end) =
            (self.received, self.scrolled_to + LOOK_AHEAD >= self.rows.len());
        let is_wanted = is_near_the_end && self.total.is_none_or(|total| offset < total);
        (is_wanted && self.asked.replace(offset) != Some(offset)).then_some(match self.tab {
            RecordsTab::Leaderboard => ClientMessage::ListPlayers { offset },
            RecordsTab::History => ClientMessage::ListMatches { offset },
        })
    }

    pub fn receive_players(&mut self, page: &Page<PlayerRow>) {
        if self.accepts(RecordsTab::Leaderboard, page) {
            self.rows.extend((page.offset + 1..).zip(&page.rows).map(player_row));
        }
    }

    pub fn receive_matches(&mut self, page: &Page<MatchRow>) {
        if self.accepts(RecordsTab::History, page) {
            // Matches that have ended since the last page push some of it into this one.
            let new: Vec<_> =
                page.rows.iter().filter(|row| !self.lists(row.id)).map(match_row).collect();
            self.rows.extend(new);
        }
    }

    /// Counts a page, if it is the next one.
    fn accepts<Row>(&mut self, tab: RecordsTab, page: &Page<Row>) -> bool {
        let is_next = (tab, page.offset) == (self.tab, self.received);
        if is_next {
            (self.total, self.received) =
                (Some(page.total), self.received + page.rows.len() as u32);
        }
        is_next
    }

    fn lists(&self, id: MatchId) -> bool {
        self.rows.iter().any(|row| row.command == Some(Command::WatchFromHistory(id)))
    }

    pub fn view(&self) -> RecordsView {
        let (title, empty) = match self.tab {
            RecordsTab::Leaderboard => ("Leaderboard", "Nobody has played a rated match yet."),
            RecordsTab::History => ("Match history", "No match has been played yet."),
        };
        RecordsView {
            tab: self.tab,
            title,
            rows: self.rows.clone(),
            empty: (self.total == Some(0)).then_some(empty),
        }
    }
}
