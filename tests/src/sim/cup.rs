//! A tournament called `cup` in a hall, for tests to run.

use std::{collections::HashSet, time::Duration};

use minoduel_session::TournamentInfo;
use minoduel_shared::protocol::{
    ExportRequest, ExportSubject, FileFormat, Name, OrganiserAction as Action, Refusal, Reply,
    Request, RoomSetup, Stage, TournamentRequest,
};
use serde_json::Value;

use super::Hall;

/// The organiser, who does not play.
pub const ORGANISER: usize = 0;

pub fn name(text: &str) -> Name {
    Name::lossy(text)
}

pub fn create(hall: &mut Hall, who: usize, options: &[(&str, &str)]) -> Result<Reply, Refusal> {
    let options = [("first_to", "1"), ("no_show", "5")]
        .iter()
        .chain(options)
        .map(|&(name, value)| (name.to_owned(), value.to_owned()));
    let setup = RoomSetup { options: options.collect(), rules: None };
    hall.ask(who, TournamentRequest::create(name("cup"), setup))
}

pub fn sign_up(hall: &mut Hall, called: &str) -> usize {
    let number = hall.arrive(called);
    // Whoever has come earlier wins.
    hall.visitors[number].drops_every = Some(14 - (number as u32).min(12));
    hall.visitors[number].session.attend(Some(name("cup")), true);
    number
}

/// The players are the visitors from 1, called p1 and so on, and seeded in that order.
pub fn signed_up(count: usize, options: &[(&str, &str)]) -> Hall {
    let mut hall = Hall::new(|_| {});
    hall.arrive("org");
    create(&mut hall, ORGANISER, options).unwrap();
    hall.visitors[ORGANISER].session.attend(Some(name("cup")), false);
    for number in 1..=count {
        sign_up(&mut hall, &format!("p{number}"));
    }
    hall.run_until(|hall| {
        hall.visitors[ORGANISER]
            .session
            .tournament()
            .is_some_and(|it| it.state.standings.len() == count)
    });
    hall
}

pub fn request(action: Action, agreed: Option<u64>) -> Request {
    TournamentRequest::organise(Some(name("cup")), action, agreed).into()
}

/// Agrees to any preview, and gives its lines.
pub fn organise(hall: &mut Hall, action: Action) -> Vec<String> {
    let lines = match hall.ask(ORGANISER, request(action.clone(), None)).unwrap() {
        Reply::Preview(preview) => {
            assert!(matches!(
                hall.ask(ORGANISER, request(action, Some(preview.digest))),
                Ok(Reply::Done(..))
            ));
            preview.changes.iter().map(|line| line.to_string()).collect()
        }
        _ => Vec::new(),
    };
    hall.run_for(Duration::from_millis(350));
    lines
}

pub fn info(hall: &Hall) -> &TournamentInfo {
    hall.visitors[ORGANISER].session.tournament().unwrap()
}

pub fn export_request(format: FileFormat) -> ExportRequest {
    ExportRequest::new(ExportSubject::Tournament(Some(name("cup"))), format)
}

/// It has no figures.
pub fn export(hall: &Hall, is_csv: bool) -> String {
    let request = export_request(if is_csv { FileFormat::Csv } else { FileFormat::Json });
    let mut registry = hall.state().tournaments.registry.lock();
    let file = registry.export(hall.now, &request, &Default::default()).unwrap();
    String::from_utf8(file.bytes.into()).unwrap()
}

pub fn finish(hall: &mut Hall) -> Value {
    hall.run_until(|hall| {
        let called: Vec<_> = info(hall).state.calls.iter().flat_map(|call| call.players).collect();
        assert_eq!(
            called.len(),
            HashSet::<&u16>::from_iter(&called).len(),
            "someone has two matches at once"
        );
        info(hall).state.summary.state == Stage::Finished
    });
    serde_json::from_str(&export(hall, false)).unwrap()
}
