//! Which secrets go to which key, and who the client is.

use minoduel_shared::protocol::{Name, ServerKey, Token, Welcome};

use super::*;
use crate::name_code::NameCode;

const NOW: Time = Time::ZERO;
const OTHER: Token = Token([2; 16]);

fn ann() -> Login {
    Login::new(Who::Person(name("ann")))
}

fn sesame() -> Option<Line> {
    Some(Line::lossy("sesame"))
}

/// Shakes hands with this key and answers the query. Gives the query, and the hello if there is one.
fn log_in(session: &mut Session, key: u8, secrets: Secrets) -> (SecretsQuery, Option<Hello>) {
    events(session);
    shake_hands(session, NOW, key);
    assert_eq!(session.take_messages(NOW), [], "nothing is said before the hello");
    let Some(Event::SecretsNeeded(query)) = events(session).pop() else { panic!() };
    session.give_secrets(&query, secrets);
    (query, hello(session, NOW))
}

fn welcomed(login: Login, secrets: Secrets) -> Session {
    let mut session = Session::new(NOW, login, None);
    log_in(&mut session, 1, secrets);
    welcome(&mut session, NOW, welcome_for("ann"));
    session
}

/// The name that the token is to be stored under, and the one that this replaces.
fn stored(events: &[Event]) -> Vec<(Name, Option<Name>)> {
    let names = |event: &Event| match event {
        Event::SecretsAccepted(it) => Some((it.player.clone()?.name, it.former_name.clone())),
        _ => None,
    };
    events.iter().filter_map(names).collect()
}

/// Whether the key is to be trusted, each time that something is given to be stored.
fn trusted(session: &mut Session) -> Vec<bool> {
    let is_trusted = |event| match event {
        Event::SecretsAccepted(it) => Some(it.is_trusted),
        _ => None,
    };
    events(session).into_iter().filter_map(is_trusted).collect()
}

#[test]
fn what_is_stored_is_asked_for_once_and_goes_only_to_its_own_key() {
    let secrets = Secrets { password: sesame(), host_key: Some(TOKEN), ..Secrets::new(TOKEN) };
    let mut session = Session::new(NOW, ann(), None);
    let (first, said) = log_in(&mut session, 1, secrets.clone());
    assert_eq!((first.key, &first.owner), (ServerKey([1; 32]), &Some(name("ann"))));
    assert_eq!(said.as_ref().map(|it| (it.token, it.password.clone())), Some((TOKEN, sesame())));
    session.retry(NOW);
    shake_hands(&mut session, NOW, 1);
    assert_eq!(hello(&mut session, NOW), said);

    // This one has copied the first one's id, and the disk is slow.
    session.retry(NOW);
    shake_hands(&mut session, NOW, 2);
    session.give_secrets(&first, secrets);
    assert_eq!(session.take_messages(NOW), []);
    let (_, said) = log_in(&mut session, 2, Secrets::new(OTHER));
    assert_eq!(said, Some(Hello::new(ann().who, OTHER)));
}

#[test]
fn no_secret_goes_to_a_changed_key_until_the_person_accepts_it() {
    let locked = JoinRequest { password: sesame(), ..den() };
    let cases = [
        (Login { password: sesame(), ..ann() }, None),
        (Login { host_key: Some(OTHER), ..ann() }, None),
        (Login { code: Some(OTHER), ..ann() }, None),
        (ann(), Some(locked)),
    ];
    let new_key = Secrets { is_new_key: true, ..Secrets::new(TOKEN) };
    for (login, request) in cases {
        let mut session = Session::new(NOW, login.clone(), request.clone());
        assert_eq!(log_in(&mut session, 1, new_key.clone()).1, None);
        assert_eq!(events(&mut session).last(), Some(&Event::KeyChanged));
        assert!(
            matches!(session.status(), Status::Failed(why) if why.contains("--accept-new-key"))
        );
        session.accept_key(NOW);
        shake_hands(&mut session, NOW, 1);
        assert!(hello(&mut session, NOW).is_some());

        // The flag accepts one key, and not whichever comes later.
        let mut session = Session::new(NOW, Login { accepts_new_key: true, ..login }, request);
        assert!(log_in(&mut session, 1, new_key.clone()).1.is_some());
        session.retry(NOW);
        assert_eq!(log_in(&mut session, 2, Secrets::new(OTHER)).1, None);
    }
    let mut plain = Session::new(NOW, ann(), Some(den()));
    assert!(log_in(&mut plain, 1, new_key).1.is_some());
}

