//! Duels with no server: against a bot, and between two people on one device.

use std::ops::ControlFlow;

use minoduel_shared::{
    replay::Replay,
    versus::{Reason, Seat},
};

use super::*;
use crate::{
    analysis::{Answer, Task},
    app::Worker,
    local_duel::{self, DuelView, Panel},
    route::Route,
};

impl Person {
    fn opening(route: Route) -> Self {
        let mut person = Self::at(DeviceKind::Browser);
        person.command(Command::Open(route));
        person
    }

    fn duel(&mut self) -> DuelView {
        let ScreenView::Duel(view) = self.settle().app.screen_view() else { panic!("no duel") };
        *view
    }

    /// The leftmost column of each falling piece.
    fn columns(&mut self) -> Vec<i8> {
        let cells = self.duel().game.players.into_iter().map(|it| it.board.falling.unwrap().cells);
        cells.map(|cells| cells.iter().map(|cell| cell.0).min().unwrap()).collect()
    }

    fn hold(&mut self, key: Key) -> &mut Self {
        self.handle(AppEvent::Key(KeyEvent::Press { key, repeat: false }))
    }

    fn bots_tasks(&mut self) -> Vec<Task> {
        let is_task = |it: &mut Effect| matches!(it, Effect::Analyse(Worker::Bot, Some(_)));
        let task = |it| if let Effect::Analyse(_, task) = it { task } else { None };
        self.settle().effects.extract_if(.., is_task).filter_map(task).collect()
    }

    /// Lets time pass, in which the bot answers at once.
    fn let_bot_play(&mut self, millis: u64) -> &mut Self {
        for _ in 0..millis / 10 {
            for task in self.wait(10).bots_tasks() {
                task.run(|answer| {
                    self.handle(AppEvent::Analysed(Worker::Bot, answer));
                    ControlFlow::Continue(())
                });
            }
        }
        self
    }

    fn saved_replays(&mut self) -> Vec<Replay> {
        let file = |it| if let Effect::SaveReplay { bytes, .. } = it { Some(bytes) } else { None };
        let files = self.effects().into_iter().filter_map(file);
        files
            .map(|it| Replay::from_bytes(&it).unwrap())
            .inspect(|it| it.verify().unwrap())
            .collect()
    }
}

#[test]
fn each_of_two_has_their_own_handling_and_the_person_s_own_is_left_alone() {
    let mut two = Person::opening(Route::Versus);
    two.key(Key::Esc).choose("Keys of player 2").fill("Repeat delay (DAS)", "500").choose("Done");
    assert_eq!(two.app.settings().handling, Default::default());
    let start = two.key(Key::Enter).wait(3100).columns()[0];
    assert_eq!(two.hold(Key::Char('a')).hold(Key::Left).wait(400).columns(), [0, start - 1]);
    assert_eq!(two.wait(200).columns(), [0, 0]);

    two.key(Key::Esc).choose("Keys of player 2").choose("Copy the handling from Settings");
    assert_eq!(two.app.settings().players[1].handling, Default::default());
}

#[test]
fn two_players_never_share_a_key_and_their_letters_do_nothing_else() {
    let mut two = Person::opening(Route::Versus);
    two.key(Key::Esc).choose("Keys of player 2");
    let hold = crate::input::Binding::Act(minoduel_shared::engine::Action::Hold);
    for letter in ['a', 'p'] {
        two.command(Command::Listen(crate::input::Source::Keyboard, hold)).key(Key::Char(letter));
    }
    let plays =
        |two: &Person, seat: usize| two.app.settings().players[seat].keys.plays(Key::Char('a'));
    assert!(!plays(&two, 0) && plays(&two, 1));
    let Some(Panel::Ready(lines, _)) = two.duel().panel else { panic!("it has started") };
    assert_eq!(lines[1].text, "ann has no key for Move left");
    two.choose("Done")
        .key(Key::Esc)
        .choose("Keys of player 1")
        .choose("Default keys")
        .choose("Done");
    assert!(plays(&two, 0) && !plays(&two, 1));

    // These would be Help and Pause.
    two.key(Key::Enter).wait(3100).key(Key::Char('/')).key(Key::Char('p'));
    assert!(two.app.is_live() && !two.app.has_dialog());
}

