//! Where missions fall and whose land that is, from a table of shares by cell.

use super::point::{LatLon, Point};
use super::trig;
use super::weighted::Weighted;
use crate::error::{Error, Result, Warning};
use crate::input::{Sheet, parse_up_to};
use crate::units::NationId;

pub const CELL_DEGREES: i32 = 10;
const BANDS: usize = 18;
const COLUMNS: usize = 36;
const MAX_ROWS: usize = BANDS * COLUMNS * 65;

/// The columns of the table, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    Recon,
    Harvest,
    Subversion,
    Xvi,
    City,
    /// Anywhere on land, as for an alien base.
    Land,
}

/// One nation's part of one cell.
#[derive(Clone, Debug)]
pub struct SiteRow {
    pub south: i32,
    pub west: i32,
    pub nation: String,
    /// By [`SiteKind`].
    pub shares: [f64; 6],
}

impl SiteRow {
    pub const HEADER: [&str; 9] =
        ["lat_south", "lon_west", "nation", "recon", "harvest", "subversion", "xvi", "terror", "alien_base"];

    /// The rows and columns that [`SiteRow::parse_all`] leaves out.
    pub fn left_out(text: &str) -> Vec<Warning> {
        Sheet::with_columns("The site table", text, MAX_ROWS, &Self::HEADER)
            .map(|sheet| sheet.warnings)
            .unwrap_or_default()
    }

    /// Reads a table from CSV. `file` is for messages.
    pub fn parse_all(file: &str, text: &str) -> Result<Vec<Self>> {
        let sheet = Sheet::with_columns(file, text, MAX_ROWS, &Self::HEADER)?;
        let mut columns = [0; 9];
        for (column, name) in columns.iter_mut().zip(Self::HEADER) {
            *column = sheet.column(name).ok_or_else(|| {
                Error::input(format!("there is no column `{name}`"))
                    .at(format!("{file}:{}", sheet.header.line))
                    .help(format!("a site table has the columns {}", Self::HEADER.join(", ")))
            })?;
        }
        let rows = sheet.rows.iter().map(|row| {
            Self::parse(columns.map(|column| row.cells[column].as_str()))
                .map_err(|error| error.at(format!("{file}:{}", row.line)))
        });
        rows.collect()
    }

    fn parse([south, west, nation, cells @ ..]: [&str; 9]) -> Result<Self> {
        let corner = |text: &str, limit: i32| match parse_up_to(text, 180.0)? {
            degrees if degrees % 10.0 == 0.0 && (-limit..limit).contains(&(degrees as i32)) => {
                Ok(degrees as i32)
            }
            _ => Err(Error::input(format!("{text} is not the corner of a cell"))
                .help(format!("use a multiple of 10 from -{limit} to {}", limit - CELL_DEGREES))),
        };
        let mut shares = [0.0; 6];
        for (share, text) in shares.iter_mut().zip(cells) {
            *share = parse_up_to(text, 1.0)?;
            if !(0.0..=1.0).contains(share) {
                return Err(Error::input(format!("{text} is not a share")).help("use a number from 0 to 1"));
            }
        }
        Ok(Self { south: corner(south, 90)?, west: corner(west, 180)?, nation: nation.into(), shares })
    }

    pub fn centre(&self) -> LatLon {
        LatLon(f64::from(self.south + CELL_DEGREES / 2), f64::from(self.west + CELL_DEGREES / 2))
    }
}

/// What lies under a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Sea,
    /// With its nation, if it has one.
    Land(Option<NationId>),
}

#[derive(Clone, Copy, Debug)]
struct Patch {
    south_z: f32,
    height: f32,
    /// The cosine and sine of the middle longitude.
    direction: [f32; 2],
    host: Option<NationId>,
}

