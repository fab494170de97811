//! What the tests and the benchmarks are built from.

pub mod games;
pub mod perfect_clears;
#[cfg(unix)]
pub mod real;
pub mod sim;

use minoduel_shared::{
    bot::BotInput,
    engine::{Action, Well},
    protocol::{JoinRequest, Name, Role, RoomSetup},
};

/// The actions with which a middling bot would place the falling piece.
pub fn best_move(well: &Well, budget: u32) -> Vec<Action> {
    BotInput::new(well, 0).and_then(|asked| asked.search(budget).actions(well)).unwrap_or_default()
}

/// Lines of a rules file with which nobody attacks.
pub const NO_GARBAGE: &str = "attack_plain = [0, 0, 0, 0]
attack_mini = [0, 0, 0, 0]
attack_spin = [0, 0, 0]
combo = 'none'
back_to_back = 0
all_clear = 0
";

/// For a seat in `den`, which plays battles of one round with the seed 1. `rules` is a flat rules file.
pub fn battle_request(seats: usize, rules: &str) -> JoinRequest {
    let field =
        |(name, value): (&str, &str)| (name.to_owned(), value.replace(['[', ']', '\''], ""));
    let rules = rules.lines().filter_map(|line| line.split_once(" = ")).map(field).collect();
    let options =
        [("seats", &*seats.to_string()), ("first_to", "1"), ("seed", "1")].map(field).into();
    let setup = RoomSetup { options, rules: Some(rules) };
    JoinRequest { setup, ..JoinRequest::new(Some(Name::lossy("den")), Role::Play) }
}

/// In CI nothing is skipped or cut short.
pub fn is_ci() -> bool {
    std::env::var_os("CI").is_some_and(|ci| ci == "true")
}
