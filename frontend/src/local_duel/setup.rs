//! Who plays a local duel, and by what; and the form that changes it.

use minoduel_shared::{
    bot::Level,
    engine::{Handicap, Preset, Rules},
    fields::{HasFields, Slot},
    protocol::{Name, RoomOptions},
    versus::{MatchSettings, Seat},
};
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Group, Row},
    settings::{BotSettings, ControlSet},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub names: [Name; 2],
    /// With none, a person has the second seat.
    pub bot: Option<Level>,
    pub settings: MatchSettings,
}

fn even_match(rules: Rules, first_to: u32) -> MatchSettings {
    MatchSettings { rules, handicaps: [Handicap::default(); 2], first_to }
}

fn bot_name(level: Level) -> Name {
    Name::lossy(&say!(bot_name, level))
}

impl Setup {
    pub fn against_bot(name: Name, bot: BotSettings) -> Self {
        let (level, settings) = (bot.level(), even_match(bot.rules(), bot.first_to));
        Self { names: [name, bot_name(level)], bot: Some(level), settings }
    }

    /// The first has the `name` that is in use on this device, if there is one.
    pub fn for_two(name: Option<Name>) -> Self {
        let [one, two] = [1, 2].map(|number| Name::lossy(&say!(player_number, number)));
        let one = name.filter(|it| *it != two).unwrap_or(one);
        let settings = even_match(Rules::default(), RoomOptions::default().first_to);
        Self { names: [one, two], bot: None, settings }
    }

    pub fn title(&self) -> &'static str {
        if self.bot.is_some() { say!(against_bot) } else { say!(two_players) }
    }

    /// The seats that no bot has.
    pub fn people(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::BOTH.into_iter().take(if self.bot.is_some() { 1 } else { 2 })
    }

    pub fn controls(&self, seat: Seat) -> ControlSet {
        if self.bot.is_some() { ControlSet::Own } else { ControlSet::Player(seat) }
    }
}

pub struct SetupForm {
    names: [String; 2],
    bot: Option<BotSettings>,
    preset: Preset,
    options: RoomOptions,
    settings: MatchSettings,
}

impl SetupForm {
    pub fn new(Setup { names, bot, settings }: &Setup) -> Self {
        let with_level = |level| {
            let mut bot = BotSettings::default();
            bot.set_level(level);
            bot
        };
        Self {
            names: names.each_ref().map(Name::to_string),
            bot: bot.map(with_level),
            preset: settings.rules.nearest_preset(),
            options: RoomOptions { first_to: settings.first_to, ..RoomOptions::default() },
            settings: *settings,
        }
    }
}

impl Form for SetupForm {
    type Command = Box<Setup>;

    fn words(&self) -> FormWords {
        FormWords::new(say!(rules_and_options), say!(apply))
    }

    /// A preset brings all its rules with it.
    fn changed(&mut self, id: FieldId) {
        if id == FieldId::Named("rules") {
            self.settings.rules = self.preset.into();
        }
        if let Some(bot) = self.bot {
            self.names[Seat::Two] = bot_name(bot.level()).to_string();
        }
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let (mut rows, mut handicaps) = (Vec::new(), Vec::new());
        let seats = Seat::BOTH.into_iter().zip(&mut self.names).zip(&mut self.settings.handicaps);
        for ((seat, name), handicap) in seats {
            let row = |(field, slot)| Row::handicap(FieldId::Side(seat, field), name, field, slot);
            handicaps.extend(handicap.slots().into_iter().map(row));
            if self.bot.is_none() {
                let label = say!(player_number, number = seat as usize + 1);
                let control = Control::Text { text: name, placeholder: "" };
                rows.push(Row::new(FieldId::Side(seat, "name"), &label, control));
            }
        }
        rows.extend(self.bot.as_mut().into_iter().flat_map(Row::bot_level));
        rows.push(Row::named("rules", Slot::Choice(&mut self.preset)));
        rows.extend(Row::fields(&mut self.options).filter(|row| row.name == "first_to"));
        rows.extend(handicaps);
        let rules = Row::fields(&mut self.settings.rules);
        rows.extend(rules.map(|row| Row { group: Group::Rules, ..row }));
        rows
    }

    fn submit(&self) -> Result<Box<Setup>, String> {
        let [one, two] = self.names.each_ref().map(|name| wording::typed_name(name));
        let (names, bot) = ([one?, two?], self.bot.map(BotSettings::level));
        // A replay tells its players apart by their names.
        if bot.is_none() && names[0].eq_ignore_ascii_case(&names[1]) {
            return Err(say!(names_must_differ).to_owned());
        }
        let settings = MatchSettings { first_to: self.options.first_to, ..self.settings };
        Ok(Box::new(Setup { names, bot, settings }))
    }
}
