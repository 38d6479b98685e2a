//! Flow fields: the way to the nearest goal from every cell at once.

use std::borrow::Borrow;
use std::fmt;

use super::{Board, Cell, Offset};
use crate::limits::Budget;
use crate::move_set::sealed::Metric;
use crate::number::Scale;
use crate::stencil::{Direction, Flow, Point, Settled};
use crate::{Astar, Error, Limits, MoveSet, MoveSetExt, Result, from_fn};

/// The cost from each cell to the nearest goal, and the step to take; see [`Board::flow_to`].
///
/// It borrows nothing, and does not follow later changes to the board. It takes five bytes a cell. That becomes
/// sixteen if the rule slides, as a rook does, or has over 255 offsets, or if a cost needs more than 32 bits.
#[derive(Clone)]
pub struct FlowField {
    width: u32,
    height: u32,
    limits: Limits,
    scale: Scale,
    /// Each leap as a change of x and y, which is never negative round an edge that wraps.
    steps: Vec<Offset>,
    compact: Flow,
    /// The cost and the next cell, where the compact form cannot hold them.
    general: Vec<(f64, Cell)>,
}

impl Board {
    /// The cheapest way from every cell to the nearest of `goals`: a *flow field*, which steers any number of units
    /// to the same goals after one search.
    ///
    /// # Errors
    /// If a goal is blocked or off the board, on the endless plane, and if the default [`Limits`] run out.
    ///
    /// # Complexity
    /// O(c·b) for c cells and b moves from each. A rule or costs that the board's own search cannot handle take
    /// Dijkstra's O(c·b log c).
    ///
    /// ```
    /// use moveset::{Board, Cell, CellMap, Rule};
    ///
    /// let ground = CellMap::from_digits("191\n111")?.to_grid(|&digit| Some(digit));
    /// let flow = Board::new(ground, Rule::orthogonal()).flow_to([Cell::new(0, 0)])?;
    /// assert_eq!(flow.cost(Cell::new(2, 0)), Some(4.0));
    /// assert_eq!(flow.next(Cell::new(2, 0)), Some(Cell::new(2, 1)));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn flow_to(&self, goals: impl IntoIterator<Item: Borrow<Cell>>) -> Result<FlowField> {
        self.flow_to_with(goals, Limits::default())
    }

    /// As [`flow_to`](Self::flow_to), within `limits`, which also apply to each later [`refill`](FlowField::refill).
    ///
    /// # Errors
    /// As for [`flow_to`](Self::flow_to), and if `limits` run out.
    ///
    /// # Complexity
    /// As for [`flow_to`](Self::flow_to).
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Limits, Rule};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let flow = board.flow_to_with([Cell::new(0, 0)], Limits::default().max_memory(1 << 24))?;
    /// assert_eq!(flow.cost(Cell::new(2, 2)), Some(4.0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn flow_to_with(
        &self,
        goals: impl IntoIterator<Item: Borrow<Cell>>,
        limits: Limits,
    ) -> Result<FlowField> {
        let mut flow = FlowField { limits, ..FlowField::of((0, 0), Vec::new()) };
        flow.refill(self, goals).map(|()| flow)
    }

    /// The flow by the general search, which takes any rule and any cost.
    fn general_flow(&self, goals: &[Point], budget: &mut Budget) -> Result<Vec<(f64, Cell)>> {
        let cells = self.index_len().unwrap_or(0);
        budget.add_array::<(f64, Cell)>(cells)?;
        let mut flow = vec![(f64::INFINITY, Cell::default()); cells];
        let backwards =
            from_fn(|&to, out| self.for_each_source(to, |label, from| out.push(label, from)))
                .indexed(cells, |cell| self.index(cell))
                .with_cost(|to, label, from| u128::from(self.units(from, label, to)));
        if let Ok(search) = Astar::from_starts(&backwards, goals.iter().map(|&goal| Cell::at(goal)))
        {
            search.for_each_cost(budget, |cell, next, units| {
                let units =
                    u64::try_from(units).map_err(|_| Error::CostOverflow { type_name: "f64" })?;
                flow[self.index(cell)] = (self.scale().to_cost(units)?, *next.unwrap_or(cell));
                Ok(())
            })?;
        }
        Ok(flow)
    }

    /// The flow that a search on the unrolled slides has settled.
    fn sliding_flow(&self, settled: &Settled, budget: &mut Budget) -> Result<Vec<(f64, Cell)>> {
        budget.add_array::<(f64, Cell)>(self.index_len().unwrap_or(0))?;
        let mut flow = vec![(f64::INFINITY, Cell::default()); self.index_len().unwrap_or(0)];
        let number = |point| self.index(&Cell::at(point));
        let onward = |point| Some(settled.step_back(point, settled.cost(point)?, None)?.1);
        let mut passed = Vec::new();
        for (first, _) in settled.iter() {
            if flow[number(first)].0.is_finite() {
                continue;
            }
            // The cells on a slide that set off along it land where it does, so none is followed twice.
            passed.push(first);
            let mut here = onward(first).unwrap_or(first);
            while here.plane() > 0 {
                let (below, next) = (here.on(0), onward(here).expect("a slide stops"));
                here = match flow[number(below)] {
                    _ if onward(below) != Some(next) || next.plane() == 0 => next,
                    (cost, landing) if cost.is_finite() => landing.point(),
                    _ => {
                        passed.push(below);
                        next
                    }
                };
                budget.spend(4)?;
            }
            for point in passed.drain(..) {
                let cost =
                    settled.cost(point).map_or(f64::INFINITY, |cost| self.scale().short_cost(cost));
                flow[number(point)] = (cost, Cell::at(here));
            }
            budget.spend(4)?;
        }
        Ok(flow)
    }
}

