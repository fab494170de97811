//! A server's leaderboard and its match history.

use minoduel_frontend::{
    input::Key,
    online::{Command, Intent, OnlineView, RecordsRow, RecordsTab, RecordsView},
};

use crate::{
    date::local_date,
    ui::{
        canvas::Canvas,
        widgets::{list::Cursor, page},
    },
};

#[derive(Default)]
pub struct RecordsList(Cursor);

fn row(row: &RecordsRow) -> (String, String) {
    let ended = row.ended.map(|ended| local_date(ended, "%F %H:%M"));
    let rank = row.rank.map(|rank| format!("{rank:>3}. ")).unwrap_or_default();
    let rating = row.rating.map(|it| format!("   {:>4} +/-{:<3}", it.value, it.deviation));
    let details: Vec<_> = row.details.iter().cloned().chain(ended).collect();
    (rank + &row.label, details.join(", ") + &rating.unwrap_or_default())
}

impl RecordsList {
    pub fn update(&mut self, key: Key, records: &RecordsView) -> Option<Command> {
        let count = records.rows.len();
        match key {
            Key::Enter => {
                let row = self.0.pick(&records.rows)?;
                let open = row
                    .tournament
                    .clone()
                    .map(|name| Command::OpenTournament(Some(name), Intent::Look));
                open.or(row.id.map(Command::WatchFromHistory))
            }
            _ => self
                .0
                .update(key, count)
                .then(|| Command::ScrollRecords(records.tab, self.0.index(count))),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &OnlineView, records: &RecordsView) {
        let hints = [
            ("↑↓", "choose"),
            ("Esc", "back"),
            ("Enter", if records.tab == RecordsTab::History { "replay" } else { "open" }),
        ];
        let hints = &hints[..if records.tab == RecordsTab::Leaderboard { 2 } else { 3 }];
        let mut body = page::frame(canvas, records.title, &view.server, hints);
        let (theme, foot) = (body.theme, body.height - 2);
        self.0.draw(
            &mut body.part(0, 0, body.width, foot),
            &records.rows.iter().map(row).collect::<Vec<_>>(),
        );
        if let Some(empty) = records.empty {
            body.centred_paragraph(foot / 3, empty, theme.dim);
        }
        if let Some(status) = &view.status {
            body.paragraph(foot, &status.text, theme.style(status));
        }
    }
}
