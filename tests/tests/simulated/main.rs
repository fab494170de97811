//! Tests that need no socket, no process and no clock.

mod battles;
mod disasters;
mod garbled;
mod kicks;
mod layout;
mod lobby;
mod network;
mod powers;
mod tournaments;
