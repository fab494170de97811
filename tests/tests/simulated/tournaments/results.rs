//! What decides a place, in every view of it: the table, the lines of the matches, JSON and CSV.

use minoduel_frontend::tournament;

use super::*;

/// Each row of the screens' table, as one line.
fn table(hall: &Hall) -> Vec<String> {
    let rows = tournament::standings(info(hall)).rows.into_iter();
    let words = rows.map(|it| [vec![it.place, it.name.text, it.note.into()], it.values].concat());
    words.map(|it| it.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// These columns of the CSV's rows of one kind.
fn cells(hall: &Hall, kind: &str, columns: &[&str]) -> Vec<String> {
    let csv = export(hall, true);
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let at = |column| rows[0].iter().position(|it| it == column).unwrap();
    let picked = |row: &Vec<&str>| Vec::from_iter(columns.iter().map(|it| row[at(it)])).join(",");
    rows.iter().filter(|row| row[0] == kind).map(picked).collect()
}

#[test]
fn two_who_are_withdrawn_from_a_semi_final_are_last() {
    let mut hall = typed(&["a", "b", "c", "d"], &[("third_place", "on")]);
    for absent in ["a", "d"] {
        organise(&mut hall, Action::Withdraw(name(absent)));
    }
    award(&mut hall, "b", "c");
    assert_eq!(
        table(&hall),
        ["1 b 1 0", "2 c 0 1", "3 a withdrawn, never came 0 1", "3 d withdrawn, never came 0 1"]
    );
    assert_eq!(line(&hall, 1), "a and d both withdrew");
    let export = exported(&hall);
    assert_eq!(column(&export, "absence"), json!([null, null, "never_came", "never_came"]));
    assert_eq!(export["byes"][1], json!({ "number": 4, "round": "Final", "player": "b" }));
    assert_eq!(
        cells(&hall, "match", &["winner", "decision", "withdrawal"]),
        [",double_forfeit,true", "b,awarded,false"]
    );
    assert_eq!(cells(&hall, "bye", &["round", "name"]), ["Third place,c", "Final,b"]);
}

#[test]
fn the_second_finalist_can_withdraw_after_the_first_and_then_there_is_no_champion() {
    for is_by_themselves in [false, true] {
        let mut hall = signed_up(3, &[("no_show", "600")]);
        hall.visitors.iter_mut().for_each(|it| it.shows_up = false);
        organise(&mut hall, Action::Start);
        award(&mut hall, "p2", "p3");
        organise(&mut hall, Action::Withdraw(name("p1")));
        assert_eq!(exported(&hall)["champion"], "p2");
        let leave = TournamentRequest::Withdraw(name("cup"));
        assert_eq!(hall.ask(3, leave.clone()), Err(Refusal::TournamentOver));
        let leave = if is_by_themselves {
            (2, leave.into())
        } else {
            (ORGANISER, request(Action::Withdraw(name("p2")), None))
        };
        hall.ask(leave.0, leave.1).unwrap();
        hall.crash();
        hall.run_for(Duration::from_secs(2));
        assert!(info(&hall).state.summary.details().ends_with("ended with no champion"));
        assert_eq!(
            table(&hall),
            ["2 p2 withdrawn 1 1", "3 p3 0 1", "4 p1 withdrawn, never came 0 1"]
        );
    }
}

#[test]
fn someone_who_is_withdrawn_in_the_middle_of_their_first_match_has_come() {
    let mut hall = signed_up(2, &[("format", "swiss")]);
    stand_still(&mut hall);
    organise(&mut hall, Action::Start);
    hall.run_until(|hall| phase(hall, 1) == Some(CallPhase::Playing));
    organise(&mut hall, Action::Withdraw(name("p2")));
    hall.crash();
    let export = exported(&hall);
    assert_eq!(
        (&export["champion"], column(&export, "absence")),
        (&json!("p1"), json!([null, null]))
    );
    assert!(export["tie_breaks"].as_str().unwrap().ends_with(
        "A walkover counts as losing every round. In Opp, a round that an opponent missed is half a win."
    ));
}

#[test]
fn half_a_point_decides_a_place_in_a_swiss_and_is_in_every_view() {
    let options = [("format", "swiss"), ("rounds", "2"), ("first_to", "2")];
    let mut hall = typed(&["a", "b", "c", "d", "e", "f"], &options);
    organise(&mut hall, Action::SetResult { number: 1, winner: name("a"), score: Some([2, 1]) });
    for (number, winner) in (2..).zip(["b", "c", "b", "d"]) {
        organise(
            &mut hall,
            Action::SetResult { number, winner: name(winner), score: Some([2, 0]) },
        );
    }
    organise(&mut hall, Action::Withdraw(name("f")));
    assert_eq!(table(&hall)[2..4], ["3 e 1 1 2.5 0 0", "4 d 1 1 2 1 0"]);
    let tie_breaks = column(&exported(&hall), "tie_breaks");
    assert_eq!([&tie_breaks[2], &tie_breaks[3]], [&json!([2.5, 0]), &json!([2, 1])]);
    assert_eq!(cells(&hall, "standing", &["name", "tie_break"])[2..4], ["e,2.5", "d,2"]);
}

#[test]
fn a_name_that_never_came_is_no_champion_even_when_it_comes_later() {
    let mut hall = typed(&["a", "b"], &[]);
    organise(&mut hall, Action::Withdraw(name("a")));
    sign_up(&mut hall, "b");
    hall.run_for(Duration::from_secs(3));
    let export = finish(&mut hall);
    assert_eq!((&export["champion"], column(&export, "wins")), (&Value::Null, json!([0, 0])));
}

#[test]
fn a_dropout_s_results_are_shown_and_do_not_count() {
    let mut hall = typed(&["a", "b", "c", "d", "e"], &[("format", "round-robin")]);
    award(&mut hall, "e", "a");
    organise(&mut hall, Action::Withdraw(name("e")));
    for [winner, loser] in [["a", "b"], ["a", "c"], ["d", "a"], ["b", "c"], ["b", "d"], ["c", "d"]]
    {
        award(&mut hall, winner, loser);
    }
    assert_eq!(
        table(&hall),
        [
            "1 a 2 1 1 1",
            "2 b 2 1 0 1",
            "3 c 1 2 1 -1",
            "4 d 1 2 0 -1",
            "5 e withdrawn, dropped out 0 0 0 0"
        ]
    );
    assert!(
        tournament::standings(info(&hall),)
            .caption
            .ends_with("so none of those counts for anyone.")
    );
    assert_eq!(line(&hall, 4), "e beat a 1-0, by the organiser's decision (it does not count)");
    let export = exported(&hall);
    let uncounted = export["matches"].as_array().unwrap().iter().filter(|it| it["counts"] == false);
    assert_eq!((&export["champion"], uncounted.count()), (&json!("a"), 4));
    let columns = ["name", "status", "absence", "tie_break", "rounds_won", "rounds_lost"];
    let rows = cells(&hall, "standing", &columns);
    assert_eq!([&rows[0], &rows[4]], ["a,champion,,1,2,1", "e,withdrawn,dropout,0,0,0"]);
    assert_eq!(cells(&hall, "match", &["counts"]).iter().filter(|it| *it == "false").count(), 4);
}

#[test]
fn a_level_title_is_played_off_in_rooms_like_any_match() {
    for (count, options, wins) in [
        (
            3,
            [("format", "round-robin"), ("rounds", "auto")],
            &[["p3", "p1"], ["p1", "p2"], ["p2", "p3"]][..],
        ),
        (4, [("format", "swiss"), ("rounds", "1")], &[["p2", "p4"], ["p1", "p3"]]),
    ] {
        let mut hall = signed_up(count, &options);
        for action in [Action::Start, Action::Pause] {
            organise(&mut hall, action);
        }
        wins.iter().for_each(|[winner, loser]| award(&mut hall, winner, loser));
        assert!(tournament::progress(info(&hall),).unwrap().starts_with("First place is tied"));
        assert_eq!(exported(&hall)["champion"], Value::Null);
        hall.crash();
        organise(&mut hall, Action::Resume);
        let export = finish(&mut hall);

        let last = export["matches"].as_array().unwrap().last().unwrap();
        assert_eq!(
            [&export["champion"], &last["round"], &last["play_off"], &last["decision"]],
            [&json!("p1"), &json!("Play-off"), &json!(true), &json!("played")]
        );
        let (table, won) = (tournament::standings(info(&hall)), (wins.len() - 1).to_string());
        assert_eq!((table.columns.last(), table.rows[0].values.last()), (Some(&"PO"), Some(&won)));
        assert_eq!(cells(&hall, "standing", &["wins", "play_off_wins"])[0], format!("1,{won}"));
        assert_eq!(tournament::listings(info(&hall), hall.now)[1].title, "Play-off");
    }
}
