//! What a person is shown and offered, against scripted messages.

#[path = "../../../session/src/tests/script.rs"]
#[allow(dead_code, reason = "the session's own tests use the rest")]
mod script;

use minoduel_session::{Event, Login, Secrets, name_code::NameCode};
use minoduel_shared::{
    bot::Level,
    protocol::{
        Hello, HostAction, Line, MatchResult, MatchRow, Page as Rows, Person, PlayerResult,
        Refusal, Reply, Request, RoomList, RoomSummary, Sanction, ServerMessage, Token, Welcome,
        wire::Reason,
    },
};

use self::script::*;
use super::*;

const NOW: Time = Time::ZERO;

struct Visit {
    cx: Context<'static>,
    online: Online,
}

impl Visit {
    fn start(session: Session) -> Self {
        let cx = Context::for_tests();
        let server = ServerKind::Remote {
            address: "den.example".to_owned(),
            page_url: "http://den.example/".to_owned(),
        };
        let mut online = Online::new(cx, session, server, None);
        shake_hands(online.session_mut(), NOW, 1);
        Self { cx, online }
    }

    /// Ann, who has the server's password.
    fn welcomed(greeting: Welcome) -> Self {
        let hello = Hello {
            password: Some(Line::lossy("sesame")),
            ..Hello::new(Who::Person(name("ann")), TOKEN)
        };
        let mut visit = Self::start(Session::with_hello(NOW, hello, None));
        welcome(visit.online.session_mut(), NOW, greeting);
        visit.outputs();
        visit
    }

    fn outputs(&mut self) -> Vec<Output> {
        self.online.advance(self.cx);
        std::iter::from_fn(|| self.online.poll_output()).collect()
    }

    fn command(&mut self, command: Command) {
        self.online.command(self.cx, command);
    }

    #[track_caller]
    fn answer(&mut self, request: Request, reply: Result<Reply, Refusal>) {
        self.online.advance(self.cx);
        let (ids, asked) = requests(self.online.session_mut(), NOW);
        let index = asked.iter().position(|it| *it == request).expect("it has been asked");
        answer(self.online.session_mut(), NOW, ids[index], reply);
    }

    #[track_caller]
    fn panel(&mut self) -> Panel {
        let Some(Output::Open(panel)) = self.outputs().pop() else { panic!("nothing opens") };
        panel
    }

    /// Takes the row with this label in the menu that has just opened.
    #[track_caller]
    fn choose(&mut self, label: &str) {
        let Panel::Menu(menu) = self.panel() else { panic!("it is no menu") };
        self.command(
            menu.items.into_iter().find(|it| it.label == label).expect("it is offered").command,
        );
    }

    #[track_caller]
    fn type_in(&mut self, text: &str) {
        let Panel::Prompt(prompt) = self.panel() else { panic!("it is no prompt") };
        self.command(Command::from_answer(&prompt, text).unwrap());
    }
}

fn host() -> Visit {
    let mut visit = Visit::welcomed(Welcome { is_host: true, ..welcome_for("ann") });
    visit.command(Command::ShowHostMenu);
    visit
}

#[test]
fn a_changed_key_is_asked_about_and_the_first_answer_sends_nothing() {
    for (label, connects) in [("Send nothing", false), ("Trust it and connect", true)] {
        let login = Login { password: Some(Line::lossy("sesame")), ..Login::new(Who::Viewer) };
        let mut visit = Visit::start(Session::new(NOW, login, None));
        let Some(Output::LoadSecrets(query)) = visit.outputs().pop() else { panic!() };
        visit
            .online
            .session_mut()
            .give_secrets(&query, Secrets { is_new_key: true, ..Secrets::new(TOKEN) });
        visit.choose(label);
        shake_hands(visit.online.session_mut(), NOW, 1);
        assert_eq!(hello(visit.online.session_mut(), NOW).is_some(), connects);
    }
    assert_eq!(player::key_question().items[0].command, Command::Resume);
}

#[test]
fn a_passing_refusal_of_the_first_hello_is_no_failure() {
    let mut visit = Visit::start(Session::with_hello(NOW, Hello::new(Who::Viewer, TOKEN), None));
    hear(visit.online.session_mut(), NOW, ServerMessage::Closed(Refusal::TooManyGuesses(10)));
    visit.outputs();
    assert!(matches!(visit.online.session().status(), Status::Reconnecting(_)));
}

