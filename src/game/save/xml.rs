//! An element of a savegame's XML. All of its data is in attributes.

use roxmltree::{Document, Node};

use super::container::damaged;
use crate::error::Result;
use crate::game::warnings::short;

#[derive(Clone, Copy)]
pub struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>) -> Self {
        Self(document.root_element())
    }

    /// Every element at a path such as `missions/mission`.
    pub fn all(&self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![*self], |parents, name| {
            let children = parents.into_iter().flat_map(|parent| parent.0.children());
            children.filter(|child| child.has_tag_name(name)).map(Self).collect()
        })
    }

    pub fn child(&self, name: &str) -> Option<Self> {
        self.0.children().find(|child| child.has_tag_name(name)).map(Self)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.has_attribute(key)
    }

    /// The game leaves out what is empty, false or 0.
    pub fn text(&self, key: &str) -> &'a str {
        self.0.attribute(key).unwrap_or_default()
    }

    pub fn flag(&self, key: &str) -> bool {
        matches!(self.text(key), "true" | "1")
    }

    /// It may be infinite: an alien base's stealth can fall that far.
    pub fn number(&self, key: &str) -> Result<f64> {
        let text = self.text(key);
        let number = if text.is_empty() { Some(0.0) } else { text.trim().replace(',', ".").parse().ok() };
        number.filter(|number: &f64| !number.is_nan()).ok_or_else(|| {
            damaged(format!("`{key}` of a `{}` is `{}`, not a number", self.0.tag_name().name(), short(text)))
        })
    }

    pub fn count(&self, key: &str) -> Result<u32> {
        Ok(self.number(key)? as u32)
    }
}
