//! Rectangles of cells, and the eight rigid motions of a square board. Coordinates count from 0.

pub type Point = [i32; 2];

/// Pac-Man's moves, staying first.
pub const STEPS: [Point; 5] = [[0, 0], [0, -1], [-1, 0], [1, 0], [0, 1]];

/// The coordinates from `first` to just before `end`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub first: i32,
    pub end: i32,
}

impl Span {
    #[inline(always)]
    pub fn len(self) -> usize {
        (self.end - self.first) as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.end <= self.first
    }

    #[inline(always)]
    pub fn shifted(self, by: i32) -> Self {
        Self { first: self.first + by, end: self.end + by }
    }

    /// The coordinates `first`, `first + stride` and so on that also lie in `other`.
    #[inline(always)]
    pub fn within(self, stride: i32, other: Self) -> Self {
        let skipped = (other.first - self.first).max(0);
        let skipped = if stride == 1 { skipped } else { (skipped + stride - 1) / stride * stride };
        Self { first: self.first + skipped, end: self.end.min(other.end) }
    }
}

/// The cells whose coordinates lie in two spans.
pub type Rect = [Span; 2];

#[inline(always)]
pub fn area([x, y]: Rect) -> usize {
    x.len() * y.len()
}

#[inline(always)]
pub fn pack([x, y]: Rect) -> [u16; 4] {
    [x.first as u16, x.end as u16, y.first as u16, y.end as u16]
}

#[inline(always)]
pub fn unpack([left, right, top, bottom]: [u16; 4]) -> Rect {
    [Span { first: left.into(), end: right.into() }, Span { first: top.into(), end: bottom.into() }]
}

/// The cells of a rectangle that lie a multiple of `strides` from its first corner.
#[derive(Debug, Clone, Copy)]
pub struct Region {
    pub rect: Rect,
    pub strides: [i32; 2],
}

impl Region {
    #[inline(always)]
    pub fn whole(rect: Rect) -> Self {
        Self { rect, strides: [1, 1] }
    }

    #[inline(always)]
    pub fn corner(self) -> Point {
        [self.rect[0].first, self.rect[1].first]
    }

    /// Its cells from which `step` leads into `rect`, if there are any.
    #[inline(always)]
    pub fn leading_into(self, step: Point, rect: Rect) -> Option<Self> {
        let x = self.rect[0].within(self.strides[0], rect[0].shifted(-step[0]));
        let y = self.rect[1].within(self.strides[1], rect[1].shifted(-step[1]));
        (!x.is_empty() && !y.is_empty()).then_some(Self { rect: [x, y], strides: self.strides })
    }

    #[inline(always)]
    pub fn coordinates(self, axis: usize) -> impl Iterator<Item = i32> + Clone {
        let (span, stride) = (self.rect[axis], self.strides[axis]);
        std::iter::successors(Some(span.first), move |at| Some(at + stride))
            .take_while(move |&at| at < span.end)
    }

    /// Its cells, row by row.
    #[inline(always)]
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        self.coordinates(1).flat_map(move |y| self.coordinates(0).map(move |x| [x, y]))
    }
}

/// A reflection of x if bit 0 is set and of y if bit 1 is, followed by a transposition if bit 2 is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Motion(pub u8);

impl Motion {
    pub const IDENTITY: Self = Self(0);

    #[inline(always)]
    pub fn reflects(self, axis: usize) -> bool {
        self.0 >> axis & 1 == 1
    }

    #[inline(always)]
    pub fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline(always)]
    pub fn apply(self, point: Point, sides: [i32; 2]) -> Point {
        let along =
            |axis: usize| if self.reflects(axis) { sides[axis] - 1 - point[axis] } else { point[axis] };
        if self.transposes() { [along(1), along(0)] } else { [along(0), along(1)] }
    }

    /// This motion followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let swapped = next.0 & 4 | (next.0 & 1) << 1 | next.0 >> 1 & 1;
        Self(self.0 ^ if self.transposes() { swapped } else { next.0 })
    }

    /// The rectangle that it maps onto `rect`.
    #[inline(always)]
    pub fn preimage(self, [x, y]: Rect, sides: [i32; 2]) -> Rect {
        let rect = if self.transposes() { [y, x] } else { [x, y] };
        let along = |axis: usize| match rect[axis] {
            Span { first, end } if self.reflects(axis) => {
                Span { first: sides[axis] - end, end: sides[axis] - first }
            }
            span => span,
        };
        [along(0), along(1)]
    }

    /// Numbers a point by the place of its image in `rect`, row by row.
    #[inline(always)]
    pub fn indexing(self, rect: Rect, sides: [i32; 2]) -> Indexing {
        let index = |point| {
            let [x, y] = self.apply(point, sides);
            i64::from(y - rect[1].first) * rect[0].len() as i64 + i64::from(x - rect[0].first)
        };
        let origin = index([0, 0]);
        Indexing { origin, steps: [index([1, 0]) - origin, index([0, 1]) - origin] }
    }
}

/// An affine map from points to indexes.
#[derive(Debug, Clone, Copy)]
pub struct Indexing {
    origin: i64,
    steps: [i64; 2],
}

impl Indexing {
    #[inline(always)]
    pub fn of(self, [x, y]: Point) -> usize {
        (self.origin + self.steps[0] * i64::from(x) + self.steps[1] * i64::from(y)) as usize
    }
}

#[inline(always)]
pub fn plus(point: Point, step: Point) -> Point {
    [point[0] + step[0], point[1] + step[1]]
}
