//! What the app shows. Lists, menus and forms are generic: a front end draws any of them the same way.

mod button;
mod charts;
mod dialog;
mod field;
mod graph;
mod list;

pub use self::{
    button::Button,
    charts::{Charts, PlayerCharts},
    dialog::{DialogView, Layout, Section, TrialBoard},
    field::{Field, Input},
    graph::Graph,
    list::{ListRow, ListView},
};
use crate::{
    local_duel::DuelView, online::OnlineView, practice::PracticeView, replay::ReplayView,
    solo::SoloView,
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub screen: ScreenView,
    /// It is over the screen, and has the keys.
    pub dialog: Option<DialogView>,
    pub notice: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScreenView {
    List(Box<ListView>),
    Server(OnlineView),
    /// With the row of its menu that Enter chooses.
    Solo(Box<SoloView>, usize),
    Duel(Box<DuelView>),
    Practice(Box<PracticeView>),
    /// There is only this to say, until something has come.
    Waiting(&'static str),
    Replay(Box<ReplayView>),
}
