//! What practice shows, and what it offers.

use minoduel_shared::{
    engine::{Cell, Controls},
    fields::Choice,
};

use super::{
    Command, Drill, Edit, Editor, Practice, Prompt, drill::KeyHints, editor::brushes,
    guide::instruction, lesson::CLOSING_WORDS,
};
use crate::{
    Context,
    input::{Binding, Key, Keymap, Pointer},
    view::{BOARD_ROWS, BoardView, Mark, Offer, Stat, Text, Tone},
    wording,
};

pub const PRACTICE_SUMMARY: &str = "Undo, hints, perfect clears, a board editor and fumen drills.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PracticeView {
    pub title: String,
    pub board: BoardView,
    pub stats: Vec<Stat>,
    /// What to do, and what has happened.
    pub lines: Vec<Text>,
    /// The keys that a lesson's step is about.
    pub controls: KeyHints,
    pub offers: Vec<Offer<Command>>,
    pub is_editing: bool,
}

/// Whether a key is bound to something that practice has, and so is no use for its own commands.
pub fn is_taken(keymap: &Keymap, key: Key) -> bool {
    matches!(keymap.lookup(key), Some(Binding::Act(_) | Binding::Help | Binding::Retry))
}

fn offer(key: char, label: impl Into<String>, command: Command) -> Offer<Command> {
    Offer::new(Some(if key == '\n' { Key::Enter } else { Key::Char(key) }), label, command)
}

fn editor_offers(editor: &Editor) -> Vec<Offer<Command>> {
    let brush = |(key, brush)| {
        let name = if let Cell::Piece(piece) = brush {
            piece.letter().to_string()
        } else {
            "Grey".to_owned()
        };
        let tone = if let Cell::Piece(piece) = brush { Tone::Piece(piece) } else { Tone::Plain };
        let label = Text { text: name, tone, highlighted: brush == editor.brush };
        Offer { label, ..offer(key, "", Command::Edit(Edit::Brush(brush))) }
    };
    let edits = [
        (' ', "Paint", Edit::Toggle),
        ('f', "Fill the row", Edit::FillRow),
        ('x', "Remove the row", Edit::RemoveRow),
        ('c', "Clear all", Edit::Clear),
        ('u', "Undo", Edit::Undo),
    ];
    let edits = edits.map(|(key, label, edit)| offer(key, label, Command::Edit(edit)));
    let done = offer('\n', "Done", Command::ToggleEditor);
    [done].into_iter().chain(edits).chain(brushes().map(brush)).collect()
}

fn drill_offers(drill: &Drill, retry: Option<Key>) -> Vec<Offer<Command>> {
    let (back, on) = if drill.is_lesson { ("Step back", "Skip") } else { ("Page back", "Page on") };
    let offers = [
        (drill.is_lesson && drill.is_done()).then(|| offer('\n', "Play a bot", Command::PlayBot)),
        (!drill.is_done()).then(|| offer(']', on, Command::TurnPage { forward: true })),
        (drill.at > 0).then(|| offer('[', back, Command::TurnPage { forward: false })),
        Some(Offer::new(retry, "Start again", Command::Restart)),
        (!drill.is_lesson || drill.is_done())
            .then(|| offer('p', "Play freely", Command::PlayFreely)),
        (!drill.is_lesson).then(|| offer('i', "Open a fumen", Command::Ask(Prompt::Fumen))),
    ];
    offers.into_iter().flatten().collect()
}

impl Practice {
    /// A letter that plays the piece is no offer's key.
    pub(super) fn offers(&self, cx: Context) -> Vec<Offer<Command>> {
        let (keymap, retry) = (cx.input.keymap, cx.input.keymap.main_key(Binding::Retry));
        let mut offers = match (&self.editor, &self.drill) {
            (Some(editor), _) => return editor_offers(editor),
            (None, Some(drill)) => drill_offers(drill, retry),
            (None, None) => self.free_offers(retry),
        };
        for offer in offers.iter_mut().filter(|offer| offer.command != Command::Restart) {
            offer.key.take_if(|key| is_taken(keymap, *key));
        }
        offers
    }

    fn free_offers(&self, retry: Option<Key>) -> Vec<Offer<Command>> {
        let rules = self.now.sandbox.well().rules().nearest_preset().name();
        let garbage = match self.garbage_rate {
            0 => "Garbage: off".to_owned(),
            rate => format!("Garbage: {rate}/min"),
        };
        let finder = if self.guide.has_shown_one() { "Another way" } else { "Perfect clear" };
        vec![
            offer('u', "Undo", Command::Undo),
            offer('y', "Redo", Command::Redo),
            offer('h', "Hint", Command::Hint),
            offer('p', finder, Command::PerfectClear),
            Offer::new(retry, "Start again", Command::Restart),
            offer('n', "New board", Command::NewBoard),
            offer('b', "Edit the board", Command::ToggleEditor),
            offer('q', "Set the queue", Command::Ask(Prompt::Queue)),
            offer(
                'g',
                if self.has_gravity { "Gravity: on" } else { "Gravity: off" },
                Command::ToggleGravity,
            ),
            offer('l', garbage, Command::Ask(Prompt::Garbage)),
            offer('m', format!("Rules: {rules}"), Command::NextRules),
            offer('i', "Open a fumen", Command::Ask(Prompt::Fumen)),
            offer('s', "Share the board", Command::SharePosition),
            offer('o', "Share the moves", Command::ShareMoves),
        ]
    }

