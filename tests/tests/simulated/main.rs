//! Tests that need no socket, no process and no clock.

mod answers;
mod battles;
mod disasters;
mod evening;
mod garbled;
mod imports;
mod kicks;
mod layout;
mod lobby;
mod network;
mod next_opponent;
mod people;
mod perfect_clears;
mod powers;
mod review;
mod roles;
mod sanctions;
mod secrets;
mod tournament_disasters;
mod tournaments;
