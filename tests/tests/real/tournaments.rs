//! Tournaments from the command line and the terminal.

use minoduel_shared::protocol::{
    Name, OrganiserAction, Reply, RoomSetup, Token, TournamentRequest,
};
use minoduel_tests::real::{Machine, Signal, eventually, http_get};
use serde_json::{Value, json};

use crate::{api, hosting::host_key, machine_with_rules, printed, scripted::owner};

/// Runs `minoduel tournament`, and gives what it prints.
#[track_caller]
pub fn organise(machine: &Machine, address: &str, line: &str) -> String {
    printed(machine, &format!("minoduel tournament {line} --server {address}"))
}

pub fn until_cup<T>(address: &str, find: impl Fn(&Value) -> Option<T>) -> T {
    eventually(|| {
        let cup = api(address, "/api/tournaments/cup");
        find(&cup).ok_or(cup.to_string())
    })
}

pub fn has_entrants(address: &str, count: usize) {
    until_cup(address, |cup| (cup["standings"].as_array()?.len() == count).then_some(()));
}

/// A double elimination of 256, with names of the full width, whose first three matches are awarded.
pub fn largest_cup(address: &str) {
    let name = |number: u32| Name::lossy(&format!("Entrant name {number:03}"));
    let organise = |action| TournamentRequest::organise(None, action, None);
    let setup = RoomSetup { options: vec![("format".into(), "double".into())], rules: None };
    let requests = [TournamentRequest::create(Name::lossy("cup"), setup)].into_iter();
    let requests = requests
        .chain((1..=256).map(|number| organise(OrganiserAction::Add(name(number)))))
        .chain([organise(OrganiserAction::Start)]);
    let awards = [(1, 1), (2, 129), (3, 64)].map(|(number, winner)| {
        organise(OrganiserAction::SetResult { number, winner: name(winner), score: None })
    });
    // One connection may make only so many requests at once.
    for some in requests.chain(awards).collect::<Vec<_>>().chunks(40) {
        let mut socket = owner(address, "org", Token([1; 16]));
        for request in some {
            let answer = socket.ask(request.clone());
            assert!(matches!(answer, Ok(Reply::Done(..))), "{answer:?}");
        }
    }
}

#[test]
fn bots_play_one_that_is_run_from_the_command_line() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let run = |line: &str| organise(&machine, &address, line);
    assert!(run("list").contains("has no tournaments"));
    assert!(
        run("create cup --format swiss --rules quick.toml --first-to 1")
            .contains("you are its organiser")
    );
    let mut watcher = machine.run(&format!("minoduel watch {address} --tournament --json"));
    let mut bots = [(); 3].map(|()| {
        machine.run(&format!("minoduel bot {address} --tournament cup --level 1 --pps 10 --json"))
    });
    has_entrants(&address, 3);
    assert_eq!(api(&address, "/api/tournaments/cup")["champion"], Value::Null);

    let stranger = Machine::default()
        .run(&format!("minoduel tournament start cup --server {address}"))
        .failure();
    assert!(stranger.contains("only the tournament's organiser"), "{stranger}");
    assert_eq!(serde_json::from_str::<Value>(&run("start --json")).unwrap()["state"], "running");
    assert!(bots.iter_mut().chain([&mut watcher]).all(|it| it.status() == Some(0)));

    let cup: Value = serde_json::from_str(&run("show cup --json")).unwrap();
    assert_eq!(cup, api(&address, "/api/tournaments/cup"));
    let last: Value = serde_json::from_str(watcher.stdout().lines().last().unwrap()).unwrap();
    assert_eq!((&last["champion"], watcher.stdout().lines().count()), (&cup["champion"], 3));
    assert_eq!(
        [&cup["state"], &cup["format"], &cup["standings"][0]["place"]],
        [&json!("finished"), &json!("swiss"), &json!(1)]
    );
    assert!(run("show").contains("then the opponents' wins") && run("list").contains("won by bot"));
    assert!(
        http_get(&address, "/api/tournaments/cup?format=csv", &[])
            .ends_with(&run("export cup --csv"))
    );
    assert_eq!(api(&address, "/api/tournaments")["tournaments"][0]["champion"], cup["champion"]);
    // The next one takes the place of one that has just ended.
    run("create next");
    assert!(run("show").starts_with("next:"));
}

