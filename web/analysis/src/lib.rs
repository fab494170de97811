//! Runs the tasks of `minoduel_frontend::analysis` in a worker. The bot's search is in this module
//! alone, so that it is built for speed and is no part of the page's first load.

use std::ops::ControlFlow;

use minoduel_frontend::analysis::Task;
use minoduel_shared::{codec, replay::Replay};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(answer: Vec<u8>);
}

/// Posts each answer. A task that is no longer wanted is ended with its worker.
#[wasm_bindgen]
pub fn run(task: &[u8]) -> Result<(), JsError> {
    codec::decode_within::<{ 2 * Replay::MAX_BYTES }, Task>(task)?.run(|answer| {
        post_message(codec::encode(&answer));
        ControlFlow::Continue(())
    });
    Ok(())
}
