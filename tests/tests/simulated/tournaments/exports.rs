//! JSON and CSV, and the JSON that comes with an answer.

use super::*;
use minoduel_shared::protocol::ExportChunk;

#[test]
fn names_stay_text_in_the_exports() {
    let mut hall = signed_up(0, &[("seeding", "hand")]);
    let names = ["=1+1", "@a,\"b\"", "007", "May 5", "TRUE", "Zoë", "x;=1"];
    for each in names {
        organise(&mut hall, Action::Add(name(each)));
    }
    organise(&mut hall, Action::Start);
    assert_eq!(column(&serde_json::from_str(&export(&hall, false)).unwrap(), "name"), json!(names));
    let csv = export(&hall, true);
    let rows: Vec<_> = csv.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n").collect();
    let released =
        "row,place,match,round,name,wins,losses,opponent,score,opponent_score,winner,decision,";
    assert!(rows[0].starts_with(released));
    let cells = rows[1..8]
        .iter()
        .map(|row| row.strip_prefix("standing,1,,,").unwrap().split(",0,0,").next().unwrap());
    assert_eq!(
        cells.collect::<Vec<_>>(),
        ["'=1+1", "\"'@a,\"\"b\"\"\"", "'007", "'May 5", "'TRUE", "Zoë", "x;'=1"]
    );
    assert!(rows[8].starts_with("match,,2,Quarter-finals,'May 5,,,'TRUE,,,,"));
}

/// The message and the start of the JSON.
fn with_export(hall: &mut Hall, name: Option<Name>, action: Action) -> (String, ExportChunk) {
    let request = TournamentRequest::Organise { name, action, agreed: None, wants_export: true };
    match hall.ask(ORGANISER, request) {
        Ok(Reply::DoneWithExport(done, None, first)) => (done.to_string(), first),
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_answer_is_about_the_tournament_that_was_changed() {
    let mut hall = signed_up(2, &[]);
    hall.ask(ORGANISER, TournamentRequest::create(name("next"), RoomSetup::default())).unwrap();
    for entrant in ["a", "b"] {
        with_export(&mut hall, Some(name("next")), Action::Add(name(entrant)));
    }
    // Once `next` has started with nobody here, `cup` is the present one.
    let (message, file) = with_export(&mut hall, None, Action::Start);
    let json: Value = serde_json::from_slice(&file.bytes).unwrap();
    assert_eq!(message, "next has begun, with 2 players");
    assert_eq!([&json["name"], &json["state"]], ["next", "running"]);
}

#[test]
fn a_long_answer_is_of_the_tournament_as_it_was_even_if_that_changes_meanwhile() {
    let names: Vec<_> = (0..32).map(|number| format!("n{number}")).collect();
    let mut hall =
        typed(&Vec::from_iter(names.iter().map(String::as_str)), &[("format", "round-robin")]);
    let (_, ExportChunk { digest, total, mut bytes }) = with_export(&mut hall, None, Action::Pause);
    let paused = export(&hall, false);
    assert!(bytes.len() < total as usize);
    organise(&mut hall, Action::Resume);
    while bytes.len() < total as usize {
        let rest = Request::ExportRest { digest, offset: bytes.len() as u32 };
        let Ok(Reply::Export(chunk)) = hall.ask(ORGANISER, rest) else { panic!() };
        bytes.extend(chunk.bytes);
    }
    assert!(bytes == paused.as_bytes() && paused != export(&hall, false));
    let unknown = Request::ExportRest { digest: !digest, offset: 0 };
    assert_eq!(hall.ask(ORGANISER, unknown), Err(Refusal::ExportGone));
}
