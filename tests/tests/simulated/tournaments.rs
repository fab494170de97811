//! Whole tournaments on the real server, in simulated time.

use std::{collections::HashSet, time::Duration};

use minoduel_frontend::{session::Event, tournament::TournamentInfo, wording};
use minoduel_shared::codec;
use minoduel_shared::protocol::{
    CallPhase, Decision, Done, JoinRequest, OrganiserAction as Action, Refusal, Reply, Request,
    Role, RoomRequest, RoomSetup, Stage, TournamentRequest, TournamentRole,
};
use minoduel_tests::sim::Hall;
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedMutRandom, IndexedRandom},
};
use serde_json::{Value, json};

use crate::cup::{
    ORGANISER, create, export, finish, info, name, organise, request, sign_up, signed_up,
};

fn phase(hall: &Hall, number: u32) -> Option<CallPhase> {
    info(hall).call(number).map(|call| call.phase)
}

fn line(hall: &Hall, number: u32) -> String {
    info(hall).match_line(info(hall).numbered(number).unwrap().1)
}

fn column(export: &Value, key: &str) -> Value {
    export["standings"].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

fn stand_still(hall: &mut Hall) {
    hall.visitors.iter_mut().for_each(|it| it.drops_every = None);
}

#[test]
fn a_double_elimination_of_256_is_played_to_its_end_through_a_crash() {
    let mut hall = signed_up(256, &[("format", "double")]);
    let extra = hall.arrive("extra");
    let refused = hall.ask(extra, TournamentRequest::SignUp(name("cup")));
    assert_eq!(refused, Err(Refusal::TournamentFull(256)));
    // The two of a match must not go out on the same tick.
    (1..=256)
        .for_each(|number| hall.visitors[number].drops_every = Some(2 + (number as u32 * 7) % 11));
    organise(&mut hall, Action::Start);
    hall.run_until(|hall| info(hall).matches().filter(|(_, it)| it.result.is_some()).count() > 150);
    hall.crash();
    let mut turn = 0;
    while info(&hall).state.summary.state != Stage::Finished {
        hall.run_for(Duration::from_millis(500));
        // Two who drop alike would draw for ever.
        turn += 1;
        (1..=256).for_each(|number| {
            hall.visitors[number].drops_every =
                Some(2 + (number as u32 * 7 + turn * number as u32 / 3) % 11)
        });
    }
    let export = finish(&mut hall);
    let (matches, losses) = (export["matches"].as_array().unwrap(), column(&export, "losses"));
    assert!(matches.len() >= 510 && matches.iter().all(|it| it["decision"] == "played"));
    assert!(losses.as_array().unwrap()[1..].iter().all(|it| it == 2));
    assert_eq!(export["champion"], export["standings"][0]["name"]);
    hall.run_until(|hall| hall.state().lobby.list(hall.now).rooms.is_empty());
}

/// Everyone asks for anything, links are cut and the server crashes. Then all is calm, and it ends.
#[test]
fn whatever_people_do_it_ends() {
    for seed in 0..24 {
        println!("seed {seed}");
        let mut random = StdRng::seed_from_u64(seed);
        let format = ["single", "double", "round-robin", "swiss"][seed as usize % 4];
        let mut hall =
            signed_up(random.random_range(2..7), &[("format", format), ("no_show", "2")]);
        organise(&mut hall, Action::Start);
        for _ in 0..60 {
            let (who, number) =
                (random.random_range(1..hall.visitors.len()), random.random_range(0..16));
            let (someone, room) =
                (name(&format!("p{}", random.random_range(1..9))), name(&format!("cup-{number}")));
            let actions = [
                Action::Pause,
                Action::Resume,
                Action::Resume,
                Action::Add(someone.clone()),
                Action::Withdraw(someone.clone()),
                Action::SetResult { number, winner: someone, score: None },
                Action::Replay(number),
                Action::Extend(number),
            ];
            let requests = [
                Request::Leave,
                Request::NextOpponent,
                RoomRequest::TakeRole(Role::Watch).into(),
                RoomRequest::Ready(None).into(),
                Request::Enter(JoinRequest::new(Some(room.clone()), Role::Play)),
                Request::Enter(JoinRequest::existing(room, Role::Watch)),
            ];
            match random.random_range(0..12) {
                0 => hall.crash(),
                1 if hall.visitors.len() < 9 => {
                    _ = sign_up(&mut hall, &format!("p{}", random.random_range(1..9)))
                }
                1 | 2 => hall.visitors[who].shows_up ^= true,
                3..=5 => {
                    hall.visitors[who]
                        .session
                        .request(requests.choose(&mut random).unwrap().clone());
                }
                _ => {
                    let action = actions.choose(&mut random).unwrap().clone();
                    if let Ok(Reply::Preview(preview)) =
                        hall.ask(ORGANISER, request(action.clone(), None))
                    {
                        // It may have gone out of date meanwhile.
                        let _ = hall.ask(ORGANISER, request(action, Some(preview.digest)));
                    }
                }
            }
            hall.run_for(Duration::from_millis(random.random_range(0..900)));
        }
        hall.visitors.iter_mut().for_each(|it| it.shows_up = true);
        while {
            hall.run_for(Duration::from_secs(1));
            info(&hall).state.summary.state != Stage::Finished
        } {
            let missed =
                info(&hall).state.calls.iter().find(|call| call.phase == CallPhase::Missed);
            let award = missed.map(|call| Action::SetResult {
                number: call.number,
                winner: info(&hall).player(call.players[0]).clone(),
                score: None,
            });
            // It may have ended meanwhile.
            let _ = hall.ask(ORGANISER, request(award.unwrap_or(Action::Resume), None));
        }
        let export = finish(&mut hall);
        let ids: Vec<_> = export["matches"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|it| it["id"].as_str())
            .collect();
        assert_eq!(ids.len(), HashSet::<&&str>::from_iter(&ids).len(), "a match has counted twice");
        hall.run_until(|hall| {
            hall.state().lobby.list(hall.now).rooms.iter().all(|room| !room.playing)
        });
    }
}

#[test]
fn a_damaged_state_is_refused_or_shown() {
    let mut hall = signed_up(11, &[("format", "double")]);
    organise(&mut hall, Action::Start);
    hall.run_for(Duration::from_secs(4));
    let (bytes, mut random, mut shown) =
        (codec::encode(&info(&hall).state), StdRng::seed_from_u64(1), 0);
    for _ in 0..20_000 {
        let mut bytes = bytes.clone();
        for _ in 0..random.random_range(1..4) {
            *bytes.choose_mut(&mut random).unwrap() = random.random_range(0..6);
        }
        let role = TournamentRole {
            entrant: Some(name("p1")),
            is_organiser: true,
            ..TournamentRole::default()
        };
        let read = codec::decode(&bytes)
            .ok()
            .and_then(|state| TournamentInfo::new(hall.now, state, role, Duration::ZERO).ok());
        if let Some(it) = read {
            let all = (
                it.overview(hall.now),
                it.bracket(hall.now, true),
                it.standings(),
                it.listings(hall.now),
                it.prompt(hall.now),
                it.questions(),
            );
            shown += usize::from(all.2.rows.len() == it.state.standings.len());
        }
    }
    assert!(shown > 1000, "{shown}");
}

#[test]
fn each_format_gives_the_strongest_the_title() {
    let formats: [(&[_], _, _); 4] = [
        (&[("third_place", "on")], json!([1, 2, 3, 4, 5]), json!([2, 1, 1, 1, 0])),
        (&[("format", "double")], json!([1, 2, 3, 4, 5]), json!([3, 2, 2, 1, 0])),
        (&[("format", "round-robin")], json!([1, 2, 3, 4, 5]), json!([4, 3, 2, 1, 0])),
        (&[("format", "swiss")], json!([1, 2, 3, 4, 5]), json!([3, 2, 1, 0, 0])),
    ];
    for (options, places, wins) in formats {
        let mut hall = signed_up(5, options);
        organise(&mut hall, Action::Start);
        let export = finish(&mut hall);
        assert_eq!(
            [&export["champion"], &column(&export, "place"), &column(&export, "wins")],
            [&json!("p1"), &places, &wins],
            "{options:?}"
        );
    }
}

#[test]
fn the_final_can_be_longer_and_the_matches_are_rated() {
    let mut hall = signed_up(4, &[("final_first_to", "3")]);
    organise(&mut hall, Action::Start);
    let scores: Value = finish(&mut hall)["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["score"].clone())
        .collect();
    assert_eq!(scores, json!([[1, 0], [1, 0], [3, 0]]));
    assert!(hall.visitors[1].events.iter().any(|it| matches!(it, Event::Rated { .. })));
    assert_eq!(
        hall.ask(ORGANISER, Request::ListWins),
        Ok(Reply::Wins(vec![(name("p1"), 2), (name("p2"), 1)]))
    );

    // The next one of that name is seeded by those ratings, and this one stays in the history.
    let made = Done::Created { name: name("cup"), earlier: Some(name("cup-1")) };
    assert_eq!(create(&mut hall, ORGANISER, &[]), Ok(Reply::Done(made, None)));
    for number in [4, 2, 1] {
        hall.ask(number, TournamentRequest::SignUp(name("cup"))).unwrap();
    }
    hall.crash();
    assert_eq!(
        column(&serde_json::from_str(&export(&hall, false)).unwrap(), "name"),
        json!(["p1", "p2", "p4"])
    );
    assert_eq!(
        hall.state().tournaments.noticeboard.listed_for(None)[1].summary.champion,
        Some(name("p1"))
    );
}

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
    hall.run_for(Duration::from_secs(60));
    assert_eq!(
        info(&hall).questions(),
        ["Neither p1 nor p4 came to match 1", "Neither p2 nor p3 came to match 2"]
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
        ["the match that p1 and p2 are playing is stopped"]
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
        "match 1: p4 beat p1 2-1, in place of: p1 beat p4 1-0",
        "there is no champion until the open matches are played",
        "match 3 is undone (p1 beat p2 1-0), and is now p4 v p2",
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
    hall.run_until(|hall| info(hall).questions() == ["asker asks to join"]);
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
        [json!(["p1", "p3", "asker", "Named", "p2"]), json!([4, 3, 2, 1, 0])]
    );
    let played = info(&hall)
        .matches()
        .filter(|(_, it)| it.result.is_some_and(|it| matches!(it.decision, Decision::Played(_))));
    assert_eq!(played.count(), 6);
}

#[test]
fn a_match_goes_on_after_a_crash_and_counts_once() {
    for delay in (0..12).map(|step| Duration::from_millis(400 * step)) {
        let mut hall = signed_up(2, &[("format", "double")]);
        organise(&mut hall, Action::Start);
        hall.run_for(delay);
        hall.crash();
        let export = finish(&mut hall);
        let ids: HashSet<_> = export["matches"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["id"].as_str().unwrap())
            .collect();
        assert_eq!((ids.len(), column(&export, "wins")), (2, json!([2, 0])), "{delay:?}");
        assert_eq!(
            hall.ask(ORGANISER, Request::ListWins),
            Ok(Reply::Wins(vec![(name("p1"), 2)])),
            "{delay:?}"
        );
    }
}

#[test]
fn a_result_that_was_thrown_out_does_not_come_back_with_a_crash() {
    let mut hall = signed_up(2, &[]);
    organise(&mut hall, Action::Start);
    hall.run_until(|hall| {
        hall.state().tournaments.noticeboard.listed_for(None)[0].summary.state == Stage::Finished
    });
    stand_still(&mut hall);
    let Ok(Reply::Preview(preview)) = hall.ask(ORGANISER, request(Action::Replay(1), None)) else {
        panic!()
    };
    hall.ask(ORGANISER, request(Action::Replay(1), Some(preview.digest))).unwrap();
    hall.crash();
    hall.run_for(Duration::from_secs(3));
    assert_eq!(phase(&hall, 1), Some(CallPhase::Playing));
}

#[test]
fn a_withdrawal_that_has_ended_it_can_be_undone_and_one_who_left_can_ask_to_come_back() {
    let mut hall = signed_up(3, &[("no_show", "60")]);
    hall.visitors.iter_mut().for_each(|it| it.shows_up = false);
    organise(&mut hall, Action::Start);
    for request in [TournamentRequest::Withdraw, TournamentRequest::SignUp] {
        hall.ask(3, request(name("cup"))).unwrap();
    }
    hall.run_until(|hall| info(hall).questions() == ["p3 asks to join"]);
    organise(&mut hall, Action::Withdraw(name("p1")));
    assert_eq!(info(&hall).state.summary.champion, Some(name("p2")));
    for back in ["p1", "p3"] {
        organise(&mut hall, Action::Add(name(back)));
    }
    assert_eq!((line(&hall, 2).as_str(), info(&hall).questions().len()), ("p2 v p3", 0));
}

#[test]
fn one_that_everyone_has_left_pauses_and_gives_way_to_the_next() {
    let mut hall = signed_up(0, &[]);
    for action in [Action::Add(name("a")), Action::Add(name("b")), Action::Start] {
        organise(&mut hall, action);
    }
    let next = TournamentRequest::Create { name: name("next"), setup: RoomSetup::default() };
    hall.ask(ORGANISER, next).unwrap();
    assert_eq!(
        hall.state().tournaments.noticeboard.find(hall.now, None).unwrap().summary.name,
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
fn names_stay_text_in_the_exports() {
    let mut hall = signed_up(0, &[("seeding", "hand")]);
    let names = ["=1+1", "@a,\"b\"", "007", "May 5", "TRUE", "Zoë", "-x"];
    for each in names {
        organise(&mut hall, Action::Add(name(each)));
    }
    organise(&mut hall, Action::Start);
    assert_eq!(column(&serde_json::from_str(&export(&hall, false)).unwrap(), "name"), json!(names));
    let csv = export(&hall, true);
    let rows: Vec<_> = csv.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n").collect();
    assert_eq!(
        rows[0],
        "row,place,match,round,name,wins,losses,opponent,score,opponent_score,winner,decision"
    );
    let cells = rows[1..8]
        .iter()
        .map(|row| row.strip_prefix("standing,1,,,").unwrap().strip_suffix(",0,0,,,,,").unwrap());
    assert_eq!(
        cells.collect::<Vec<_>>(),
        ["'=1+1", "\"'@a,\"\"b\"\"\"", "'007", "'May 5", "'TRUE", "Zoë", "'-x"]
    );
    assert_eq!(rows[8], "match,,2,Quarter-finals,'May 5,,,'TRUE,,,,");
}
