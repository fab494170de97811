//! Tests that need no socket, no process and no clock.

mod garbled;
mod kicks;
mod layout;
mod lobby;
mod network;
