//! What profiles, the history and exports need of the tournaments.

use minoduel_shared::{
    Time,
    protocol::{
        ExportChunk, ExportRequest, ExportSubject, MatchId, Name, Page, PlayerId, Refusal,
        SeasonSummary, TournamentPlace,
    },
};

use super::Registry;
use crate::tournament::{
    export::{File, MatchFigures, SeasonSource},
    model::Tournament,
    season::Season,
};

impl Registry {
    pub fn places_of(&self, name: &Name, player: Option<PlayerId>) -> Vec<TournamentPlace> {
        self.archive.places_of(name, player)
    }

    pub fn has_entrant(&self, name: &Name) -> bool {
        let mut listed = self.all.iter().filter(|it| !it.is_unlisted());
        listed.any(|it| it.entrants.everyone().any(|it| it.name.eq_ignore_ascii_case(name)))
    }

    /// With no `max`, a page has as many as a message does.
    pub fn season_list(&self, offset: u32, max: Option<u32>) -> Page<SeasonSummary> {
        self.seasons.page(&self.archive, offset, max)
    }

    /// The earliest first.
    fn tournaments_of(&self, season: &Season) -> Vec<&Tournament> {
        let ids = self.archive.of_season(season.id).into_iter();
        ids.filter_map(|(id, _)| Some(&self.all[self.position(id)?])).collect()
    }

    pub fn played_matches(
        &self,
        now: Time,
        subject: &ExportSubject,
    ) -> Result<Vec<MatchId>, Refusal> {
        let tournaments = match subject {
            ExportSubject::Tournament(name) => vec![&self.all[self.find(now, name.as_ref())?]],
            ExportSubject::Season(name) => {
                self.tournaments_of(self.seasons.find(&self.archive, name.as_ref())?)
            }
        };
        Ok(tournaments
            .into_iter()
            .flat_map(Tournament::played_matches)
            .map(|&(id, _)| id)
            .collect())
    }

    pub fn export(
        &mut self,
        now: Time,
        request: &ExportRequest,
        figures: &MatchFigures,
    ) -> Result<File, Refusal> {
        Ok(match &request.subject {
            ExportSubject::Tournament(name) => {
                let at = self.find(now, name.as_ref())?;
                self.exports.of_tournament(&self.all[at], request, figures)
            }
            ExportSubject::Season(name) => {
                let season = self.seasons.find(&self.archive, name.as_ref())?;
                let (table, tournaments) =
                    (season.table(&self.archive), self.tournaments_of(season));
                let bytes = SeasonSource::new(season, table, &tournaments, figures).write(request);
                self.exports.keep(None, bytes)
            }
        })
    }

    pub fn rest_of_export(&self, digest: u64, offset: u32) -> Result<ExportChunk, Refusal> {
        Ok(self.exports.with_digest(digest).ok_or(Refusal::ExportGone)?.chunk(offset))
    }
}
