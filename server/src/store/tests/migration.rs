//! Opening a database: an earlier release's, a later one's, and one that is not ours.

use minoduel_shared::{protocol::channel::PrivateKey, replay::Replay};

use super::*;

/// Ann has beaten Bo in a rated match. The name Cy has had two owners.
const PLAYERS_AND_DUELS: &str = "
    INSERT INTO players (id, name, owned, token_hash, rating, deviation, volatility, wins, losses) VALUES
        (1, 'Ann', 'ann', randomblob(32), 1662, 290, 0.06, 1, 0),
        (2, 'Bo', 'bo', randomblob(32), 1338, 290, 0.06, 0, 1),
        (3, 'Cy', NULL, randomblob(32), 1500, 350, 0.06, 0, 0),
        (4, 'Cy', 'cy', randomblob(32), 1500, 350, 0.06, 0, 0);
    INSERT INTO matches VALUES
        (1, '000000000000000a', 11, 'Bo', 'Ann', 2, 'top_out', 1, 2, 70, 'league', 2, 1),
        (2, '000000000000000b', 12, 'ann', 'Cy', 1, 'forfeit', 1, 0, 71, 'standard*', NULL, NULL),
        (3, '000000000000000c', 13, 'bot', 'Bo', NULL, 'draw', 0, 0, 72, 'standard', NULL, NULL);
    INSERT INTO replays VALUES (2, x'0102');
    UPDATE server SET replay_bytes = 2";

const BATTLES: &str = "
    INSERT INTO matches VALUES
        (4, '000000000000000d', 14, 'Ann', 'Bo', NULL, 'top_out', 2, 1, 73, 'standard', NULL, NULL),
        (5, '000000000000000e', 15, 'bot', 'Ann', NULL, 'forfeit', 1, 0, 74, 'standard', NULL, NULL),
        (6, '000000000000000f', 16, 'Ann', 'Bo', NULL, 'aborted', 0, 0, 75, 'standard', NULL, NULL);
    INSERT INTO battles VALUES (4, 3, 'Ann', 0, 3), (5, 3, 'Blue', 2, 3), (6, 3, NULL, 0, 3);
    INSERT INTO battle_players VALUES
        (4, 0, 'Ann', NULL, 1, 2, 3), (4, 1, 'Bo', NULL, 2, 1, 1), (4, 2, 'bot', NULL, 3, 0, 0),
        (5, 0, 'bot', 'Blue', 1, 1, 0), (5, 1, 'Ann', 'Red', 2, 0, 0), (5, 2, 'Bo', 'Blue', 3, 1, 0),
        (6, 0, 'Ann', NULL, 1, 0, 0), (6, 1, 'Bo', NULL, 1, 0, 0), (6, 2, 'bot', NULL, 1, 0, 0)";

/// A folder as the release with this version of the database left it.
fn of_version(version: usize) -> tempfile::TempDir {
    let steps = [
        [include_str!("../1.sql"), PLAYERS_AND_DUELS],
        [include_str!("../2.sql"), ""],
        [include_str!("../3.sql"), BATTLES],
        [include_str!("../4.sql"), ""],
    ];
    let folder = tempfile::tempdir().unwrap();
    let database = Connection::open(path(folder.path())).unwrap();
    steps[..version].as_flattened().iter().for_each(|sql| database.execute_batch(sql).unwrap());
    database.pragma_update(None, "application_id", i32::from_be_bytes(*b"MDUL")).unwrap();
    database.pragma_update(None, "user_version", version as u32).unwrap();
    folder
}

/// A line for each match, the earliest first.
fn history(database: &Connection) -> Vec<String> {
    let player = |PlayerResult { name, team, place, score, knockouts }: &PlayerResult| {
        let team = team.as_ref().map_or(String::new(), |team| format!(" of {team}"));
        format!("{place}. {name}{team} {score}/{knockouts}")
    };
    let line = |row: MatchRow| {
        assert_eq!(
            (row.result.is_battle, row.result.player_count as usize),
            (row.result.players.len() > 2, row.result.players.len())
        );
        let MatchRow { id, ended, result, rules, .. } = &row;
        let (winner, reason, ticks) = (&result.winner, result.reason, result.ticks);
        let flags =
            [(row.rated, " rated"), (row.has_replay, " replay"), (row.is_unlisted, " unlisted")];
        let flags: String =
            flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| *flag).collect();
        let players = row.result.players.iter().map(player).collect::<Vec<_>>().join(", ");
        let winner = winner.as_deref().unwrap_or("nobody");
        format!("{:x} {ended} {ticks} {rules}{flags}: {winner} by {reason:?}; {players}", id.0)
    };
    all_matches(database).into_iter().rev().map(line).collect()
}

