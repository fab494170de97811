//! The replay viewer: for a match on the server, a file, or the game that has just ended.

use minoduel_frontend::{
    input::Key,
    practice::Practice,
    replay::{Output, ReplayPlayer, read_verified},
    wording,
};
use minoduel_shared::{
    Time,
    protocol::{MatchId, Name},
    replay::Replay,
};
use wasm_bindgen::prelude::*;

use super::{App, dialogs::Dialog, practice::PracticeRun};
use crate::{address::Address, view::Request};

pub(super) enum Viewer {
    Loading {
        id: MatchId,
        tick: Option<u32>,
    },
    /// With its id, if the server has it.
    Open {
        player: Box<ReplayPlayer>,
        id: Option<MatchId>,
    },
}

impl Viewer {
    pub fn id(&self) -> Option<MatchId> {
        match *self {
            Self::Loading { id, .. } => Some(id),
            Self::Open { id, .. } => id,
        }
    }

    pub fn player(&self) -> Option<&ReplayPlayer> {
        if let Self::Open { player, .. } = self { Some(player) } else { None }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.player()?.deadline()
    }
}

#[wasm_bindgen]
impl App {
    /// Plays a file that the person has given.
    #[wasm_bindgen(js_name = openReplay)]
    pub fn open_replay(&mut self, name: &str, file: &[u8]) {
        if self.connection.session().own_match().is_some() {
            let why = "a replay cannot be opened during a match";
            return self.connection.online.warn(self.now, why);
        }
        if self.is_tv {
            self.go(Address::Lobby);
        }
        if let Err(why) = self.play_file(file, None, None) {
            self.replay_failed(name, &why);
        }
    }

    #[wasm_bindgen(js_name = replayFailed)]
    pub fn replay_failed(&mut self, name: &str, why: &str) {
        self.viewer.take_if(|viewer| viewer.player().is_none());
        self.tell(&format!("cannot play {name}: {why}"));
    }

    pub fn seek(&mut self, position: u32) {
        self.with_player(|player, _| player.seek(position));
    }
}

impl App {
    pub(super) fn replay_fetched(&mut self, fetched: MatchId, file: Option<Vec<u8>>) {
        if let Some(Viewer::Loading { id, tick }) = self.viewer
            && id == fetched
        {
            let file = file.ok_or("the server does not have it".to_owned());
            if let Err(why) = file.and_then(|file| self.play_file(&file, Some(id), tick)) {
                self.replay_failed("that replay", &why);
            }
        }
    }

    /// With a `tick`, it is paused there.
    fn play_file(
        &mut self,
        file: &[u8],
        id: Option<MatchId>,
        tick: Option<u32>,
    ) -> Result<(), String> {
        let replay = read_verified(file).map_err(|why| why.to_string())?;
        self.lose_focus();
        self.close_dialog();
        (self.notice, self.practice) = (None, None);
        self.view_replay(replay, id, self.settings.name.clone(), false);
        if let Some(tick) = tick {
            self.seek(tick);
            self.pause_replay();
        }
        Ok(())
    }

    pub(super) fn view_replay(
        &mut self,
        replay: Replay,
        id: Option<MatchId>,
        followed: Option<Name>,
        reviews: bool,
    ) {
        let player = ReplayPlayer::new(self.now, replay, followed);
        let player = Box::new(if reviews { player.reviewing() } else { player });
        self.viewer = Some(Viewer::Open { player, id });
    }

    /// Goes back one step, which from where it opened closes it.
    pub(super) fn close_replay(&mut self) {
        self.viewer.take_if(
            |viewer| !matches!(viewer, Viewer::Open { player, .. } if player.can_go_back()),
        );
        self.with_player(|player, _| player.back());
    }

    pub(super) fn with_player(&mut self, work: impl FnOnce(&mut ReplayPlayer, Time)) {
        if let Some(Viewer::Open { player, .. }) = &mut self.viewer {
            player.advance(self.now);
            work(player, self.now);
        }
    }

    pub(super) fn advance_viewer(&mut self) {
        self.with_player(|_, _| {});
        while let Some(Viewer::Open { player, .. }) = &mut self.viewer
            && let Some(output) = player.poll_output()
        {
            match output {
                Output::Analyse(task) => self.analyse(&task),
                Output::Practise(handover) => {
                    let practice = Practice::from_game(self.settings.context(self.now), *handover);
                    self.practice =
                        Some(PracticeRun { practice: Box::new(practice), address: None });
                }
            }
        }
    }

    pub(super) fn pause_replay(&mut self) {
        self.with_player(|player, _| player.pause());
    }

    pub(super) fn replay_key(&mut self, key: Key) {
        self.with_player(|player, now| player.press(now, key));
    }

    pub(super) fn chart_replay(&mut self) {
        if let Some(player) = self.viewer.as_ref().and_then(Viewer::player) {
            self.open(Dialog::charts(&player.charts()));
        }
    }

    pub(super) fn share_replay(&mut self) {
        let Some(Viewer::Open { player, id: Some(id) }) = &self.viewer else { return };
        let tick = player.view().position;
        let text = format!("This link opens the replay at {}.", wording::stopwatch(tick));
        let link = self.about.link(&Address::Replay { id: *id, tick: Some(tick) });
        self.open(Dialog::link("Share this moment", vec![text], link));
    }

    pub(super) fn save_replay(&mut self) {
        if let Some(Viewer::Open { player, id }) = &self.viewer {
            let stem =
                id.map_or_else(|| format!("minoduel-{}", self.date / 1000), |id| id.to_string());
            self.requests.push(Request::Download {
                name: format!("{stem}.mdr"),
                bytes: player.replay().to_bytes(),
            });
        }
    }
}
