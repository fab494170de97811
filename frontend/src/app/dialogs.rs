//! The dialog that is open, one that waits behind it, and when they close by themselves.

use minoduel_session::Session;
use minoduel_shared::Time;

use super::{
    dialog::{Content, Dialog, Scope, SettingsDialog},
    effect::Effect,
    model::Model,
    questions::cost_of_quitting,
    view::DialogView,
};
use crate::{
    online::Online,
    settings::ControlSet,
    view::{Text, Tone},
    wording,
};

#[derive(Default)]
pub(super) struct Dialogs {
    open: Option<Dialog>,
    /// It comes back when no other is open.
    waiting: Option<Dialog>,
    opened_so_far: u32,
}

impl Dialogs {
    pub fn open(&self) -> Option<&Dialog> {
        self.open.as_ref()
    }

    pub fn open_mut(&mut self) -> Option<&mut Dialog> {
        self.open.as_mut()
    }

    pub fn scope(&self) -> Option<Scope> {
        Some(self.open.as_ref()?.scope)
    }

    pub fn settings(&self) -> Option<&SettingsDialog> {
        if let Content::Settings(dialog) = &self.open.as_ref()?.content {
            Some(dialog)
        } else {
            None
        }
    }

    /// Whose keys and handling the open settings are.
    pub fn controls(&self) -> ControlSet {
        self.settings().map_or(ControlSet::Own, |it| it.set)
    }

    pub fn settings_mut(&mut self) -> Option<&mut SettingsDialog> {
        if let Content::Settings(dialog) = &mut self.open.as_mut()?.content {
            Some(dialog)
        } else {
            None
        }
    }

    pub fn show(&mut self, model: &mut Model, dialog: Dialog) {
        // A form comes back once the call has been answered, or the person thinks better of quitting.
        let interrupts = |scope| matches!(scope, Scope::Quit | Scope::Call);
        if interrupts(dialog.scope) && self.scope().is_some_and(|it| !interrupts(it)) {
            self.waiting = self.open.take();
        }
        self.close(model);
        model.emit(Effect::CloseChat);
        self.put_back(dialog);
        self.opened_so_far += 1;
    }

    /// Takes it away, to be closed or put back.
    pub fn take(&mut self) -> Option<Dialog> {
        self.open.take()
    }

    pub fn put_back(&mut self, dialog: Dialog) {
        self.open = Some(dialog);
    }

    pub fn close(&mut self, model: &mut Model) {
        if let Some(line) = self.open.take().and_then(|dialog| dialog.unsent) {
            model.emit(Effect::RestoreChat(line.to_string()));
        }
    }

    /// Closes whichever are of these scopes.
    pub fn close_within(&mut self, scopes: &[Scope]) {
        self.open.take_if(|it| scopes.contains(&it.scope));
        self.waiting.take_if(|it| scopes.contains(&it.scope));
    }

    pub fn close_all(&mut self, model: &mut Model) {
        self.close(model);
        self.waiting = None;
    }

    /// The room has gone, or the connection has failed.
    pub fn interrupt(&mut self, has_failed: bool) {
        if has_failed && self.scope() == Some(Scope::Link) {
            self.waiting = self.open.take();
        }
        self.close_within(&[Scope::Room, Scope::Match]);
    }

    /// A question goes with what it was about.
    pub fn advance(&mut self, model: &mut Model, session: Option<&Session>, is_in_duel: bool) {
        if session.is_none_or(|it| it.own_match().is_none()) {
            self.close_within(&[Scope::Match]);
        }
        if self.scope() == Some(Scope::Quit)
            && !is_in_duel
            && cost_of_quitting(session, model.device.hosting).is_none()
        {
            self.open = None;
        }
        if !session.and_then(Session::room).is_some_and(|it| it.is_my_turn()) {
            self.close_within(&[Scope::Call]);
        }
        if model.device.reports_releases {
            self.close_within(&[Scope::NoReleases]);
        }
        let is_ready = session.is_some_and(Session::is_ready);
        if self.open.is_none()
            && let Some(dialog) = self.waiting.take_if(|it| it.scope != Scope::Link || is_ready)
        {
            self.show(model, dialog);
        }
        if let Some(settings) = self.settings_mut() {
            settings.update(model, None);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.settings()?.deadline()
    }

    pub fn view(&self, model: &Model, online: Option<&Online>) -> Option<DialogView> {
        let dialog = self.open.as_ref()?;
        let view = match &dialog.content {
            Content::Fixed(view) => (**view).clone(),
            Content::Form(form) => form.view(),
            Content::Settings(settings) => settings.view(model, online),
        };
        let trouble =
            dialog.trouble.as_deref().map(|why| Text::new(wording::capitalised(why), Tone::Bad));
        Some(DialogView { number: self.opened_so_far, message: trouble.or(view.message), ..view })
    }
}
