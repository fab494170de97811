//! What the canvas shows. It changes far oftener than the page, and is asked for by itself.

use minoduel_frontend::{
    online::PageView,
    replay::GameView,
    view::{BoardView, MatchView, PlayerView, cues},
};
use wasm_bindgen::prelude::*;

use crate::{
    app::{App, viewer::Viewer},
    json::json,
    view::{Scene, SceneChange},
};

fn match_scene(key: String, game: MatchView, has_own_board: bool) -> Scene {
    let caption = format!("{} · first to {}", game.clock, game.first_to);
    Scene { key, players: game.players, has_own_board, caption, stats: Vec::new() }
}

fn lone_scene(title: String, board: BoardView, has_own_board: bool) -> Scene {
    let player = PlayerView { name: title.clone(), ping: None, score: 0, board };
    Scene { key: title, players: vec![player], has_own_board, ..Scene::default() }
}

#[wasm_bindgen]
impl App {
    /// Gives a `SceneChange` as JSON, if the scene is not what it was when last asked for.
    #[wasm_bindgen(js_name = sceneChange)]
    pub fn scene_change(&mut self) -> Option<String> {
        let scene = Some(self.current_scene()).filter(|scene| *scene != self.scene)?;
        let before = std::mem::replace(&mut self.scene, scene);
        let scene = &self.scene;
        let pairs = before.players.iter().zip(&scene.players).filter(|_| before.key == scene.key);
        let cues = pairs.enumerate().flat_map(|(place, (before, after))| {
            cues::between(&before.board, &after.board).into_iter().map(move |cue| (place, cue))
        });
        Some(json(&SceneChange { scene, cues: cues.collect() }))
    }
}

impl App {
    fn current_scene(&self) -> Scene {
        let cx = self.settings.context(self.now);
        match (&self.viewer, &self.solo) {
            (Some(Viewer::Open { player, .. }), _) => match player.view().game {
                GameView::Match(game) => match_scene("replay".to_owned(), game, false),
                GameView::Solo { title, board, stats } => {
                    Scene { stats, ..lone_scene(title, *board, false) }
                }
            },
            (Some(Viewer::Loading { .. }), _) => Scene::default(),
            (None, Some(solo)) => {
                let view = solo.game.view(cx);
                Scene { stats: view.stats, ..lone_scene(view.title, view.board, true) }
            }
            (None, None) => {
                match (self.connection.online.page_view(cx), self.connection.session().game()) {
                    (PageView::Match(live), Some(game)) => {
                        match_scene(game.confirmed.id().to_string(), live.game, live.has_own_board)
                    }
                    (PageView::Room(room), _) if !self.is_tv => {
                        lone_scene("Warm up".to_owned(), room.warm_up, true)
                    }
                    _ => Scene::default(),
                }
            }
        }
    }
}
