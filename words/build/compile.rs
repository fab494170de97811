//! Turns Fluent text into encoded messages, and holds a translation against the English.

use std::collections::BTreeSet;

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, Variant, VariantKey},
    parser,
};
use intl_pluralrules::{PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use crate::encoding::{CASE_END, CONDITION_END, LISTED_NUMBERS, VARIABLE};

/// The page never shows these, so their messages come last and are left out of its file.
pub const TERMINAL_FILES: [&str; 6] =
    ["commands.ftl", "help.ftl", "hosting.ftl", "terminal.ftl", "tools.ftl", "usage.ftl"];

const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Debug, Default)]
pub struct Message {
    pub id: String,
    pub variables: BTreeSet<String>,
    /// Of its variants, apart from numbers and plural forms.
    keys: BTreeSet<String>,
    cases: Vec<Case>,
}

#[derive(Clone, Debug, Default)]
struct Case {
    /// Each is a variable, and the values that it accepts.
    conditions: Vec<(String, Vec<String>)>,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Variable(String),
}

/// The messages of one file.
pub fn parse(language: &str, source: &str) -> Result<Vec<Message>, String> {
    let language: LanguageIdentifier =
        language.parse().map_err(|_| format!("`{language}` is not a language code"))?;
    // Editors on Windows put a byte order mark in front.
    let source = source.trim_start_matches('\u{feff}');
    let resource = parser::parse(source).map_err(|(_, errors)| {
        let line = 1 + source.bytes().take(errors[0].pos.start).filter(|&it| it == b'\n').count();
        format!("line {line}: {}", errors[0])
    })?;
    let mut messages = Vec::new();
    for entry in resource.body {
        let Entry::Message(entry) = entry else { continue };
        let mut message = Message { id: entry.id.name.to_owned(), ..Message::default() };
        let cases = match entry.value {
            Some(pattern) if entry.attributes.is_empty() => message.expand(&language, &pattern),
            _ => Err("a message takes a text, and no attributes".to_owned()),
        };
        message.cases = cases.map_err(|why| format!("`{}`: {why}", message.id))?;
        messages.push(message);
    }
    Ok(messages)
}

/// Puts a translation's messages in the order of the English ones, if they agree.
pub fn align(english: &[Message], mut own: Vec<Message>) -> Result<Vec<Message>, String> {
    let mut aligned = Vec::new();
    for Message { id, variables, keys, .. } in english {
        let place = own.iter().position(|it| it.id == *id).ok_or(format!("`{id}` is missing"))?;
        let message = own.remove(place);
        if message.variables != *variables {
            return Err(format!("`{id}` must use the variables {variables:?}"));
        }
        if let Some(key) = message.keys.symmetric_difference(keys).next() {
            return Err(format!("`{id}` differs from the English in the variant [{key}]"));
        }
        aligned.push(message);
    }
    match own.first() {
        Some(spare) => Err(format!("`{}` is there twice, or is not in the English", spare.id)),
        None => Ok(aligned),
    }
}

impl Message {
    pub fn encoded(&self) -> String {
        let digit = |name: &String| self.variables.iter().take_while(|it| *it != name).count();
        let case = |Case { conditions, pieces }: &Case| {
            let conditions = conditions.iter().map(|(name, values)| {
                format!("{}{}{CONDITION_END}", digit(name), values.join(" "))
            });
            let pieces = pieces.iter().map(|piece| match piece {
                Piece::Text(text) => text.clone(),
                Piece::Variable(name) => format!("{VARIABLE}{}", digit(name)),
            });
            conditions.chain(pieces).collect::<String>()
        };
        self.cases.iter().map(case).collect::<Vec<_>>().join(&CASE_END.to_string())
    }

    /// A case for each way through the pattern's variants.
    fn expand(
        &mut self,
        language: &LanguageIdentifier,
        pattern: &Pattern<&str>,
    ) -> Result<Vec<Case>, String> {
        let mut cases = vec![Case::default()];
        for element in &pattern.elements {
            let endings = match element {
                PatternElement::TextElement { value } => only(Piece::Text((*value).to_owned())),
                PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                    match inline {
                        InlineExpression::StringLiteral { value } => {
                            only(Piece::Text((*value).to_owned()))
                        }
                        other => only(Piece::Variable(self.variable(other)?)),
                    }
                }
                PatternElement::Placeable {
                    expression: Expression::Select { selector, variants },
                } => self.select(language, selector, variants)?,
            };
            let joined = |start: &Case, end: &Case| Case {
                conditions: [&start.conditions[..], &end.conditions].concat(),
                pieces: [&start.pieces[..], &end.pieces].concat(),
            };
            cases = cases
                .iter()
                .flat_map(|start| endings.iter().map(|end| joined(start, end)))
                .collect();
        }
        Ok(cases)
    }

    fn variable(&mut self, expression: &InlineExpression<&str>) -> Result<String, String> {
        let InlineExpression::VariableReference { id } = expression else {
            return Err("braces take a $variable, a \"text\" or a choice of variants".to_owned());
        };
        self.variables.insert(id.name.to_owned());
        Ok(id.name.to_owned())
    }

    fn select(
        &mut self,
        language: &LanguageIdentifier,
        selector: &InlineExpression<&str>,
        variants: &[Variant<&str>],
    ) -> Result<Vec<Case>, String> {
        let (name, rule) = match selector {
            InlineExpression::FunctionReference { id, arguments }
                if let ("NUMBER", [number], [option]) =
                    (id.name, &arguments.positional[..], &arguments.named[..])
                    && option.value == (InlineExpression::StringLiteral { value: "ordinal" }) =>
            {
                (self.variable(number)?, PluralRuleType::ORDINAL)
            }
            other => (self.variable(other)?, PluralRuleType::CARDINAL),
        };
        let mut variants: Vec<_> = variants.iter().collect();
        variants.sort_by_key(|variant| variant.default);
        let mut cases = Vec::new();
        for Variant { key, value, default } in variants {
            let accepted = match *key {
                _ if *default => None,
                VariantKey::Identifier { name } if PLURAL_FORMS.contains(&name) => {
                    Some(numbers_of_form(language, rule, name)?)
                }
                VariantKey::Identifier { name } => {
                    self.keys.insert(name.to_owned());
                    Some(vec![name.to_owned()])
                }
                VariantKey::NumberLiteral { value } => Some(vec![value.to_owned()]),
            };
            for mut case in self.expand(language, value)? {
                case.conditions.extend(accepted.clone().map(|values| (name.clone(), values)));
                cases.push(case);
            }
        }
        Ok(cases)
    }
}

fn only(piece: Piece) -> Vec<Case> {
    vec![Case { conditions: Vec::new(), pieces: vec![piece] }]
}

fn numbers_of_form(
    language: &LanguageIdentifier,
    rule: PluralRuleType,
    form: &str,
) -> Result<Vec<String>, String> {
    let without_region = LanguageIdentifier::from_parts(language.language, None, None, &[]);
    let rules = PluralRules::create(without_region, rule)?;
    let has_form = |&number: &u64| {
        rules.select(number).is_ok_and(|it| format!("{it:?}").to_lowercase() == form)
    };
    Ok((0..LISTED_NUMBERS).filter(has_form).map(|number| number.to_string()).collect())
}
