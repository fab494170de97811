//! An organiser's actions: who may take each, what is shown first, and what it does.

use minoduel_shared::{
    Time,
    protocol::{
        Change, Done, Name, OrganiserAction as Action, Preview, Refusal, Stage, TournamentOptions,
    },
};

use super::{
    entrants::Entrant,
    model::Tournament,
    preview::preview,
    revision::{Revision, Ruling, ruled_match},
    services::Services,
};
use crate::identity::Profile;

/// An action, and what comes with it.
pub(super) struct Order<'a> {
    pub now: Time,
    pub who: &'a Profile,
    pub action: Action,
    pub unix_seconds: u64,
    /// For each of the action's [`typed_names`], the player who has it, if there is one.
    pub named: Vec<Option<Entrant>>,
    /// The digest of the preview that they have agreed to.
    pub agreed: Option<u64>,
}

pub(super) enum Answer {
    Done(Done),
    /// Nothing has changed.
    Preview(Preview),
    /// The host has agreed to delete it.
    Delete,
}

/// Those that may be of someone who is not in the tournament.
pub fn typed_names(action: &Action) -> &[Name] {
    match action {
        Action::Add(name)
        | Action::HandOver(name)
        | Action::AddOrganiser(name)
        | Action::GivePlace { to: name, .. } => std::slice::from_ref(name),
        Action::AddAll(names) => &names[..names.len().min(TournamentOptions::MAX_ENTRANTS)],
        _ => &[],
    }
}

pub(super) fn organise(
    tournament: &mut Tournament,
    services: &Services,
    Order { now, who, action, unix_seconds, named: all_named, agreed }: Order,
) -> Result<Answer, Refusal> {
    authorise(tournament, who, &action)?;
    if is_speech(tournament, &action) && services.sanctions.is_muted(now, who) {
        return Err(Refusal::Muted);
    }
    if let Some(preview) = preview(warnings(tournament, &action)?, agreed) {
        return Ok(Answer::Preview(preview));
    }
    let (name, named) = (tournament.terms.name.clone(), all_named.first().cloned().flatten());
    let mut rule = |number, ruling| rule_on(tournament, now, number, ruling, agreed);
    let done = match action {
        Action::SetResult { number, winner, score } => {
            return rule(number, Ruling::Win(winner, score));
        }
        Action::DoubleForfeit(number) => return rule(number, Ruling::DoubleForfeit),
        Action::Replay(number) => return rule(number, Ruling::Replay),
        Action::Delete => return Ok(Answer::Delete),
        Action::Start => tournament.start(services, unix_seconds)?,
        Action::Pause | Action::Resume => {
            tournament.require_open()?;
            let (play, _) = tournament.play_mut(now).ok_or(Refusal::NotStarted)?;
            play.is_paused = action == Action::Pause;
            if play.is_paused { Done::Paused(name) } else { Done::Resumed(name) }
        }
        Action::Add(name) => tournament.add(now, name, named)?,
        Action::AddAll(names) if names.len() > all_named.len() => {
            return Err(Refusal::TournamentFull(TournamentOptions::MAX_ENTRANTS as u32));
        }
        Action::AddAll(names) => {
            let roster = names.into_iter().zip(all_named);
            tournament.add_all(
                roster.map(|(name, named)| named.unwrap_or(Entrant::awaited(name))).collect(),
            )?
        }
        Action::SetCheckIn(is_on) => tournament.set_check_in(is_on)?,
        Action::CheckIn(names) => tournament.check_in(&names)?,
        Action::AddOrganiser(name) => tournament.add_organiser(name, named)?,
        Action::RemoveOrganiser(name) => {
            tournament.roles.co_organisers.remove_called(&name)?;
            Done::OrganiserRemoved(name)
        }
        Action::Withdraw(name) => tournament.withdraw(now, &name)?,
        Action::GivePlace { from, to } => {
            tournament.give_place(now, &from, named.unwrap_or(Entrant::awaited(to)))?
        }
        Action::Seed(first) => tournament.seed(&first)?,
        Action::Extend(number) => {
            let (play, cx) = tournament.play_mut(now).ok_or(Refusal::NotStarted)?;
            ruled_match(play.bracket(), number)?;
            let left = play.calls.extend(now, number, cx.terms.no_show_time());
            Done::Extended { number, seconds: left.ok_or(Refusal::NotCalled(number))?.as_secs() }
        }
        Action::SetNoShowTime(seconds) => {
            tournament.require_open()?;
            let old = tournament.terms.no_show_time();
            tournament.terms.set_no_show_time(seconds)?;
            if let Some((play, cx)) = tournament.play_mut(now) {
                play.calls.change_no_show_time(now, old, cx.terms.no_show_time());
            }
            Done::NoShowTimeSet { tournament: name, seconds }
        }
        Action::HandOver(name) => tournament.hand_over(name, named)?,
        Action::TakeOver => {
            tournament.roles.give_to_host(who);
            Done::TakenOver(name)
        }
        Action::Close => {
            tournament.is_closed = true;
            Done::Closed(name)
        }
    };
    Ok(Answer::Done(done))
}

