//! The cells that matter at each step: those that the starts can reach by then, and that can reach
//! a goal in the steps left. Both sets are bounded by octagons.

use crate::stencil::Vector;

/// A closed interval.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: i64,
    pub high: i64,
}

/// Farther than any board, and small enough to add a few of.
const FAR: i64 = 1 << 60;

impl Span {
    pub const ALL: Self = Self { low: -FAR, high: FAR };
    const NONE: Self = Self { low: FAR, high: -FAR };

    #[inline]
    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    #[inline]
    pub fn len(self) -> i64 {
        (self.high - self.low + 1).max(0)
    }

    #[inline]
    pub fn shifted(self, by: i64) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// The span after `steps` steps of any size in `step`, which holds 0.
    #[inline]
    fn grown(self, step: Self, steps: u64) -> Self {
        let times = |size: i64| size.saturating_mul(steps.min(FAR as u64) as i64).clamp(-FAR, FAR);
        Self { low: self.low + times(step.low), high: self.high + times(step.high) }
    }

    #[inline]
    fn mirrored(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

/// Bounds on x, y, x + y and x − y.
#[derive(Clone, Copy, Debug)]
pub struct Octagon(pub [Span; 4]);

impl Octagon {
    pub const ALL: Self = Self([Span::ALL; 4]);

    #[inline]
    pub fn around(points: impl Iterator<Item = Vector>) -> Self {
        let [mut a, mut b, mut c, mut d] = [Span::NONE; 4];
        let with = |span: Span, at: i64| Span { low: span.low.min(at), high: span.high.max(at) };
        for Vector { x, y, .. } in points {
            (a, b, c, d) = (with(a, x), with(b, y), with(c, x + y), with(d, x - y));
        }
        Self([a, b, c, d])
    }

    /// The x of its cells in row `y`.
    #[inline]
    pub fn row(&self, y: i64) -> Span {
        self.0[0].meet(self.0[2].shifted(-y)).meet(self.0[3].shifted(y))
    }
}

#[derive(Clone, Debug)]
pub struct Cone {
    pub starts: Octagon,
    pub goals: Octagon,
    /// The leaps and standing still. With that the forward cone only grows, so cells outside it
    /// are still zero, and the backward cone holds the goals at every step.
    pub leaps: Octagon,
    pub steps: u64,
}

impl Cone {
    #[inline]
    fn bound(&self, side: usize, forward: u64, backward: u64) -> Span {
        let leaps = self.leaps.0[side];
        self.starts.0[side]
            .grown(leaps, forward)
            .meet(self.goals.0[side].grown(leaps.mirrored(), backward))
    }

    #[inline]
    pub fn at(&self, step: u64) -> Octagon {
        Octagon(std::array::from_fn(|side| self.bound(side, step, self.steps - step)))
    }

    /// The x (axis 0) or y (axis 1) that matter at any step.
    #[inline]
    pub fn extent(&self, axis: usize) -> Span {
        let loose = self.bound(axis, self.steps, self.steps);
        let (starts, goals, leaps) = (self.starts.0[axis], self.goals.0[axis], self.leaps.0[axis]);
        if loose.len() < 64 || loose.len() >= FAR || goals.len() >= FAR {
            return loose;
        }
        // A walk that goes out at `out` a step must turn in time to come back at `back` a step.
        let turn = |start: i64, goal: i64, out: i64, back: i64| {
            let [start, goal, out, back, steps] =
                [start, goal, out, back, self.steps as i64].map(i128::from);
            if out * back == 0 {
                FAR
            } else {
                ((back * start + out * goal + steps * out * back) / (out + back) + 1) as i64
            }
        };
        loose.meet(Span {
            low: -turn(-starts.low, -goals.low, -leaps.low, leaps.high),
            high: turn(starts.high, goals.high, leaps.high, -leaps.low),
        })
    }

    /// Gives up the bounds that involve `axis`, because it wraps around.
    pub fn loosen(&mut self, axis: usize) {
        for side in [axis, 2, 3] {
            (self.starts.0[side], self.goals.0[side]) = (Span::ALL, Span::ALL);
        }
    }
}
