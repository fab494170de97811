//! Whom a hello is taken for, and what becomes of a name.

use super::*;

fn with_code(code: Token, hello: Hello) -> Hello {
    Hello { code: Some(code), ..hello }
}

async fn recovery_code(server: &TestServer, of: &str) -> Token {
    match server.host().await.ask(Request::Host(HostAction::Recover(name(of)))).await {
        Ok(Reply::RecoveryCode(_, code)) => code,
        other => panic!("the answer is {other:?}"),
    }
}

/// Ann organises the cup, and is in it.
async fn organiser(server: &TestServer) -> Client {
    let mut ann = server.connect(person("ann", 1)).await;
    ann.done(create_cup()).await;
    ann.done(sign_up()).await;
    ann
}

#[tokio::test]
async fn the_first_token_owns_a_name_and_any_other_is_a_guest_under_a_variant() {
    let server = TestServer::new("");
    let ann = server.connect(person("ann", 1)).await;
    let owner = Identity { id: ann.id(), name: Some(name("ann")), owns_name: true, guest: None };
    assert_eq!((&ann.welcome.identity, ann.welcome.token), (&owner, token(1)));
    assert_eq!(server.connect(person("someone else", 1)).await.welcome.identity, owner);

    let others = [Who::Person(name("ANN")), Who::Guest(name("ann")), Who::Bot(name("ann"))];
    for ((who, byte), variant) in others.into_iter().zip(2..).zip(["ANN-2", "ann-3", "ann-4"]) {
        let guest = server.connect(Hello::new(who.clone(), token(byte))).await;
        let identity = guest.welcome.identity.clone();
        assert_eq!((guest.name(), identity.owns_name), (variant, false));
        assert!(
            identity.id != owner.id
                && identity.guest == who.name().cloned().map(GuestReason::NameTaken)
        );
        guest.hang_up();
        assert_eq!(server.connect(Hello::new(who, token(byte))).await.welcome.identity, identity);
    }
    assert_eq!(server.restart().connect(person("ann", 1)).await.welcome.identity, owner);
}

#[tokio::test]
async fn a_guest_takes_no_name_until_they_rename_and_stays_the_same_player() {
    let server = TestServer::new("");
    let hello = |asked, byte| Hello::new(Who::Guest(name(asked)), token(byte));
    let passing = server.connect(hello("bo", 2)).await;
    assert_eq!((passing.name(), passing.welcome.identity.owns_name), ("bo", false));
    passing.hang_up();
    assert!(server.connect(person("bo", 3)).await.welcome.identity.owns_name);

    let mut guest = server.connect(hello("cy", 4)).await;
    guest.ask(Request::Rename(name("Cyd"))).await.unwrap();
    let owner = Identity { id: guest.id(), name: Some(name("Cyd")), owns_name: true, guest: None };
    assert_eq!(guest.heard, [ServerMessage::Identity(owner.clone())]);
    assert_eq!(server.connect(person("cy", 4)).await.welcome.identity, owner);
}

#[tokio::test]
async fn a_new_name_reaches_each_device_each_room_and_each_tournament_at_once() {
    let server = TestServer::new("");
    let mut laptop = organiser(&server).await;
    let mut phone = server.connect(on_device(2, person("ann", 1))).await;
    phone.enter(room("den")).await.unwrap();
    assert_eq!(laptop.ask(Request::Rename(name("Anna"))).await, Ok(Reply::Ok));

    let renamed = Identity { name: Some(name("Anna")), ..laptop.welcome.identity.clone() };
    for device in [&mut laptop, &mut phone] {
        assert!(device.listen().contains(&ServerMessage::Identity(renamed.clone())));
    }
    assert_eq!(server.state.lobby.list(server.clock.tick()).rooms[0].players, [name("Anna")]);
    let (cup, role) = phone.cup().await;
    assert_eq!((entrants(&cup), &*cup.summary.organiser), (vec!["Anna"], "Anna"));
    assert_eq!((role.entrant, role.is_organiser), (Some(name("Anna")), true));

    let mut next = server.connect(person("ann", 3)).await;
    assert!(next.welcome.identity.owns_name && next.cup().await.1 == TournamentRole::default());
}

