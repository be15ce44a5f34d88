//! One square's channels.

use crate::kernels::layers::CHANNELS;

/// Aligned, so that no vector load crosses a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Channels(pub [f32; CHANNELS]);

/// A row for each square.
pub(crate) type Squares = [Channels; 64];

impl Channels {
    pub(crate) const ZERO: Self = Self([0.0; CHANNELS]);

    #[inline(always)]
    pub(crate) fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut row = Self::ZERO;
        for (channel, slot) in row.0.iter_mut().enumerate() {
            *slot = value(channel);
        }
        row
    }

    #[inline(always)]
    pub(crate) fn add_scaled(&mut self, other: &Self, scale: f32) {
        for channel in 0..CHANNELS {
            self.0[channel] += scale * other.0[channel];
        }
    }

    #[inline(always)]
    pub(crate) fn add_product(&mut self, a: &Self, b: &Self) {
        for channel in 0..CHANNELS {
            self.0[channel] += a.0[channel] * b.0[channel];
        }
    }

    #[inline(always)]
    pub(crate) fn sum(&self) -> f32 {
        self.0.iter().sum()
    }
}

/// Unlike `max`, it lets a NaN through, so that a broken network is noticed.
#[inline(always)]
pub(crate) fn rectified(value: f32) -> f32 {
    if value < 0.0 { 0.0 } else { value }
}

/// The square under one of a kernel's nine taps, unless that is off the board.
#[inline(always)]
pub(crate) fn neighbour(square: usize, tap: usize) -> Option<usize> {
    let (rank, file) = (
        (square / 8 + tap / 3).wrapping_sub(1),
        (square % 8 + tap % 3).wrapping_sub(1),
    );
    (rank < 8 && file < 8).then(|| 8 * rank + file)
}
