//! Three dimensions: grids one above the other, with the floor as the mode.

use std::borrow::Borrow;

use super::ModalBoard;
use super::step::{Role, Step};
use super::table::MOST_MODES;
use crate::{Cell, Error, Grid, Offset, Result, Rule, from_fn};

impl ModalBoard<usize> {
    /// A board in three dimensions: a piece moves by `rule` on each of the `floors`, and straight up or down wherever
    /// both cells are open. The mode is the number of the floor, from 0, and a move pays for the cell that it enters
    /// on that floor.
    ///
    /// # Errors
    /// If there is no floor, the floors are endless or differ in size or wrapping, or the rule slides. Also if there
    /// are more than 65,536 floors, or if the floors have costs and more than 2³⁰ cells in all.
    ///
    /// # Complexity
    /// About O(f·(c + b)), for f floors of c cells and b offsets in the rule.
    ///
    /// ```
    /// use moveset::{Cell, Grid, ModalBoard, Rule, bfs};
    ///
    /// let floors: [Grid; 2] = [".#.".parse()?, "...".parse()?];
    /// let house = ModalBoard::stack(&floors, &Rule::orthogonal())?;
    /// assert_eq!(bfs(&house, (Cell::new(0, 0), 0)).distance_to(&(Cell::new(2, 0), 0))?, Some(4));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn stack(floors: impl IntoIterator<Item: Borrow<Grid>>, rule: &Rule) -> Result<Self> {
        Self::of_floors(gather(floors)?, rule, |step, _| Some(step))
    }

    /// As [`stack`](Self::stack), but the piece changes floors only at `stairs`. A pair `(cell, floor)` joins that
    /// cell on `floor` to the same cell on `floor + 1`, both ways.
    ///
    /// # Errors
    /// As for [`stack`](Self::stack), and if some stairs are off the grid, are blocked at either end, or have no
    /// floor above.
    ///
    /// # Complexity
    /// As for [`stack`](Self::stack), plus O(s) for s stairs.
    ///
    /// ```
    /// # use moveset::{Cell, Grid, ModalBoard, Rule, bfs};
    /// let floors = [Grid::open(3, 1)?, Grid::open(3, 1)?];
    /// let house = ModalBoard::stack_with_stairs(&floors, &Rule::orthogonal(), [(Cell::new(2, 0), 0)])?;
    /// assert_eq!(bfs(&house, (Cell::new(0, 0), 0)).distance_to(&(Cell::new(0, 0), 1))?, Some(2 + 1 + 2));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn stack_with_stairs(
        floors: impl IntoIterator<Item: Borrow<Grid>>,
        rule: &Rule,
        stairs: impl IntoIterator<Item = (Cell, usize)>,
    ) -> Result<Self> {
        let floors = gather(floors)?;
        let (width, height) = floors[0].size().unwrap_or_default();
        let none = Grid::from_fn(width, height, |_| false)?;
        let mut wells = vec![None; floors.len() - 1];
        for (cell, floor) in stairs {
            let Some(well) = wells.get_mut(floor) else {
                return Err(Error::Invalid(format!(
                    "the stairs at {cell} on floor {floor} have no floor above"
                )));
            };
            well.get_or_insert_with(|| none.clone()).set_open(cell, true)?;
            if let Some(end) = (floor..floor + 2).find(|&end| !floors[end].is_open(cell)) {
                return Err(Error::Invalid(format!(
                    "the stairs at {cell} are blocked on floor {end}"
                )));
            }
        }
        Self::of_floors(floors, rule, |step, lower| Some(step.leaving(wells[lower].as_ref()?)))
    }

    /// `climb` says what becomes of a step between a floor and the next.
    fn of_floors(
        floors: Vec<Grid>,
        rule: &Rule,
        climb: impl Fn(Step, usize) -> Option<Step>,
    ) -> Result<Self> {
        let (width, height) = floors[0].size().unwrap_or_default();
        let steps = rule.steps()?;
        let moving = from_fn(|&z: &usize, out| {
            out.extend(
                steps.iter().map(|step| {
                    (step.clone().onto(&floors[z]).naming(Role::Through, &floors[z]), z)
                }),
            );
            for next in [z + 1, z.wrapping_sub(1)].into_iter().filter(|&next| next < floors.len()) {
                let step = Step::by(Offset::default()).onto(&floors[next]);
                out.extend(climb(step, z.min(next)).map(|step| (step, next)));
            }
        });
        let ground = Grid::open(width, height)?.wrapping(floors[0].wraps());
        let board = Self::new(ground, &moving, 0..floors.len())?;
        let floor_costs = (!floors.iter().all(Grid::is_plain)).then(|| {
            let rows = height as i32;
            let cost = |Cell { x, y }| floors[(y / rows) as usize].cost(Cell::new(x, y % rows));
            Grid::check_size(width.into(), u64::from(height) * floors.len() as u64)?;
            Grid::from_costs(width, height * floors.len() as u32, cost)
        });
        Ok(Self { floor_costs: floor_costs.transpose()?, floors, ..board })
    }
}

/// At least one floor, and all of one size.
fn gather(floors: impl IntoIterator<Item: Borrow<Grid>>) -> Result<Vec<Grid>> {
    let floors =
        Vec::from_iter(floors.into_iter().take(MOST_MODES + 1).map(|floor| floor.borrow().clone()));
    let size = |floor: &Grid| floor.size().ok_or(Error::Unbounded { what: "a floor of a stack" });
    let (width, height) = size(
        floors.first().ok_or_else(|| Error::Invalid("a stack needs at least one floor".into()))?,
    )?;
    for (number, floor) in floors.iter().enumerate() {
        let (x, y) = size(floor)?;
        if (x, y) != (width, height) {
            return Err(Error::Invalid(format!(
                "floor {number} is {x}×{y}, but floor 0 is {width}×{height}"
            )));
        }
        if floor.wraps() != floors[0].wraps() {
            return Err(Error::Invalid(format!("floor {number} does not wrap as floor 0 does")));
        }
    }
    Ok(floors)
}
