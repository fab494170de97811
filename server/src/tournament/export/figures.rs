//! Each entrant's APM, PPS and VS over a tournament.

use std::collections::{BTreeMap, HashMap};

use minoduel_shared::protocol::{Figures, MatchId, Name};

use crate::tournament::model::Tournament;

/// Those of each match's winner, and of its loser.
pub type MatchFigures = BTreeMap<MatchId, [Figures; 2]>;

pub(super) type ByName = HashMap<Name, Figures>;

pub(super) fn by_name(tournament: &Tournament, matches: &MatchFigures) -> ByName {
    let mut sums = ByName::new();
    for &(id, players) in tournament.played_matches() {
        let names = tournament.entrants.names(players);
        for (name, &more) in names.into_iter().zip(matches.get(&id).into_iter().flatten()) {
            let sum = sums.entry(name).or_default();
            *sum = [*sum, more].into_iter().sum();
        }
    }
    sums
}

/// APM, PPS and VS, as players write them. They are empty if nothing has been played.
pub(super) fn cells(figures: Option<Figures>) -> [String; 3] {
    let written =
        |[apm, pps, vs]: [f64; 3]| [format!("{apm:.1}"), format!("{pps:.2}"), format!("{vs:.1}")];
    figures.and_then(Figures::rates).map(written).unwrap_or_default()
}
