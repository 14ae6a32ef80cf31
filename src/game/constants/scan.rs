//! Finding the definitions in a C source, each with the `#if`s around it.

use std::collections::BTreeMap;
use std::ops::Range;

/// A longer condition is not worked out.
const MAX_CONDITION: usize = 1000;
/// Stands for a condition that cannot be worked out.
const UNKNOWN: &str = "?";
/// Names of local variables repeat without end.
const MAX_NAMESAKES: usize = 50;

/// Each name's definitions, in the order that they were found.
pub type Definitions = BTreeMap<String, Vec<Definition>>;

#[derive(Debug)]
pub struct Definition {
    /// The path from the top of the checkout.
    pub file: String,
    pub line: usize,
    /// The value as it is written, and its bytes in the file.
    pub expression: String,
    pub span: Range<usize>,
    /// Some for a variable, which converts its value: whether its type holds only whole numbers.
    pub is_whole: Option<bool>,
    /// An expression that is true where the compiler sees it.
    pub condition: String,
}

pub fn scan(file: &str, source: &[u8], definitions: &mut Definitions) {
    let code = masked(source);
    let line_ends = Vec::from_iter((0..source.len()).filter(|&at| source[at] == b'\n'));
    let mut scanner = Scanner { file, code: &code, line_ends, branches: Vec::new(), definitions };
    let (mut at, mut statement) = (0, 0);
    for line in code.split_inclusive('\n') {
        let end = at + line.len();
        if line.trim_start().starts_with('#') {
            scanner.directive(at..end);
            statement = end;
        } else {
            for (close, _) in line.match_indices([';', '{', '}']) {
                scanner.variable(statement..at + close);
                statement = at + close + 1;
            }
        }
        at = end;
    }
}

/// One `#if` that is open.
struct Branch {
    /// That the `#if` is reached, and that none of its earlier branches was taken.
    reached: String,
    test: String,
}

struct Scanner<'a> {
    file: &'a str,
    code: &'a str,
    line_ends: Vec<usize>,
    branches: Vec<Branch>,
    definitions: &'a mut Definitions,
}

impl Scanner<'_> {
    fn condition(&self) -> String {
        self.branches.last().map_or("1".into(), |branch| both(&branch.reached, &branch.test))
    }

    fn directive(&mut self, line: Range<usize>) {
        let (keyword, rest) = first_word(&self.code[line.clone()].trim_start()[1..]);
        let (name, value) = first_word(rest);
        match keyword {
            "if" | "ifdef" | "ifndef" => {
                let (next, then) = first_word(self.code[line.end..].trim_start().trim_start_matches('#'));
                let is_defined =
                    self.definitions.get(name).into_iter().flatten().any(|it| it.condition == "1");
                let test = match keyword {
                    "if" => rest.trim().into(),
                    _ if is_defined => u8::from(keyword == "ifdef").to_string(),
                    "ifdef" => format!("defined {name}"),
                    // A header's guard, or a default for a name that nothing has defined yet.
                    _ if next == "define"
                        && first_word(then).0 == name
                        && !self.definitions.contains_key(name) =>
                    {
                        "1".into()
                    }
                    _ => format!("!defined {name}"),
                };
                self.branches.push(Branch { reached: self.condition(), test });
            }
            "elif" | "else" => {
                if let Some(branch) = self.branches.last_mut() {
                    branch.reached = both(&branch.reached, &format!("!({})", branch.test));
                    branch.test = if keyword == "elif" { rest.trim().into() } else { "1".into() };
                }
            }
            "endif" => _ = self.branches.pop(),
            "undef" | "define" => {
                let not_here = format!("!({})", self.condition());
                let earlier = self.definitions.get_mut(name).into_iter().flatten();
                for ended in
                    earlier.filter(|it| it.is_whole.is_none() && (keyword == "undef" || it.file == self.file))
                {
                    ended.condition = both(&ended.condition, &not_here);
                }
                // A macro with arguments has a bracket straight after its name.
                if keyword == "define" && !value.starts_with('(') {
                    self.define(name, line.end - value.len()..line.end, None);
                }
            }
            _ => {}
        }
    }

    /// `[static] [const] TYPE NAME = value`
    fn variable(&mut self, statement: Range<usize>) {
        const WHOLE: [&str; 4] = ["int", "long", "short", "unsigned"];
        const OTHERS: [&str; 6] = ["float", "double", "static", "const", "constexpr", "inline"];
        let Some((declaration, value)) = self.code[statement.clone()].split_once('=') else { return };
        let words: Vec<&str> = declaration.split_whitespace().collect();
        if let [specifiers @ .., name] = &words[..]
            && !specifiers.is_empty()
            && specifiers.iter().all(|word| WHOLE.contains(word) || OTHERS.contains(word))
            && name.chars().all(is_in_name)
        {
            let is_whole = specifiers.iter().any(|word| WHOLE.contains(word));
            self.define(name, statement.end - value.len()..statement.end, Some(is_whole));
        }
    }

    fn define(&mut self, name: &str, around: Range<usize>, is_whole: Option<bool>) {
        let (text, condition) = (&self.code[around.clone()], self.condition());
        let start =
            around.start + if text.trim().is_empty() { 0 } else { text.len() - text.trim_start().len() };
        let known = self.definitions.entry(name.into()).or_default();
        if known.len() < MAX_NAMESAKES {
            known.push(Definition {
                file: self.file.into(),
                line: 1 + self.line_ends.partition_point(|&end| end < around.start),
                expression: Vec::from_iter(text.split_whitespace()).join(" "),
                span: start..start + text.trim().len(),
                is_whole,
                condition,
            });
        }
    }
}

fn both(a: &str, b: &str) -> String {
    match a {
        _ if a.len() + b.len() > MAX_CONDITION => UNKNOWN.into(),
        "1" => b.into(),
        _ => format!("({a}) && ({b})"),
    }
}

pub fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}

/// The source byte for byte, with blanks for comments, continued line ends and all that is not ASCII, and
/// quotes for the insides of strings.
pub fn masked(source: &[u8]) -> String {
    let (mut code, mut rest) = (String::with_capacity(source.len()), source);
    let until = |rest: &[u8], end: &[u8]| rest.windows(end.len()).position(|found| found == end);
    loop {
        let (length, stand_in) = match rest {
            [] => return code,
            [b'/', b'/', ..] => (until(rest, b"\n").unwrap_or(rest.len()), ' '),
            [b'/', b'*', inner @ ..] => (until(inner, b"*/").map_or(rest.len(), |end| end + 4), ' '),
            [b'\\', b'\n', ..] => (2, ' '),
            [b'\\', b'\r', b'\n', ..] => (3, ' '),
            [b'"' | b'\'', ..] => (literal_length(rest), '"'),
            [byte, ..] => (1, if byte.is_ascii() { char::from(*byte) } else { ' ' }),
        };
        code.extend(std::iter::repeat_n(stand_in, length));
        rest = &rest[length..];
    }
}

/// The length of the string or character that `text` starts with. A line end closes it too.
fn literal_length(text: &[u8]) -> usize {
    let mut bytes = text.iter().enumerate().skip(1);
    while let Some((at, &byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'\n' => return at,
            _ if byte == text[0] => return at + 1,
            _ => {}
        }
    }
    text.len()
}
