//! Each effect as a function of its age, so that a dropped frame changes nothing.

use std::{f32::consts::PI, time::Duration};

use minoduel_frontend::view::{Cells, cues::BoardCue};
use minoduel_shared::engine::{Pcg32, Piece, VISIBLE_ROWS, WIDTH};

use super::brush::{Brush, Point};

const MIDDLE: f32 = WIDTH as f32 / 2.0;
const MAX_TRAIL: u8 = 12;

pub enum Effect {
    Flash(Cells),
    /// With the rows that the piece fell.
    Trail(Piece, Cells, u8),
    Ring(Piece, Cells),
    Wipe(Vec<u8>),
    Sparks {
        rows: Vec<u8>,
        is_big: bool,
    },
    /// An attack of so many lines, on its way to the other board's meter.
    Bolt(u32),
    /// So many rows of garbage have risen.
    Surge(u32),
    Alarm,
    Confetti,
}

fn eased(age: f32) -> f32 {
    1.0 - (1.0 - age).powi(3)
}

/// Numbers from -1 to 1, which are the same in every frame.
fn scatter() -> impl FnMut() -> f32 {
    let mut random = Pcg32::new(1, 1);
    move || random.below(2001) as f32 / 1000.0 - 1.0
}

/// A spark gets smaller as it dies.
fn ember(age: f32) -> char {
    ['■', '*', '+', '·'][(age * 4.0) as usize % 4]
}

impl Effect {
    pub fn of(cue: BoardCue, shows_every_piece: bool) -> Vec<Self> {
        match cue {
            BoardCue::Lock { piece, cells, dropped } if shows_every_piece => {
                vec![Self::Trail(piece, cells, dropped), Self::Flash(cells)]
            }
            BoardCue::Spin { piece, cells } => vec![Self::Ring(piece, cells)],
            BoardCue::Clear { rows, is_difficult, is_all_clear, .. } => {
                let usual = [Self::Wipe(rows.clone()), Self::Sparks { rows, is_big: is_difficult }];
                usual.into_iter().chain(is_all_clear.then_some(Self::Confetti)).collect()
            }
            BoardCue::Attack { lines } => vec![Self::Bolt(lines)],
            BoardCue::Garbage { rows } => vec![Self::Surge(rows)],
            BoardCue::Danger | BoardCue::TopOut => vec![Self::Alarm],
            BoardCue::Win => vec![Self::Confetti],
            _ => Vec::new(),
        }
    }

    pub fn duration(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Flash(_) => 160,
            Self::Trail(..) => 200,
            Self::Wipe(_) => 260,
            Self::Surge(_) => 350,
            Self::Ring(..) | Self::Bolt(_) => 450,
            Self::Sparks { .. } | Self::Alarm => 600,
            Self::Confetti => 1800,
        })
    }

    /// Its `age` runs from 0 to 1. `target` is the other board's meter.
    pub fn draw(&self, brush: &mut Brush, age: f32, target: Option<Point>) {
        let (theme, left) = (brush.theme(), 1.0 - age);
        let [white, red, amber] = [theme.text, theme.bad, theme.warn].map(|style| style.fg);
        match self {
            Self::Flash(cells) => {
                cells
                    .iter()
                    .for_each(|&(x, y)| brush.tint((x.into(), y.into()), white, 0.65 * left));
            }
            Self::Trail(piece, cells, rows) => {
                let length = f32::from(MAX_TRAIL.min(*rows));
                for &(x, y) in cells.iter().filter(|(x, y)| !cells.contains(&(*x, y + 1))) {
                    for up in 1..=length as i32 {
                        let share = 0.4 * left * (1.0 - (up - 1) as f32 / length);
                        brush.tint((x.into(), i32::from(y) + up), theme.colour_of(*piece), share);
                    }
                }
            }
            Self::Ring(piece, cells) => {
                let (x, y) = cells.iter().fold((0.5, 0.5), |(x, y), cell| {
                    (x + f32::from(cell.0) / 4.0, y + f32::from(cell.1) / 4.0)
                });
                let radius = 1.5 + 3.0 * eased(age);
                for (sin, cos) in (0..16).map(|step| (step as f32 * PI / 8.0 + 3.0 * age).sin_cos())
                {
                    let at = (x + radius * cos, y + radius * sin);
                    brush.tint(
                        (at.0.floor() as i32, at.1.floor() as i32),
                        theme.colour_of(*piece),
                        0.4 * left,
                    );
                    brush.spark(at, ember(age), theme.colour_of(*piece));
                }
            }
            // It goes out from the middle.
            Self::Wipe(rows) => {
                for (x, &y) in (0..WIDTH as i32).flat_map(|x| rows.iter().map(move |y| (x, y))) {
                    let out = (x as f32 + 0.5 - MIDDLE).abs() / MIDDLE;
                    brush.tint((x, y.into()), white, (left * (0.7 + out) - 0.2 * age).min(0.9));
                }
            }
            Self::Sparks { rows, is_big } => {
                let (mut scatter, speed) = (scatter(), if *is_big { 5.0 } else { 2.5 });
                for (x, &y) in (0..WIDTH).flat_map(|x| rows.iter().map(move |y| (x, y))) {
                    let (across, up) = (speed * scatter(), speed * (0.6 + scatter()));
                    let at = (
                        x as f32 + 0.5 + across * eased(age),
                        f32::from(y) + up * eased(age) - 2.0 * age * age,
                    );
                    let piece =
                        if *is_big { Piece::ALL[(x + usize::from(y)) % 7] } else { Piece::I };
                    brush.spark(at, ember(age), theme.colour_of(piece));
                }
            }
            Self::Bolt(lines) => {
                let (Some(to), from) = (target, (MIDDLE, 7.0)) else { return };
                for behind in 0..4 + 2 * lines.min(&6) {
                    let along = (age - 0.02 * behind as f32).max(0.0).powf(1.6);
                    let arch = 7.0 * (PI * along).sin();
                    let at =
                        (from.0 + (to.0 - from.0) * along, from.1 + (to.1 - from.1) * along + arch);
                    brush.spark(
                        at,
                        ember((behind as f32 / 12.0).min(0.9)),
                        if behind == 0 { white } else { amber },
                    );
                }
            }
            Self::Surge(rows) => {
                let height = rows.saturating_add(2).min(VISIBLE_ROWS as u32) as i32;
                (0..height).for_each(|y| {
                    brush.tint_row(y, red, 0.7 * left * (1.0 - y as f32 / height as f32))
                });
            }
            Self::Alarm => {
                (0..VISIBLE_ROWS as i32).for_each(|y| brush.tint_row(y, red, 0.22 * left))
            }
            Self::Confetti => {
                let mut scatter = scatter();
                for piece in Piece::ALL.into_iter().cycle().take(70) {
                    let (across, up) = (9.0 * scatter(), 3.0 + 8.0 * scatter());
                    let at =
                        (MIDDLE + across * eased(age), 12.0 + up * eased(age) - 9.0 * age * age);
                    brush.spark(at, ember(age * age), theme.colour_of(piece));
                }
            }
        }
    }
}
