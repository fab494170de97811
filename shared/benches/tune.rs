//! Tunes the evaluation's weights in the arena, by simultaneous perturbation (SPSA).
//!
//! Each step nudges every weight up or down at random, plays a pair of rounds against the opposite
//! nudges, and moves toward whichever side won both.
//!
//! `cargo bench -p minoduel-shared --bench tune -- PAIRS [NODES [SEED]]`

use std::{convert::Infallible, time::Duration};

use minoduel_shared::{
    arena::{Arena, Score},
    bot::{Level, Searcher, Term, Weights},
    engine::{Pcg32, Preset, Rules},
};
use strum::VariantArray;

/// A nudge is this share of a weight, and a little more so that small weights can grow.
const NUDGE: f64 = 0.3;
/// The share of a nudge that is kept after a won pair, at first. It falls to a fifth of that.
const LEARNING: f64 = 0.025;

fn main() -> Result<(), std::num::ParseIntError> {
    let numbers = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let numbers = numbers.map(|number| number.parse()).collect::<Result<Vec<u32>, _>>()?;
    let Some(&pairs) = numbers.first() else {
        println!("tune: nothing to do; give PAIRS [NODES [SEED]]");
        return Ok(());
    };
    let (nodes, seed) = (*numbers.get(1).unwrap_or(&1500), *numbers.get(2).unwrap_or(&1));

    let mut random = Pcg32::new(seed.into(), 0);
    let mut values: Vec<f64> =
        Term::VARIANTS.iter().map(|&term| Weights::TUNED[term].into()).collect();
    for step in 0..pairs {
        let nudge = |(&term, value): (&Term, &f64)| {
            let size = NUDGE * value.abs() + min_nudge(term);
            if random.below(2) == 0 { size } else { -size }
        };
        let nudges: Vec<f64> = Term::VARIANTS.iter().zip(&values).map(nudge).collect();
        let sides = [1.0, -1.0].map(|sign| weights(|index| values[index] + sign * nudges[index]));
        // One set of weights serves every preset, and `standard` is the most played.
        let preset = if step % 5 == 0 { Preset::League } else { Preset::Standard };
        let score = play(preset, &sides, nodes, u64::from(seed) << 32 | u64::from(step), 1);
        let learning = LEARNING * (1.0 - 0.8 * f64::from(step) / f64::from(pairs));
        for (value, nudge) in values.iter_mut().zip(nudges) {
            *value += learning * (2.0 * score.rate() - 1.0) * nudge;
        }
    }

    let tuned = weights(|index| values[index]);
    Term::VARIANTS.iter().for_each(|&term| println!("    {term:?} = {},", tuned[term]));
    let score = play(Preset::Standard, &[tuned, Weights::TUNED], nodes, 0, pairs.div_ceil(20));
    let (rate, rounds, [low, high]) = (score.rate(), score.rounds(), score.interval());
    println!("these win {rate:.3} ({low:.3} to {high:.3}) of {rounds} new rounds against the old");
    Ok(())
}

/// What comes in large numbers needs a finer step.
fn min_nudge(term: Term) -> f64 {
    use Term::*;
    match term {
        High | HighCentre | Delay => 2.0,
        Height | VeryHigh | Break | Step | Cover | Lid => 6.0,
        Risen | Incoming | Cancel | Shaft | Ready | ReadyBeyond | Combo | ComboStep => 15.0,
        _ => 30.0,
    }
}

fn weights(value: impl Fn(usize) -> f64) -> Weights {
    let mut weights = Weights::TUNED;
    for (index, &term) in Term::VARIANTS.iter().enumerate() {
        weights[term] = value(index).round() as i32;
    }
    weights
}

fn play(preset: Preset, sides: &[Weights; 2], nodes: u32, seed: u64, pairs: u32) -> Score {
    // Equal bots last four minutes. With attacks that grow from the start they last about one.
    let mut rules = Rules::from(preset);
    rules.set("attack_rise_after", "0").expect("a field of the rules");
    let arena = Arena { rules, seed, piece_times: [Duration::from_millis(400); 2] };
    let mut minds =
        sides.clone().map(|weights| Searcher::new(Level::BEST, 0).with_weights(weights));
    let mut score = Score::default();
    for pair in 0..pairs {
        score.add([2 * pair, 2 * pair + 1].map(|round| {
            let Ok((outcome, _)) = arena.play(round, |seat, input| {
                Ok::<_, Infallible>(minds[seat].answer(input, nodes).plan)
            });
            outcome
        }));
    }
    score
}