    pub fn view(&self, cx: Context) -> PracticeView {
        let (well, drill) = (self.now.sandbox.well(), self.drill.as_ref());
        let counts =
            [Stat::new("Pieces", well.totals().pieces), Stat::new("Lines", well.totals().lines)];
        let stats = match drill {
            Some(drill) if drill.is_lesson => Vec::new(),
            Some(drill) => vec![Stat::new("Misses", drill.misses), self.now.finesse.stat()],
            None => counts.into_iter().chain([self.now.finesse.stat()]).collect(),
        };
        let title = match drill {
            _ if self.editor.is_some() => "Edit the board".to_owned(),
            Some(Drill { is_lesson: true, at, steps, .. }) => {
                format!("{}: {} of {}", self.title, at + 1, steps.len())
            }
            Some(Drill { at, steps, .. }) => format!("Drill: page {} of {}", at + 1, steps.len()),
            None => self.title.clone(),
        };
        PracticeView {
            title,
            board: self.board(cx),
            stats,
            lines: self.lines(cx),
            controls: drill
                .filter(|drill| !drill.is_done())
                .map_or(&[], |drill| drill.step().controls),
            offers: self.offers(cx),
            is_editing: self.is_editing(),
        }
    }

    fn board(&self, cx: Context) -> BoardView {
        let well = self.now.sandbox.well();
        let mut board = BoardView::new(well, 0, self.is_running());
        if let Some(Editor { rows, cursor: (x, y), .. }) = &self.editor {
            let height = rows
                .iter()
                .rposition(|row| row.iter().any(Option::is_some))
                .map_or(0, |top| top + 1);
            board.rows = rows[..height.min(BOARD_ROWS)].to_vec();
            board.marks = vec![Mark { x: *x as i8, y: *y as i8, piece: None, is_later: false }];
            (board.falling, board.has_lost) = (None, false);
            return board;
        }
        let target =
            if self.verdict.is_none() { self.drill.as_ref().and_then(Drill::target) } else { None };
        board.marks = target.map_or_else(|| self.guide.marks(well), Mark::of);
        if board.marks.is_empty() && self.drill.is_none() {
            board.marks = self.now.target().map(Mark::of).unwrap_or_default();
        }
        board.falling.take_if(|_| self.verdict.is_some());
        board.with_hints(cx.input.keymap)
    }

    fn lines(&self, cx: Context) -> Vec<Text> {
        if self.editor.is_some() {
            let how = match cx.input.pointer {
                Pointer::None => "The arrows move the cursor.",
                Pointer::Mouse | Pointer::Touch => "Draw on the board.",
            };
            return vec![Text::new(
                format!("{how} Full rows clear when you are done."),
                Tone::Plain,
            )];
        }
        let (well, drill) = (self.now.sandbox.well(), self.drill.as_ref());
        let is_lesson = drill.is_some_and(|drill| drill.is_lesson);
        let words = match drill {
            Some(drill) if drill.is_lesson && drill.is_done() => CLOSING_WORDS,
            Some(drill) => &drill.step().text,
            None => &self.now.origin.comment,
        };
        let progress = match drill {
            _ if self.verdict.is_some_and(|(_, is_right)| is_right) => {
                Some(Text::new("Good!", Tone::Good))
            }
            Some(drill) if drill.is_lesson => {
                drill.is_done().then(|| Text::new("Well done!", Tone::Good))
            }
            Some(drill) if drill.is_done() => {
                let misses = wording::count(drill.misses, "miss", "misses");
                Some(Text::new(format!("The end, with {misses}."), Tone::Good))
            }
            Some(_) if self.verdict.is_some() => None,
            Some(drill) => {
                let task = drill.target().map(|target| instruction(well, target));
                Some(Text::new(
                    task.as_deref().unwrap_or("This page has no piece to place."),
                    Tone::Accent,
                ))
            }
            None => well.loss().map(|_| Text::new("Topped out. Undo, or start again.", Tone::Bad)),
        };
        let lines = [
            self.keyboard.layout_hint(cx.now).map(|hint| Text::new(hint, Tone::Warning)),
            progress,
            self.news.clone(),
            self.guide.text(well),
            (!words.is_empty()).then(|| Text::new(words, Tone::Plain)),
            if !is_lesson { self.now.finesse.note() } else { None },
        ];
        lines.into_iter().flatten().collect()
    }
}
