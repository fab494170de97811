//! Each power of the host's, of an organiser's and of an owner's: refused without the key or the
//! role, and carried out with it.

use std::time::Duration;

use minoduel_session::{Event, Login};
use minoduel_shared::protocol::{
    HostAction, JoinRequest, Line, Notice, OrganiserAction as Action, Refusal, Reply, Request,
    Role, RoomRequest, Sanction, Stage, Token, TournamentRequest,
};
use minoduel_tests::sim::{
    Hall,
    cup::{ORGANISER, create, export, info, name, organise, request, signed_up},
};

use crate::evening::{login, owner, room};

fn with_key(called: &str, key: Token) -> Login {
    Login { host_key: Some(key), ..login(called) }
}

fn not_organiser(organiser: &str) -> Result<Reply, Refusal> {
    Err(Refusal::NotOrganiser(name(organiser)))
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
    let mut others =
        vec![1, hall.arrive("org"), hall.arrive_with(with_key("guess", Token([1; 16])))];
    others.extend(
        (action != Action::Close).then(|| hall.arrive_with(with_key("host", Hall::HOST_KEY))),
    );
    let digest = match hall.ask(ORGANISER, request(Action::Close, None)) {
        Ok(Reply::Preview(preview)) => Some(preview.digest),
        other => panic!("{other:?}"),
    };
    hall.run_for(Duration::from_secs(2));
    let untouched = state(&hall);
    for (who, agreed) in others.into_iter().flat_map(|who| [(who, None), (who, digest)]) {
        assert_eq!(hall.ask(who, request(action.clone(), agreed)), not_organiser("org"));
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
    give_a_place: [Action::Start] => Action::GivePlace { from: name("p1"), to: name("new") },
    close: [] => Action::Close,
}

#[test]
fn whoever_hands_the_role_on_has_it_no_more_even_after_a_restart() {
    let mut hall = signed_up(2, &[]);
    assert_eq!(
        hall.ask(ORGANISER, request(Action::HandOver(name("nobody")), None)),
        Err(Refusal::CannotOrganise(name("nobody")))
    );
    organise(&mut hall, Action::HandOver(name("p2")));
    hall.crash();
    assert_eq!(hall.ask(ORGANISER, request(Action::Start, None)), not_organiser("p2"));
    assert!(matches!(hall.ask(2, request(Action::Start, None)), Ok(Reply::Done(..))));
}

#[test]
fn one_address_cannot_open_any_number_of_tournaments() {
    let mut hall = signed_up(0, &[]);
    assert_eq!(create(&mut hall, ORGANISER, &[]), Err(Refusal::TournamentExists(name("cup"))));
    let make = |number: u32| {
        let request = TournamentRequest::create(name(&format!("t{number}")), Default::default());
        hall.ask(ORGANISER, request)
    };
    assert_eq!(
        (1..20).map(make).position(|it| it == Err(Refusal::TooManyOwnTournaments(8))),
        Some(7)
    );
}

/// Ann owns the room den, with Bo in it. The rest are in it too, and only watch.
struct Club {
    hall: Hall,
}

const ANN: usize = 1;
const BO: usize = 2;
const GUESSER: usize = 3;
const HOST: usize = 4;

fn enter(role: Role) -> Request {
    Request::Enter(JoinRequest::new(Some(name("den")), role))
}

impl Club {
    fn new() -> Self {
        let mut hall = signed_up(0, &[]);
        for login in [
            login("ann"),
            login("bo"),
            with_key("guesser", Token([1; 16])),
            with_key("host", Hall::HOST_KEY),
        ] {
            let who = hall.arrive_with(login);
            hall.ask(who, enter(if who <= BO { Role::Play } else { Role::Watch })).unwrap();
        }
        Self { hall }
    }

    /// Everyone else is refused, with nothing changed, and then the host asks.
    fn only_the_host_can(&mut self, request: Request, has_happened: impl Fn(&mut Self) -> bool) {
        for who in [ORGANISER, ANN, GUESSER] {
            assert_eq!(self.hall.ask(who, request.clone()), Err(Refusal::NotHost));
        }
        assert!(!has_happened(self));
        self.hall.visitors[HOST].session.request(request);
        self.hall.run_for(Duration::from_secs(1));
        assert!(has_happened(self));
    }

    fn is_kept_out(&mut self, who: usize) -> bool {
        self.hall.connect(who).is_err()
    }

    fn is_muted(&mut self) -> bool {
        self.hall.run_for(Duration::from_secs(1));
        self.hall.ask(BO, RoomRequest::Chat(Line::lossy("hi"))) == Err(Refusal::Muted)
    }
}

fn impose(sanction: Sanction) -> Request {
    Request::Host(HostAction::Impose(sanction, name("bo")))
}

fn lift(sanction: Sanction) -> Request {
    Request::Host(HostAction::Lift(sanction, name("bo")))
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
    fn make_a_recovery_code() {
        let has_code = |club: &mut Club| {
            let mut events = club.hall.visitors.iter().flat_map(|it| &it.events);
            events.any(|it| matches!(it, Event::Answer { answer: Ok(Reply::RecoveryCode(..)), .. }))
        };
        Club::new().only_the_host_can(Request::Host(HostAction::Recover(name("bo"))), has_code);
    }

    #[test]
    fn let_tvs_show_the_password() {
        let is_shown =
            |club: &mut Club| club.hall.visitors[BO].session.welcome().unwrap().shows_password;
        Club::new().only_the_host_can(Request::Host(HostAction::ShowPassword(true)), is_shown);
    }

    #[test]
    fn take_over_a_room() {
        Club::new().only_the_host_can(Request::Host(HostAction::TakeRoom), |club| {
            owner(&club.hall, ANN) == "host"
        });
    }

    #[test]
    fn close_a_room() {
        let is_closed = |club: &mut Club| {
            club.hall.state().lobby.list(club.hall.now).rooms.is_empty()
                && club.hall.visitors[ANN].session.room().is_none()
        };
        Club::new().only_the_host_can(Request::Host(HostAction::CloseRoom(name("den"))), is_closed);
    }

    #[test]
    fn announce() {
        let has_heard = |club: &mut Club| {
            let is_it = |event: &Event| matches!(event, Event::Notice(Notice::Announcement(it)) if &**it == "pizza");
            [ORGANISER, BO].iter().all(|&who| club.hall.visitors[who].events.iter().any(is_it))
        };
        Club::new().only_the_host_can(
            Request::Host(HostAction::Announce(Line::lossy("pizza"))),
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
                .any(|it| matches!(it, Event::Answer { answer: Ok(Reply::People(all)), .. } if all.len() == 4))
        };
        Club::new().only_the_host_can(Request::Host(HostAction::ListPeople), has_list);
    }

    #[test]
    fn take_over_a_tournament() {
        let mut club = Club::new();
        club.only_the_host_can(request(Action::TakeOver, None), |club| {
            &*info(&club.hall).state.summary.organiser == "host"
        });
        assert_eq!(
            club.hall.ask(ORGANISER, request(Action::Add(name("cy")), None)),
            not_organiser("host")
        );
        club.hall.ask(HOST, request(Action::Add(name("cy")), None)).unwrap();
    }

    #[test]
    fn close_someone_else_s_tournament() {
        let Club { mut hall } = Club::new();
        let Ok(Reply::Preview(preview)) = hall.ask(HOST, request(Action::Close, None)) else {
            panic!()
        };
        assert_eq!(
            hall.ask(GUESSER, request(Action::Close, Some(preview.digest))),
            not_organiser("org")
        );
        hall.ask(HOST, request(Action::Close, Some(preview.digest))).unwrap();
        hall.run_until(|hall| info(hall).state.summary.state == Stage::Closed);
    }
}

#[test]
fn only_a_room_s_owner_can_hand_it_over() {
    let mut club = Club::new();
    let [ann, bo] = [ANN, BO].map(|who| room(&club.hall, who).me.id);
    let give = RoomRequest::HandOver;
    assert_eq!(club.hall.ask(BO, give(bo)), Err(Refusal::NotOwner));
    club.hall.ask(ANN, give(bo)).unwrap();
    club.hall.run_for(Duration::from_secs(1));
    club.hall.crash();
    club.hall.run_for(Duration::from_secs(2));
    assert_eq!(
        (club.hall.ask(ANN, give(ann)), owner(&club.hall, ANN)),
        (Err(Refusal::NotOwner), "bo")
    );
}

#[test]
fn a_server_s_password_keeps_out_all_but_those_who_have_it_and_the_host() {
    let mut club =
        Club { hall: Hall::new(|settings| settings.password = Some(Line::lossy("sesame"))) };
    let with_password = |text| Login { password: Some(Line::lossy(text)), ..login("ann") };
    let all = [
        login("ann"),
        with_password("wrong"),
        with_key("ann", Token([1; 16])),
        with_password("sesame"),
        with_key("ann", Hall::HOST_KEY),
    ];
    let all = all.map(|login| club.hall.arrive_with(login));
    assert_eq!(all.map(|who| club.is_kept_out(who)), [true, true, true, false, false]);
    assert!(club.hall.visitors[0].events.contains(&Event::PasswordNeeded));
    // Those who were kept out have not taken the name.
    assert!(club.hall.connect(3).unwrap().owns_name);
}

#[test]
fn a_plain_join_leaves_a_seat_to_someone_in_the_queue_whose_link_has_fallen() {
    let Club { mut hall } = Club::new();
    hall.visitors[GUESSER].session.request(RoomRequest::TakeRole(Role::Play));
    hall.run_for(Duration::from_secs(1));
    hall.visitors[GUESSER].session.fail("the phone has locked".to_owned());
    hall.run_for(Duration::from_secs(1));
    hall.visitors[BO].session.request(Request::Leave);
    hall.ask(ORGANISER, Request::Enter(JoinRequest::new(None, Role::Play))).unwrap();
    assert!(room(&hall, ORGANISER).name.starts_with("room-"));
}
