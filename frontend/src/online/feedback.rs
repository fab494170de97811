//! What the parts of a visit have to tell the person, or to ask of the app.

use std::collections::VecDeque;

use minoduel_shared::protocol::Line;

use super::{
    log::Log,
    output::{Output, Panel},
};

#[derive(Default)]
pub(super) struct Feedback {
    pub log: Log,
    outputs: VecDeque<Output>,
}

impl Feedback {
    pub fn push(&mut self, output: Output) {
        self.outputs.push_back(output);
    }

    pub fn pop(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    pub fn open(&mut self, panel: Panel) {
        self.push(Output::Open(panel));
    }

    /// Each line goes in front of the draft, so of those that come together the last is given first.
    pub fn keep_unsent(&mut self, line: Line) {
        let first = self.outputs.iter().position(|it| matches!(it, Output::ChatUnsent(_)));
        self.outputs.insert(first.unwrap_or(self.outputs.len()), Output::ChatUnsent(line));
    }
}
