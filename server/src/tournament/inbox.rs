//! What booked rooms have to tell their tournaments, in the order in which it happened.

use std::collections::VecDeque;

use parking_lot::Mutex;

use crate::{
    room::{Booking, BookingStatus},
    store::Record,
};

/// How things stand in a booked room.
pub struct Report {
    pub tournament: u64,
    pub call: u32,
    pub status: BookingStatus,
}

pub(super) enum Message {
    Report(Report),
    /// It has yet to be stored.
    Result(Booking, Box<Record>),
}

#[derive(Default)]
pub(super) struct Inbox(Mutex<VecDeque<Message>>);

impl Inbox {
    pub fn push(&self, message: Message) {
        self.0.lock().push_back(message);
    }

    pub fn pop(&self) -> Option<Message> {
        self.0.lock().pop_front()
    }

    /// Those of the results that wait.
    pub fn bookings(&self) -> Vec<Booking> {
        let booking = |message: &Message| match message {
            Message::Result(booking, _) => Some(booking.clone()),
            Message::Report(_) => None,
        };
        self.0.lock().iter().filter_map(booking).collect()
    }
}
