//! A duel that costs the generator as little as can be: it writes frames made beforehand, and
//! throws away what it is sent, once a second.

use std::{
    io::{ErrorKind, Read, Write},
    rc::Rc,
};

use minoduel_shared::{engine::TICK, lockstep::BATCH_TICKS};
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::{
    Bytes,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

use super::{Client, duels::BATCHES_PER_PING, ping, script::Script};

pub struct UntimedDuel {
    batches: Vec<[Vec<u8>; 2]>,
    ping: Vec<u8>,
}

impl UntimedDuel {
    pub fn new(script: &Script) -> Self {
        let batches = script.batches.iter().map(|batch| batch.clone().map(framed)).collect();
        Self { batches, ping: framed(ping()) }
    }

    pub async fn play(self: Rc<Self>, pair: [Client; 2], begins: Instant, duel: u32) {
        let mut sockets = pair.map(|client| client.0.into_inner().into_std().unwrap());
        for (number, batch) in (1..).zip(&self.batches) {
            sleep_until(begins + TICK * BATCH_TICKS * number).await;
            for (socket, frame) in sockets.iter_mut().zip(batch) {
                if (number + duel).is_multiple_of(BATCHES_PER_PING) {
                    match socket.read(&mut [0; 8192]) {
                        Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                        read => assert!(read.unwrap() > 0, "the connection ended"),
                    }
                    socket.write_all(&self.ping).unwrap();
                }
                socket.write_all(frame).unwrap();
            }
        }
    }
}

fn framed(payload: Bytes) -> Vec<u8> {
    let (mut frame, mut bytes) =
        (Frame::message(payload, OpCode::Data(Data::Binary), true), Vec::new());
    frame.header_mut().mask = Some(rand::random());
    frame.format(&mut bytes).unwrap();
    bytes
}
