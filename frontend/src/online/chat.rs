//! Follows each line that the person says, until the room repeats it or it is known to be lost.

use std::collections::VecDeque;

use minoduel_shared::{
    Time,
    protocol::{ClientMessage, Line, Name},
};

use super::{Online, Output};

/// The lines that have been sent and not heard back, oldest first.
pub(super) type Unheard = VecDeque<Line>;

impl Online {
    pub(super) fn say(&mut self, now: Time, line: Line) {
        if self.is_connected(now) {
            self.unheard.push_back(line.clone());
            self.session.send(ClientMessage::Chat(line));
        } else {
            self.outputs.push_back(Output::ChatUnsent(line));
        }
    }

    pub(super) fn hear(&mut self, now: Time, from: Name, line: &Line) {
        if self.session.room().is_some_and(|room| room.me == from) {
            self.unheard.pop_front();
        }
        self.log.chat(now, from, line);
    }

    pub(super) fn chat_refused(&mut self) {
        self.outputs.extend(self.unheard.pop_front().map(Output::ChatUnsent));
    }

    pub(super) fn chat_cut_off(&mut self, now: Time) {
        if !self.unheard.is_empty() {
            self.log
                .warn(now, "the connection was lost, so your last words may not have been sent");
            self.outputs.extend(self.unheard.drain(..).rev().map(Output::ChatUnsent));
        }
    }
}
