//! Writing alien teams: the game's own groups, cut and recounted, in as many blocks as it takes.

use serde_json::{Value, json};

use super::edits::Editor;
use crate::error::{Error, Result};
use crate::game::catalogue::Catalogue;
use crate::game::reading::teams::{
    Group, MAX_FITTING, Row, categories, groups, groups_for, normalised, rows, stretches,
};
use crate::game::script::{Block, Edits};
use crate::scenario::tree;
use crate::scenario::write::inline;

/// The rows of the team that `key` names.
pub fn rows_at(values: &Value, key: &str) -> Option<Vec<Row>> {
    let team = values["aliens"]["teams"].get(tree::get(values, key)?.as_str()?)?;
    Some(normalised(&serde_json::from_value::<Vec<Row>>(team.clone()).ok()?))
}

/// A category's groups as they should be.
struct Recount<'a> {
    category: &'static str,
    key: String,
    rows: [Vec<Row>; 2],
    groups: Vec<Group<'a>>,
}

pub fn write(editor: &mut Editor, catalogue: &Catalogue, target: &Value) -> Result<()> {
    let mut recounts = Vec::new();
    for (category, key) in categories() {
        let old = groups_for(catalogue, category);
        let Some(wanted) = rows_at(target, &key).filter(|wanted| !wanted.is_empty() && *wanted != rows(&old))
        else {
            continue;
        };
        if let Some(step) = wanted.chunk_by(|a, b| a[0] == b[0]).find(|step| step.len() > MAX_FITTING) {
            let message = format!("the team of `{key}` has {} rows for interest {}", step.len(), step[0][0]);
            return Err(
                Error::input(message).help("keep at most 4: the game has room for no more, and can crash")
            );
        }
        recounts.push(Recount {
            category,
            key,
            groups: recounted(&old, &wanted),
            rows: [rows(&old), wanted],
        });
    }
    let mut ids: Vec<String> = catalogue.all("alienteam").map(|block| block.id.clone()).collect();
    for block in catalogue.all("alienteam") {
        rewrite(editor, block, &recounts, catalogue.edition.limits.groups_in_a_team, &mut ids);
    }
    let room = catalogue.edition.limits.teams;
    if ids.len() > room {
        let message = format!(
            "`aliens.teams` would take {} `alienteam` blocks, and the game has room for {room}",
            ids.len()
        );
        return Err(Error::input(message).help("keep fewer rows"));
    }
    Ok(())
}

/// Pieces of the `old` groups with the `wanted` counts. Each keeps its species and its block's equipment.
fn recounted<'a>(old: &[Group<'a>], wanted: &[Row]) -> Vec<Group<'a>> {
    let stretches = stretches(old);
    let mut starts = Vec::from_iter(stretches.iter().map(|it| it.0).chain(wanted.iter().map(|row| row[0])));
    starts.sort_unstable();
    starts.dedup();
    let mut pieces: Vec<Group> = Vec::new();
    for pair in starts.windows(2) {
        let Some((_, fitting)) = stretches.iter().rfind(|it| it.0 <= pair[0]).filter(|it| !it.1.is_empty())
        else {
            continue;
        };
        let step = wanted.chunk_by(|a, b| a[0] == b[0]).rfind(|step| step[0][0] <= pair[0]).unwrap_or(wanted);
        // If there is room, every old group and every row keeps its chance.
        let fair = (1..=MAX_FITTING).find(|count| count % step.len() == 0 && count % fitting.len() == 0);
        let count = fair.unwrap_or(step.len());
        for at in 0..count {
            let (group, [_, counts @ ..]) =
                (*fitting[at * fitting.len() / count], step[at * step.len() / count]);
            let leads_up = |it: &&mut Group| {
                std::ptr::eq(it.body, group.body) && it.counts == counts && it.range[1] + 1 == pair[0]
            };
            match pieces.iter_mut().find(leads_up) {
                Some(piece) => piece.range[1] = pair[1] - 1,
                None => pieces.push(Group { range: [pair[0], pair[1] - 1], counts, ..group }),
            }
        }
    }
    pieces
}

/// Categories that now need different groups each get a block, and so does each further `room` of groups.
fn rewrite(editor: &mut Editor, block: &Block, recounts: &[Recount], room: usize, ids: &mut Vec<String>) {
    let listed = Vec::from_iter(block.body.list("category"));
    let recount = |category: &str| recounts.iter().find(|it| it.category == category);
    let Some(changed) = listed.iter().find_map(|category| recount(category)) else { return };
    let is_simulated = |category: &&str| categories().any(|(name, _)| name == *category);
    let shape =
        |groups: &[Group]| Vec::from_iter(groups.iter().map(|it| (it.body.span.start, it.range, it.counts)));
    let mut parts: Vec<(Vec<&str>, Vec<Group>)> = Vec::new();
    for category in listed.iter().copied().filter(is_simulated) {
        let mut own = recount(category).map_or_else(|| groups(block), |it| it.groups.clone());
        own.retain(|group| std::ptr::eq(group.block, block));
        match parts.iter_mut().find(|(_, known)| shape(known) == shape(&own)) {
            Some((categories, _)) => categories.push(category),
            None => parts.push((vec![category], own)),
        }
    }
    // Rescues and the carrier stay with groups that are unchanged, if any are.
    parts.sort_by_key(|(categories, _)| recount(categories[0]).is_some());
    parts[0].0.extend(listed.iter().filter(|category| !is_simulated(category)));
    let mut copies = Vec::new();
    for (categories, groups) in &parts {
        for groups in groups.chunks(room) {
            let mut edits = with_groups(block, groups);
            if parts.len() > 1 {
                let mut list =
                    format!("( {})", String::from_iter(categories.iter().map(|it| format!("\"{it}\" "))));
                for field in block.body.fields.iter().filter(|field| field.key == "category") {
                    edits.replace(field.span.clone(), std::mem::replace(&mut list, "( )".into()));
                }
            }
            if !copies.is_empty() {
                let id = (2..)
                    .map(|n| format!("{}_{n}", block.id))
                    .find(|id| !ids.contains(id))
                    .unwrap_or_default();
                let gap = block.script.line_end();
                edits.replace(
                    block.start..block.body.span.start,
                    format!("{gap}{gap}alienteam \"{id}\"{gap}"),
                );
                ids.push(id);
            }
            copies.push(edits.apply_within(&block.script, block.start..block.body.span.end));
        }
    }
    let [from, to] = changed.rows.each_ref().map(|rows| inline(&json!(rows)));
    editor.subject = changed.key.clone();
    editor.record(block, "teaminterest", from, to).replace(block.start..block.body.span.end, copies.concat());
}

/// Puts in place of each of the block's groups the pieces of it that are among `pieces`.
fn with_groups(block: &Block, pieces: &[Group]) -> Edits {
    let mut edits = Edits::default();
    for old in groups(block) {
        let copies = pieces.iter().filter(|piece| std::ptr::eq(piece.body, old.body)).map(|piece| {
            let mut copy = Edits::default();
            let keys = ["mininterest", "maxinterest", "minaliencount", "maxaliencount"];
            for (key, value) in keys.into_iter().zip([piece.range, piece.counts].concat()) {
                if old.body.number(key) != Some(value.into()) {
                    copy.set(&block.script, old.body, key, &value.to_string());
                }
            }
            copy.apply_within(&block.script, old.body.span.clone())
        });
        edits.repeat(&block.script, &block.body, old.body, &Vec::from_iter(copies));
    }
    edits
}
