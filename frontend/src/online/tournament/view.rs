//! What a tournament's page shows. A front end draws each part that is not empty.

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::protocol::{CallPhase, Format, Name, Part, Stage};
use minoduel_words::say;

use super::TournamentPage;
use crate::{
    Context,
    online::{
        command::{MenuItem, TournamentTab},
        room::RoomView,
        server_kind::WayIn,
    },
    tournament::{self, BracketView, Listing, Side, Table},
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
    /// The standings, or each pool.
    pub tables: Vec<Table>,
    pub way_in: Option<WayIn>,
    /// What the person most likely wants to do next.
    #[cfg_attr(feature = "page", serde(skip))]
    pub main: Option<MenuItem>,
}

fn tabs(info: &TournamentInfo) -> Vec<(TournamentTab, &'static str)> {
    use TournamentTab::*;
    let rounds: &[_] = match info.options.format {
        _ if info.state.rounds.is_empty() => {
            return vec![(Now, say!(tab_now)), (Standings, say!(entrants))];
        }
        _ if info.state.is_in_pools() => {
            return vec![
                (Now, say!(tab_now)),
                (Pools, say!(tab_pools)),
                (Rounds, say!(tab_rounds)),
            ];
        }
        Format::Single => &[(Bracket, say!(tab_bracket))],
        Format::Double if info.state.rounds_of(|part| part == Part::Losers).is_empty() => {
            &[(Bracket, say!(tab_bracket))]
        }
        Format::Double => &[(Bracket, say!(tab_winners)), (Losers, say!(tab_losers))],
        Format::RoundRobin | Format::Swiss => &[(Bracket, say!(tab_rounds))],
    };
    let pools = (!info.state.pools.is_empty()).then(|| (Pools, say!(tab_pools)));
    [&[(Now, say!(tab_now))], pools.as_slice(), rounds, &[(Standings, say!(standings))]].concat()
}

impl TournamentPage {
    pub fn next_tab(&self, session: &Session) -> TournamentTab {
        let tabs = session.tournament().map(tabs).unwrap_or_default();
        let mut later = tabs.into_iter().map(|(tab, _)| tab).skip_while(|&tab| tab != self.tab);
        later.nth(1).unwrap_or_default()
    }

    pub fn view(
        &self,
        session: &Session,
        cx: Context,
        way_in: Option<WayIn>,
    ) -> Option<TournamentView> {
        let info = session.tournament()?;
        let live = self.live.iter().map(|duel| tournament::live_duel(Some(info), duel));
        let (summary, tabs) = (&info.state.summary, tabs(info));
        let tab =
            Some(self.tab).filter(|tab| tabs.iter().any(|(it, _)| it == tab)).unwrap_or_default();
        let view = TournamentView {
            title: summary.name.to_string(),
            details: wording::capitalised(&summary.details()),
            prompt: self.prompt(session, cx, info),
            tab,
            tabs,
            first_round: self.first_round,
            ..TournamentView::default()
        };
        Some(match tab {
            TournamentTab::Now => {
                let brackets = tournament::overview(info, cx.now);
                TournamentView {
                    champion: summary.champion.clone(),
                    live: if summary.state.is_over() { Vec::new() } else { live.collect() },
                    listings: tournament::listings(info, cx.now),
                    tables: if brackets.is_empty() { tournament::tables(info) } else { Vec::new() },
                    brackets,
                    way_in: if summary.state == Stage::SignUp { way_in } else { None },
                    ..view
                }
            }
            TournamentTab::Standings => {
                TournamentView { tables: vec![tournament::standings(info)], ..view }
            }
            TournamentTab::Pools => {
                let prompt = [view.prompt, vec![Text::new(say!(order_pools), Tone::Dim)]].concat();
                TournamentView { tables: tournament::pools(info), prompt, ..view }
            }
            tab => {
                let side = match tab {
                    TournamentTab::Rounds => Side::Pools,
                    TournamentTab::Losers => Side::Losers,
                    _ => Side::Main,
                };
                TournamentView { brackets: vec![tournament::bracket(info, cx.now, side)], ..view }
            }
        })
    }

    fn prompt(&self, session: &Session, cx: Context, info: &TournamentInfo) -> Vec<Text> {
        let summary = &info.state.summary;
        let mut lines = Vec::from_iter(match summary.state {
            Stage::SignUp => Some(Text::new(tournament::terms_and_organisers(info), Tone::Dim)),
            Stage::Paused => Some(Text::highlighted(say!(paused_by_organiser), Tone::Warning)),
            _ => tournament::progress(info).map(|line| Text::new(line, Tone::Plain)),
        });
        let last = tournament::last_own_match(info).map(|it| tournament::match_line(info, it));
        lines.extend(last.map(|result| Text::new(say!(your_last_match, result), Tone::Plain)));
        if info.role.is_organiser && summary.state == Stage::SignUp && !info.role.must_check_in {
            let (count, all) = (
                info.state.standings.iter().filter(|it| !it.must_check_in).count(),
                info.state.standings.len(),
            );
            let advice = if info.options.check_in && all > 0 {
                &say!(check_in_progress, count, all)
            } else if info.role.entrant.is_some() {
                say!(organiser_is_in)
            } else {
                say!(organiser_advice)
            };
            lines.push(Text::new(advice, Tone::Strong));
        } else {
            lines.extend(tournament::prompt(info, cx.now));
        }
        lines.extend(self.organisers_questions(session));
        lines
    }

    pub fn organisers_questions(&self, session: &Session) -> Option<Text> {
        let info = self.attended(session)?;
        let mut questions = tournament::questions(info);
        if !questions.is_empty() && info.state.calls.iter().any(|it| it.phase == CallPhase::Missed)
        {
            questions.push(say!(both_absent_help).to_owned());
        }
        (!questions.is_empty()).then(|| Text::new(questions.join(" "), Tone::Warning))
    }

    /// How things stand for an entrant who is somewhere else than at their match.
    pub fn reminder(&self, session: &Session, cx: Context) -> Option<Text> {
        let info = self.attended(session).filter(|it| !it.state.summary.state.is_over())?;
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
                .unwrap_or(Text::new(say!(you_are_not_in), Tone::Dim)),
            hints: vec![Hint::new("Tab", say!(hint_tournament)), Hint::new("Esc", say!(hint_menu))],
            means_to_play: info.role.entrant.is_some(),
            warm_up: warm_up.view().with_hints(cx.input.keymap),
        })
    }
}