#[test]
fn a_database_of_each_earlier_version_keeps_its_ladder_and_its_history() {
    let expected = [
        "a 11 70 league rated: Ann by TopOut; 2. Bo 1/0, 1. Ann 2/0",
        "b 12 71 standard* replay: Ann by Forfeit; 1. Ann 1/0, 2. Cy 0/0",
        "c 13 72 standard: nobody by Draw; 1. bot 0/0, 1. Bo 0/0",
        "d 14 73 standard: Ann by TopOut; 1. Ann 2/3, 2. Bo 1/1, 3. bot 0/0",
        "e 15 74 standard: Blue by Forfeit; 1. bot of Blue 1/0, 2. Ann of Red 0/0, 3. Bo of Blue 1/0",
        "f 16 75 standard: nobody by Aborted; 1. Ann 0/0, 1. Bo 0/0, 1. bot 0/0",
    ];
    for (version, matches) in [(1, 3), (2, 3), (3, 6), (4, 6)] {
        let folder = of_version(version);
        let database = connect(folder.path());
        assert_eq!(history(&database), expected[..matches], "from version {version}");
        assert_eq!(ladder(&database), ["Ann 1662 1-0", "Bo 1338 0-1"]);
        assert_eq!(
            queries::replay(&database, MatchId(0xb), 0, 9).unwrap(),
            Some((vec![1, 2].into(), 2))
        );
        let added = battle(1);
        record::add(&database, &added, 99).unwrap();
        assert_eq!(all_matches(&database)[0], added.row);
    }
}

#[test]
fn earlier_matches_follow_their_players_new_name_unless_the_name_has_had_two_owners() {
    let folder = of_version(4);
    let database = connect(folder.path());
    for (id, new) in [(1, "Anna"), (4, "Cyd")] {
        let hash = database
            .query_row("SELECT token_hash FROM players WHERE id = ?", [id], |row| row.get(0));
        let hash = SecretHash(hash.unwrap());
        assert!(players::take_name(&database, PlayerId(id as u64), hash, &name(new)).unwrap());
    }
    let history = history(&database).join("\n");
    assert_eq!(
        ["Ann ", "Anna ", "Cy ", "Cyd"].map(|name| history.matches(name).count()),
        [0, 8, 1, 0]
    );
}

#[test]
fn the_first_releases_database_opens_whole() {
    let folder = first_release();
    let database = connect(folder.path());
    let id = identity::id(&database).unwrap();
    let mut text = format!("server {id}\n{}\n", ladder(&database).join("\n"));
    for row in all_matches(&database) {
        let bytes = queries::replay(&database, row.id, 0, u32::MAX).unwrap().unwrap().0;
        let replay = Replay::from_bytes(&bytes).unwrap();
        let verdict = replay.verdict().unwrap();
        let winner = verdict.winner.map(|seat| row.result.players[seat as usize].name.clone());
        assert_eq!(
            (replay.verify(), winner, verdict.reason, replay.ticks()),
            (Ok(()), row.result.winner, row.result.reason.into(), row.result.ticks)
        );
        let [one, two] = &row.result.players[..] else { panic!() };
        let score = [one.score, two.score];
        text += &format!("{} {} {} {score:?} rated {}\n", row.id, one.name, two.name, row.rated);
    }
    assert_eq!(text, include_str!("../fixtures/1.txt"));
    let own: Token = serde_json::from_str(include_str!("../fixtures/1-ann.json")).unwrap();
    let found = find(&database, own.into(), "ann");
    assert_eq!((Some(found.id), found.name), (owner(&database, "ann"), Some(name("ann"))));
    assert!(find(&database, token(0), "ann\u{200b}").is_taken);
}

