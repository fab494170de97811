//! `minoduel engine`: the rules as questions and answers, with the same code that play uses.

use std::{io::BufRead, time::Instant};

use anyhow::{Context, anyhow, bail, ensure};
use minoduel_shared::{
    bot::Moves,
    engine::{AttackTrial, Board, Facing, Piece, Position, Rules, Spin, TrialLock, Turn},
    timing::Timing,
};
use minoduel_words::say;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::print;
use crate::{cli::EngineCommand, config::load_rules};

#[derive(Deserialize)]
struct Situation {
    /// Rows from the highest filled one down.
    board: Vec<String>,
    piece: Piece,
}

#[derive(Deserialize)]
struct Rotate {
    #[serde(flatten)]
    situation: Situation,
    from: Compass,
    cells: [(i8, i8); 4],
    turn: Direction,
}

#[derive(Deserialize)]
struct Round {
    steps: Vec<TrialLock>,
}

#[derive(Deserialize)]
enum Compass {
    N,
    E,
    S,
    W,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Cw,
    Ccw,
}

pub fn run(command: EngineCommand, timing: Timing) -> anyhow::Result<()> {
    let mut rules = Rules::default();
    rules.set("half_turn", "none")?;
    let moves = Moves::new(&rules);
    match command {
        EngineCommand::Rotate => answer_lines(|query| rotate(&rules, query)),
        EngineCommand::Placements => answer_lines(|query| placements(&moves, &query)),
        EngineCommand::Attack { rules } => {
            let rules = load_rules(&rules)?;
            answer_lines(|query| attack(rules, &query))
        }
        EngineCommand::Arena(args) => super::block_on(super::arena::run(args, timing)),
        EngineCommand::Perft { queue } => {
            let began = Instant::now();
            let count = moves.perft(&Board::default(), &queue.0);
            let seconds = began.elapsed().as_secs_f64();
            let rate = count as f64 / seconds / 1e6;
            let (seconds, rate) = (format!("{seconds:.3}"), format!("{rate:.0}"));
            print(&(say!(perft_result, count, seconds, rate) + "\n"))
        }
    }
}

fn answer_lines<Q: DeserializeOwned>(
    answer: impl Fn(Q) -> anyhow::Result<Value>,
) -> anyhow::Result<()> {
    for (number, line) in (1u64..).zip(std::io::stdin().lock().lines()) {
        let place = || say!(input_line, number);
        let line = line.with_context(place)?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            let query = serde_json::from_str(line).with_context(place)?;
            print(&format!("{}\n", answer(query).with_context(place)?))?;
        }
    }
    Ok(())
}

fn rotate(rules: &Rules, query: Rotate) -> anyhow::Result<Value> {
    let (board, piece) = (query.situation.board()?, query.situation.piece);
    let facing = Facing::ALL[query.from as usize];
    let from = Position::covering(piece, facing, query.cells).ok_or_else(|| {
        anyhow!(say!(cells_not_piece, piece = piece.letter(), facing = format!("{facing:?}")))
    })?;
    ensure!(board.fits(from), say!(cells_not_free));
    let turn = match query.turn {
        Direction::Cw => Turn::Clockwise,
        Direction::Ccw => Turn::Anticlockwise,
    };
    let turned = rules.turn(&board, from, turn);
    let spin = turned.map_or(Spin::None, |(_, spin)| spin);
    Ok(json!({ "result": turned.map(|(to, _)| cells(to)), "spin": spin }))
}

fn placements(moves: &Moves, situation: &Situation) -> anyhow::Result<Value> {
    let board = situation.board()?;
    let found = board
        .spawn(situation.piece)
        .into_iter()
        .flat_map(|start| moves.placements(&board, start.into()));
    let found = found
        .map(|placement| json!({ "cells": cells(placement.position), "spin": placement.spin }));
    Ok(json!({ "placements": found.collect::<Vec<_>>() }))
}

fn attack(rules: Rules, Round { steps }: &Round) -> anyhow::Result<Value> {
    if let Some(index) = steps.iter().position(|step| step.lines > 4) {
        bail!(say!(step_clears_too_many, step = index + 1));
    }
    let mut trial = AttackTrial::new(rules);
    Ok(json!({ "steps": steps.iter().map(|step| trial.lock(step)).collect::<Vec<_>>() }))
}

impl Situation {
    fn board(&self) -> anyhow::Result<Board> {
        // Joined as they are, an empty row would vanish and a row with a space would become two.
        let rows = self.board.iter().map(|row| match row.split_whitespace().count() {
            1 => row.as_str(),
            _ => "?",
        });
        Ok(rows.collect::<Vec<_>>().join("\n").parse()?)
    }
}

pub(super) fn cells(position: Position) -> [(i8, i8); 4] {
    let mut cells = position.cells();
    cells.sort_unstable();
    cells
}
