//! A rule test is a picture: a well, some actions, and the well expected.

mod attack;
mod garbage;
mod league2;
mod movement;
mod timing;

use proptest::test_runner::{Config, RngSeed};

use super::*;

pub const STANDARD: Preset = Preset::Standard;
pub const LEAGUE: Preset = Preset::League;
pub const CLASSIC: Preset = Preset::Classic;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Gives a well this board, made of garbage, and this falling piece. All else stays.
pub fn stage(well: &mut Well, picture: &str, piece: Piece) {
    let board: Board = picture.parse().unwrap();
    well.stack = Stack::default();
    well.stack.board = board;
    well.falling = Falling::new(board.spawn(piece).unwrap());
}

pub fn well(rules: impl Into<Rules>, picture: &str, piece: Piece) -> Well {
    let mut well = Well::new(rules.into(), 1);
    stage(&mut well, picture, piece);
    well
}

pub fn action(word: &str) -> Action {
    use Action::*;
    let words = ["left", "right", "<<", ">>", "down", "floor", "cw", "ccw", "half", "hold", "drop"];
    let actions = [
        Left,
        Right,
        LeftWall,
        RightWall,
        Down,
        Floor,
        Clockwise,
        Anticlockwise,
        HalfTurn,
        Hold,
        HardDrop,
    ];
    actions[words.iter().position(|&each| each == word).unwrap()]
}

/// Plays actions, each of which must do something. A number ends that many ticks.
pub fn play(well: &mut Well, script: &str) -> Option<Lock> {
    let mut last = None;
    for word in script.split_whitespace() {
        match word.parse::<u32>() {
            Ok(ticks) => (0..ticks).for_each(|_| last = well.end_tick().lock.or(last)),
            Err(_) => {
                last = well
                    .act(action(word))
                    .unwrap_or_else(|| panic!("{word} did nothing"))
                    .lock
                    .or(last)
            }
        }
    }
    last
}

/// A board, a piece and the actions that clear lines with it.
pub type Move = (&'static str, Piece, &'static str);

// Each leaves something behind, so none is an all clear.
pub const PLAIN: [Move; 4] = [
    (".........# .#########", Piece::I, "cw << drop"),
    (".........# .######### .#########", Piece::I, "cw << drop"),
    (".........# .######### .######### .#########", Piece::I, "cw << drop"),
    (".........# .######### .######### .######### .#########", Piece::I, "cw << drop"),
];
pub const T_SPIN: [Move; 3] = [
    ("###....... ##...####. ###.######", Piece::T, "cw left floor cw drop"),
    ("###....... ##...##### ###.######", Piece::T, "cw left floor cw drop"),
    ("##........ #......... #.######## #..####### #.########", Piece::T, "floor << cw drop"),
];
pub const MINI_SINGLE: Move = (".#########", Piece::T, "<< floor cw drop");
pub const NO_CLEAR: Move = ("", Piece::O, "drop");
pub const ALL_CLEAR: Move = ("###....###", Piece::I, "drop");

pub fn make(well: &mut Well, (picture, piece, script): Move) -> Lock {
    stage(well, picture, piece);
    play(well, script).unwrap()
}

/// The lines that each move sends.
pub fn sent(rules: impl Into<Rules>, moves: &[Move]) -> Vec<u32> {
    let mut well = Well::new(rules.into(), 1);
    moves.iter().map(|&each| make(&mut well, each).sent).collect()
}

pub fn changed(preset: Preset, name: &str, value: &str) -> Rules {
    let mut rules = Rules::from(preset);
    rules.set(name, value).unwrap();
    rules
}
