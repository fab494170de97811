//! What each command does.

use minoduel_shared::{bot::Level, protocol::is_forbidden};
use minoduel_words::say;

use super::{
    App,
    command::{Command, ListId, Purpose, Target},
    dialog::{Change, Content, Dialog, Prompt, SettingsDialog},
    effect::Effect,
    questions::{duel_question, question},
    screen::Screen,
    view::DialogView,
};
use crate::{
    form::FieldId,
    online,
    route::Route,
    settings::{ControlSet, Settings},
};

impl App {
    /// The person has pressed a button, or a key that stands for one.
    pub(super) fn press(&mut self, command: Command) {
        if self.dialogs.open().is_some_and(|dialog| dialog.is_answered_by(&command)) {
            self.dialogs.close(&mut self.model);
        }
        if let Err(why) = self.run(command) {
            self.warn(&why);
        }
    }

    /// Asks first, if it would cost the person something.
    pub(super) fn run(&mut self, command: Command) -> Result<(), String> {
        let of_duel = self.unfinished_duel().and_then(|duel| duel_question(&command, duel));
        match question(&command, self.session(), self.model.device.hosting).or(of_duel) {
            Some(question) => self.open(question),
            None => self.carry_out(command)?,
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command) -> Result<(), String> {
        let (model, set) = (&mut self.model, self.dialogs.controls());
        match command {
            Command::Open(route) => self.open_route(route),
            Command::Go(route) => self.go(route),
            Command::Show(list) => self.push(Screen::List(list)),
            Command::TurnTo(list) => {
                if let Some(Screen::List(shown)) = self.screens.last_mut() {
                    *shown = list;
                }
            }
            Command::ShowPlace(place) => model.place = place,
            Command::Back => self.back(),
            Command::Quit => model.emit(Effect::Quit),
            Command::Confirmed(command) => self.carry_out(*command)?,

            Command::Connect(target) => self.connect(target),
            Command::Reconnect => {
                if let Some(online) = &mut self.online {
                    online.session_mut().retry(model.now);
                }
            }
            Command::OpenBrowser(route) => model.emit(Effect::OpenBrowser(route)),
            Command::Online(command) => self.request(command),
            Command::Say(text) => match text.replace(is_forbidden, " ").parse() {
                Ok(line) => self.request(online::Command::Chat(line)),
                Err(_) if text.trim().is_empty() => {}
                Err(why) => {
                    model.emit(Effect::RestoreChat(text));
                    return Err(say!(not_sent, why));
                }
            },
            Command::MoreRecords(tab, row) => {
                if let Some(online) = &mut self.online {
                    online.lobby.records_mut(tab).scroll_to(row);
                }
            }
            Command::ChooseName(name, command) => {
                self.rename(name);
                self.request(*command);
            }
            Command::TakeName(code) => self.request(online::Command::EnterCode(code)),
            Command::MovePlaceHere => model.emit(Effect::MovePlaceHere),

            Command::Solo(_)
            | Command::Practice(_)
            | Command::AnswerPractice(..)
            | Command::Paint { .. }
            | Command::PickSeat(_)
            | Command::Replay(_)
            | Command::ShowReplayMenu
            | Command::ShareFumen(_)
            | Command::ShowCharts
            | Command::ShareReplay
            | Command::SaveReplay => self.command_game(command)?,
            Command::Duel(command) => self.command_duel(command),
            Command::SetUpDuel(setup) => self.set_up_duel(*setup),
            Command::PlayReplay(name) => model.emit(Effect::LoadReplay(name)),
            Command::MoreReplays(rows) => self.show_replays(rows),
            Command::StartPuzzles => self.start_puzzles()?,
            Command::PlayClubDrill(name) => {
                self.online.iter_mut().for_each(|it| it.fetch_drill(name.clone()))
            }
            Command::ExportProgress => self.export_progress(),
            Command::ChooseFile(_) if model.device.is_browser() => model.emit(Effect::ChooseFile),
            Command::ChooseFile(kind) => self.open(Dialog::form(Prompt::path(kind))),
            Command::ReadFile(kind, path) => model.emit(Effect::ReadFile(kind, path)),

            Command::ShowSettings => self.open_settings(),
            Command::ShowHelp => self.open_help(),
            Command::ShowTerms => self.open(Dialog::terms()),
            Command::ToggleFinesse => model.change_settings(|it| it.look.finesse ^= true),
            Command::Listen(source, binding) => {
                if let Some(dialog) = self.dialogs.settings_mut() {
                    dialog.listen(source, binding);
                }
            }
            Command::ClearKeys(source, binding) => model.change_settings(|it| {
                it.change_keys(set, |keys| {
                    keys.remove(|each, key| each == binding && key.source() == source)
                })
            }),
            Command::ResetKeys(source) => {
                let defaults = Settings::defaults(model.device.kind);
                model.change_settings(|it| {
                    it.change_keys(set, |keys| keys.reset(source, defaults.keymap(set)))
                });
            }
            Command::CopyHandling => {
                model.change_settings(|it| *it.handling_mut(set) = it.handling)
            }
            Command::ResetSettings => {
                let device = model.device.kind;
                model.change_settings(|it| it.reset(device));
            }

            Command::Edit(field, text) => self.change(field, Change::Typed(text)),
            Command::Step { field, up } => self.change(field, Change::Step { up }),
            Command::Revert(field) => self.change(field, Change::Revert),
            Command::Submit => self.submit(),
            Command::CloseDialog => self.dialogs.close(model),
            Command::DismissNotice => model.notice = None,
        }
        Ok(())
    }

    fn change(&mut self, field: FieldId, change: Change) {
        let model = &mut self.model;
        let Some(dialog) = self.dialogs.open_mut() else {
            return self.change_in_list(field, change);
        };
        dialog.trouble = None;
        match &mut dialog.content {
            Content::Form(form) => form.change(field, change),
            Content::Settings(settings) => {
                if let Some(name) = settings.change(model, field, change) {
                    self.rename(name);
                }
            }
            Content::Fixed(_) => {}
        }
    }

    fn change_in_list(&mut self, field: FieldId, change: Change) {
        let level = self.model.settings.bot.level();
        match (field, change, self.top()) {
            (FieldId::BotLevel, Change::Step { up }, _) => self.model.set_bot_level(level.step(up)),
            (FieldId::BotLevel, Change::Typed(text), _) => {
                self.model.set_bot_level(text.parse::<Level>().unwrap_or(level))
            }
            (FieldId::Answer, Change::Typed(address), &Screen::List(ListId::Servers(purpose))) => {
                self.connect(Target::Address(address, purpose))
            }
            _ => {}
        }
    }

    fn connect(&mut self, target: Target) {
        self.first_route = match &target {
            Target::Address(_, Purpose::Tv) => Some(Route::Tv(None)),
            Target::Address(address, _) => {
                let route = address.find('#').and_then(|at| address[at..].trim().parse().ok());
                route.filter(|it| matches!(it, Route::Room { .. } | Route::Tournament { .. }))
            }
            _ => None,
        };
        self.model.emit(Effect::Connect(target))
    }

    /// Does what the dialog is for and closes it, or keeps it open and says why not.
    fn submit(&mut self) {
        let Some(dialog) = self.dialogs.take() else { return };
        let command = match &dialog.content {
            Content::Form(form) => form.submit(),
            Content::Settings(settings) => settings.submit(),
            Content::Fixed(_) => Ok(Command::CloseDialog),
        };
        let outcome = match command {
            Ok(Command::Online(command))
                if command.is_lost_offline() && self.session().is_none_or(|it| !it.is_ready()) =>
            {
                Err(say!(not_sent_offline).to_owned())
            }
            command => command.and_then(|command| self.run(command)),
        };
        if let Err(why) = outcome {
            self.dialogs.put_back(Dialog { trouble: Some(why), ..dialog });
        }
    }

    pub(super) fn open_settings(&mut self) {
        // A match must not begin behind the dialog.
        if self.session().and_then(|it| it.room()?.my_seat()).is_some_and(|seat| seat.ready) {
            self.send(online::Command::Ready);
        }
        self.open(Dialog::settings(SettingsDialog::new(&self.model, ControlSet::Own)));
    }

    pub(super) fn import_settings(&mut self, name: &str, contents: Result<String, String>) {
        let (device, is_playing) =
            (self.model.device.kind, self.session().is_some_and(|it| it.own_match().is_some()));
        let outcome = match contents {
            _ if is_playing => Err(say!(finish_match_first).to_owned()),
            Ok(json) => self
                .model
                .change_settings(|it| it.import(&json, device))
                .map_err(|why| why.to_string()),
            Err(why) => Err(why),
        };
        match outcome {
            Ok(lines) => {
                self.model.notice = None;
                self.open(Dialog::info(say!(imported), lines, DialogView::default()));
            }
            Err(why) => {
                self.dialogs.close(&mut self.model);
                self.model.tell(&say!(cannot_import, name, why));
            }
        }
    }
}
