//! A review's findings, in players' words.

use minoduel_shared::{
    bot::Plan,
    engine::{Position, Spin, VISIBLE_ROWS, Well},
    review::{Flaw, Mistake, PlayerReview},
};

use crate::{
    view::{Text, Tone},
    wording,
};

fn tenths(number: u32) -> String {
    format!("{}.{}", number / 10, number % 10)
}

/// With the number of mistakes.
pub fn accuracy(player: &PlayerReview) -> String {
    let mistakes = wording::count(player.mistakes.len() as u64, "mistake", "mistakes");
    match player.accuracy {
        Some(accuracy) => format!("{}%, {mistakes}", tenths(accuracy)),
        None if player.moves == 0 => "no moves".to_owned(),
        None => "not fully reviewed".to_owned(),
    }
}

pub fn flaw_name(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::TopOut => "Topped out",
        Flaw::MissedPerfectClear => "Missed perfect clear",
        Flaw::MissedTSpin(1) => "Missed T-spin single",
        Flaw::MissedTSpin(2) => "Missed T-spin double",
        Flaw::MissedTSpin(_) => "Missed T-spin triple",
        Flaw::MissedQuad => "Missed quad",
        Flaw::Misdrop => "Misdrop",
        Flaw::Hole => "Left a hole",
        Flaw::BlockedTSlot => "Blocked a T-spin",
        Flaw::TookGarbage => "Took garbage",
        Flaw::BrokeBackToBack => "Broke back-to-back",
        Flaw::BrokeCombo => "Broke the combo",
        Flaw::BuriedGarbage => "Buried the garbage",
        Flaw::MissedClear => "Missed a clear",
        Flaw::WastedT => "Wasted the T",
        Flaw::WastedI => "Wasted the I",
        Flaw::Burn => "Needless burn",
        Flaw::Dependency => "I dependency",
        Flaw::TooHigh => "Stacked too high",
        Flaw::MissedTSlot => "Missed T-spin setup",
        Flaw::Rough => "Rough stacking",
        Flaw::Awkward => "Bad for the queue",
    }
}

fn explanation(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::TopOut => "It left no way to go on.",
        Flaw::MissedPerfectClear => "The board could be emptied.",
        Flaw::MissedTSpin(_) | Flaw::MissedQuad => "The attack was ready.",
        Flaw::Misdrop => "A near miss that left a hole.",
        Flaw::Hole => "It covers an empty cell.",
        Flaw::BlockedTSlot => "It spoils a slot for the T.",
        Flaw::TookGarbage => "A clear would have kept it out.",
        Flaw::BrokeBackToBack => "A plain clear ends the chain.",
        Flaw::BrokeCombo => "Another clear was at hand.",
        Flaw::BuriedGarbage => "It lies over the way down.",
        Flaw::MissedClear => "Clearing now was worth more.",
        Flaw::WastedT => "Keep it for a T-spin.",
        Flaw::WastedI => "Keep it for a quad.",
        Flaw::Burn => "It spends rows for little attack.",
        Flaw::Dependency => "It leaves a gap that only an I fills.",
        Flaw::TooHigh => "There was a lower place.",
        Flaw::MissedTSlot => "The better move makes a slot.",
        Flaw::Rough => "Fewer pieces fit a jagged stack.",
        Flaw::Awkward => "The next pieces fit worse after it.",
    }
}

/// With what the move clears, which the board does not show.
pub(super) fn title(word: &str, well: &Well, Plan { placement, .. }: Plan) -> String {
    let lines = { *well.board() }.place(placement.position).count_ones();
    let clear = wording::clear(lines);
    match placement.spin {
        _ if lines == 0 => word.to_owned(),
        Spin::None => format!("{word}: {clear}"),
        Spin::Mini => format!("{word}: mini {clear}"),
        Spin::Full => format!("{word}: T-spin {clear}"),
    }
}

pub(super) fn advice(mistake: &Mistake, well: &Well) -> Vec<Text> {
    let (played, better) = (mistake.played.placement.position, mistake.better.placement);
    let at = better.position;
    let verb = match well.board().dropped(Position { y: VISIBLE_ROWS as i8, ..at }) {
        _ if better.spin != Spin::None => "Spin in",
        landing if landing != at => "Tuck in",
        _ => "Play",
    };
    let instead = match at.piece {
        piece if piece != played.piece => {
            format!(" {verb} the {} instead, by the hold.", piece.letter())
        }
        piece if verb != "Play" => format!(" {verb} the {}.", piece.letter()),
        _ => String::new(),
    };
    vec![
        Text::new(
            format!("{}, cost {} lines", flaw_name(mistake.flaw), tenths(mistake.cost)),
            Tone::Bad,
        ),
        Text::new(explanation(mistake.flaw).to_owned() + &instead, Tone::Plain),
    ]
}
