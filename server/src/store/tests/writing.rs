//! The writer, and the changes that wait in files while the database will not take them.

use std::{fs, net::IpAddr};

use futures::FutureExt;

use super::*;

/// It was written by the first release of its version, and is never made again.
const UNSTORED_2: &[u8] = include_bytes!("../fixtures/2.result");

fn home() -> Address {
    IpAddr::from([192, 0, 2, 1]).into()
}

fn save(byte: u8) -> Save {
    Save { saved_at: 9, bytes: vec![byte] }
}

/// What that file holds.
fn one_of_each_kind() -> Vec<Change> {
    let mut unlisted = battle(6);
    (unlisted.row.is_unlisted, unlisted.players[4]) = (true, None);
    vec![
        Change::Result(unlisted),
        Change::Result(record(7, Some([1, u64::MAX >> 1].map(PlayerId)), 3)),
        Change::document("kept".to_owned(), Some(&1)),
        Change::document("deleted".to_owned(), None::<&()>),
        Change::ClearSaves,
        Change::Save(save(5)),
        Change::Name("Attic".to_owned()),
        Change::Visit { player: PlayerId(1), device: token(2), address: home() },
        Change::Forget(PlayerId(3)),
    ]
}

fn waiting_files(folder: &Path) -> Vec<String> {
    names_in(&folder.join("unstored"))
}

#[test]
fn every_kind_of_change_outlasts_a_lock_and_a_crash_and_is_seen_while_the_lock_lasts() {
    let (folder, database) = open();
    let [ann, bo] = ["ann", "bo"].map(|name| register(&database, name).0);
    let (store, mut writer, mut stored) = start(folder.path());
    keep(&store, "lifted", 1);
    store.add_save(save(1));
    assert!(writer.write(Time::ZERO));

    let other = lock(folder.path());
    store.record_with(record(1, None, 10), "cup".to_owned(), &2);
    store.keep("lifted".to_owned(), None::<&()>);
    store.add_save(save(2));
    store.remember_name(&Text::lossy("Attic"));
    store.change([Change::Visit { player: ann, device: token(2), address: home() }]);
    store.forget(bo);
    assert!(!writer.write(Time::ZERO) && stored.try_recv().is_err());
    assert_eq!(
        store.complaints().collect::<Vec<_>>(),
        ["cannot write the records: database is locked"]
    );
    drop(writer);

    let (store, mut writer, mut stored) = start(folder.path());
    let expected = (documents(&[("cup", 2)]), vec![save(1), save(2)]);
    assert_eq!(writer.read_back().unwrap(), expected);
    assert_eq!(store.last_name(), Some(&Text::lossy("Attic")));
    assert!(!writer.find_result(MatchId(1)).unwrap().unwrap().is_recorded);
    assert!(!writer.write(Time::ZERO));

    drop(other);
    assert!(writer.write(Time::ZERO));
    assert_eq!((stored.try_recv().unwrap().id, store.complaints().count()), (MatchId(1), 0));
    assert_eq!((waiting_files(folder.path()), writer.read_back().unwrap()), (Vec::new(), expected));
    assert_eq!(all_matches(&database), [record(1, None, 10).row]);
    assert_eq!(identity::read(&database).unwrap().name, Some(Text::lossy("Attic")));
    assert!(players::knows_visit(&database, ann, token(2), home()).unwrap());
    assert_eq!(owner(&database, "bo"), None);
}

#[test]
fn a_result_is_not_stored_without_its_document() {
    let (folder, database) = open();
    let refuse =
        "CREATE TRIGGER full AFTER INSERT ON documents BEGIN SELECT raise(FAIL, 'full'); END";
    database.execute_batch(refuse).unwrap();
    let (store, mut writer, _) = start(folder.path());
    store.record_with(record(1, None, 10), "cup".to_owned(), &2);
    assert!(!writer.write(Time::ZERO) && !writer.write(Time::ZERO));
    assert_eq!(all_matches(&database), []);
    assert_eq!(waiting_files(folder.path()), ["batch-0000000001.result"]);

    database.execute_batch("DROP TRIGGER full").unwrap();
    assert!(writer.write(Time::ZERO));
    assert_eq!(all_matches(&database).len(), 1);
    assert_eq!(documents::read(&database).unwrap(), documents(&[("cup", 2)]));
}

#[test]
fn a_file_that_is_left_over_undoes_nothing_later() {
    let (folder, _) = open();
    let (store, mut writer, _) = start(folder.path());
    let other = lock(folder.path());
    keep(&store, "cup", 1);
    writer.write(Time::ZERO);
    let file = folder.path().join("unstored/batch-0000000001.changes");
    let bytes = fs::read(&file).unwrap();
    drop(other);
    keep(&store, "cup", 2);
    assert!(writer.write(Time::ZERO));
    drop(writer);

    fs::write(&file, bytes).unwrap();
    assert_eq!(start(folder.path()).1.read_back().unwrap().0, documents(&[("cup", 2)]));
    assert!(!file.exists());
}