/// Whether it could give a finished tournament more matches to play.
pub(super) fn may_reopen(tournament: &Tournament, action: &Action) -> bool {
    let changes_result = matches!(
        action,
        Action::SetResult { .. } | Action::DoubleForfeit(_) | Action::Replay(_) | Action::Add(_)
    );
    changes_result && tournament.state() == Stage::Finished
}

fn authorise(tournament: &mut Tournament, who: &Profile, action: &Action) -> Result<(), Refusal> {
    if tournament.roles.recognise(who) {
        tournament.changed();
    }
    let organiser = &tournament.roles.organiser;
    match action {
        Action::TakeOver | Action::Delete | Action::Close if who.is_host => Ok(()),
        Action::TakeOver | Action::Delete => Err(Refusal::NotHost),
        Action::HandOver(_) if !organiser.is(who) => {
            Err(Refusal::NotOrganiser(organiser.name.clone()))
        }
        _ if tournament.roles.may_organise(who) => Ok(()),
        _ => Err(Refusal::NotOrganiser(organiser.name.clone())),
    }
}

/// Whether it would show others a name that the organiser has typed, or the tournament's to someone
/// who has not asked for it.
fn is_speech(tournament: &Tournament, action: &Action) -> bool {
    let entrants = &tournament.entrants;
    let is_new = |name| entrants.called(name).is_err() && !entrants.is_applicant(name);
    typed_names(action).iter().any(is_new) || *action == Action::Start && tournament.is_unlisted()
}

/// What an action other than a ruling would stop or destroy.
fn warnings(tournament: &Tournament, action: &Action) -> Result<Vec<Change>, Refusal> {
    let match_of = |name: &Name| {
        let (id, in_play) =
            (tournament.entrants.called(name).ok()?, tournament.play()?.calls.in_play());
        Some(tournament.entrants.names(in_play.into_iter().find(|it| it.contains(&id))?))
    };
    Ok(Vec::from_iter(match action {
        Action::Close => {
            tournament.require_open()?;
            Some(Change::Closed(tournament.terms.name.clone()))
        }
        Action::Start => {
            tournament.require_players()?;
            let mut missing: Vec<_> =
                tournament.not_checked_in().map(|it| it.name.clone()).collect();
            // The seeds may be sorted again before this is agreed to.
            missing.sort();
            (!missing.is_empty()).then_some(Change::Dropped(missing))
        }
        Action::Delete => Some(Change::Deleted(tournament.terms.name.clone())),
        Action::Withdraw(name) => match_of(name).map(|_| Change::Walkover(name.clone())),
        Action::GivePlace { from, .. } => match_of(from).map(Change::Stopped),
        _ => None,
    }))
}

fn rule_on(
    tournament: &mut Tournament,
    now: Time,
    number: u32,
    ruling: Ruling,
    agreed: Option<u64>,
) -> Result<Answer, Refusal> {
    if tournament.is_closed {
        return Err(Refusal::TournamentOver);
    }
    let season = tournament.season_name.clone().filter(|_| tournament.is_over());
    let (play, cx) = tournament.play_mut(now).ok_or(Refusal::NotStarted)?;
    let revision = Revision::new(play, cx, number, ruling)?;
    let mut changes = revision.changes.clone();
    if !changes.is_empty() {
        changes.extend(season.map(Change::SeasonFollows));
    }
    Ok(match preview(changes, agreed) {
        Some(preview) => Answer::Preview(preview),
        None => Answer::Done(revision.apply(play, cx)),
    })
}
