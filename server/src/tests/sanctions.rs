//! Whom a kick, a mute or a ban reaches, and whom it must not.

use super::*;

const HOUR: Duration = Duration::from_secs(3600);

async fn people(host: &mut Client) -> Vec<Person> {
    match host.ask(Request::Host(HostAction::ListPeople)).await {
        Ok(Reply::People(people)) => people,
        other => panic!("the answer is {other:?}"),
    }
}

#[tokio::test]
async fn a_ban_reaches_a_player_who_is_away_on_each_of_their_devices_and_outlasts_a_restart() {
    for who in [Who::Person(name("troll")), Who::Guest(name("troll"))] {
        let mut server = TestServer::new("");
        let troll = || Hello::new(who.clone(), token(1));
        for device in [11, 12] {
            assert_eq!(server.refusal(device, on_device(device, troll())).await, None);
        }
        if matches!(who, Who::Person(_)) {
            server = server.restart();
        }
        server.host().await.done(impose(Sanction::Ban, "TROLL")).await;
        assert_eq!(server.refusal(3, on_device(13, troll())).await, Some(Refusal::Banned));

        let server = server.restart();
        let renamed = Hello { who: Who::Person(name("angel")), ..on_device(13, troll()) };
        assert_eq!(server.refusal(3, renamed).await, Some(Refusal::Banned));
        for device in [11, 12, 13] {
            let hello = on_device(device, person("angel", 2));
            assert_eq!(server.refusal(3, hello).await, Some(Refusal::KeptOut), "{who:?} {device}");
        }
        assert!(
            server.connect_from(3, person("angel", 3)).await.unwrap().welcome.identity.owns_name
        );
        server.host().await.done(lift(Sanction::Ban, "troll")).await;
        assert_eq!(server.restart().refusal(12, troll()).await, None);
    }
}

#[tokio::test]
async fn a_ban_keeps_only_new_players_from_its_address_and_only_for_twelve_hours() {
    let server = TestServer::new("");
    server.connect(person("known", 2)).await.hang_up();
    let server = server.restart();
    let guest = || Hello::new(Who::Guest(name("guest")), token(3));
    let (here, troll) = (server.connect(guest()).await, server.connect(person("troll", 1)).await);
    let imposed =
        Done::Imposed { sanction: Sanction::Ban, name: name("troll"), covers_address: true };
    assert_eq!(server.host().await.done(impose(Sanction::Ban, "troll")).await, imposed);
    assert_eq!([&troll, &here].map(|it| it.outbox.closed()), [Some(Refusal::Banned), None]);
    here.hang_up();

    for (host, hello) in [(1, person("known", 2)), (1, guest()), (2, person("elsewhere", 4))] {
        assert_eq!(server.refusal(host, hello).await, None);
    }
    server.clock.skip(12 * HOUR - SECOND);
    assert_eq!(server.refusal(1, person("new", 5)).await, Some(Refusal::KeptOut));
    server.clock.skip(SECOND);
    assert_eq!(server.refusal(1, person("new", 5)).await, None);
    assert_eq!(server.refusal(1, person("troll", 1)).await, Some(Refusal::Banned));
}

#[tokio::test]
async fn the_host_is_told_of_someone_who_is_kept_out_and_can_let_that_one_in() {
    let server = TestServer::new("");
    server.connect(person("troll", 1)).await.hang_up();
    let mut host = server.host().await;
    host.done(impose(Sanction::Ban, "troll")).await;
    for _ in 0..2 {
        assert_eq!(server.refusal(1, person("ann", 2)).await, Some(Refusal::KeptOut));
    }
    let notice = Notice::KeptOut { name: name("ann"), banned: name("troll") };
    assert_eq!(host.listen(), [ServerMessage::Notice(notice)]);
    let listed =
        people(&mut host).await.into_iter().map(|it| (it.name, it.sanctions, it.kept_out_by));
    assert_eq!(
        listed.collect::<Vec<_>>(),
        [(name("troll"), vec![Sanction::Ban], None), (name("ann"), vec![], Some(name("troll")))]
    );

    assert_eq!(host.done(lift(Sanction::Ban, "ann")).await, Done::LetIn(name("ann")));
    let server = server.restart();
    for (hello, refusal) in [
        (person("ann", 2), None),
        (person("bo", 3), Some(Refusal::KeptOut)),
        (person("troll", 1), Some(Refusal::Banned)),
    ] {
        assert_eq!(server.refusal(1, hello).await, refusal);
    }
}

