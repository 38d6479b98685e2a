//! The cost so far of each cell: row by row on one plane, and in square pages on several.

use crate::limits::Budget;
use crate::stencil::pages::Pages;
use crate::stencil::scratch::Scratch;
use crate::stencil::{Bitboard, Point, Vector};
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
    width: u64,
    /// With this, a multiplication takes the place of the division by the width.
    reciprocal: u64,
}

impl CellLabels {
    pub fn new(field: &Bitboard, planes: usize) -> Self {
        let (width, height) = (field.width as usize, field.height as usize);
        let pages =
            (planes > 1).then(|| Pages::new(planes, width.div_ceil(SIDE) * height.div_ceil(SIDE)));
        Self {
            complements: vec![0; if planes > 1 { 0 } else { field.cells() }],
            leaps: Vec::new(),
            keeps_leaps: false,
            pages,
            width: width as u64,
            reciprocal: (1u64 << 63).div_ceil(width as u64),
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
            None => Some(y * self.width as usize + x),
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
        point.y as usize / SIDE * (self.width as usize).div_ceil(SIDE) + point.x as usize / SIDE
    }

    #[inline(always)]
    pub fn point(&self, cell: u32) -> Point {
        if let Some(pages) = &self.pages {
            let within = cell as usize % PAGE;
            return pages.pages[cell as usize / PAGE]
                + Vector::new((within % SIDE) as i64, (within / SIDE) as i64);
        }
        let y = ((u128::from(2 * u64::from(cell)) * u128::from(self.reciprocal)) >> 64) as u64;
        Point::new((u64::from(cell) - y * self.width) as i64, y as i64)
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
