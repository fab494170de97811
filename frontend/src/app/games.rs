//! Between the app and the screens that need no server: a solo game, practice and a replay.

use minoduel_shared::{
    bot::Level,
    protocol::{MatchId, Name},
    replay::Replay,
};

use super::{
    App,
    command::Command,
    dialog::{Dialog, Prompt, Scope},
    effect::{Effect, Worker},
    screen::{Screen, StoredReplay},
    view::Button,
};
use crate::{
    analysis::Answer,
    online::{self, Online, SeatChoice, SharedLink},
    practice::{self, Practice, fumen},
    replay::{self, ReplayPlayer, Timeline, read_verified},
    route::Route,
    solo::{self, Bests, Showing, SoloGame},
    wording,
};

impl App {
    /// Gives a command to the screen in view, if it is for one of that kind.
    pub(super) fn command_game(&mut self, command: Command) -> Result<(), String> {
        let (cx, top, is_live) = (self.model.context(), self.screens.len() - 1, self.is_live());
        match (command, &mut self.screens[top]) {
            (Command::Solo(command), Screen::Solo(game, cursor)) => {
                if command != solo::Command::ToggleRestartOnFault {
                    cursor.select(0);
                }
                game.command(cx, command);
            }
            (Command::Practice(command), Screen::Practice(practice, _)) => {
                practice.command(cx, command)
            }
            (Command::AnswerPractice(prompt, text), Screen::Practice(practice, _)) => {
                practice.answer(cx, prompt, &text)?
            }
            (Command::Paint { x, y, is_drag }, Screen::Practice(practice, _)) => {
                practice.paint(x, y, is_drag)
            }
            (Command::Replay(command), Screen::Replay(player, _)) => {
                player.advance(cx.now);
                player.command(cx.now, command);
            }
            (Command::PickSeat(seat), Screen::Replay(player, _)) => player.follow(seat),
            (Command::PickSeat(Some(seat)), Screen::Server) => {
                self.send(online::Command::ChooseSeat(SeatChoice::Seat(seat)))
            }
            (Command::PickSeat(None), Screen::Server) if !is_live => {
                self.send(online::Command::ChooseSeat(SeatChoice::Cycle))
            }
            (Command::ShowCharts, Screen::Replay(player, _)) => {
                let charts = Dialog::charts(&player.charts());
                self.open(charts);
            }
            (Command::ShareReplay, Screen::Replay(player, Some(stored))) => {
                let (id, tick) = (stored.id, player.view().position);
                let link = self
                    .online
                    .as_ref()
                    .and_then(|it| it.link(&Route::Replay { id, tick: Some(tick) }));
                if let Some(link) = link {
                    self.share(
                        "Share this moment",
                        format!("This link opens the replay at {}.", wording::stopwatch(tick)),
                        link,
                    );
                }
            }
            (Command::SaveReplay, Screen::Replay(player, stored)) => {
                let (replay, bytes) = (player.replay(), player.replay().to_bytes());
                let stem = stored
                    .map_or_else(|| replay::file_stem(&bytes, replay), |it| it.id.to_string());
                self.model.emit(Effect::Download { name: format!("{stem}.mdr"), bytes });
            }
            _ => {}
        }
        Ok(())
    }

    /// Only the screen in view runs. Those beneath it are paused.
    pub(super) fn advance_games(&mut self) {
        let cx = self.model.context();
        match self.screens.last_mut() {
            Some(Screen::Solo(game, _)) => _ = game.update(cx, None),
            Some(Screen::Practice(practice, _)) => practice.update(cx, None),
            Some(Screen::Replay(player, _)) => player.advance(cx.now),
            _ => {}
        }
        loop {
            match self.screens.last_mut() {
                Some(Screen::Solo(game, _)) => {
                    let Some(output) = game.poll_output() else { return };
                    self.follow_solo(output);
                }
                Some(Screen::Practice(practice, _)) => {
                    let Some(output) = practice.poll_output() else { return };
                    self.follow_practice(output);
                }
                Some(Screen::Replay(player, _)) => {
                    let Some(output) = player.poll_output() else { return };
                    self.follow_replay(output);
                }
                _ => return,
            }
        }
    }

    fn follow_solo(&mut self, output: solo::Output) {
        let (ended, player) = (self.model.date, self.model.player_name());
        match output {
            solo::Output::LoadBest => self.model.emit(Effect::LoadBests),
            solo::Output::SaveBest(mode, best) => self.model.emit(Effect::SaveBest(mode, best)),
            solo::Output::SaveReplay(replay) => {
                if let Some(bytes) = replay.into_bytes(ended, player) {
                    self.save_replay(bytes);
                }
            }
            solo::Output::Show(showing, replay) => {
                match (showing, replay.into_replay(ended, player)) {
                    (Showing::Charts, Some(replay)) => {
                        self.open(Dialog::charts(&Timeline::of(&replay)))
                    }
                    (_, Some(replay)) => self.watch(replay, None, None, showing == Showing::Review),
                    (_, None) => {}
                }
            }
            solo::Output::ShowHelp => self.open_help(),
            solo::Output::Leave => self.pop(),
        }
    }

