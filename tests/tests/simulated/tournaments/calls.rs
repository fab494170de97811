//! From a call to a result: timers, no-shows and rooms.

use minoduel_frontend::tournament;

use super::*;

#[test]
fn a_no_show_loses_by_walkover_after_a_timer_that_can_be_extended() {
    let mut hall = signed_up(2, &[]);
    hall.visitors[1].shows_up = false;
    let began = hall.now;
    organise(&mut hall, Action::Start);
    organise(&mut hall, Action::Extend(1));
    finish(&mut hall);
    assert_eq!(
        (line(&hall, 1).as_str(), (hall.now - began).as_secs()),
        ("p2 beat p1 by walkover", 10)
    );
}

#[test]
fn if_both_are_missing_the_organiser_is_asked_and_one_who_comes_starts_the_timer_again() {
    let mut hall = signed_up(4, &[]);
    hall.visitors.iter_mut().for_each(|it| it.shows_up = false);
    organise(&mut hall, Action::Start);
    hall.run_for(Duration::from_secs(30));
    assert_eq!(
        tournament::questions(info(&hall),),
        ["Neither p1 nor p4 came to match 1.", "Neither p2 nor p3 came to match 2."]
    );
    assert!(
        organise(&mut hall, Action::SetResult { number: 1, winner: name("p4"), score: None })
            .is_empty()
    );
    hall.visitors[3].shows_up = true;
    hall.run_until(|hall| matches!(phase(hall, 2), Some(CallPhase::Called(_))));
    hall.run_until(|hall| line(hall, 3) == "p4 v p3");
}

#[test]
fn a_drawn_or_called_off_match_is_played_again() {
    let mut hall = signed_up(2, &[]);
    hall.visitors[2].drops_every = hall.visitors[1].drops_every;
    organise(&mut hall, Action::Start);
    let first = info(&hall).call(1).unwrap().id;
    hall.run_until(|hall| info(hall).call(1).is_some_and(|call| call.id != first));
    assert!(hall.visitors[1].events.iter().any(|it| matches!(it, Event::MatchEnded { report, .. } if wording::result(&report.result).contains("drew"))));

    stand_still(&mut hall);
    hall.run_until(|hall| phase(hall, 1) == Some(CallPhase::Playing));
    let second = info(&hall).call(1).unwrap().id;
    assert_eq!(
        organise(&mut hall, Action::Replay(1)),
        ["The match that p1 and p2 are playing is stopped"]
    );
    hall.run_until(|hall| {
        info(hall).call(1).is_some_and(|call| call.id != second && call.phase == CallPhase::Playing)
    });
    hall.visitors[1].drops_every = Some(2);
    assert_eq!(finish(&mut hall)["champion"], "p2");
}

#[test]
fn a_pause_lets_matches_end_and_calls_no_more() {
    let mut hall = signed_up(4, &[]);
    hall.visitors[3].shows_up = false;
    organise(&mut hall, Action::Start);
    hall.run_until(|hall| phase(hall, 1) == Some(CallPhase::Playing));
    organise(&mut hall, Action::Pause);
    hall.run_for(Duration::from_secs(30));
    assert_eq!(
        ([line(&hall, 1), line(&hall, 2)], info(&hall).state.calls.len()),
        (["p1 beat p4 1-0", "p2 v p3"].map(str::to_owned), 0)
    );
    hall.visitors[3].shows_up = true;
    organise(&mut hall, Action::Resume);
    assert_eq!(finish(&mut hall)["matches"][1]["decision"], "played");
}

#[test]
fn one_that_everyone_has_left_pauses_and_gives_way_to_the_next() {
    let mut hall = signed_up(0, &[]);
    for action in [Action::Add(name("a")), Action::Add(name("b")), Action::Start] {
        organise(&mut hall, action);
    }
    let next = TournamentRequest::create(name("next"), RoomSetup::default());
    hall.ask(ORGANISER, next).unwrap();
    assert_eq!(
        hall.state().tournaments.feed.find(hall.now, None).unwrap().summary.name,
        name("next")
    );
    hall.run_until(|hall| info(hall).state.summary.state == Stage::Paused);
    assert_eq!((hall.now.as_secs() / 60, hall.state().lobby.list(hall.now).rooms.len()), (15, 0));
}

