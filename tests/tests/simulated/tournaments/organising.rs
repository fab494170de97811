//! The organiser's powers.

use minoduel_frontend::tournament;
use minoduel_shared::protocol::Notice;

use super::*;

#[test]
fn seeding_is_by_hand_or_at_random() {
    let mut hall = signed_up(4, &[]);
    organise(&mut hall, Action::Seed(vec![name("p3"), name("P4")]));
    organise(&mut hall, Action::Start);
    assert_eq!([line(&hall, 1), line(&hall, 2)], ["p3 v p2", "p4 v p1"]);

    let mut hall = signed_up(24, &[("seeding", "random")]);
    organise(&mut hall, Action::Start);
    assert!(info(&hall).state.standings.iter().any(|it| *it.name != format!("p{}", it.seed)));
}

#[test]
fn a_correction_is_shown_first_and_is_made_only_as_it_was_shown() {
    let mut hall = signed_up(4, &[]);
    organise(&mut hall, Action::Start);
    hall.run_until(|hall| line(hall, 1) == "p1 beat p4 1-0");
    let correction = Action::SetResult { number: 1, winner: name("p4"), score: Some([2, 1]) };
    let Ok(Reply::Preview(early)) = hall.ask(ORGANISER, request(correction.clone(), None)) else {
        panic!()
    };
    finish(&mut hall);
    assert!(matches!(
        hall.ask(ORGANISER, request(correction.clone(), Some(early.digest))),
        Ok(Reply::Preview(_))
    ));
    assert_eq!(line(&hall, 1), "p1 beat p4 1-0");
    let changes = [
        "Match 1: p4 beat p1 2-1, in place of: p1 beat p4 1-0",
        "There is no champion until the open matches are played",
        "Match 3 is undone (p1 beat p2 1-0), and is now p4 v p2",
    ];
    assert_eq!(organise(&mut hall, correction), changes);
    hall.crash();
    assert_eq!(finish(&mut hall)["champion"], "p2");
}

#[test]
fn latecomers_ask_or_are_added_by_name_and_a_withdrawal_can_be_undone() {
    let mut hall = signed_up(3, &[("format", "round-robin"), ("no_show", "60")]);
    hall.visitors[2].shows_up = false;
    organise(&mut hall, Action::Start);
    organise(&mut hall, Action::Pause);
    sign_up(&mut hall, "asker");
    hall.run_until(|hall| tournament::questions(info(hall)) == ["Asking to join: asker."]);
    for action in [
        Action::Add(name("asker")),
        Action::Add(name("Named")),
        Action::Withdraw(name("p1")),
        Action::Add(name("p1")),
        Action::Withdraw(name("p2")),
        Action::Resume,
    ] {
        organise(&mut hall, action);
    }
    hall.run_until(|hall| {
        info(hall)
            .state
            .calls
            .iter()
            .any(|call| call.players.iter().any(|&row| &**info(hall).player(row) == "Named"))
    });
    sign_up(&mut hall, "named");
    let export = finish(&mut hall);
    assert_eq!(
        [column(&export, "name"), column(&export, "wins")],
        [json!(["p1", "p3", "asker", "Named", "p2"]), json!([3, 2, 1, 0, 0])]
    );
    let played = info(&hall)
        .matches()
        .filter(|(_, it)| it.result.is_some_and(|it| matches!(it.decision, Decision::Played(_))));
    assert_eq!(played.count(), 6);
}

#[test]
fn a_withdrawal_that_has_ended_it_can_be_undone_and_one_who_left_can_ask_to_come_back() {
    let mut hall = signed_up(3, &[("no_show", "60")]);
    hall.visitors.iter_mut().for_each(|it| it.shows_up = false);
    organise(&mut hall, Action::Start);
    for request in [TournamentRequest::Withdraw, TournamentRequest::SignUp] {
        hall.ask(3, request(name("cup"))).unwrap();
    }
    hall.run_until(|hall| tournament::questions(info(hall)) == ["Asking to join: p3."]);
    organise(&mut hall, Action::Withdraw(name("p1")));
    assert_eq!(info(&hall).state.summary.champion, Some(name("p2")));
    for back in ["p1", "p3"] {
        organise(&mut hall, Action::Add(name(back)));
    }
    assert_eq!(
        (line(&hall, 2).as_str(), tournament::questions(info(&hall),).len()),
        ("p2 v p3", 0)
    );
}

