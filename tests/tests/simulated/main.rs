//! Tests that need no socket, no process and no clock.

mod battles;
mod cup;
mod disasters;
mod garbled;
mod kicks;
mod layout;
mod lobby;
mod network;
mod next_opponent;
mod perfect_clears;
mod powers;
mod review;
mod tournaments;
