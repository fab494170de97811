//! Whole tournaments on the real server, in simulated time.

mod calls;
mod club;
mod exports;
mod keeping;
mod organising;
mod results;
mod seasons;
mod whole_season;

use std::{collections::HashSet, time::Duration};

use minoduel_frontend::{tournament, wording};
use minoduel_session::{Event, TournamentInfo};
use minoduel_shared::{
    codec,
    protocol::{
        CallPhase, Decision, Done, JoinRequest, Name, OrganiserAction as Action, Refusal, Reply,
        Request, Role, RoomRequest, RoomSetup, Stage, TournamentRequest, TournamentRole,
    },
};
use minoduel_tests::sim::{
    Hall, ServerFault,
    cup::{ORGANISER, create, export, finish, info, name, organise, request, sign_up, signed_up},
};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedMutRandom, IndexedRandom},
};
use serde_json::{Value, json};

fn phase(hall: &Hall, number: u32) -> Option<CallPhase> {
    info(hall).call(number).map(|call| call.phase)
}

fn line(hall: &Hall, number: u32) -> String {
    tournament::match_line(info(hall), info(hall).numbered(number).unwrap().1)
}

fn column(export: &Value, key: &str) -> Value {
    export["standings"].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

fn stand_still(hall: &mut Hall) {
    hall.visitors.iter_mut().for_each(|it| it.drops_every = None);
}

fn exported(hall: &Hall) -> Value {
    serde_json::from_str(&export(hall, false)).unwrap()
}

/// A tournament that has started, of names that the organiser has typed, seeded in this order.
fn typed(names: &[&str], options: &[(&str, &str)]) -> Hall {
    let mut hall = signed_up(0, &[&[("seeding", "hand"), ("no_show", "600")], options].concat());
    for action in names.iter().map(|it| Action::Add(name(it))).chain([Action::Start]) {
        organise(&mut hall, action);
    }
    hall
}

/// Awards the open match of these two to the first.
fn award(hall: &mut Hall, winner: &str, loser: &str) {
    let is_theirs =
        |both: [&Name; 2]| both.contains(&&name(winner)) && both.contains(&&name(loser));
    let mut open = info(hall).matches().map(|(_, it)| it).filter(|it| it.result.is_none());
    let number = open.find(|it| info(hall).players(it).is_some_and(is_theirs)).unwrap().number;
    drop(open);
    organise(hall, Action::SetResult { number, winner: name(winner), score: None });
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
    let mut random = StdRng::seed_from_u64(1);
    while info(&hall).state.summary.state != Stage::Finished {
        hall.run_for(Duration::from_millis(500));
        // Two who drop alike would draw for ever.
        for entrant in &mut hall.visitors[1..=256] {
            entrant.drops_every = Some(random.random_range(2..13));
        }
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
                tournament::overview(&it, hall.now),
                tournament::bracket(&it, hall.now, tournament::Side::Losers),
                tournament::standings(&it),
                tournament::listings(&it, hall.now),
                tournament::prompt(&it, hall.now),
                tournament::questions(&it),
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
        hall.state().tournaments.feed.listed_for(None)[1].summary.champion,
        Some(name("p1"))
    );
}
