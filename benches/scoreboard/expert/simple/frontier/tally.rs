//! What a state remembers of the partial paths that share it.

/// A summary of a set of partial paths.
pub trait Tally: Copy {
    /// Of no paths.
    const ZERO: Self;
    /// Of the one path of no moves.
    const ONE: Self;

    /// Takes in the paths of `other`, each made longer by `moves`.
    fn add(&mut self, other: &Self, moves: u32);

    /// The same paths, each made longer by `moves`.
    fn extended(&self, moves: u32) -> Self;
}

/// Their number, in `N` words with the lowest first. It wraps, so choose `N` large enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limbs<const N: usize>(pub [u64; N]);

impl<const N: usize> Tally for Limbs<N> {
    const ZERO: Self = Self([0; N]);
    const ONE: Self = {
        let mut one = Self::ZERO;
        one.0[0] = 1;
        one
    };

    #[inline(always)]
    fn add(&mut self, other: &Self, _: u32) {
        let mut carry = 0;
        for (word, &more) in self.0.iter_mut().zip(&other.0) {
            carry += u128::from(*word) + u128::from(more);
            *word = carry as u64;
            carry >>= 64;
        }
    }

    #[inline(always)]
    fn extended(&self, _: u32) -> Self {
        *self
    }
}