impl FlowField {
    /// The flow with this cost and next cell for each cell.
    pub(super) fn of((width, height): (u32, u32), general: Vec<(f64, Cell)>) -> Self {
        let (limits, steps, compact) = Default::default();
        Self { width, height, limits, scale: Scale::Whole, steps, compact, general }
    }

    /// The width and height of its board.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Replaces this field with the flow to `goals` on `board`. For a board of the same size it reuses its own memory
    /// and the board's search buffers. Where the field takes five bytes a cell, it then allocates only when a search
    /// needs more than any before.
    ///
    /// # Errors
    /// As for [`Board::flow_to`]. The field is then unchanged.
    ///
    /// # Complexity
    /// As for [`Board::flow_to`].
    ///
    /// ```
    /// # use moveset::{Board, Cell, Grid, Rule};
    /// let board = Board::new(Grid::open(3, 3)?, Rule::orthogonal());
    /// let mut flow = board.flow_to([Cell::new(0, 0)])?;
    /// flow.refill(&board, [Cell::new(2, 1)])?;
    /// assert_eq!(flow.cost(Cell::new(2, 2)), Some(1.0));
    /// # Ok::<(), moveset::Error>(())
    /// ```
    pub fn refill(
        &mut self,
        board: &Board,
        goals: impl IntoIterator<Item: Borrow<Cell>>,
    ) -> Result<()> {
        let field = board.grid.field().ok_or(Error::Unbounded { what: "a flow field" })?;
        let budget = &mut self.limits.start()?;
        let mut seeds = board.pattern.spare_points();
        for goal in goals {
            board.check_state(goal.borrow())?;
            budget.add_array::<Point>(2)?;
            budget.spend(0)?;
            seeds.push(goal.borrow().point());
        }
        let search = board
            .cost_search(Direction::Backwards)
            .filter(|_| board.labels.len() <= Flow::MOST_LEAPS);
        match search.map(|search| search.run(&seeds, &[], u64::MAX, budget)).transpose()?.flatten()
        {
            Some(settled) if !board.rays.is_empty() => {
                self.general = board.sliding_flow(&settled, budget)?;
                self.compact = Flow::default();
            }
            Some(settled) => {
                settled.write_to(&mut self.compact, budget)?;
                self.general = Vec::new();
            }
            None => {
                self.general = board.general_flow(&seeds, budget)?;
                self.compact = Flow::default();
            }
        }
        (self.width, self.height) = (field.width as u32, field.height as u32);
        self.scale = board.scale();
        self.steps.clear();
        let steps = board.pattern.leaps().iter().map(|leap| field.wrap(leap.offset));
        self.steps.extend(steps.map(|step| Offset::of(step).unwrap_or_default()));
        Ok(())
    }

    /// What it costs from `cell` to the nearest goal, if one can be reached.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        let number = self.number(cell)?;
        match self.general.get(number) {
            Some(&(cost, _)) => cost.is_finite().then_some(cost),
            None => self.compact.cost(number).map(|cost| self.scale.short_cost(cost)),
        }
    }

    /// Where to move from `cell`, in constant time. `None` at a goal, and where none can be reached.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let number = self.number(cell)?;
        if let Some(&(cost, next)) = self.general.get(number) {
            return (cost.is_finite() && next != cell).then_some(next);
        }
        let Cell { x, y } = cell + self.steps[self.compact.leap(number)?];
        let wrap = |at: i32, len: u32| if at >= len as i32 { at - len as i32 } else { at };
        Some(Cell::new(wrap(x, self.width), wrap(y, self.height)))
    }

    #[inline]
    fn number(&self, cell: Cell) -> Option<usize> {
        cell.number(self.width, self.height)
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FlowField({}×{})", self.width, self.height)
    }
}
