//! A savegame's XML as a tree. All of its data is in attributes.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::container::damaged;
use crate::error::Result;
use crate::game::warnings::short;

/// Nothing that we read lies deeper.
const KEPT_DEPTH: usize = 6;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
}

impl Element {
    /// The document's root.
    pub fn parse(xml: &str) -> Result<Self> {
        let mut reader = Reader::from_str(xml);
        let mut open: Vec<Self> = Vec::new();
        loop {
            let finished = match reader.read_event().map_err(damaged)? {
                Event::Start(tag) if open.len() == KEPT_DEPTH => {
                    reader.read_to_end(tag.name()).map_err(damaged)?;
                    continue;
                }
                Event::Start(tag) => {
                    open.push(Self::from_tag(&tag)?);
                    continue;
                }
                Event::Empty(tag) => Self::from_tag(&tag)?,
                Event::End(_) => open.pop().unwrap_or_default(),
                Event::Eof => return Err(damaged("its XML ends early")),
                _ => continue,
            };
            match open.last_mut() {
                Some(parent) => parent.children.push(finished),
                None => return Ok(finished),
            }
        }
    }

    fn from_tag(tag: &BytesStart) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            // The game's writer lets through entities that XML does not know.
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value.clone());
            attributes.push((attribute.key.0.into(), value.into_owned()));
        }
        Ok(Self { name: tag.name().0.into(), attributes, children: Vec::new() })
    }

    /// Every element at a path such as `missions/mission`.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |parents, name| {
            parents
                .into_iter()
                .flat_map(|parent| &parent.children)
                .filter(|child| child.name == name)
                .collect()
        })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn has(&self, key: &str) -> bool {
        self.attributes.iter().any(|(name, _)| name == key)
    }

    /// The game leaves out what is empty, false or 0.
    pub fn text(&self, key: &str) -> &str {
        self.attributes.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    pub fn flag(&self, key: &str) -> bool {
        matches!(self.text(key), "true" | "1")
    }

    /// It may be infinite: an alien base's stealth can fall that far.
    pub fn number(&self, key: &str) -> Result<f64> {
        let text = self.text(key);
        let number = if text.is_empty() { Some(0.0) } else { text.trim().replace(',', ".").parse().ok() };
        number.filter(|number: &f64| !number.is_nan()).ok_or_else(|| {
            damaged(format!("`{key}` of a `{}` is `{}`, not a number", self.name, short(text)))
        })
    }

    pub fn count(&self, key: &str) -> Result<u32> {
        Ok(self.number(key)? as u32)
    }
}
