//! Hints and reviews, which the scripts have worked out in workers.

use minoduel_frontend::analysis::{Answer, Task};
use minoduel_shared::codec;
use wasm_bindgen::prelude::*;

use super::App;
use crate::view::Request;

#[wasm_bindgen]
impl App {
    /// Takes what a worker has posted.
    pub fn analysed(&mut self, is_review: bool, answer: &[u8]) {
        self.hear(
            is_review,
            codec::decode(answer).unwrap_or_else(|why| Answer::Failed(why.to_string())),
        );
    }

    #[wasm_bindgen(js_name = analysisFailed)]
    pub fn analysis_failed(&mut self, is_review: bool) {
        let why = "the bot could not be loaded or run; check the connection to the server";
        self.hear(is_review, Answer::Failed(why.to_owned()));
    }
}

impl App {
    pub(super) fn analyse(&mut self, task: &Task) {
        let is_review = matches!(task, Task::Review(_));
        self.has_reviewer |= is_review;
        self.requests.push(Request::Analyse { is_review, task: Some(codec::encode(task)) });
    }

    /// A review that nobody waits for must not slow the next game.
    pub(super) fn dismiss_reviewer(&mut self) {
        if self.viewer.is_none() && std::mem::take(&mut self.has_reviewer) {
            self.requests.push(Request::Analyse { is_review: true, task: None });
        }
    }

    fn hear(&mut self, is_review: bool, answer: Answer) {
        match &mut self.practice {
            _ if is_review => self.with_player(|player, _| player.hear(answer)),
            Some(run) => run.practice.hear(answer),
            None => {}
        }
    }
}
