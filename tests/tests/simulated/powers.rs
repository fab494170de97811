//! Each power of the host's, of an organiser's and of an owner's: refused without the key or the
//! role, and carried out with it.

use std::time::Duration;

use minoduel_frontend::session::{Event, Status};
use minoduel_shared::protocol::{
    ClientMessage, Credentials, HostAction, JoinRequest, Line, OrganiserAction as Action, Role,
    Sanction, Stage, Token, TournamentRequest,
};
use minoduel_tests::sim::Hall;

use crate::cup::{ORGANISER, create, export, info, name, organise, request, signed_up};

fn with_key(key: Token) -> Credentials {
    Credentials { host_key: Some(key), ..Credentials::default() }
}

fn refused(code: &str) -> Result<Event, String> {
    Err(code.to_owned())
}

/// `before` leads up to it, in a tournament of three at which nobody shows up.
fn check_organisers(before: &[Action], action: Action) {
    let mut hall = signed_up(3, &[("no_show", "600")]);
    hall.visitors.iter_mut().for_each(|it| it.shows_up = false);
    before.iter().for_each(|step| _ = organise(&mut hall, step.clone()));
    let state = |hall: &Hall| {
        (export(hall, false), info(hall).state.calls.iter().map(|it| it.phase).collect::<Vec<_>>())
    };
    // An entrant, someone under the organiser's name, someone with a wrong key, and the host.
    let mut others = vec![
        1,
        hall.arrive("org", Credentials::default()),
        hall.arrive("guess", with_key(Token([1; 16]))),
    ];
    others.extend((action != Action::Close).then(|| hall.arrive("host", with_key(Hall::HOST_KEY))));
    let digest = match hall.ask(ORGANISER, request(Action::Close, None)) {
        Ok(Event::Preview(preview)) => Some(preview.digest),
        other => panic!("{other:?}"),
    };
    hall.run_for(Duration::from_secs(2));
    let untouched = state(&hall);
    for (who, agreed) in others.into_iter().flat_map(|who| [(who, None), (who, digest)]) {
        assert_eq!(hall.ask(who, request(action.clone(), agreed)), refused("not_organiser"));
    }
    assert_eq!(state(&hall), untouched);
    organise(&mut hall, action);
    assert_ne!(state(&hall), untouched);
}

fn award() -> Action {
    Action::SetResult { number: 2, winner: name("p3"), score: None }
}

macro_rules! only_the_organiser_can {
    ($($test:ident: $before:expr => $action:expr,)*) => {
        mod only_the_organiser_can {
            use super::*;
            $(#[test]
            fn $test() {
                check_organisers(&$before, $action);
            })*
        }
    };
}

only_the_organiser_can! {
    start: [] => Action::Start,
    seed: [] => Action::Seed(vec![name("p2")]),
    pause: [Action::Start] => Action::Pause,
    resume: [Action::Start, Action::Pause] => Action::Resume,
    add_a_latecomer: [Action::Start] => Action::Add(name("late")),
    withdraw_someone: [Action::Start] => Action::Withdraw(name("p2")),
    extend_a_call: [Action::Start] => Action::Extend(2),
    award_a_match: [Action::Start] => award(),
    replay_a_match: [Action::Start, award()] => Action::Replay(2),
    correct_a_result: [Action::Start, award()] => Action::SetResult { number: 2, winner: name("p2"), score: None },
    hand_the_role_on: [] => Action::HandOver(name("p1")),
    close: [] => Action::Close,
}

#[test]
fn whoever_hands_the_role_on_has_it_no_more_even_after_a_restart() {
    let mut hall = signed_up(2, &[]);
    assert_eq!(
        hall.ask(ORGANISER, request(Action::HandOver(name("nobody")), None)),
        refused("cannot_organise")
    );
    organise(&mut hall, Action::HandOver(name("p2")));
    hall.crash();
    assert_eq!(hall.ask(ORGANISER, request(Action::Start, None)), refused("not_organiser"));
    assert!(matches!(hall.ask(2, request(Action::Start, None)), Ok(Event::Done(_))));
}

#[test]
fn one_address_cannot_open_any_number_of_tournaments() {
    let mut hall = signed_up(0, &[]);
    assert_eq!(create(&mut hall, ORGANISER, &[]), refused("tournament_exists"));
    let make = |number: u32| {
        let request = TournamentRequest::Create {
            name: name(&format!("t{number}")),
            setup: Default::default(),
        };
        hall.ask(ORGANISER, ClientMessage::Tournament(request))
    };
    assert_eq!((1..20).map(make).position(|it| it == refused("too_many_tournaments")), Some(7));
}

/// Ann owns the room den, with Bo in it. The rest are in it too, and only watch.
struct Club {
    hall: Hall,
}

