//! The changes to a checkout's constants, as a patch that `git apply` takes.

use super::ConstantChange;
use crate::game::constants::{Constants, Definition};

const CONTEXT: usize = 3;

/// The sources with each constant that they define at its new value. Every line stays where it was.
pub fn patched(sources: &Constants, changes: &[ConstantChange]) -> Constants {
    let edits = changes.iter().flat_map(|change| {
        sources.definitions(change.name).into_iter().map(|it| (it, change.to.as_f64().unwrap_or_default()))
    });
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|(definition, _)| std::cmp::Reverse(definition.span.start));
    let mut result = Constants::default();
    for (file, source) in &sources.files {
        let mut source = source.clone();
        for (definition, value) in edits.iter().filter(|(definition, _)| definition.file == *file) {
            let line_ends = source[definition.span.clone()].iter().filter(|&&byte| byte == b'\n').count();
            let text = " \\\n".repeat(line_ends) + &literal(definition, *value);
            source.splice(definition.span.clone(), text.into_bytes());
        }
        result.scan(file, source);
    }
    result
}

/// In the type that it had, since C divides whole numbers differently.
fn literal(old: &Definition, value: f64) -> String {
    let suffix = if old.expression.trim_end_matches([')', ' ']).ends_with('f') { "f" } else { "" };
    let is_fraction = old.expression.contains('.');
    let number = if is_fraction { format!("{value:?}{suffix}") } else { value.to_string() };
    if old.expression.starts_with('(') { format!("({number})") } else { number }
}

pub fn unified_diff(old: &Constants, new: &Constants) -> Vec<u8> {
    let mut patch = Vec::new();
    for ((file, old), new) in old.files.iter().zip(new.files.values()).filter(|((_, old), new)| old != new) {
        patch.extend(format!("diff --git a/{file} b/{file}\n--- a/{file}\n+++ b/{file}\n").bytes());
        let [old, new] = [old, new].map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
        let changed = Vec::from_iter((0..old.len().min(new.len())).filter(|&at| old[at] != new[at]));
        for hunk in changed.chunk_by(|a, b| b - a <= 2 * CONTEXT) {
            let lines = hunk[0].saturating_sub(CONTEXT)..old.len().min(hunk[hunk.len() - 1] + CONTEXT + 1);
            patch.extend(format!("@@ -{0},{1} +{0},{1} @@\n", lines.start + 1, lines.len()).bytes());
            for at in lines {
                let signed = if hunk.contains(&at) {
                    vec![(b'-', old[at]), (b'+', new[at])]
                } else {
                    vec![(b' ', old[at])]
                };
                for (sign, line) in signed {
                    let end: &[u8] =
                        if line.ends_with(b"\n") { b"" } else { b"\n\\ No newline at end of file\n" };
                    patch.extend([&[sign], line, end].concat());
                }
            }
        }
    }
    patch
}
