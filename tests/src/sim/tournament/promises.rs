//! What the server has said is stored, and so has to outlast any restart.
//!
//! A request whose answer never came may or may not have been carried out. So asking for something
//! withdraws the promises that it could change, and only a confirmation makes new ones.

use std::collections::{BTreeMap, BTreeSet};

use minoduel_shared::protocol::{Change, Done, Format, MatchId, Name, Reply, Stage};

use super::{
    bracket::{Bracket, Decision, Match, Status},
    event::Event,
    history::StoredMatch,
    person::Person,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    Entered,
    Withdrawn,
    /// A ban withdraws them, unless the tournament was over.
    Banned,
}

/// Someone's place, wins, losses and status.
type Placing = (Person, [u32; 3], Status);

#[derive(Clone, Debug, Default)]
pub(super) struct Promises {
    has_started: bool,
    is_paused: Option<bool>,
    /// The name that was last confirmed, and any that have been asked for since.
    names: BTreeMap<Person, Vec<Name>>,
    is_banned: BTreeMap<Person, bool>,
    entries: BTreeMap<Person, Entry>,
    no_show_seconds: Option<u32>,
    /// By number, the winner of each match that the organiser has decided, if it has one.
    rulings: BTreeMap<u32, Option<Person>>,
    /// Results that the organiser has agreed to undo, and those of them that are confirmed as undone.
    may_be_undone: BTreeSet<MatchId>,
    undone: BTreeSet<MatchId>,
    /// A match that was on while something was asked that would stop it if this person was playing it.
    may_be_stopped: BTreeSet<(MatchId, Person)>,
    final_standings: Option<Vec<Placing>>,
}

/// The matches whose results these changes of a preview take away.
fn undone_by<'a>(changes: &[Change], bracket: &'a Bracket) -> impl Iterator<Item = &'a Match> {
    bracket.matches.iter().filter(move |each| {
        changes.iter().any(|change| match *change {
            Change::Corrected { number, .. }
            | Change::Replayed(number, ..)
            | Change::Undone(number, ..) => number == each.number,
            _ => false,
        })
    })
}

impl Promises {
    pub fn signed_up(&mut self, person: Person) {
        self.names.insert(person, vec![person.first_name()]);
        self.entries.insert(person, Entry::Entered);
    }

    /// `agreed` is what its preview has listed, and `in_play` are the matches that may be on.
    pub fn asked(
        &mut self,
        event: &Event,
        agreed: &[Change],
        bracket: &Bracket,
        in_play: &[MatchId],
    ) {
        let mut stopped = Vec::new();
        match *event {
            Event::Start | Event::Extend(_) => {}
            Event::Pause | Event::Resume => self.is_paused = None,
            Event::SetNoShowTime(_) => self.no_show_seconds = None,
            Event::Rename(who, ref name) => {
                self.names.entry(who).and_modify(|names| names.push(name.clone()));
            }
            Event::Unban(who) => _ = self.is_banned.remove(&who),
            Event::Ban(who) => {
                self.is_banned.retain(|&it, &mut is_banned| it != who || is_banned);
                self.may_leave(who);
                stopped.push(who);
            }
            Event::Withdraw(who) | Event::Quit(who) => {
                // A tournament that a withdrawal has ended takes more, since their order decides nothing.
                if bracket.standings.iter().any(|it| it.status == Status::Withdrawn) {
                    self.final_standings = None;
                }
                self.may_leave(who);
                stopped.push(who);
            }
            Event::Add(who) => {
                self.entries.remove(&who);
                self.may_reopen();
            }
            Event::Decide { number, .. } | Event::DoubleForfeit(number) | Event::Replay(number) => {
                stopped.extend(bracket.numbered(number).players().into_iter().flatten());
                self.may_reopen();
            }
        }
        for change in agreed {
            if let Change::Stopped(names) = change {
                stopped.extend(names.iter().map(|name| Person::called(name)));
            }
        }
        for &id in in_play {
            self.may_be_stopped.extend(stopped.iter().map(|&who| (id, who)));
        }
        // A preview lists only so many changes.
        let is_cut_short = agreed.iter().any(|it| matches!(it, Change::More(_)));
        let undone: Vec<_> = if is_cut_short {
            bracket.matches.iter().collect()
        } else {
            undone_by(agreed, bracket).collect()
        };
        for each in undone {
            self.may_be_undone.extend(each.id());
            self.rulings.remove(&each.number);
        }
    }

    fn may_leave(&mut self, who: Person) {
        self.entries.retain(|&it, entry| it != who || *entry != Entry::Entered);
    }

    fn may_reopen(&mut self) {
        self.final_standings = None;
        self.entries.retain(|_, entry| *entry != Entry::Banned);
    }