#[test]
fn stored_names_that_now_count_as_one_or_share_a_token_all_keep_their_owners() {
    let folder = first_release();
    let stored = [(8, 8, "cy"), (9, 9, "cy\u{200b}"), (10, 9, "di")];
    let old = Connection::open(path(folder.path())).unwrap();
    for (id, own, name) in stored {
        let insert = "INSERT INTO players VALUES (?1, ?2, ?2, ?3, 1500, 350, 0.06, 0, 0, 0)";
        old.execute(insert, rusqlite::params![id, name, token(own).0]).unwrap();
    }
    let database = connect(folder.path());
    for (id, own, name) in stored {
        assert_eq!(find(&database, token(own), name).id, PlayerId(id as u64));
    }
    free_name(folder.path(), &name(stored[1].2)).unwrap();
    assert_eq!(find(&database, token(8), "cy").id, PlayerId(8));
}

#[test]
fn a_servers_keys_are_its_own_and_last_until_the_host_replaces_the_one_to_the_api() {
    let keys = |folder: &tempfile::TempDir| {
        let key = identity::read(&connect(folder.path())).unwrap().key;
        (key.public(), api_key(folder.path(), false).unwrap())
    };
    let folders = [first_release(), first_release(), tempfile::tempdir().unwrap()];
    let [one, two, three] = folders.each_ref().map(keys);
    assert!(one.0 != two.0 && one.0 != three.0 && one.1 != two.1 && one.1 != three.1);
    assert_eq!(folders.each_ref().map(keys), [one, two, three]);
    let new = api_key(folders[0].path(), true).unwrap();
    assert!(new != one.1 && keys(&folders[0]) == (one.0, new));
}

#[test]
fn a_backup_from_before_the_upgrade_gets_the_same_key_again_and_another_database_does_not() {
    let folder = first_release();
    let restore = |backup: tempfile::TempDir| {
        std::fs::copy(path(backup.path()), path(folder.path())).unwrap();
        let identity = identity::read(&database::open(folder.path())?).unwrap();
        Ok::<_, OpenError>((identity.id, identity.key.public()))
    };
    let (id, key) = restore(first_release()).unwrap();
    assert_ne!(restore(of_version(4)).unwrap().1, key);
    assert_eq!(restore(first_release()).unwrap().1, key);

    let file = folder.path().join(format!("upgrade-key-{id}"));
    std::fs::write(&file, [&[0xff, 1][..], &[7; 32]].concat()).unwrap();
    assert_eq!(restore(first_release()).unwrap().1, PrivateKey([7; 32]).public());
    std::fs::write(&file, [0xff, 1, 7]).unwrap();
    let error = restore(first_release()).unwrap_err().to_string();
    assert!(error.contains("upgrade-key") && error.contains("is damaged"), "{error}");
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_new_or_an_upgraded_database_or_a_backup() {
    use std::os::unix::fs::PermissionsExt;
    let upgraded = first_release();
    std::fs::set_permissions(path(upgraded.path()), PermissionsExt::from_mode(0o644)).unwrap();
    // Each has its log, the log's index and the folder's lock, and an upgraded one its key.
    for (folder, count) in [(upgraded, 6), (tempfile::tempdir().unwrap(), 5)] {
        let _open = connect(folder.path());
        back_up(folder.path(), &folder.path().join("backup")).unwrap();
        let files = std::fs::read_dir(folder.path()).unwrap();
        let modes: Vec<_> =
            files.map(|it| it.unwrap().metadata().unwrap().permissions().mode() & 0o777).collect();
        assert_eq!(modes, vec![0o600; count]);
    }
}

#[test]
fn a_newer_foreign_or_emptied_file_is_named_and_left_untouched() {
    let (folder, database) = open();
    let path = path(folder.path());
    database.pragma_update(None, "user_version", 99).unwrap();
    drop(database);
    host_key::read_or_create(folder.path()).unwrap();
    for (bytes, cause) in [
        (std::fs::read(&path).unwrap(), "newer minoduel"),
        (vec![7; 9000], "not a minoduel database"),
        (Vec::new(), "is damaged"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        let error = StoreParts::open(folder.path(), 0).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
