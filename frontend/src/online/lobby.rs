//! A server's rooms, kept up to date.

use std::time::Duration;

use minoduel_session::Session;
use minoduel_shared::{
    Time,
    protocol::{
        JoinRequest, Name, Request, Role, RoomList, RoomSummary, Stage, TournamentRole,
        TournamentSummary,
    },
};

use super::{Command, Intent, RecordsTab};
use crate::{practice::LESSON_TITLE, tournament::details, wording};

/// A little less than the time between pings, which are what wake the lobby.
const REFRESH_INTERVAL: Duration = Duration::from_millis(900);
/// Nobody scrolls further, and each page counts against the server's limit on requests.
const MAX_ROOMS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbyView {
    /// How many people and rooms there are.
    pub population: String,
    pub greeting: Option<String>,
    /// What can be done without choosing a room, then the open tournaments, and then the rooms.
    pub rows: Vec<LobbyRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbyRow {
    pub room: Option<Name>,
    pub tournament: Option<Name>,
    /// What the row does, or who is in the room.
    pub label: String,
    pub details: String,
    /// Whether its room takes a password.
    pub is_locked: bool,
    /// What choosing it is called.
    pub verb: &'static str,
    pub command: Command,
}

impl LobbyRow {
    /// Watches its room or its tournament, or whichever match is on.
    pub fn watch(&self) -> Command {
        if self.tournament.is_some() {
            return Command::OpenTournament(self.tournament.clone(), Intent::Look);
        }
        Command::Enter(JoinRequest::new(self.room.clone(), Role::Watch))
    }
}

#[derive(Debug, Default)]
pub(super) struct Lobby {
    total: u32,
    people: u32,
    rooms: Vec<RoomSummary>,
    /// The pages so far of the next list.
    arriving: Vec<RoomSummary>,
    refresh_at: Time,
}

impl Lobby {
    /// The request for a new list, when one is due.
    pub fn poll(&mut self, now: Time) -> Option<Request> {
        (now >= self.refresh_at).then(|| {
            self.refresh_at = now + REFRESH_INTERVAL;
            Request::ListRooms { offset: 0 }
        })
    }

    /// Takes a page. Returns the request for the next, if there is one.
    pub fn receive(&mut self, offset: u32, page: RoomList) -> Option<Request> {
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

    pub fn room_names(&self) -> Vec<Name> {
        self.rooms.iter().map(|room| room.name.clone()).collect()
    }

    pub fn view(
        &self,
        session: &Session,
        tournaments: &[(TournamentSummary, TournamentRole)],
    ) -> LobbyView {
        let anywhere = |role| Command::Enter(JoinRequest::new(None, role));
        let actions = [
            ("Play now", "take any free seat", anywhere(Role::Play)),
            ("New room", "choose its rules", Command::NewRoom),
            ("Watch", "follow whichever match is on", anywhere(Role::Watch)),
            (
                "Leaderboard",
                "the ratings on this server",
                Command::ShowRecords(RecordsTab::Leaderboard),
            ),
            ("Match history", "and each one's replay", Command::ShowRecords(RecordsTab::History)),
            ("Next opponent", "someone near your rating", Command::NextOpponent),
            ("New tournament", "and run it", Command::NewTournament),
            (
                "Past tournaments",
                "and their brackets",
                Command::ShowRecords(RecordsTab::Tournaments),
            ),
        ];
        let player = session.name().map_or("enter a code".to_owned(), |name| {
            format!("{name}: rename, switch, other devices")
        });
        let host = session.is_host().then_some((
            "Host",
            "people, rooms and announcements",
            Command::ShowHostMenu,
        ));
        let tournaments =
            tournaments.iter().filter(|(it, _)| !it.state.is_over()).map(|(it, role)| {
                let signs_up =
                    it.state == Stage::SignUp && role.entrant.is_none() && !role.is_organiser;
                LobbyRow {
                    room: None,
                    tournament: Some(it.name.clone()),
                    label: format!("{}{}", it.name, if role.is_in { " (you are in)" } else { "" }),
                    details: details(it),
                    is_locked: false,
                    verb: if signs_up { "sign up" } else { "open" },
                    command: Command::OpenTournament(
                        Some(it.name.clone()),
                        if signs_up { Intent::SignUp } else { Intent::Look },
                    ),
                }
            });
        let lesson = (LESSON_TITLE, "a lesson of two minutes", Command::ShowLesson);
        let actions = actions
            .into_iter()
            .chain([lesson, ("Player", &player, Command::ShowPlayerMenu)])
            .chain(host)
            .map(|(label, details, command)| LobbyRow {
                room: None,
                tournament: None,
                label: label.to_owned(),
                details: details.to_owned(),
                is_locked: false,
                verb: "go",
                command,
            });
        let rooms = self.rooms.iter().map(|room| LobbyRow {
            room: Some(room.name.clone()),
            tournament: None,
            label: wording::pairing(room),
            details: wording::room_details(room),
            is_locked: room.locked,
            verb: if room.locked {
                "enter password"
            } else if room.players.len() < room.seats as usize {
                "take a seat"
            } else {
                "queue"
            },
            command: Command::Enter(JoinRequest::new(Some(room.name.clone()), Role::Play)),
        });
        let people = wording::count(self.people, "person", "people");
        LobbyView {
            population: format!("{people} in {}", wording::count(self.total, "room", "rooms")),
            greeting: session.greeting().map(str::to_owned),
            rows: actions.chain(tournaments).chain(rooms).collect(),
        }
    }
}