#[tokio::test]
async fn a_ban_takes_an_absent_players_seat_and_place_and_passes_their_role_on() {
    let server = TestServer::new("");
    let (mut troll, mut ann) =
        (server.connect(person("troll", 1)).await, server.connect(person("ann", 2)).await);
    troll.done(create_cup()).await;
    for client in [&mut troll, &mut ann] {
        client.done(sign_up()).await;
        client.enter(room("den")).await.unwrap();
    }
    troll.hang_up();
    server.host().await.done(impose(Sanction::Ban, "troll")).await;
    assert_eq!(server.state.lobby.list(server.clock.tick()).rooms[0].players, [name("ann")]);
    let (cup, role) = ann.cup().await;
    assert_eq!((entrants(&cup), role.is_organiser), (vec!["ann"], true));
}

#[tokio::test]
async fn a_kick_lasts_five_minutes_under_any_name_and_a_ban_can_follow_it() {
    let server = TestServer::new("");
    let (pest, mut host) = (server.connect(person("pest", 1)).await, server.host().await);
    host.done(impose(Sanction::Kick, "pest")).await;
    assert_eq!(pest.outbox.closed(), Some(Refusal::Kicked(300)));
    pest.hang_up();
    let disguised = || on_device(1, person("angel", 2));
    assert_eq!(server.refusal(2, disguised()).await, Some(Refusal::Kicked(300)));
    assert_eq!(server.refusal(1, person("neighbour", 3)).await, None);

    server.clock.skip(KICK_TIME);
    assert_eq!(server.refusal(1, person("pest", 1)).await, None);
    host.done(impose(Sanction::Kick, "pest")).await;
    host.done(impose(Sanction::Ban, "pest")).await;
    server.clock.skip(KICK_TIME);
    assert_eq!(server.refusal(2, disguised()).await, Some(Refusal::KeptOut));
}

#[tokio::test]
async fn a_mute_stops_every_way_to_put_words_before_others_until_it_is_lifted() {
    let server = TestServer::new("");
    let (mut troll, mut host) = (server.connect(person("troll", 1)).await, server.host().await);
    let mut ann = server.connect(person("ann", 2)).await;
    troll.done(create_cup()).await;
    host.done(impose(Sanction::Mute, "troll")).await;
    assert_eq!(troll.listen(), [ServerMessage::Notice(Notice::Muted)]);

    troll.enter(room("rude")).await.unwrap();
    assert_eq!(&*server.state.lobby.list(server.clock.tick()).rooms[0].name, "room-1");
    let speech: [Request; 5] = [
        RoomRequest::Chat(Line::lossy("rude")).into(),
        Request::Rename(name("ruder")),
        TournamentRequest::create(name("rude"), RoomSetup::default()).into(),
        organise(OrganiserAction::Add(name("rude"))).into(),
        // She would be told the tournament's name.
        organise(OrganiserAction::Add(name("ann"))).into(),
    ];
    for request in speech.clone() {
        assert_eq!(troll.ask(request.clone()).await, Err(Refusal::Muted), "{request:?}");
    }
    let disguised = server.connect(on_device(1, person("rude", 3))).await;
    assert_eq!(
        (disguised.name(), &disguised.welcome.identity.guest),
        ("guest-2", &Some(GuestReason::Muted))
    );
    disguised.hang_up();
    for (client, total) in [(&mut ann, 0), (&mut host, 1)] {
        let list = client.ask(TournamentRequest::List { offset: 0 }).await;
        assert!(matches!(list, Ok(Reply::Tournaments(page)) if page.total == total));
    }
    let muted: Vec<_> =
        people(&mut host).await.into_iter().filter(|it| !it.sanctions.is_empty()).collect();
    assert!(matches!(&muted[..], [Person { is_here: true, name, .. }] if &**name == "troll"));

    host.done(lift(Sanction::Mute, "troll")).await;
    for request in speech {
        assert!(troll.ask(request).await.is_ok());
    }
}

