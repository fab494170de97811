//! The page's WebAssembly module. Its [`Shell`] joins `minoduel_frontend`'s app to what a browser has.
//! The scripts in `web/page/` give it events, and draw the [views](view) that it gives back.

mod address_bar;
mod bindings;
mod identity;
mod json;
mod language;
mod migration;
mod random;
mod render;
mod request;
mod secrets;
mod settings;
mod shell;
mod socket;
mod storage;
mod tab;
mod unfinished_duel;
mod versions;

use minoduel_frontend::view::preview_cells;
use minoduel_shared::{engine::Piece, protocol, replay::Replay};
use qrcode::{Color, EcLevel, QrCode};
use serde::{Serialize, Serializer};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

pub use self::{
    render::{scene_change, view},
    request::Request,
    shell::{Location, Shell},
    socket::SocketEvent,
    storage::{Scope, Stores},
};

/// The views use these types, whose crate knows nothing of the page.
#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Name = string;
export type Millis = number;
export type Piece = "I" | "J" | "L" | "S" | "T" | "Z" | "O";
export type Cells = [number, number][];
"#;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Constants {
    subprotocol: &'static str,
    max_replay_bytes: usize,
    #[tsify(type = "Record<Piece, Cells>")]
    #[serde(serialize_with = "with_cells")]
    shapes: [Piece; 7],
}

fn with_cells<S: Serializer>(pieces: &[Piece], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(pieces.iter().map(|&piece| (piece, preview_cells(piece))))
}

/// `Constants`, as JSON.
#[wasm_bindgen]
pub fn constants() -> String {
    json::json(&Constants {
        subprotocol: protocol::SUBPROTOCOL,
        max_replay_bytes: Replay::MAX_BYTES,
        shapes: Piece::ALL,
    })
}

/// The square of a QR code's modules, row by row, with 1 for dark. It is empty if the text is too long.
#[wasm_bindgen(js_name = qrCode)]
pub fn qr_code(text: &str) -> Vec<u8> {
    let colours = QrCode::with_error_correction_level(text, EcLevel::L).map(QrCode::into_colors);
    colours.unwrap_or_default().into_iter().map(|colour| u8::from(colour == Color::Dark)).collect()
}
