//! A player is one id, whatever they are called and whichever device they are on.

use minoduel_server::store;
use minoduel_session::{Event, Login, name_code::NameCode};
use minoduel_shared::protocol::{
    Decision, Done, GuestReason, HostAction, Notice, OrganiserAction as Action, Refusal, Reply,
    Request, Role, RoomRequest, Token, TournamentRequest, Who,
};
use minoduel_tests::{
    battle_request,
    sim::{
        Hall,
        cup::{ORGANISER, finish, info, name, organise, request, signed_up},
    },
};

use crate::evening::*;

const ANN: usize = 0;
const BO: usize = 1;
const CY: usize = 2;

#[track_caller]
fn rename(hall: &mut Hall, who: usize, to: &str) {
    hall.visitors[who].session.rename(name(to));
    hall.run_for(SECOND);
    assert_eq!(hall.visitors[who].session.name(), Some(&name(to)));
}

fn entrants(hall: &Hall) -> Vec<&str> {
    info(hall).state.standings.iter().map(|it| &*it.name).collect()
}

/// What the tournament takes them for.
fn place(hall: &mut Hall, who: usize) -> Option<String> {
    hall.visitors[who].session.attend(Some(name("cup")), false);
    hall.run_for(2 * SECOND);
    Some(hall.visitors[who].session.tournament().unwrap().role.entrant.as_ref()?.to_string())
}

