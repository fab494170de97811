//! `minoduel replay --review`, with no screen.

use std::ops::ControlFlow;

use anyhow::Context;
use indicatif::ProgressBar;
use minoduel_frontend::{
    replay::{accuracy, flaw_name},
    wording,
};
use minoduel_shared::{
    bot::Placement,
    replay::Replay,
    review::{Mistake, PlayerReview, Review},
};
use minoduel_words::say;
use serde_json::{Value, json};

use super::{engine::cells, print};

/// In words, only so many of each player's are listed.
const COSTLIEST: usize = 5;

pub fn run(replay: &Replay, json: bool) -> anyhow::Result<()> {
    let bar = ProgressBar::new(100);
    let review = Review::of(replay, None, |progress| {
        bar.set_position(progress.percent.into());
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    let review = review.context(say!(review_cut_short))?;
    let players = replay.players().into_iter().zip(&review.players);
    print(&match json {
        true => format!(
            "{}\n",
            json!({ "event": "review", "players": players.map(member).collect::<Vec<_>>() })
        ),
        false => players.map(paragraph).collect(),
    })
}

fn member((name, player): (&str, &PlayerReview)) -> Value {
    let place = |placement: Placement| json!({ "piece": placement.position.piece, "cells": cells(placement.position), "spin": placement.spin });
    let mistake = |it: &Mistake| {
        json!({
            "tick": it.position,
            "number": it.piece,
            "kind": <&str>::from(it.flaw),
            "name": flaw_name(it.flaw),
            "cost": f64::from(it.cost) / 10.0,
            "played": place(it.played.placement),
            "better": place(it.better.placement),
            "hold": it.better.hold,
            "then": it.sequel.iter().copied().map(place).collect::<Vec<_>>(),
        })
    };
    json!({
        "name": name,
        "accuracy": player.accuracy.map(|tenths| f64::from(tenths) / 10.0),
        "moves": player.moves,
        "rounds": player.rounds.iter().map(|&tenths| f64::from(tenths) / 10.0).collect::<Vec<_>>(),
        "mistakes": player.mistakes.iter().map(mistake).collect::<Vec<_>>(),
    })
}

fn paragraph((name, player): (&str, &PlayerReview)) -> String {
    let line = |it: &Mistake| {
        let (when, lines) = (wording::stopwatch(it.position), f64::from(it.cost) / 10.0);
        format!(
            "  {when}  {}\n",
            say!(review_line, flaw = flaw_name(it.flaw), lines = format!("{lines:.1}"))
        )
    };
    format!(
        "{name}: {}\n{}",
        accuracy(player),
        player.mistakes.iter().take(COSTLIEST).map(line).collect::<String>()
    )
}
