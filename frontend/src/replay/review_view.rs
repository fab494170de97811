//! What a review shows.

use minoduel_shared::{
    bot::{Placement, Plan},
    engine::{Cell, Piece},
    replay::Spawn,
    review::{Mistake, OUT, Review},
};
use minoduel_words::say;

use super::{
    Command, ReplayPlayer,
    review::{Owner, Progress},
    review_wording::{accuracy, advice, cost, flaw_name, title},
};
use crate::{
    input::Key,
    practice::letters,
    view::{BoardView, Chart, FallingView, Mark, Offer, Prominence, Text, Tone},
    wording,
};

/// A lead of this many rows fills the chart.
const FULL_LEAD: i32 = 10;

/// A battle lists only so many players around the chosen one.
const MAX_PLAYERS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewView {
    /// How far it has come, or what is to be said about the mistake in view.
    pub lines: Vec<Text>,
    /// In percent, until it is done.
    pub progress: Option<u8>,
    pub players: Vec<PlayerRow>,
    pub chart: Option<Chart>,
    /// The costliest first.
    pub mistakes: Vec<MistakeRow>,
    pub selected: Option<usize>,
    /// The hold and the previews, for a front end with no room for them beside the boards.
    pub pieces: Option<String>,
    /// Each is given as its key.
    pub offers: Vec<Offer<Command>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerRow {
    /// For [`ReplayPlayer::select_player`].
    pub number: usize,
    pub name: String,
    pub summary: String,
    pub is_chosen: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MistakeRow {
    /// When it was, and what.
    pub label: String,
    /// Only what it was, for where that is all that fits.
    pub name: &'static str,
    pub cost: String,
}

/// By how many rows the others were in more trouble than `player`. Alone, it is their own trouble.
fn lead_chart(review: &Review, player: usize, name: &str) -> Chart {
    let own = &review.players[player].trouble;
    let is_alone = review.players.len() == 1;
    let lead = |(at, &own): (usize, &u8)| {
        let others = review.players.iter().enumerate().filter(|&(number, _)| number != player);
        let others = others.filter_map(|(_, it)| it.trouble.get(at)).filter(|&&rows| rows != OUT);
        match (own, others.fold((0, 0), |(sum, count), &rows| (sum + i32::from(rows), count + 1))) {
            _ if is_alone => i32::from(own),
            (OUT, _) => -FULL_LEAD,
            (_, (_, 0)) => FULL_LEAD,
            (_, (sum, count)) => sum / count - i32::from(own),
        }
    };
    let (title, min, max) = match is_alone {
        true => (say!(chart_danger).to_owned(), 0, 2 * FULL_LEAD),
        false => (say!(chart_lead, name), -FULL_LEAD, FULL_LEAD),
    };
    let values = own.iter().enumerate().map(|it| lead(it).clamp(min, max)).collect();
    Chart { title, values, min, max, marker: None }
}

/// The board in grey, with the piece where `plan` puts it, and marks for the moves after that.
fn board_with(spawn: &Spawn, plan: Plan, sequel: &[Placement]) -> BoardView {
    let (mut board, at) =
        (BoardView::new(&spawn.well, spawn.in_flight, false), plan.placement.position);
    board.rows.as_flattened_mut().iter_mut().flatten().for_each(|cell| *cell = Cell::Garbage);
    board.falling = Some(FallingView { piece: at.piece, cells: at.cells(), ghost: None });
    let places: Vec<_> = [at].into_iter().chain(sequel.iter().map(|it| it.position)).collect();
    board.marks = Mark::of(spawn.well.board(), &places);
    board.marks.retain(|it| it.is_later);
    BoardView { callout: Vec::new(), ..board }
}

impl ReplayPlayer {
    pub(super) fn review_view(&self) -> ReviewView {
        let (names, mistake) = (self.replay().players(), self.mistake());
        let (review, progress, note) = match &self.reviewing.progress {
            Progress::Done(review) => {
                (Some(review), None, Text::new(say!(no_mistakes), Tone::Good))
            }
            Progress::Failed(why) => (None, None, Text::new(say!(review_failed, why), Tone::Bad)),
            Progress::NotAsked => (None, None, Text::new("", Tone::Plain)),
            &Progress::Running(percent, _) => {
                (None, Some(percent), Text::new(say!(reviewing, percent), Tone::Plain))
            }
        };
        let row = |(number, player)| PlayerRow {
            number,
            name: names.get(number).map_or(String::new(), |&name: &&str| name.to_owned()),
            summary: accuracy(player),
            is_chosen: number == self.player,
        };
        let first = self.player.saturating_sub(1).min(names.len().saturating_sub(MAX_PLAYERS));
        let players = review
            .iter()
            .flat_map(|it| it.players.iter().enumerate())
            .skip(first)
            .take(MAX_PLAYERS);
        let chart = review.map(|review| {
            let chart = lead_chart(review, self.player, names[self.player]);
            let last = chart.values.len().saturating_sub(1) as u64;
            let place = |it: &Mistake| {
                (u64::from(it.position) * last / u64::from(self.timeline.ticks.max(1))) as usize
            };
            Chart { marker: mistake.map(place), ..chart }
        });
        let mistake_row = |it: &Mistake| MistakeRow {
            label: format!("{} {}", self.when(it.position), flaw_name(it.flaw)),
            name: flaw_name(it.flaw),
            cost: cost(it.cost),
        };
        let attacks = self.replay().rewards_attack();
        ReviewView {
            lines: self
                .shown_mistake()
                .map_or(vec![note], |(it, spawn)| advice(it, &spawn.well, attacks)),
            progress,
            players: players.map(row).collect(),
            chart,
            mistakes: self.mistakes().iter().map(mistake_row).collect(),
            selected: self.reviewing.selected,
            pieces: self.shown_mistake().and_then(|(_, Spawn { well, .. })| {
                let (piece, next) =
                    (well.falling()?.piece.letter(), letters(well.previews().iter().copied()));
                Some(say!(
                    review_pieces,
                    piece,
                    next,
                    hold = well.held().map_or('-', Piece::letter)
                ))
            }),
            offers: self.review_offers(),
        }
    }

    /// In a game of several rounds, the round and its own clock.
    fn when(&self, position: u32) -> String {
        let starts = &self.timeline.rounds;
        match starts.iter().rposition(|&start| start <= position.max(1)) {
            Some(index) if starts.len() > 1 => {
                format!("R{} {}", index + 1, wording::clock(position + 1 - starts[index]))
            }
            _ => wording::clock(position),
        }
    }

    fn review_offers(&self) -> Vec<Offer<Command>> {
        let (has_mistake, players) = (self.mistake().is_some(), self.replay().players().len());
        let (claim, can_claim) = match self.reviewing.owner {
            Owner::Claimed(player) if player == self.player => (say!(this_is_not_me), true),
            owner => (say!(this_is_me), !matches!(owner, Owner::Named(_))),
        };
        let offers = [
            (has_mistake, Key::Char('p'), say!(play_from_here), Prominence::Main),
            // The list of mistakes leads there too.
            (has_mistake, Key::Left, say!(earlier), Prominence::Folded),
            (has_mistake, Key::Right, say!(later), Prominence::InView),
            (true, Key::Enter, say!(watch_replay), Prominence::InView),
            (can_claim && self.review().is_some(), Key::Char('i'), claim, Prominence::InView),
            // The list of players leads there too.
            (players > 1, Key::Char('w'), say!(next_player), Prominence::Folded),
        ];
        let offer = |(_, key, label, prominence)| {
            Some(Offer::new(Some(key), label, self.command_for(key)?).with(prominence))
        };
        offers.into_iter().filter(|it| it.0).filter_map(offer).collect()
    }

    pub(super) fn review_boards(&self) -> Vec<(String, BoardView)> {
        if let Some((mistake, spawn)) = self.shown_mistake() {
            let boards = [
                (say!(move_played), mistake.played, &[][..]),
                (say!(move_better), mistake.better, &mistake.sequel),
            ];
            let board = |(word, plan, sequel)| {
                (title(word, &spawn.well, plan), board_with(spawn, plan, sequel))
            };
            return boards.map(board).into();
        }
        let Some((seat, well)) = self.chosen_seat().zip(self.chosen_well()) else {
            return Vec::new();
        };
        let board = BoardView::new(well, self.playback.state().in_flight(seat), false);
        vec![(self.replay().players()[self.player].to_owned(), board)]
    }
}