/// The table, ready to draw from.
#[derive(Clone, Debug)]
pub struct Sites {
    patches: Vec<Patch>,
    by_kind: Vec<Option<Weighted<u16>>>,
    xvi_by_nation: Vec<Option<Weighted<u16>>>,
    /// For each cell, the share of it that is land, and where its hosts are in `land_hosts`.
    land: Vec<(f32, [u16; 2])>,
    /// A cell's hosts, each with the chance that a point in the cell is theirs.
    land_hosts: Vec<(f32, Option<NationId>)>,
}

impl Sites {
    /// `hosts` has each row's nation, and `land_share` is the share of the globe that is land.
    pub fn new(rows: &[SiteRow], hosts: &[Option<NationId>], nations: usize, land_share: f64) -> Self {
        let patches: Vec<Patch> = rows.iter().zip(hosts).map(|(row, &host)| Patch::new(row, host)).collect();
        let weights = |kind: usize| (0..).zip(rows.iter().map(move |row| row.shares[kind]));
        let xvi_in =
            |nation| weights(SiteKind::Xvi as usize).filter(move |&(at, _)| hosts[usize::from(at)] == nation);

        let all_land: f64 = weights(SiteKind::Land as usize).map(|(_, share)| share).sum();
        let mut land = vec![Vec::new(); BANDS * COLUMNS];
        for (row, patch) in
            rows.iter().zip(&patches).filter(|(row, _)| row.shares[SiteKind::Land as usize] > 0.0)
        {
            let share_of_globe = f64::from(patch.height) / 2.0 / COLUMNS as f64;
            let chance = land_share * row.shares[SiteKind::Land as usize] / all_land / share_of_globe;
            let (band, column) = ((row.south + 90) / CELL_DEGREES, (row.west + 180) / CELL_DEGREES);
            land[band as usize * COLUMNS + column as usize].push((chance as f32, patch.host));
        }
        let mut land_hosts = Vec::new();
        let flatten = |cell: Vec<(f32, Option<NationId>)>| {
            let (total, first) = (cell.iter().map(|part| part.0).sum::<f32>(), land_hosts.len() as u16);
            land_hosts.extend(cell.iter().map(|&(chance, host)| (chance / total.max(1.0), host)));
            (total.clamp(0.0, 1.0), [first, land_hosts.len() as u16])
        };
        let land = land.into_iter().map(flatten).collect();
        Self {
            by_kind: (0..6).map(|kind| Weighted::new(weights(kind))).collect(),
            xvi_by_nation: (0..nations as u8)
                .map(|nation| Weighted::new(xvi_in(Some(NationId(nation)))))
                .collect(),
            patches,
            land,
            land_hosts,
        }
    }

    /// The places to [`Sites::draw`] from, unless the table has none of that kind.
    pub fn of_kind(&self, kind: SiteKind) -> Option<&Weighted<u16>> {
        self.by_kind[kind as usize].as_ref()
    }

    pub fn for_xvi_in(&self, nation: usize) -> Option<&Weighted<u16>> {
        self.xvi_by_nation[nation].as_ref()
    }

    /// A site and its host.
    #[inline(always)]
    pub fn draw(&self, choice: &Weighted<u16>, bits: u64) -> (Point, Option<NationId>) {
        let patch = &self.patches[usize::from(choice.pick(bits as u32))];
        let [up, across] = [bits >> 32, bits >> 48].map(|bits| f32::from(bits as u16) / 65_536.0);
        let z = patch.south_z + patch.height * up;
        let radius = (1.0 - z * z).abs().sqrt();
        // Within five degrees of the middle, two terms of each series are enough.
        let east = (across - 0.5) * (CELL_DEGREES as f32).to_radians();
        let (cos, sin) =
            (radius * (1.0 - east * east / 2.0), radius * east * (1.0 - east * east * (1.0 / 6.0)));
        let [x, y] = patch.direction;
        (Point { x: x * cos - y * sin, y: y * cos + x * sin, z }, patch.host)
    }

