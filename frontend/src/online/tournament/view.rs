//! What a tournament's page shows. A front end draws each part that is not empty.

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::protocol::{CallPhase, Format, Name, Stage};

use super::TournamentPage;
use crate::{
    Context,
    online::{command::TournamentTab, room::RoomView},
    tournament::{self, BracketView, Listing, Table, details},
    view::{Hint, LiveDuelView, Text, Tone},
    warm_up::WarmUp,
    wording,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct TournamentView {
    pub title: String,
    pub details: String,
    /// How things stand for the person.
    pub prompt: Vec<Text>,
    pub tab: TournamentTab,
    #[cfg_attr(feature = "page", serde(skip))]
    pub tabs: Vec<(TournamentTab, &'static str)>,
    #[cfg_attr(feature = "page", serde(skip))]
    pub first_round: Option<usize>,
    pub champion: Option<Name>,
    pub live: Vec<LiveDuelView>,
    pub listings: Vec<Listing>,
    pub brackets: Vec<BracketView>,
    pub table: Option<Table>,
    /// What to type, or to open, to take part.
    #[cfg_attr(feature = "page", serde(skip))]
    pub way_in: Vec<String>,
    /// Whether it is only shown, and offers no way to play.
    pub is_tv: bool,
    pub is_signing_up: bool,
}

fn tabs(info: &TournamentInfo) -> Vec<(TournamentTab, &'static str)> {
    use TournamentTab::*;
    let rounds: &[_] = match info.options.format {
        _ if info.state.rounds.is_empty() => return vec![(Now, "Now"), (Standings, "Entrants")],
        Format::Single => &[(Bracket, "Bracket")],
        Format::Double if info.state.standings.len() < 3 => &[(Bracket, "Bracket")],
        Format::Double => &[(Bracket, "Winners"), (Losers, "Losers")],
        Format::RoundRobin | Format::Swiss => &[(Bracket, "Rounds")],
    };
    [&[(Now, "Now")], rounds, &[(Standings, "Standings")]].concat()
}

impl TournamentPage {
    pub fn next_tab(&self, session: &Session) -> TournamentTab {
        let tabs = session.tournament().map(tabs).unwrap_or_default();
        let mut later = tabs.into_iter().map(|(tab, _)| tab).skip_while(|&tab| tab != self.tab);
        later.nth(1).unwrap_or_default()
    }

    pub fn view(&self, session: &Session, cx: Context, way_in: Vec<String>) -> TournamentView {
        let (info, is_tv) = (session.tournament(), self.is_tv());
        let title = |room: &Name| {
            let call = info?.state.calls.iter().find(|call| call.room == *room)?;
            Some(info?.state.round_title(info?.numbered(call.number)?.0))
        };
        let live = self.live.iter().map(|duel| {
            let otherwise = if info.is_some() { "Just ended" } else { &duel.room };
            LiveDuelView::new(duel, title(&duel.room).unwrap_or(otherwise.to_owned()))
        });

        let Some(info) = info else {
            let table = Some(Table::of_wins(&self.wins));
            return TournamentView {
                title: "Tonight".to_owned(),
                live: live.collect(),
                table,
                way_in,
                is_tv,
                ..TournamentView::default()
            };
        };
        let (summary, tabs) = (&info.state.summary, tabs(info));
        let tab =
            Some(self.tab).filter(|tab| tabs.iter().any(|(it, _)| it == tab)).unwrap_or_default();
        let view = TournamentView {
            title: summary.name.to_string(),
            details: wording::capitalised(&details(summary)),
            prompt: self.prompt(session, cx, info),
            tab,
            tabs,
            first_round: self.first_round,
            is_tv,
            is_signing_up: summary.state == Stage::SignUp,
            ..TournamentView::default()
        };
        match tab {
            TournamentTab::Now => {
                let brackets = tournament::overview(info, cx.now);
                TournamentView {
                    champion: summary.champion.clone(),
                    live: if summary.state.is_over() { Vec::new() } else { live.collect() },
                    listings: tournament::listings(info, cx.now),
                    table: brackets.is_empty().then(|| tournament::standings(info)),
                    brackets,
                    way_in: if view.is_signing_up || (is_tv && !summary.state.is_over()) {
                        way_in
                    } else {
                        Vec::new()
                    },
                    ..view
                }
            }
            TournamentTab::Standings => {
                TournamentView { table: Some(tournament::standings(info)), ..view }
            }
            side => TournamentView {
                brackets: vec![tournament::bracket(info, cx.now, side == TournamentTab::Losers)],
                ..view
            },
        }
    }

    fn prompt(&self, session: &Session, cx: Context, info: &TournamentInfo) -> Vec<Text> {
        let summary = &info.state.summary;
        let mut lines = Vec::from_iter(match summary.state {
            Stage::SignUp => Some(Text::new(
                format!("{}. Organiser: {}", tournament::terms(info,), summary.organiser),
                Tone::Dim,
            )),
            Stage::Paused => Some(Text::highlighted("Paused by the organiser", Tone::Warning)),
            _ => tournament::progress(info).map(|line| Text::new(line, Tone::Plain)),
        });
        if !self.is_tv() {
            lines.extend(tournament::prompt(info, cx.now));
            lines.extend(self.organisers_questions(session));
        }
        lines
    }

    pub fn organisers_questions(&self, session: &Session) -> Option<Text> {
        let info = self.attended(session)?;
        let mut questions = tournament::questions(info);
        if !questions.is_empty() && info.state.calls.iter().any(|it| it.phase == CallPhase::Missed)
        {
            questions.push("Two who stay away both forfeit, unless you decide".to_owned());
        }
        (!questions.is_empty()).then(|| Text::new(questions.join(". "), Tone::Warning))
    }

    /// How things stand for an entrant who is somewhere else than at their match. For a TV, what it shows.
    pub fn reminder(&self, session: &Session, cx: Context) -> Option<Text> {
        if self.is_tv() {
            return Some(Text::new(
                tournament::title_of(session.tournament()?, &session.room()?.name)?,
                Tone::Accent,
            ));
        }
        let info = session.tournament().filter(|it| !it.state.summary.state.is_over())?;
        let is_called = session.way_to_match().is_some();
        let is_seated =
            session.room().is_some_and(|room| room.is_booked() && room.my_seat().is_some());
        if is_called || !(is_seated || session.own_match().is_some()) {
            tournament::prompt(info, cx.now)
        } else {
            None
        }
    }

    /// A board to warm up on, with the tournament in the place of a room.
    pub fn warm_up_view(
        &self,
        session: &Session,
        cx: Context,
        warm_up: &WarmUp,
    ) -> Option<RoomView> {
        let info = session.tournament()?;
        let listed = tournament::listings(info, cx.now).into_iter().flat_map(|it| {
            [Text::new(it.title, Tone::Accent)].into_iter().chain(it.lines.into_iter().take(4))
        });
        Some(RoomView {
            title: info.name().to_string(),
            names_server: true,
            invitation: Vec::new(),
            occupancy: None,
            seats: Vec::new(),
            queue: Vec::new(),
            facts: [Text::new(tournament::terms(info), Tone::Plain)]
                .into_iter()
                .chain(listed)
                .collect(),
            unrated: None,
            prompt: tournament::prompt(info, cx.now)
                .unwrap_or(Text::new("You are not in it", Tone::Dim)),
            hints: vec![Hint::new("Tab", "tournament"), Hint::new("Esc", "menu")],
            means_to_play: info.role.entrant.is_some(),
            warm_up: warm_up.view().with_hints(cx.input.keymap),
        })
    }
}
