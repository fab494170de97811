//! 500 positions for the perfect-clear finder, with another solver's answers.

use std::ops::ControlFlow;

use minoduel_shared::{
    bot::{BotInput, NoPerfectClear, Plan},
    engine::{Cell, Controls, Piece, Rules},
    sandbox::{Sandbox, Setup},
};

/// Each with whether it can be cleared.
pub fn positions() -> impl Iterator<Item = (Sandbox, bool)> {
    let mut rules = Rules::default();
    rules.set("half_turn", "none").unwrap();
    include_str!("perfect_clears.txt").lines().filter(|line| !line.starts_with('#')).map(
        move |line| {
            let words: Vec<_> = line.split([' ', '/']).collect();
            let pieces =
                |word: &str| word.chars().filter_map(Piece::from_letter).collect::<Vec<_>>();
            let row = |row: &&str| {
                std::array::from_fn(|x| (row.as_bytes()[x] == b'#').then_some(Cell::Garbage))
            };
            let rows = words[3..].iter().rev().map(row).collect();
            let setup = Setup { rows, hold: pieces(words[1]).pop(), queue: pieces(words[2]) };
            (Sandbox::new(rules, 0, &setup), words[0] == "yes")
        },
    )
}

/// As practice asks for it.
pub fn find(sandbox: &Sandbox, except: &[Plan]) -> Result<Vec<Plan>, NoPerfectClear> {
    BotInput::new(sandbox.well(), 0).unwrap().perfect_clear(
        &sandbox.situation().pieces,
        except,
        |_| ControlFlow::Continue(()),
    )
}
