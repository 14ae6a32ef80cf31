//! Each folder of `src/` knows only those before it, and no two files import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Those on one line may know each other.
const LAYERS: [&[&str]; 14] = [
    &["error", "input"],
    &["units"],
    &["selector"],
    &["odds"],
    &["globe"],
    &["scenario"],
    &["game"],
    &["campaign"],
    &["stats"],
    &["experiment"],
    &["render"],
    &["commands"],
    &["web"],
    &["cli"],
];

type Module = Vec<String>;

/// The code of each module below `module`, less its comments and tests.
fn read_modules(folder: &Path, module: &[String], found: &mut BTreeMap<Module, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = [module, &[name.to_owned()]].concat();
        if ["tests", "testing", "lib", "main"].contains(&name) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &own, found);
        } else if path.extension().unwrap() == "rs" {
            let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = Vec::from_iter(code.filter(|line| !line.trim_start().starts_with("//"))).join("\n");
            found.insert(if name == "mod" { module.into() } else { own }, code);
        }
    }
}

/// The paths of a `use` tree or an expression at the start of `text`, and the text after them.
fn paths_at(text: &str) -> (Vec<Module>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        loop {
            let (more, after) = paths_at(rest);
            paths.extend(more);
            let end = after.find([',', '}']).unwrap();
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (paths, rest);
            }
        }
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let Some(rest) = rest.strip_prefix("::") else { return (vec![vec![name.into()]], rest) };
    let (tails, rest) = paths_at(rest);
    (tails.into_iter().map(|tail| [vec![name.into()], tail].concat()).collect(), rest)
}

/// Every path in `code` that starts with `crate`, `super` or `self`, as it reads from the crate's root.
fn paths_in(module: &Module, code: &str) -> Vec<Module> {
    let starts = ["crate::", "super::", "self::"].into_iter().flat_map(|start| code.match_indices(start));
    let starts = starts.filter(|(at, _)| !code[..*at].ends_with(|c: char| c == ':' || c.is_alphanumeric()));
    let resolve = |path: Module| {
        path.into_iter().fold(module.clone(), |mut whole, name| {
            match name.as_str() {
                "crate" => whole.clear(),
                "super" => _ = whole.pop(),
                "self" | "" => {}
                _ => whole.push(name),
            }
            whole
        })
    };
    starts.flat_map(|(at, _)| paths_at(&code[at..]).0).map(resolve).collect()
}

/// For each file, the files whose items it names. An item that a folder passes on counts as its own file's.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut code = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut code);
    let paths =
        BTreeMap::from_iter(code.iter().map(|(module, code)| (module.clone(), paths_in(module, code))));
    let home = |mut path: Module| loop {
        let length = (1..=path.len()).rfind(|&length| code.contains_key(&path[..length]))?;
        let (module, item) = (&path[..length], path.get(length));
        let is_passed_on =
            |own: &&Module| own.len() > length + 1 && own.starts_with(module) && own.last() == item;
        match paths[module].iter().find(is_passed_on).filter(|own| code.contains_key(&own[..length + 1])) {
            Some(own) => path = own.clone(),
            None => return Some(module.to_vec()),
        }
    };
    let homes = |paths: &Vec<Module>| paths.iter().cloned().filter_map(home).collect();
    paths.iter().map(|(module, paths)| (module.clone(), homes(paths))).collect()
}

#[test]
fn each_folder_knows_only_those_before_it() {
    let layer = |module: &Module| {
        let found = LAYERS.iter().position(|names| names.contains(&module[0].as_str()));
        found.unwrap_or_else(|| panic!("give `{}` its place among the layers", module[0]))
    };
    let imports = imports();
    assert!(imports[&vec!["cli".to_owned()]].iter().any(|module| module[0] == "commands"));
    let pairs = imports.iter().flat_map(|(module, known)| known.iter().map(move |other| (module, other)));
    let upward = pairs.filter(|(module, other)| layer(other) > layer(module));
    let upward = Vec::from_iter(
        upward.map(|(module, other)| format!("{} -> {}", module.join("::"), other.join("::"))),
    );
    assert!(upward.is_empty(), "{upward:#?}");
}

/// A folder's `mod.rs` and the files in it are one module, and may share what it defines.
#[test]
fn no_two_files_import_each_other() {
    let imports = imports();
    let pairs = imports.iter().flat_map(|(module, known)| known.iter().map(move |other| (module, other)));
    let mutual = pairs.filter(|(a, b)| a < b && !b.starts_with(a) && imports[*b].contains(*a));
    let mutual = Vec::from_iter(mutual.map(|(a, b)| format!("{} <-> {}", a.join("::"), b.join("::"))));
    assert!(mutual.is_empty(), "{mutual:#?}");
}

#[test]
fn only_the_command_line_prints() {
    let mut code = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut code);
    let prints = |code: &str| {
        ["println!", "print!(", "dbg!", "stdout()", "stderr()"].iter().any(|it| code.contains(it))
    };
    let printing = Vec::from_iter(
        code.iter().filter(|(module, code)| module[0] != "cli" && prints(code)).map(|it| it.0),
    );
    assert!(printing.is_empty(), "{printing:?}");
}
