use minoduel_shared::protocol::ExportChunk;

use super::*;

impl DirectWriter for Mutex<Vec<Bytes>> {
    fn take(&self, message: &Bytes) -> bool {
        self.lock().push(message.clone());
        true
    }
}

fn outbox() -> Outbox {
    Outbox::new(Counter::default())
}

fn read(outbox: &Outbox) -> Vec<String> {
    let text = |item| match item {
        Item::Message(bytes) => String::from_utf8(bytes.into()).unwrap(),
        other => format!("{other:?}"),
    };
    std::iter::from_fn(|| outbox.try_next()).map(text).collect()
}

#[test]
fn a_direct_write_never_overtakes_the_queue_or_follows_a_gap() {
    let (outbox, taken) = (outbox(), Arc::new(Mutex::new(Vec::new())));
    outbox.set_direct_writer(Arc::downgrade(&taken) as _);
    let deliver = |text: &'static str| outbox.deliver(Some(&text.into()));
    deliver("first");
    outbox.push("second".into());
    deliver("third");
    assert_eq!(read(&outbox), ["second", "third"]);
    deliver("fourth");
    (0..=MAX_MESSAGES).for_each(|_| outbox.push("lost".into()));
    deliver("after the gap");
    assert_eq!(*taken.lock(), ["first", "fourth"]);
}

#[test]
fn an_overflow_is_told_once_and_nothing_follows_the_gap_until_it_reopens() {
    let outbox = outbox();
    (0..=MAX_MESSAGES).for_each(|_| outbox.push("old".into()));
    assert_eq!(read(&outbox), ["Overflowed"]);
    outbox.push("after the gap".into());
    outbox.reopen();
    outbox.push("fresh".into());
    assert_eq!(read(&outbox), ["fresh"]);
}

#[test]
fn a_feeds_messages_keep_their_place_among_an_outboxs_own() {
    let (outbox, other, feed) = (outbox(), outbox(), Arc::<Feed>::default());
    feed.subscribe(ConnId(1), &other);
    feed.publish("before".into());
    feed.subscribe(ConnId(0), &outbox);
    feed.publish("one".into());
    outbox.push("two".into());
    feed.publish("three".into());
    feed.unsubscribe(ConnId(0));
    feed.publish("after".into());
    assert_eq!(read(&outbox), ["one", "two", "three"]);

    (0..MAX_MESSAGES).for_each(|_| feed.publish("more".into()));
    assert_eq!(read(&other), ["Overflowed"]);
}

fn answer(outbox: &Outbox, id: usize, bytes: usize) {
    let chunk = ExportChunk { digest: 0, total: 0, bytes: vec![0; bytes] };
    outbox.answer(RequestId(id as u32), Ok(Reply::Export(chunk)));
}

/// The ids of the answers that come first, and the item after them.
fn read_answers(outbox: &Outbox) -> (Vec<usize>, Option<Item>) {
    let mut ids = Vec::new();
    loop {
        match outbox.try_next() {
            Some(Item::Message(bytes)) => match codec::decode(&bytes) {
                Ok(ServerMessage::Answer(id, _)) => ids.push(id.0 as usize),
                _ => return (ids, Some(Item::Message(bytes))),
            },
            other => return (ids, other),
        }
    }
}

#[test]
fn answers_from_before_during_and_after_an_overflow_all_arrive_in_order() {
    let outbox = outbox();
    for id in 0..3 {
        answer(&outbox, id, 0);
        (0..MAX_MESSAGES).for_each(|_| outbox.push("lost".into()));
    }
    assert_eq!(read_answers(&outbox), (vec![0, 1, 2], Some(Item::Overflowed)));
    answer(&outbox, 3, 0);
    outbox.push("after the gap".into());
    outbox.reopen();
    outbox.push("fresh".into());
    assert_eq!(read_answers(&outbox), (vec![3], Some(Item::Message("fresh".into()))));
    assert_eq!((outbox.try_next(), outbox.closed()), (None, None));
}

#[test]
fn a_client_that_leaves_too_many_or_too_large_answers_unread_is_closed_after_those_that_fit() {
    for (bytes, fitting) in [(0, 512), (32 * 1024, 32)] {
        let outbox = outbox();
        (0..fitting).for_each(|id| answer(&outbox, id, bytes));
        assert_eq!(outbox.closed(), None);
        answer(&outbox, fitting, bytes);
        assert_eq!(
            read_answers(&outbox),
            ((0..fitting).collect(), Some(Item::Closed(Refusal::Unread)))
        );
    }
}

#[test]
fn a_client_that_reads_can_be_given_any_number_of_answers() {
    let outbox = outbox();
    for id in 0..2 * MAX_KEPT_MESSAGES {
        answer(&outbox, id, 32 * 1024);
        assert_eq!(read_answers(&outbox), (vec![id], None));
    }
}

#[test]
fn the_first_cause_of_a_close_is_the_one_that_is_told() {
    let outbox = outbox();
    outbox.push("last".into());
    [Refusal::Banned, Refusal::Replaced].into_iter().for_each(|why| outbox.close(why));
    assert_eq!(outbox.try_next(), Some(Item::Message("last".into())));
    assert_eq!(outbox.try_next(), Some(Item::Closed(Refusal::Banned)));
}
