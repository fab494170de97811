//! Between the app and a duel that needs no server.

use minoduel_shared::{bot::Level, replay::Replay};
use minoduel_words::say;

use super::{
    App,
    command::Command,
    dialog::{Dialog, Scope, SettingsDialog},
    effect::{Effect, Worker},
    model::Model,
    screen::Screen,
    view::Button,
};
use crate::{
    input::{Binding, KeyEvent},
    local_duel::{self, LocalDuel, Output, Setup, SetupForm},
    progress::Entry,
    route::Route,
    settings::ControlSet,
};

/// What two people need to know in a terminal that reports no releases.
fn releases_warning() -> Dialog {
    let buttons = vec![
        Button::primary(say!(play_here_anyway), Command::CloseDialog),
        Button::new(say!(play_in_browser), Command::OpenBrowser(Route::Versus)),
    ];
    let lines = vec![say!(two_without_releases).to_owned(), say!(two_in_browser).to_owned()];
    Dialog::menu(say!(two_players), lines, buttons).within(Scope::NoReleases)
}

/// The next duel of its kind starts from it.
fn remember(model: &mut Model, setup: &Setup) {
    let Some(level) = setup.bot else { return model.versus = Some(setup.clone()) };
    model.change_settings(|settings| {
        settings.bot.set_level(level);
        settings.bot.set_rules(&setup.settings.rules);
        settings.bot.first_to = setup.settings.first_to;
    });
}

impl App {
    /// The one in view.
    pub fn duel(&self) -> Option<&LocalDuel> {
        if let Screen::Duel(duel) = self.top() { Some(duel) } else { None }
    }

    /// One that is under way, even if another screen is over it.
    pub fn unfinished_duel(&self) -> Option<&LocalDuel> {
        self.screens.iter().find_map(|screen| match screen {
            Screen::Duel(duel) if duel.is_under_way() => Some(&**duel),
            _ => None,
        })
    }

    /// On the page one tap starts it. A terminal first says what its keys can do.
    pub(super) fn play_bot(&mut self, level: Level) {
        let mut bot = self.model.settings.bot;
        bot.set_level(level);
        self.open_duel(Setup::against_bot(self.model.player_name(), bot));
        if self.model.device.is_browser() {
            self.command_duel(local_duel::Command::Play);
        }
    }

    pub(super) fn play_versus(&mut self) {
        let first = || Setup::for_two(self.model.settings.name.clone());
        self.open_duel(self.model.versus.clone().unwrap_or_else(first));
    }

    pub(super) fn open_duel(&mut self, setup: Setup) {
        let needs_warning = setup.bot.is_none() && !self.model.device.reports_releases;
        self.push(Screen::Duel(Box::new(LocalDuel::new(self.model.context(), setup))));
        if needs_warning {
            self.open(releases_warning());
        }
    }

    /// It takes the place of the duel in view.
    pub(super) fn resume_duel(&mut self, bot: Option<Level>, replay: &Replay) {
        if let Some(Screen::Duel(duel)) = self.screens.last_mut()
            && let Some(resumed) = LocalDuel::resume(self.model.context(), bot, replay)
        {
            **duel = resumed;
        }
    }

    pub(super) fn set_up_duel(&mut self, setup: Setup) {
        remember(&mut self.model, &setup);
        if let Some(Screen::Duel(duel)) = self.screens.last_mut() {
            duel.set_up(self.model.context(), setup);
        }
    }

    pub(super) fn command_duel(&mut self, command: local_duel::Command) {
        use local_duel::Command::*;
        let Some(Screen::Duel(duel)) = self.screens.last_mut() else { return };
        match command {
            Show(showing) => self.look_back(showing),
            ShowMenu => self.open_duel_menu(),
            ShowSetup => {
                let form = Box::new(SetupForm::new(duel.setup()));
                self.open(Dialog::form(form).within(Scope::Aside))
            }
            ShowControls(seat) => {
                let dialog = SettingsDialog::new(&self.model, ControlSet::Player(seat));
                self.open(Dialog::settings(dialog))
            }
            Leave => self.pop(),
            Play | Pause | End => {
                duel.command(self.model.context(), command);
                duel.follow_name(self.model.player_name());
            }
        }
    }

    /// Gives an event to the duel in view, and any command that it stands for.
    pub(super) fn key_in_duel(
        &mut self,
        event: KeyEvent,
        gamepad: Option<usize>,
    ) -> Option<Command> {
        let (cx, Screen::Duel(duel)) = (self.model.context(), self.screens.last_mut()?) else {
            return None;
        };
        duel.update(cx, Some(event), gamepad);
        let KeyEvent::Press { key, repeat: false } = event else { return None };
        let is_help = cx.input.keymap.lookup(key) == Some(Binding::Help) && !duel.plays(cx, key);
        if is_help { Some(Command::ShowHelp) } else { duel.command_for(cx, key).map(Command::Duel) }
    }

    pub(super) fn unplug(&mut self, gamepad: usize) {
        for screen in &mut self.screens {
            if let Screen::Duel(duel) = screen {
                duel.unplug(gamepad);
                duel.command(self.model.context(), local_duel::Command::Pause);
            }
        }
    }

    /// For each of two people, the button that opens their keys and handling.
    pub fn controls_buttons(&self) -> Vec<Button> {
        let Some(setup) = self.duel().map(LocalDuel::setup).filter(|it| it.bot.is_none()) else {
            return Vec::new();
        };
        let button = |seat| {
            let label = say!(controls_of, number = seat as usize + 1);
            Button::new(&label, Command::Duel(local_duel::Command::ShowControls(seat)))
        };
        setup.people().map(button).collect()
    }

    fn open_duel_menu(&mut self) {
        let Some(duel) = self.duel() else { return };
        let own = duel.menu().into_iter().map(|it| Button::new(it.1, Command::Duel(it.0)));
        let last = [
            Button::new(say!(settings), Command::ShowSettings),
            Button::new(say!(leave), Command::Duel(local_duel::Command::Leave)),
        ];
        let buttons = own.chain(self.controls_buttons()).chain(last).collect();
        self.open(Dialog::menu(say!(menu), Vec::new(), buttons).within(Scope::Aside));
    }

    /// Carries out what the duel in view asks for.
    pub(super) fn follow_duel(&mut self) {
        while let Some(Screen::Duel(duel)) = self.screens.last_mut()
            && let Some(output) = duel.poll_output()
        {
            match output {
                Output::Think(task) => self.model.emit(Effect::Analyse(Worker::Bot, Some(task))),
                Output::SaveReplay => {
                    let file = duel.to_file(self.model.date);
                    self.keep_duel(file);
                }
            }
        }
    }

    pub(super) fn leave_duel(&mut self, mut duel: LocalDuel) {
        duel.give_up(self.model.context());
        if std::iter::from_fn(|| duel.poll_output()).any(|it| matches!(it, Output::SaveReplay)) {
            self.keep_duel(duel.to_file(self.model.date));
        }
        self.model.emit(Effect::Analyse(Worker::Bot, None));
    }

    fn keep_duel(&mut self, file: Option<Vec<u8>>) {
        let (replay, run) = file.and_then(|it| self.keep_game(it)).unzip();
        self.model.library.last_played = replay;
        self.model.record(Vec::from_iter(run.flatten().map(Entry::Run)));
    }
}
