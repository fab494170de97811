//! Turns a bot's suggestions into a plan that can be played.

use anyhow::bail;
use minoduel_shared::{
    bot::{BotInput, Plan},
    engine::Board,
};
use minoduel_words::say;

use super::message::{Location, Move};

pub struct Choice {
    pub plan: Plan,
    /// The suggestion that the plan carries out exactly, if there is one.
    pub played: Option<Move>,
}

/// The first of `moves` that can be played. A bot with none has given up.
pub fn choose(input: &BotInput, moves: &[Move]) -> anyhow::Result<Choice> {
    let Some(first) = moves.first() else {
        return Ok(Choice { plan: input.straight_down(), played: None });
    };
    let plans = input.plans();
    if let Some((&suggested, plan)) =
        moves.iter().find_map(|each| Some((each, find(&plans, each)?)))
    {
        return Ok(Choice {
            plan,
            played: (plan.placement.spin == suggested.spin).then_some(suggested),
        });
    }

    // The protocol knows nothing of gravity, so it is not the bot's fault if the way has closed.
    let at_spawn = input.plans_at_spawn();
    if let Some(wanted) = moves.iter().find_map(|each| find(&at_spawn, each)) {
        let distance = |plan: &Plan| {
            let (to, from) = (wanted.placement.position, plan.placement.position);
            (to.piece != from.piece, to.facing != from.facing, to.x.abs_diff(from.x), from.y)
        };
        let nearest = plans.into_iter().min_by_key(distance);
        return Ok(Choice { plan: nearest.unwrap_or(input.straight_down()), played: None });
    }

    bail!(say!(
        tbp_illegal,
        location = first.location,
        why = fault(input, &at_spawn, first.location)
    ))
}

/// What is wrong with a place that none of the `legal` plans has.
fn fault(input: &BotInput, legal: &[Plan], location: Location) -> String {
    let mut playable: Vec<_> =
        legal.iter().map(|plan| plan.placement.position.piece.letter()).collect();
    playable.dedup();
    let cells = location
        .cells()
        .filter(|cells| cells.iter().all(|&(x, y)| !Board::default().is_solid(x, y)));
    let meets =
        |dy: i8| cells.into_iter().flatten().find(|&(x, y)| input.board().is_solid(x, y + dy));
    match (cells, meets(0)) {
        _ if !playable.contains(&location.piece.letter()) => {
            say!(tbp_wrong_piece, pieces = format!("{playable:?}"))
        }
        (None, _) => say!(tbp_outside).to_owned(),
        (_, Some(cell)) => say!(tbp_filled, cell = format!("{cell:?}")),
        (Some(cells), _) if meets(-1).is_none() => say!(tbp_floating, cells = format!("{cells:?}")),
        (Some(cells), _) => say!(tbp_unreachable, cells = format!("{cells:?}")),
    }
}

/// The plan with the move's piece and cells, without a hold and with its spin where that can be.
fn find(plans: &[Plan], suggested: &Move) -> Option<Plan> {
    let cells = suggested.location.cells()?;
    let covers = |plan: &&Plan| {
        let position = plan.placement.position;
        position.piece == suggested.location.piece
            && position.cells().iter().all(|cell| cells.contains(cell))
    };
    plans
        .iter()
        .filter(covers)
        .min_by_key(|plan| (plan.placement.spin != suggested.spin, plan.hold))
        .copied()
}

#[cfg(test)]
mod tests {
    use minoduel_shared::engine::{Action, Piece, Preset, Rules, Well};
    use serde_json::json;

    use super::*;

    fn at(piece: Piece, orientation: &str, x: i64, y: i64) -> Move {
        let location = json!({ "type": piece, "orientation": orientation, "x": x, "y": y });
        serde_json::from_value(json!({ "location": location, "spin": "none" })).unwrap()
    }

    fn well_with(rules: Rules, piece: Piece) -> Well {
        (0..)
            .map(|seed| Well::new(rules, seed))
            .find(|well| well.falling().unwrap().piece == piece)
            .unwrap()
    }

    #[test]
    fn a_location_names_the_cell_that_the_piece_turns_about() {
        let cells = |piece, orientation| at(piece, orientation, 4, 4).location.cells().unwrap();
        assert_eq!(cells(Piece::I, "north"), [(3, 4), (4, 4), (5, 4), (6, 4)]);
        assert_eq!(cells(Piece::I, "east"), [(4, 2), (4, 3), (4, 4), (4, 5)]);
        assert_eq!(cells(Piece::O, "north"), [(4, 4), (4, 5), (5, 4), (5, 5)]);
        assert_eq!(cells(Piece::O, "south"), [(3, 3), (3, 4), (4, 3), (4, 4)]);
        assert_eq!(cells(Piece::Z, "north"), [(3, 5), (4, 4), (4, 5), (5, 4)]);
        assert_eq!(cells(Piece::L, "west"), [(3, 5), (4, 3), (4, 4), (4, 5)]);
    }

    #[test]
    fn the_first_legal_suggestion_is_played_and_another_piece_means_a_hold() {
        let well = well_with(Rules::default(), Piece::T);
        let moves = [at(Piece::T, "north", 4, 7), at(well.previews()[0], "north", 1, 0)];
        let Choice { plan, played } = choose(&BotInput::new(&well, 0).unwrap(), &moves).unwrap();
        assert!(plan.hold && played.is_some());
        assert_eq!(plan.placement.position.piece, well.previews()[0]);
    }

    #[test]
    fn an_illegal_move_is_named_with_what_is_wrong_with_it() {
        let input = BotInput::new(&well_with(Preset::Classic.into(), Piece::T), 0).unwrap();
        for (suggested, why) in [
            (
                at(Piece::T, "north", 4, 7),
                "T facing north at x 4, y 7: its cells [(3, 7), (4, 7), (4, 8), (5, 7)] are in mid-air",
            ),
            (at(Piece::T, "north", 0, 0), "outside the field"),
            (at(Piece::T, "north", 2_000_000_000, -128), "outside the field"),
            (at(Piece::T, "south", 127, 127), "outside the field"),
            (at(Piece::I, "north", 4, 0), "can be played are ['T']"),
        ] {
            let error = choose(&input, &[suggested]).err().unwrap().to_string();
            assert!(error.contains(why), "{error}");
        }
    }

    #[test]
    fn a_move_that_the_piece_has_fallen_past_becomes_the_nearest_one() {
        let mut well = well_with(Preset::Classic.into(), Piece::I);
        well.act(Action::Floor);
        let upright = at(Piece::I, "east", 0, 2);
        let Choice { plan, played } =
            choose(&BotInput::new(&well, 0).unwrap(), &[upright]).unwrap();
        assert_eq!((plan.placement.position.x, plan.placement.position.y), (0, 0));
        assert!(played.is_none());
    }
}