#[test]
fn mistakes_get_one_line_that_names_the_cause() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    for line in ["create cup", "add cup ann"] {
        organise(&machine, &address, line);
    }
    let check = |line: &str, cause: &str| {
        let failure =
            machine.run(&format!("minoduel tournament {line} --server {address}")).failure();
        assert!(failure.contains(cause), "{line}: {failure}");
    };
    check("create x --format swis", "the nearest is `swiss`");
    check("create x --format double --third-place", "--third-place is not for --format double");
    check("create CUP", "a tournament called CUP is open");
    check("show mug", "there is no tournament called mug");
    check("start", "two players or more");
    check("add cup Ann", "has Ann already");
    check("award cup 1 ann", "has not started");
    for line in ["add cup bo", "add cup cy", "start"] {
        organise(&machine, &address, line);
    }
    check("award cup 9 ann", "there is no match 9");
    check("award cup 1 ann", "match 1 does not have two players");
    check("award cup 2 ann", "ann is not in match 2");
    check("award cup 2 bo --score 1-2", "the winner's rounds first");
    check("replay cup 2", "has not been played yet");
    check("forfeit cup 9", "there is no match 9");
    check("close", "run it again with --yes");
    let bot = machine.run(&format!("minoduel bot {address} --tournament mug")).status();
    assert_eq!((bot, api(&address, "/api/tournaments/mug")["error"].is_string()), (Some(1), true));
}

#[test]
fn an_organiser_runs_one_from_a_terminal_and_it_outlasts_a_stopped_server() {
    let machine = Machine::default();
    let (mut server, address) = machine.server("");
    let org = machine.terminal(&format!("minoduel join {address} --name org"));
    org.sees("Press Enter").send("\x1b");
    org.choose("Leave").turn_to("Club").choose("New tournament").sees("Format").send("\r");
    org.sees("Nobody has signed up yet").sees("Enter Sign up");
    for name in ["ann", "bo"] {
        org.send("\x1b");
        org.choose("Add a player").sees("whoever has this name").send(&format!("{name}\r"));
        org.sees(&format!("{name} is in"));
    }
    // A confirmation can come before the list that it has changed.
    org.sees("2 players").send("\t");
    org.sees("Enter open").send("\x1b[B\r");
    org.choose("Move up").sees("Seeded in this order").send("\x1b");
    org.choose("Start the tournament").sees("in progress").send("\t");
    org.sees("Called").sees("bo v ann");

    server.signal(Signal::TERM);
    server.status();
    let _server = machine.server(&format!("--listen {address}"));
    let late = Machine::default();
    let cy = late.terminal(&format!("minoduel join {address} --name cy --tournament cup"));
    cy.sees("Waiting for the organiser to let you in");
    org.sees("Asking to join: cy").send("\x1b");
    org.choose("Accept cy").sees("3 players").send("\t");
    cy.sees("Your turn!").sees("cup: Semi-finals").sees("not ready in time");

    org.sees("M my match").send("\r");
    org.choose("Make ann the winner").sees("Match 3: ann beat cy 2-0");
    cy.sees("You are out");
    org.until("the final's pair", |screen| {
        (!screen.contents().contains("winner of #3")).then_some(())
    });
    org.send("\r");
    org.choose("Correct the result").sees("Rounds won by cy").send("\x1b[B\x1b[B3\r\x1b[A\x1b[A\r");
    org.sees("cy beat ann 3-2, in place of")
        .sees("Match 1 is now bo v cy")
        .choose("Confirm the change");
    cy.sees("Your turn!").sees("cup: Final");
}

#[test]
fn show_has_all_that_decides_a_place() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let run = |line: &str| organise(&machine, &address, line);
    run("create cup --format swiss --rounds 1 --seeding hand");
    for name in ["a", "b", "c", "d", "e", "f", "g"] {
        run(&format!("add cup {name}"));
    }
    for line in ["start", "forfeit cup 3", "award cup 1 a", "award cup 2 e", "award cup 5 e"] {
        run(line);
    }
    let shown = run("show").split_whitespace().collect::<Vec<_>>().join(" ");
    for fact in [
        "won by e",
        "Won Lost Opp +/- Byes PO 1 e 1 0 0 2 0 1 2 a 1 0 0 2 0 0",
        "c never came",
        "PO is wins in the play-off",
        "3 c and f both lost by walkover 4 g has a bye",
        "Play-off 5 e beat a 2-0, by the organiser's decision",
    ] {
        assert!(shown.contains(fact), "{fact} is not in {shown}");
    }
}

