//! All that the scripts are given, as JSON. Their types in `module.d.ts` are generated from these.

use minoduel_frontend::{
    app::view::{Button, DialogView, ListView},
    online::{LogLines, SeatView, TournamentView, TvView},
    settings::{Look, TouchSettings},
    view::{
        BattleView, Chart, Hint, PlayerView, ResultRow, ResultView, SmallBoard, Stat, Text, Tone,
        cues::BoardCue,
    },
};
use serde::Serialize;
use tsify::Tsify;

use crate::request::Request;

#[derive(Serialize, Tsify)]
pub struct Update<'a> {
    /// It is given only when it has changed.
    pub page: Option<&'a Page>,
    pub requests: Vec<Request>,
    /// A new number asks for a new socket.
    pub socket: Option<u32>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SceneChange<'a> {
    pub scene: &'a Scene,
    /// For a screen reader.
    pub description: String,
    /// With the place in the scene of the board that each is from.
    pub cues: Vec<(usize, BoardCue)>,
    /// Of a battle's small boards only those that have changed are given, each with its position.
    pub small_board_count: usize,
    pub small_boards: Vec<(usize, &'a SmallBoard)>,
}

/// What the canvas shows.
#[derive(Clone, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// Cues come only between scenes that have the same.
    pub key: String,
    pub players: Vec<PlayerView>,
    pub battle: Option<BattleView>,
    /// Whether the first board is the person's own.
    pub has_own_board: bool,
    /// Whether two people on this device play the two boards.
    pub is_for_two: bool,
    /// A match's clock and length. Two boards without one are moves to compare.
    pub caption: String,
    /// A solo game's, in place of its board's rates.
    pub stats: Vec<Stat>,
    /// Whether it is seen from across a room.
    pub is_for_tv: bool,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub title: String,
    /// Where the person is, and what they can always do there.
    pub place: String,
    pub header: Vec<Button>,
    /// It goes by itself, or when it is dismissed.
    pub notice: Option<(String, Button)>,
    /// Lines that go by themselves.
    pub status: Vec<Text>,
    pub screen: Screen,
    pub dialog: Option<DialogView>,
    pub look: Look,
    pub touch: TouchSettings,
    /// Whether there is something to look at without touching anything.
    pub keeps_awake: bool,
    /// Whether a game is running that needs every key.
    pub is_live: bool,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Screen {
    List(Box<ListView>),
    Game(Box<GameScreen>),
    Tournament(Box<TournamentScreen>),
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub struct TournamentScreen {
    pub view: TournamentView,
    pub tabs: Vec<Button>,
    pub buttons: Vec<Button>,
    /// They choose the first of a bracket's rounds.
    pub rounds: Vec<Button>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GameMode {
    #[default]
    Waiting,
    Room,
    Match,

    Tv,
    Solo,
    Replay,
    Practice,
    Review,
}

/// All that goes around the canvas.
#[derive(Clone, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameScreen {
    pub mode: GameMode,
    pub card: Option<Card>,
    pub room: Option<RoomPanel>,
    pub transport: Option<Transport>,
    pub coach: Option<Coach>,
    pub tv: Option<TvView>,
    pub keys: Vec<Hint>,
    /// The keys of each of two people on this device.
    pub sides: Vec<Vec<Hint>>,
    /// The bindings that have a touch button, by their names. None do without a board of one's own.
    pub pads: Vec<&'static str>,
    pub is_battle: bool,
    /// Whether a gamepad plays its board, though there is a card over it.
    pub is_warm_up: bool,
}

/// What is shown over the boards: a pause, a result or a wait.
#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub headline: Text,
    pub score: Option<String>,
    pub lines: Vec<Text>,
    pub columns: Vec<String>,
    pub rows: Vec<ResultRow>,
    /// One person's figures, which need no table.
    pub stats: Vec<(String, Text)>,
    pub chart: Option<Chart>,
    pub buttons: Vec<Button>,
}

impl Card {
    pub fn new(headline: Text) -> Self {
        let (lines, columns, rows, stats, buttons) = Default::default();
        Self { headline, score: None, lines, columns, rows, stats, chart: None, buttons }
    }
}

impl From<ResultView> for Card {
    fn from(result: ResultView) -> Self {
        let reason = result.reason.map(|why| Text::new(why, Tone::Dim));
        Self {
            score: Some(result.score).filter(|score| !score.is_empty()),
            lines: reason.into_iter().chain(result.next).collect(),
            columns: result.columns,
            rows: result.rows,
            ..Self::new(result.headline)
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoomPanel {
    /// For a battle, whose seats are listed closely.
    pub occupancy: Option<String>,
    /// Each has the id of the command that opens its player's profile.
    pub seats: Vec<(Option<SeatView>, Option<u32>, Vec<Button>)>,
    pub queue: Vec<Text>,
    pub facts: Vec<Text>,
    pub prompt: Option<Text>,
    pub buttons: Vec<Button>,
    /// A warm-up at a tournament is in no room.
    pub has_chat: bool,
    #[tsify(type = "LogLine[]")]
    pub log: LogLines,
}

/// What goes beside the boards of practice or of a review.
#[derive(Clone, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Coach {
    pub players: Vec<Pick>,
    pub chart: Option<Chart>,
    pub lines: Vec<Text>,
    /// In percent.
    pub progress: Option<u8>,
    pub keys: Vec<Hint>,
    /// The touch buttons that stand for those keys.
    pub pads: Vec<&'static str>,
    pub tools: Vec<Button>,
    pub brushes: Vec<Pick>,
    pub mistakes: Vec<Pick>,
    /// Whether the board is to be drawn on.
    pub is_editing: bool,
}

/// A button with a figure or a key beside its label, which is highlighted if it is the chosen one.
#[derive(Clone, PartialEq, Serialize, Tsify)]
pub struct Pick {
    pub id: u32,
    pub label: Text,
    pub aside: String,
}

/// A replay's controls.
#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Transport {
    pub position: u32,
    pub ticks: u32,
    pub clock: String,
    /// The primary one is the present one.
    pub speeds: Vec<Button>,
    pub buttons: Vec<Button>,
}
