//! What each dialog shows.

use minoduel_frontend::{
    form::{Control, Group},
    online::{Command, Form, Menu},
    replay::Timeline,
    view::{Text, Tone},
    wording,
};
use minoduel_shared::engine::VISIBLE_ROWS;

use super::{
    Dialog,
    fields::{self, Mistakes},
};
use crate::{
    app::{
        App,
        offers::{Action, Offers},
    },
    view::{Charts, DialogView, Field, Input, PlayerCharts, Section},
};

const GROUPS: [(Group, &str, &str); 3] = [
    (Group::Main, "", ""),
    (
        Group::Handicaps,
        "Handicaps",
        "How much of their attack each sends, and the garbage that they start a round with.",
    ),
    (Group::Rules, "All the rules", ""),
];

fn titled(title: &str, lines: impl IntoIterator<Item = Text>) -> DialogView {
    DialogView {
        title: title.to_owned(),
        lines: lines.into_iter().collect(),
        ..DialogView::default()
    }
}

/// A dialog that asks for one thing.
fn asking(view: DialogView, field: Field, verb: &str, offers: &mut Offers) -> DialogView {
    DialogView {
        sections: vec![Section { fields: vec![field], ..Section::default() }],
        buttons: vec![
            offers.primary("dialog", verb, Action::Submit),
            offers.button("dialog", "Cancel", Action::CloseDialog),
        ],
        ..view
    }
}

impl Dialog {
    pub fn link(title: &str, lines: Vec<String>, link: String) -> Self {
        let lines = lines.into_iter().map(|line| Text::new(line, Tone::Plain));
        Self::Info(Box::new(DialogView { link: Some(link), ..titled(title, lines) }))
    }

    pub fn charts(timeline: &Timeline) -> Self {
        let players = timeline.players.iter().map(|player| PlayerCharts {
            name: player.name.clone(),
            stats: timeline.stats(player).into(),
            heights: player.heights.clone(),
            attacks: player.attacks.clone(),
        });
        let charts = Charts {
            length: wording::clock(timeline.ticks),
            rounds: timeline
                .rounds
                .iter()
                .map(|&start| f64::from(start) / f64::from(timeline.ticks))
                .collect(),
            max_height: VISIBLE_ROWS,
            max_attack: timeline.max_attack(),
            players: players.collect(),
        };
        Self::Info(Box::new(DialogView { charts: Some(charts), ..titled("How it went", []) }))
    }
}

impl App {
    pub(in crate::app) fn dialog_view(&self, offers: &mut Offers) -> Option<DialogView> {
        let view = match self.dialog.as_ref()? {
            Dialog::Menu(Menu { title, lines, items }) => {
                let buttons = items.iter().map(|item| {
                    offers.button("menu", &item.label, Action::Online(item.command.clone()))
                });
                DialogView {
                    buttons: buttons.collect(),
                    ..titled(title, lines.iter().map(|line| Text::new(line, Tone::Plain)))
                }
            }
            Dialog::Question { title, text, yes: (yes, action), no, .. } => DialogView {
                buttons: vec![
                    offers.primary("dialog", no, Action::CloseDialog),
                    offers.button("dialog", yes, (**action).clone()),
                ],
                ..titled(title, [Text::new(text, Tone::Plain)])
            },
            Dialog::Name(typed, _) => {
                let view = titled(
                    "Your name",
                    [Text::new("Others see it, and your rating goes with it.", Tone::Dim)],
                );
                asking(
                    view,
                    Field::new("Name", "Name", typed, Input::Text { placeholder: "" }),
                    "Go on",
                    offers,
                )
            }
            Dialog::Prompt(prompt, typed) => {
                let (label, verb) = prompt.words();
                let input = if prompt.is_secret() {
                    Input::Password
                } else {
                    Input::Text { placeholder: "" }
                };
                let field = Field::new(label, label, typed, input);
                asking(
                    titled(prompt.title(), [prompt.text()]),
                    field,
                    &wording::capitalised(verb),
                    offers,
                )
            }
            Dialog::Practice(prompt, typed) => {
                let [title, label, help] = prompt.words();
                let field = Field::new(label, label, typed, Input::Text { placeholder: "" });
                asking(titled(title, [Text::new(help, Tone::Dim)]), field, "Done", offers)
            }
            Dialog::Form(form, mistakes) => form_view(&mut form.clone(), mistakes, offers),
            Dialog::Bot(command) => {
                let (title, verb) = match command {
                    Command::ChangeBot(..) => ("Change the bot", "Change it"),
                    Command::FillWithBots(_) => ("Fill the seats with bots", "Add them"),
                    _ => ("Add a bot", "Add it"),
                };
                asking(titled(title, []), fields::bot_level(self.settings.bot_level), verb, offers)
            }
            Dialog::Settings(dialog) => self.settings_view(dialog, offers),
            Dialog::Info(view) => DialogView {
                buttons: vec![offers.primary("dialog", "Close", Action::CloseDialog)],
                ..(**view).clone()
            },
        };
        let refusal =
            self.refusal.as_deref().map(|why| Text::new(wording::capitalised(why), Tone::Bad));
        Some(DialogView { message: refusal.or(view.message), ..view })
    }
}

fn form_view(form: &mut Form, mistakes: &Mistakes, offers: &mut Offers) -> DialogView {
    let mut view =
        titled(form.title(), (!form.is_editable()).then(|| Text::new(form.help(), Tone::Dim)));
    form.with_rows(|rows| {
        for (group, title, help) in GROUPS {
            let fields = rows.iter().filter(|row| row.group == group).filter_map(fields::field);
            let fields: Vec<_> = fields.map(|field| mistakes.show(field)).collect();
            if fields.is_empty() {
                continue;
            }
            view.sections.push(Section {
                title,
                is_folded: group == Group::Rules,
                help,
                fields,
                ..Section::default()
            });
        }
        let submit = rows
            .iter()
            .find(|row| matches!(&row.control, Control::Button(value) if value.is_empty()));
        view.buttons = match submit {
            Some(row) => vec![
                offers.primary("dialog", &row.label, Action::Submit),
                offers.button("dialog", "Cancel", Action::CloseDialog),
            ],
            None => vec![offers.primary("dialog", "Close", Action::CloseDialog)],
        };
    });
    view
}
