//! A season as JSON, as CSV and as a [`Sheet`].

use minoduel_shared::protocol::{ExportRequest, Figures, Name, SeasonStanding, SeasonState, Stage};
use minoduel_words::say;
use serde_json::json;

use super::{
    csv::{self, name_cell},
    date,
    figures::{self, ByName, MatchFigures},
    sheet::{self, Sheet},
};
use crate::tournament::{
    archive::Entry,
    model::Tournament,
    season::{Finish, Row, Season, Table},
};

/// New ones go at the end.
const COLUMNS: &str = "row season date tournament place name points counts played apm pps vs";

pub(in crate::tournament) struct SeasonSource<'a> {
    season: &'a Season,
    table: Table<'a>,
    /// For each tournament that has finished.
    figures: Vec<ByName>,
}

impl<'a> SeasonSource<'a> {
    pub fn new(
        season: &'a Season,
        table: Table<'a>,
        tournaments: &[&Tournament],
        figures: &MatchFigures,
    ) -> Self {
        let finished = tournaments.iter().filter(|it| it.state() == Stage::Finished);
        Self { season, table, figures: finished.map(|it| figures::by_name(it, figures)).collect() }
    }

    pub fn write(&self, request: &ExportRequest) -> Vec<u8> {
        super::write(
            super::format_and_language(request),
            || self.json(),
            || self.csv(),
            || self.sheet(),
        )
    }

    fn tournament(&self, finish: &Finish) -> &Entry {
        self.table.finished[finish.tournament]
    }

    fn figures_of(&self, finish: &Finish) -> Option<Figures> {
        self.figures.get(finish.tournament)?.get(finish.name).copied()
    }

    fn season_figures(&self, row: &Row) -> [String; 3] {
        figures::cells(Some(row.finishes.iter().filter_map(|it| self.figures_of(it)).sum()))
    }

    fn json(&self) -> anyhow::Result<Vec<u8>> {
        let result = |it: &Finish| {
            let tournament = &self.tournament(it).summary.name;
            json!({ "tournament": tournament, "place": it.place, "points": it.points, "counts": it.counts })
        };
        let standing = |row: &Row| {
            let mut object = json!(row.standing());
            object["results"] = row.finishes.iter().rev().map(result).collect();
            object
        };
        let (summary, scoring) = (self.season.summary(&self.table), &self.season.scoring);
        let mut document = json!(summary);
        document["champion"] = json!(summary.champion());
        document["points"] = json!(scoring.points);
        document["best"] = json!(scoring.best);
        document["tournaments"] =
            self.table.tournaments.iter().map(|(_, it)| json!(it.summary)).collect();
        document["standings"] = self.table.rows.iter().map(standing).collect();
        Ok(format!("{document}\n").into())
    }

    /// A row for each player, and then one for each of their results.
    fn csv(&self) -> anyhow::Result<Vec<u8>> {
        let season = name_cell(&self.season.name);
        let latest = self.table.finished.last().map(|it| date(it.summary.date));
        let mut table = csv::start(COLUMNS)?;
        for row in &self.table.rows {
            let SeasonStanding { name, place, points, played, .. } = row.standing();
            let (name, figures) = (name_cell(&name), self.season_figures(row));
            table.serialize((
                "standing", &season, &latest, "", place, name, points, "", played, figures,
            ))?;
        }
        for (index, Entry { summary, .. }) in self.table.finished.iter().enumerate() {
            let (date, tournament) = (date(summary.date), name_cell(&summary.name));
            let mut results: Vec<_> = self
                .table
                .rows
                .iter()
                .filter_map(|row| Some((&row.who.name, row.finish_in(index)?)))
                .collect();
            results.sort_by_key(|(_, it)| it.place);
            for (name, it) in results {
                let (name, figures) = (name_cell(name), figures::cells(self.figures_of(it)));
                table.serialize((
                    "result",
                    &season,
                    &date,
                    &tournament,
                    it.place,
                    name,
                    it.points,
                    it.counts,
                    "",
                    figures,
                ))?;
            }
        }
        Ok(table.into_inner()?)
    }

    fn sheet(&self) -> Sheet {
        let (summary, finished) = (self.season.summary(&self.table), &self.table.finished);
        let mut columns = vec![say!(column_points).to_owned()];
        columns.extend(finished.iter().map(|it| date(it.summary.date).split_off(5)));
        if self.figures.iter().flat_map(ByName::values).any(|it| it.pieces > 0) {
            columns.extend(["APM", "PPS", "VS"].map(str::to_owned));
        }
        let row = |row: &Row| {
            let points = |index| match row.finish_in(index) {
                Some(Finish { points, counts: true, .. }) => points.to_string(),
                Some(Finish { points, .. }) => format!("({points})"),
                None => "–".to_owned(),
            };
            let cells = [row.points.to_string()].into_iter().chain((0..finished.len()).map(points));
            sheet::Row {
                place: row.place.to_string(),
                name: row.who.name.clone(),
                note: "",
                is_marked: summary.leader.as_ref() == Some(&row.who.name),
                cells: cells.chain(self.season_figures(row)).take(columns.len()).collect(),
                result: say!(points_count, count = row.points),
            }
        };
        let mut caption = self.season.scoring.explanation();
        if self.table.rows.iter().flat_map(|it| &it.finishes).any(|it| !it.counts) {
            caption = format!("{caption} {}", say!(scoring_brackets));
        }
        let line = |(_, Entry { summary, .. }): &(_, &Entry)| -> (Name, _) {
            (summary.name.clone(), format!("{} · {}", date(summary.date), summary.details()))
        };
        let dates = finished.first().zip(finished.last()).map(|(first, last)| {
            let mut dates = vec![date(first.summary.date), date(last.summary.date)];
            dates.dedup();
            dates.join(" – ")
        });
        Sheet {
            title: summary.name.clone(),
            details: Vec::from_iter(dates.into_iter().chain([summary.progress()])).join(" · "),
            champion: summary.champion().cloned(),
            brackets: Vec::new(),
            standings: sheet::Table {
                title: say!(season_standings).to_owned(),
                rows: self.table.rows.iter().take(SeasonState::MAX_STANDINGS).map(row).collect(),
                columns,
                caption,
            },
            is_unranked: false,
            pools: Vec::new(),
            rounds: Vec::new(),
            tournaments: self.table.tournaments.iter().map(line).collect(),
        }
    }
}