#[test]
fn someone_who_has_never_played_is_seeded_below_all_who_have() {
    let mut hall = signed_up(2, &[]);
    organise(&mut hall, Action::Start);
    finish(&mut hall);
    create(&mut hall, ORGANISER, &[]).unwrap();
    let new = hall.arrive("new");
    organise(&mut hall, Action::Add(name("typed")));
    // Having lost, p2 is rated below what a rating starts at.
    for who in [new, 2, 1] {
        hall.ask(who, TournamentRequest::SignUp(name("cup"))).unwrap();
    }
    assert_eq!(column(&exported(&hall), "name"), json!(["p1", "p2", "typed", "new"]));
}

#[test]
fn a_latecomer_leaves_a_called_match_its_number_and_its_room() {
    for format in ["single", "double"] {
        let mut hall = typed(&["a", "b", "c", "d"], &[("format", format)]);
        let before = info(&hall).call(1).unwrap().clone();
        organise(&mut hall, Action::Add(name("late")));
        hall.run_for(Duration::from_secs(1));
        // The latecomer plays in against d, so match 1 waits for that.
        let kept = info(&hall).call(2).unwrap();
        assert_eq!((&*kept.room, line(&hall, 2).as_str()), ("cup-2", "b v c"));
        assert!(line(&hall, 1).starts_with("a v winner of"));
        hall.crash();
        award(&mut hall, "d", "late");
        hall.run_until(|hall| info(hall).call(1).is_some());
        assert_eq!(
            (&info(&hall).call(1).unwrap().room, line(&hall, 1).as_str()),
            (&before.room, "a v d")
        );
        organise(&mut hall, Action::SetResult { number: 2, winner: name("c"), score: None });
        assert_eq!(line(&hall, 2), "c beat b 1-0, by the organiser's decision");
    }
}

#[test]
fn a_double_forfeit_is_shown_first_if_it_undoes_anything_and_can_be_corrected() {
    let mut hall = typed(&["a", "b"], &[]);
    assert!(organise(&mut hall, Action::DoubleForfeit(1)).is_empty());
    assert_eq!(
        organise(&mut hall, Action::SetResult { number: 1, winner: name("b"), score: None }),
        [
            "Match 1: b beat a 1-0, in place of: a and b both lost by walkover",
            "b becomes the champion"
        ]
    );
    assert_eq!(
        organise(&mut hall, Action::DoubleForfeit(1)),
        [
            "Match 1: a and b both lost by walkover, in place of: b beat a 1-0",
            "It ends with no champion"
        ]
    );
}

#[test]
fn an_applicant_is_told_of_being_turned_away_however_soon_but_not_of_their_own_withdrawal() {
    let mut hall = signed_up(3, &[("no_show", "600")]);
    organise(&mut hall, Action::Start);
    let [unwanted, fickle] = ["cy", "di"].map(|called| hall.arrive(called));
    for who in [unwanted, fickle] {
        hall.ask(who, TournamentRequest::SignUp(name("cup"))).unwrap();
    }
    hall.ask(fickle, TournamentRequest::Withdraw(name("cup"))).unwrap();
    organise(&mut hall, Action::Withdraw(name("cy")));
    let notice = Event::Notice(Notice::TurnedAway(name("cup")));
    let is_told = [unwanted, fickle].map(|who| hall.visitors[who].events.contains(&notice));
    assert_eq!(is_told, [true, false]);
    assert_eq!(info(&hall).state.applicants, []);
}
