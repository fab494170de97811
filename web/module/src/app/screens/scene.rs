//! What the canvas shows. It changes far oftener than the page, and is asked for by itself.

use std::rc::Rc;

use minoduel_frontend::{
    online::{Command, PageView, SeatChoice},
    replay::GameView,
    view::{
        BoardView, MatchView, PlayerView, SmallBoard,
        cues::{self, BoardCue},
    },
};
use wasm_bindgen::prelude::*;

use crate::{
    app::{App, viewer::Viewer},
    json::json,
    view::{Scene, SceneChange},
};

fn match_scene(key: String, game: MatchView, has_own_board: bool) -> Scene {
    let caption = format!("{} · first to {}", game.clock, game.first_to);
    // A battle's one board can become another's.
    let key = game.players.iter().fold(key, |key, player| key + &player.name);
    Scene {
        key,
        players: game.players,
        battle: game.battle,
        has_own_board,
        caption,
        stats: Vec::new(),
    }
}

fn titled(name: String, board: BoardView) -> PlayerView {
    PlayerView { name, team: None, ping: None, score: 0, board }
}

fn lone_scene(title: String, board: BoardView, has_own_board: bool) -> Scene {
    Scene {
        key: title.clone(),
        players: vec![titled(title, board)],
        has_own_board,
        ..Scene::default()
    }
}

fn small_boards(scene: &Scene) -> &[Rc<SmallBoard>] {
    scene.battle.as_ref().map_or(&[], |battle| &battle.others)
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
        let knockouts = |scene: &Scene| scene.battle.as_ref().map(|battle| battle.knockouts);
        let has_knocked_out = before.key == scene.key && knockouts(scene) > knockouts(&before);
        let (known, shown) = (small_boards(&before), small_boards(scene));
        let is_new =
            |&(position, board): &(usize, &Rc<SmallBoard>)| known.get(position) != Some(board);
        Some(json(&SceneChange {
            scene,
            cues: cues.chain(has_knocked_out.then_some((0, BoardCue::Knockout))).collect(),
            small_board_count: shown.len(),
            small_boards: shown
                .iter()
                .enumerate()
                .filter(is_new)
                .map(|(at, board)| (at, &**board))
                .collect(),
        }))
    }

    /// A battle's small board has been clicked, or with no `seat` anywhere else.
    #[wasm_bindgen(js_name = pickSeat)]
    pub fn pick_seat(&mut self, seat: Option<usize>) {
        let is_watching = self.connection.session().own_match().is_none();
        match (&mut self.viewer, seat) {
            _ if self.practice.is_some() => {}
            (Some(Viewer::Open { player, .. }), _) => player.follow(seat),
            (_, Some(seat)) => self.command(Command::ChooseSeat(SeatChoice::Seat(seat))),
            (_, None) if is_watching && !self.scene.has_own_board => {
                self.command(Command::ChooseSeat(SeatChoice::Cycle))
            }
            (_, None) => {}
        }
    }
}

impl App {
    fn current_scene(&self) -> Scene {
        let cx = self.settings.context(self.now);
        match (&self.viewer, &self.solo) {
            _ if let Some(run) = &self.practice => {
                let view = run.practice.view(cx);
                Scene { stats: view.stats, ..lone_scene(view.title, view.board, true) }
            }
            (Some(Viewer::Open { player, .. }), _) => match player.view().game {
                GameView::Match(game) => match_scene("replay".to_owned(), game, false),
                GameView::Review(_, boards) => Scene {
                    // Another mistake is no move, and must give no cues.
                    key: format!("review {}", player.view().position),
                    players: boards
                        .into_iter()
                        .map(|(title, board)| titled(title, board))
                        .collect(),
                    ..Scene::default()
                },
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
                        match_scene(game.id().to_string(), live.game, live.has_own_board)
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
