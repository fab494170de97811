//! Making backups and restoring them.

use std::{fs, path::PathBuf};

use tempfile::{TempDir, tempdir};

use super::*;

/// It was written by the first release of its version, and is never made again. It is [`club`]'s.
const BACKUP_5: &[u8] = include_bytes!("../fixtures/5.backup");
const HOST_KEY: Token = Token([5; 16]);

/// A folder whose server has crashed with one result in its database, and more waiting in a file.
fn club() -> TempDir {
    let (folder, database) = open();
    let players = ["ann", "bo"].map(|name| register(&database, name).0);
    host_key::write(folder.path(), HOST_KEY).unwrap();
    let (store, mut writer, _) = start(folder.path());
    store.record(record(1, Some(players), 200));
    assert!(writer.write(Time::ZERO));
    let _other = lock(folder.path());
    store.record_with(record(2, Some(players), 10), "cup".to_owned(), &2);
    store.remember_name(&Text::lossy("Attic"));
    store.add_save(Save { saved_at: 0, bytes: vec![1] });
    assert!(!writer.write(Time::ZERO));
    folder
}

#[track_caller]
fn is_the_club(folder: &Path) {
    let (store, mut writer, _) = start(folder);
    assert!(writer.write(Time::ZERO));
    assert_eq!(ladder(writer.connection()), ["bo 1720 2-0", "ann 1280 0-2"]);
    assert_eq!(writer.read_back().unwrap(), (documents(&[("cup", 2)]), Vec::new()));
    assert_eq!(store.last_name(), Some(&Text::lossy("Attic")));
    assert_eq!(host_key::read(folder).unwrap().0, HOST_KEY);
}

fn file_with(bytes: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn restore_bytes(folder: &Path, bytes: &[u8]) -> anyhow::Result<Restored> {
    restore(folder, file_with(bytes).path(), |_| Ok(()))
}

fn backup_of(folder: &Path) -> Vec<u8> {
    let elsewhere = tempdir().unwrap();
    back_up(folder, &elsewhere.path().join("backup")).unwrap();
    fs::read(elsewhere.path().join("backup")).unwrap()
}

/// The backup after this SQL.
fn changed(sql: &str) -> Vec<u8> {
    let file = file_with(BACKUP_5);
    Connection::open(&file).unwrap().execute_batch(sql).unwrap();
    fs::read(file).unwrap()
}

fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = names_in(folder).into_iter().map(|name| folder.join(name));
    let read = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => vec![(path, bytes)],
        Err(_) => [vec![(path.clone(), Vec::new())], files_in(&path)].concat(),
    };
    paths.flat_map(read).collect()
}

fn keys(folder: &Path) -> (minoduel_shared::protocol::ServerKey, Token) {
    (server_key(folder).unwrap(), api_key(folder, false).unwrap())
}

#[test]
fn a_backup_has_the_keys_the_name_and_all_that_waits_while_the_database_is_locked() {
    let (old, new) = (club(), tempdir().unwrap());
    let (_running, _other) = (start(old.path()), lock(old.path()));
    let restored = restore_bytes(new.path(), &backup_of(old.path())).unwrap();
    assert_eq!((restored.matches, restored.replaced, restored.has_new_key), (2, None, false));
    assert_eq!(names_in(new.path()), ["host-key", "minoduel.lock", "minoduel.sqlite"]);
    is_the_club(new.path());
    assert_eq!(keys(new.path()), keys(old.path()));
}

#[test]
fn the_backup_of_a_stopped_server_has_its_rooms_and_a_plain_copy_does_not_bring_them() {
    let (old, new) = (club(), tempdir().unwrap());
    let saves = || start(new.path()).1.read_back().unwrap().1;
    let backup = backup_of(old.path());
    restore_bytes(new.path(), &backup).unwrap();
    assert_eq!(saves(), [Save { saved_at: 0, bytes: vec![1] }]);

    let plain = file_with(&backup);
    Connection::open(&plain).unwrap().execute_batch("DELETE FROM backup").unwrap();
    restore(new.path(), plain.path(), |_| Ok(())).unwrap();
    assert_eq!(saves(), []);
}

