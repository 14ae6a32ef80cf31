//! The grammar of formulas, with the precedence of mathematics: `-2^2` is -4 and `2^3^2` is 512.
//!
//! Only brackets recurse, so the limit on nesting bounds the call stack.

use std::ops::Range;

use super::token::{Token, tokens};
use super::{Binary, Formula, MAX_CHARACTERS, MAX_NESTING, Step, Unary};
use crate::error::{Error, Result};
use crate::input::{nearest, unknown};
use crate::selector::historical::HISTORICAL;

const NAMES: [(&str, Step); 21] = [
    ("CI", Step::Interest),
    ("CategoryInterest", Step::Interest),
    ("CurrentInterest", Step::Interest),
    ("R", Step::Draw),
    ("RAND", Step::Draw),
    ("random", Step::Draw),
    ("pi", Step::Number(std::f64::consts::PI)),
    ("sqrt", Step::Unary(Unary::Sqrt)),
    ("abs", Step::Unary(Unary::Abs)),
    ("exp", Step::Unary(Unary::Exp)),
    ("ln", Step::Unary(Unary::Ln)),
    ("log", Step::Unary(Unary::Ln)),
    ("log10", Step::Unary(Unary::Log10)),
    ("floor", Step::Unary(Unary::Floor)),
    ("ceil", Step::Unary(Unary::Ceil)),
    ("round", Step::Unary(Unary::Round)),
    ("sin", Step::Unary(Unary::Sin)),
    ("cos", Step::Unary(Unary::Cos)),
    ("pow", Step::Binary(Binary::Power)),
    ("min", Step::Binary(Binary::Min)),
    ("max", Step::Binary(Binary::Max)),
];