    #[inline(always)]
    fn cell_at(&self, place: Point) -> &(f32, [u16; 2]) {
        let from_axis = (place.x * place.x + place.y * place.y + 1e-12).sqrt();
        let [from_north, from_greenwich] =
            [place.z, place.x / from_axis].map(|cosine| (trig::rough_acos(cosine) as usize * BANDS) >> 16);
        let column =
            if place.y < 0.0 { COLUMNS / 2 - 1 - from_greenwich } else { COLUMNS / 2 + from_greenwich };
        &self.land[(BANDS - 1 - from_north) * COLUMNS + column]
    }

    fn hosts(&self, [first, end]: [u16; 2]) -> &[(f32, Option<NationId>)] {
        &self.land_hosts[first.into()..end.into()]
    }

    /// Draws what is under `place`, by its cell's shares. `luck` is uniform in [0, 1).
    pub fn ground_at(&self, place: Point, mut luck: f32) -> Ground {
        let &(land, hosts) = self.cell_at(place);
        if luck >= land {
            return Ground::Sea;
        }
        let drawn = self.hosts(hosts).iter().find(|part| {
            luck -= part.0;
            luck < 0.0
        });
        Ground::Land(drawn.and_then(|part| part.1))
    }

    /// The share of the cell around `place` that is land.
    pub fn land_share_at(&self, place: Point) -> f32 {
        self.cell_at(place).0
    }

    /// The nation with most land in the cell around `place`.
    pub fn likeliest_host(&self, place: Point) -> Option<NationId> {
        self.hosts(self.cell_at(place).1).iter().max_by(|a, b| a.0.total_cmp(&b.0)).and_then(|part| part.1)
    }
}

impl Patch {
    fn new(row: &SiteRow, host: Option<NationId>) -> Self {
        let [south_z, north_z] =
            [row.south, row.south + CELL_DEGREES].map(|latitude| libm::sinf((latitude as f32).to_radians()));
        let (sin, cos) = libm::sincosf((row.centre().1 as f32).to_radians());
        Self { south_z, height: north_z - south_z, direction: [cos, sin], host }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    const TABLE: &str = "lat_south,lon_west,nation,recon,harvest,subversion,xvi,terror,alien_base\n\
                         0,-20,a,1,0,1,1,0,0.5\n40,100,b,0,1,0,0,0,0.5\n";

    fn sites() -> Sites {
        Sites::new(
            &SiteRow::parse_all("t.csv", TABLE).unwrap(),
            &[0, 1].map(|it| Some(NationId(it))),
            2,
            0.002,
        )
    }

    #[test]
    fn a_site_falls_in_its_cell_and_belongs_to_its_row() {
        let (sites, mut rng) = (sites(), rand_chacha::ChaCha8Rng::seed_from_u64(3));
        for _ in 0..1000 {
            let (place, host) = sites.draw(sites.of_kind(SiteKind::Harvest).unwrap(), rng.next_u64());
            let LatLon(latitude, longitude) = place.lat_lon();
            assert!((39.99..50.01).contains(&latitude) && (99.99..110.01).contains(&longitude));
            assert_eq!(host, Some(NationId(1)));
        }
        assert!(sites.of_kind(SiteKind::City).is_none() && sites.for_xvi_in(1).is_none());
    }

    #[test]
    fn a_cell_is_land_by_its_share_of_all_land() {
        // The cell is sin(10) / 72 of the globe, and holds 0.001 of it as land: 41.5%.
        let place = LatLon(5.0, -15.0).point();
        assert_eq!(sites().ground_at(place, 0.41), Ground::Land(Some(NationId(0))));
        assert_eq!(sites().ground_at(place, 0.42), Ground::Sea);
        assert_eq!(sites().ground_at(LatLon(5.0, 15.0).point(), 0.0), Ground::Sea);
    }

    #[test]
    fn a_bad_row_is_named_by_its_line() {
        let error = SiteRow::parse_all("t.csv", &TABLE.replace("40,100", "45,100")).unwrap_err();
        assert!(error.to_string().starts_with("t.csv:3: 45 is not the corner"));
    }
}
