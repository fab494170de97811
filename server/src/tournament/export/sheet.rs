//! What the files for people show, in words. The page, the picture and the chat's lines each draw it.

use minoduel_shared::protocol::Name;

pub(super) struct Sheet {
    pub title: Name,
    pub details: String,
    pub champion: Option<Name>,
    /// Each side of an elimination.
    pub brackets: Vec<Vec<Round>>,
    pub standings: Table,
    /// Whether that is only the list of entrants, or is yet to be decided by a bracket.
    pub is_unranked: bool,
    pub pools: Vec<Table>,
    /// Those that are in no bracket.
    pub rounds: Vec<Round>,
    /// A season's: each one's name, and a line about it.
    pub tournaments: Vec<(Name, String)>,
}

pub(super) struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub caption: String,
}

pub(super) struct Row {
    pub place: String,
    pub name: Name,
    pub note: &'static str,
    /// A champion, or someone who goes on from a pool.
    pub is_marked: bool,
    pub cells: Vec<String>,
    /// What goes after the name in a chat.
    pub result: String,
}

pub(super) struct Round {
    pub title: String,
    /// Whether its players come from the round before it.
    pub follows: bool,
    /// `None` keeps the place of a match that nobody plays.
    pub matches: Vec<Option<[Side; 2]>>,
}

pub(super) struct Side {
    pub name: String,
    pub score: String,
    pub has_won: bool,
}
