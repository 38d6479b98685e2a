//! Puzzles, each written once and handed to both sides.
#![allow(dead_code, reason = "the memory bench shares a part of this")]

use moveset::{MoveSet, from_fn};
use smallvec::SmallVec;

/// A move set from a function that calls back with each next state.
#[macro_export]
macro_rules! ours {
    ($state:ty, $moves:expr) => {
        moveset::from_fn(move |state: &$state, out| $moves(state, |next| out.push((), next)))
    };
}

/// The same function as `pathfinding` wants it, with no allocation.
#[macro_export]
macro_rules! theirs {
    ($state:ty, $moves:expr) => {
        |state: &$state| {
            let mut list = $crate::rules::List::new();
            $moves(state, |next| list.push(next));
            list
        }
    };
}

pub type List<T> = SmallVec<T, 6>;

pub fn solved<const N: usize>() -> [u8; N] {
    std::array::from_fn(|square| square as u8)
}

#[inline(always)]
pub fn slide<const WIDTH: usize, const N: usize>(tiles: &[u8; N], mut visit: impl FnMut([u8; N])) {
    let empty = tiles.iter().position(|&tile| tile == 0).unwrap();
    let mut swap = |square: usize| {
        let mut next = *tiles;
        next.swap(empty, square);
        visit(next);
    };
    if empty >= WIDTH {
        swap(empty - WIDTH);
    }
    if !empty.is_multiple_of(WIDTH) {
        swap(empty - 1);
    }
    if empty % WIDTH + 1 < WIDTH {
        swap(empty + 1);
    }
    if empty + WIDTH < N {
        swap(empty + WIDTH);
    }
}

pub fn sliding<const WIDTH: usize, const N: usize>()
-> impl MoveSet<State = [u8; N], Move = ()> + Copy + Sync {
    from_fn(|tiles, out| slide::<WIDTH, N>(tiles, |next| out.push((), next)))
}

/// The 8-puzzle on the heap.
#[inline(always)]
pub fn slide_text(text: &str, mut visit: impl FnMut(String)) {
    let tiles = <[u8; 9]>::try_from(text.as_bytes()).unwrap();
    slide::<3, 9>(&tiles, |next| visit(String::from_utf8(next.to_vec()).unwrap()));
}

pub const DISCS: u32 = 11;

/// Four pegs, two bits a disc.
#[inline(always)]
pub fn hanoi(&state: &u32, mut visit: impl FnMut(u32)) {
    const LOW_BITS: u32 = (1 << (2 * DISCS)) / 3;
    let tops = [0, 1, 2, 3].map(|peg| {
        let differing = state ^ (LOW_BITS * peg);
        (!(differing | differing >> 1) & LOW_BITS).trailing_zeros()
    });
    for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
        let smaller = tops[a].min(tops[b]);
        if smaller < 32 {
            visit(state ^ ((a ^ b) as u32) << smaller);
        }
    }
}

#[inline(always)]
pub fn jugs(&(big, small): &(u8, u8), visit: impl FnMut((u8, u8))) {
    let (into_small, into_big) = (big.min(7 - small), small.min(11 - big));
    [
        (11, small),
        (big, 7),
        (0, small),
        (big, 0),
        (big - into_small, small + into_small),
        (big + into_big, small - into_big),
    ]
    .into_iter()
    .for_each(visit);
}
