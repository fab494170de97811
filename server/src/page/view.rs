//! What the page draws, as JSON. `page/types.js` describes the same shapes.

use minoduel_shared::{
    Time, commentary,
    engine::{Cell, Piece, Position, VISIBLE_ROWS, WIDTH, Well},
    fields::{HasFields, Slot},
    handling::Handling,
    lockstep::{ConfirmedMatch, Phase, RoomView, Session},
    protocol::Welcome,
    versus::{Outcome, Seat},
};
use serde_json::{Value, json};

/// The visible well and the rows that pieces spawn in.
const ROWS: usize = VISIBLE_ROWS + 2;

pub fn welcome(welcome: &Welcome) -> Value {
    let shape = |piece: Piece| {
        (
            piece.letter().to_string(),
            json!(Position { x: 0, y: 0, ..Position::spawn(piece) }.cells()),
        )
    };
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

/// A well in which time passes only if it is `live`.
pub fn well(well: &Well, in_flight: u32, live: bool) -> Value {
    let letter = |x, y| match well.cell(x, y) {
        None => '.',
        Some(Cell::Garbage) => '#',
        Some(Cell::Piece(piece)) => piece.letter(),
    };
    let rows = (0..ROWS.min(well.board().height() as usize))
        .map(|y| (0..WIDTH).map(|x| letter(x, y)).collect::<String>());
    let fresh = commentary::fresh_lock(well).filter(|_| live);
    let callout = commentary::callout(well).map(|callout| callout.lines).unwrap_or_default();
    let callout = callout.into_iter().map(|(text, tone)| (text, tone.name()));
    let figures =
        commentary::steady_rates(well, live).into_iter().chain(commentary::handicap(well));
    json!({
        "rows": rows.collect::<Vec<_>>(),
        "falling": well.falling().map(|at| json!({ "piece": at.piece, "cells": at.cells(), "ghost": well.ghost().map(Position::cells) })),
        "hasHold": well.rules().has_hold(),
        "held": well.held(),
        "canHold": well.can_hold(),
        "next": well.previews(),
        "pending": well.pending(),
        "inFlight": in_flight,
        "lost": well.loss().is_some(),
        "danger": commentary::is_in_danger(well, in_flight),
        "cleared": (0..ROWS).filter(|y| fresh.is_some_and(|lock| lock.rows >> y & 1 == 1)).collect::<Vec<_>>(),
        "callout": callout.collect::<Vec<_>>(),
        "figures": figures.collect::<Vec<_>>(),
    })
}

pub fn duel(now: Time, confirmed: &ConfirmedMatch) -> Value {
    let (phase, names, shown) = (confirmed.phase(now), confirmed.names(), confirmed.shown());
    let (headline, detail) = match phase {
        Phase::Playing => (None, None),
        Phase::Countdown { left } => (Some(commentary::seconds_left(left).to_string()), None),
        Phase::Paused(waiting) => {
            let waited = |seat: Seat| {
                Some(format!(
                    "{} ({} s left)",
                    names[seat],
                    commentary::seconds_left(waiting[seat]?)
                ))
            };
            let waited: Vec<_> = Seat::BOTH.into_iter().filter_map(waited).collect();
            (Some("Paused".to_owned()), Some(format!("waiting for {}", waited.join(" and "))))
        }
        Phase::RoundOver(Outcome::Won(seat)) => (Some(format!("Round to {}", names[seat])), None),
        Phase::RoundOver(Outcome::Drawn) => (Some("The round is drawn".to_owned()), None),
        Phase::Over(result) => (
            Some(commentary::headline(names, result.verdict.into())),
            commentary::reason(names, result.verdict.into()),
        ),
    };
    json!({
        "type": "duel",
        "names": names,
        "score": confirmed.series().score(),
        "firstTo": confirmed.series().settings().first_to,
        "clock": commentary::clock(shown.tick()),
        "headline": headline,
        "detail": detail,
        "wells": Seat::BOTH.map(|seat| well(shown.well(seat), shown.in_flight(seat), phase == Phase::Playing)),
    })
}

/// The room as one browser's person stands in it.
pub fn room(now: Time, session: &Session, room: &RoomView) -> Value {
    let seats = Seat::BOTH.map(|at| {
        let seat = room.state.seats[at].as_ref()?;
        Some(json!({
            "name": seat.name,
            "ready": seat.ready,
            "connected": seat.connected,
            "wins": seat.wins,
            "ping": session.pings()[at],
            "readyWithin": room.time_to_ready(seat, now).map(commentary::seconds_left),
            "handicap": commentary::fields(&seat.handicap),
        }))
    });
    let (settings, changes) = room.terms_in_words();
    json!({
        "type": "room",
        "name": room.name,
        "me": room.me,
        "seat": room.my_seat().map(|(seat, _)| seat as u8),
        "place": room.my_place(),
        "owner": room.is_mine(),
        "playing": room.state.playing,
        "revision": room.state.revision,
        "terms": settings,
        "changes": changes,
        "seats": seats,
        "queue": room.state.queue,
        "watchers": room.state.watchers,
        "spectators": room.state.spectators,
    })
}
