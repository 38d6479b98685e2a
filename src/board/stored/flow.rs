use serde::{Deserialize, Serialize};

use super::map;
use crate::stored::{Version, stored_as};
use crate::{Cell, CellMap, Error, FlowField, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename = "FlowField", deny_unknown_fields)]
struct Form {
    version: Version,
    rows: Vec<Vec<Way>>,
}

/// What a flow says of one cell.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Way {
    None,
    Goal,
    Step { to: Cell, cost: f64 },
}

stored_as!(FlowField, Form);

impl Form {
    fn of(flow: &FlowField) -> Self {
        let way = |cell| match (flow.cost(cell), flow.next(cell)) {
            (None, _) => Way::None,
            (Some(_), None) => Way::Goal,
            (Some(cost), Some(to)) => Way::Step { to, cost },
        };
        let (width, height) = flow.size();
        let row = |y| (0..width as i32).map(|x| way(Cell::new(x, y))).collect();
        Self { version: Version, rows: (0..height as i32).map(row).collect() }
    }

    fn restore(self) -> Result<FlowField> {
        let ways = map::of_rows(self.rows)?;
        check(&ways)?;
        let entry = |(cell, &way)| match way {
            Way::None => (f64::INFINITY, cell),
            Way::Goal => (0.0, cell),
            Way::Step { to, cost } => (cost, to),
        };
        Ok(FlowField::of(ways.size(), ways.iter().map(entry).collect()))
    }
}

/// Checks that the steps from each cell lead to a goal, and that the costs never rise on the way.
fn check(ways: &CellMap<Way>) -> Result<()> {
    let invalid =
        |cell: Cell, problem| Err(Error::Invalid(format!("the flow from {cell} {problem}")));
    // For each cell, the first from which it has been passed.
    let mut passed = ways.map(|_| None);
    for (first, _) in ways {
        let mut here = first;
        while let (Way::Step { to, cost }, None) = (ways[here], passed[here]) {
            passed[here] = Some(first);
            let onward = match ways.get(to) {
                Some(Way::Goal) => 0.0,
                Some(&Way::Step { cost, .. }) => cost,
                _ => return invalid(here, "leads to a cell with no way on"),
            };
            if !(onward..f64::INFINITY).contains(&cost) {
                return invalid(
                    here,
                    "has a cost that is not finite, or is below that of the next cell",
                );
            } else if passed[to] == Some(first) {
                return invalid(first, "goes in a circle");
            }
            here = to;
        }
    }
    Ok(())
}
