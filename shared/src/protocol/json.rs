//! The records as `/api` and `--json` give them. These objects only ever gain members.

use serde_json::{Value, json};

use super::{Figures, MatchRow, PlayerProfile, PlayerRow};

impl PlayerRow {
    pub fn to_json(&self, rank: u64) -> Value {
        json!({
            "rank": rank,
            "name": self.name,
            "rating": self.rating.value,
            "deviation": self.rating.deviation,
            "wins": self.wins,
            "losses": self.losses,
            "draws": self.draws,
            "provisional": self.rating.is_provisional(),
        })
    }
}

impl MatchRow {
    /// A duel's lists are by seat. A battle's have the best first, and it has standings too.
    pub fn to_json(&self) -> Value {
        let result = &self.result;
        let players = || result.players.iter();
        let mut object = json!({
            "id": self.id.to_string(),
            "ended": self.ended,
            "players": players().map(|player| &player.name).collect::<Vec<_>>(),
            "score": players().map(|player| player.score).collect::<Vec<_>>(),
            "winner": result.winner,
            "reason": result.reason,
            "ticks": result.ticks,
            "rules": self.rules,
            "rated": self.rated,
            "replay": self.has_replay,
        });
        if result.is_battle {
            object["standings"] = json!(result.players);
        }
        object
    }
}

impl PlayerProfile {
    pub fn to_json(&self) -> Value {
        let rate = |figures: Figures, index: usize| figures.rates().map(|rates| rates[index]);
        let rated = self.rated.as_ref();
        let ratings =
            self.ratings.iter().map(|(time, rating)| json!({ "time": time, "rating": rating }));
        let figures = self.figures.iter().map(|&(time, it)| {
            json!({ "time": time, "apm": rate(it, 0), "pps": rate(it, 1), "vs": rate(it, 2) })
        });
        let opponents = self
            .opponents
            .iter()
            .map(|(name, it)| json!({ "name": name, "wins": it.wins, "losses": it.losses }));
        json!({
            "name": self.name,
            "rating": rated.map(|it| it.rating.value),
            "deviation": rated.map(|it| it.rating.deviation),
            "provisional": rated.is_none_or(|it| it.rating.is_provisional()),
            "wins": self.duels.wins,
            "losses": self.duels.losses,
            "apm": rate(self.recent, 0),
            "pps": rate(self.recent, 1),
            "vs": rate(self.recent, 2),
            "ratings": Vec::from_iter(ratings),
            "figures": Vec::from_iter(figures),
            "tournaments": self.tournaments,
            "opponents": Vec::from_iter(opponents),
        })
    }
}
