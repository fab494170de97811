//! A new tournament.

use minoduel_session::Session;
use minoduel_shared::{
    engine::{Preset, Rules},
    fields::{HasFields, Slot},
    protocol::{
        Name, RoomSetup, SeasonSummary, Seeding, TournamentOptions, TournamentRequest,
        TournamentSummary,
    },
};
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Row},
    online::{command::Command, lobby::Lobby},
    wording,
};

const RARE: [&str; 8] = [
    "pools",
    "advance",
    "final_first_to",
    "third_place",
    "rounds",
    "seeding",
    "no_show",
    "check_in",
];

pub struct TournamentForm {
    name: String,
    /// The person's last tournament, and whether to repeat it.
    last: Option<TournamentSummary>,
    repeats: bool,
    /// A word for none, and then those that the person may put it in.
    seasons: Vec<String>,
    season: usize,
    options: TournamentOptions,
    preset: Preset,
}

impl TournamentForm {
    pub fn new(session: &Session, lobby: &Lobby, season: Option<Name>) -> Self {
        let is_own = |it: &&SeasonSummary| {
            !it.is_closed
                && (session.is_host()
                    || session.name().is_some_and(|name| it.organisers.contains(name)))
        };
        let others = lobby
            .seasons()
            .filter(is_own)
            .map(|it| &it.name)
            .filter(|&it| Some(it) != season.as_ref());
        let seasons = season.iter().chain(others).map(Name::to_string);
        let own = lobby.tournaments.iter().filter(|(_, role)| role.is_organiser);
        let last = own.map(|(it, _)| it).rev().max_by_key(|it| it.created).cloned();
        let seasons: Vec<_> =
            [say!(value_word, word = "none")].into_iter().chain(seasons).collect();
        // A club that has a season puts the next week in it too.
        let usual = season.as_ref().or(last.as_ref().and_then(|it| it.season.as_ref()));
        let is_usual = |&at: &usize| usual.is_some_and(|it| **it == seasons[at]);
        Self {
            name: last.as_ref().map_or("cup".to_owned(), |it| following(&it.name)),
            season: (1..seasons.len()).find(is_usual).unwrap_or(0),
            last,
            repeats: false,
            seasons,
            options: TournamentOptions::default(),
            preset: Rules::default().nearest_preset(),
        }
    }
}

/// "Week 2" after "Week 1". A name with no number is used again.
fn following(name: &str) -> String {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let number = name[stem.len()..].parse::<u8>();
    number.map_or(name.to_owned(), |number| format!("{stem}{}", u32::from(number) + 1))
}

impl Form for TournamentForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        FormWords::new(say!(new_tournament), say!(create_tournament))
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        // A row that came with the pools would move the others from under the pointer.
        let unused = TournamentOptions { pools: 1, ..self.options }.unused();
        let repeats = self.repeats;
        let name = Control::Text { text: &mut self.name, placeholder: "" };
        let mut rows =
            vec![Row::new(FieldId::Name, say!(name), name).with_help(say!(tournament_name_help))];
        if let Some(last) = &self.last {
            let row = Row::new(
                FieldId::Named("like"),
                say!(same_as_last_time),
                Control::Slot(Slot::Flag(&mut self.repeats)),
            );
            rows.push(row.with_help(&say!(same_as_last_time_help, name = last.name)));
        }
        // One that is repeated keeps its season, unless another has been chosen.
        if self.seasons.len() > 1 && (!repeats || self.season > 0) {
            let pick = Control::Pick { options: &self.seasons, chosen: &mut self.season };
            rows.push(
                Row::new(FieldId::Named("season"), say!(season), pick).with_help(say!(season_help)),
            );
        }
        if !repeats {
            rows.push(Row::named("rules", Slot::Choice(&mut self.preset)));
            let options = Row::fields(&mut self.options).filter(|row| !unused.contains(&row.name));
            rows.extend(options.map(|row| row.rare_among(&RARE)));
        }
        rows
    }

    fn submit(&self) -> Result<Command, String> {
        let like = if self.repeats { self.last.as_ref().map(|it| it.name.clone()) } else { None };
        let season = (self.season > 0).then(|| Name::lossy(&self.seasons[self.season]));
        let setup = match like {
            Some(_) => RoomSetup::default(),
            None if season.is_none() && self.options.seeding == Seeding::Season => {
                return Err(say!(refusal_seeding_needs_season).to_owned());
            }
            None => RoomSetup {
                options: self.options.changes(),
                rules: Some(Rules::from(self.preset).changes()),
            },
        };
        let name = wording::typed_name(&self.name)?;
        Ok(Command::CreateTournament(TournamentRequest::Create {
            name,
            setup,
            season,
            like,
            wants_export: false,
        }))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_counts_on_unless_it_has_no_number_or_a_year() {
        let names = ["Week 9", "cup", "Cup 2027", "제3"].map(super::following);
        assert_eq!(names, ["Week 10", "cup", "Cup 2027", "제4"]);
    }
}
