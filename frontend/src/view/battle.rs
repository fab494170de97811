//! A battle, live or in a replay: one seat in full or none, and the others small.

use std::cmp::Reverse;

use minoduel_shared::{
    battle::{BattleOutcome, BattleSeries, BattleVerdict, Cause, Side, Targeting, Team},
    protocol::Name,
    sorting::sort_by_key,
};
use minoduel_words::say;

use super::{
    BattleView, BoardView, MatchView, PlayerView, Text, Tone,
    game::won_banner,
    small_board::{SmallBoards, Viewpoint, target},
    team_text,
};
use crate::wording;

/// A knockout is called out for four seconds.
const CALLOUT_FRAMES: u32 = 80;
/// A targeting mode is explained for two.
const EXPLAIN_FRAMES: u32 = 40;
const MAX_CALLOUTS: usize = 3;

/// The places of the whole battle once it has its `verdict`, and until then those of the round.
pub(crate) fn places_shown(series: &BattleSeries, verdict: Option<BattleVerdict>) -> Vec<u32> {
    verdict.map_or_else(|| series.round_places(), |verdict| series.places(verdict.winner))
}

/// Whose board is in full, and all that is shown around it.
#[derive(Debug, Default)]
pub(crate) struct BattleCamera {
    /// By name, since seats change between rounds.
    followed: Option<Name>,
    boards: SmallBoards,
    view: BattleView,
    /// The round, frame and viewpoint that `view` is of.
    shows: Option<(u32, u32, Viewpoint)>,
    verdict: Option<BattleVerdict>,
    /// The person's targeting, and the frame in which they turned to it.
    mode: Option<(Targeting, u32)>,
}

impl BattleCamera {
    pub fn following(name: Option<Name>) -> Self {
        Self { followed: name, ..Self::default() }
    }

    pub fn followed(&self) -> Option<&Name> {
        self.followed.as_ref()
    }

    pub fn seat(&self, series: &BattleSeries) -> Option<usize> {
        let player = series.player_named(self.followed.as_ref()?)?;
        series.battle().all_seats().contains(&player).then_some(player)
    }

    /// `None` shows the grid of all.
    pub fn follow(&mut self, series: &BattleSeries, seat: Option<usize>) {
        let seat = seat.filter(|seat| series.battle().all_seats().contains(seat));
        self.followed = seat.map(|seat| series.entrant(seat).name.clone());
    }

    /// The seat whose small board has this number.
    pub fn numbered(&self, number: usize) -> Option<usize> {
        self.view.others.iter().find(|board| board.number == Some(number)).map(|board| board.seat)
    }

    /// Keeps up with the battle. `own` is the person's seat, with the targeting that they want.
    pub fn update(
        &mut self,
        series: &BattleSeries,
        verdict: Option<BattleVerdict>,
        own: Option<(usize, Targeting)>,
    ) {
        let battle = series.battle();
        let viewpoint = self.seat(series).map(|seat| {
            own.filter(|&(own, _)| own == seat).unwrap_or((seat, battle.targeting(seat)))
        });
        let moment = Some((series.round(), battle.frames(), viewpoint));
        let before = std::mem::replace(&mut self.shows, moment);
        if std::mem::replace(&mut self.verdict, verdict) == verdict && before == moment {
            return;
        }
        // Another round, or an earlier moment of this one, has other boards under the same keys.
        if before
            .is_some_and(|(round, frames, _)| round != series.round() || frames > battle.frames())
        {
            self.boards = SmallBoards::default();
        }
        let places = places_shown(series, verdict);
        self.boards.update(series, viewpoint, &places, verdict.is_some());
        let explanation = self.explanation(series, own);
        let own = own.map(|(seat, _)| seat);
        self.view = BattleView {
            others: self.boards.shown.clone(),
            tally: self.tally(series, own),
            knockouts: viewpoint.map_or(0, |(seat, _)| battle.knockouts(seat)),
            targeting: viewpoint
                .filter(|&(seat, _)| series.is_playing(seat))
                .map(|it| targeting(series, it)),
            callouts: explanation.into_iter().chain(callouts(series, own)).collect(),
        };
    }

    /// What a mode does, for someone who has just turned to it.
    fn explanation(
        &mut self,
        series: &BattleSeries,
        own: Option<(usize, Targeting)>,
    ) -> Option<Text> {
        let (_, wanted) = own.filter(|&(seat, _)| series.is_playing(seat))?;
        let now = series.battle().frames();
        self.mode.take_if(|(mode, _)| *mode != wanted);
        let (_, since) = *self.mode.get_or_insert((wanted, now));
        let text = match wanted {
            Targeting::Even => say!(targeting_even_help),
            Targeting::Random => say!(targeting_random_help),
            Targeting::Payback => say!(targeting_payback_help),
            Targeting::Knockout => say!(targeting_knockout_help),
            Targeting::Seat(_) => return None,
        };
        (now.saturating_sub(since) < EXPLAIN_FRAMES).then(|| Text::new(text, Tone::Accent))
    }

    /// Whether the places are a round's, and may not be the battle's.
    fn shows_round_places(&self, series: &BattleSeries) -> bool {
        self.verdict.is_none() && series.settings().first_to > 1
    }

    fn place(&self, series: &BattleSeries, seat: usize) -> String {
        say!(ordinal, place = places_shown(series, self.verdict)[seat])
    }

