//! What people ask of the server during a tournament.

use minoduel_shared::protocol::{
    HostAction, Name, OrganiserAction, Request, Sanction, Stage, TournamentRequest,
};
use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    bracket::{Bracket, Status},
    person::Person,
    tournament_name,
};

#[derive(Clone, Debug)]
pub(super) enum Event {
    Start,
    Pause,
    Resume,
    Rename(Person, Name),
    Ban(Person),
    Unban(Person),
    /// By the organiser.
    Withdraw(Person),
    /// The player withdraws of their own accord.
    Quit(Person),
    /// Lets in a latecomer, or someone who has withdrawn.
    Add(Person),
    /// Awards a match, or corrects its result.
    Decide {
        number: u32,
        winner: Person,
    },
    DoubleForfeit(u32),
    Replay(u32),
    Extend(u32),
    SetNoShowTime(u32),
}

impl Event {
    /// Something that makes sense for this bracket, more often than not. `players` are all who have come.
    pub fn choose(
        random: &mut StdRng,
        bracket: &Bracket,
        players: &[Person],
        banned: &[Person],
    ) -> Self {
        if bracket.state == Stage::SignUp {
            return Self::Start;
        }
        let someone = *players.choose(random).unwrap();
        let is_outside =
            |&it: &Person| bracket.standing(it).is_none_or(|it| it.status == Status::Withdrawn);
        let outsider = players.iter().copied().filter(is_outside).choose(random);
        // Each as its number and one of its players.
        let side = random.random_range(0..2);
        let matches = |is_decided| {
            let matches =
                bracket.matches.iter().filter(move |it| it.decision.is_some() == is_decided);
            matches.filter_map(|it| Some((it.number, it.players()?[side])))
        };
        // Those that are on, or called, are the first that are open.
        let (open, decided) = (matches(false).take(3).choose(random), matches(true).choose(random));
        let decide = |(number, winner)| Self::Decide { number, winner };
        let weighted = [
            (4, Some(Self::Rename(someone, someone.new_name(random.random_range(2..1000))))),
            (1, Some(Self::Ban(someone))),
            (4, banned.choose(random).copied().map(Self::Unban)),
            (1, Some(Self::Withdraw(someone))),
            (1, Some(Self::Quit(someone))),
            (5, outsider.map(Self::Add)),
            (2, open.map(decide)),
            (3, decided.map(decide)),
            (1, open.map(|(number, _)| Self::Replay(number))),
            (1, decided.map(|(number, _)| Self::Replay(number))),
            (2, open.map(|(number, _)| Self::Extend(number))),
            (1, open.map(|(number, _)| Self::DoubleForfeit(number))),
            (1, Some(Self::SetNoShowTime(random.random_range(1..=3)))),
            (2, Some(Self::Pause)),
            (if bracket.state == Stage::Paused { 20 } else { 0 }, Some(Self::Resume)),
        ];
        let possible: Vec<_> =
            weighted.into_iter().filter_map(|(weight, event)| Some((weight, event?))).collect();
        possible.choose_weighted(random, |(weight, _)| *weight).unwrap().1.clone()
    }

    /// What an organiser has to do for a tournament to end.
    pub fn needed(bracket: &Bracket, banned: &[Person]) -> Option<Self> {
        let is_in = |&&it: &&Person| bracket.standing(it).is_some_and(|it| it.status == Status::In);
        match bracket.state {
            Stage::SignUp => Some(Self::Start),
            Stage::Paused => Some(Self::Resume),
            // Adding or a correction can bring back someone who is banned.
            Stage::Running => banned.iter().find(is_in).copied().map(Self::Withdraw),
            Stage::Finished | Stage::Closed => None,
        }
    }

    pub fn asker(&self) -> Person {
        match *self {
            Self::Rename(person, _) | Self::Quit(person) => person,
            _ => Person::ORGANISER,
        }
    }

    /// `name_of` gives what someone is called now, and `agreed` is the digest of a preview.
    pub fn request(&self, name_of: impl Fn(Person) -> Name, agreed: Option<u64>) -> Request {
        let action = match *self {
            Self::Rename(_, ref name) => return Request::Rename(name.clone()),
            Self::Ban(who) => {
                return Request::Host(HostAction::Impose(Sanction::Ban, name_of(who)));
            }
            Self::Unban(who) => {
                return Request::Host(HostAction::Lift(Sanction::Ban, name_of(who)));
            }
            Self::Quit(_) => return TournamentRequest::Withdraw(tournament_name()).into(),
            Self::Start => OrganiserAction::Start,
            Self::Pause => OrganiserAction::Pause,
            Self::Resume => OrganiserAction::Resume,
            Self::Withdraw(who) => OrganiserAction::Withdraw(name_of(who)),
            Self::Add(who) => OrganiserAction::Add(name_of(who)),
            Self::Decide { number, winner } => {
                OrganiserAction::SetResult { number, winner: name_of(winner), score: None }
            }
            Self::Replay(number) => OrganiserAction::Replay(number),
            Self::DoubleForfeit(number) => OrganiserAction::DoubleForfeit(number),
            Self::SetNoShowTime(seconds) => OrganiserAction::SetNoShowTime(seconds),
            Self::Extend(number) => OrganiserAction::Extend(number),
        };
        TournamentRequest::organise(Some(tournament_name()), action, agreed).into()
    }

    /// For the tally, given the bracket before it.
    pub fn kind(&self, before: &Bracket) -> &'static str {
        match *self {
            Self::Start => "start",
            Self::Pause => "pause",
            Self::Resume => "resume",
            Self::Rename(..) => "rename",
            Self::Ban(_) => "ban",
            Self::Unban(_) => "unban",
            Self::Withdraw(_) => "withdrawal by the organiser",
            Self::Quit(_) => "withdrawal by the player",
            Self::Add(who) if before.standing(who).is_some() => "return",
            Self::Add(_) => "latecomer",
            Self::Decide { number, .. } if before.numbered(number).decision.is_some() => {
                "correction"
            }
            Self::Decide { .. } => "award",
            Self::DoubleForfeit(_) => "double forfeit",
            Self::SetNoShowTime(_) => "new no-show time",
            Self::Replay(_) => "match played again",
            Self::Extend(_) => "more time",
        }
    }
}
