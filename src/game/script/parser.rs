//! From tokens to the blocks that bear on the campaign.

use std::rc::Rc;

use super::lexer::{Lexer, Token};
use super::schema::{self, Others, Schema, Type};
use super::{Block, Body, Field, Script, Value, number};
use crate::error::{Error, Result, Warning};
use crate::game::Feature;
use crate::game::edition::Edition;
use crate::game::warnings::{Gravity, Warnings, short};
use crate::input::nearest;

/// What one script holds.
#[derive(Debug, Default)]
pub struct Parsed {
    pub blocks: Vec<Block>,
    /// How many blocks were of other kinds.
    pub skipped: usize,
    /// What its `version` statement says.
    pub version: Option<String>,
}

pub fn parse(script: &Rc<Script>, edition: &Edition, warnings: &mut Warnings) -> Result<Parsed> {
    if matches!(script.bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..]) {
        return Err(Error::input("is saved as UTF-16, which the game cannot read")
            .at(&script.shown)
            .help("save it as UTF-8"));
    }
    let mut parser = Parser { script, edition, lexer: Lexer::new(script, edition), warnings };
    let mut parsed = Parsed::default();
    while let Some(token) = parser.lexer.next()? {
        parser.statement(&token, &mut parsed)?;
    }
    Ok(parsed)
}

struct Parser<'a> {
    script: &'a Rc<Script>,
    edition: &'a Edition,
    lexer: Lexer<'a>,
    warnings: &'a mut Warnings,
}

