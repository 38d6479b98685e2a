//! The cost so far of each cell: row by row where the planes are few, and otherwise in square pages.

use crate::limits::Budget;
use crate::stencil::pages::Pages;
use crate::stencil::scratch::Scratch;
use crate::stencil::{Bitboard, Pattern, Point, Vector};
use crate::{Resource, Result};

const SIDE: usize = 16;
const PAGE: usize = SIDE * SIDE;

/// A *cell* here is a place in its vectors.
pub struct CellLabels {
    /// The complement of each cost, so that zeros are unreached.
    pub complements: Vec<u32>,
    /// The rank among its plane's entries of the leap that gave each cell its cost, if those are kept.
    pub leaps: Vec<u8>,
    keeps_leaps: bool,
    /// The first point of each page.
    pages: Option<Pages<Point>>,
    width: Divisor,
    pub planes: Divisor,
}

/// A multiplication takes the place of the division.
#[derive(Clone, Copy)]
pub struct Divisor {
    pub value: usize,
    reciprocal: u64,
}

impl Divisor {
    fn new(value: usize) -> Self {
        Self { value, reciprocal: (1u64 << 63).div_ceil(value as u64) }
    }

    #[inline(always)]
    pub fn div_rem(self, number: u32) -> (u32, u32) {
        let quotient =
            ((u128::from(2 * u64::from(number)) * u128::from(self.reciprocal)) >> 64) as u32;
        (quotient, number - quotient * self.value as u32)
    }
}

impl CellLabels {
    pub fn new(field: &Bitboard, pattern: &Pattern) -> Self {
        let (width, height, planes) =
            (field.width as usize, field.height as usize, pattern.leaps.planes);
        let pages = || Pages::new(planes, width.div_ceil(SIDE) * height.div_ceil(SIDE));
        let is_dense = pattern.is_dense(field);
        Self {
            complements: vec![0; if is_dense { planes * field.cells() } else { 0 }],
            leaps: Vec::new(),
            keeps_leaps: false,
            pages: (!is_dense).then(pages),
            width: Divisor::new(width),
            planes: Divisor::new(planes),
        }
    }

    #[inline]
    pub fn keep_leaps(&mut self, keeps_leaps: bool) {
        self.keeps_leaps = keeps_leaps;
        if keeps_leaps && self.leaps.is_empty() {
            self.leaps = vec![0; self.complements.len()];
        }
    }

    /// The cell of a point of the field, if it has one.
    #[inline(always)]
    pub fn find(&self, point: Point) -> Option<usize> {
        let (x, y) = (point.x as usize, point.y as usize);
        match &self.pages {
            None => Some((y * self.width.value + x) * self.planes.value + point.plane()),
            Some(pages) => Some(
                pages.get(point.plane(), self.page(point))? * PAGE + y % SIDE * SIDE + x % SIDE,
            ),
        }
    }

    /// The cell of a point of the field, which is given a page if need be.
    #[inline(always)]
    pub fn touch(&mut self, point: Point, budget: &Budget) -> Result<usize> {
        self.find(point).map_or_else(|| self.add_page(point, budget), Ok)
    }

    #[inline(never)]
    fn add_page(&mut self, point: Point, budget: &Budget) -> Result<usize> {
        budget.check_memory(self.page_bytes())?;
        let (page, len) = (self.page(point), self.complements.len() + PAGE);
        let Some(pages) = self.pages.as_mut().filter(|_| len <= u32::MAX as usize) else {
            return Err(budget.exceeded(Resource::States));
        };
        let corner = Point { x: point.x & -(SIDE as i64), y: point.y & -(SIDE as i64), ..point };
        pages.insert(point.plane(), page, corner);
        self.complements.resize(len, 0);
        self.leaps.resize(if self.keeps_leaps { len } else { 0 }, 0);
        self.touch(point, budget)
    }

    #[inline(always)]
    fn page(&self, point: Point) -> usize {
        point.y as usize / SIDE * self.width.value.div_ceil(SIDE) + point.x as usize / SIDE
    }

    #[inline(always)]
    pub fn point(&self, cell: u32) -> Point {
        if let Some(pages) = &self.pages {
            let within = cell as usize % PAGE;
            return pages.pages[cell as usize / PAGE]
                + Vector::new((within % SIDE) as i64, (within / SIDE) as i64);
        }
        let (number, plane) =
            if self.planes.value == 1 { (cell, 0) } else { self.planes.div_rem(cell) };
        let (y, x) = self.width.div_rem(number);
        Point::new(x.into(), y.into()).on(plane as usize)
    }

    /// The cost so far of a point of the field, or `u32::MAX`.
    #[inline(always)]
    pub fn cost_at(&self, point: Point) -> u32 {
        self.find(point).map_or(u32::MAX, |cell| !self.complements[cell])
    }

    pub fn costs(&self) -> impl Iterator<Item = u32> {
        self.complements.iter().map(|complement| !complement)
    }

    /// The memory of the pages so far, in vectors that may be twice as large.
    #[inline]
    pub fn page_bytes(&self) -> u64 {
        self.pages
            .as_ref()
            .map_or(0, |pages| 2 * pages.bytes(PAGE * (4 + usize::from(self.keeps_leaps))))
    }

    pub fn bytes(&self) -> u64 {
        self.page_bytes().max((size_of_val(&self.complements[..]) + self.leaps.len()) as u64)
    }

    pub fn clear(&mut self) {
        let Some(pages) = &mut self.pages else { return self.complements.fill(0) };
        pages.clean();
        self.complements.clear();
    }
}
