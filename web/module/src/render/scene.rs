//! What the canvas shows. It changes far oftener than the page, and is asked for by itself.

use std::rc::Rc;

use minoduel_frontend::{
    app::{App, view::ScreenView},
    online::PageView,
    replay::GameView,
    view::{
        BoardView, MatchView, PlayerView, SmallBoard,
        cues::{self, BoardCue},
    },
};
use minoduel_words::say;

use super::view::{Scene, SceneChange};

fn match_scene(key: String, game: MatchView, has_own_board: bool) -> Scene {
    let caption = format!("{} · {}", game.clock, say!(first_to, rounds = game.first_to));
    // A battle's one board can become another's.
    let key = game.players.iter().fold(key, |key, player| key + &player.name);
    Scene {
        key,
        players: game.players,
        battle: game.battle,
        has_own_board,
        caption,
        ..Scene::default()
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

fn scene(app: &App) -> Scene {
    match app.screen_view() {
        ScreenView::Practice(view) => {
            Scene { stats: view.stats, ..lone_scene(view.title, view.board, true) }
        }
        ScreenView::Solo(view, _) => {
            Scene { stats: view.stats, ..lone_scene(view.mode.to_uppercase(), view.board, true) }
        }
        ScreenView::Duel(view) => Scene {
            is_for_two: view.is_for_two,
            ..match_scene(view.title.to_owned(), view.game, !view.is_for_two)
        },
        ScreenView::Replay(view) => match view.game {
            GameView::Match(game) => match_scene("replay".to_owned(), game, false),
            GameView::Review(_, boards) => Scene {
                // Another mistake is no move, and must give no cues.
                key: format!("review {}", view.position),
                players: boards.into_iter().map(|(title, board)| titled(title, board)).collect(),
                ..Scene::default()
            },
            GameView::Solo { title, board, stats } => {
                Scene { stats, ..lone_scene(title, *board, false) }
            }
        },
        ScreenView::Server(view) => match (view.page, app.session().and_then(|it| it.game())) {
            (PageView::Match(live), Some(game)) => {
                let is_for_tv = app.online().is_some_and(|it| it.is_tv());
                Scene {
                    is_for_tv,
                    ..match_scene(game.id().to_string(), live.game, live.has_own_board)
                }
            }
            (PageView::Room(room), _) => lone_scene(say!(warm_up).to_owned(), room.warm_up, true),
            _ => Scene::default(),
        },
        ScreenView::List(_) | ScreenView::Waiting(_) => Scene::default(),
    }
}

fn description(scene: &Scene) -> String {
    let mut parts: Vec<_> = scene.players.iter().map(PlayerView::description).collect();
    parts.extend(scene.stats.iter().map(|stat| format!("{} {}", stat.label, stat.value)));
    if let Some(battle) = &scene.battle {
        parts.extend(battle.tally.iter().chain(&battle.callouts).map(|news| news.text.clone()));
        parts.extend(
            battle
                .targeting
                .iter()
                .map(|target| say!(labelled, label = say!(action_targeting), value = target.text)),
        );
    }
    if parts.is_empty() { say!(no_game_is_on).to_owned() } else { parts.join(". ") }
}

/// Brings the scene that is `shown` up to date, and says what has changed, if anything has.
pub fn scene_change<'a>(app: &App, shown: &'a mut Scene) -> Option<SceneChange<'a>> {
    let before = std::mem::replace(shown, scene(app));
    let scene = &*shown;
    if *scene == before {
        return None;
    }
    let mut all_cues = Vec::new();
    if before.key == scene.key {
        for (place, (before, after)) in before.players.iter().zip(&scene.players).enumerate() {
            all_cues.extend(
                cues::between(&before.board, &after.board).into_iter().map(|cue| (place, cue)),
            );
        }
        let knockouts = |scene: &Scene| scene.battle.as_ref().map(|battle| battle.knockouts);
        if knockouts(scene) > knockouts(&before) {
            all_cues.push((0, BoardCue::Knockout));
        }
    }
    let (known, boards) = (small_boards(&before), small_boards(scene));
    let changed = boards.iter().enumerate().filter(|&(at, board)| known.get(at) != Some(board));
    Some(SceneChange {
        scene,
        description: description(scene),
        cues: all_cues,
        small_board_count: boards.len(),
        small_boards: changed.map(|(at, board)| (at, &**board)).collect(),
    })
}
