//! Exact counts of any size, as planes of limbs.
//!
//! A step is linear, so each plane of 48-bit limbs can be stepped alone by the ordinary kernel, in
//! cache, for as many steps as its spare bits allow. Only then do carries move up. On a board the
//! SIMD lanes run across cells; on a graph they are free, so a plane there holds eight limbs.

use std::ops::Range;

use dashu_int::UBig;
use fearless_simd::{Simd, prelude::*, u64x8};

use super::layer_pair::LayerPair;
use super::{Pass, Transfer};
use crate::Result;
use crate::number::Plain;
use crate::simd::dispatch;

pub struct Limbs {
    planes: Vec<LayerPair<u64>>,
    /// Limbs at each position of a plane.
    lanes: usize,
    limb_bits: u32,
}

impl Limbs {
    pub fn at(&self, position: usize) -> UBig {
        let limbs = self
            .planes
            .iter()
            .flat_map(|plane| &plane.now()[position * self.lanes..][..self.lanes]);
        join(limbs.map(|&limb| limb.into()), self.limb_bits)
    }

    pub fn at_goals(&self, transfer: &Transfer, step: u64) -> UBig {
        join(
            self.planes.iter().flat_map(|plane| read(plane, self.lanes, transfer, step)),
            self.limb_bits,
        )
    }
}

/// The sum at the goals of each limb of a plane.
fn read(
    plane: &LayerPair<u64>,
    lanes: usize,
    transfer: &Transfer,
    step: u64,
) -> impl Iterator<Item = u128> {
    let now = plane.now();
    (0..lanes).map(move |lane| transfer.at_goals(step, |position| now[position * lanes + lane]))
}

/// The limbs may be too large, by up to 2⁶⁴ times.
fn join(limbs: impl Iterator<Item = u128>, limb_bits: u32) -> UBig {
    let limb_bytes = limb_bits as usize / 8;
    let (mut bytes, mut carry) = (Vec::with_capacity(256), 0);
    for limb in limbs {
        carry += limb;
        bytes.extend_from_slice(&(carry as u64).to_le_bytes());
        bytes.truncate(bytes.len() - 8 + limb_bytes);
        carry >>= limb_bits;
    }
    bytes.extend_from_slice(&carry.to_le_bytes());
    UBig::from_le_bytes(&bytes)
}

impl Pass<'_, '_> {
    /// With a `cap`, the top plane sticks at its largest value, which marks a count as too large.
    pub(super) fn in_limbs(mut self, cap: Option<usize>) -> Result<Limbs> {
        let (transfer, fan_in) = (self.transfer, self.transfer.fan_in().max(2) as u64);
        let limb_bits: u32 = if fan_in <= 1 << 15 { 48 } else { 32 };
        let batch = u64::from((1u64 << (63 - limb_bits)).ilog(fan_in)).max(1);
        let most_planes = cap.map_or(usize::MAX, |bits| bits / limb_bits as usize + 1);
        let wide_rows = transfer
            .rows()
            .filter(|_| cap.is_none() && self.steps > 4 * batch && fan_in <= 1 << 31);
        let (lanes, threads) = (if wide_rows.is_some() { 8 } else { 1 }, self.threads);
        let advance =
            |plane: &mut LayerPair<u64>, steps: Range<u64>| match (wide_rows, plane.lend(&steps)) {
                (Some(rows), [now, next]) => {
                    rows.advance_eight(steps, &mut [now.as_chunks_mut().0, next.as_chunks_mut().0])
                }
                (None, mut layers) => {
                    transfer.advance(Plain::default(), steps, &mut layers, threads)
                }
            };

        let mut limbs =
            Limbs { planes: vec![LayerPair::new(transfer, lanes, self.budget)?], lanes, limb_bits };
        limbs.planes[0].seed(transfer, lanes, |times| times);
        self.budget.add_array::<u64>(transfer.len())?;
        let mut carries = vec![0; transfer.len()];
        // For each step of the batch, the sum at the goals of each limb.
        let mut readings = vec![Vec::new(); if self.sink.is_some() { batch as usize } else { 0 }];
        if let Some(sink) = &mut self.sink {
            sink(limbs.at_goals(transfer, 0), self.budget)?;
        }
        // A first batch of no steps carries what the multiplicities have past one limb.
        let (mut step, mut until) = (0, 0);
        loop {
            let live = transfer.live(until);
            let mut is_carrying = false;
            let mut carry_into = |plane: &mut LayerPair<u64>, is_top: bool| {
                let (limbs, carries) = (
                    &mut plane.now_mut()[lanes * live.start..lanes * live.end],
                    &mut carries[live.clone()],
                );
                dispatch!(simd => if lanes == 1 { carry(limbs, carries, limb_bits, is_top) } else { carry_eight(simd, limbs, carries, limb_bits) })
            };
            for (plane, number) in limbs.planes.iter_mut().zip(1..) {
                let mut work = 0;
                if readings.is_empty() {
                    work += advance(plane, step..until);
                }
                for (reading, step) in readings.iter_mut().zip(step..until) {
                    work += advance(plane, step..step + 1);
                    reading.extend(read(plane, lanes, transfer, step + 1));
                }
                is_carrying = carry_into(plane, number == most_planes);
                self.budget.spend(work)?;
            }
            while is_carrying {
                let mut top = LayerPair::new(transfer, lanes, self.budget)?;
                is_carrying = carry_into(&mut top, limbs.planes.len() + 1 == most_planes);
                limbs.planes.push(top);
            }
            if let Some(sink) = &mut self.sink {
                readings[..(until - step) as usize].iter_mut().try_for_each(|reading| {
                    sink(join(reading.drain(..), limb_bits), self.budget)
                })?;
            }
            if until == self.steps {
                return Ok(limbs);
            }
            step = until;
            until += batch.min(self.steps - step);
            self.budget.set_depth(step);
        }
    }
}

/// Adds `carries` to `limbs` and replaces them with the next. Says whether any is not zero.
#[inline(always)]
fn carry(limbs: &mut [u64], carries: &mut [u64], limb_bits: u32, is_top: bool) -> bool {
    let largest = (1 << limb_bits) - 1;
    let (ceiling, mut any) = (if is_top { largest } else { u64::MAX }, 0);
    for (limb, carry) in limbs.iter_mut().zip(carries) {
        let sum = limb.wrapping_add(*carry).min(ceiling);
        (*limb, *carry) = (sum & largest, sum >> limb_bits);
        any |= *carry;
    }
    any != 0
}

/// The same for eight limbs at each position. Each carry moves up just one limb, which leaves that
/// a little too large; the one bit that batches keep spare is for this.
#[inline(always)]
fn carry_eight<S: Simd>(simd: S, limbs: &mut [u64], carries: &mut [u64], limb_bits: u32) -> bool {
    let mut any = 0;
    for (limbs, carry) in limbs.as_chunks_mut::<8>().0.iter_mut().zip(carries) {
        let (all, from_below) =
            (u64x8::from_slice(simd, limbs), std::mem::replace(carry, limbs[7] >> limb_bits));
        ((all & ((1 << limb_bits) - 1)) + (all >> limb_bits).shift_elements_right::<1>(from_below))
            .store_slice(limbs);
        any |= *carry;
    }
    any != 0
}
