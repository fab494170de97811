//! Who owns which name: tokens, renaming, freeing and recovery.

use std::net::IpAddr;

use super::*;
use crate::people::MAX_DEVICES;

/// Bo has beaten Ann in a rated match. Gives Bo.
fn with_a_winner(database: &Connection) -> (PlayerId, SecretHash) {
    let [ann, bo] = ["ann", "bo"].map(|name| register(database, name));
    record::add(database, &record(1, Some([ann.0, bo.0]), 1), 9).unwrap();
    bo
}

fn recovers(database: &Connection, code: SecretHash, unix_seconds: u64) -> Option<PlayerId> {
    players::with_recovery(database, code, unix_seconds).unwrap()
}

#[test]
fn a_name_belongs_to_its_token_until_the_host_frees_it() {
    let (folder, database) = open();
    let (ann, own) = register(&database, "ann");
    for asked in ["ANN", "someone else"] {
        let found = find(&database, own, asked);
        assert_eq!((found.id, found.name, found.is_taken), (ann, Some(name("ann")), false));
    }
    for asked in ["ann", "Ann", "ann\u{200b}"] {
        let found = find(&database, token(0), asked);
        assert!(found.id != ann && found.name.is_none() && found.is_taken);
        assert!(!players::take_name(&database, found.id, token(0), &name(asked)).unwrap());
    }

    free_name(folder.path(), &name("Ann")).unwrap();
    let found = find(&database, own, "ann");
    assert_eq!((found.name, found.is_taken, found.former_owners), (None, false, vec![ann]));
    assert_ne!(found.id, ann, "the token is another player from now on");
    assert!(!players::take_name(&database, ann, own, &name("ann")).unwrap());
    assert!(free_name(folder.path(), &name("ann")).is_err());
}

#[test]
fn the_next_owner_of_a_freed_name_starts_afresh_and_its_matches_stay() {
    let (folder, database) = open();
    let (first, _) = with_a_winner(&database);
    free_name(folder.path(), &name("bo")).unwrap();
    let (second, own) = register(&database, "bo");
    assert_eq!(
        (owner(&database, "bo"), find(&database, own, "bo").former_owners),
        (Some(second), vec![first])
    );
    assert_eq!(ladder(&database), ["ann 1338 0-1"]);
    assert_eq!(all_matches(&database)[0].result.winner, Some(name("bo")));
}

#[test]
fn no_token_or_code_is_in_the_file() {
    let (folder, database) = open();
    let (own, device, code) = (Token(rand::random()), Token(rand::random()), Token(rand::random()));
    let id = find(&database, own.into(), "ann").id;
    assert!(players::take_name(&database, id, own.into(), &name("ann")).unwrap());
    let address = IpAddr::from([192, 0, 2, 1]).into();
    players::note_visit(&database, id, device.into(), address).unwrap();
    assert!(players::set_recovery(&database, id, code.into(), 9).unwrap());
    drop(database);
    let file = std::fs::read(path(folder.path())).unwrap();
    let has = |bytes: &[u8]| file.windows(bytes.len()).any(|part| part == bytes);
    for secret in [own, device, code] {
        assert!(has(&SecretHash::from(secret).0) && !has(&secret.0));
    }
}

#[test]
fn a_guest_keeps_their_id_and_their_matches_on_taking_a_name() {
    let (_folder, database) = open();
    let guest = find(&database, token(1), "bo").id;
    assert_eq!(find(&database, token(1), "another").id, guest);
    let played = Record { players: vec![Some(PlayerId(901)), Some(guest)], ..record(1, None, 1) };
    record::add(&database, &played, 9).unwrap();
    assert!(players::take_name(&database, guest, token(1), &name("Bob")).unwrap());
    assert_eq!((find(&database, token(1), "bo").id, owner(&database, "bob")), (guest, Some(guest)));
    assert_eq!(all_matches(&database)[0].result.winner, Some(name("Bob")));
}

