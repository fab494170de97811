//! A value of every variant that is sent.

mod client;
mod server;
mod worded;

pub use self::{client::*, server::*, worded::*};
use crate::protocol::{
    Fields, Name, RequestId,
    wire::{Action, Input},
};

pub const ID: RequestId = RequestId(9);

pub fn name(text: &str) -> Name {
    Name::lossy(text)
}

fn ann() -> Name {
    name("ann")
}

fn bo() -> Name {
    name("bo")
}

pub fn fields() -> Fields {
    vec![("k".to_owned(), "v".to_owned())]
}

pub fn input(actions: &[Action]) -> Input {
    actions.to_vec().try_into().unwrap()
}