pub fn parse(text: &str) -> Result<Formula> {
    if let Some((at, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        return Err(Error::input("the formula is longer than 4,096 characters")
            .pointing_at(text, at..text.len())
            .help("shorten it"));
    }
    let mut ahead = tokens(text)?;
    ahead.reverse();
    let formula = Formula { steps: Vec::new(), spans: Vec::new(), height: 0 };
    let mut parser = Parser { text, ahead, formula, stacked: 0, nesting: 0 };
    parser.sum()?;
    match parser.next() {
        (Token::End, _) => Ok(parser.formula),
        (token, span) => Err(parser.stray(&token, span)),
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The tokens still to read, last first.
    ahead: Vec<(Token, Range<usize>)>,
    formula: Formula,
    /// The values on the stack after the steps so far.
    stacked: usize,
    nesting: usize,
}

impl Parser<'_> {
    fn next(&mut self) -> (Token, Range<usize>) {
        self.ahead.pop().unwrap_or((Token::End, self.text.len()..self.text.len()))
    }

    /// Takes the next token if it is `sign`.
    fn take(&mut self, sign: char) -> Option<Range<usize>> {
        self.ahead.pop_if(|(token, _)| *token == Token::Sign(sign)).map(|(_, span)| span)
    }

    fn emit(&mut self, step: Step, span: Range<usize>) {
        match step {
            Step::Unary(_) => {}
            Step::Binary(_) => self.stacked -= 1,
            _ => self.stacked += 1,
        }
        self.formula.height = self.formula.height.max(self.stacked);
        self.formula.steps.push(step);
        self.formula.spans.push(span);
    }

    fn sum(&mut self) -> Result<()> {
        self.chain([('+', Binary::Add), ('-', Binary::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<()> {
        self.chain([('*', Binary::Multiply), ('/', Binary::Divide)], Self::power)
    }

    /// Operands joined from left to right by `signs`.
    fn chain(&mut self, signs: [(char, Binary); 2], operand: fn(&mut Self) -> Result<()>) -> Result<()> {
        operand(self)?;
        while let Some((span, operation)) =
            signs.iter().find_map(|&(sign, operation)| Some((self.take(sign)?, operation)))
        {
            operand(self)?;
            self.emit(Step::Binary(operation), span);
        }
        Ok(())
    }

    /// Signed values joined by `^`, all of which apply from right to left.
    fn power(&mut self) -> Result<()> {
        let mut pending = Vec::new();
        loop {
            if let Some(span) = self.take('-') {
                pending.push((Step::Unary(Unary::Negate), span));
            } else if self.take('+').is_none() {
                self.value()?;
                let Some(span) = self.take('^') else { break };
                pending.push((Step::Binary(Binary::Power), span));
            }
        }
        pending.into_iter().rev().for_each(|(step, span)| self.emit(step, span));
        Ok(())
    }

    fn value(&mut self) -> Result<()> {
        match self.next() {
            (Token::Number(number), span) => self.emit(Step::Number(number), span),
            (Token::Name(name), span) => self.named(&name, span)?,
            (Token::Sign('('), span) => self.bracketed(span, Self::sum)?,
            (Token::End, span) if self.formula.steps.is_empty() => {
                return Err(self.error("the formula is empty", span).help("try 0.3*CI + 0.7*CI * R^0.85"));
            }
            (_, span) => {
                return Err(self.error("a value is missing here", span).help("put a number, CI or R there"));
            }
        }
        Ok(())
    }

    fn named(&mut self, name: &str, span: Range<usize>) -> Result<()> {
        let Some(&(name, step)) = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            return Err(self.unknown_name(span));
        };
        let usage = match step {
            Step::Unary(_) => format!("{name}(x)"),
            Step::Binary(_) => format!("{name}(x, y)"),
            _ => {
                // As in `RAND()`.
                if let [.., (Token::Sign(')'), _), (Token::Sign('('), _)] = self.ahead[..] {
                    self.ahead.truncate(self.ahead.len() - 2);
                }
                self.emit(step, span);
                return Ok(());
            }
        };
        let misuse = self.error(format!("`{name}` is written {usage}"), span.clone());
        let open = self.take('(').ok_or_else(|| misuse.clone().help("add the brackets"))?;
        let misuse = misuse.help("count its arguments, and write decimals with a point");
        self.bracketed(open, |parser| {
            parser.sum()?;
            if let Step::Binary(_) = step {
                parser.take(',').ok_or_else(|| misuse.clone())?;
                parser.sum()?;
            }
            parser.take(',').map_or(Ok(()), |_| Err(misuse))
        })?;
        self.emit(step, span);
        Ok(())
    }

    /// Reads `inside` and the bracket that closes `open`.
    fn bracketed(&mut self, open: Range<usize>, inside: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.nesting == MAX_NESTING {
            let message = format!("brackets are nested more than {MAX_NESTING} levels deep");
            return Err(self.error(message, open).help("take out the brackets that are not needed"));
        }
        self.nesting += 1;
        inside(self)?;
        self.nesting -= 1;
        match self.next() {
            (Token::Sign(')'), _) => Ok(()),
            (Token::End, _) => Err(self.error("this bracket is never closed", open).help("add a `)`")),
            (token, span) => Err(self.stray(&token, span)),
        }
    }

    fn error(&self, message: impl Into<String>, span: Range<usize>) -> Error {
        Error::input(message).pointing_at(self.text, span)
    }

    /// The error for a token that follows a complete value.
    fn stray(&self, token: &Token, span: Range<usize>) -> Error {
        match token {
            Token::Sign(')') => self.error("this bracket was never opened", span).help("take it out"),
            Token::Sign(',') => self.error("a comma has no meaning here", span).help("write 0.7, not 0,7"),
            _ => self.error("a sign is missing before this", span).help("write `*` to multiply"),
        }
    }

    fn unknown_name(&self, span: Range<usize>) -> Error {
        let is_alone = !self.text.contains(['*', '(', '^', '/', '+']);
        match nearest(self.text.trim(), HISTORICAL.iter().map(|known| known.name)) {
            Some(meant) if is_alone => unknown("selector", self.text.trim(), [meant]),
            _ => unknown("name", &self.text[span.clone()], NAMES.iter().map(|(name, _)| *name)),
        }
        .pointing_at(self.text, span)
    }
}
