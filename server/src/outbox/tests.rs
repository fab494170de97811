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
