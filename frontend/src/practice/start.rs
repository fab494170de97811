//! What practice opens on.

use minoduel_shared::{engine::Rules, sandbox::Setup};

use super::{
    Queue,
    drill::{Step, steps_of},
    fumen::{self, FumenError, Page},
};
use crate::wording;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Fumen(#[from] FumenError),
    #[error("there is no page {0}; that fumen has {pages}", pages = wording::count(*.1 as u64, "page", "pages"))]
    NoSuchPage(usize, usize),
}

#[derive(Clone, Debug)]
pub struct Start {
    pub(super) rules: Rules,
    /// More than one make a drill.
    pub(super) steps: Vec<Step>,
    pub(super) at: usize,
}

impl Default for Start {
    /// An empty board.
    fn default() -> Self {
        Self { rules: Rules::default(), steps: vec![Step::default()], at: 0 }
    }
}

impl Start {
    /// Pages count from 1. With a `queue` of its own, that page is played freely.
    pub fn new(
        rules: Rules,
        fumen: Option<&str>,
        page: usize,
        queue: Option<Queue>,
    ) -> Result<Self, StartError> {
        let mut steps = steps_of(fumen.map_or(Ok(vec![Page::default()]), fumen::read)?);
        let at = page.checked_sub(1).filter(|&at| at < steps.len());
        let at = at.ok_or(StartError::NoSuchPage(page, steps.len()))?;
        let Some(Queue { hold, pieces }) = queue else { return Ok(Self { rules, steps, at }) };
        let mut step = steps.swap_remove(at);
        (step.setup.hold, step.setup.queue, step.target) = (hold, pieces, None);
        Ok(Self { rules, steps: vec![step], at: 0 })
    }

    pub fn step(&self) -> &Step {
        &self.steps[self.at]
    }

    pub fn pages(&self) -> usize {
        self.steps.len()
    }
}

/// One page, with the hold and the queue as a quiz. Gives nothing if the board is too high for that.
pub fn fumen_of(Setup { rows, hold, queue }: Setup) -> Option<String> {
    fumen::write(&[Page { rows, piece: None, comment: Queue { hold, pieces: queue }.to_comment() }])
}
