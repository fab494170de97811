//! What a tournament's organiser chooses, apart from the rules.

use super::{Format, RoomOptions};
use crate::fields::{HasFields, Range, Slot, Unit};

const NO_SHOW: Range = Range::new(1, 3600, Unit::Seconds).by(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Seeding {
    Rating,
    Random,
    /// In the order of the list.
    Hand,
    /// By the standings of its season, and then by rating.
    Season,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TournamentOptions {
    pub format: Format,
    pub first_to: u32,
    /// For an elimination's final, or [`Range::UNLIMITED`] for the same as the other matches.
    pub final_first_to: u32,
    /// For single elimination.
    pub third_place: bool,
    /// For Swiss, or [`Range::UNLIMITED`] for as many as it takes to leave one player unbeaten.
    pub rounds: u32,
    pub seeding: Seeding,
    /// The seconds in which those who are called must say ready.
    pub no_show: u32,
    /// How many come before an elimination, or [`Range::UNLIMITED`] for none.
    pub pools: u32,
    /// How many of each pool go on.
    pub advance: u32,
    /// Whether the start drops those who have not checked in.
    pub check_in: bool,
}

impl TournamentOptions {
    pub const MAX_ENTRANTS: usize = 256;
    /// In one state. All of any other tournament fit, but a round robin of 256 has 32,640.
    pub const MAX_MATCHES_SENT: usize = 2048;

    pub fn first_to(&self, is_final: bool) -> u32 {
        let is_longer = is_final && self.final_first_to != Range::UNLIMITED;
        if is_longer { self.final_first_to } else { self.first_to }
    }

    pub fn has_pools(&self) -> bool {
        self.format.is_elimination() && self.pools != Range::UNLIMITED
    }

    /// Reads a no-show time in seconds, or says what is wrong with it.
    pub fn parse_no_show(text: &str) -> Result<u32, String> {
        let mut seconds = 0;
        Slot::Number(&mut seconds, NO_SHOW).parse(text.trim()).map_err(|why| why.to_string())?;
        Ok(seconds)
    }

    /// The fields that mean nothing in this format.
    pub fn unused(&self) -> &'static [&'static str] {
        match (self.format, self.has_pools()) {
            (Format::Single, true) => &["rounds"],
            (Format::Single, false) => &["rounds", "advance"],
            (Format::Double, true) => &["third_place", "rounds"],
            (Format::Double, false) => &["third_place", "rounds", "advance"],
            (Format::RoundRobin, _) => {
                &["final_first_to", "third_place", "rounds", "pools", "advance"]
            }
            (Format::Swiss, _) => &["final_first_to", "third_place", "pools", "advance"],
        }
    }
}

impl Default for TournamentOptions {
    fn default() -> Self {
        Self {
            format: Format::Single,
            first_to: RoomOptions::default().first_to,
            final_first_to: Range::UNLIMITED,
            third_place: false,
            rounds: Range::UNLIMITED,
            seeding: Seeding::Rating,
            no_show: 120,
            pools: Range::UNLIMITED,
            advance: 2,
            check_in: false,
        }
    }
}

impl HasFields for TournamentOptions {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        let wins = Range::new(1, RoomOptions::MAX_FIRST_TO, Unit::Count);
        let pools = Range::new(1, 26, Unit::Count);
        vec![
            ("format", Slot::Choice(&mut self.format)),
            ("pools", Slot::Number(&mut self.pools, pools.or("none").wrapping())),
            ("advance", Slot::Number(&mut self.advance, Range::new(1, 16, Unit::Count))),
            ("first_to", Slot::Number(&mut self.first_to, wins)),
            ("final_first_to", Slot::Number(&mut self.final_first_to, wins.or("same").wrapping())),
            ("third_place", Slot::Flag(&mut self.third_place)),
            (
                "rounds",
                Slot::Number(
                    &mut self.rounds,
                    Range::new(1, 15, Unit::Count).or("auto").wrapping(),
                ),
            ),
            ("seeding", Slot::Choice(&mut self.seeding)),
            ("no_show", Slot::Number(&mut self.no_show, NO_SHOW)),
            ("check_in", Slot::Flag(&mut self.check_in)),
        ]
    }
}
