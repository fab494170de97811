//! A duel that costs the generator as little as can be: it writes straight to its sockets, and
//! throws away what it is sent, once a second, without decrypting it.

use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    rc::Rc,
};

use minoduel_shared::protocol::channel::Channel;
use tokio::time::sleep_until;
use tokio_tungstenite::tungstenite::protocol::frame::{
    Frame,
    coding::{Data, OpCode},
};

use super::{
    client::{BATCHES_PER_PING, Client, ping},
    script::Script,
    turns::Turns,
};

pub async fn play(pair: [Client; 2], turns: Turns, script: Rc<Script>, duel: u32) {
    let mut players = pair
        .map(|Client(socket)| (socket.websocket.into_inner().into_std().unwrap(), socket.channel));
    for (number, batch) in (0..).zip(&script.batches) {
        sleep_until(turns.due(number)).await;
        for ((stream, channel), inputs) in players.iter_mut().zip(batch) {
            if (number + duel).is_multiple_of(BATCHES_PER_PING) {
                match stream.read(&mut [0; 8192]) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    read => assert!(read.unwrap() > 0, "the connection ended"),
                }
                send(stream, channel, &ping());
            }
            send(stream, channel, inputs);
        }
    }
}

fn send(stream: &mut TcpStream, channel: &mut Channel, message: &[u8]) {
    let mut frame = Frame::message(channel.seal(message), OpCode::Data(Data::Binary), true);
    frame.header_mut().mask = Some(rand::random());
    let mut bytes = Vec::with_capacity(frame.len());
    frame.format(&mut bytes).unwrap();
    stream.write_all(&bytes).unwrap();
}
