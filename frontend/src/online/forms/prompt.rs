//! A prompt with what has been typed, and the command that this gives.

use minoduel_session::name_code::NameCodeError;
use minoduel_shared::protocol::{
    HostAction, JoinRequest, OrganiserAction, SeasonAction, SeasonRequest, TextError,
    TournamentOptions,
};
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Row},
    online::{
        command::{Command, Menu},
        prompt::Prompt,
    },
    roster, wording,
};

/// Of a roster, for the organiser to check.
const MAX_NAMES_SHOWN: usize = 40;

/// Shows the names that have been read from a roster, and asks before it adds them.
pub fn roster_command(text: &str) -> Result<Command, String> {
    let names = roster::parse(text)?;
    let more =
        names.len().checked_sub(MAX_NAMES_SHOWN + 1).map(|more| say!(and_more, more = more + 1));
    let shown =
        wording::list(names.iter().take(MAX_NAMES_SHOWN).map(ToString::to_string).chain(more));
    let title = say!(roster_question, count = names.len());
    Ok(Menu::question(
        title,
        Some(&shown),
        say!(add),
        Command::Organise(OrganiserAction::AddAll(names), None),
    ))
}

pub struct PromptForm {
    prompt: Prompt,
    text: String,
}

impl PromptForm {
    pub fn new(prompt: Prompt) -> Self {
        Self { text: prompt.initial_text(), prompt }
    }
}

impl Form for PromptForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        let verb = self.prompt.words().1;
        FormWords { help: Some(self.prompt.text()), ..FormWords::new(self.prompt.title(), verb) }
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let text = &mut self.text;
        let control = if self.prompt.is_secret() {
            Control::Secret(text)
        } else if self.prompt == Prompt::Roster {
            Control::Lines(text)
        } else {
            Control::Text { text, placeholder: "" }
        };
        vec![Row::new(FieldId::Answer, self.prompt.words().0, control)]
    }

    fn submit(&self) -> Result<Command, String> {
        let text = self.text.trim();
        let name = || wording::typed_name(text);
        let line = || text.parse().map_err(|why: TextError| why.to_string());
        let for_season = |season: &_, action| {
            Command::Season(SeasonRequest::Organise(Some(Clone::clone(season)), action))
        };
        Ok(match &self.prompt {
            Prompt::Roster => roster_command(&self.text)?,
            Prompt::CoOrganiser(None) => {
                Command::Organise(OrganiserAction::AddOrganiser(name()?), None)
            }
            Prompt::CoOrganiser(Some(season)) => {
                for_season(season, SeasonAction::AddOrganiser(name()?))
            }
            Prompt::SeasonTournament(season) => {
                for_season(season, SeasonAction::AddTournament(name()?))
            }
            Prompt::FindPlayer => Command::ShowProfile(name()?),
            Prompt::RoomPassword(request) => {
                Command::Enter(JoinRequest { password: text.parse().ok(), ..(**request).clone() })
            }
            Prompt::ServerPassword { .. } => Command::GivePassword(line()?),
            Prompt::Announcement => Command::Host(HostAction::Announce(line()?)),
            Prompt::Entrant => Command::Organise(OrganiserAction::Add(name()?), None),
            Prompt::Organiser => Command::Organise(OrganiserAction::HandOver(name()?), None),
            Prompt::GivePlace(from) => Command::Organise(
                OrganiserAction::GivePlace { from: from.clone(), to: name()? },
                None,
            ),
            Prompt::NoShowTime(_) => {
                let seconds = TournamentOptions::parse_no_show(&wording::typed(text))?;
                Command::Organise(OrganiserAction::SetNoShowTime(seconds), None)
            }
            Prompt::Rename => Command::Rename(name()?),
            Prompt::SwitchPlayer => Command::SwitchPlayer(name()?),
            Prompt::Code(_) => {
                Command::EnterCode(text.parse().map_err(|why: NameCodeError| why.to_string())?)
            }
            Prompt::Recover => Command::Host(HostAction::Recover(name()?)),
        })
    }
}
