//! A 3×3 convolution by Winograd's F(2×2, 3×3), which needs 16 products for a 2×2 tile of squares where the
//! direct way needs 36. See Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks" (2015).

use rten_simd::Isa;
use rten_simd::ops::{BitOps, NumOps};

use crate::kernels::layers::{CHANNELS, Linear};
use crate::kernels::row::{Channels, Squares};

const TILES: usize = 16;
const POINTS: usize = 16;
const TILES_AT_ONCE: usize = 4;
const FLOATS_IN_A_CACHE_LINE: usize = 16;

/// For each point of the transform, a row for each tile. They start from the second place, and each one's product goes
/// into the place before it.
pub(crate) type Transformed = [[Channels; TILES]; 1 + POINTS];

pub(crate) struct Convolution {
    /// For each point of the transform, each input's weights.
    points: Vec<[Channels; CHANNELS]>,
    bias: Channels,
}

impl Convolution {
    pub(crate) fn new(layer: &Linear) -> Self {
        let spread = |[a, b, c]: [f32; 3]| [a, (a + b + c) / 2.0, (a - b + c) / 2.0, c];
        let mut points = vec![[Channels::ZERO; CHANNELS]; POINTS];
        for (input, output) in
            (0..CHANNELS).flat_map(|input| (0..CHANNELS).map(move |output| (input, output)))
        {
            let kernel = layer.kernel(output, input);
            let ranks = [0, 3, 6]
                .map(|start| spread([kernel[start], kernel[start + 1], kernel[start + 2]]));
            for file in 0..4 {
                for (rank, weight) in spread(ranks.map(|rank| rank[file])).into_iter().enumerate() {
                    points[4 * rank + file][input].0[output] = weight;
                }
            }
        }
        Self {
            points,
            bias: Channels::from_fn(|output| layer.bias[output]),
        }
    }

    #[inline(always)]
    pub(crate) fn apply(&self, isa: impl Isa, board: &mut Squares, scratch: &mut Transformed) {
        transform(isa, board, scratch);
        for point in 0..POINTS {
            let (done, rest) = scratch.split_at_mut(point + 1);
            let (weights, next) = (&self.points[point], &self.points[(point + 1) % POINTS]);
            // Only AVX-512 has both the registers and the width for a whole row's sums.
            if isa.f32().len() == 16 {
                multiply::<4>(isa, &rest[0], &mut done[point], weights, next);
            } else {
                multiply::<2>(isa, &rest[0], &mut done[point], weights, next);
            }
        }
        transform_back(isa, scratch, &self.bias, board);
    }
}

/// The tile's four squares and the twelve around them, with zeros for those off the board.
#[inline(always)]
fn window(board: &Squares, tile: usize) -> [[&Channels; 4]; 4] {
    let mut window = [[&Channels::ZERO; 4]; 4];
    for (place, row) in window.as_flattened_mut().iter_mut().enumerate() {
        let (rank, file) = (
            (tile / 4 * 2 + place / 4).wrapping_sub(1),
            (tile % 4 * 2 + place % 4).wrapping_sub(1),
        );
        if rank < 8 && file < 8 {
            *row = &board[8 * rank + file];
        }
    }
    window
}

#[inline(always)]
fn transform(isa: impl Isa, board: &Squares, points: &mut Transformed) {
    let ops = isa.f32();
    for (tile, window) in (0..TILES).map(|tile| (tile, window(board, tile))) {
        for start in (0..CHANNELS / ops.len()).map(|vector| vector * ops.len()) {
            let mut ranks = [[ops.zero(); 4]; 4];
            for (rank, [a, b, c, d]) in ranks.iter_mut().zip(&window) {
                let (a, b) = (ops.load(&a.0[start..]), ops.load(&b.0[start..]));
                *rank = differences(
                    ops,
                    [a, b, ops.load(&c.0[start..]), ops.load(&d.0[start..])],
                );
            }
            for file in 0..4 {
                let values = differences(
                    ops,
                    [
                        ranks[0][file],
                        ranks[1][file],
                        ranks[2][file],
                        ranks[3][file],
                    ],
                );
                for (rank, value) in values.into_iter().enumerate() {
                    ops.store(value, &mut points[1 + 4 * rank + file][tile].0[start..]);
                }
            }
        }
    }
}

#[inline(always)]
fn differences<O: NumOps<f32>>(ops: O, [a, b, c, d]: [O::Simd; 4]) -> [O::Simd; 4] {
    [ops.sub(a, c), ops.add(b, c), ops.sub(c, b), ops.sub(b, d)]
}

