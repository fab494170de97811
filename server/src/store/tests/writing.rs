//! The writer, and the results that wait in files while it cannot write.

use minoduel_shared::Time;

use super::{unstored::Unstored, *};

/// It was written by the first release of its version, and is never made again.
const UNSTORED_2: &[u8] = include_bytes!("../fixtures/2.result");

/// What that file holds.
fn unlisted_battle() -> Record {
    let mut record = battle(6);
    (record.row.is_unlisted, record.players[4]) = (true, None);
    record
}

fn writer(folder: &Path) -> (Arc<Store>, Writer, mpsc::UnboundedReceiver<Stored>) {
    let StoreParts { store, writer, stored } = StoreParts::open(folder, 1000).unwrap();
    let mut writer = writer.unwrap();
    writer.lock_timeout = Duration::ZERO;
    (store, writer, stored)
}

#[test]
fn a_result_outlasts_a_lock_and_the_end_of_its_server() {
    let (folder, other) = open();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let (store, mut first, mut stored) = writer(folder.path());
    store.record(record(1, None, 10));
    assert!(!first.write(Time::ZERO) && stored.try_recv().is_err());
    assert_eq!(
        store.complaints().collect::<Vec<_>>(),
        ["cannot write the records: database is locked"]
    );
    drop(first);

    let (store, mut second, mut stored) = writer(folder.path());
    assert!(!second.write(Time::ZERO));
    other.execute_batch("COMMIT").unwrap();
    assert!(second.write(Time::ZERO));
    assert_eq!((stored.try_recv().unwrap().id, store.complaints().count()), (MatchId(1), 0));
    assert_eq!(all_matches(&other), [record(1, None, 10).row]);
    assert_eq!(std::fs::read_dir(folder.path().join("unstored")).unwrap().count(), 0);
}

#[test]
fn an_unstored_result_is_written_and_read_as_its_fixture_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let unstored = Unstored::new(folder.path());
    unstored.keep(&unlisted_battle()).unwrap();
    let written = std::fs::read(folder.path().join("unstored/0000000000000006.result")).unwrap();
    assert_eq!((&written[..2], &written[..]), (&[0xff, 2][..], UNSTORED_2));
    assert_eq!(unstored.load(), [unlisted_battle()]);

    let rated = record(7, Some([1, u64::MAX >> 1].map(PlayerId)), 3);
    unstored.keep(&rated).unwrap();
    assert_eq!(unstored.reload(MatchId(7)), Some(rated));
}

#[test]
fn an_unstored_result_that_is_newer_or_damaged_is_left_alone_and_holds_no_other_up() {
    let (folder, database) = open();
    let file = |id| folder.path().join(format!("unstored/{}.result", MatchId(id)));
    std::fs::create_dir(folder.path().join("unstored")).unwrap();
    let unread = [
        (1, [&[0xff, 3], &UNSTORED_2[2..]].concat()),
        (2, UNSTORED_2[..30].to_vec()),
        (3, Vec::new()),
    ];
    unread.iter().for_each(|(id, bytes)| std::fs::write(file(*id), bytes).unwrap());
    std::fs::write(file(6), UNSTORED_2).unwrap();

    assert!(writer(folder.path()).1.write(Time::ZERO));
    assert_eq!((all_matches(&database), file(6).exists()), (vec![unlisted_battle().row], false));
    for (id, bytes) in unread {
        assert_eq!(std::fs::read(file(id)).unwrap(), bytes);
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_tried_again() {
    let parent = tempfile::tempdir().unwrap();
    let (file, folder) = (parent.path().join("in the way"), parent.path().join("in the way/data"));
    std::fs::write(&file, "").unwrap();
    let (store, mut writer, mut stored) = writer(&folder);
    store.record(record(1, None, 10));
    assert!(!writer.write(Time::ZERO) && store.identity().is_none());
    std::fs::remove_file(file).unwrap();
    assert!(writer.write(Time::ZERO) && store.identity().is_some() && stored.try_recv().is_ok());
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

#[test]
fn of_two_servers_in_one_folder_only_the_first_saves_and_restores() {
    let folder = tempfile::tempdir().unwrap();
    let mut writers = [(); 2].map(|()| writer(folder.path()).1);
    let saves = writers.each_mut().map(|it| (it.take_earlier_saves().is_some(), it.takes_a_save()));
    assert_eq!(saves, [(true, true), (false, false)]);

    let [mut first, mut second] = writers;
    first.add_save(Save { saved_at: 0, bytes: vec![0] }, true);
    first.write(Time::ZERO);
    drop(first);
    second.write(Time::ZERO);
    assert!(!second.takes_a_save(), "the first has crashed, and may be back");
    let mut first = writer(folder.path()).1;
    assert_eq!(first.take_earlier_saves().unwrap().len(), 1);
    first.clear_saves();
    first.write(Time::ZERO);
    drop(first);
    second.write(Time::ZERO);
    assert!(second.takes_a_save(), "the first has stopped");
}
