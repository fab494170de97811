//! What outlasts a crash, a database that takes no writes, and the clean-up.

use super::*;
use crate::evening::{arrive_as_host, leaderboard};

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
        hall.state().tournaments.feed.listed_for(None)[0].summary.state == Stage::Finished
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
fn a_final_that_ends_while_the_database_is_locked_is_in_the_bracket_and_in_the_history() {
    for start_again in [Hall::crash, Hall::restart] {
        let mut hall = signed_up(2, &[]);
        organise(&mut hall, Action::Start);
        hall.suffer(ServerFault::LockStore(Duration::from_secs(20)));
        let before = finish(&mut hall);
        stand_still(&mut hall);
        hall.run_for(Duration::from_secs(1));
        start_again(&mut hall);
        hall.run_for(Duration::from_secs(30));
        assert_eq!(exported(&hall), before);
        assert_eq!(hall.ask(ORGANISER, Request::ListWins), Ok(Reply::Wins(vec![(name("p1"), 1)])));
    }
}

/// Agrees to any preview.
fn act(hall: &mut Hall, who: usize, tournament: &str, action: Action) {
    let request =
        |agreed| TournamentRequest::organise(Some(name(tournament)), action.clone(), agreed);
    if let Reply::Preview(preview) = hall.ask(who, request(None)).unwrap() {
        hall.ask(who, request(Some(preview.digest))).unwrap();
    }
}

fn make(hall: &mut Hall, who: usize, tournament: &str) -> Result<Reply, Refusal> {
    hall.ask(who, TournamentRequest::create(name(tournament), RoomSetup::default()))
}

/// Makes one of two names, and awards its match.
fn make_decided(hall: &mut Hall, who: usize, tournament: &str) -> Result<(), Refusal> {
    make(hall, who, tournament)?;
    let award = Action::SetResult { number: 1, winner: name("a"), score: None };
    for action in [Action::Add(name("a")), Action::Add(name("b")), Action::Start, award] {
        act(hall, who, tournament, action);
    }
    Ok(())
}

fn kept(hall: &Hall) -> Vec<String> {
    let all = hall.state().tournaments.feed.listed_for(None);
    all.iter().map(|it| it.summary.name.to_string()).collect()
}

#[test]
fn clean_up_takes_only_one_s_own_tournaments_that_never_had_a_result() {
    let mut hall = Hall::new(|_| {});
    let [org, guest] = ["org", "guest"].map(|it| hall.arrive(it));
    hall.visitors[guest].device.address = hall.visitors[org].device.address;
    make(&mut hall, org, "empty").unwrap();
    act(&mut hall, org, "empty", Action::Close);
    make_decided(&mut hall, org, "awarded").unwrap();
    make_decided(&mut hall, guest, "undone").unwrap();
    act(&mut hall, guest, "undone", Action::Replay(1));
    act(&mut hall, guest, "undone", Action::Close);
    hall.crash();
    for tournament in (0..40).map(|number| format!("t{number}")) {
        make(&mut hall, guest, &tournament).unwrap();
        act(&mut hall, guest, &tournament, Action::Close);
    }
    hall.crash();
    let (made, mut others): (Vec<_>, Vec<_>) =
        kept(&hall).into_iter().partition(|it| it.starts_with('t'));
    others.sort();
    assert_eq!((made.len(), others), (8, ["awarded", "empty", "undone"].map(String::from).into()));
}

#[test]
fn tournaments_that_cost_nothing_to_make_are_limited_and_none_is_lost_to_that() {
    let mut hall = Hall::new(|_| {});
    let ([guest, other], host) =
        (["guest", "other"].map(|it| hall.arrive(it)), arrive_as_host(&mut hall));
    hall.visitors[host].device.address = hall.visitors[guest].device.address;
    let refusal =
        (0..).find_map(|number| make_decided(&mut hall, guest, &format!("t{number}")).err());
    assert_eq!((refusal, kept(&hall).len()), (Some(Refusal::TooManyTournamentsToday(100)), 100));
    assert!(
        make(&mut hall, other, "theirs").is_ok() && make(&mut hall, host, "the host's").is_ok()
    );
}

#[test]
fn a_finished_tournament_is_not_reopened_past_the_limit_of_open_ones() {
    let mut hall = Hall::new(|_| {});
    let guest = hall.arrive("guest");
    make_decided(&mut hall, guest, "done").unwrap();
    (0..8).for_each(|number| _ = make(&mut hall, guest, &format!("t{number}")).unwrap());
    let replay = TournamentRequest::organise(Some(name("done")), Action::Replay(1), None);
    assert_eq!(hall.ask(guest, replay), Err(Refusal::TooManyOwnTournaments(8)));
}

#[test]
fn one_address_cannot_fill_the_memory_with_round_robins_that_nobody_plays() {
    let mut hall = Hall::new(|_| {});
    let guest = hall.arrive("guest");
    let options = vec![("format".to_owned(), "round-robin".to_owned())];
    let setup = RoomSetup { options: options.into_iter().collect(), rules: None };
    let refusal = (0..5).find_map(|number| {
        let tournament = format!("t{number}");
        let made = hall.ask(guest, TournamentRequest::create(name(&tournament), setup.clone()));
        if made.is_ok() {
            let names = (0..256).map(|number| Action::Add(name(&format!("n{number}"))));
            for action in names.chain([Action::Start, Action::Close]) {
                act(&mut hall, guest, &tournament, action);
            }
        }
        made.err()
    });
    assert_eq!(refusal, Some(Refusal::TooManyUnplayedMatches(100_000)));
}

#[test]
fn a_match_is_rated_though_the_one_before_still_waits_for_the_database() {
    let mut hall = signed_up(4, &[]);
    organise(&mut hall, Action::Start);
    hall.suffer(ServerFault::LockStore(Duration::from_secs(9)));
    finish(&mut hall);
    hall.run_for(Duration::from_secs(9));
    assert_eq!(leaderboard(&mut hall, ORGANISER)[0], "p1 2-0");
}

#[test]
fn a_rename_that_a_crash_has_kept_from_the_bracket_reaches_it_at_the_next_start() {
    let mut hall = signed_up(2, &[]);
    let database = rusqlite::Connection::open(minoduel_server::store::path(hall.folder())).unwrap();
    database
        .execute("UPDATE players SET name = 'zoe', owned = 'zoe' WHERE name = 'p1'", [])
        .unwrap();
    hall.crash();
    let export = serde_json::from_str(&export(&hall, false)).unwrap();
    assert_eq!(column(&export, "name"), json!(["zoe", "p2"]));
}
