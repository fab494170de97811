//! Seasons, rosters and profiles on the command line and under `/api`.

use minoduel_tests::real::{Machine, http_get};
use serde_json::{Value, json};

use crate::{
    api, machine_with_rules, printed,
    tournaments::{organise, until_cup},
};

/// Makes the season `spring`, and its tournament `cup` with these entrants, which ends in this order.
pub fn first_week(machine: &Machine, address: &str, names: [&str; 2]) {
    printed(machine, &format!("minoduel season create spring --points 10,7 --server {address}"));
    let [first, second] = names;
    for line in [
        "create cup --season spring",
        &format!("add cup {first} {second}"),
        "start",
        &format!("award cup 1 {first}"),
    ] {
        organise(machine, address, line);
    }
}

#[test]
fn a_season_is_run_from_the_command_line_and_served() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let line = |words: &str| format!("minoduel {words} --server {address}");
    let run = |words: &str| printed(&machine, &line(words));
    let object =
        |words: &str| serde_json::from_str::<Value>(&run(&format!("{words} --json"))).unwrap();
    assert!(run("season list").contains("no season yet"));
    first_week(&machine, &address, ["ann", "bo"]);

    // As Excel saves "Unicode Text".
    let roster = "\u{feff}Name\tPaid\r\nbo\tyes\r\n김하늘\tno\r\n\t\r\nann\tyes\r\ngone\tno\r\n";
    let bytes: Vec<_> = roster.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(machine.home().join("roster.txt"), bytes).unwrap();
    run("tournament create cup --like cup --pools 1 --seeding season --check-in");
    assert!(run("tournament add cup --file roster.txt").contains("players added: 4"));
    run("tournament check-in cup ann bo 김하늘");
    assert!(machine.run(&line("tournament start")).failure().contains("--yes"));
    assert!(run("tournament start --yes").contains("is dropped: gone"));
    let shown = run("tournament show");
    assert!(shown.contains("Pool A") && shown.contains("Season \"spring\""), "{shown}");
    for (number, winner) in [(1, "bo"), (2, "ann"), (3, "bo"), (4, "bo")] {
        run(&format!("tournament award cup {number} {winner}"));
    }

    assert_eq!(object("season set --best 1")["points"], json!([10, 7]));
    let closed = object("season close");
    assert_eq!(closed["message"], "the season spring is closed, and its champion is bo");
    let served = api(&address, "/api/seasons/spring");
    assert_eq!((object("season show"), &served["champion"]), (served.clone(), &json!("bo")));
    let row =
        |it: &Value| format!("{} {} {}", it["place"], it["name"].as_str().unwrap(), it["points"]);
    let rows: Vec<_> = served["standings"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(rows, ["1 bo 10", "2 ann 10", "3 김하늘 0"]);
    assert_eq!(
        [&served["tournaments"][0]["name"], &api(&address, "/api/seasons")["seasons"][0]["name"]],
        ["cup-1", "spring"]
    );
    assert!(run("season show").contains("won by bo after 2 tournaments"));
    assert!(run("season export --csv").contains(",cup-1,2,bo,7,false,"));
    assert!(run("season export --html --language ja").contains("<html lang=\"ja\">"));
    let page = http_get(&address, "/api/tournaments/cup?format=html&language=ko", &[]);
    assert!(page.contains("content-security-policy: sandbox") && page.contains("A조"), "{page}");
    assert_eq!(object("player ann")["tournaments"][1]["place"], 1);

    for (words, cause) in [
        ("season show sprng", "Did you mean spring?"),
        ("tournament show cap", "Did you mean cup?"),
        ("player nobody", "no player here is called nobody"),
        ("season create spring", "already a season"),
        ("tournament create x --format swiss --pools 2", "--pools"),
        ("tournament create x --advance 3", "--advance needs --pools"),
        ("tournament create x --seeding season", "put the tournament in one"),
        ("season delete spring", "--yes"),
    ] {
        let said = machine.run(&line(words)).failure();
        assert!(said.contains(cause), "{words}: {said}");
    }
    for path in ["seasons/sprng", "players/nobody", "matches?player=nobody", "matches?tournament=x"]
    {
        assert!(
            http_get(&address, &format!("/api/{path}"), &[]).starts_with("HTTP/1.1 404"),
            "{path}"
        );
    }
}

#[test]
fn a_profile_and_a_search_have_the_matches_that_bots_have_played() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let run = |words: &str| printed(&machine, &format!("minoduel {words} --server {address}"));
    run("tournament create cup --rules quick.toml --first-to 1");
    let _bots = ["a", "b", "c"].map(|name| {
        machine.run(&format!(
            "minoduel bot {address} --name {name} --tournament cup --level 1 --pps 10"
        ))
    });
    crate::tournaments::has_entrants(&address, 3);
    run("tournament start");
    let last =
        until_cup(&address, |cup| cup["champion"].is_string().then(|| cup["matches"][1].clone()));
    // It waits until every result is stored.
    assert!(run("tournament export --csv").contains(",cup,"));

    let [one, two] = [0, 1].map(|seat| last["players"][seat].as_str().unwrap());
    let found = api(&address, &format!("/api/matches?player={one}&against={two}&tournament=cup"));
    assert_eq!([&found["total"], &found["matches"][0]["id"]], [&json!(1), &last["id"]]);
    let profile: Value =
        serde_json::from_str(&run(&format!("player {one} --against {two} --json"))).unwrap();
    assert!(profile["pps"].as_f64() > Some(1.0) && profile["rating"].is_null(), "{profile}");
    let has_won = u32::from(last["winner"] == one);
    let record = json!({"name": two, "wins": has_won, "losses": 1 - has_won});
    assert_eq!([&profile["against"], &profile["opponents"]], [&record, &json!([record])]);
    assert!(run(&format!("player {one} --against {two}")).starts_with("Head to head: "));
    assert_eq!(run("matches --tournament cup --json").lines().count(), 2);
}