#[tokio::test]
async fn a_new_name_is_refused_if_it_is_in_use_to_the_anonymous_and_beyond_the_limit() {
    let server = TestServer::new("");
    server.connect(person("away", 2)).await.hang_up();
    let _guest = server.connect(Hello::new(Who::Guest(name("guest")), token(3))).await;
    let (mut ann, rename) =
        (server.connect(person("ann", 1)).await, |to| Request::Rename(name(to)));
    for taken in ["AWAY", "guest"] {
        assert_eq!(ann.ask(rename(taken)).await, Err(Refusal::NameTaken(name(taken))));
    }
    for free in ["ANN", "a", "b"] {
        assert_eq!(ann.ask(rename(free)).await, Ok(Reply::Ok));
    }
    assert_eq!(ann.ask(rename("c")).await, Err(Refusal::TooManyRequests(1)));
    server.clock.skip(SECOND);
    assert_eq!(ann.ask(rename("c")).await, Ok(Reply::Ok));
    assert_eq!(server.host().await.ask(rename("d")).await, Err(Refusal::Anonymous));
}

#[tokio::test]
async fn a_names_code_brings_the_player_and_their_roles_to_another_device() {
    let server = TestServer::new("");
    let laptop = organiser(&server).await;
    let wrong = with_code(token(7), person("ann", 2));
    assert_eq!(server.refusal(1, wrong).await, Some(Refusal::WrongCode));
    let mut phone = server.connect(with_code(token(1), person("ann", 2))).await;
    assert_eq!(
        (&phone.welcome.identity, phone.welcome.token),
        (&laptop.welcome.identity, token(1))
    );
    assert!(phone.cup().await.1.is_organiser && laptop.outbox.closed().is_none());
}

#[tokio::test]
async fn a_recovery_code_gives_everything_back_once_and_leaves_the_lost_token_nothing() {
    let server = TestServer::new("");
    let mut lost = organiser(&server).await;
    lost.enter(room("den")).await.unwrap();
    let (ann, code) = (lost.welcome.identity.clone(), recovery_code(&server, "ANN").await);

    let mut new = server.connect(with_code(code, person("ann", 2))).await;
    assert_eq!((&new.welcome.identity, new.welcome.token), (&ann, token(2)));
    assert_eq!(lost.outbox.closed(), Some(Refusal::Replaced));
    lost.hang_up();
    let (_, role) = new.cup().await;
    assert!(role.is_organiser && role.is_in);
    assert_eq!(
        server.refusal(1, with_code(code, person("ann", 3))).await,
        Some(Refusal::WrongCode)
    );
    let again = server.connect(with_code(code, person("ann", 2))).await;
    assert_eq!(again.id(), ann.id, "for a client that missed its welcome");

    for who in [Who::Viewer, Who::Tv, Who::Guest(name("ann")), Who::Person(name("ann"))] {
        let mut thief = server.connect(Hello::new(who.clone(), token(1))).await;
        let pause = thief.ask(organise(OrganiserAction::Pause)).await;
        assert!(
            thief.id() != ann.id && pause == Err(Refusal::NotOrganiser(name("ann"))),
            "{who:?}"
        );
        if who.name().is_some() {
            assert_ne!(thief.enter(room("den")).await.unwrap().0.id, ann.id);
        }
    }
}

#[tokio::test]
async fn a_recovery_code_is_only_for_an_owned_name_and_lasts_a_day_across_a_restart() {
    let server = TestServer::new("");
    let nobody = server.host().await.ask(Request::Host(HostAction::Recover(name("ann")))).await;
    assert_eq!(nobody, Err(Refusal::NoOwnerOfName(name("ann"))));
    let ann = server.connect(person("ann", 1)).await.id();
    let database = rusqlite::Connection::open(crate::store::path(server.folder.path())).unwrap();
    let age = |hours: u32| {
        let update = "UPDATE players SET recovery_until = recovery_until - ? * 3600";
        assert_eq!(database.execute(update, [hours]), Ok(1));
    };

    let stale = recovery_code(&server, "ann").await;
    age(24);
    assert_eq!(
        server.refusal(1, with_code(stale, person("ann", 2))).await,
        Some(Refusal::WrongCode)
    );
    let code = recovery_code(&server, "ann").await;
    age(23);
    assert_eq!(server.restart().connect(with_code(code, person("ann", 2))).await.id(), ann);
}

