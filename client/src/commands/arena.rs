//! `minoduel engine arena`: many rounds between two bots, and what they add up to.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use minoduel_platform::{
    bot::{BotBackend, BuiltinBot},
    signals::Signals,
};
use minoduel_shared::{
    arena::{Arena, Score},
    timing::Timing,
    versus::{Outcome, Seat},
};
use minoduel_words::{Catalog, say};
use serde_json::json;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::print;
use crate::{
    cli::{ArenaArgs, BotSpec},
    config, tbp,
};

/// What one bot did, over one pair of rounds or over all.
#[derive(Clone, Default)]
struct BotStats {
    name: String,
    pieces: u64,
    attack: u64,
    think_time: Duration,
}

struct Pair {
    outcomes: [Outcome; 2],
    stats: [BotStats; 2],
}

pub async fn run(args: ArenaArgs, timing: Timing) -> anyhow::Result<()> {
    let paces = [&args.first, &args.second].map(|bot_spec| match bot_spec {
        BotSpec::Level(level) if args.own_pace => level.pieces_per_second(),
        _ => args.pps,
    });
    let piece_times = paces.map(|pace| Duration::from_secs_f64(pace.recip()));
    let arena = Arena { rules: config::load_rules(&args.rules)?, seed: args.seed, piece_times };
    let words = say!(arena_progress, played = "{pos}", rounds = "{len}", time = "{eta}");
    let style = ProgressStyle::with_template(&format!("{{bar:30}} {words}  {{msg}}"))?;
    let progress = ProgressBar::new(args.rounds.into()).with_style(style);
    progress.tick();

    let (mut score, mut totals) = (Score::default(), <[BotStats; 2]>::default());
    let mut signals = Signals::listen().context(say!(cannot_listen_for_signals))?;
    let mut pairs = start_jobs(&args, timing, arena, &progress)?;
    let played = loop {
        let pair = tokio::select! {
            pair = pairs.recv() => pair.transpose(),
            _ = signals.next() => Ok(None),
        };
        let Ok(Some(Pair { outcomes, stats })) = pair else { break pair.map(drop) };
        score.add(outcomes);
        totals.iter_mut().zip(stats).for_each(|(total, stats)| total.add(stats));
        let [won, lost] = wins(&score);
        progress.set_message(say!(arena_score, won, lost));
    };
    progress.finish_and_clear();
    // The rounds before a failure or Ctrl-C may have taken a long time, so they are not thrown away.
    if score.rounds() > 0 {
        print(&if args.json { json_line(&score, &totals) } else { text(&score, &totals) })?;
    }
    played
}

/// Threads that share out the pairs. They are not waited for, as bots end with the program.
fn start_jobs(
    args: &ArenaArgs,
    timing: Timing,
    arena: Arena,
    progress: &ProgressBar,
) -> anyhow::Result<UnboundedReceiver<anyhow::Result<Pair>>> {
    let (next, (done, pairs)) = (Arc::new(AtomicU32::new(0)), unbounded_channel());
    let words = Catalog::in_use();
    for _ in 0..args.jobs {
        let (args, progress, next, done) =
            (args.clone(), progress.clone(), next.clone(), done.clone());
        thread::Builder::new().spawn(move || {
            words.install();
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut numbers = numbers.take_while(|&pair| pair < args.rounds / 2);
            numbers
                .all(|pair| done.send(play_pair(&args, &timing, &arena, pair, &progress)).is_ok())
        })?;
    }
    Ok(pairs)
}

/// Each pair has bots of its own, so it does not matter which thread plays it, or after what.
fn play_pair(
    args: &ArenaArgs,
    timing: &Timing,
    arena: &Arena,
    pair: u32,
    progress: &ProgressBar,
) -> anyhow::Result<Pair> {
    let seed = arena.seed_of(2 * pair);
    let (first, second) =
        (start_bot(&args.first, seed, timing)?, start_bot(&args.second, !seed, timing)?);
    let mut backends = [first.1, second.1];
    let mut stats = [first.0, second.0].map(|name| BotStats { name, ..BotStats::default() });
    let mut outcomes = [Outcome::Drawn; 2];
    for (round, outcome) in (2 * pair..).zip(&mut outcomes) {
        let played = arena.play(round, |seat, input| {
            let began = Instant::now();
            let plan = backends[seat].think(input, Duration::from_millis(args.think));
            stats[seat].think_time += began.elapsed();
            plan
        });
        let (ending, duel) = played.with_context(|| say!(arena_round, seed))?;
        *outcome = ending;
        for seat in Seat::BOTH {
            backends[seat].rest();
            stats[seat].pieces += u64::from(duel.well(seat).totals().pieces);
            stats[seat].attack += u64::from(duel.well(seat).totals().sent);
        }
        progress.inc(1);
    }
    Ok(Pair { outcomes, stats })
}

fn start_bot(
    bot_spec: &BotSpec,
    seed: u64,
    timing: &Timing,
) -> anyhow::Result<(String, Box<dyn BotBackend>)> {
    Ok(match bot_spec {
        BotSpec::Level(level) => {
            (say!(arena_level, level), Box::new(BuiltinBot::new(*level, seed)))
        }
        BotSpec::Tbp(command) => {
            let engine = tbp::Engine::start(command, tbp::WhileIdle::Freezes, timing)?;
            (engine.name().to_string(), Box::new(engine))
        }
    })
}

impl BotStats {
    fn add(&mut self, other: Self) {
        self.name = other.name;
        self.pieces += other.pieces;
        self.attack += other.attack;
        self.think_time += other.think_time;
    }

    fn per_piece(&self, amount: f64) -> f64 {
        amount / self.pieces.max(1) as f64
    }

    fn think_ms(&self) -> f64 {
        self.per_piece(self.think_time.as_secs_f64() * 1e3)
    }
}

fn wins(score: &Score) -> [usize; 2] {
    Seat::BOTH.map(|seat| score.count(Outcome::Won(seat)))
}

fn text(score: &Score, totals: &[BotStats; 2]) -> String {
    let percent = |share: f64| format!("{:.1}", share * 100.0);
    let ([low, high], rate) = (score.interval().map(percent), percent(score.rate()));
    let (rounds, draws) = (score.rounds(), score.count(Outcome::Drawn));
    let [first, second] = totals.each_ref().map(|stats| &stats.name);
    let mut text = say!(arena_result, first, second, rate, rounds, low, high, draws) + "\n";
    for (stats, wins) in totals.iter().zip(wins(score)) {
        let attack = format!("{:.2}", stats.per_piece(stats.attack as f64));
        let ms = format!("{:.1}", stats.think_ms());
        text += &format!("  {}\n", say!(arena_bot, name = stats.name, wins, attack, ms));
    }
    text
}

fn json_line(score: &Score, totals: &[BotStats; 2]) -> String {
    let bot = |(stats, wins): (&BotStats, usize)| {
        let BotStats { name, pieces, attack, .. } = stats;
        json!({ "name": name, "wins": wins, "pieces": pieces, "attack": attack, "think_ms": stats.think_ms() })
    };
    let line = json!({
        "rounds": score.rounds(),
        "draws": score.count(Outcome::Drawn),
        "win_rate": score.rate(),
        "interval": score.interval(),
        "bots": totals.iter().zip(wins(score)).map(bot).collect::<Vec<_>>(),
    });
    format!("{line}\n")
}
