//! What is said about a game, in the same words on the terminal and in the browser.

use std::time::Duration;

use crate::{
    engine::{Lock, Piece, Spin, TICKS_PER_SECOND, Totals, Well},
    fields::Fields,
    text::Name,
    versus::{Reason, Verdict},
};

/// How often the rates of a live well move. Any oftener, and they could not be read.
pub const RATES_TICKS: u32 = TICKS_PER_SECOND / 2;
const CALLOUT_TICKS: u32 = 120;
const LOUD_TICKS: u32 = 18;
const FLASH_TICKS: u32 = 9;
/// From this height, counting the garbage to come, a well warns.
const DANGER_ROWS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Piece(Piece),
    Chain,
    Combo,
    AllClear,
    Attack,
}

impl Tone {
    pub fn name(self) -> String {
        if let Self::Piece(piece) = self { piece.letter().to_string() } else { format!("{self:?}") }
    }
}

pub struct Callout {
    /// Each fits eight columns.
    pub lines: Vec<(String, Tone)>,
    /// Whether it is new, and worth catching the corner of the eye.
    pub loud: bool,
}

/// The latest clear or spin, for as long as it is worth showing.
pub fn callout(well: &Well) -> Option<Callout> {
    let lock = well.last_clear_or_spin().filter(|lock| well.tick() - lock.tick < CALLOUT_TICKS)?;
    let (piece, spun, mut lines) = (lock.position.piece, lock.spin != Spin::None, Vec::new());
    let mut say = |when: bool, text: String, tone| lines.extend(when.then_some((text, tone)));
    say(lock.spin == Spin::Mini, "MINI".into(), Tone::Piece(piece));
    say(spun, format!("{}-SPIN", piece.letter()), Tone::Piece(piece));
    if let Some(clear) = lock.clear {
        let name = ["SINGLE", "DOUBLE", "TRIPLE", "QUAD"][(clear.lines as usize - 1).min(3)];
        say(
            true,
            name.into(),
            if spun || clear.lines >= 4 { Tone::Piece(piece) } else { Tone::Plain },
        );
        let chain = clear.back_to_back.unwrap_or(0);
        say(chain > 0, format!("B2B x{}", chain.min(999)), Tone::Chain);
        say(clear.combo > 0, format!("{} COMBO", clear.combo.min(99)), Tone::Combo);
        say(clear.all_clear, "ALL".into(), Tone::AllClear);
        say(clear.all_clear, "CLEAR".into(), Tone::AllClear);
    }
    say(lock.sent > 0, format!("+{} SENT", lock.sent.min(99)), Tone::Attack);
    Some(Callout { lines, loud: well.tick() - lock.tick < LOUD_TICKS && (lock.sent > 0 || spun) })
}

/// The latest lock, while its clear or its rise of garbage should flash.
pub fn fresh_lock(well: &Well) -> Option<&Lock> {
    well.last_lock().filter(|lock| well.tick() - lock.tick < FLASH_TICKS)
}

pub fn is_in_danger(well: &Well, in_flight: u32) -> bool {
    well.loss().is_none()
        && well.board().height().saturating_add(well.pending()).saturating_add(in_flight)
            >= DANGER_ROWS
}

/// The share of its attack that a well sends, unless that is all of it.
pub fn handicap(well: &Well) -> Option<(&'static str, String)> {
    (well.attack_percent != 100).then(|| ("ATK", format!("{}%", well.attack_percent)))
}

/// Minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A time that is running out, rounded up.
pub fn seconds_left(left: Duration) -> u32 {
    left.as_millis().div_ceil(1000) as u32
}

/// Pieces a second, attack a minute, and VS score: attack and garbage cleared per 100 seconds.
pub fn rates(totals: &Totals, ticks: u32) -> [(&'static str, String); 3] {
    let seconds = f64::from(ticks.max(TICKS_PER_SECOND)) / f64::from(TICKS_PER_SECOND);
    let four_columns = |value: f64, decimals: usize| match value {
        ..9.995 => format!("{value:.decimals$}"),
        ..99.95 => format!("{value:.1}"),
        _ => format!("{:.0}", value.min(9999.0)),
    };
    let (sent, dug) = (f64::from(totals.sent), f64::from(totals.garbage_cleared));
    [
        ("PPS", four_columns(f64::from(totals.pieces) / seconds, 2)),
        ("APM", four_columns(sent * 60.0 / seconds, 1)),
        ("VS", four_columns((sent + dug) * 100.0 / seconds, 1)),
    ]
}

/// How a match ended, where the score does not say it.
pub fn reason(names: &[Name; 2], verdict: Verdict) -> Option<String> {
    let loser = verdict.winner.map_or("", |seat| &names[seat.other()]);
    Some(match verdict.reason {
        Reason::Forfeit => format!("{loser} gave up"),
        Reason::Timeout => format!("{loser} timed out"),
        Reason::Draw => "three rounds were drawn".to_owned(),
        Reason::Aborted => "nobody loses".to_owned(),
        _ => return None,
    })
}

pub fn steady_rates(well: &Well, live: bool) -> [(&'static str, String); 3] {
    rates(well.totals(), well.tick() - if live { well.tick() % RATES_TICKS } else { 0 })
}

pub fn headline(names: &[Name; 2], verdict: Verdict) -> String {
    match verdict.winner {
        Some(seat) => format!("{} wins", names[seat]),
        None if verdict.reason == Reason::Draw => "A draw".to_owned(),
        None => "Called off".to_owned(),
    }
}

/// Changed rules or a handicap, as a list in words.
pub fn fields(fields: &Fields) -> String {
    let words = |(name, value): &(String, String)| {
        format!("{} {value}{}", name.replace('_', " "), if name == "attack" { "%" } else { "" })
    };
    fields.iter().map(words).collect::<Vec<_>>().join(", ")
}
