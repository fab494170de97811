//! What the page draws, as JSON. `page/types.js` describes the same shapes.

use minoduel_frontend::{
    input::Handling,
    session::RoomInfo,
    view::{BOARD_ROWS, BoardView, Tone, preview_cells},
    wording,
};
use minoduel_shared::{
    Time,
    engine::{Cell, Piece},
    fields::{HasFields, Slot},
    lockstep::{ConfirmedMatch, Phase},
    protocol::Welcome,
    versus::{Outcome, Seat},
};
use serde_json::{Value, json};

pub fn welcome(welcome: &Welcome) -> Value {
    let shape = |piece: Piece| (piece.letter().to_string(), json!(preview_cells(piece)));
    let shapes: serde_json::Map<_, _> = Piece::ALL.into_iter().map(shape).collect();
    let field = |(name, slot): (&str, Slot<'_>)| {
        let Slot::Number(_, range) = slot else { return None };
        Some(
            json!({ "name": name, "standard": slot.text(), "min": range.min, "max": range.max, "beyond": range.beyond }),
        )
    };
    let handling: Vec<_> = Handling::default().slots().into_iter().filter_map(field).collect();
    json!({ "type": "welcome", "name": welcome.name, "greeting": welcome.greeting, "shapes": shapes, "handling": handling })
}

pub fn board(board: &BoardView) -> Value {
    let letter = |cell: &Option<Cell>| match cell {
        None => '.',
        Some(Cell::Garbage) => '#',
        Some(Cell::Piece(piece)) => piece.letter(),
    };
    let colour = |tone| {
        if let Tone::Piece(piece) = tone { piece.letter().to_string() } else { format!("{tone:?}") }
    };
    let stats = board.rates.iter().chain(&board.handicap).map(|stat| (stat.label, &stat.value));
    json!({
        "rows": board.rows.iter().map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>(),
        "falling": board.falling.map(|it| json!({ "piece": it.piece, "cells": it.cells, "ghost": it.ghost })),
        "hasHold": board.hold.is_some(),
        "held": board.hold.and_then(|hold| hold.piece),
        "canHold": board.hold.is_some_and(|hold| hold.is_usable),
        "next": board.next,
        "pending": board.pending,
        "inFlight": board.in_flight,
        "lost": board.has_lost,
        "danger": board.is_in_danger,
        "cleared": (0..BOARD_ROWS).filter(|y| board.cleared_rows >> y & 1 == 1).collect::<Vec<_>>(),
        "callout": board.callout.iter().map(|line| (&line.text, colour(line.tone))).collect::<Vec<_>>(),
        "stats": stats.collect::<Vec<_>>(),
    })
}

pub fn duel(now: Time, confirmed: &ConfirmedMatch) -> Value {
    let (phase, names, shown) = (confirmed.phase(now), confirmed.names(), confirmed.shown());
    let (headline, detail) = match phase {
        Phase::Playing => (None, None),
        Phase::Countdown { left } => (Some(wording::seconds_left(left).to_string()), None),
        Phase::Paused(waiting) => {
            let waited = |seat: Seat| {
                Some(format!("{} ({} s left)", names[seat], wording::seconds_left(waiting[seat]?)))
            };
            let waited: Vec<_> = Seat::BOTH.into_iter().filter_map(waited).collect();
            (Some("Paused".to_owned()), Some(format!("waiting for {}", waited.join(" and "))))
        }
        Phase::RoundOver(Outcome::Won(seat)) => (Some(format!("Round to {}", names[seat])), None),
        Phase::RoundOver(Outcome::Drawn) => (Some("The round is drawn".to_owned()), None),
        Phase::Over(result) => (
            Some(wording::headline(names, result.verdict.into())),
            wording::reason(names, result.verdict.into()),
        ),
    };
    json!({
        "type": "duel",
        "names": names,
        "score": confirmed.series().score(),
        "firstTo": confirmed.series().settings().first_to,
        "clock": wording::clock(shown.tick()),
        "headline": headline,
        "detail": detail,
        "boards": Seat::BOTH.map(|seat| board(&BoardView::new(shown.well(seat), shown.in_flight(seat), phase == Phase::Playing))),
    })
}

/// The room as one browser's person stands in it.
pub fn room(now: Time, room: &RoomInfo) -> Value {
    let seats = Seat::BOTH.map(|at| {
        let seat = room.state.seats[at].as_ref()?;
        Some(json!({
            "name": seat.name,
            "ready": seat.ready,
            "connected": seat.connected,
            "wins": seat.wins,
            "ping": room.pings[at],
            "readyWithin": room.time_to_ready(seat, now).map(wording::seconds_left),
            "handicap": wording::fields(&seat.handicap),
        }))
    });
    let (settings, changes) = wording::room_settings(&room.rules, &room.options);
    json!({
        "type": "room",
        "name": room.name,
        "me": room.me,
        "seat": room.state.seats.iter().position(|seat| seat.as_ref().is_some_and(|seat| seat.name == room.me)),
        "place": room.my_place(),
        "owner": room.is_mine(),
        "playing": room.state.playing,
        "revision": room.state.revision,
        "settings": settings,
        "changes": changes,
        "seats": seats,
        "queue": room.state.queue,
        "watchers": room.state.watchers,
        "spectators": room.state.spectators,
    })
}
