//! A duel whose messages are read as they come, and timed.

use std::{cell::RefCell, collections::VecDeque, mem::take, pin::pin, rc::Rc};

use hdrhistogram::Histogram;
use minoduel_shared::{
    codec,
    lockstep::BATCH_TICKS,
    protocol::{ClientMessage, ServerMessage},
};
use tokio::time::{Instant, sleep_until};

use super::{
    client::{BATCHES_PER_PING, Client, ping},
    script::Script,
    turns::Turns,
};

pub struct Traffic {
    /// In microseconds.
    pub delays: Histogram<u64>,
    pub sent: usize,
    pub received: usize,
}

impl Default for Traffic {
    fn default() -> Self {
        Self { delays: Histogram::new(3).unwrap(), sent: 0, received: 0 }
    }
}

/// Sends each batch for both players, the second one later, and times its way to the first.
/// `ticks_in` tells how many of the opponent's ticks a message brings its receiver up to.
pub async fn play(
    [mut first, mut second]: [Client; 2],
    turns: Turns,
    script: Rc<Script>,
    ticks_in: fn(&[u8]) -> Option<u32>,
    traffic: Rc<RefCell<Traffic>>,
) {
    let mut on_their_way = VecDeque::<(u32, Instant)>::new();
    for (number, [one, two]) in (0..).zip(&script.batches) {
        let mut due = pin!(sleep_until(turns.due(number)));
        loop {
            let arrived = tokio::select! {
                biased;
                message = first.receive() => ticks_in(&message),
                _ = second.receive() => continue,
                () = &mut due => break,
            };
            while let Some((_, sent)) = on_their_way.pop_front_if(|it| Some(it.0) <= arrived) {
                traffic.borrow_mut().delays.record(sent.elapsed().as_micros() as u64).unwrap();
            }
        }

        if number.is_multiple_of(BATCHES_PER_PING) {
            first.send(&ping()).await;
            second.send(&ping()).await;
        }
        first.send(one).await;
        on_their_way.push_back((BATCH_TICKS * (number + 1), Instant::now()));
        second.send(two).await;
        let mut traffic = traffic.borrow_mut();
        for Client(socket) in [&mut first, &mut second] {
            traffic.sent += take(&mut socket.bytes_sent);
            traffic.received += take(&mut socket.bytes_received);
        }
    }
}

pub fn relayed_ticks(message: &[u8]) -> Option<u32> {
    match codec::decode(message).unwrap() {
        ClientMessage::Inputs(inputs) => Some(inputs.first_tick + inputs.ticks.len() as u32),
        _ => None,
    }
}

pub fn confirmed_ticks(message: &[u8]) -> Option<u32> {
    match codec::decode(message).unwrap() {
        ServerMessage::Frames(frames) => Some(frames.first_tick + frames.frames.len() as u32),
        ServerMessage::Answer(_, Err(why)) | ServerMessage::Closed(why) => panic!("{why}"),
        _ => None,
    }
}
