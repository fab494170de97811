//! Keeps the address bar in step with where the person is.

use minoduel_frontend::{
    app::{App, Event},
    route::Route,
};
use minoduel_session::name_code::PASSWORD_PARAMETER;

use crate::request::Request;

#[derive(Default)]
pub struct AddressBar {
    shown: Option<Route>,
    /// Whether its next change is a step for Back to undo.
    pub is_new_step: bool,
}

impl AddressBar {
    /// It has this `hash` now. Gives where that leads, or else says why it leads nowhere.
    pub fn read(&mut self, app: &mut App, hash: &str) -> Option<Route> {
        let route = hash.parse::<Route>().map_err(|why| app.handle(Event::Notice(why))).ok();
        self.shown.clone_from(&route);
        route
    }

    pub fn follow(&mut self, app: &App) -> Option<Request> {
        let is_pressed = std::mem::take(&mut self.is_new_step);
        let route = app.route().filter(|route| self.shown.as_ref() != Some(route))?;
        let push = match (&self.shown, &route) {
            // The server may answer long after the press, as it does for a new tournament.
            (Some(Route::Lobby), _) => true,
            (
                Some(Route::Practice(_) | Route::Lesson(_)),
                Route::Practice(_) | Route::Lesson(_),
            ) => false,
            _ => is_pressed,
        };
        Some(Request::ShowAddress { hash: self.shown.insert(route).to_string(), push })
    }
}

/// Uses any password in the `hash` of a link, and takes it out of the address bar, where others could read it.
pub fn take_password(app: &mut App, hash: &str) -> Option<Request> {
    let mut pairs = form_urlencoded::parse(hash.trim_start_matches('#').as_bytes());
    let (_, password) = pairs.find(|(key, _)| key == PASSWORD_PARAMETER)?;
    let (now, session) = (app.now(), app.session_mut()?);
    // A link that is wrong must not put out someone who is in.
    if !session.is_ready()
        && let Ok(password) = password.parse()
    {
        session.set_password(now, password);
    }
    Some(Request::ShowAddress { hash: hash.parse::<Route>().ok()?.to_string(), push: false })
}