#[test]
fn a_changed_key_gets_no_password_by_letting_the_person_in_first() {
    let visiting = || {
        let mut session = welcomed(ann(), Secrets { is_new_key: true, ..Secrets::new(TOKEN) });
        assert_eq!(trusted(&mut session), [false]);
        session
    };
    let mut session = visiting();
    hear(&mut session, NOW, ServerMessage::Closed(Refusal::ServerPassword));
    assert_eq!(events(&mut session).last(), Some(&Event::KeyChanged), "before it is typed");
    session.set_password(NOW, Line::lossy("sesame"));
    shake_hands(&mut session, NOW, 1);
    assert_eq!(session.take_messages(NOW), []);
    assert_eq!(events(&mut session).last(), Some(&Event::KeyChanged));

    let (mut session, locked) = (visiting(), JoinRequest { password: sesame(), ..den() });
    session.request(Request::Enter(locked.clone()));
    assert_eq!(session.take_messages(NOW), []);
    assert_eq!(events(&mut session).last(), Some(&Event::KeyChanged));
    session.accept_key(NOW);
    shake_hands(&mut session, NOW, 1);
    assert!(hello(&mut session, NOW).is_some());
    welcome(&mut session, NOW, welcome_for("ann"));
    expect(&mut session, NOW, Request::Enter(locked));
    assert_eq!(trusted(&mut session), [true]);
}

#[test]
fn only_what_the_server_has_taken_is_stored_and_only_once() {
    let login = Login { password: sesame(), host_key: Some(OTHER), ..ann() };
    let mut session = welcomed(login, Secrets::new(TOKEN));
    let accepted = Accepted {
        key: ServerKey([1; 32]),
        is_trusted: true,
        player: Some(NameCode { name: name("ann"), token: TOKEN }),
        former_name: None,
        password: sesame(),
        host_key: None,
    };
    let told = events(&mut session);
    assert!(
        told.contains(&Event::SecretsAccepted(Box::new(accepted)))
            && told.contains(&Event::WrongHostKey)
    );
    reconnect(&mut session, 1);
    assert_eq!(stored(&events(&mut session)), []);
}

#[test]
fn no_name_is_taken_with_a_token_that_could_not_be_saved() {
    let secrets =
        Secrets { unsaved: Some("full".to_owned()), client: OTHER, ..Secrets::new(TOKEN) };
    let mut session = Session::new(NOW, ann(), None);
    let said = log_in(&mut session, 1, secrets).1.unwrap();
    assert_eq!((said.who, said.token), (Who::Guest(name("ann")), OTHER));
    assert_eq!(events(&mut session), [Event::TokenUnsaved("full".to_owned())]);
}

#[test]
fn a_rename_shows_in_the_room_and_moves_the_stored_token() {
    let mut session = welcomed(ann(), Secrets::new(TOKEN));
    session.request(Request::Enter(den()));
    let_in(&mut session, NOW, &["ann"]);
    events(&mut session);
    session.rename(name("anna"));
    let asked = expect(&mut session, NOW, Request::Rename(name("anna")));
    hear(&mut session, NOW, ServerMessage::Identity(identity("anna")));
    answer(&mut session, NOW, asked, Ok(Reply::Ok));
    let told = events(&mut session);
    assert_eq!(stored(&told), [(name("anna"), Some(name("ann")))]);
    assert_eq!(told.iter().filter(|&it| *it == Event::Renamed(name("anna"))).count(), 1);
    let room = session.room().unwrap();
    assert_eq!(
        (&*room.me.name, room.my_place(), session.who()),
        ("anna", Some(1), &Who::Person(name("anna")))
    );
}