    fn tally(&self, series: &BattleSeries, own: Option<usize>) -> Vec<Text> {
        let (battle, mut tally) = (series.battle(), Vec::new());
        let is_over = battle.outcome().is_some() || self.verdict.is_some();
        let has_places = is_over || battle.all_seats().any(|seat| !battle.is_in(seat));
        if has_places && self.shows_round_places(series) {
            tally.push(Text::new(say!(battle_round, number = series.round()), Tone::Warning));
        }
        if let Some(seat) = own.filter(|&seat| !battle.is_in(seat)) {
            tally
                .push(Text::new(say!(your_place, place = self.place(series, seat)), Tone::Warning));
        }
        // Beside a result they would read as its score.
        if !is_over {
            tally.extend(survivors(series));
        }
        tally
    }

    /// What is written over a board that has lost.
    fn defeat(&self, series: &BattleSeries, seat: usize) -> String {
        let place = self.place(series, seat).to_uppercase();
        match self.verdict {
            Some(_) => say!(place_of, place, count = series.players().len()),
            None if series.battle().is_in(seat) => say!(banner_top_out).to_owned(),
            None if self.shows_round_places(series) => say!(place_this_round, place),
            None => say!(place_of, place, count = series.battle().wells().len()),
        }
    }

    /// `board` gives that of the seat in view.
    pub fn view(&self, series: &BattleSeries, board: impl FnOnce(usize) -> BoardView) -> MatchView {
        let (battle, seat) = (series.battle(), self.seat(series));
        let player = seat.map(|seat| {
            let (mut board, side) = (board(seat), battle.side(seat));
            let has_won_match = self.verdict.is_some_and(|it| it.winner == Some(side));
            let has_won_round =
                self.verdict.is_none() && battle.outcome() == Some(BattleOutcome::Won(side));
            board.has_lost |= !battle.is_in(seat);
            board.banner = won_banner(has_won_match, has_won_round);
            if board.banner.is_none() && board.has_lost {
                board.banner = Some(Text::highlighted(self.defeat(series, seat), Tone::Bad));
            }
            if board.has_lost {
                (board.falling, board.is_in_danger) = (None, false);
            }
            let name = series.entrant(seat).name.to_string();
            let team = series.entrant(seat).team.map(team_text);
            PlayerView { name, team, ping: None, score: series.wins(side), board }
        });
        MatchView {
            players: player.into_iter().collect(),
            battle: Some(self.view.clone()),
            first_to: series.settings().first_to,
            clock: wording::clock(battle.ticks()),
            spectators: 0,
        }
    }
}

/// The first seat after `from`, or before it, that `suits`. It goes round.
pub(crate) fn next_seat(
    series: &BattleSeries,
    from: Option<usize>,
    forward: bool,
    suits: impl Fn(usize) -> bool,
) -> Option<usize> {
    let count = series.battle().wells().len();
    let from = from.unwrap_or(if forward { count - 1 } else { 0 }) % count;
    let mut seats =
        (1..=count).map(|step| if forward { from + step } else { from + count - step } % count);
    seats.find(|&seat| suits(seat))
}

/// How many are still in, or how many of each team.
fn survivors(series: &BattleSeries) -> Vec<Text> {
    let (battle, teams) = (series.battle(), series.settings().teams.all());
    if teams.is_empty() {
        let (left, all) = (battle.survivors().count(), battle.wells().len());
        return vec![Text::new(say!(survivors, left, all), Tone::Plain)];
    }
    let team = |&team: &Team| {
        let left = battle.survivors().filter(|&seat| battle.side(seat) == Side::Team(team)).count();
        let name = team_text(team);
        Text::new(format!("{} {left}", name.text), name.tone)
    };
    [Text::new(say!(players_left), Tone::Dim)].into_iter().chain(teams.iter().map(team)).collect()
}

fn targeting(series: &BattleSeries, (seat, targeting): (usize, Targeting)) -> Text {
    let text = match targeting {
        Targeting::Seat(chosen) if target(series.battle(), seat, targeting) == Some(chosen) => {
            &series.entrant(chosen).name
        }
        Targeting::Even | Targeting::Seat(_) => say!(targeting_even),
        Targeting::Random => say!(targeting_random),
        Targeting::Payback => say!(targeting_payback),
        Targeting::Knockout => say!(targeting_knockout),
    };
    Text::new(text, Tone::Accent)
}

fn callouts(series: &BattleSeries, own: Option<usize>) -> Vec<Text> {
    let battle = series.battle();
    let is_recent = |frame: u32| battle.frames().saturating_sub(frame) <= CALLOUT_FRAMES;
    let outs = battle.all_seats().filter_map(|seat| Some((seat, battle.out(seat)?)));
    let mut recent: Vec<_> = outs.filter(|(_, out)| is_recent(out.frame)).collect();
    let is_own =
        |seat: usize| own.is_some() && [Some(seat), battle.knocked_out_by(seat)].contains(&own);
    sort_by_key(&mut recent, |&(seat, out)| Reverse((is_own(seat), out.frame)));
    let name = |seat: usize| if Some(seat) == own { say!(you) } else { &series.entrant(seat).name };
    let callouts = recent.into_iter().take(MAX_CALLOUTS).map(|(seat, out)| {
        let by = battle.knocked_out_by(seat);
        let text =
            match (out.cause, by.filter(|&by| out.cause == Cause::ToppedOut || Some(by) == own)) {
                (_, Some(by)) => say!(knocked_out, by = name(by), name = name(seat)),
                (Cause::ToppedOut, None) => say!(topped_out, name = name(seat)),
                (Cause::Left, None) => say!(resigned, name = name(seat)),
                (Cause::TimedOut, None) => say!(timed_out, name = name(seat)),
            };
        match own {
            Some(_) if by == own => Text::highlighted(text, Tone::Good),
            Some(own) if seat == own => Text::highlighted(text, Tone::Bad),
            _ => Text::new(text, Tone::Plain),
        }
    });
    callouts.collect()
}