    /// A game that is left still has its replay, and perhaps a best, to save.
    pub(super) fn give_up(&mut self, mut game: SoloGame) {
        game.give_up(self.model.context());
        while let Some(output) = game.poll_output() {
            if let solo::Output::SaveBest(..) | solo::Output::SaveReplay(_) = output {
                self.follow_solo(output);
            }
        }
    }

    pub(super) fn bests_loaded(&mut self, bests: Result<Bests, String>) {
        for screen in &mut self.screens {
            match (screen, &bests) {
                (Screen::Solo(game, _), Ok(bests)) => game.set_best(bests.of(game.mode())),
                (Screen::Solo(game, _), Err(why)) => game.warn(why.clone()),
                _ => {}
            }
        }
        self.model.bests = bests;
    }

    pub(super) fn save_replay(&mut self, bytes: Vec<u8>) {
        if let Err(why) = self.model.save_replay(bytes) {
            self.warn(&why);
        }
    }

    fn follow_practice(&mut self, output: practice::Output) {
        match output {
            practice::Output::Analyse(task) => {
                self.model.emit(Effect::Analyse(Worker::Practice, Some(task)))
            }
            practice::Output::Ask(prompt, text) => {
                self.open(Dialog::form(Prompt::practice(prompt, text)).within(Scope::Aside))
            }
            practice::Output::Share(title, text) => self.share(
                title,
                "From v115@ on, this link is the fumen itself.".to_owned(),
                fumen::link(&text),
            ),
            practice::Output::ShowMenu => self.open_practice_menu(),
            practice::Output::ShowHelp => self.open_help(),
            practice::Output::PlayBot => {
                self.pop();
                self.play_bots(Level::EASIEST, false);
            }
            practice::Output::Leave => self.pop(),
        }
    }

    fn open_practice_menu(&mut self) {
        let Screen::Practice(practice, _) = self.top() else { return };
        let offers = practice.view(self.model.context()).offers.into_iter();
        let mut buttons =
            vec![Button::new("Resume", Command::CloseDialog), Button::new("Leave", Command::Back)];
        buttons.extend(offers.map(|it| Button {
            key: it.key,
            ..Button::new(&it.label.text, Command::Practice(it.command))
        }));
        self.open(Dialog::menu("Menu", Vec::new(), buttons).within(Scope::Aside));
    }

    fn share(&mut self, title: &str, text: String, link: String) {
        self.model.emit(Effect::Copy(link.clone()));
        self.open(Dialog::link(SharedLink {
            title: title.to_owned(),
            text,
            link: Some(link),
            code: None,
        }));
    }

    fn follow_replay(&mut self, output: replay::Output) {
        match output {
            replay::Output::Analyse(task) => {
                self.model.emit(Effect::Analyse(Worker::Review, Some(task)))
            }
            replay::Output::Practise(handover) => {
                let practice = Practice::from_game(self.model.context(), *handover);
                self.push(Screen::Practice(Box::new(practice), None));
            }
        }
    }

    pub(super) fn analysed(&mut self, worker: Worker, answer: Answer) {
        for screen in self.screens.iter_mut().rev() {
            match (screen, worker) {
                (Screen::Practice(practice, _), Worker::Practice) => return practice.hear(answer),
                (Screen::Replay(player, _), Worker::Review) => return player.hear(answer),
                _ => {}
            }
        }
    }

    /// A battle opens on the board of the `followed`.
    pub(super) fn watch(
        &mut self,
        replay: Replay,
        stored: Option<StoredReplay>,
        followed: Option<Name>,
        reviews: bool,
    ) {
        if let Some(index) = self.screens.iter().position(Screen::is_replay) {
            self.close_screens(index, false);
        }
        let mut player = ReplayPlayer::new(self.model.now, replay, followed);
        if let Some(tick) = stored.and_then(|it| it.tick) {
            player.seek(tick);
            player.pause();
        }
        self.push(Screen::Replay(
            Box::new(if reviews { player.reviewing() } else { player }),
            stored,
        ));
    }

    pub(super) fn replay_fetched(&mut self, id: MatchId, file: Option<Vec<u8>>) {
        if let Screen::Loading(stored) = *self.top()
            && stored.id == id
        {
            self.pop();
            self.play_file(
                "that replay",
                file.ok_or("the server does not have it".to_owned()),
                Some(stored),
            );
        }
    }

    pub(super) fn open_replay_file(&mut self, name: &str, contents: Result<Vec<u8>, String>) {
        if self.session().is_some_and(|it| it.own_match().is_some()) {
            return self.warn("a replay cannot be opened during a match");
        }
        if self.online().is_some_and(Online::is_tv) {
            self.leave_place();
        }
        self.play_file(name, contents, None);
    }

    fn play_file(
        &mut self,
        name: &str,
        contents: Result<Vec<u8>, String>,
        stored: Option<StoredReplay>,
    ) {
        match contents.and_then(|bytes| read_verified(&bytes).map_err(|why| why.to_string())) {
            Ok(replay) => {
                self.model.notice = None;
                self.dialogs.close(&mut self.model);
                self.watch(replay, stored, self.model.settings.name.clone(), false);
            }
            Err(why) => self.model.tell(&format!("cannot play {name}: {why}")),
        }
    }
}
