//! What a local duel shows.

use minoduel_shared::{
    engine::{Action, Controls},
    fields::HasFields,
    protocol::RoomOptions,
    versus::{Reason, Seat, Verdict},
};
use minoduel_words::say;

use super::{BOT_SEAT, Command, LocalDuel, Phase};
use crate::{
    Context,
    input::{Binding, Pointer},
    solo::Showing,
    view::{BoardView, Hint, MatchView, PlayerView, ResultView, Stat, Text, Tone, duel_table},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuelView {
    pub title: &'static str,
    pub game: MatchView,
    pub is_for_two: bool,
    pub panel: Option<Panel>,
    pub status: Option<Text>,
}

/// What is shown with the boards while they do not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Panel {
    /// With what the match will be played by, and the keys besides Enter.
    Ready(Vec<Text>, Vec<Hint>),
    Paused(Vec<Hint>),
    Result(ResultView),
}

impl LocalDuel {
    pub fn view(&self, cx: Context) -> DuelView {
        let (series, is_for_two) = (self.game.series(), self.bot.is_none());
        let player = |seat: Seat| PlayerView {
            name: self.setup.names[seat].to_string(),
            team: None,
            ping: None,
            score: series.score()[seat],
            board: self.board(cx, seat),
        };
        let game = MatchView {
            players: Seat::BOTH.map(player).into(),
            battle: None,
            first_to: series.settings().first_to,
            clock: wording::clock(series.duel().tick()),
            spectators: 0,
        };
        let panel = match self.phase {
            Phase::Ready(_) => Some(Panel::Ready(self.terms(cx), self.hints(cx))),
            Phase::Paused => Some(Panel::Paused(self.hints(cx))),
            Phase::Over { verdict, .. } => Some(Panel::Result(self.result(cx, verdict))),
            _ => None,
        };
        DuelView { title: self.setup.title(), game, is_for_two, panel, status: self.status(cx) }
    }

    /// What can be done now. The first is the main thing, and the next two deserve a button.
    pub fn menu(&self) -> Vec<(Command, &'static str)> {
        let end = if self.bot.is_some() { say!(resign) } else { say!(end_match) };
        let setup = (Command::ShowSetup, say!(rules_and_options));
        match self.phase {
            Phase::Ready(_) => vec![(Command::Play, say!(start_match)), setup],
            Phase::Over { .. } => vec![
                (Command::Play, say!(rematch)),
                (Command::Show(Showing::Review), say!(review_game)),
                (Command::Show(Showing::Replay), say!(watch_replay)),
                (Command::Show(Showing::Charts), say!(charts)),
                setup,
            ],
            _ => vec![(Command::Play, say!(resume)), (Command::End, end)],
        }
    }

    fn board(&self, cx: Context, seat: Seat) -> BoardView {
        let (series, open) = (self.game.series(), self.game.seat(seat));
        let mut board = match &self.phase {
            Phase::Ready(warm_ups) => warm_ups[seat].view(),
            phase => {
                BoardView::new(open.well(), open.in_flight(), matches!(phase, Phase::Playing(_)))
            }
        };
        board.show_outcome(seat, series, self.verdict());
        board.countdown = match self.phase {
            Phase::Loading => Some(wording::seconds_left(cx.timing.countdown)),
            Phase::Countdown { until } => Some(wording::seconds_left(until.saturating_sub(cx.now))),
            _ => None,
        };
        if self.bot.is_some() && seat == BOT_SEAT {
            return board;
        }
        board.with_hints(cx.with_controls(self.setup.controls(seat)).input.keymap)
    }

    fn status(&self, cx: Context) -> Option<Text> {
        let layout = match &self.phase {
            Phase::Ready(warm_ups) => warm_ups.iter().find_map(|it| it.layout_hint(cx.now)),
            _ => self.keyboards.iter().find_map(|it| it.layout_hint(cx.now)),
        };
        if let Some(warning) = layout.or(self.warning.clone()) {
            return Some(Text::new(wording::capitalised(&warning), Tone::Warning));
        }
        matches!(self.phase, Phase::Loading).then(|| Text::new(say!(loading_bot), Tone::Dim))
    }

    fn terms(&self, cx: Context) -> Vec<Text> {
        let settings = &self.setup.settings;
        let options = RoomOptions { first_to: settings.first_to, ..RoomOptions::default() };
        let (terms, changes) = wording::room_settings(&settings.rules, &options);
        let changes = (!changes.is_empty()).then(|| say!(with_changes, changes));
        let handicaps = Seat::BOTH.into_iter().filter_map(|seat| {
            let fields = settings.handicaps[seat].changes();
            let (label, value) = (&self.setup.names[seat], wording::fields(&fields));
            (!fields.is_empty()).then(|| say!(labelled, label, value))
        });
        let needs_keys = self.bot.is_none() && cx.input.pointer == Pointer::Touch;
        let advice =
            if needs_keys { Some(say!(two_need_keys).to_owned()) } else { self.missing_key(cx) };
        let unusual = changes
            .into_iter()
            .chain(handicaps)
            .chain(advice)
            .map(|it| Text::new(it, Tone::Warning));
        [Text::new(terms, Tone::Plain)].into_iter().chain(unusual).collect()
    }

    /// One of two can have lost a key to the other.
    fn missing_key(&self, cx: Context) -> Option<String> {
        use Action::*;
        if self.bot.is_some() {
            return None;
        }
        Seat::BOTH.into_iter().find_map(|seat| {
            let mut needed = [Left, Right, Down, HardDrop, Clockwise].map(Binding::Act).into_iter();
            let missing = needed.find(|&it| cx.players[seat].keys.main_key(it).is_none())?;
            Some(say!(
                player_has_no_key,
                name = self.setup.names[seat],
                action = missing.description()
            ))
        })
    }

    fn result(&self, cx: Context, verdict: Verdict) -> ResultView {
        let (series, names) = (self.game.series(), &self.setup.names);
        let (headline, tone) = match verdict.winner {
            Some(seat) => {
                let is_lost = self.bot.is_some() && seat == BOT_SEAT;
                (
                    say!(result_wins, winner = names[seat]),
                    if is_lost { Tone::Bad } else { Tone::Good },
                )
            }
            None if verdict.reason == Reason::Draw => (say!(result_draw).to_owned(), Tone::Warning),
            None => (say!(result_cancelled).to_owned(), Tone::Warning),
        };
        let loser = &names[verdict.winner.map_or(Seat::One, Seat::other)];
        let wins = |seat| vec![Stat::new(say!(stat_matches_won), self.wins[seat])];
        let (columns, rows) = duel_table(series, names, Seat::BOTH, wins);
        let enter = if self.ignores_keys(cx.now) { Tone::Disabled } else { Tone::Accent };
        ResultView {
            headline: Text::new(headline, tone),
            score: say!(rounds_score, one = series.score()[0], two = series.score()[1]),
            reason: wording::ending(verdict.reason.into(), loser),
            columns,
            rows,
            next: Vec::new(),
            enter_hint: Some(Text::new(say!(enter_does, action = say!(rematch)), enter)),
            hints: self.hints(cx),
        }
    }
}