#[tokio::test]
async fn a_tournaments_place_follows_a_name_that_the_host_frees() {
    let server = TestServer::new("");
    let mut bo = server.connect(person("bo", 2)).await;
    bo.done(create_cup()).await;
    let mut first = server.connect(person("ann", 1)).await;
    first.done(sign_up()).await;
    first.hang_up();
    crate::store::free_name(server.folder.path(), &name("ann")).unwrap();

    let mut second = server.connect(person("ann", 3)).await;
    server.state.tournaments.advance(server.clock.skip(SECOND));
    let (cup, role) = second.cup().await;
    assert_eq!((entrants(&cup), role.entrant), (vec!["ann"], Some(name("ann"))));
    assert_eq!(server.connect(person("ann", 1)).await.cup().await.1.entrant, None);
}

#[tokio::test]
async fn a_typed_entrant_is_kept_for_the_names_owner_and_can_be_given_to_another() {
    let server = TestServer::new("");
    server.connect(person("bo", 2)).await.hang_up();
    let mut ann = organiser(&server).await;
    for typed in ["BO", "cy"] {
        ann.done(organise(OrganiserAction::Add(name(typed)))).await;
    }
    let mut clients = Vec::new();
    for hello in [person("bo", 3), person("bo", 2), person("cy", 4)] {
        clients.push(server.connect(hello).await);
    }
    let mut places = async || {
        server.state.tournaments.advance(server.clock.skip(SECOND));
        let mut places = Vec::new();
        for client in &mut clients {
            places.push(client.cup().await.1.entrant.map_or(String::new(), |it| it.to_string()));
        }
        places
    };
    assert_eq!(places().await, ["", "bo", "cy"]);
    ann.done(organise(OrganiserAction::GivePlace { from: name("bo"), to: name("bo-2") })).await;
    assert_eq!(places().await, ["bo-2", "", "cy"]);
}

#[tokio::test]
async fn a_passing_guest_does_not_take_a_typed_entrants_place_or_pass_for_the_names_owner() {
    let server = TestServer::new("");
    organiser(&server).await.done(organise(OrganiserAction::Add(name("dee")))).await;
    let watcher = server.connect(Hello::new(Who::Guest(name("dee")), token(2))).await;
    server.state.tournaments.advance(server.clock.skip(SECOND));
    let early = server.connect(person("dee", 3)).await;
    assert_eq!(early.welcome.identity.guest, Some(GuestReason::NameInUse(name("dee"))));
    [watcher, early].into_iter().for_each(Client::hang_up);

    let mut dee = server.connect(person("dee", 3)).await;
    server.state.tournaments.advance(server.clock.skip(SECOND));
    assert_eq!(dee.cup().await.1.entrant, Some(name("dee")));
}

#[tokio::test]
async fn a_recovery_code_is_not_used_up_by_a_hello_that_is_turned_away() {
    let server = TestServer::new("");
    let ann = server.connect(person("ann", 1)).await.id();
    server.host().await.done(impose(Sanction::Kick, "ann")).await;
    let code = recovery_code(&server, "ann").await;
    let early = server.refusal(1, with_code(code, person("ann", 2))).await;
    assert!(matches!(early, Some(Refusal::Kicked(_))), "{early:?}");
    server.clock.skip(KICK_TIME);
    assert_eq!(server.connect(with_code(code, person("ann", 3))).await.id(), ann);
}

#[tokio::test]
async fn a_lost_token_is_not_its_player_again_while_the_store_cannot_be_read() {
    let server = TestServer::new("");
    let ann = organiser(&server).await.id();
    let code = recovery_code(&server, "ann").await;
    server.connect(with_code(code, person("ann", 2))).await.hang_up();
    let database = rusqlite::Connection::open(crate::store::path(server.folder.path())).unwrap();
    database.execute_batch("ALTER TABLE players RENAME TO hidden").unwrap();

    let mut thief = server.connect(person("ann", 1)).await;
    assert!(matches!(thief.welcome.identity.guest, Some(GuestReason::Store(_))));
    assert!(thief.id() != ann && !thief.cup().await.1.is_organiser);
}

#[tokio::test]
async fn someone_who_has_lost_their_token_is_not_signed_up_a_second_time() {
    let server = TestServer::new("");
    let mut ann = organiser(&server).await;
    let mut again = server.connect(person("ann", 2)).await;
    assert_eq!(again.ask(sign_up()).await, Err(Refusal::NamesakeIn(name("ann"))));
    again.ask(Request::Rename(name("anne"))).await.unwrap();
    again.done(sign_up()).await;
    assert_eq!(entrants(&ann.cup().await.0), ["ann", "anne"]);
}
