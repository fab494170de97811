//! What a person is shown and offered on a server.

use minoduel_session::{Login, Secrets, Status, name_code::NameCode};
use minoduel_shared::{
    bot::Level,
    protocol::{
        self, HostAction, MatchId, MatchResult, MatchRow, Page as Rows, PlayerResult, RoomList,
        RoomSummary, Sanction, ServerMessage, Token, TvChoice, wire::Reason,
    },
};

use super::*;
use crate::online::{Command, Intent, Naming};

fn host() -> Person {
    let mut visit = Person::welcomed(Welcome { is_host: true, ..welcome_for("ann") });
    visit.command(Command::ShowHostMenu);
    visit
}

#[test]
fn a_changed_key_is_asked_about_and_the_first_answer_sends_nothing() {
    for (label, connects) in [("Do not connect", false), ("Trust it and connect", true)] {
        let login = Login { password: Some(Line::lossy("sesame")), ..Login::new(Who::Viewer) };
        let mut visit = Person::connecting(Session::new(NOW, login, None));
        let Some(Effect::LoadSecrets(query)) = visit.effects().pop() else { panic!() };
        visit.session().give_secrets(&query, Secrets { is_new_key: true, ..Secrets::new(TOKEN) });
        assert_eq!(visit.dialog().buttons[0].label, "Do not connect");
        visit.choose(label);
        shake_hands(visit.session(), NOW, 1);
        assert_eq!(hello(visit.session(), NOW).is_some(), connects);
    }
}

#[test]
fn a_passing_refusal_of_the_first_hello_is_no_failure() {
    let mut visit =
        Person::connecting(Session::with_hello(NOW, Hello::new(Who::Viewer, TOKEN), None));
    hear(visit.session(), NOW, ServerMessage::Closed(Refusal::TooManyGuesses(10)));
    visit.effects();
    assert!(matches!(visit.session().status(), Status::Reconnecting(_)));
}

#[test]
fn a_tv_shows_the_password_only_while_the_host_allows_it() {
    let mut visit = Person::welcomed(welcome_for("ann"));
    assert!(visit.command(Command::ShowInvitation).dialog().link.unwrap().contains("sesame"));
    visit.command(Command::OpenTournament(None, Intent::Tv));
    for allows in [None, Some(true), Some(false)] {
        if let Some(allows) = allows {
            hear(
                visit.session(),
                NOW,
                ServerMessage::Tv { shows_password: allows, choice: TvChoice::Auto },
            );
        }
        visit.command(Command::ShowInvitation);
        let link = visit.dialog().link.unwrap();
        let way_in = visit.tv().way_in.unwrap().link;
        assert_eq!([link, way_in].map(|it| it.contains("sesame")), [allows == Some(true); 2]);
    }
    let mut host = host();
    host.choose("Choose what TVs show").choose("Show the password on TVs");
    host.answer(Request::Host(HostAction::ShowPassword(true)), Ok(Reply::Ok));
}

#[test]
fn the_player_menu_renames_switches_and_gives_a_code() {
    let mut visit = Person::welcomed(welcome_for("ann"));
    visit.command(Command::ShowPlayerMenu);
    visit.choose("Rename");
    visit.type_in("anna");
    hear(visit.session(), NOW, ServerMessage::Identity(identity("anna")));
    visit.answer(Request::Rename(name("anna")), Ok(Reply::Ok));
    let renamed =
        |it: &Effect| matches!(it, Effect::SaveName(new, Naming::Renamed) if &**new == "anna");
    assert_eq!(visit.session().name(), Some(&name("anna")));
    assert!(visit.effects().iter().any(renamed));

    visit.command(Command::ShowPlayerMenu);
    visit.choose("Use this name on another device");
    let (DialogView { code, link, .. }, own) =
        (visit.dialog(), NameCode { name: name("anna"), token: TOKEN });
    assert_eq!([code, link].map(|it| it.unwrap().parse()), [Ok(own.clone()), Ok(own)]);

    visit.command(Command::ShowPlayerMenu);
    visit.choose("Switch player").handle(AppEvent::Players(Vec::new()));
    visit.type_in("bo");
    assert!(matches!(visit.effects().last(), Some(Effect::SaveName(_, Naming::Switched))));
    assert_eq!(visit.session().who(), &Who::Person(name("bo")));
}

