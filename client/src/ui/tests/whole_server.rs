//! A whole simulated server with people of its own, for the screens that one room cannot show.

use minoduel_shared::Time;
use minoduel_tests::sim::{Hall, Socket};

use crate::net::{SocketEnds, SocketEvent};

pub struct WholeServer {
    pub hall: Hall,
    socket: Socket,
    screen: SocketEnds,
}

impl WholeServer {
    pub fn new(hall: Hall, screen: SocketEnds) -> Self {
        let (socket, key, info) = hall.dial();
        screen.events.try_send(SocketEvent::Opened(key, info)).unwrap();
        Self { hall, socket, screen }
    }

    pub fn run(&mut self, now: Time) {
        self.hall.run_until(|hall| hall.now >= now);
        let said = std::iter::from_fn(|| self.screen.outgoing.try_recv().ok()).flatten();
        for bytes in self.hall.exchange(&mut self.socket, said) {
            self.screen.events.try_send(SocketEvent::Received(bytes)).unwrap();
        }
    }
}