#[test]
fn a_rename_that_was_made_offline_is_delivered_and_if_refused_leaves_the_old_name() {
    for is_granted in [true, false] {
        let secrets = Secrets { former_name: Some(name("ann")), ..Secrets::new(TOKEN) };
        let mut session = welcomed(Login::new(Who::Person(name("anna"))), secrets);
        let now = reconnect(&mut session, 1);
        let asked = expect(&mut session, now, Request::Rename(name("anna")));
        events(&mut session);
        if is_granted {
            hear(&mut session, now, ServerMessage::Identity(identity("anna")));
            assert_eq!(stored(&events(&mut session)), [(name("anna"), Some(name("ann")))]);
        } else {
            answer(&mut session, now, asked, Err(Refusal::NameTaken(name("anna"))));
            let told = events(&mut session);
            assert!(told.contains(&Event::KnownAs(name("ann"))) && stored(&told).is_empty());
        }
        let now = reconnect(&mut session, 3);
        assert_eq!(requests(&mut session, now).1, []);
    }
}

#[test]
fn a_rename_on_another_device_is_followed_and_not_undone() {
    let mut session = Session::new(NOW, ann(), None);
    log_in(&mut session, 1, Secrets::new(TOKEN));
    welcome(&mut session, NOW, welcome_for("zoe"));
    assert!(events(&mut session).contains(&Event::KnownAs(name("zoe"))));
    assert_eq!(requests(&mut session, NOW).1, []);
    assert_eq!(session.name(), Some(&name("zoe")));
}

#[test]
fn switching_player_leaves_on_the_old_socket_and_asks_for_the_other_token() {
    let mut session = welcomed(ann(), Secrets::new(TOKEN));
    session.request(Request::Enter(den()));
    let_in(&mut session, NOW, &["ann"]);
    let socket = session.socket();
    session.switch_player(NOW, name("bo"));
    expect(&mut session, NOW, Request::Leave);
    assert!(session.wants_socket() && session.socket() != socket);
    let (query, said) = log_in(&mut session, 1, Secrets::new(OTHER));
    assert_eq!((query.owner, said.unwrap().token), (Some(name("bo")), OTHER));
}

#[test]
fn a_code_is_sent_once_with_a_new_token_and_a_wrong_one_changes_nothing() {
    let (code, fresh) = (NameCode { name: name("bo"), token: OTHER }, Token([3; 16]));
    for is_right in [true, false] {
        let mut session = welcomed(ann(), Secrets::new(TOKEN));
        session.enter_code(NOW, code.clone());
        let (query, said) = log_in(&mut session, 1, Secrets::new(fresh));
        assert_eq!(
            (query.owner, said.map(|it| (it.token, it.code))),
            (None, Some((fresh, Some(OTHER))))
        );
        if is_right {
            welcome(&mut session, NOW, Welcome { token: OTHER, ..welcome_for("bob") });
            let told = events(&mut session);
            assert_eq!(
                (stored(&told), told.last()),
                (vec![(name("bob"), None)], Some(&Event::CodeAccepted))
            );
            session.retry(NOW);
            shake_hands(&mut session, NOW, 1);
            assert_eq!(hello(&mut session, NOW).map(|it| (it.token, it.code)), Some((OTHER, None)));
        } else {
            hear(&mut session, NOW, ServerMessage::Closed(Refusal::WrongCode));
            assert_eq!(events(&mut session), [Event::CodeRefused]);
            assert_eq!(
                log_in(&mut session, 1, Secrets::new(TOKEN)).1,
                Some(Hello::new(ann().who, TOKEN))
            );
        }
    }
}
