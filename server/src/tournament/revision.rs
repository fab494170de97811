//! Awarding, forfeiting, correcting and replaying a match, and what each of those would change.

use minoduel_shared::protocol::{Change, Decision, Done, MatchOutcome, Name, Refusal, RoomOptions};

use super::{
    bracket::{Bracket, Match, Outcome, Pair, sorted},
    entrants::Entrants,
    play::{Context, Play},
};

/// What the organiser says of a match.
pub(super) enum Ruling {
    /// With the winner's rounds first.
    Win(Name, Option<[u32; 2]>),
    DoubleForfeit,
    Replay,
}

/// A bracket as a ruling would leave it.
pub(super) struct Revision {
    bracket: Bracket,
    /// Those whose match, if it is called or on, is to stop.
    stopped: Vec<Pair>,
    /// What would be undone. There is nothing to ask about if it is empty.
    pub changes: Vec<Change>,
    done: Done,
}

/// A match that has both its players, and that the organiser can therefore rule on.
pub(super) fn ruled_match(bracket: &Bracket, number: u32) -> Result<(&Match, Pair), Refusal> {
    let found = bracket.numbered(number).ok_or(Refusal::NoSuchMatch(number))?;
    let players = found.players().ok_or(Refusal::NoPlayers(number))?;
    if found.is_pending() || found.outcome().is_some_and(|it| it.decision != Decision::Withdrawal) {
        Ok((found, players))
    } else {
        Err(Refusal::Forfeited(number))
    }
}

impl Revision {
    pub fn new(play: &Play, cx: Context, number: u32, ruling: Ruling) -> Result<Self, Refusal> {
        let (before, entrants, in_play) = (play.bracket(), cx.entrants, play.calls.in_play());
        let (ruled, players) = ruled_match(before, number)?;
        let new = match ruling {
            Ruling::Win(winner, score) => Some(award(cx, ruled, players, &winner, score)?),
            Ruling::DoubleForfeit => Some(Outcome::double_forfeit(players)),
            Ruling::Replay => None,
        };
        let old = ruled.outcome();
        let is_in_play = before.is_due(ruled) && in_play.contains(&sorted(players));
        let mut after = match (old, new) {
            (Some(_), _) => before.corrected(number, new),
            (None, Some(new)) => before.with_result(ruled, new),
            (None, None) if is_in_play => before.clone(),
            (None, None) => return Err(Refusal::NotPlayed(number)),
        };
        after.confirm_presence(|id| entrants.list[id].is_here);

        let open_number = |bracket: &Bracket, pair| bracket.open_match(pair).map(|it| it.number);
        let stops = |&pair: &Pair| {
            open_number(before, pair)
                .is_some_and(|was| was == number || open_number(&after, pair) != Some(was))
        };
        let stopped: Vec<_> =
            play.calls.iter().map(|it| sorted(it.players)).filter(stops).collect();

        let new = new.map(|new| describe(entrants, new));
        let mut changes = Vec::from_iter(old.map(|old| match (describe(entrants, old), &new) {
            (old, Some(new)) => Change::Corrected { number, new: new.clone(), old },
            (old, None) => Change::Replayed(number, old),
        }));
        let playing = stopped.iter().filter(|pair| in_play.contains(pair));
        changes.extend(playing.map(|&pair| Change::Stopped(entrants.names(pair))));
        if old.is_some() {
            changes.extend(consequences(entrants, before, &after, number));
        }
        let done = new.map_or(Done::Replayed(number), |new| Done::Decided(number, new));
        Ok(Self { bracket: after, stopped, changes, done })
    }

    pub fn apply(self, play: &mut Play, cx: Context) -> Done {
        play.calls.call_off(cx.now, |pair| self.stopped.contains(&pair));
        play.edit(cx, |bracket| *bracket = self.bracket);
        self.done
    }
}

fn award(
    cx: Context,
    awarded: &Match,
    mut players: Pair,
    winner: &Name,
    score: Option<[u32; 2]>,
) -> Result<Outcome, Refusal> {
    let id = cx.entrants.called(winner)?;
    let side = players.iter().position(|&it| it == id);
    players.swap(0, side.ok_or_else(|| Refusal::NotInMatch(winner.clone(), awarded.number))?);
    let score = score.unwrap_or([cx.terms.first_to(awarded.part), 0]);
    if score[0] <= score[1] || score[0] > RoomOptions::MAX_FIRST_TO {
        return Err(Refusal::BadScore);
    }
    Ok(Outcome::win(players, score, Decision::Awarded))
}

fn describe(entrants: &Entrants, outcome: Outcome) -> MatchOutcome {
    let players = entrants.names(outcome.players);
    if !outcome.has_winner {
        MatchOutcome::DoubleForfeit(players)
    } else if outcome.decision.is_forfeit() {
        MatchOutcome::Walkover(players)
    } else {
        MatchOutcome::Win(players, outcome.score)
    }
}

/// What becomes of the champion, and of every match but the one that is `corrected`.
fn consequences(
    entrants: &Entrants,
    before: &Bracket,
    after: &Bracket,
    corrected: u32,
) -> Vec<Change> {
    let mut changes = Vec::new();
    let champion = after.standings().champion;
    if champion != before.standings().champion {
        changes.push(match champion {
            Some(id) => Change::Champion(entrants.name(id).clone()),
            None if after.is_over() => Change::TitleVacant,
            None => Change::NoChampion,
        });
    }
    // A correction can add rounds at the end or take them away, but moves no match.
    for at in 0..before.matches().len().max(after.matches().len()) {
        let (old, new) = (before.matches().get(at), after.matches().get(at));
        let Some(number) = old.or(new).map(|it| it.number).filter(|&it| it != corrected) else {
            continue;
        };
        let players = new.and_then(Match::players);
        match (old.and_then(Match::outcome), players.map(|it| entrants.names(it))) {
            (Some(lost), names) if new.and_then(Match::outcome) != Some(lost) => {
                changes.push(Change::Undone(number, describe(entrants, lost), names))
            }
            (_, Some(names)) if old.and_then(Match::players) != players => {
                changes.push(Change::Paired(number, names))
            }
            _ => {}
        }
    }
    changes
}