const ANN: usize = 1;
const BO: usize = 2;
const GUESSER: usize = 3;
const HOST: usize = 4;

fn enter(role: Role) -> ClientMessage {
    ClientMessage::Enter(JoinRequest::new(Some(name("den")), role))
}

impl Club {
    fn new() -> Self {
        let mut hall = signed_up(0, &[]);
        let people = [
            ("ann", Credentials::default()),
            ("bo", Credentials::default()),
            ("guesser", with_key(Token([1; 16]))),
            ("host", with_key(Hall::HOST_KEY)),
        ];
        for (called, credentials) in people {
            let who = hall.arrive(called, credentials);
            hall.ask(who, enter(if who <= BO { Role::Play } else { Role::Watch })).unwrap();
        }
        Self { hall }
    }

    /// Everyone else is refused, with nothing changed, and then the host asks.
    fn only_the_host_can(
        &mut self,
        request: ClientMessage,
        has_happened: impl Fn(&mut Self) -> bool,
    ) {
        for who in [ORGANISER, ANN, GUESSER] {
            assert_eq!(self.hall.ask(who, request.clone()), refused("not_host"));
        }
        assert!(!has_happened(self));
        self.hall.visitors[HOST].session.send(request);
        self.hall.run_for(Duration::from_secs(1));
        assert!(has_happened(self));
    }

    fn host(&mut self, action: HostAction) {
        self.hall.ask(HOST, ClientMessage::Host(action)).unwrap();
    }

    fn failure(&mut self, who: usize) -> Option<String> {
        self.hall.run_for(Duration::from_secs(1));
        if let Status::Failed(why) = self.hall.visitors[who].session.status() {
            Some(why.to_owned())
        } else {
            None
        }
    }

    fn is_kept_out(&mut self, who: usize) -> bool {
        if self.failure(who).is_some() {
            self.hall.visitors[who].session.retry(self.hall.now);
        }
        self.failure(who).is_some()
    }

    fn is_muted(&mut self) -> bool {
        self.hall.run_for(Duration::from_secs(1));
        self.hall.ask(BO, ClientMessage::Chat(Line::lossy("hi"))) == refused("muted")
    }

    fn owner(&self) -> Option<String> {
        Some(self.hall.visitors[ANN].session.room()?.state.owner.as_ref()?.to_string())
    }
}

fn impose(sanction: Sanction) -> ClientMessage {
    ClientMessage::Host(HostAction::Impose(sanction, name("bo")))
}

fn lift(sanction: Sanction) -> ClientMessage {
    ClientMessage::Host(HostAction::Lift(sanction, name("bo")))
}

mod only_the_host_can {
    use super::*;

    #[test]
    fn kick_and_undo_it() {
        let mut club = Club::new();
        club.only_the_host_can(impose(Sanction::Kick), |club| club.is_kept_out(BO));
        assert!(club.hall.visitors[ANN].session.room().unwrap().has_free_seat());
        club.only_the_host_can(lift(Sanction::Kick), |club| !club.is_kept_out(BO));
    }

    #[test]
    fn ban_and_undo_it() {
        let mut club = Club::new();
        club.only_the_host_can(impose(Sanction::Ban), |club| club.is_kept_out(BO));
        club.hall.crash();
        club.only_the_host_can(lift(Sanction::Ban), |club| !club.is_kept_out(BO));
    }

    #[test]
    fn mute_and_undo_it() {
        let mut club = Club::new();
        club.only_the_host_can(impose(Sanction::Mute), Club::is_muted);
        club.hall.crash();
        club.only_the_host_can(lift(Sanction::Mute), |club| !club.is_muted());
    }

    #[test]
    fn take_over_a_room() {
        Club::new().only_the_host_can(ClientMessage::Host(HostAction::TakeRoom), |club| {
            club.owner().unwrap() == "host"
        });
    }

    #[test]
    fn close_a_room() {
        let is_closed = |club: &mut Club| {
            club.hall.state().lobby.list(club.hall.now).rooms.is_empty() && club.owner().is_none()
        };
        Club::new()
            .only_the_host_can(ClientMessage::Host(HostAction::CloseRoom(name("den"))), is_closed);
    }

    #[test]
    fn announce() {
        let has_heard = |club: &mut Club| {
            let is_it = |event: &Event| matches!(event, Event::Notice(it) if &*it.text == "the host says: pizza");
            [ORGANISER, BO].iter().all(|&who| club.hall.visitors[who].events.iter().any(is_it))
        };
        Club::new().only_the_host_can(
            ClientMessage::Host(HostAction::Announce(Line::lossy("pizza"))),
            has_heard,
        );
    }

