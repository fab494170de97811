//! A server's rooms, kept up to date.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{
        Name, Request, RoomList, RoomSummary, SeasonSummary, Stage, TournamentRole,
        TournamentSummary,
    },
};

use super::records::{Record, Records, RecordsTab};

/// A little less than the time between pings, which are what wake the lobby.
const REFRESH_INTERVAL: Duration = Duration::from_millis(900);
/// Nobody scrolls further, and each page counts against the server's limit on requests.
const MAX_ROOMS: usize = 500;

#[derive(Debug, Default)]
pub struct Lobby {
    /// How many rooms and people there are.
    pub total: u32,
    pub people: u32,
    pub rooms: Vec<RoomSummary>,
    /// The first page of the server's list.
    pub tournaments: Vec<(TournamentSummary, TournamentRole)>,
    /// By [`RecordsTab`].
    records: [Records; 4],
    /// The pages so far of the next list.
    arriving: Vec<RoomSummary>,
    refresh_at: Time,
}

impl Lobby {
    pub fn records(&self, tab: RecordsTab) -> &Records {
        &self.records[tab as usize]
    }

    pub fn records_mut(&mut self, tab: RecordsTab) -> &mut Records {
        &mut self.records[tab as usize]
    }

    /// The request for a new list of rooms, when one is due.
    pub(super) fn poll(&mut self, now: Time) -> Option<Request> {
        if now < self.refresh_at {
            return None;
        }
        self.refresh_at = now + REFRESH_INTERVAL;
        Some(Request::ListRooms { offset: 0 })
    }

    /// Takes a page. Returns the request for the next, if there is one.
    pub(super) fn receive(&mut self, offset: u32, page: RoomList) -> Option<Request> {
        // On a slow link, a page of the last list can come after the next list was asked for.
        if offset == 0 {
            self.arriving.clear();
        } else if offset as usize != self.arriving.len() {
            return None;
        }
        let is_last = page.rooms.is_empty();
        self.arriving.extend(page.rooms);
        if !is_last && self.arriving.len() < MAX_ROOMS.min(page.total as usize) {
            return Some(Request::ListRooms { offset: self.arriving.len() as u32 });
        }
        (self.total, self.people) = (page.total, page.people);
        self.rooms = std::mem::take(&mut self.arriving);
        None
    }

    /// A tournament that the person can sign up for, and whether that is only to check in.
    pub fn sign_up(&self) -> Option<(&Name, bool)> {
        let mut open = self.tournaments.iter().filter(|(it, _)| it.state == Stage::SignUp);
        let (summary, role) =
            open.find(|(_, role)| role.entrant.is_none() || role.must_check_in)?;
        Some((&summary.name, role.must_check_in))
    }

    pub fn seasons(&self) -> impl Iterator<Item = &SeasonSummary> {
        let rows = self.records(RecordsTab::Seasons).rows.iter();
        rows.filter_map(|it| if let Record::Season(season) = it { Some(season) } else { None })
    }

    pub fn room_names(&self) -> Vec<Name> {
        self.rooms.iter().map(|room| room.name.clone()).collect()
    }
}
