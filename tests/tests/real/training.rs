//! Practice, the review and `league2`, from the command line.

use std::io::Write;

use minoduel_frontend::practice::fumen::{self, Page};
use minoduel_shared::engine::{Cell, Facing, Piece, Position};
use minoduel_tests::real::Machine;
use serde_json::{Value, json};

use crate::{api, look};

pub const DUEL: &[u8] = include_bytes!("../../../shared/src/replay/fixtures/classic.mdr");

/// An O to the left and an I to the right, with a comment that looks like markup.
pub fn drill() -> String {
    let flat = |piece, x| Some(Position { piece, facing: Facing::North, x, y: 0 });
    let mut rows = vec![[None; 10]; 2];
    rows.iter_mut().for_each(|row| row[..2].fill(Some(Cell::Piece(Piece::O))));
    let second = Page { rows: rows.clone(), piece: flat(Piece::I, 6), comment: None };
    rows[0][6..].fill(Some(Cell::Piece(Piece::I)));
    let comment = Some("<b>Left</b>\u{1b}[2J first".to_owned());
    let first = Page { rows: Vec::new(), piece: flat(Piece::O, 0), comment };
    fumen::write(&[first, second, Page { rows, ..Page::default() }]).unwrap()
}

/// The last line that a command prints.
pub fn last_line(machine: &Machine, line: &str) -> Value {
    let mut process = machine.run(line);
    assert_eq!(process.status(), Some(0), "{}", process.stderr());
    serde_json::from_str(process.stdout().lines().last().unwrap()).unwrap()
}

#[test]
fn practice_prints_a_page_and_refuses_what_is_wrong() {
    let (machine, fumen) = (Machine::default(), drill());
    let page = last_line(
        &machine,
        &format!("minoduel practice --json --page 2 --queue [z]ts --fumen {fumen}"),
    );
    assert_eq!(
        [&page["board"], &page["hold"], &page["queue"], &page["comment"]],
        [
            &json!(["OO........", "OO........"]),
            &json!("Z"),
            &json!(["T", "S"]),
            &json!("<b>Left</b> [2J first")
        ]
    );
    let again = last_line(
        &machine,
        &format!("minoduel practice --json --fumen {}", page["fumen"].as_str().unwrap()),
    );
    assert!(["board", "hold", "queue"].iter().all(|member| again[member] == page[member]));
    let long = "A".repeat(40_000);
    for (flags, cause) in [
        (format!("{fumen} --page 4"), "has 3 pages"),
        ("v115@vh".to_owned(), "cut short"),
        (format!("v115@{long}"), "limit"),
    ] {
        assert!(
            machine
                .run(&format!("minoduel practice --json --fumen {flags}"))
                .failure()
                .contains(cause)
        );
    }
}

#[test]
fn a_drill_is_played_in_a_terminal() {
    let machine = Machine::default();
    let terminal = machine.terminal(&format!("minoduel practice --fumen {}", drill()));
    terminal.sees("step 1 of 3").sees("<b>Left</b> [2J first").send("d ");
    terminal.sees("step 2 of 3").send("f ");
    terminal.sees("Finished, with 0 misses").send("p");
    terminal.sees("Hint").send("h");
    terminal.sees("marked").send("s");
    terminal.sees("v115@");
    assert!(terminal.raw().contains("\x1b]52;c;"));
}

#[test]
fn a_review_is_printed_or_shown() {
    let machine = Machine::default();
    std::fs::write(machine.home().join("duel.mdr"), DUEL).unwrap();
    let review = last_line(&machine, "minoduel replay duel.mdr --review --json");
    let (first, mistake) = (&review["players"][0], &review["players"][0]["mistakes"][0]);
    assert!(
        review["event"] == "review" && mistake["played"]["cells"] != mistake["better"]["cells"]
    );
    let (accuracy, name) =
        (format!("{:.1}%", first["accuracy"].as_f64().unwrap()), mistake["name"].as_str().unwrap());
    machine.run("minoduel replay duel.mdr --review").line_with(&accuracy);
    machine.terminal("minoduel replay duel.mdr --review").sees(&accuracy).sees(name).sees("Better");
}

#[test]
fn engine_attack_answers_each_line_and_names_a_wrong_one() {
    let machine = Machine::default();
    let mut questions = tempfile::NamedTempFile::new().unwrap();
    writeln!(
        questions,
        "{}\n{}",
        json!({"steps": [{"lines": 4, "garbage_row": true, "incoming": [2]}]}),
        json!({"steps": [{"lines": 5}]})
    )
    .unwrap();
    let mut command = machine.command("minoduel engine attack --rules league2");
    let done = command.stdin(questions.reopen().unwrap()).output().unwrap();
    let answer = json!({"steps": [{"attack": 5, "sent": [3], "entered": 0, "pending": 0}]});
    assert_eq!(serde_json::from_slice::<Value>(&done.stdout).unwrap(), answer);
    assert!(
        String::from_utf8(done.stderr)
            .unwrap()
            .contains("line 2 of the input: step 1 clears more than 4")
    );
}

#[test]
fn league2_is_rated_and_a_bot_plays_it() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let join = |name| {
        machine.terminal(&format!(
            "minoduel join {address} --name {name} --rules league2 --first-to 1"
        ))
    };
    let ann = join("ann");
    ann.sees("TETR.IO League rules").sees("Press Enter").send("\r");

    let bo = join("bo");
    bo.sees("Press Enter").send("\r");
    look::round_has_begun(&bo);
    bo.send(&"v ".repeat(30));
    ann.sees("+162").sees("M review");
    assert_eq!(api(&address, "/api/matches")["matches"][0]["rules"], "league2");

    let line = format!(
        "minoduel bot {address} --room den --rules league2 --first-to 1 --pps 20 --json --matches 1"
    );
    let bots =
        [9, 1].map(|level| machine.run(&format!("{line} --level {level} --name bot{level}")));
    assert_eq!(
        (&bots[0].result()["winner"], &bots[0].result()["desyncs"]),
        (&json!("bot9"), &json!(0))
    );
}
