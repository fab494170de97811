//! Every format at every size, with seeded results, forfeits, withdrawals, latecomers and corrections.

mod absence;
mod formats;
mod latecomers;
mod pools;
mod ties;

use std::sync::OnceLock;

use minoduel_shared::protocol::{Absence, EntrantStatus, Format, MatchId, TournamentOptions};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

const SIZES: std::ops::RangeInclusive<usize> = 2..=64;
const FORMATS: [Format; 4] = [Format::Single, Format::Double, Format::RoundRobin, Format::Swiss];

fn draw(format: Format, size: usize) -> Draw {
    Draw::new(&TournamentOptions { format, ..TournamentOptions::default() }, size)
}

fn with_third_place(format: Format, size: usize) -> Draw {
    Draw::new(
        &TournamentOptions { format, third_place: true, ..TournamentOptions::default() },
        size,
    )
}

fn swiss(size: usize, rounds: u32) -> Draw {
    Draw { system: System::Swiss(Swiss { rounds }), ..draw(Format::Swiss, size) }
}

fn win(winner: EntrantId, loser: EntrantId) -> Outcome {
    Outcome::win([winner, loser], [2, 0], Decision::Played(MatchId(0)))
}

fn by_seed([one, two]: Pair) -> Outcome {
    win(one.min(two), one.max(two))
}

fn either(random: &mut StdRng, [one, two]: Pair) -> Outcome {
    let outcome = if random.random() { win(one, two) } else { win(two, one) };
    Outcome { score: [2, random.random_range(0..2)], ..outcome }
}

/// The pairs to start now.
fn due(bracket: &Bracket) -> Vec<Pair> {
    bracket.startable(BTreeSet::new()).into_iter().map(|(_, players)| players).collect()
}

fn played(mut bracket: Bracket, mut decide: impl FnMut(Pair) -> Outcome) -> Bracket {
    while !bracket.is_over() {
        due(&bracket).into_iter().for_each(|players| bracket.report(decide(players)));
    }
    bracket
}

/// After these wins, each of which must be of an open match.
fn after(mut bracket: Bracket, wins: &[Pair]) -> Bracket {
    for &[winner, loser] in wins {
        assert!(bracket.open_match([winner, loser]).is_some(), "{winner} v {loser} is not open");
        bracket.report(win(winner, loser));
    }
    bracket
}

/// Each entrant after their place, the best first.
fn places(bracket: &Bracket) -> Vec<(u32, EntrantId)> {
    bracket.standings().rows.iter().map(|it| (it.place, it.entrant)).collect()
}

/// Plays a night in which matches end in any order, and up to `mishaps` things go wrong.
fn night(draw: Draw, seed: u64, mut mishaps: u32) -> Bracket {
    let (mut random, mut bracket) = (StdRng::seed_from_u64(seed), Bracket::new(draw));
    let mut in_play: Vec<Pair> = Vec::new();
    let pace = bracket.matches.len().max(bracket.draw.seeds.len()) as u32;
    for _ in 0..100_000 {
        in_play.retain(|&players| bracket.open_match(players).is_some());
        let startable = bracket.startable(in_play.concat().into_iter().collect());
        in_play.extend(startable.into_iter().map(|(_, players)| players));
        let busy = in_play.concat();
        assert_eq!(busy.len(), BTreeSet::from_iter(&busy).len(), "someone has two matches at once");
        assert!(busy.iter().all(|&id| !bracket.has_withdrawn(id)));
        if bracket.is_eliminating() {
            assert_eq!(
                in_play.len(),
                bracket.open.len(),
                "someone is in two places in the bracket"
            );
        }
        if in_play.is_empty() {
            assert!(bracket.is_over() && bracket.matches.iter().all(|it| !it.is_pending()));
            let restored = Bracket::compute(bracket.draw.clone(), bracket.log.clone());
            assert!(restored == bracket, "a restart would change it");
            return bracket;
        }
        if mishaps == 0 || !random.random_ratio(2, pace.max(3)) {
            let players = in_play.swap_remove(random.random_range(0..in_play.len()));
            bracket.report(either(&mut random, players));
        } else {
            mishaps -= 1;
            bracket = mishap(bracket, &mut random, &in_play);
        }
    }
    panic!("it does not end")
}

fn mishap(mut bracket: Bracket, random: &mut StdRng, in_play: &[Pair]) -> Bracket {
    let results = bracket.results().count();
    let decided: Vec<_> = bracket.matches.iter().filter(|it| it.entry.is_some()).collect();
    let &[one, two] = in_play.choose(random).unwrap();
    match (random.random_range(0..8), decided.choose(random)) {
        (0 | 1, Some(each)) => {
            let outcome =
                random.random_ratio(2, 3).then(|| either(random, each.players().unwrap()));
            let corrected = bracket.corrected(each.number, outcome);
            assert!(
                outcome.is_none() || corrected.numbered(each.number).unwrap().outcome() == outcome
            );
            return corrected;
        }
        (2, _) => bracket = bracket.with_latecomer(in_play, &[]).unwrap_or(bracket),
        (3, _) if let Some(&gone) = bracket.withdrawn.first() => {
            bracket = bracket.with_return(gone, in_play).unwrap_or(bracket)
        }
        (4, _) => bracket.report(Outcome::walkover(one, two)),
        (5, _) => bracket.report(Outcome::double_forfeit([one, two])),
        _ => bracket.withdraw(random.random_range(0..bracket.draw.entrants().count()), in_play),
    }
    assert!(bracket.results().count() >= results, "a result is lost");
    bracket
}

/// One night with nothing amiss, and several with mishaps, at each size. Each says whether it was calm.
fn nights(format: Format) -> impl Iterator<Item = &'static (Bracket, bool)> {
    static PLAYED: [OnceLock<Vec<(Bracket, bool)>>; 4] = [const { OnceLock::new() }; 4];
    PLAYED[format as usize].get_or_init(|| play_nights(format).collect()).iter()
}

fn play_nights(format: Format) -> impl Iterator<Item = (Bracket, bool)> {
    // The matches of a round robin grow with the square of its size.
    let sizes = if format == Format::RoundRobin { 2..=16 } else { SIZES };
    sizes.flat_map(move |size| {
        (0..12).map(move |seed| {
            println!("{format:?} of {size}, seed {seed}");
            let draw = if seed % 2 == 1 { with_third_place } else { draw }(format, size);
            (night(draw, 1000 * size as u64 + seed, if seed < 1 { 0 } else { 6 }), seed < 1)
        })
    })
}
