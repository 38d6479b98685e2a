//! Queries for `run.mjs` to call in WebAssembly.

use moveset::{Board, Cell, Grid, Rule, astar};

/// The cost across a square of terrain.
#[unsafe(no_mangle)]
pub extern "C" fn route(side: u32) -> f64 {
    let ground =
        Grid::from_costs(side, side, |cell| Some(if cell.x == cell.y { 9 } else { 2 })).unwrap();
    let board = Board::new(ground, Rule::orthogonal());
    let corner = Cell::new(side as i32 - 1, side as i32 - 1);
    astar(&board, Cell::new(0, 0)).cost_to(&corner).unwrap().unwrap()
}

/// Each function says whether an endless search ends in the right error.
#[cfg(feature = "limits")]
mod limits {
    use std::time::Duration;

    use moveset::{Error, Limits, Resource, bfs, from_fn};

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }

    fn stops_at(expected: Resource, limits: Limits) -> bool {
        let endless = from_fn(|&[n, ..]: &[u64; 8], out| {
            out.extend([((), [2 * n; 8]), ((), [2 * n + 1; 8])])
        });
        let lost = bfs(&endless, [1; 8]).limits(limits).path_to(&[0; 8]);
        matches!(lost, Err(Error::Limit { resource, .. }) if resource == expected)
    }

    #[unsafe(no_mangle)]
    pub extern "C" fn stops_at_default_memory() -> bool {
        stops_at(Resource::Memory, Limits::default())
    }

    #[unsafe(no_mangle)]
    pub extern "C" fn stops_without_a_clock() -> bool {
        stops_at(Resource::Time, Limits::default().max_time(Duration::from_millis(20)))
    }

    #[unsafe(no_mangle)]
    pub extern "C" fn stops_by_the_hosts_clock() -> bool {
        let limits = Limits::default().clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
        stops_at(Resource::Time, limits.max_time(Duration::from_millis(20)))
    }
}