#[test]
fn a_backup_that_is_copied_in_by_hand_brings_the_hosts_key_and_becomes_a_plain_database() {
    let folder = tempdir().unwrap();
    fs::write(path(folder.path()), BACKUP_5).unwrap();
    is_the_club(folder.path());
    let seals = "SELECT count(*) FROM backup";
    assert_eq!(connect(folder.path()).query_row(seals, [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_restore_keeps_all_that_it_replaces_and_none_of_that_comes_back() {
    let (folder, database) = open();
    host_key::read_or_create(folder.path()).unwrap();
    let (store, mut writer, _) = start(folder.path());
    keep(&store, "logged", 1);
    writer.write(Time::ZERO);
    let other = lock(folder.path());
    for value in 0..5 {
        keep(&store, "waiting", value);
        writer.write(Time::ZERO);
    }
    // A crash leaves the log, which closing the last connection would not.
    let crashed = tempdir().unwrap();
    fs::create_dir(crashed.path().join("unstored")).unwrap();
    for (path, bytes) in files_in(folder.path()).into_iter().filter(|(path, _)| path.is_file()) {
        fs::write(crashed.path().join(path.strip_prefix(&folder).unwrap()), bytes).unwrap();
    }
    drop((database, other));

    let replaced = restore_bytes(crashed.path(), BACKUP_5).unwrap().replaced.unwrap();
    is_the_club(crashed.path());
    assert_eq!(replaced, crashed.path().join("replaced-1"));
    let kept = start(&replaced).1.read_back().unwrap().0;
    assert_eq!(kept, documents(&[("logged", 1), ("waiting", 4)]));
    assert_eq!(host_key::read(&replaced).unwrap().0, host_key::read(folder.path()).unwrap().0);
    let again = restore_bytes(crashed.path(), BACKUP_5).unwrap().replaced;
    assert_eq!(again, Some(crashed.path().join("replaced-2")));
}

#[test]
fn a_file_that_is_no_whole_backup_is_refused_with_its_cause_and_nothing_is_replaced() {
    let (folder, elsewhere) = (club(), tempdir().unwrap());
    let before = files_in(folder.path());
    let refuses = |outcome: anyhow::Result<Restored>, cause: &str| {
        let error = format!("{:#}", outcome.unwrap_err());
        assert!(
            error.contains(cause) && error.contains("nothing was replaced"),
            "{cause}: {error}"
        );
        assert!(files_in(folder.path()) == before, "{error}");
    };
    let flipped = |text: &[u8]| {
        let mut bytes = BACKUP_5.to_vec();
        bytes[BACKUP_5.windows(text.len()).position(|it| it == text).unwrap()] ^= 1;
        bytes
    };
    let first = fs::read(path(first_release().path())).unwrap();
    for (bytes, cause) in [
        (Vec::new(), "it is empty"),
        (b"club night".repeat(999), "not a minoduel backup"),
        (changed("PRAGMA application_id = 7"), "not a minoduel backup"),
        (changed("PRAGMA user_version = 99"), "newer minoduel (version 99)"),
        (changed("PRAGMA user_version = 3"), "damaged"),
        (changed("DROP TABLE documents"), "damaged"),
        (changed("DELETE FROM documents"), "damaged"),
        (flipped(&[100, 101, 102, 103]), "damaged"),
        (flipped(&HOST_KEY.0), "damaged"),
        (flipped(b"Attic"), "damaged"),
        (changed("DROP INDEX ladder"), "damaged"),
        ([&BACKUP_5[..18], &[9], &BACKUP_5[19..]].concat(), "damaged"),
        (BACKUP_5[..10].to_vec(), "cut short"),
        (BACKUP_5[..4096].to_vec(), "cut short"),
        (BACKUP_5[..BACKUP_5.len() - 1].to_vec(), "cut short"),
        (first[..first.len() - 100].to_vec(), "cut short"),
    ] {
        refuses(restore_bytes(folder.path(), &bytes), cause);
    }
    let running = open();
    for (file, cause) in [
        (elsewhere.path().to_owned(), "it is a folder"),
        (elsewhere.path().join("missing"), "cannot be read"),
        (path(running.0.path()), "-wal file beside it"),
    ] {
        refuses(restore(folder.path(), &file, |_| Ok(())), cause);
    }
    let missing = restore(folder.path(), &elsewhere.path().join("missing"), |_| Ok(()));
    assert_eq!(format!("{:#}", missing.err().unwrap()).matches("os error").count(), 1);
    let unreadable = |_| anyhow::bail!("a ban is damaged");
    refuses(restore(folder.path(), file_with(BACKUP_5).path(), unreadable), "a ban is damaged");
}

#[test]
fn a_restore_that_is_interrupted_is_either_dropped_or_finished_by_the_next_start() {
    let steps = [
        ("restore-preparing", "restore-decided"),
        ("minoduel.sqlite", "restore-decided/replaced/minoduel.sqlite"),
        ("unstored", "restore-decided/replaced/unstored"),
        ("host-key", "restore-decided/replaced/host-key"),
        ("restore-decided/replaced", "replaced-1"),
        ("restore-decided/minoduel.sqlite", "minoduel.sqlite"),
        ("restore-decided/host-key", "host-key"),
    ];
    for done in 0..=steps.len() {
        let folder = tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        connect(folder.path()).execute_batch("INSERT INTO documents VALUES ('old', '1')").unwrap();
        fs::create_dir(at("unstored")).unwrap();
        host_key::read_or_create(folder.path()).unwrap();
        fs::create_dir_all(at("restore-preparing/replaced")).unwrap();
        fs::write(at("restore-preparing/minoduel.sqlite"), BACKUP_5).unwrap();
        host_key::write(&at("restore-preparing"), HOST_KEY).unwrap();
        steps[..done].iter().for_each(|(from, to)| fs::rename(at(from), at(to)).unwrap());

        let old_folder = if done == 0 {
            at(".")
        } else {
            let error = api_key(folder.path(), false).unwrap_err().to_string();
            assert!(error.contains("is not finished"), "{error}");
            is_the_club(folder.path());
            at("replaced-1")
        };
        assert_eq!(start(&old_folder).1.read_back().unwrap().0, documents(&[("old", 1)]));
        assert!(!at("restore-preparing").exists() && !at("restore-decided").exists());
    }
}

#[test]
fn an_earlier_releases_folder_has_one_key_wherever_it_goes_and_no_upgrade_under_its_server() {
    let folder = first_release();
    let old = fs::read(path(folder.path())).unwrap();
    let running = crate::store::lock::FolderLock::take(folder.path()).unwrap();
    let error = api_key(folder.path(), false).unwrap_err().to_string();
    assert!(error.contains("another server is running"), "{error}");
    drop(running);

    let replaced = restore_bytes(folder.path(), &old).unwrap().replaced.unwrap();
    let key = server_key(folder.path()).unwrap();
    restore_bytes(folder.path(), &backup_of(&replaced)).unwrap();
    assert_eq!(server_key(folder.path()).unwrap(), key);
}

#[test]
fn a_backup_from_before_the_upgrade_keeps_the_keys_and_the_name_that_its_server_has_had_since() {
    let (upgraded, moved) = (first_release(), tempdir().unwrap());
    let old_backup = fs::read(path(upgraded.path())).unwrap();
    // This backup comes before the upgrade, and has to agree with it on the key.
    let new_backup = backup_of(upgraded.path());
    assert!(restore_bytes(tempdir().unwrap().path(), &old_backup).unwrap().has_new_key);

    restore_bytes(moved.path(), &new_backup).unwrap();
    identity::set_name(&connect(moved.path()), Some("Attic")).unwrap();
    host_key::write(moved.path(), HOST_KEY).unwrap();
    let before = keys(moved.path());
    assert_eq!(before.0, identity::read(&connect(upgraded.path())).unwrap().key.public());
    assert!(!restore_bytes(moved.path(), &old_backup).unwrap().has_new_key);
    assert_eq!((keys(moved.path()), host_key::read(moved.path()).unwrap().0), (before, HOST_KEY));
    assert_eq!(start(moved.path()).0.last_name(), Some(&Text::lossy("Attic")));

    fs::write(path(moved.path()), "ruined").unwrap();
    assert!(!restore_bytes(moved.path(), &old_backup).unwrap().has_new_key);
    assert_eq!(keys(moved.path()).0, before.0);
}
