//! What people do in a hall, for tests to tell in a line.

use std::time::Duration;

use minoduel_session::{Login, RoomInfo, name_code::NameCode};
use minoduel_shared::protocol::{
    Done, HostAction, JoinRequest, Line, MatchId, MatchRow, Refusal, Reply, Request, Role,
    RoomRequest, Who,
};
use minoduel_tests::sim::{Hall, cup::name};

pub const SECOND: Duration = Duration::from_secs(1);

pub fn login(called: &str) -> Login {
    Login::new(Who::Person(name(called)))
}

/// A hall with these people in it, numbered from 0.
pub fn hall_of(names: &[&str]) -> Hall {
    let mut hall = Hall::new(|_| {});
    for called in names {
        let who = hall.arrive(called);
        hall.connect(who).unwrap();
    }
    hall
}

pub fn arrive_as_host(hall: &mut Hall) -> usize {
    hall.arrive_with(Login { host_key: Some(Hall::HOST_KEY), ..login("host") })
}

/// Another program on the same device.
pub fn arrive_on_device_of(hall: &mut Hall, called: &str, other: usize) -> usize {
    let who = hall.arrive(called);
    hall.visitors[who].device = hall.visitors[other].device.clone();
    who
}

pub fn arrive_at_address_of(hall: &mut Hall, called: &str, other: usize) -> usize {
    let who = hall.arrive(called);
    hall.visitors[who].device.address = hall.visitors[other].device.address;
    who
}

pub fn arrive_with_code(hall: &mut Hall, NameCode { name, token }: NameCode) -> usize {
    hall.arrive_with(Login { code: Some(token), ..login(&name) })
}

/// The same player, connected from a new device.
pub fn second_device(hall: &mut Hall, who: usize) -> usize {
    let code = hall.visitors[who].session.name_code().unwrap();
    let second = arrive_with_code(hall, code);
    hall.connect(second).unwrap();
    second
}

#[track_caller]
pub fn as_host(hall: &mut Hall, host: usize, action: HostAction) -> Done {
    match hall.ask(host, Request::Host(action)) {
        Ok(Reply::Done(done, None)) => done,
        other => panic!("{other:?}"),
    }
}

pub fn den(role: Role) -> JoinRequest {
    JoinRequest::new(Some(name("den")), role)
}

#[track_caller]
pub fn enter(hall: &mut Hall, people: &[usize], request: &JoinRequest) {
    for &who in people {
        hall.ask(who, Request::Enter(request.clone())).unwrap();
    }
    hall.run_for(SECOND / 2);
}

#[track_caller]
pub fn room(hall: &Hall, who: usize) -> &RoomInfo {
    hall.visitors[who].session.room().expect("they are in a room")
}

/// The names in the seats, as `who` sees them.
pub fn seated(hall: &Hall, who: usize) -> Vec<&str> {
    room(hall, who).seated().map(|seat| &*seat.name).collect()
}

/// The name of the room's owner, as `who` sees it.
#[track_caller]
pub fn owner(hall: &Hall, who: usize) -> &str {
    let (room, state) = (room(hall, who), &room(hall, who).state);
    let others = state.queue.iter().chain(&state.watchers).map(|it| (it.id, &it.name));
    let mut members = room.seated().map(|it| (it.id, &it.name)).chain(others);
    members.find(|&(id, _)| Some(id) == state.owner).expect("the room has an owner").1
}

pub fn say(hall: &mut Hall, who: usize) -> Result<Reply, Refusal> {
    hall.run_for(SECOND);
    hall.ask(who, RoomRequest::Chat(Line::lossy("hi")))
}

/// These say ready, and start a duel or a battle's round that the first will win.
pub fn start_playing(hall: &mut Hall, people: &[usize]) {
    for &who in people {
        hall.visitors[who].drops_every = if who == people[0] { None } else { Some(8) };
        let revision = room(hall, who).state.revision;
        hall.ask(who, RoomRequest::Ready(Some(revision))).unwrap();
    }
    hall.run_until(|hall| {
        hall.visitors[people[0]].session.game().is_some_and(|it| !it.is_at_rest())
    });
}

pub fn play_out(hall: &mut Hall, who: usize) -> MatchId {
    hall.run_until(|hall| hall.visitors[who].session.game().is_some_and(|it| it.is_at_rest()));
    hall.run_for(SECOND);
    hall.visitors[who].session.game().unwrap().id()
}

/// The first wins.
pub fn play(hall: &mut Hall, people: &[usize]) -> MatchId {
    start_playing(hall, people);
    play_out(hall, people[0])
}

pub fn history(hall: &mut Hall, who: usize) -> Vec<MatchRow> {
    match hall.ask(who, Request::ListMatches { offset: 0, filter: Default::default() }) {
        Ok(Reply::Matches(page)) => page.rows,
        other => panic!("{other:?}"),
    }
}

/// Each row as a name and its rated wins and losses, such as `ann 2-1`.
pub fn leaderboard(hall: &mut Hall, who: usize) -> Vec<String> {
    match hall.ask(who, Request::ListPlayers { offset: 0 }) {
        Ok(Reply::Players(page)) => {
            page.rows.iter().map(|it| format!("{} {}-{}", it.name, it.wins, it.losses)).collect()
        }
        other => panic!("{other:?}"),
    }
}
