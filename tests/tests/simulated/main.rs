//! Tests that need no socket, no process and no clock.

mod disasters;
mod garbled;
mod kicks;
mod layout;
mod lobby;
mod network;