/// Multiplies each tile's row by the weights. The network does not fit in a core's own caches, so the
/// `next` weights are fetched meanwhile.
#[inline(always)]
fn multiply<const VECTORS: usize>(
    isa: impl Isa,
    tiles: &[Channels; TILES],
    products: &mut [Channels; TILES],
    weights: &[Channels; CHANNELS],
    next: &[Channels; CHANNELS],
) {
    let ops = isa.f32();
    let groups = tiles
        .as_chunks::<TILES_AT_ONCE>()
        .0
        .iter()
        .zip(products.as_chunks_mut::<TILES_AT_ONCE>().0);
    for (group, (tiles, products)) in groups.enumerate() {
        for start in (0..CHANNELS).step_by(VECTORS * ops.len()) {
            let mut sums = [[ops.zero(); VECTORS]; TILES_AT_ONCE];
            for input in 0..CHANNELS {
                ops.prefetch(&next[input].0[group * FLOATS_IN_A_CACHE_LINE]);
                let weights = &weights[input].0[start..][..VECTORS * ops.len()];
                for (sums, tile) in sums.iter_mut().zip(tiles) {
                    let value = ops.splat(tile.0[input]);
                    for (vector, sum) in sums.iter_mut().enumerate() {
                        *sum = ops.mul_add(value, ops.load(&weights[vector * ops.len()..]), *sum);
                    }
                }
            }
            for (sums, product) in sums.into_iter().zip(products.iter_mut()) {
                for (vector, sum) in sums.into_iter().enumerate() {
                    ops.store(sum, &mut product.0[start + vector * ops.len()..]);
                }
            }
        }
    }
}

#[inline(always)]
fn transform_back(isa: impl Isa, points: &Transformed, bias: &Channels, board: &mut Squares) {
    let ops = isa.f32();
    for tile in 0..TILES {
        let corner = tile / 4 * 16 + tile % 4 * 2;
        for start in (0..CHANNELS / ops.len()).map(|vector| vector * ops.len()) {
            let mut ranks = [[ops.zero(); 2]; 4];
            for (rank, [a, b, c, d]) in ranks.iter_mut().zip(points.as_chunks().0) {
                let (a, b) = (ops.load(&a[tile].0[start..]), ops.load(&b[tile].0[start..]));
                *rank = sums(
                    ops,
                    [
                        a,
                        b,
                        ops.load(&c[tile].0[start..]),
                        ops.load(&d[tile].0[start..]),
                    ],
                );
            }
            for file in 0..2 {
                let values = sums(
                    ops,
                    [
                        ranks[0][file],
                        ranks[1][file],
                        ranks[2][file],
                        ranks[3][file],
                    ],
                );
                for (rank, value) in values.into_iter().enumerate() {
                    let value = ops.add(value, ops.load(&bias.0[start..]));
                    ops.store(value, &mut board[corner + 8 * rank + file].0[start..]);
                }
            }
        }
    }
}

#[inline(always)]
fn sums<O: NumOps<f32>>(ops: O, [a, b, c, d]: [O::Simd; 4]) -> [O::Simd; 2] {
    [ops.add(ops.add(a, b), c), ops.sub(ops.sub(b, c), d)]
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kernels::row::neighbour;

    fn matches_the_direct_way(isa: impl Isa) {
        let mut random = SmallRng::seed_from_u64(1);
        let mut values = |count: usize| {
            (0..count)
                .map(|_| random.random::<f32>() - 0.5)
                .collect::<Vec<_>>()
        };
        let shape = [CHANNELS, CHANNELS, 3, 3];
        let layer = Linear {
            shape,
            weights: values(shape.iter().product()),
            bias: values(CHANNELS),
        };
        let before: Squares =
            std::array::from_fn(|_| Channels(values(CHANNELS).try_into().unwrap()));
        let mut after = before;
        Convolution::new(&layer).apply(isa, &mut after, &mut [[Channels::ZERO; _]; _]);
        for (square, output) in
            (0..64).flat_map(|square| (0..CHANNELS).map(move |output| (square, output)))
        {
            let mut direct = layer.bias[output];
            for (tap, near) in (0..9).filter_map(|tap| Some((tap, before[neighbour(square, tap)?])))
            {
                direct += (0..CHANNELS)
                    .map(|input| layer.kernel(output, input)[tap] * near.0[input])
                    .sum::<f32>();
            }
            assert!(
                (after[square].0[output] - direct).abs() < 1e-4,
                "square {square}, channel {output}"
            );
        }
    }

    /// The tests of the whole network see only the widest one.
    #[test]
    fn each_instruction_set_of_this_machine_matches_the_direct_way() {
        matches_the_direct_way(rten_simd::isa::GenericIsa::new());
        #[cfg(target_arch = "x86_64")]
        {
            rten_simd::isa::Avx2Isa::new()
                .into_iter()
                .for_each(matches_the_direct_way);
            rten_simd::isa::Avx512Isa::new()
                .into_iter()
                .for_each(matches_the_direct_way);
        }
    }
}
