//! A path whose end can be turned round in far less time than its length.
//!
//! The nodes stay where they are, and a short list of segments says in which order to read them.

use crate::store::{Id, NONE};

#[derive(Clone, Copy)]
struct Segment {
    first: u32,
    len: u32,
    is_reversed: bool,
}

impl Segment {
    /// Turns an offset along the path into one in storage, and back.
    #[inline]
    fn flip(self, offset: u32) -> u32 {
        if self.is_reversed { self.len - 1 - offset } else { offset }
    }
}

pub struct Chain {
    nodes: Vec<Id>,
    /// Where each node is stored, or [`NONE`].
    indices: Vec<u32>,
    segments: Vec<Segment>,
}

impl Chain {
    pub fn new(nodes: usize) -> Self {
        Self {
            nodes: Vec::with_capacity(nodes + 1),
            indices: vec![NONE; nodes],
            segments: Vec::new(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn contains(&self, node: Id) -> bool {
        self.indices[node as usize] != NONE
    }

    #[inline]
    pub fn push(&mut self, node: Id) {
        let index = self.len() as u32;
        match self.segments.last_mut() {
            Some(last) if !last.is_reversed && last.first + last.len == index => last.len += 1,
            _ => self.segments.push(Segment { first: index, len: 1, is_reversed: false }),
        }
        self.indices[node as usize] = index;
        self.nodes.push(node);
    }

    /// How many nodes come before `node`, if it is on the path.
    pub fn position(&self, node: Id) -> Option<usize> {
        let index = self.indices[node as usize];
        let mut position = self.len() as u32;
        self.segments.iter().rev().find_map(|segment| {
            position -= segment.len;
            let offset = index.wrapping_sub(segment.first);
            (offset < segment.len).then(|| (position + segment.flip(offset)) as usize)
        })
    }

    #[inline]
    pub fn at(&self, position: usize) -> Id {
        let (number, offset) = self.locate(position);
        let segment = self.segments[number];
        self.nodes[(segment.first + segment.flip(offset)) as usize]
    }

    /// Turns round the part from `position` to the end, and gives the work that took.
    pub fn reverse_from(&mut self, position: usize) -> usize {
        let (mut number, offset) = self.locate(position);
        if offset > 0 {
            let whole = self.segments[number];
            let (mut early, mut late) =
                (Segment { len: offset, ..whole }, Segment { len: whole.len - offset, ..whole });
            if whole.is_reversed {
                early.first += late.len
            } else {
                late.first += early.len
            }
            self.segments[number] = early;
            number += 1;
            self.segments.insert(number, late);
        }
        self.segments[number..].reverse();
        self.segments[number..].iter_mut().for_each(|segment| segment.is_reversed ^= true);
        if self.segments.len().pow(2) > self.len() / 4 + 64 {
            self.flatten()
        } else {
            self.segments.len()
        }
    }

    pub fn into_nodes(mut self) -> Vec<Id> {
        self.flatten();
        self.nodes
    }

    /// The segment that has `position`, and how far along it that lies.
    #[inline]
    fn locate(&self, position: usize) -> (usize, u32) {
        let (mut number, mut first) = (self.segments.len(), self.len());
        while first > position {
            number -= 1;
            first -= self.segments[number].len as usize;
        }
        (number, (position - first) as u32)
    }

    /// Stores the nodes in their order, and gives how many had to move.
    fn flatten(&mut self) -> usize {
        // No reversal includes the first node, so the first segment is in place.
        let kept = self.segments[0].len as usize;
        let mut moved = Vec::with_capacity(self.len() - kept);
        for segment in self.segments.drain(1..) {
            let nodes = &self.nodes[segment.first as usize..][..segment.len as usize];
            if segment.is_reversed { moved.extend(nodes.iter().rev()) } else { moved.extend(nodes) }
        }
        self.nodes.truncate(kept);
        moved.iter().for_each(|&node| self.push(node));
        moved.len()
    }
}