#[test]
fn the_host_makes_a_recovery_code_and_lets_in_someone_who_is_kept_out() {
    let (mut visit, token) = (host(), Token([7; 16]));
    visit.choose("Make a recovery code");
    visit.type_in("BO");
    visit.answer(
        Request::Host(HostAction::Recover(name("BO"))),
        Ok(Reply::RecoveryCode(name("bo"), token)),
    );
    let link = visit.dialog().link.unwrap();
    assert_eq!(link.parse(), Ok(NameCode { name: name("bo"), token }));

    let mut visit = host();
    visit.choose("People");
    let cy = protocol::Person {
        name: name("cy"),
        is_here: false,
        sanctions: Vec::new(),
        kept_out_by: Some(name("bo")),
    };
    visit.answer(Request::Host(HostAction::ListPeople), Ok(Reply::People(vec![cy])));
    visit.choose("cy, kept out");
    visit.choose("Let them in");
    visit.answer(Request::Host(HostAction::Lift(Sanction::Ban, name("cy"))), Ok(Reply::Ok));
}

#[test]
fn only_the_lines_that_were_refused_or_lost_come_back_and_in_their_order() {
    let mut visit = Person::welcomed(welcome_for("ann"));
    requests(visit.session(), NOW);
    for line in ["heard", "refused", "lost", "lost too"] {
        visit.command(Command::Chat(Line::lossy(line)));
    }
    let session = visit.session();
    let (ids, _) = requests(session, NOW);
    answer(session, NOW, ids[1], Err(Refusal::ChatTooFast));
    answer(session, NOW, ids[0], Ok(Reply::Ok));
    session.disconnected(NOW, "lost".to_owned());
    let draft = visit.effects().into_iter().fold(String::new(), |draft, output| match output {
        Effect::RestoreChat(line) => format!("{line},{draft}"),
        _ => draft,
    });
    assert_eq!(draft, "refused,lost,lost too,");
}

#[test]
fn a_game_against_bots_is_locked_and_unlisted() {
    let mut visit = Person::welcomed(welcome_for("ann"));
    visit.command(Command::BattleBots(Level::EASY));
    let request = visit.session().join_request().unwrap();
    assert!(request.is_unlisted && request.password.is_some());
}

#[test]
fn a_locked_or_booked_room_offers_only_what_works_and_an_unlisted_match_is_said_to_be_so() {
    let mut visit = Person::welcomed(welcome_for("ann"));
    let room = RoomSummary {
        name: name("den"),
        players: vec![name("bo"), name("cy")],
        playing: true,
        queue: 0,
        spectators: 0,
        rules: name("standard"),
        first_to: 2,
        locked: true,
        seats: 2,
        teams: 0,
        is_booked: false,
    };
    visit.answer(
        Request::ListRooms { offset: 0 },
        Ok(Reply::Rooms(RoomList {
            total: 2,
            people: 4,
            rooms: vec![RoomSummary { is_booked: true, locked: false, ..room.clone() }, room],
        })),
    );
    let mut rows = visit.list().rows;
    let (row, booked) = (rows.pop().unwrap(), rows.pop().unwrap());
    assert_eq!(booked.buttons.iter().map(|it| &*it.label).collect::<Vec<_>>(), ["Watch"]);
    assert!(row.details[0].starts_with("has a password"));
    assert_eq!(
        row.buttons.iter().map(|it| &*it.label).collect::<Vec<_>>(),
        ["Watch", "Enter password"]
    );

    let player = |called, place, score| PlayerResult {
        name: name(called),
        team: None,
        place,
        score,
        knockouts: 0,
    };
    let row = MatchRow {
        id: MatchId(1),
        ended: 0,
        result: MatchResult {
            is_battle: false,
            winner: Some(name("ann")),
            reason: Reason::TopOut,
            player_count: 2,
            players: vec![player("bo", 2, 1), player("ann", 1, 2)],
            ticks: 9,
        },
        rules: name("standard"),
        rated: true,
        has_replay: true,
        is_unlisted: true,
    };
    visit.choose("Club").choose("Match history");
    visit.answer(
        Request::ListMatches { offset: 0, filter: Default::default() },
        Ok(Reply::Matches(Rows { offset: 0, total: 1, rows: vec![row] })),
    );
    let row = &visit.list().rows[0];
    assert_eq!((&*row.label, &*row.details.join(", ")), ("ann beat bo 2-1", "rated, private"));
}
