//! A turn of a small game. Every unit follows one flow field to the gate; a rock falls, and the field is
//! filled again; then one unit sees how far it can go, and finds its way round the others to a foe.

mod support;

use std::process::ExitCode;

use clap::Parser;
use moveset::{Board, Cell, CellMap, Picture, Rule, astar};

/// Grass, swamp, a road, rocks, units, a foe and the gate.
const MAP: &str = "\
.....~~~~..#....
.u...~~~~..#..G.
..u..~~~~.......
u===============
.u...~~~~..#....
.....~~~~..#.F..";

#[derive(Parser)]
struct Args {
    #[command(flatten)]
    pictures: support::Pictures,
}

fn main() -> ExitCode {
    support::run(|args: Args| {
        let map = CellMap::from_chars(MAP)?;
        let ground = map.to_grid(|&symbol| match symbol {
            '#' => None,
            '=' => Some(1),
            '~' => Some(5),
            _ => Some(2),
        });
        let mut board = Board::new(ground, Rule::octile());
        let all = |symbol| {
            Vec::from_iter(map.iter().filter(|&(_, &at)| at == symbol).map(|(cell, _)| cell))
        };
        let (units, gates, foe) = (all('u'), all('G'), all('F')[0]);

        let mut flow = board.flow_to(&gates)?;
        for &unit in &units {
            let steps = std::iter::successors(flow.next(unit), |&cell| flow.next(cell));
            println!("{unit} is {} steps from the gate", steps.count());
        }

        board.set_cost(Cell::new(7, 3), None)?;
        flow.refill(&board, &gates)?;
        let picture = Picture::of(board.grid())?.flow(&flow);
        print!("After the rockfall:\n{picture}");
        args.pictures.draw(&picture)?;
        drop(picture);

        // Units block their cells, and the one that moves lifts itself off the board.
        for &occupied in units.iter().chain([&foe]) {
            board.set_open(occupied, false)?;
        }
        let me = units[2];
        board.set_open(me, true)?;
        println!("{me} can reach {} cells for 4", astar(&board, me).costs_within(4.0)?.len());
        if let Some(route) = astar(&board, me).path_to_any(&board.beside(foe))? {
            println!("and stand beside the foe for {:.1}", route.cost());
        }
        Ok(())
    })
}
