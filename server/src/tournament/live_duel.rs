//! The picture that is taken of a duel for a grid of many.

use minoduel_shared::{
    picture::{is_in_danger, letter, rows},
    protocol::{LiveDuel, LivePlayer, Name},
    versus::{Seat, Series},
};

pub fn live_duel(room: &Name, names: &[Name; 2], series: &Series) -> LiveDuel {
    let player = |seat: Seat| {
        let well = series.duel().well(seat);
        let threat = well.pending().saturating_add(series.duel().in_flight(seat));
        LivePlayer {
            name: names[seat].clone(),
            score: series.score()[seat],
            cells: rows(well, well.falling())
                .as_flattened()
                .iter()
                .map(|&cell| letter(cell) as u8)
                .collect(),
            threat,
            is_in_danger: is_in_danger(well, threat),
        }
    };
    LiveDuel { room: room.clone(), players: Seat::BOTH.map(player) }
}
