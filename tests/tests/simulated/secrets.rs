//! Limits on guessing passwords, and what a locked room keeps private.

use minoduel_session::{Event, Login, Status};
use minoduel_shared::{
    engine::TICK,
    protocol::{JoinRequest, Line, Refusal, Reply, Request, Role, Who},
};
use minoduel_tests::{
    battle_request,
    sim::{Hall, cup::name},
};

use crate::evening::*;

const ANN: usize = 0;
const BO: usize = 1;
const CY: usize = 2;

fn password(text: &str) -> Option<Line> {
    Some(Line::lossy(text))
}

fn locked(request: JoinRequest) -> JoinRequest {
    JoinRequest { password: password("sesame"), ..request }
}

fn arrive_with_password(hall: &mut Hall, called: &str, text: &str) -> usize {
    let who = hall.arrive_with(Login { password: password(text), ..login(called) });
    hall.visitors[who].device.address = [192, 0, 2, 1];
    who
}

/// More people than the address that everyone here shares has guesses for.
fn guess_at_the_server(hall: &mut Hall) -> Vec<usize> {
    (0..40).map(|_| arrive_with_password(hall, "guesser", "wrong")).collect()
}

/// Runs for a while, in which the guessers try again as fast as they can.
fn keep_guessing(hall: &mut Hall, guessers: &[usize]) {
    for _ in 0..30 {
        guessers.iter().for_each(|&who| hall.visitors[who].session.retry(hall.now));
        hall.run_for(TICK);
    }
    let is_limited = |&who: &usize| {
        matches!(hall.visitors[who].session.refusal(), Some(Refusal::TooManyGuesses(_)))
    };
    assert!(guessers.iter().any(is_limited));
}

#[test]
fn guesses_at_the_server_s_password_never_touch_a_device_that_has_given_it() {
    for is_after_a_crash in [false, true] {
        let mut hall = Hall::new(|settings| settings.password = password("sesame"));
        let players = ["ann", "bo"].map(|called| arrive_with_password(&mut hall, called, "sesame"));
        enter(&mut hall, &players, &den(Role::Play));
        start_playing(&mut hall, &players);
        hall.run_for(2 * SECOND);
        if is_after_a_crash {
            hall.crash();
        }
        hall.hang_up(ANN);
        let guessers = guess_at_the_server(&mut hall);
        keep_guessing(&mut hall, &guessers);
        hall.visitors[ANN].session.retry(hall.now);
        hall.run_for(TICK);
        assert_eq!(hall.visitors[ANN].session.status(), Status::Online);
        play_out(&mut hall, ANN);
        assert_eq!(history(&mut hall, ANN)[0].result.winner, Some(name("ann")));
    }
}

#[test]
fn a_newcomer_whom_the_limit_on_guessing_turns_away_tries_again_and_gets_in() {
    let mut hall = Hall::new(|settings| settings.password = password("sesame"));
    let guessers = guess_at_the_server(&mut hall);
    let newcomer = arrive_with_password(&mut hall, "ann", "sesame");
    keep_guessing(&mut hall, &guessers);
    assert!(matches!(hall.visitors[newcomer].session.status(), Status::Reconnecting(_)));
    hall.run_until(|hall| hall.visitors[newcomer].session.is_ready());
    assert!(!hall.visitors[newcomer].events.iter().any(|it| matches!(it, Event::Failed { .. })));
}

#[test]
fn guesses_at_a_room_s_password_never_touch_a_device_that_has_given_it() {
    let mut hall = hall_of(&["ann", "bo"]);
    let [guesser, newcomer] =
        ["guesser", "cy"].map(|called| arrive_at_address_of(&mut hall, called, BO));
    enter(&mut hall, &[ANN, BO], &locked(den(Role::Play)));
    hall.ask(BO, Request::Leave).unwrap();

    for _ in 0..40 {
        let guess = JoinRequest { password: password("wrong"), ..den(Role::Play) };
        hall.visitors[guesser].session.request(Request::Enter(guess));
    }
    hall.run_for(TICK);
    let asked = [BO, newcomer].map(|who| {
        (who, hall.visitors[who].session.request(Request::Enter(locked(den(Role::Play)))).unwrap())
    });
    hall.run_for(TICK);
    let answers = asked.map(|(who, id)| hall.visitors[who].answers[&id].clone());
    assert_eq!(answers, [Ok(Reply::Ok), Err(Refusal::TooManyGuesses(10))]);
}

#[test]
fn a_locked_room_s_duel_is_rated_and_is_in_the_history_of_only_its_players_and_the_host() {
    let mut hall = hall_of(&["ann", "bo", "cy"]);
    let (host, viewer) = (arrive_as_host(&mut hall), hall.arrive_with(Login::new(Who::Viewer)));
    enter(&mut hall, &[ANN, BO], &locked(den(Role::Play)));
    start_playing(&mut hall, &[ANN, BO]);
    hall.run_for(2 * SECOND);
    hall.crash();
    let id = play_out(&mut hall, ANN);
    let phone = second_device(&mut hall, BO);
    for who in [ANN, BO, phone, host] {
        let rows = history(&mut hall, who);
        assert!(
            matches!(&rows[..], [row] if row.id == id && row.is_unlisted && row.rated),
            "{rows:?}"
        );
    }
    for who in [CY, viewer] {
        assert_eq!(history(&mut hall, who), []);
        assert_eq!(hall.ask(who, Request::ListWins), Ok(Reply::Wins(Vec::new())));
    }
    assert_eq!(leaderboard(&mut hall, CY), ["ann 1-0", "bo 0-1"]);

    // Whoever is given the link can watch it.
    hall.visitors[viewer].session.fetch_replay(id);
    hall.run_until(|hall| !hall.visitors[viewer].session.is_fetching());
    assert!(matches!(
        hall.visitors[viewer].events.last(),
        Some(Event::Replay { bytes: Some(_), .. })
    ));
}

#[test]
fn a_locked_room_s_battle_is_unlisted_too() {
    let mut hall = hall_of(&["ann", "bo", "cy", "di"]);
    enter(&mut hall, &[ANN, BO, CY], &locked(battle_request(3, "")));
    play(&mut hall, &[ANN, BO, CY]);
    assert_eq!([ANN, BO, CY, 3].map(|who| history(&mut hall, who).len()), [1, 1, 1, 0]);
}

#[test]
fn a_locked_room_is_listed_as_locked_and_one_that_nobody_can_enter_is_not_listed() {
    let mut hall = hall_of(&["ann", "bo", "cy"]);
    enter(&mut hall, &[ANN], &locked(den(Role::Play)));
    let practice =
        JoinRequest { is_unlisted: true, ..JoinRequest::new(Some(name("practice")), Role::Play) };
    enter(&mut hall, &[BO], &locked(practice));
    for go_down in [|_: &mut Hall| {}, Hall::crash, Hall::restart] {
        go_down(&mut hall);
        hall.run_for(3 * SECOND);
        let Ok(Reply::Rooms(list)) = hall.ask(CY, Request::ListRooms { offset: 0 }) else {
            panic!()
        };
        assert_eq!(
            Vec::from_iter(list.rooms.iter().map(|it| (&*it.name, it.locked))),
            [("den", true)]
        );
        assert!(hall.visitors[BO].session.is_in_room());
    }
}