    /// It takes the same as [`Promises::asked`] did, and the reply, which says that it is stored.
    pub fn confirmed(
        &mut self,
        event: &Event,
        agreed: &[Change],
        bracket: &Bracket,
        reply: &Reply,
    ) {
        self.undone.extend(undone_by(agreed, bracket).filter_map(Match::id));
        match (event, reply) {
            (Event::Extend(_) | Event::Replay(_), _) => {}
            (Event::Start, _) => self.has_started = true,
            (Event::Pause, _) => self.is_paused = Some(true),
            (Event::Resume, _) => self.is_paused = Some(false),
            (Event::Rename(who, name), _) => _ = self.names.insert(*who, vec![name.clone()]),
            (Event::Ban(_), Reply::Done(Done::ImposedOnName(..), _)) => {}
            (Event::Ban(who), _) => {
                self.is_banned.insert(*who, true);
                // A ban leaves a finished tournament alone, and a withdrawal may yet reopen that.
                if bracket.state != Stage::Finished {
                    self.entries.entry(*who).or_insert(Entry::Banned);
                }
            }
            (Event::Unban(who), _) => _ = self.is_banned.insert(*who, false),
            (Event::Withdraw(who) | Event::Quit(who), _) => {
                self.entries.insert(*who, Entry::Withdrawn);
            }
            (Event::Add(who), _) => _ = self.entries.insert(*who, Entry::Entered),
            (Event::Decide { number, winner }, _) => {
                _ = self.rulings.insert(*number, Some(*winner))
            }
            (Event::DoubleForfeit(number), _) => _ = self.rulings.insert(*number, None),
            (Event::SetNoShowTime(seconds), _) => self.no_show_seconds = Some(*seconds),
        }
    }

    /// Whether the organiser or the host may have kept this result out of the bracket.
    pub fn excuses(&self, played: &StoredMatch) -> bool {
        self.may_be_undone.contains(&played.id)
            || played.players.iter().any(|&who| self.may_be_stopped.contains(&(played.id, who)))
    }

    pub fn check(&self, bracket: &Bracket, banned: &[Person]) {
        assert!(!self.has_started || bracket.state != Stage::SignUp, "the start is lost");
        if let (Some(is_paused), false) = (self.is_paused, bracket.state.is_over()) {
            assert_eq!(bracket.state == Stage::Paused, is_paused, "whether it is paused");
        }
        for standing in &bracket.standings {
            self.check_name(&standing.name);
        }
        for (who, &is_banned) in &self.is_banned {
            assert_eq!(banned.contains(who), is_banned, "whether {who:?} is banned");
        }
        for (&who, entry) in &self.entries {
            let status = bracket.standing(who).map(|it| it.status);
            let holds = match entry {
                Entry::Entered => status.is_some_and(|it| it != Status::Withdrawn),
                // They won the final before they left, if only by a later correction.
                Entry::Withdrawn if status == Some(Status::Champion) => {
                    let mut latest_first = bracket.matches.iter().rev();
                    let last =
                        latest_first.find(|it| it.winner() == Some(who) || it.is_lost_by(who));
                    matches!(bracket.format, Format::Single | Format::Double)
                        && last.is_none_or(|it| it.winner() == Some(who))
                }
                Entry::Withdrawn => status.is_none_or(|it| it == Status::Withdrawn),
                Entry::Banned => status != Some(Status::In),
            };
            assert!(holds, "{who:?} was {entry:?}, and is {status:?}");
        }
        if let Some(seconds) = self.no_show_seconds {
            assert_eq!(bracket.options["no_show"], seconds.to_string(), "the no-show time");
        }
        for (&number, &winner) in &self.rulings {
            let decision =
                if winner.is_some() { Decision::Awarded } else { Decision::DoubleForfeit };
            let ruled = bracket.numbered(number);
            assert_eq!((ruled.decision, ruled.winner()), (Some(decision), winner), "{ruled:?}");
        }
        for &id in &self.undone {
            assert!(!bracket.has_counted(id), "match {id} was undone, and is back");
        }
        if let Some(standings) = &self.final_standings {
            assert_eq!(bracket.state, Stage::Finished, "it had finished");
            assert_eq!(placings(bracket), *standings, "it finished with other standings");
        }
    }

    pub fn check_name(&self, name: &Name) {
        if let Some(names) = self.names.get(&Person::called(name)) {
            assert!(names.contains(name), "{name} should be called one of {names:?}");
        }
    }

    /// For a bracket that is known to be on the disk.
    pub fn stored(&mut self, bracket: &Bracket) {
        if bracket.state == Stage::Finished {
            self.final_standings = Some(placings(bracket));
        }
    }
}

fn placings(bracket: &Bracket) -> Vec<Placing> {
    let standings = bracket.standings.iter();
    standings
        .map(|it| (Person::called(&it.name), [it.place, it.wins, it.losses], it.status))
        .collect()
}