#[test]
fn a_match_goes_round_by_round_and_a_rematch_counts_the_wins() {
    let mut two = Person::opening(Route::Versus);
    for (loser, winner, wins) in [(Key::Char('w'), 1, ["0", "1"]), (Key::Up, 0, ["1", "1"])] {
        two.key(Key::Enter);
        let result = loop {
            if let Some(Panel::Result(result)) = two.key(loser).wait(50).duel().panel {
                break result;
            }
        };
        assert_eq!(result.rows[0].values, wins);
        assert_eq!(two.saved_replays()[0].score().unwrap()[winner], 2);
        // Keys that were meant for the last piece start nothing.
        assert!(!two.key(Key::Enter).wait(1000).app.is_live());
    }
}

#[test]
fn the_countdown_waits_for_the_bot_and_one_that_fails_pauses_the_match() {
    let mut person = Person::opening(Route::Bot);
    assert_eq!(person.wait(5000).duel().status.unwrap().text, "Loading the bot…");
    assert_eq!(person.let_bot_play(1010).duel().game.players[0].board.countdown, Some(2));
    assert!(!person.let_bot_play(7000).duel().game.players[1].board.rows.is_empty());

    person.handle(AppEvent::Analysed(Worker::Bot, Answer::Failed("it broke".to_owned())));
    let view = person.duel();
    assert!(matches!(view.panel, Some(Panel::Paused(_))));
    assert!(view.status.unwrap().text.ends_with("it broke"));
    assert_eq!(person.key(Key::Enter).let_bot_play(3100).duel().status, None);
    assert!(person.app.is_live());
}

#[test]
fn the_bot_keeps_its_pace_and_its_garbage_arrives() {
    let mut person = Person::at(DeviceKind::Browser);
    person.app.model.set_bot_level("7".parse().unwrap());
    person.command(Command::Open(Route::Bot)).let_bot_play(23_000);
    person.command(Command::Duel(local_duel::Command::End)).choose("Yes, resign");
    let replay = person.saved_replays().remove(0);
    let state = replay.final_state().unwrap();
    let (own, bot) = (state.totals(0).0, state.totals(1).0);
    assert!((31..=32).contains(&bot.pieces) && own.received > 0, "{own:?} {bot:?}");
    let verdict = replay.verdict().unwrap();
    assert_eq!((verdict.winner, verdict.reason), (Some(Seat::Two), Reason::Forfeit));
}

#[test]
fn leaving_is_asked_about_and_keeps_the_replay_of_a_match_that_was_played() {
    for (pieces, replays) in [(2, 0), (10, 1)] {
        let mut two = Person::opening(Route::Versus);
        two.key(Key::Enter).wait(3100);
        for piece in 0..pieces {
            let walls = [[Key::Char('q'), Key::Home], [Key::Char('e'), Key::End]][piece % 2];
            two.key(walls[0]).key(walls[1]).key(Key::Char('w')).key(Key::Up).wait(200);
        }
        two.handle(AppEvent::Navigate(Route::Lobby)).choose("Stay");
        assert!(matches!(two.duel().panel, Some(Panel::Paused(_))));
        two.key(Key::Esc).choose("Leave").choose("Leave").list();
        assert_eq!(two.saved_replays().len(), replays);
    }
}

#[test]
fn quitting_asks_first_and_a_new_name_is_in_the_replay() {
    let mut person = Person::opening(Route::Bot);
    person.let_bot_play(4000).command(Command::Quit);
    assert!(person.wait(100).app.asks_about_quitting());
    person.choose("Stay").key(Key::Esc).choose("Settings").fill("Name", "Cy").choose("Done");
    person.key(Key::Enter).key(Key::Esc).choose("Resign").choose("Yes, resign");
    assert_eq!(person.saved_replays()[0].players(), ["Cy", "bot level 3"]);
    assert!(person.command(Command::Quit).effects().iter().any(|it| matches!(it, Effect::Quit)));
}

#[test]
fn a_page_with_no_server_offers_only_what_works() {
    let mut person = Person::opening(Route::Battle);
    assert!(person.app.view().notice.unwrap().contains("no game server"));
    let list = person.list();
    let tabs = list.tabs.into_iter().map(|it| it.label);
    let labels: Vec<_> = tabs.chain(list.rows.into_iter().map(|it| it.label)).collect();
    assert_eq!(labels, ["Play", "Train", "Play a bot", "Two players", "Learn to play"]);
}