#[test]
fn nobody_else_gets_a_seat_that_is_kept() {
    let mut hall = signed_up(2, &[("no_show", "60")]);
    hall.visitors[2].shows_up = false;
    organise(&mut hall, Action::Start);
    let enter = |room: Option<&str>| Request::Enter(JoinRequest::new(room.map(name), Role::Play));
    let [plain, namesake] = ["plain", "p2"].map(|it| hall.arrive(it));
    hall.ask(plain, enter(None)).unwrap();
    assert!(hall.visitors[plain].session.room().unwrap().name.starts_with("room-"));
    hall.ask(namesake, enter(Some("cup-1"))).unwrap();
    assert_eq!(hall.ask(namesake, RoomRequest::TakeRole(Role::Play)), Err(Refusal::SeatsKept));
    assert_eq!(hall.ask(1, RoomRequest::AddBot { level: 1 }), Err(Refusal::NotOwner));
    let room = hall.visitors[namesake].session.room().unwrap();
    assert_eq!(
        (room.my_role(), room.seated().filter(|seat| seat.connected).count()),
        (Role::Watch, 1)
    );
}

#[test]
fn two_who_stay_away_both_forfeit_unless_nobody_at_all_is_here() {
    let mut hall = signed_up(4, &[("third_place", "on")]);
    for absent in [1, 4] {
        hall.visitors[absent].shows_up = false;
    }
    organise(&mut hall, Action::Start);
    let export = finish(&mut hall);
    assert_eq!(
        (line(&hall, 1).as_str(), hall.now.as_secs() / 10),
        ("p1 and p4 both lost by walkover", 6)
    );
    assert_eq!(
        [column(&export, "name"), column(&export, "place")],
        [json!(["p2", "p3", "p1", "p4"]), json!([1, 2, 3, 3])]
    );

    let mut hall = typed(&["a", "b"], &[("no_show", "5")]);
    hall.run_for(Duration::from_secs(200));
    assert_eq!(phase(&hall, 1), Some(CallPhase::Missed));
}

#[test]
fn the_no_show_time_can_be_changed_while_calls_are_out() {
    let mut hall = signed_up(2, &[]);
    hall.visitors[1].shows_up = false;
    organise(&mut hall, Action::Start);
    let refused = hall.ask(ORGANISER, request(Action::SetNoShowTime(0), None));
    assert!(matches!(refused, Err(Refusal::BadSetting(_))), "{refused:?}");
    organise(&mut hall, Action::SetNoShowTime(600));
    hall.run_for(Duration::from_secs(20));
    hall.crash();
    hall.run_for(Duration::from_secs(20));
    assert_eq!((line(&hall, 1).as_str(), info(&hall).options.no_show), ("p1 v p2", 600));

    let shortened = hall.now;
    organise(&mut hall, Action::SetNoShowTime(10));
    assert_eq!(finish(&mut hall)["champion"], "p2");
    assert_eq!((hall.now - shortened).as_secs(), 10);
}

/// Both players are ready, and no tick has been played.
fn counting_down() -> Hall {
    let mut hall = signed_up(2, &[]);
    hall.ask(ORGANISER, request(Action::Start, None)).unwrap();
    hall.run_until(|hall| hall.visitors[1..].iter().all(|it| it.session.own_match().is_some()));
    hall
}

#[test]
fn resigning_before_the_first_tick_is_a_walkover_and_in_no_history() {
    for (quitter, result) in [(1, "p2 beat p1 by walkover"), (2, "p1 beat p2 by walkover")] {
        let mut hall = counting_down();
        let resignation = hall.visitors[quitter].session.own_match().unwrap().resignation();
        hall.visitors[quitter].session.request(resignation);
        finish(&mut hall);
        hall.crash();
        assert_eq!(exported(&hall)["state"], "finished");
        assert_eq!(line(&hall, 1), result);
        hall.run_until(|hall| hall.visitors[ORGANISER].session.is_ready());
        assert_eq!(hall.ask(ORGANISER, Request::ListWins), Ok(Reply::Wins(Vec::new())));
    }
}

#[test]
fn dropping_out_before_the_first_tick_is_a_walkover_unless_both_do() {
    for (dropped, decision) in [(&[1][..], "walkover"), (&[1, 2], "played")] {
        let mut hall = counting_down();
        dropped.iter().for_each(|&who| hall.cut(who, true, Duration::from_secs(120)));
        assert_eq!(finish(&mut hall)["matches"][0]["decision"], decision);
    }
}
