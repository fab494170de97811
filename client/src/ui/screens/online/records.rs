//! A server's leaderboard and its match history.

use crossterm::event::KeyCode;
use minoduel_shared::protocol::{ClientMessage, MatchId, MatchRow, PlayerRow, ServerMessage};
use ratatui::style::Style;

use crate::ui::{
    canvas::Canvas,
    widgets::{list::Cursor, page},
    words,
};

/// The next page is asked for when the cursor is this near the end.
const LOOK_AHEAD: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Book {
    Leaderboard,
    History,
}

#[derive(Debug)]
pub struct Records {
    book: Book,
    rows: Vec<(String, String)>,
    matches: Vec<MatchId>,
    /// Unknown until the first page has come.
    total: Option<u32>,
    /// How many of the server's rows have come, and the offset last asked for.
    received: u32,
    asked: Option<u32>,
    cursor: Cursor,
}

fn player_row((rank, player): (u32, &PlayerRow)) -> (String, String) {
    let PlayerRow { name, rating, wins, losses, .. } = player;
    (
        format!("{rank:>3}. {name}"),
        format!("{wins} won, {losses} lost   {:>4} +/-{:<3}", rating.value, rating.deviation),
    )
}

fn match_row(row: &MatchRow) -> (String, String) {
    let marks = [(row.rated, "rated, "), (!row.has_replay, "no replay, ")]
        .map(|(is, mark)| if is { mark } else { "" });
    (
        words::result(&row.names, row.verdict.into(), row.score),
        marks.concat() + &words::date(row.ended, "%F %H:%M"),
    )
}

impl Records {
    pub fn new(book: Book) -> Self {
        Self {
            book,
            rows: Vec::new(),
            matches: Vec::new(),
            total: None,
            received: 0,
            asked: None,
            cursor: Cursor::default(),
        }
    }

    /// The request for the next page, when it is needed.
    pub fn poll(&mut self) -> Option<ClientMessage> {
        let (offset, near_the_end) =
            (self.received, self.cursor.index(self.rows.len()) + LOOK_AHEAD >= self.rows.len());
        let wanted = near_the_end && self.total.is_none_or(|total| offset < total);
        (wanted && self.asked.replace(offset) != Some(offset)).then_some(match self.book {
            Book::Leaderboard => ClientMessage::ListPlayers { offset },
            Book::History => ClientMessage::ListMatches { offset },
        })
    }

    pub fn receive(&mut self, message: &ServerMessage) {
        let (total, count) = match (self.book, message) {
            (Book::Leaderboard, ServerMessage::Players(page)) if page.offset == self.received => {
                self.rows.extend((page.offset + 1..).zip(&page.rows).map(player_row));
                (page.total, page.rows.len())
            }
            (Book::History, ServerMessage::Matches(page)) if page.offset == self.received => {
                // Matches that have ended since the last page push some of it into this one.
                let new: Vec<_> =
                    page.rows.iter().filter(|row| !self.matches.contains(&row.id)).collect();
                self.rows.extend(new.iter().map(|row| match_row(row)));
                self.matches.extend(new.iter().map(|row| row.id));
                (page.total, page.rows.len())
            }
            _ => return,
        };
        (self.total, self.received) = (Some(total), self.received + count as u32);
    }

    /// Returns the match to play, if one is chosen.
    pub fn update(&mut self, code: KeyCode) -> Option<MatchId> {
        self.cursor.update(code, self.rows.len());
        self.cursor.pick(&self.matches).copied().filter(|_| code == KeyCode::Enter)
    }

    pub fn draw(&self, canvas: &mut Canvas, server: &str, status: Option<(String, Style)>) {
        let hints = [("↑↓", "choose"), ("Esc", "back"), ("Enter", "replay")];
        let (title, hints, none) = match self.book {
            Book::Leaderboard => {
                ("Leaderboard", &hints[..2], "Nobody has played a rated match yet.")
            }
            Book::History => ("Match history", &hints[..], "No match has been played yet."),
        };
        let mut body = page::frame(canvas, title, server, hints);
        let (theme, foot) = (body.theme, body.height - 2);
        self.cursor.draw(&mut body.part(0, 0, body.width, foot), &self.rows);
        if self.total == Some(0) {
            body.centred_paragraph(foot / 3, none, theme.dim);
        }
        status.into_iter().for_each(|(text, style)| _ = body.paragraph(foot, &text, style));
    }
}
