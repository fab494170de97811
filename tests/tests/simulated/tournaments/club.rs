//! Rosters, check-in, several organisers, repeating a tournament, and its figures.

use minoduel_shared::protocol::{
    ExportSubject, FileFormat, HostAction, MatchFilter, Notice, Sanction,
};

use super::{
    seasons::{create_in, file},
    *,
};
use crate::evening::arrive_as_host;

fn names(all: &[&str]) -> Vec<Name> {
    all.iter().copied().map(name).collect()
}

fn was_told(hall: &Hall, who: usize, notice: fn(Name) -> Notice) -> bool {
    hall.visitors[who]
        .events
        .iter()
        .any(|it| matches!(it, Event::Notice(it) if *it == notice(name("cup"))))
}

#[test]
fn a_roster_goes_in_whole_or_not_at_all_and_only_before_the_start() {
    let mut hall = signed_up(1, &[("seeding", "hand")]);
    let owner = hall.arrive("Bo");
    hall.connect(owner).unwrap();
    let done =
        hall.ask(ORGANISER, request(Action::AddAll(names(&["ann", "P1", "bo", "Ann"])), None));
    assert_eq!(done, Ok(Reply::Done(Done::AddedAll { added: 2, already: 2 }, None)));
    assert!(was_told(&hall, owner, Notice::Entered));
    for count in [254, 300] {
        let many = (0..count).map(|number| name(&format!("n{number}"))).collect();
        assert_eq!(
            hall.ask(ORGANISER, request(Action::AddAll(many), None)),
            Err(Refusal::TournamentFull(256))
        );
    }
    assert_eq!(column(&exported(&hall), "name"), json!(["p1", "ann", "Bo"]));
    organise(&mut hall, Action::Start);
    let late = request(Action::AddAll(names(&["cy", "di"])), None);
    assert_eq!(hall.ask(ORGANISER, late), Err(Refusal::RosterTooLate));
}

#[test]
fn the_start_drops_those_who_have_not_checked_in_once_the_organiser_agrees() {
    let mut hall = signed_up(3, &[("seeding", "hand")]);
    organise(&mut hall, Action::AddAll(names(&["typed", "away"])));
    organise(&mut hall, Action::SetCheckIn(true));
    assert!(
        was_told(&hall, 2, Notice::CheckIn)
            && hall.visitors[2].session.tournament().unwrap().role.must_check_in
    );
    hall.ask(1, TournamentRequest::SignUp(name("cup"))).unwrap();
    assert_eq!(hall.ask(ORGANISER, request(Action::Start, None)), Err(Refusal::TooFewCheckedIn));
    let slip = hall.ask(ORGANISER, request(Action::CheckIn(names(&["p2", "tyqed"])), None));
    assert_eq!(slip, Err(Refusal::NoSuchEntrant(name("tyqed"), Some(name("typed")))));
    organise(&mut hall, Action::CheckIn(names(&["typed"])));
    sign_up(&mut hall, "walk-in");
    hall.run_until(|hall| info(hall).state.standings.len() == 6);
    hall.run_for(Duration::from_secs(1));
    hall.crash();

    let preview = organise(&mut hall, Action::Start);
    assert_eq!(preview, ["3 players have not checked in, and are dropped: away, p2, p3"]);
    assert_eq!(column(&exported(&hall), "name"), json!(["p1", "typed", "walk-in"]));
    assert!(was_told(&hall, 2, Notice::Dropped) && !was_told(&hall, 1, Notice::Dropped));
    let again = hall.ask(2, TournamentRequest::SignUp(name("cup")));
    assert_eq!(again, Ok(Reply::Done(Done::Applied(name("cup")), None)));
}

#[test]
fn a_second_organiser_runs_it_too_and_takes_over_from_one_who_is_banned() {
    let mut hall = signed_up(3, &[]);
    let refused = Err(Refusal::NotOrganiser(name("org")));
    assert_eq!(hall.ask(3, request(Action::AddOrganiser(name("p3")), None)), refused);
    organise(&mut hall, Action::AddOrganiser(name("p3")));
    organise(&mut hall, Action::AddOrganiser(name("p2")));
    hall.ask(3, Request::Rename(name("deputy"))).unwrap();
    hall.crash();
    hall.ask(3, request(Action::RemoveOrganiser(name("p2")), None)).unwrap();
    assert_eq!(exported(&hall)["co_organisers"], json!(["deputy"]));
    assert_eq!(hall.ask(2, request(Action::Add(name("x")), None)), refused);
    assert_eq!(hall.ask(3, request(Action::HandOver(name("deputy")), None)), refused);
    let removal = hall.ask(3, request(Action::RemoveOrganiser(name("org")), None));
    assert_eq!(removal, Err(Refusal::NotCoOrganiser(name("org"))));

    let host = arrive_as_host(&mut hall);
    hall.ask(host, Request::Host(HostAction::Impose(Sanction::Ban, name("org")))).unwrap();
    assert_eq!(
        [&exported(&hall)["organiser"], &exported(&hall)["co_organisers"]],
        [&json!("deputy"), &json!([])]
    );
}

#[test]
fn one_like_another_has_what_was_chosen_for_that_and_its_organisers() {
    let mut hall = signed_up(3, &[("format", "swiss")]);
    for action in [
        Action::AddOrganiser(name("p1")),
        Action::Seed(names(&["p3"])),
        Action::SetNoShowTime(9),
        Action::Start,
    ] {
        organise(&mut hall, action);
    }
    finish(&mut hall);
    hall.restart();
    create_in(&mut hall, 1, None, Some("cup"), &[("first_to", "3")]).unwrap();
    let export = exported(&hall);
    let options = json!({"format": "swiss", "first_to": "3", "rounds": "auto", "seeding": "rating", "no_show": "9", "check_in": "false"});
    assert_eq!(
        [&export["options"], &export["organiser"], &export["co_organisers"]],
        [&options, &json!("p1"), &json!(["org"])]
    );
}

#[test]
fn its_csv_and_its_history_have_what_was_played_in_it() {
    let mut hall = signed_up(4, &[("pools", "2"), ("advance", "1")]);
    organise(&mut hall, Action::Start);
    finish(&mut hall);
    hall.restart();
    let csv = file(&mut hall, ExportSubject::Tournament(None), FileFormat::Csv, "en");
    let rows: Vec<Vec<_>> = csv.lines().map(|it| it.split(',').collect()).collect();
    let cell = |row: usize, column| rows[row][rows[0].iter().position(|&it| it == column).unwrap()];
    assert_eq!(
        ["name", "tournament", "pool", "apm"].map(|it| cell(4, it)),
        ["p4", "cup", "A", "0.0"]
    );
    assert!(cell(1, "date").len() == 10 && cell(1, "date") == cell(7, "date"));
    // They drop a piece every 13 and every 10 ticks.
    let pps = [1, 4].map(|row| cell(row, "pps").parse::<f64>().unwrap());
    assert!((pps[0] - 60.0 / 13.0).abs() < 0.5 && (pps[1] - 6.0).abs() < 0.5, "{pps:?}");

    let mut found = |player: Option<&str>| {
        let filter =
            MatchFilter { player: player.map(name), against: None, tournament: Some(name("cup")) };
        let Ok(Reply::Matches(page)) =
            hall.ask(ORGANISER, Request::ListMatches { offset: 0, filter })
        else {
            panic!()
        };
        page.total
    };
    assert_eq!([found(None), found(Some("p1")), found(Some("org"))], [3, 2, 0]);
}
