//! Between the app and the screens that need no server: a solo game, practice and a replay.

use minoduel_shared::{
    bot::Level,
    protocol::{MatchId, Name},
    replay::Replay,
    tetrio,
};
use minoduel_words::say;

use super::{
    App,
    command::Command,
    dialog::{Dialog, Prompt, Scope},
    effect::{Effect, Worker},
    screen::{Screen, StoredReplay},
    view::{Button, DialogView},
};
use crate::{
    analysis::Answer,
    input::Key,
    online::{self, Online, SeatChoice},
    practice::{self, Edit, Practice, PracticeLink, fumen},
    progress::{Entry, Run},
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
                if !matches!(command, solo::Command::ToggleRestartOnFault | solo::Command::ShowMore)
                {
                    cursor.select(0);
                }
                game.command(cx, command);
            }
            (Command::Practice(command), Screen::Practice(practice)) => {
                practice.command(cx, command)
            }
            (Command::AnswerPractice(prompt, text), Screen::Practice(practice)) => {
                practice.answer(cx, prompt, &text)?
            }
            (Command::Paint { x, y, is_drag }, Screen::Practice(practice)) => {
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
            (Command::ShowReplayMenu, Screen::Replay(..)) => self.open_more(self.replay_menu()),
            (Command::ShareFumen(text), _) => self.share(
                say!(fumen_link),
                say!(fumen_link_help).to_owned(),
                fumen::link(&text),
                None,
            ),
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
                        say!(share_moment),
                        say!(share_moment_help, time = wording::stopwatch(tick)),
                        link,
                        None,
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
            Some(Screen::Duel(duel)) => duel.update(cx, None, None),
            Some(Screen::Practice(practice)) => practice.update(cx, None),
            Some(Screen::Replay(player, _)) => player.advance(cx.now),
            _ => {}
        }
        loop {
            match self.screens.last_mut() {
                Some(Screen::Solo(game, _)) => {
                    let Some(output) = game.poll_output() else { return };
                    self.follow_solo(output);
                }
                Some(Screen::Duel(_)) => return self.follow_duel(),
                Some(Screen::Practice(practice)) => {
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
            solo::Output::SaveBest(category, best) => {
                self.model.emit(Effect::SaveBests(Bests::only(&category, &best)))
            }
            solo::Output::SaveReplay { replay, faults, is_seeded: unranked } => {
                let bytes = replay.into_bytes(ended, player);
                let (replay, run) = bytes.and_then(|it| self.keep_game(it)).unzip();
                let run = run.flatten().map(|run| Entry::Run(Run { faults, unranked, ..run }));
                self.model.library.last_played = replay;
                self.model.record(Vec::from_iter(run));
            }
            solo::Output::Show(showing) => self.look_back(showing),
            solo::Output::ShowMore => self.open_solo_menu(),
            solo::Output::ShowHelp => self.open_help(),
            solo::Output::Leave => self.pop(),
        }
    }

    /// Opens the game that has just been played.
    pub(super) fn look_back(&mut self, showing: Showing) {
        let Some(replay) = self.model.library.last_played.clone() else { return };
        match showing {
            Showing::Charts => self.open(Dialog::charts(&Timeline::of(&replay))),
            _ => self.watch(replay, None, None, showing == Showing::Review),
        }
    }

    /// A game that is left still has its replay, and perhaps a best, to save.
    pub(super) fn give_up(&mut self, mut game: SoloGame) {
        game.give_up(self.model.context());
        while let Some(output) = game.poll_output() {
            if let solo::Output::SaveBest(..) | solo::Output::SaveReplay { .. } = output {
                self.follow_solo(output);
            }
        }
    }

    pub(super) fn bests_loaded(&mut self, bests: Result<Bests, String>) {
        for screen in &mut self.screens {
            match (screen, &bests) {
                (Screen::Solo(game, _), Ok(bests)) => game.set_best(bests.of(game.category())),
                (Screen::Solo(game, _), Err(why)) => game.warn(why.clone()),
                _ => {}
            }
        }
        self.model.bests = bests;
    }

    fn follow_practice(&mut self, output: practice::Output) {
        match output {
            practice::Output::Analyse(task) => {
                self.model.emit(Effect::Analyse(Worker::Practice, Some(task)))
            }
            practice::Output::Ask(prompt, text) => {
                self.open(Dialog::form(Prompt::practice(prompt, text)).within(Scope::Aside))
            }
            practice::Output::Share(title, text) => self.share_board(title, text),
            practice::Output::ShowMenu => self.open_practice_menu(),
            practice::Output::ShowHelp => self.open_help(),
            practice::Output::Scored { kind, misses, ticks } => {
                self.record_drill(kind, misses, ticks)
            }
            practice::Output::Tried { id, is_right } => {
                self.model.record(vec![Entry::Try(id, self.model.date, is_right)])
            }
            practice::Output::PlayBot => {
                self.pop();
                self.play_bot(Level::EASIEST);
            }
            practice::Output::Leave => self.pop(),
        }
    }

    /// Its first button only closes it, so that Enter is harmless.
    fn open_more(&mut self, mut buttons: Vec<Button>) {
        buttons.insert(0, Button::new(say!(back), Command::CloseDialog));
        self.open(Dialog::menu(say!(menu), Vec::new(), buttons).within(Scope::Aside));
    }

    fn finesse_and_settings(&self) -> [Button; 2] {
        let finesse = say!(finesse_tips, is_on = self.model.settings.look.finesse);
        [
            Button::new(&finesse, Command::ToggleFinesse),
            Button::new(say!(settings), Command::ShowSettings),
        ]
    }

    fn open_solo_menu(&mut self) {
        let Screen::Solo(game, _) = self.top() else { return };
        let own = game
            .more()
            .into_iter()
            .map(|(command, label)| Button::new(&label, Command::Solo(command)));
        self.open_more(own.chain(self.finesse_and_settings()).collect());
    }

    fn open_practice_menu(&mut self) {
        let Screen::Practice(practice) = self.top() else { return };
        let mut offers = practice.view(self.model.context()).offers;
        offers.retain(|it| !matches!(it.command, practice::Command::Edit(Edit::Brush(_))));
        let own = offers.into_iter().map(|it| Button {
            key: it.key,
            ..Button::new(&it.label.text, Command::Practice(it.command))
        });
        let leave = [Button::new(say!(leave), Command::Back)];
        self.open_more(leave.into_iter().chain(own).chain(self.finesse_and_settings()).collect());
    }

    /// The link leads to this server's page, or with none to the usual editor.
    fn share_board(&mut self, title: &str, text: String) {
        let route =
            Route::Practice(PracticeLink { fumen: Some(text.clone()), ..PracticeLink::default() });
        match self.online().and_then(|it| it.link(&route)) {
            Some(link) => {
                let other =
                    Button::new(say!(fumen_link), Command::ShareFumen(text)).with_key(Key::Tab);
                self.share(title, say!(board_link_help).to_owned(), link, Some(other));
            }
            None => self.share(title, say!(fumen_link_help).to_owned(), fumen::link(&text), None),
        }
    }

    fn share(&mut self, title: &str, text: String, link: String, other: Option<Button>) {
        self.model.emit(Effect::Copy(link.clone()));
        let view = DialogView {
            link: Some(link),
            buttons: Vec::from_iter(other),
            ..DialogView::default()
        };
        self.open(Dialog::info(title, vec![text], view));
    }

    fn follow_replay(&mut self, output: replay::Output) {
        match output {
            replay::Output::Analyse(task) => {
                self.model.emit(Effect::Analyse(Worker::Review, Some(task)))
            }
            replay::Output::Claim { name, is_own } => self.claim(name, is_own),
            replay::Output::Practise(handover) => {
                let practice = Practice::from_game(self.model.context(), *handover);
                self.push(Screen::Practice(Box::new(practice)));
            }
        }
    }

    pub(super) fn analysed(&mut self, worker: Worker, answer: Answer) {
        for screen in self.screens.iter_mut().rev() {
            match (screen, worker) {
                (Screen::Practice(practice), Worker::Practice) => return practice.hear(answer),
                (Screen::Duel(duel), Worker::Bot) => {
                    return duel.hear(self.model.context(), answer);
                }
                (Screen::Replay(player, _), Worker::Review) => {
                    let is_done = matches!(answer, Answer::Review(_));
                    player.hear(answer);
                    if is_done {
                        self.record_review();
                    }
                    return;
                }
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
        let owner = self.owner(&replay, self.model.library.keeps(&replay));
        let mut player = ReplayPlayer::new(self.model.now, replay, followed);
        player.set_owner(owner);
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
                say!(that_replay),
                file.ok_or(say!(replay_not_on_server).to_owned()),
                Some(stored),
            );
        }
    }

    pub(super) fn open_replay_file(&mut self, name: &str, contents: Result<Vec<u8>, String>) {
        if self.session().is_some_and(|it| it.own_match().is_some()) {
            return self.warn(say!(no_replay_in_match));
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
                if tetrio::is_replay_name(name) {
                    self.save_replay(replay.to_bytes());
                }
                self.watch(replay, stored, self.model.settings.name.clone(), false);
            }
            Err(why) => self.model.tell(&say!(cannot_play, name, why)),
        }
    }
}