impl Parser<'_> {
    fn statement(&mut self, first: &Token, parsed: &mut Parsed) -> Result<()> {
        match first.sign {
            Some(b'{' | b'(') => return self.skip_group(first),
            Some(_) => {
                self.warn(Gravity::Stray, first, "stands outside any block", "check the braces above it");
                return Ok(());
            }
            None => {}
        }
        let kind = self.script.text(&first.span);
        let id = self.take_if(None)?.map(|id| self.script.text(&id.span));
        match (schema::of_kind(&kind), id, self.take_if(Some(b'{'))?) {
            (Some(schema), Some(id), Some(open)) => {
                let body = self.body(schema, &open)?;
                parsed.blocks.push(Block {
                    script: self.script.clone(),
                    start: first.span.start,
                    kind,
                    id,
                    body,
                });
            }
            (Some(_), ..) => {
                let error = self
                    .script
                    .error(format!("this `{kind}` needs an id and then a body"), first.span.clone());
                return Err(
                    error.help(format!("write `{kind} NAME {{ ... }}`, or look for a `}}` too many above"))
                );
            }
            (None, _, Some(open)) => {
                self.skip_group(&open)?;
                parsed.skipped += 1;
            }
            (None, id, None) if kind == "version" => parsed.version = id,
            (None, Some(id), None) if schema::of_kind(&id).is_some() => {
                self.warn(
                    Gravity::Block,
                    first,
                    &format!("takes `{id}` for its id, which hides that block"),
                    "remove it, or put // before it",
                );
            }
            (None, ..) => {}
        }
        Ok(())
    }

    /// The next token, if it is that sign, or with `None` a word.
    fn take_if(&mut self, sign: Option<u8>) -> Result<Option<Token>> {
        if self.lexer.peek()?.is_some_and(|token| token.sign == sign) { self.lexer.next() } else { Ok(None) }
    }

    /// The next token of the body or list that `open` began.
    fn next_within(&mut self, open: &Token) -> Result<Token> {
        self.lexer.next()?.ok_or_else(|| self.unclosed(open))
    }

    fn unclosed(&self, open: &Token) -> Error {
        let (what, close) = if open.sign == Some(b'(') { ("list", ')') } else { ("body", '}') };
        let error = self.script.error(format!("this {what} is never closed"), open.span.clone());
        error.help(format!("add the missing `{close}`"))
    }

    /// Passes over the body or list that `open` begins. Any other token stands alone.
    fn skip_group(&mut self, open: &Token) -> Result<()> {
        let Some(close) = closing_sign(open) else { return Ok(()) };
        let mut depth = 1usize;
        while depth > 0 {
            match self.next_within(open)?.sign {
                sign if sign == open.sign => depth += 1,
                Some(sign) if sign == close => depth -= 1,
                Some(b'}') => return Err(self.unclosed(open)),
                _ => {}
            }
        }
        Ok(())
    }

    fn body(&mut self, schema: &Schema, open: &Token) -> Result<Body> {
        let mut fields = Vec::new();
        loop {
            let token = self.next_within(open)?;
            if token.sign == Some(b'}') {
                return Ok(Body { span: open.span.start..token.span.end, fields });
            }
            let key = self.script.text(&token.span);
            let is_group = |field: &&Field| field.key == "teaminterest";
            let room = self.edition.limits.groups_in_a_team;
            if key == "teaminterest" && fields.iter().filter(is_group).count() == room {
                let fault = format!("comes after {room} others, so the game ignores the rest of this block");
                self.warn(Gravity::Block, &token, &fault, "put the further groups in a second `alienteam`");
                self.skip_group(open)?;
                return Ok(Body { span: open.span.start..self.lexer.position(), fields });
            }
            let kind = match (self.type_of(&key, schema), schema.others) {
                (Some(kind), _) => kind,
                (None, Others::Keys(kind)) if token.sign.is_none() => kind,
                (None, Others::Names) if token.sign.is_none() => {
                    let key_start = token.span.start;
                    fields.push(Field { key, key_start, span: token.span, value: Value::Bool(true) });
                    continue;
                }
                (None, Others::Loose) => {
                    self.skip_group(&token)?;
                    continue;
                }
                (None, _) => {
                    self.skip_unknown(&key, &token, schema)?;
                    continue;
                }
            };
            let first = self.next_within(open)?;
            if let Some(value) = self.value(kind, &key, &first)? {
                let span = first.span.start..self.lexer.position();
                fields.push(Field { key, key_start: token.span.start, span, value });
            }
        }
    }

    /// None for a key that this version does not know.
    fn type_of(&self, key: &str, schema: &Schema) -> Option<Type> {
        match schema.type_of(key).filter(|_| schema.feature_of(key).is_none_or(|it| self.edition.has(it)))? {
            Type::Numbers(2) if key == "date" && self.edition.has(Feature::MissionTypes) => {
                Some(Type::Numbers(3))
            }
            kind => Some(kind),
        }
    }

    /// A list or body goes whole with its key, since the programs that know the key read it so.
    fn skip_unknown(&mut self, key: &str, token: &Token, schema: &Schema) -> Result<()> {
        let (script, version) = (self.script, self.edition.version);
        let advice = || match nearest(key, schema.keys().map(|(name, _)| name)) {
            Some(meant) if meant == key => format!("this game, of version {version}, ignores it"),
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "if your version of the game has this key, its effect is not simulated".into(),
        };
        if matches!(schema.others, Others::Fatal) {
            let message = format!("the game stops on the unknown key `{}`", short(key));
            return Err(script.error(message, token.span.clone()).help(advice()));
        }
        let value = self.lexer.peek()?.filter(|value| token.sign.is_none() && value.sign != Some(b'}'));
        let next_key =
            value.as_ref().map(|it| script.text(&it.span)).filter(|it| self.type_of(it, schema).is_some());
        let hidden = next_key.as_ref().filter(|_| !matches!(schema.others, Others::Lone));
        let gravity = match hidden.is_some() || schema.type_of(key).is_some() {
            true => Gravity::Value,
            false => Gravity::Stray,
        };
        self.warnings.add(gravity, key, || {
            let harm =
                hidden.map(|hidden| format!(", with which the game skips `{hidden}`")).unwrap_or_default();
            Warning::new(
                format!("{}: unknown key `{}`{harm}", script.place(token.span.start), short(key)),
                advice(),
            )
        });
        match value {
            Some(value) if next_key.is_none() || hidden.is_some() => {
                self.lexer.next().and_then(|_| self.skip_group(&value))
            }
            _ => self.skip_group(token),
        }
    }

    fn value(&mut self, kind: Type, key: &str, token: &Token) -> Result<Option<Value>> {
        let text = self.script.text(&token.span);
        let value = match (kind, token.sign) {
            (Type::Unused, None | Some(b'{' | b'(')) => return self.skip_group(token).map(|()| None),
            (Type::Body(schema), Some(b'{')) => Some(Value::Body(self.body(schema, token)?)),
            (Type::List, Some(b'{' | b'(')) => Some(Value::List(self.list(token)?)),
            (Type::Words(_), Some(b'{' | b'(')) => Some(Value::List(self.words(token)?)),
            (Type::Words(count @ 1..), None) => {
                let rest =
                    (1..count).map(|_| Ok(self.take_if(None)?.map(|word| self.script.text(&word.span))));
                std::iter::once(Ok(Some(text))).chain(rest).collect::<Result<Option<_>>>()?.map(Value::List)
            }
            (Type::Int, None) => {
                number::int(&text).map(|(value, rest)| self.number(value.into(), rest, token))
            }
            (Type::Float, None) => number::float(&text).map(|(value, rest)| self.number(value, rest, token)),
            (Type::Bool, None) if text == "true" || text.starts_with('1') => Some(Value::Bool(true)),
            (Type::Bool, None) if text == "false" || text.starts_with('0') => Some(Value::Bool(false)),
            (Type::Numbers(least), None) => {
                let numbers: Vec<f64> =
                    text.split_whitespace().map_while(|part| Some(number::float(part)?.0)).collect();
                (numbers.len() >= least).then_some(Value::Numbers(numbers))
            }
            (Type::Text, None) => Some(Value::Text(text)),
            _ => None,
        };
        let wrong = || {
            let (wanted, example) = described(kind);
            let error = self.script.error(format!("`{}` needs {wanted}", short(key)), token.span.clone());
            error.help(format!("write it like `{} {example}`", short(key)))
        };
        value.map(Some).ok_or_else(wrong)
    }

    /// Warns where the game reads less of a number than its author wrote.
    fn number(&mut self, value: f64, lost: &str, token: &Token) -> Value {
        let next_to_it = self.script.bytes.get(token.span.end..token.span.end + 2);
        let has_decimal_comma = matches!(next_to_it, Some([b',', b'0'..=b'9']));
        if has_decimal_comma || lost.contains(|c| matches!(c, '1'..='9')) {
            let advice = "write decimals with a point, whole numbers with none, and no leading zero";
            self.warn(Gravity::Value, token, &format!("is read as {value}, here and in the game"), advice);
        }
        Value::Number(value)
    }

    fn list(&mut self, open: &Token) -> Result<Vec<String>> {
        let mut items = Vec::new();
        loop {
            let token = self.next_within(open)?;
            match token.sign {
                None => items.push(self.script.text(&token.span)),
                Some(b',') => self.warn(
                    Gravity::Stray,
                    &token,
                    "has no place in a list",
                    "put only blanks between the items",
                ),
                sign if sign == closing_sign(open) => return Ok(items),
                _ => return Err(self.unclosed(open)),
            }
        }
    }

    /// The words within the list or body that `open` begins, at any depth.
    fn words(&mut self, open: &Token) -> Result<Vec<String>> {
        let (mut words, mut depth) = (Vec::new(), 1usize);
        while depth > 0 {
            let token = self.next_within(open)?;
            match token.sign {
                None => words.push(self.script.text(&token.span)),
                Some(b'{' | b'(') => depth += 1,
                Some(b'}' | b')') => depth -= 1,
                Some(_) => {}
            }
        }
        Ok(words)
    }

    fn warn(&mut self, gravity: Gravity, token: &Token, fault: &str, advice: &str) {
        let script = self.script;
        self.warnings.add(gravity, &format!("{} {fault}", script.shown), || {
            let (place, text) = (script.place(token.span.start), short(&script.text(&token.span)));
            Warning::new(format!("{place}: `{text}` {fault}"), advice)
        });
    }
}

fn closing_sign(open: &Token) -> Option<u8> {
    match open.sign? {
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// What a type is called, and an example of it.
fn described(kind: Type) -> (&'static str, &'static str) {
    match kind {
        Type::Int => ("a whole number that fits 32 bits", "12"),
        Type::Float => ("a number", "0.75"),
        Type::Bool => ("true or false", "true"),
        Type::Numbers(2) => ("numbers in one string", "\"12 34\""),
        Type::Numbers(_) => ("three numbers or more in one string", "\"1 0 6\""),
        Type::Words(0) => ("a body", "{ ... }"),
        Type::List | Type::Words(_) => ("a list", "( a b )"),
        Type::Body(_) => ("a body", "{ ... }"),
        Type::Text | Type::Unused => ("a value", "\"text\""),
    }
}