#[tokio::test]
async fn a_sanction_on_a_name_that_nobody_has_is_for_whoever_takes_it() {
    let server = TestServer::new("");
    let mut host = server.host().await;
    assert_eq!(
        host.ask(impose(Sanction::Kick, "rude")).await,
        Err(Refusal::NoSuchPerson(name("rude")))
    );
    assert_eq!(
        host.done(impose(Sanction::Ban, "rude")).await,
        Done::ImposedOnName(Sanction::Ban, name("rude"))
    );
    assert_eq!(server.refusal(1, person("RUDE", 1)).await, Some(Refusal::Banned));
    let renamed =
        server.connect(person("polite", 1)).await.ask(Request::Rename(name("rude"))).await;
    assert_eq!(renamed, Err(Refusal::NameTaken(name("rude"))));
    let lifted = host.ask(lift(Sanction::Ban, "polite")).await;
    assert_eq!(lifted, Err(Refusal::NotSanctioned(name("polite"), Sanction::Ban)));
}

#[tokio::test]
async fn a_mute_on_a_name_reaches_the_device_of_whoever_takes_it() {
    let server = TestServer::new("");
    let mut host = server.host().await;
    host.done(impose(Sanction::Mute, "rude")).await;
    server.connect(person("rude", 1)).await.hang_up();
    let disguise = || on_device(1, person("ruder", 2));
    let disguised = server.connect(disguise()).await;
    assert_eq!(disguised.welcome.identity.guest, Some(GuestReason::Muted));
    disguised.hang_up();
    host.done(lift(Sanction::Mute, "rude")).await;
    assert_eq!(server.connect(disguise()).await.name(), "ruder");
}

#[tokio::test]
async fn a_name_that_was_given_up_means_its_last_holder_until_someone_else_has_it() {
    let server = TestServer::new("");
    let (mut mal, mut host) = (server.connect(person("mal", 1)).await, server.host().await);
    for new in ["bob", "rob", "saint"] {
        mal.ask(Request::Rename(name(new))).await.unwrap();
    }
    let _newcomer = server.connect(person("bob", 2)).await;
    let muted =
        |on| Done::Imposed { sanction: Sanction::Mute, name: name(on), covers_address: false };
    assert_eq!(host.done(impose(Sanction::Mute, "bob")).await, muted("bob"));
    assert_eq!(host.done(impose(Sanction::Mute, "rob")).await, muted("saint"));
    host.done(impose(Sanction::Ban, "mal")).await;
    assert_eq!(mal.outbox.closed(), Some(Refusal::Banned));
    assert_eq!(
        host.done(lift(Sanction::Ban, "mal")).await,
        Done::Lifted(Sanction::Ban, name("saint"))
    );
}

#[tokio::test]
async fn guests_who_share_a_name_are_listed_apart_and_sanctioned_one_at_a_time() {
    let server = TestServer::new("");
    let (ann, mut host) = (server.connect(person("ann", 1)).await, server.host().await);
    let bot = |device, byte| on_device(device, Hello::new(Who::Bot(name("bot")), token(byte)));
    let bots = [server.connect(bot(1, 11)).await, server.connect(bot(2, 12)).await];
    let refused = host.ask(impose(Sanction::Ban, "bot")).await;
    assert_eq!(refused, Err(Refusal::SeveralCalled(name("bot"))));

    let numbered = bots.each_ref().map(|it| format!("bot-{}", 1000 + it.id().0 % 9000));
    let listed: Vec<_> = people(&mut host).await.iter().map(|it| it.name.to_string()).collect();
    assert!(listed.len() == 3 && numbered.iter().all(|it| listed.contains(it)), "{listed:?}");
    host.done(impose(Sanction::Ban, &numbered[1])).await;
    let closed = [&ann, &bots[0], &bots[1]].map(|it| it.outbox.closed());
    assert_eq!(closed, [None, None, Some(Refusal::Banned)]);
    host.done(lift(Sanction::Ban, &numbered[1])).await;
    assert_eq!(server.refusal(1, bot(2, 12)).await, None);
}
