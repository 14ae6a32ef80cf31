//! Polygons on the sphere. Their sides are great circles, and each fits inside a hemisphere.

use super::Vector;

/// Nearer to a great circle than this is on it.
const ON_THE_LINE: f64 = 1e-12;

#[derive(Clone, Debug)]
pub struct Polygon(Vec<Corner>);

#[derive(Clone, Copy, Debug)]
struct Corner {
    at: Vector,
    /// The label of the cut that made the side from here to the next corner.
    cut: Option<usize>,
}

impl Polygon {
    pub fn new(corners: impl IntoIterator<Item = Vector>) -> Self {
        Self(corners.into_iter().map(|at| Corner { at, cut: None }).collect())
    }

    /// Eight triangles that cover the sphere.
    pub fn octants() -> [Self; 8] {
        std::array::from_fn(|octant| {
            let [x, y, z] = [1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 });
            Self::new([[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]].map(Vector))
        })
    }

    /// Each side's two ends, and the label of the cut that made it.
    pub fn sides(&self) -> impl Iterator<Item = (Vector, Vector, Option<usize>)> + Clone {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(from, to)| (from.at, to.at, from.cut))
    }

    /// In steradians: a fan of signed triangles, each by Van Oosterom and Strackee's formula.
    pub fn area(&self) -> f64 {
        let Some(Corner { at: a, .. }) = self.0.first().copied() else { return 0.0 };
        let triangle = |(b, c, _): (Vector, Vector, _)| {
            2.0 * libm::atan2(a.dot((b - a).cross(c - a)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        self.sides().map(triangle).sum::<f64>().abs()
    }

    /// The part on the side of a great circle to which `normal` points, by Sutherland and Hodgman's
    /// method. Parts that come loose stay joined by sides that enclose nothing.
    pub fn cut(self, normal: Vector, label: usize) -> Option<Self> {
        let height =
            |at: Vector| Some(at.dot(normal)).filter(|height| height.abs() > ON_THE_LINE).unwrap_or(0.0);
        if self.0.iter().all(|corner| height(corner.at) > 0.0) {
            return Some(self);
        }
        self.0.iter().find(|corner| height(corner.at) > 0.0)?;
        let mut kept = Vec::new();
        for (from, to, cut) in self.sides() {
            let (start, end) = (height(from), height(to));
            if start >= 0.0 {
                kept.push(Corner {
                    at: from,
                    cut: if start == 0.0 && end <= 0.0 { Some(label) } else { cut },
                });
            }
            if start * end < 0.0 {
                let at = (from * end.abs() + to * start.abs()).unit();
                kept.push(Corner { at, cut: if start > 0.0 { Some(label) } else { cut } });
            }
        }
        Some(Self(kept))
    }

    /// The places of two sides that are not neighbours and yet meet, if there are any.
    pub fn crossing(&self) -> Option<[usize; 2]> {
        let sides: Vec<_> = self.sides().map(|(from, to, _)| (from, to, from.cross(to).unit())).collect();
        // The last side is a neighbour of the first.
        let pairs =
            |first| (first + 2..sides.len() - usize::from(first == 0)).map(move |second| [first, second]);
        (0..sides.len()).flat_map(pairs).find(|&[first, second]| meet(&sides[first], &sides[second]))
    }
}

/// A side's two ends, and the pole of its great circle.
type Side = (Vector, Vector, Vector);

/// Within one hemisphere two great circles meet only once, so sides meet if each reaches the other's.
fn meet(&(a, b, pole_ab): &Side, &(c, d, pole_cd): &Side) -> bool {
    let stays_clear =
        |x: f64, y: f64| (x > ON_THE_LINE && y > ON_THE_LINE) || (x < -ON_THE_LINE && y < -ON_THE_LINE);
    let (height_c, height_d) = (pole_ab.dot(c), pole_ab.dot(d));
    if stays_clear(height_c, height_d) || stays_clear(pole_cd.dot(a), pole_cd.dot(b)) {
        return false;
    }
    // Sides on one great circle meet only if they overlap.
    let is_between = |end: Vector, from: Vector, to: Vector| (from - end).dot(to - end) <= ON_THE_LINE;
    height_c.abs().max(height_d.abs()) > ON_THE_LINE
        || is_between(c, a, b)
        || is_between(d, a, b)
        || is_between(a, c, d)
}
