//! Parts of screens. They take plain values.

mod banner;
pub mod battle_layout;
pub mod board;
pub mod bracket;
pub mod chart;
pub mod duel_grid;
pub mod duel_result;
pub mod graphs;
pub mod letters;
pub mod list;
pub mod match_layout;
pub mod page;
pub mod player_panel;
pub mod side_panel;
mod small_board;
pub mod table;
pub mod text_field;
