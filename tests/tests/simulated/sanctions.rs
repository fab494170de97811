//! Whom a kick, a mute or a ban reaches, and whom it spares.

use minoduel_session::{Event, Login};
use minoduel_shared::protocol::{
    Done, EntrantStatus, GuestReason, HostAction, JoinRequest, KICK_TIME, Notice,
    OrganiserAction as Action, Person, Refusal, Reply, Request, Role, Sanction, TournamentRequest,
    Who,
};
use minoduel_tests::sim::{
    Hall,
    cup::{ORGANISER, create, finish, info, name, organise, request, signed_up},
};

use crate::evening::*;

const ANN: usize = 0;
const BO: usize = 1;
const HOST: usize = 2;

fn club() -> Hall {
    let mut hall = hall_of(&["ann", "bo"]);
    arrive_as_host(&mut hall);
    hall
}

#[track_caller]
fn impose(hall: &mut Hall, host: usize, sanction: Sanction, called: &str) -> Done {
    let done = as_host(hall, host, HostAction::Impose(sanction, name(called)));
    hall.run_for(SECOND);
    done
}

fn people(hall: &mut Hall) -> Vec<Person> {
    match hall.ask(HOST, Request::Host(HostAction::ListPeople)) {
        Ok(Reply::People(people)) => people,
        other => panic!("{other:?}"),
    }
}