#[test]
fn json_is_of_the_tournament_that_was_changed_whichever_is_the_present_one() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let run = |line: &str| -> Value {
        let output = organise(&machine, &address, &format!("{line} --json"));
        serde_json::from_str(&output).unwrap()
    };
    for name in ["one", "two"] {
        assert_eq!(run(&format!("create {name}"))["name"], name);
        assert_eq!(run(&format!("add {name} a"))["entrants"], 1);
        assert_eq!(run(&format!("add {name} b"))["entrants"], 2);
    }
    for (line, state) in [("start", "running"), ("close --yes", "closed")] {
        let answer = run(line);
        assert!(answer["message"].as_str().unwrap().starts_with(answer["name"].as_str().unwrap()));
        assert_eq!(answer["state"], state);
    }
    assert_eq!(run("set two --no-show 45")["options"]["no_show"], "45");
    assert_eq!(run("delete two --yes"), json!({ "name": "two", "message": "two is deleted" }));
    assert_eq!(api(&address, "/api/tournaments")["total"], 1);
}

#[test]
fn any_name_can_be_asked_for_in_a_url() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    for name in ["..", ".", "%41", "A", "a/b", "#", "?", "a+b&c"] {
        organise(&machine, &address, &format!("create {name}"));
        let escaped: String = name.bytes().map(|byte| format!("%{byte:02X}")).collect();
        for route in ["/api/tournaments/", "/api/tournaments?name="] {
            assert_eq!(api(&address, &format!("{route}{escaped}"))["name"], name);
        }
    }
}

#[test]
fn in_a_terminal_the_organiser_changes_the_no_show_time_and_the_host_deletes_it() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    for line in ["create cup", "add cup a", "add cup b", "start"] {
        organise(&machine, &address, &format!("{line} --name org"));
    }
    let key = host_key(&machine);
    let org = machine
        .terminal(&format!("minoduel join {address} --name org --tournament cup --host-key {key}"));
    org.sees("in progress").send("\x1b");
    org.choose("Change the time to get ready").sees("Seconds").send("300\r");
    // Other news can take the place of the line that confirms it, so the call's clock is read.
    org.sees(" 4:").send("\x1b");
    org.choose("Delete the tournament").sees("deleted for good").choose("Confirm the change");
    org.sees("Play now");
    assert_eq!(api(&address, "/api/tournaments")["total"], 0);
}

#[test]
fn the_host_takes_a_finished_one_over_and_corrects_it() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    for line in ["create cup --format swiss", "add cup a", "add cup b", "start", "award cup 1 a"] {
        organise(&machine, &address, &format!("{line} --name org"));
    }
    let key = host_key(&machine);
    let host = machine.terminal(&format!(
        "minoduel join {address} --name host --tournament cup --host-key {key}"
    ));
    host.sees("Standings").send("\x1b");
    host.choose("Become the organiser").sees("You are the organiser of cup");
    organise(&machine, &address, "correct cup 1 b --yes --name host");
    assert_eq!(api(&address, "/api/tournaments/cup")["champion"], "b");
}

#[test]
fn someone_in_two_tournaments_is_taken_to_the_one_that_calls() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    for line in ["create cup", "add cup ann", "add cup bo", "create plate"] {
        organise(&machine, &address, line);
    }
    let ann = machine.terminal(&format!("minoduel join {address} --name ann --tournament plate"));
    ann.sees("You have signed up as ann");
    organise(&machine, &address, "start cup");
    ann.sees("Your turn!").sees("cup: Final");
}

#[test]
fn a_bracket_of_256_can_be_read_at_80_by_24() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    largest_cup(&address);
    let tv = machine.terminal("minoduel");
    tv.choose("Join a game").sees("Address").send(&format!("{address}\r"));
    tv.choose("Tournament cup").sees("Called").send("\t");
    tv.sees("Winners' round 1").sees("Entrant name 065").send("\x1b[F");
    tv.sees("Entrant name 171").send(&"\x1b[C".repeat(9));
    tv.sees("Grand final").sees("Bracket reset").send("\t");
    tv.sees("Losers' round 1").sees("Entrant name 256").sees("Entrant name 128").send("\t\x1b[F");
    tv.sees("Standings (256)").sees("Entrant name 256");
}

#[test]
fn with_no_tournament_a_terminal_shows_the_live_matches_and_tonight_s_wins() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let tv = machine.terminal(&format!("minoduel watch {address} --tournament"));
    tv.sees("Come and play");
    let bot = |name| {
        machine.run(&format!("minoduel bot {address} --name {name} --level 1 --pps 10 --first-to 1 --rules quick.toml --matches 1"))
    };
    let _bots = ["hal", "kitt"].map(bot);
    tv.sees("0-0 room-1").sees("kitt");
    tv.sees("Tonight's wins");
    organise(&machine, &address, "create cup");
    tv.sees("open for sign-up").sees("--tournament");
}
