//! The ids of things. Most are a place in a list, and index that list directly.

macro_rules! list_ids {
    ($($(#[$doc:meta])* $name:ident($size:ident)),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $size);

        impl $name {
            /// As people count, from 1.
            #[allow(dead_code, reason = "only some kinds of thing are shown by number")]
            pub fn number(self) -> u32 {
                u32::from(self.0) + 1
            }
        }

        impl From<usize> for $name {
            fn from(place: usize) -> Self {
                Self(place as $size)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.0.into()
            }
        }

        impl<T> std::ops::Index<$name> for Vec<T> {
            type Output = T;
            fn index(&self, id: $name) -> &T {
                &self[usize::from(id)]
            }
        }

        impl<T> std::ops::IndexMut<$name> for Vec<T> {
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[usize::from(id)]
            }
        }
    )*};
}

list_ids! {
    CategoryId(u8),
    UfoType(u8),
    NationId(u8),
    /// One of the player's bases, in order of founding. A lost base keeps its id.
    BaseId(u8),
    SquadId(u8),
    BuildingId(u8),
    TopicId(u16),
    /// A kind of thing that the player can hold, such as a UFO type, a body or a part.
    FindId(u16),
}

/// From 1, in order of building.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct AlienBaseId(pub u32);

/// Older missions sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MissionId {
    /// From 1, in order of creation.
    pub number: u32,
    /// Where it is kept. A later mission may get the same slot.
    pub slot: u32,
}

/// A scenario has at most 64 nations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NationSet(u64);

impl NationSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn set(&mut self, nation: NationId, is_member: bool) {
        self.0 = self.0 & !(1 << nation.0) | u64::from(is_member) << nation.0;
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = NationId> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| NationId(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}
