//! The buildings in the player's bases and the yards outside them: what they hold, and what they cost.

use crate::scenario::config::{BuildingKind, MAX_NAMED};
use crate::scenario::rules::Piece;
use crate::units::{BaseId, BuildingId, Credits, Day};

struct Built {
    base: Option<BaseId>,
    piece: Piece,
    finished: Day,
    /// When it begins to work, until it does.
    awaited: Option<Day>,
}

/// What a base has, or what the player has in all.
#[derive(Clone)]
pub struct Inventory {
    ordered_room: [u32; BuildingKind::COUNT],
    working_room: [u32; BuildingKind::COUNT],
    counts: [u16; MAX_NAMED],
    /// Those that are taken.
    pub tiles: f32,
    /// Once all is finished.
    pub upkeep: Credits,
}

impl Inventory {
    const EMPTY: Self = Self {
        ordered_room: [0; BuildingKind::COUNT],
        working_room: [0; BuildingKind::COUNT],
        counts: [0; MAX_NAMED],
        tiles: 0.0,
        upkeep: Credits(0),
    };

    /// The staff, craft, UFOs or antimatter that the working buildings of a kind hold.
    pub fn room(&self, kind: BuildingKind) -> u32 {
        self.working_room[kind as usize]
    }

    /// The same, once all is finished.
    pub fn room_ordered(&self, kind: BuildingKind) -> u32 {
        self.ordered_room[kind as usize]
    }

    /// Finished or not.
    pub fn count(&self, building: BuildingId) -> u32 {
        self.counts[usize::from(building)].into()
    }

    fn add(&mut self, piece: &Piece) {
        self.ordered_room[piece.kind as usize] = self.room_ordered(piece.kind).saturating_add(piece.room);
        let counted = piece.building.map(|id| &mut self.counts[usize::from(id)]);
        counted.into_iter().for_each(|count| *count = count.saturating_add(1));
        self.tiles += piece.tiles;
        self.upkeep += piece.upkeep;
    }

    fn put_to_work(&mut self, piece: &Piece) {
        self.working_room[piece.kind as usize] = self.room(piece.kind).saturating_add(piece.room);
    }
}

pub struct Buildings {
    built: Vec<Built>,
    by_base: Vec<Inventory>,
    total: Inventory,
    next_to_work: Day,
}

impl Buildings {
    pub(super) fn new() -> Self {
        Self {
            built: Vec::with_capacity(16),
            by_base: Vec::new(),
            total: Inventory::EMPTY,
            next_to_work: Day::NEVER,
        }
    }

    pub fn total(&self) -> &Inventory {
        &self.total
    }

    pub fn of(&self, base: BaseId) -> &Inventory {
        self.by_base.get(usize::from(base)).unwrap_or(&Inventory::EMPTY)
    }

    pub fn next_to_work(&self) -> Day {
        self.next_to_work
    }

    /// A building pays nothing until it is finished, and then the whole month.
    pub fn upkeep(&self, today: Day) -> Credits {
        self.built.iter().filter(|built| built.finished <= today).map(|built| built.piece.upkeep).sum()
    }

    pub fn order(&mut self, base: Option<BaseId>, piece: Piece, today: Day) {
        let base = base.filter(|_| piece.needs_a_base());
        let awaited = (piece.days_to_work > 0).then(|| today.after(piece.days_to_work));
        self.enter(Built { base, piece, finished: today.after(piece.days), awaited });
    }

    fn enter(&mut self, built: Built) {
        let own = built.base.map(|base| {
            self.by_base.resize(self.by_base.len().max(usize::from(base) + 1), Inventory::EMPTY);
            &mut self.by_base[base]
        });
        for inventory in own.into_iter().chain([&mut self.total]) {
            inventory.add(&built.piece);
            if built.awaited.is_none() {
                inventory.put_to_work(&built.piece);
            }
        }
        self.next_to_work = self.next_to_work.min(built.awaited.unwrap_or(Day::NEVER));
        self.built.push(built);
    }

    /// Returns the buildings that begin to work today, each with its base.
    pub fn put_to_work(&mut self, today: Day) -> Vec<(BaseId, BuildingId)> {
        let mut begun = Vec::new();
        self.next_to_work = Day::NEVER;
        for built in &mut self.built {
            if built.awaited.take_if(|day| *day <= today).is_some() {
                self.total.put_to_work(&built.piece);
                built.base.into_iter().for_each(|base| self.by_base[base].put_to_work(&built.piece));
                begun.extend(built.base.zip(built.piece.building));
            }
            self.next_to_work = self.next_to_work.min(built.awaited.unwrap_or(Day::NEVER));
        }
        begun
    }

    /// The room in each working building of a kind.
    pub fn working(&self, kind: BuildingKind) -> impl Iterator<Item = u32> {
        self.built
            .iter()
            .filter(move |it| it.piece.kind == kind && it.awaited.is_none())
            .map(|it| it.piece.room)
    }

    /// Returns whether there was one of that kind at work.
    pub fn lose_one(&mut self, kind: BuildingKind) -> bool {
        let mut built = std::mem::replace(self, Self::new()).built;
        let lost = built
            .iter()
            .position(|it| it.piece.kind == kind && it.awaited.is_none())
            .map(|at| built.remove(at));
        built.into_iter().for_each(|built| self.enter(built));
        lost.is_some()
    }

    pub fn lose_those_of(&mut self, base: BaseId) {
        let built = std::mem::replace(self, Self::new()).built;
        built.into_iter().filter(|built| built.base != Some(base)).for_each(|built| self.enter(built));
    }
}
