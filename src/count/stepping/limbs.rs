//! Exact counts of any size, as planes of limbs.
//!
//! A step is linear, so each plane of 48-bit limbs can be stepped alone by the ordinary kernel, in
//! cache, for as many steps as its spare bits allow. Only then do carries move up a plane.

use dashu_int::UBig;
use fearless_simd::{Level, dispatch};

use super::Run;
use super::layers::Layers;
use crate::Result;
use crate::number::Plain;

pub struct Limbs {
    planes: Vec<Layers<u64>>,
    limb_bits: u32,
}

impl Limbs {
    pub fn planes(&self) -> usize {
        self.planes.len()
    }

    /// The number whose limbs `read` takes from each plane.
    pub fn join(&self, read: impl Fn(&[u64]) -> u128) -> UBig {
        join(self.planes.iter().map(|plane| read(plane.now())), self.limb_bits)
    }
}

/// The limbs may be too large, by up to 2⁶⁴ times.
fn join(limbs: impl ExactSizeIterator<Item = u128>, limb_bits: u32) -> UBig {
    let limb_bytes = limb_bits as usize / 8;
    let (mut bytes, mut carry) = (Vec::with_capacity(limbs.len() * limb_bytes + 16), 0);
    for limb in limbs {
        carry += limb;
        bytes.extend_from_slice(&(carry as u64).to_le_bytes());
        bytes.truncate(bytes.len() - 8 + limb_bytes);
        carry >>= limb_bits;
    }
    bytes.extend_from_slice(&carry.to_le_bytes());
    UBig::from_le_bytes(&bytes)
}

impl Run<'_, '_> {
    /// With a `cap`, the top plane sticks at its largest value, which marks a count as too large.
    pub(super) fn in_limbs(mut self, cap: Option<usize>) -> Result<Limbs> {
        let (transfer, fan_in) = (self.transfer, self.transfer.fan_in() as u64);
        let limb_bits: u32 = [48, 32, 16].into_iter().find(|bits| fan_in <= 1 << (63 - bits)).unwrap_or(8);
        let stint = u64::from((1u64 << (63 - limb_bits)).ilog(fan_in));
        let most_planes = cap.map_or(usize::MAX, |bits| bits / limb_bits as usize + 1);
        let mut planes = vec![Layers::new(transfer, 1, self.budget)?];
        let mut carries = vec![0; transfer.len()];
        // For each step of the stint, the sum at the goals in each plane.
        let mut readings = vec![Vec::new(); if self.sink.is_some() { stint as usize } else { 0 }];
        if let Some(sink) = &mut self.sink {
            sink(transfer.at_goals(0, planes[0].now()).into());
        }
        let mut step = 0;
        while step < self.steps {
            let until = step + stint.min(self.steps - step);
            let (live, mut work, mut is_carrying) = (transfer.live(until), 0, false);
            for (plane, number) in planes.iter_mut().zip(1..) {
                if readings.is_empty() {
                    work += plane.advance(transfer, Plain::default(), step..until, self.threads);
                }
                for (reading, step) in readings.iter_mut().zip(step..until) {
                    work += plane.advance(transfer, Plain::default(), step..step + 1, self.threads);
                    reading.push(transfer.at_goals(step + 1, plane.now()));
                }
                let (limbs, carries) = (&mut plane.now_mut()[live.clone()], &mut carries[live.clone()]);
                is_carrying = dispatch!(Level::new(), _ => carry(limbs, carries, limb_bits, number == most_planes));
            }
            while is_carrying {
                let (mut top, is_top) = (Layers::new(transfer, 0, self.budget)?, planes.len() + 1 == most_planes);
                is_carrying = carry(&mut top.now_mut()[live.clone()], &mut carries[live.clone()], limb_bits, is_top);
                planes.push(top);
            }
            if let Some(sink) = &mut self.sink {
                readings[..(until - step) as usize].iter_mut().for_each(|reading| sink(join(reading.drain(..), limb_bits)));
            }
            step = until;
            self.budget.set_depth(step);
            self.budget.spend(work)?;
        }
        Ok(Limbs { planes, limb_bits })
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