#[test]
fn a_tv_shows_the_password_only_while_the_host_allows_it() {
    let mut visit = Visit::welcomed(welcome_for("ann"));
    assert_eq!(visit.online.shown_password(), Some("sesame"));
    assert!(!visit.online.tournament_view(visit.cx).way_in.concat().contains("sesame"));
    visit.command(Command::OpenTournament(None, Intent::Tv));
    for allows in [None, Some(true), Some(false)] {
        if let Some(allows) = allows {
            hear(visit.online.session_mut(), NOW, ServerMessage::ShowsPassword(allows));
        }
        visit.command(Command::ShowInvitation);
        let Panel::Invitation(link) = visit.panel() else { panic!() };
        let way_in = visit.online.tournament_view(visit.cx).way_in.concat();
        assert_eq!([link, way_in].map(|it| it.contains("sesame")), [allows == Some(true); 2]);
    }
    let mut host = host();
    host.choose("Show the password on TVs");
    host.answer(Request::Host(HostAction::ShowPassword(true)), Ok(Reply::Ok));
}

#[test]
fn the_player_menu_renames_switches_and_gives_a_code() {
    let mut visit = Visit::welcomed(welcome_for("ann"));
    visit.command(Command::ShowPlayerMenu);
    visit.choose("Rename");
    visit.type_in("anna");
    hear(visit.online.session_mut(), NOW, ServerMessage::Identity(identity("anna")));
    visit.answer(Request::Rename(name("anna")), Ok(Reply::Ok));
    let renamed =
        |it: &Output| matches!(it, Output::Named(new, Naming::Renamed) if &**new == "anna");
    assert_eq!(visit.online.name(), Some(&name("anna")));
    assert!(visit.outputs().iter().any(renamed));

    visit.command(Command::ShowPlayerMenu);
    visit.choose("Use this name on another device");
    let Panel::Code(CodeView { code, link: Some(link), .. }) = visit.panel() else { panic!() };
    assert_eq!(code, NameCode { name: name("anna"), token: TOKEN });
    assert_eq!(Command::from_answer(&Prompt::Code(None), &link), Ok(Command::EnterCode(code)));

    visit.command(Command::ShowPlayerMenu);
    visit.choose("Switch player");
    visit.type_in("bo");
    assert!(matches!(visit.outputs().last(), Some(Output::Named(_, Naming::Switched))));
    assert_eq!(visit.online.session().who(), &Who::Person(name("bo")));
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
    let Panel::Code(CodeView { link: Some(link), .. }) = visit.panel() else { panic!() };
    assert_eq!(link.parse(), Ok(NameCode { name: name("bo"), token }));

    let mut visit = host();
    visit.choose("People");
    let cy = Person {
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
    let mut visit = Visit::welcomed(welcome_for("ann"));
    requests(visit.online.session_mut(), NOW);
    for line in ["heard", "refused", "lost", "lost too"] {
        visit.command(Command::Chat(Line::lossy(line)));
    }
    let session = visit.online.session_mut();
    let (ids, _) = requests(session, NOW);
    answer(session, NOW, ids[1], Err(Refusal::ChatTooFast));
    answer(session, NOW, ids[0], Ok(Reply::Ok));
    session.disconnected(NOW, "lost".to_owned());
    let draft = visit.outputs().into_iter().fold(String::new(), |draft, output| match output {
        Output::ChatUnsent(line) => format!("{line},{draft}"),
        _ => draft,
    });
    assert_eq!(draft, "refused,lost,lost too,");
}

#[test]
fn a_game_against_bots_is_locked_and_unlisted() {
    let mut visit = Visit::welcomed(welcome_for("ann"));
    visit.command(Command::PlayBots { level: Level::EASY, is_battle: false });
    let request = visit.online.session().join_request().unwrap();
    assert!(request.is_unlisted && request.password.is_some());
}

#[test]
fn a_locked_room_and_an_unlisted_match_are_said_to_be_so() {
    let mut visit = Visit::welcomed(welcome_for("ann"));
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
    };
    visit.answer(
        Request::ListRooms { offset: 0 },
        Ok(Reply::Rooms(RoomList { total: 1, people: 2, rooms: vec![room] })),
    );
    visit.outputs();
    let PageView::Lobby(lobby) = visit.online.page_view(visit.cx) else { panic!() };
    let row = lobby.rows.last().unwrap();
    assert!(row.is_locked && row.details.starts_with("locked") && row.verb == "enter password");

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
    visit.command(Command::ShowRecords(RecordsTab::History));
    visit.answer(
        Request::ListMatches { offset: 0 },
        Ok(Reply::Matches(Rows { offset: 0, total: 1, rows: vec![row] })),
    );
    visit.outputs();
    let row = &visit.online.records_view(RecordsTab::History).rows[0];
    assert_eq!((&*row.label, &*row.details.join(", ")), ("ann beat bo 2-1", "rated, unlisted"));
}