fn tournaments_listed(hall: &mut Hall, who: usize) -> u32 {
    match hall.ask(who, TournamentRequest::List { offset: 0 }) {
        Ok(Reply::Tournaments(page)) => page.total,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_kick_holds_under_another_name_and_runs_out() {
    let mut hall = club();
    impose(&mut hall, HOST, Sanction::Kick, "bo");
    let renamed = arrive_on_device_of(&mut hall, "new", BO);
    let neighbour = arrive_at_address_of(&mut hall, "cy", BO);
    for who in [BO, renamed] {
        assert!(matches!(hall.connect(who), Err(Refusal::Kicked(_))));
    }
    hall.connect(neighbour).unwrap();
    hall.skip(KICK_TIME);
    hall.connect(BO).unwrap();
}

#[test]
fn a_ban_after_a_kick_or_with_the_tab_closed_holds_under_a_new_name() {
    let kick: fn(&mut Hall, usize) = |hall, _| _ = impose(hall, HOST, Sanction::Kick, "troll");
    for (who, go) in
        [Who::Person, Who::Guest].into_iter().flat_map(|who| [(who, kick), (who, Hall::hang_up)])
    {
        let mut hall = club();
        let troll = hall.arrive_with(Login::new(who(name("troll"))));
        hall.connect(troll).unwrap();
        go(&mut hall, troll);
        let done = impose(&mut hall, HOST, Sanction::Ban, "troll");
        assert_eq!(
            done,
            Done::Imposed { sanction: Sanction::Ban, name: name("troll"), covers_address: true }
        );
        hall.skip(KICK_TIME);
        hall.crash();
        let elsewhere = arrive_on_device_of(&mut hall, "new", troll);
        hall.visitors[elsewhere].device.address = [192, 0, 2, 1];
        let wiped = arrive_at_address_of(&mut hall, "newer", troll);
        let refusals = [troll, elsewhere, wiped].map(|who| hall.connect(who).unwrap_err());
        assert_eq!(refusals, [Refusal::Banned, Refusal::KeptOut, Refusal::KeptOut]);
    }
}

#[test]
fn a_sanction_is_on_every_device_that_the_player_has_used_even_before_a_restart() {
    for sanction in [Sanction::Ban, Sanction::Mute] {
        let mut hall = club();
        let phone = second_device(&mut hall, BO);
        [BO, phone].into_iter().for_each(|who| hall.hang_up(who));
        hall.restart();
        impose(&mut hall, HOST, sanction, "bo");
        for device in [BO, phone] {
            let other = arrive_on_device_of(&mut hall, "new", device);
            hall.visitors[other].device.address = [192, 0, 2, 1];
            match sanction {
                Sanction::Ban => assert_eq!(hall.connect(other), Err(Refusal::KeptOut)),
                _ => assert_eq!(say(&mut hall, other), Err(Refusal::Muted)),
            }
        }
    }
}

#[test]
fn a_ban_on_a_name_that_nobody_has_had_meets_whoever_takes_it() {
    let mut hall = club();
    assert_eq!(
        impose(&mut hall, HOST, Sanction::Ban, "rude"),
        Done::ImposedOnName(Sanction::Ban, name("rude"))
    );
    let taker = hall.arrive("Rude");
    assert_eq!(hall.connect(taker), Err(Refusal::Banned));
    assert_eq!(hall.ask(ANN, Request::Rename(name("rude"))), Err(Refusal::NameTaken(name("rude"))));
}

#[test]
fn a_ban_spares_a_known_player_at_the_same_address_whether_or_not_she_is_connected() {
    for is_connected in [true, false] {
        let mut hall = club();
        let neighbour = arrive_at_address_of(&mut hall, "cy", BO);
        let known = hall.connect(neighbour);
        if !is_connected {
            hall.hang_up(neighbour);
        }
        impose(&mut hall, HOST, Sanction::Ban, "bo");
        assert_eq!(hall.visitors[neighbour].session.is_ready(), is_connected);
        assert_eq!(hall.connect(neighbour), known);
        hall.crash();
        assert_eq!((hall.connect(neighbour), hall.connect(BO)), (known, Err(Refusal::Banned)));

        let phone = second_device(&mut hall, neighbour);
        hall.hang_up(phone);
        hall.visitors[phone].device.address = hall.visitors[BO].device.address;
        hall.connect(phone).unwrap();
    }
}

#[test]
fn a_newcomer_at_a_banned_address_is_kept_out_until_the_host_who_is_told_lets_them_in() {
    let mut hall = club();
    impose(&mut hall, HOST, Sanction::Ban, "bo");
    let [cy, di] = ["cy", "di"].map(|called| arrive_at_address_of(&mut hall, called, BO));
    assert_eq!(
        [cy, di].map(|who| hall.connect(who)),
        [Err(Refusal::KeptOut), Err(Refusal::KeptOut)]
    );
    let notice = Event::Notice(Notice::KeptOut { name: name("cy"), banned: name("bo") });
    let times_told =
        |who: usize| hall.visitors[who].events.iter().filter(|&it| *it == notice).count();
    assert_eq!([HOST, ANN].map(times_told), [1, 0]);
    let row = people(&mut hall).into_iter().find(|it| it.name == name("cy")).unwrap();
    assert_eq!((row.kept_out_by, row.sanctions), (Some(name("bo")), Vec::new()));

    assert_eq!(
        as_host(&mut hall, HOST, HostAction::Lift(Sanction::Ban, name("cy"))),
        Done::LetIn(name("cy"))
    );
    hall.crash();
    let refusals = [cy, di, BO].map(|who| hall.connect(who).err());
    assert_eq!(refusals, [None, Some(Refusal::KeptOut), Some(Refusal::Banned)]);
}

#[test]
fn a_ban_holds_an_address_for_twelve_hours_and_its_player_and_their_device_for_good() {
    let (mut hall, hour) = (club(), 3600 * SECOND);
    impose(&mut hall, HOST, Sanction::Ban, "bo");
    let newcomer = arrive_at_address_of(&mut hall, "cy", BO);
    let renamed = arrive_on_device_of(&mut hall, "new", BO);
    hall.skip(12 * hour - 60 * SECOND);
    hall.crash();
    assert_eq!(hall.connect(newcomer), Err(Refusal::KeptOut));
    hall.skip(120 * SECOND);
    let refusals = [newcomer, renamed, BO].map(|who| hall.connect(who).err());
    assert_eq!(refusals, [None, Some(Refusal::KeptOut), Some(Refusal::Banned)]);
}

#[test]
fn a_ban_takes_every_place_and_role_of_someone_who_is_not_connected() {
    let mut hall = signed_up(2, &[("format", "round-robin")]);
    let host = arrive_as_host(&mut hall);
    hall.ask(ORGANISER, TournamentRequest::SignUp(name("cup"))).unwrap();
    hall.visitors.iter_mut().for_each(|it| it.shows_up = false);
    organise(&mut hall, Action::Start);
    enter(&mut hall, &[ORGANISER, 1], &den(Role::Play));
    hall.hang_up(ORGANISER);
    impose(&mut hall, host, Sanction::Ban, "org");
    assert_eq!((seated(&hall, 1), owner(&hall, 1)), (vec!["p1"], "p1"));
    let info = hall.visitors[1].session.tournament().unwrap();
    let banned = info.state.standings.iter().find(|it| it.name == name("org")).unwrap();
    assert_eq!((banned.status, info.role.is_organiser), (EntrantStatus::Withdrawn, true));
}

#[test]
fn a_muted_player_cannot_get_a_new_name_and_is_listed_once() {
    let mut hall = club();
    enter(&mut hall, &[ANN, BO], &den(Role::Play));
    hall.ask(BO, Request::Rename(name("bob"))).unwrap();
    impose(&mut hall, HOST, Sanction::Mute, "bob");
    assert_eq!(hall.ask(BO, Request::Rename(name("rude"))), Err(Refusal::Muted));
    let phone = second_device(&mut hall, BO);
    assert_eq!(
        [BO, phone, ANN].map(|who| say(&mut hall, who).err()),
        [Some(Refusal::Muted), Some(Refusal::Muted), None]
    );
    let rows: Vec<_> = people(&mut hall).into_iter().map(|it| (it.name, it.sanctions)).collect();
    assert_eq!(rows, [(name("ann"), vec![]), (name("bob"), vec![Sanction::Mute])]);

    hall.visitors[BO].session.switch_player(hall.now, name("rude"));
    let switched = hall.connect(BO).unwrap();
    assert!(
        switched.name.unwrap().starts_with("guest") && switched.guest == Some(GuestReason::Muted)
    );
    assert_eq!(say(&mut hall, BO), Err(Refusal::Muted));
}

#[test]
fn a_muted_player_names_no_room_no_tournament_and_no_entrant() {
    let mut hall = signed_up(0, &[]);
    let host = arrive_as_host(&mut hall);
    impose(&mut hall, host, Sanction::Mute, "org");
    enter(&mut hall, &[ORGANISER], &JoinRequest::new(Some(name("rude")), Role::Play));
    assert!(room(&hall, ORGANISER).name.starts_with("room-"));
    let new = TournamentRequest::create(name("rude"), Default::default());
    assert_eq!(hall.ask(ORGANISER, new), Err(Refusal::Muted));
    assert_eq!(hall.ask(ORGANISER, request(Action::Add(name("rude")), None)), Err(Refusal::Muted));
}

#[test]
fn the_tournament_of_someone_muted_or_banned_leaves_the_tv_and_the_lists() {
    for sanction in [Sanction::Mute, Sanction::Ban] {
        let mut hall = club();
        create(&mut hall, BO, &[]).unwrap();
        let tv = hall.arrive_with(Login::new(Who::Tv));
        hall.visitors[tv].session.attend(None, false);
        let is_shown = |hall: &mut Hall| {
            hall.run_for(2 * SECOND);
            hall.visitors[tv].session.tournament().is_some()
        };
        assert!(is_shown(&mut hall));
        impose(&mut hall, HOST, sanction, "bo");
        assert!(!is_shown(&mut hall));
        hall.crash();
        assert!(!is_shown(&mut hall));
        assert_eq!([ANN, HOST].map(|who| tournaments_listed(&mut hall, who)), [0, 1]);
    }
}

#[test]
fn a_played_match_does_not_keep_a_muted_player_s_tournament_on_the_tv() {
    let mut hall = signed_up(3, &[("no_show", "600")]);
    let (host, tv) = (arrive_as_host(&mut hall), hall.arrive_with(Login::new(Who::Tv)));
    hall.visitors[tv].session.attend(None, false);
    organise(&mut hall, Action::Start);
    finish(&mut hall);
    let is_shown = |hall: &mut Hall| {
        hall.run_for(2 * SECOND);
        hall.visitors[tv].session.tournament().is_some()
    };
    assert!(is_shown(&mut hall));
    impose(&mut hall, host, Sanction::Mute, "org");
    assert!(!is_shown(&mut hall));
    hall.ask(host, request(Action::TakeOver, None)).unwrap();
    assert!(is_shown(&mut hall));
}

#[test]
fn only_the_host_deletes_a_tournament_and_it_stays_deleted() {
    let mut hall = signed_up(2, &[("no_show", "600")]);
    let host = arrive_as_host(&mut hall);
    hall.visitors[1].shows_up = false;
    organise(&mut hall, Action::Start);
    let Ok(Reply::Preview(preview)) = hall.ask(host, request(Action::Delete, None)) else {
        panic!()
    };
    let delete = request(Action::Delete, Some(preview.digest));
    assert_eq!(hall.ask(ORGANISER, delete.clone()), Err(Refusal::NotHost));
    assert_eq!(info(&hall).state.calls.len(), 1);
    assert_eq!(hall.ask(host, delete), Ok(Reply::Done(Done::Deleted(name("cup")), None)));
    hall.run_for(2 * SECOND);
    assert!(hall.visitors[2].events.contains(&Event::NoSuchTournament(name("cup"))));
    assert!(hall.state().lobby.list(hall.now).rooms.is_empty());
    hall.crash();
    assert_eq!(tournaments_listed(&mut hall, host), 0);
}