#[test]
fn a_new_name_keeps_the_rating_shows_in_the_history_and_frees_the_old_one() {
    let (_folder, database) = open();
    let (bo, own) = with_a_winner(&database);
    let rename = |token, to| players::take_name(&database, bo, token, &name(to)).unwrap();
    assert!(!rename(own, "ANN") && !rename(token(0), "stolen"));
    assert!(rename(own, "BO") && rename(own, "Bob"));

    assert_eq!((owner(&database, "bob"), owner(&database, "bo")), (Some(bo), None));
    assert_eq!(find(&database, own, "bo").name, Some(name("Bob")));
    assert!(find(&database, register(&database, "bo").1, "bo").former_owners.is_empty());
    assert_eq!(ladder(&database), ["Bob 1662 1-0", "ann 1338 0-1"]);
    let row = all_matches(&database).remove(0);
    assert_eq!((row.result.winner, &*row.result.players[1].name), (Some(name("Bob")), "Bob"));
    assert_eq!(queries::wins(&database, 0, 9).unwrap(), [(name("Bob"), 1)]);
}

#[test]
fn a_recovery_code_works_once_and_the_lost_token_is_then_another_player() {
    let (_folder, database) = open();
    let ((bo, lost), code, new) = (with_a_winner(&database), token(1), token(2));
    players::set_recovery(&database, bo, code, 100).unwrap();
    assert_eq!(find(&database, lost, "bo").id, bo, "until it is used");
    assert_eq!([code, token(3)].map(|code| recovers(&database, code, 0)), [Some(bo), None]);

    assert!(players::recover(&database, code, new).unwrap());
    assert!(!players::recover(&database, code, token(4)).unwrap());
    assert_eq!((recovers(&database, code, 0), find(&database, new, "bo").id), (None, bo));
    assert_eq!(ladder(&database)[0], "bo 1662 1-0");
    let found = find(&database, lost, "bo");
    assert!(found.id != bo && found.is_taken);
    assert!(!players::take_name(&database, bo, lost, &name("mine again")).unwrap());
}

#[test]
fn a_recovery_code_ends_with_its_time_with_a_newer_code_and_with_the_name() {
    let (folder, database) = open();
    let (ann, _) = register(&database, "ann");
    players::set_recovery(&database, ann, token(1), 100).unwrap();
    assert_eq!([99, 100].map(|now| recovers(&database, token(1), now)), [Some(ann), None]);
    players::set_recovery(&database, ann, token(2), 100).unwrap();
    assert_eq!([1, 2].map(|code| recovers(&database, token(code), 0)), [None, Some(ann)]);
    free_name(folder.path(), &name("ann")).unwrap();
    assert_eq!(recovers(&database, token(2), 0), None);
}

#[test]
fn a_players_latest_devices_and_last_address_are_kept() {
    let (_folder, database) = open();
    let (ann, _) = register(&database, "ann");
    let address = |host| Address::from(IpAddr::from([192, 0, 2, host]));
    let last = MAX_DEVICES as u8;
    for device in (0..=last).chain([last]) {
        players::note_visit(&database, ann, token(device), address(device)).unwrap();
    }
    let Owner { devices, address: from, .. } =
        players::owner_of(&database, &name("ann")).unwrap().unwrap();
    assert_eq!((devices.len(), from), (MAX_DEVICES, Some(address(last))));
    assert!((1..=last).all(|device| devices.contains(&token(device))));
    let knows = |(device, host)| {
        players::knows_visit(&database, ann, token(device), address(host)).unwrap()
    };
    assert_eq!([(1, last), (0, last), (1, 1)].map(knows), [true, false, false]);
    players::note_visit(&database, PlayerId(901), token(1), address(1)).unwrap();
    let of_guest = database.prepare("SELECT 1 FROM devices WHERE player = 901").unwrap().exists([]);
    assert_eq!(of_guest, Ok(false));
}

#[test]
fn a_forgotten_players_id_goes_to_nobody_else_and_their_match_is_stored_unrated() {
    let (_folder, database) = open();
    let players = ["ann", "bo"].map(|name| register(&database, name).0);
    players::forget(&database, players[1]).unwrap();
    assert_ne!(register(&database, "bo").0, players[1]);
    assert_eq!(record::add(&database, &record(1, Some(players), 1), 9).unwrap(), None);
    assert!(!all_matches(&database)[0].rated);
}

#[test]
fn a_player_with_a_rated_match_is_never_forgotten() {
    let (_folder, database) = open();
    let (bo, _) = with_a_winner(&database);
    players::forget(&database, bo).unwrap();
    assert_eq!(owner(&database, "bo"), Some(bo));
}