#[test]
fn a_long_lock_keeps_only_the_files_that_still_matter() {
    let (folder, _) = open();
    let (store, mut writer, _) = start(folder.path());
    let other = lock(folder.path());
    store.record_with(record(1, None, 10), "cup".to_owned(), &0);
    for round in 1..=20 {
        keep(&store, "cup", round.into());
        store.replace_saves(Some(save(round)));
        writer.write(Time::ZERO);
        store.add_save(save(100 + round));
        writer.write(Time::ZERO);
    }
    assert_eq!(waiting_files(folder.path()).len(), 3);
    let expected = (documents(&[("cup", 20)]), vec![save(20), save(120)]);
    assert_eq!(writer.read_back().unwrap(), expected);
    drop(other);
    assert!(writer.write(Time::ZERO));
    assert_eq!(writer.read_back().unwrap(), expected);
}

#[test]
fn a_change_is_confirmed_once_it_is_in_a_file_and_waits_in_memory_while_there_can_be_none() {
    let (folder, database) = open();
    let (store, mut writer, _) = start(folder.path());
    let (other, in_the_way) = (lock(folder.path()), folder.path().join("unstored"));
    fs::write(&in_the_way, "").unwrap();
    store.record_with(record(1, None, 10), "cup".to_owned(), &2);
    let mut receipt = store.queue.add_receipt();
    assert!(!writer.write(Time::ZERO) && receipt.try_recv().is_err());
    fs::remove_file(in_the_way).unwrap();
    assert!(!writer.write(Time::ZERO) && receipt.try_recv().is_ok());
    drop(other);
    assert!(writer.write(Time::ZERO));
    assert_eq!(all_matches(&database), [record(1, None, 10).row]);
}

#[tokio::test]
async fn a_name_that_nobody_waits_for_any_longer_is_not_given_later() {
    let (folder, database) = open();
    let (store, mut writer, _) = start(folder.path());
    let (other, ann) = (lock(folder.path()), name("ann"));
    let mut asking = Box::pin(store.take_name(PlayerId(1), token(1), &ann));
    assert!((&mut asking).now_or_never().is_none() && !writer.write(Time::ZERO));
    drop((asking, other));
    assert!(writer.write(Time::ZERO));
    assert_eq!(owner(&database, "ann"), None);
}

#[test]
fn a_batch_is_written_and_read_as_its_fixture_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let (mut unstored, _) = Unstored::open(folder.path(), 6).unwrap();
    unstored.add(&one_of_each_kind().into_iter().collect()).unwrap();
    let written = fs::read(folder.path().join("unstored/batch-0000000007.result")).unwrap();
    assert_eq!((&written[..2], &written[..]), (&[0xff, 2][..], UNSTORED_2));
    let (_, read) = Unstored::open(folder.path(), 6).unwrap();
    assert_eq!(read.into_changes().collect::<Vec<_>>(), one_of_each_kind());
}

#[test]
fn no_server_starts_without_a_batch_that_is_newer_or_damaged() {
    let (folder, _) = open();
    fs::create_dir(folder.path().join("unstored")).unwrap();
    let file = folder.path().join("unstored/batch-0000000001.changes");
    for (bytes, cause) in [
        ([&[0xff, 3], &UNSTORED_2[2..]].concat(), "newer minoduel (version 3)"),
        (UNSTORED_2[..30].to_vec(), "ends too soon"),
        (Vec::new(), "ends too soon"),
    ] {
        fs::write(&file, &bytes).unwrap();
        let error = StoreParts::open(folder.path(), 0).err().unwrap().to_string();
        assert!(error.contains("batch-0000000001") && error.contains(cause), "{error}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_damaged_result_of_version_1_is_left_alone_and_holds_no_other_up() {
    let (folder, database) = open();
    fs::create_dir(folder.path().join("unstored")).unwrap();
    let file = |name| folder.path().join("unstored").join(name);
    fs::write(file("0000000000000001.result"), [0, 1]).unwrap();
    fs::write(file("batch-0000000001.result"), UNSTORED_2).unwrap();
    assert!(start(folder.path()).1.write(Time::ZERO));
    assert_eq!(all_matches(&database).len(), 2);
    assert_eq!(waiting_files(folder.path()), ["0000000000000001.result"]);
}

#[test]
fn a_writer_that_hangs_is_noticed() {
    let store = StoreParts::none().store;
    store.queue.take(Time::ZERO);
    let complaints = [4, 5].map(|seconds| {
        store.check_writer(Time::from_secs(seconds));
        store.complaints().count()
    });
    assert_eq!(complaints, [0, 1]);
}