fn recovery_code(hall: &mut Hall, host: usize, called: &str) -> NameCode {
    match hall.ask(host, Request::Host(HostAction::Recover(name(called)))) {
        Ok(Reply::RecoveryCode(name, token)) => NameCode { name, token },
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_newcomer_under_a_leaver_s_name_inherits_no_round_of_a_battle() {
    let mut hall = Hall::new(|_| {});
    let guest = |called| Login::new(Who::Guest(name(called)));
    let people = ["ann", "bo", "cy"].map(|called| hall.arrive_with(guest(called)));
    let mut request = battle_request(3, "");
    request.setup.options.push(("first_to".to_owned(), "2".to_owned()));
    enter(&mut hall, &people, &request);
    let id = play(&mut hall, &people);
    hall.ask(ANN, Request::Leave).unwrap();
    hall.hang_up(ANN);

    let newcomer = hall.arrive_with(guest("ann"));
    enter(&mut hall, &[newcomer], &request);
    assert_eq!(play(&mut hall, &[newcomer, BO, CY]), id);
    let game = hall.visitors[newcomer].session.game().unwrap();
    let own = game.position_of(room(&hall, newcomer).me.id).unwrap();
    assert_eq!((game.is_over(), game.battle().unwrap().series().standing(own).wins), (false, 1));
}

#[test]
fn a_battle_s_rounds_stay_with_a_player_who_is_renamed_between_them() {
    let mut hall = hall_of(&["ann", "bo", "cy"]);
    let mut request = battle_request(3, "");
    request.setup.options.push(("first_to".to_owned(), "2".to_owned()));
    enter(&mut hall, &[ANN, BO, CY], &request);
    play(&mut hall, &[ANN, BO, CY]);
    rename(&mut hall, ANN, "zoe");
    rename(&mut hall, BO, "ann");
    play(&mut hall, &[ANN, BO, CY]);
    let row = history(&mut hall, CY).remove(0);
    assert_eq!(
        (row.result.winner, row.result.player_count, row.result.players[0].score),
        (Some(name("zoe")), 3, 2)
    );
}

#[test]
fn a_rename_shows_at_once_in_the_room_and_keeps_the_seat_the_role_the_rating_and_the_history() {
    let mut hall = hall_of(&["ann", "bo", "cy"]);
    enter(&mut hall, &[ANN, BO], &den(Role::Play));
    enter(&mut hall, &[CY], &den(Role::Watch));
    play(&mut hall, &[ANN, BO]);
    let before = hall.connect(ANN).unwrap().id;
    rename(&mut hall, ANN, "zoe");
    rename(&mut hall, CY, "cyd");
    assert_eq!((seated(&hall, BO), owner(&hall, BO)), (vec!["zoe", "bo"], "zoe"));
    assert_eq!(room(&hall, BO).state.watchers[0].name, name("cyd"));
    assert_eq!(room(&hall, ANN).my_seat().map(|seat| seat.wins), Some(1));
    assert_eq!(hall.state().lobby.list(hall.now).rooms[0].players, ["zoe", "bo"].map(name));

    hall.crash();
    assert_eq!(hall.connect(ANN).unwrap().id, before);
    assert_eq!(leaderboard(&mut hall, BO), ["zoe 1-0", "bo 0-1"]);
    let row = history(&mut hall, BO).remove(0);
    assert_eq!((row.result.winner, &*row.result.players[0].name), (Some(name("zoe")), "zoe"));
    assert_eq!(hall.ask(BO, Request::ListWins), Ok(Reply::Wins(vec![(name("zoe"), 1)])));
}

#[test]
fn a_match_in_which_the_winner_is_renamed_counts_for_them() {
    let mut hall = hall_of(&["ann", "bo"]);
    enter(&mut hall, &[ANN, BO], &den(Role::Play));
    start_playing(&mut hall, &[ANN, BO]);
    rename(&mut hall, ANN, "zoe");
    play_out(&mut hall, ANN);
    assert_eq!(leaderboard(&mut hall, BO), ["zoe 1-0", "bo 0-1"]);
}

#[test]
fn a_rename_cannot_take_another_s_name_and_leaves_the_old_one_with_nothing() {
    let mut hall = hall_of(&["ann", "bo"]);
    hall.hang_up(BO);
    assert_eq!(hall.ask(ANN, Request::Rename(name("BO"))), Err(Refusal::NameTaken(name("BO"))));
    rename(&mut hall, ANN, "zoe");
    let newcomer = hall.arrive("ann");
    let (new, old) = (hall.connect(newcomer).unwrap(), hall.connect(ANN).unwrap());
    assert!(new.owns_name && new.name == Some(name("ann")) && new.id != old.id);
}

#[test]
fn a_rename_with_no_connection_is_delivered_on_the_next() {
    let mut hall = hall_of(&["ann"]);
    let before = hall.connect(ANN).unwrap().id;
    hall.hang_up(ANN);
    hall.visitors[ANN].session.rename(name("zoe"));
    hall.connect(ANN).unwrap();
    let after = hall.connect(ANN).unwrap();
    assert_eq!((after.id, after.name), (before, Some(name("zoe"))));
    assert_eq!(Vec::from_iter(hall.visitors[ANN].device.players.keys()), [&name("zoe")]);
}

#[test]
fn switching_player_leaves_the_seat_and_each_player_keeps_their_own_rating() {
    let mut hall = hall_of(&["ann", "bo"]);
    enter(&mut hall, &[ANN, BO], &den(Role::Play));
    play(&mut hall, &[ANN, BO]);
    let ann = hall.connect(ANN).unwrap();
    hall.visitors[ANN].session.switch_player(hall.now, name("kid"));
    let kid = hall.connect(ANN).unwrap();
    assert!(kid.owns_name && kid.id != ann.id);
    assert_eq!(leaderboard(&mut hall, BO), ["ann 1-0", "bo 0-1"]);
    assert_eq!(seated(&hall, BO), ["bo"]);
    hall.visitors[ANN].session.switch_player(hall.now, name("ann"));
    assert_eq!(hall.connect(ANN), Ok(ann));
}

#[test]
fn guests_and_bots_have_an_id_that_lasts_and_is_not_that_of_a_namesake() {
    let mut hall = Hall::new(|_| {});
    let all = [Who::Guest, Who::Guest, Who::Bot]
        .map(|who| hall.arrive_with(Login::new(who(name("ann")))));
    let ids = all.map(|who| hall.connect(who).unwrap().id);
    assert!(ids[0] != ids[1] && !ids[..2].contains(&ids[2]));
    hall.crash();
    assert_eq!(all.map(|who| hall.connect(who).unwrap().id), ids);
}

#[test]
fn someone_whose_name_is_taken_is_not_advised_to_have_it_freed_and_can_own_another() {
    let mut hall = hall_of(&["ann", "ann"]);
    let guest = hall.connect(1).unwrap();
    assert_eq!(
        (guest.name, &guest.guest),
        (Some(name("ann-2")), &Some(GuestReason::NameTaken(name("ann"))))
    );
    let advice = guest.guest.unwrap().to_string();
    assert!(advice.contains("recovery code") && !advice.contains("free"), "{advice}");
    rename(&mut hall, 1, "anna");
    hall.crash();
    let owner = hall.connect(1).unwrap();
    assert_eq!((owner.id, owner.name, owner.owns_name), (guest.id, Some(name("anna")), true));
}

#[test]
fn a_rename_keeps_a_place_in_a_tournament_and_the_organiser_s_role() {
    let mut hall = signed_up(3, &[]);
    rename(&mut hall, 1, "zoe");
    rename(&mut hall, ORGANISER, "boss");
    assert_eq!(
        (entrants(&hall), &*info(&hall).state.summary.organiser),
        (vec!["zoe", "p2", "p3"], "boss")
    );
    organise(&mut hall, Action::Start);
    rename(&mut hall, 2, "p1");
    hall.crash();
    let export = finish(&mut hall);
    assert_eq!([&export["champion"], &export["standings"][1]["name"]], ["zoe", "p1"]);
    let mut results = info(&hall).matches().filter_map(|(_, it)| it.result);
    assert!(results.all(|it| matches!(it.decision, Decision::Played(_))));
}

#[test]
fn a_name_s_code_makes_another_device_the_same_player() {
    let mut hall = hall_of(&["ann", "bo"]);
    let phone = second_device(&mut hall, ANN);
    assert_eq!(hall.connect(phone), hall.connect(ANN));
    enter(&mut hall, &[phone, BO], &den(Role::Play));
    play(&mut hall, &[phone, BO]);
    assert_eq!(leaderboard(&mut hall, BO), ["ann 1-0", "bo 0-1"]);

    // One device hears of a rename at once, and one that is off when it next connects.
    let tablet = second_device(&mut hall, ANN);
    hall.hang_up(tablet);
    rename(&mut hall, phone, "zoe");
    for who in [ANN, tablet] {
        assert_eq!(hall.connect(who).unwrap().name, Some(name("zoe")));
        assert!(hall.visitors[who].events.contains(&Event::KnownAs(name("zoe"))));
    }
}

#[test]
fn another_device_takes_over_the_seat_and_a_second_program_on_one_device_is_a_guest_there() {
    let mut hall = hall_of(&["ann"]);
    let window = arrive_on_device_of(&mut hall, "ann", ANN);
    enter(&mut hall, &[ANN, window], &den(Role::Play));
    assert_eq!(seated(&hall, ANN), ["ann", "ann-2"]);
    let phone = second_device(&mut hall, ANN);
    enter(&mut hall, &[phone], &den(Role::Play));
    assert_eq!((seated(&hall, phone), room(&hall, phone).rank()), (vec!["ann", "ann-2"], Some(0)));
    assert_eq!(hall.visitors[ANN].session.refusal(), Some(&Refusal::Replaced));
}

#[test]
fn a_wrong_code_takes_no_name_and_leaves_the_person_who_they_were() {
    let mut hall = hall_of(&["ann", "bo"]);
    let bo = hall.connect(BO);
    for called in ["ann", "nobody"] {
        let code = NameCode { name: name(called), token: Token([5; 16]) };
        let stranger = arrive_with_code(&mut hall, code.clone());
        assert_eq!(hall.connect(stranger), Err(Refusal::WrongCode));
        hall.visitors[BO].events.clear();
        hall.visitors[BO].session.enter_code(hall.now, code);
        assert_eq!(hall.connect(BO), bo);
        assert!(hall.visitors[BO].events.contains(&Event::CodeRefused));
    }
    assert_eq!(hall.visitors[BO].device.players.len(), 1);
}

#[test]
fn a_recovery_code_gives_back_the_name_with_its_rating_and_places_once() {
    let mut hall = signed_up(2, &[]);
    enter(&mut hall, &[1, 2], &den(Role::Play));
    play(&mut hall, &[1, 2]);
    let (before, host) = (hall.connect(1).unwrap(), arrive_as_host(&mut hall));
    let code = recovery_code(&mut hall, host, "P1");
    let laptop = arrive_with_code(&mut hall, code.clone());
    assert_eq!(hall.connect(laptop), Ok(before.clone()));
    assert_eq!(place(&mut hall, laptop).as_deref(), Some("p1"));
    assert_eq!(leaderboard(&mut hall, laptop), ["p1 1-0", "p2 0-1"]);

    let second = arrive_with_code(&mut hall, code);
    assert_eq!(hall.connect(second), Err(Refusal::WrongCode));
    // Whoever has the lost device is that player no longer.
    assert_eq!(hall.visitors[1].session.refusal(), Some(&Refusal::Replaced));
    let finder = hall.connect(1).unwrap();
    assert!(finder.id != before.id && !finder.owns_name);
    assert_eq!(place(&mut hall, 1), None);
    hall.crash();
    assert_eq!(hall.connect(laptop), Ok(before));
}

#[test]
fn only_the_latest_recovery_code_works_and_only_an_owned_name_has_one() {
    let mut hall = hall_of(&["ann"]);
    let host = arrive_as_host(&mut hall);
    let codes = [(); 2].map(|()| recovery_code(&mut hall, host, "ann"));
    hall.crash();
    assert!(hall.connect(ANN).unwrap().owns_name, "a code that is not used changes nothing");
    let tries = codes.map(|code| arrive_with_code(&mut hall, code));
    assert_eq!(tries.map(|who| hall.connect(who).is_ok()), [false, true]);
    assert_eq!(
        hall.ask(host, Request::Host(HostAction::Recover(name("bo")))),
        Err(Refusal::NoOwnerOfName(name("bo")))
    );
}

#[test]
fn a_place_follows_a_name_that_the_host_has_freed() {
    for has_started in [false, true] {
        let mut hall = signed_up(3, &[("no_show", "600")]);
        hall.hang_up(1);
        if has_started {
            organise(&mut hall, Action::Start);
        }
        store::free_name(hall.folder(), &name("p1")).unwrap();
        let heir = hall.arrive("p1");
        let signed_up = Done::SignedUp { tournament: name("cup"), name: name("p1") };
        assert_eq!(
            hall.ask(heir, TournamentRequest::SignUp(name("cup"))),
            Ok(Reply::Done(signed_up, None))
        );
        assert_eq!(place(&mut hall, heir).as_deref(), Some("p1"));
        assert_eq!((entrants(&hall).len(), info(&hall).state.applicants.len()), (3, 0));
        if !has_started {
            organise(&mut hall, Action::Start);
        }
        assert_eq!(finish(&mut hall)["champion"], "p1");
    }
}

#[test]
fn a_name_that_the_organiser_typed_is_a_place_kept_for_its_owner() {
    let mut hall = signed_up(0, &[]);
    let owner = hall.arrive("ann");
    hall.connect(owner).unwrap();
    hall.hang_up(owner);
    let namesake = hall.arrive("ann");
    for typed in ["ann", "new"] {
        organise(&mut hall, Action::Add(name(typed)));
    }
    assert_eq!(place(&mut hall, namesake), None);
    hall.connect(owner).unwrap();
    let newcomer = hall.arrive("new");
    assert_eq!([owner, newcomer].map(|who| place(&mut hall, who).unwrap()), ["ann", "new"]);
}

#[test]
fn the_organiser_gives_a_place_to_someone_else_who_then_plays_its_matches() {
    let mut hall = signed_up(2, &[("no_show", "600")]);
    hall.visitors[1].shows_up = false;
    organise(&mut hall, Action::Start);
    let (stand_in, give) =
        (hall.arrive("sub"), |to| Action::GivePlace { from: name("p1"), to: name(to) });
    assert_eq!(hall.ask(ORGANISER, request(give("p2"), None)), Err(Refusal::AlreadyIn(name("p2"))));
    organise(&mut hall, give("sub"));
    assert!(hall.visitors[stand_in].events.contains(&Event::Notice(Notice::Entered(name("cup")))));
    assert_eq!([1, stand_in].map(|who| place(&mut hall, who)), [None, Some("sub".to_owned())]);
    let export = finish(&mut hall);
    assert_eq!([&export["champion"], &export["matches"][0]["decision"]], ["sub", "played"]);
}

#[test]
fn a_kick_from_a_room_reaches_the_player_that_was_meant_though_names_have_changed() {
    let mut hall = hall_of(&["ann", "bo", "cy"]);
    enter(&mut hall, &[ANN, BO, CY], &den(Role::Play));
    let bo = room(&hall, BO).me.id;
    rename(&mut hall, BO, "other");
    rename(&mut hall, CY, "bo");
    hall.ask(ANN, RoomRequest::Kick(bo)).unwrap();
    let phone = second_device(&mut hall, BO);
    assert!(matches!(hall.ask(phone, Request::Enter(den(Role::Play))), Err(Refusal::Barred(_))));
    assert!(hall.visitors[BO].session.room().is_none() && room(&hall, CY).my_seat().is_some());
}