    #[test]
    fn list_the_people() {
        let has_list = |club: &mut Club| {
            club.hall
                .visitors
                .iter()
                .flat_map(|it| &it.events)
                .any(|it| matches!(it, Event::People(all) if all.len() == 4))
        };
        Club::new().only_the_host_can(ClientMessage::Host(HostAction::ListPeople), has_list);
    }

    #[test]
    fn take_over_a_tournament() {
        let mut club = Club::new();
        club.only_the_host_can(request(Action::TakeOver, None), |club| {
            &*info(&club.hall).state.summary.organiser == "host"
        });
        assert_eq!(
            club.hall.ask(ORGANISER, request(Action::Add(name("cy")), None)),
            refused("not_organiser")
        );
        club.hall.ask(HOST, request(Action::Add(name("cy")), None)).unwrap();
    }

    #[test]
    fn close_someone_else_s_tournament() {
        let Club { mut hall } = Club::new();
        let Ok(Event::Preview(preview)) = hall.ask(HOST, request(Action::Close, None)) else {
            panic!()
        };
        assert_eq!(
            hall.ask(GUESSER, request(Action::Close, Some(preview.digest))),
            refused("not_organiser")
        );
        hall.ask(HOST, request(Action::Close, Some(preview.digest))).unwrap();
        hall.run_until(|hall| info(hall).state.summary.state == Stage::Closed);
    }
}

#[test]
fn a_kick_runs_out_and_a_ban_holds_under_another_name_but_spares_those_who_share_an_address() {
    let mut club = Club::new();
    club.host(HostAction::Impose(Sanction::Kick, name("ann")));
    club.host(HostAction::Impose(Sanction::Ban, name("bo")));
    let arrive_at = |club: &mut Club, called, other: usize| {
        let who = club.hall.arrive(called, Credentials::default());
        club.hall.visitors[who].address = club.hall.visitors[other].address;
        who
    };
    let renamed = arrive_at(&mut club, "new name", BO);
    assert_eq!(club.failure(renamed).unwrap(), "the host has banned you from this server");

    let friend = arrive_at(&mut club, "friend", GUESSER);
    club.hall.run_for(Duration::from_secs(300));
    club.host(HostAction::Impose(Sanction::Ban, name("guesser")));
    let second_friend = arrive_at(&mut club, "other friend", GUESSER);
    assert_eq!(
        [ANN, BO, GUESSER, friend, second_friend].map(|who| club.is_kept_out(who)),
        [false, true, true, false, false]
    );
}

#[test]
fn only_a_room_s_owner_can_hand_it_over() {
    let mut club = Club::new();
    let give = |to| ClientMessage::HandOver(name(to));
    assert_eq!(club.hall.ask(BO, give("bo")), refused("not_owner"));
    club.hall.ask(ANN, give("bo")).unwrap();
    club.hall.run_for(Duration::from_secs(1));
    club.hall.crash();
    club.hall.run_for(Duration::from_secs(2));
    assert_eq!(
        (club.hall.ask(ANN, give("ann")), club.owner().unwrap()),
        (refused("not_owner"), "bo".to_owned())
    );
}

#[test]
fn a_server_s_password_keeps_out_all_but_those_who_have_it_and_the_host() {
    let mut club =
        Club { hall: Hall::new(|settings| settings.password = Some(Line::lossy("sesame"))) };
    let with_password =
        |text| Credentials { password: Some(Line::lossy(text)), ..Credentials::default() };
    let all = [
        Credentials::default(),
        with_password("wrong"),
        with_key(Token([1; 16])),
        with_password("sesame"),
        with_key(Hall::HOST_KEY),
    ];
    let all = all.map(|credentials| club.hall.arrive("ann", credentials));
    assert_eq!(all.map(|who| club.is_kept_out(who)), [true, true, true, false, false]);
    assert!(club.hall.visitors[0].events.contains(&Event::PasswordNeeded));
    // Those who were kept out have not taken the name.
    assert!(club.hall.visitors[3].events.contains(&Event::Identified { guest: None }));
}

#[test]
fn a_plain_join_leaves_a_seat_to_someone_in_the_queue_whose_link_has_fallen() {
    let Club { mut hall } = Club::new();
    hall.visitors[GUESSER].session.send(ClientMessage::TakeRole(Role::Play));
    hall.run_for(Duration::from_secs(1));
    hall.visitors[GUESSER].session.fail("the phone has locked".to_owned());
    hall.run_for(Duration::from_secs(1));
    hall.visitors[BO].session.send(ClientMessage::Leave);
    let plain = hall.ask(ORGANISER, ClientMessage::Enter(JoinRequest::new(None, Role::Play)));
    assert!(matches!(plain, Ok(Event::Entered { room, .. }) if room.starts_with("room-")));
}
