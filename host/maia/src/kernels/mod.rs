//! Maia-1's forward pass, written for one position on one core. A general runtime cannot know that the input is
//! nearly empty, that few of the policy's outputs are legal moves, or that the board is 16 tiles.
//!
//! Everything in the pass is inlined, so that it is compiled anew for each instruction set.

pub(crate) mod layers;
mod row;
mod winograd;

use layers::{CHANNELS, Layers, Linear, Residual, SQUEEZED, VALUE_CHANNELS, VALUE_HIDDEN};
use row::{Channels, Squares, neighbour, rectified};
use rten_simd::{Isa, SimdOp};
use shakmaty::Bitboard;
use winograd::{Convolution, Transformed};

const TAPS: usize = 9;

/// One plane of the input: `value` on `squares`, and zero elsewhere.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plane {
    pub squares: Bitboard,
    pub value: f32,
}

pub struct Logits {
    /// For each of the moves asked about.
    pub moves: Vec<f32>,
    /// Win, draw and loss.
    pub outcome: [f32; 3],
}

pub(crate) struct Kernels {
    /// For each plane and tap, the weights of every output.
    stem: Vec<[Channels; TAPS]>,
    stem_bias: Channels,
    blocks: Vec<Block>,
    policy_first: Convolution,
    /// For each plane and tap, the weights of every input.
    policy_second: Vec<[Channels; TAPS]>,
    policy_bias: Vec<f32>,
    value: Dense<VALUE_CHANNELS>,
    value_hidden: Dense<VALUE_HIDDEN>,
    value_output: Dense<3>,
}

struct Block {
    first: Convolution,
    second: Convolution,
    squeeze: Dense<SQUEEZED>,
    gate: Dense<CHANNELS>,
    shift: Dense<CHANNELS>,
}

struct Dense<const OUTPUTS: usize> {
    /// For each input, the weights of every output.
    weights: Vec<[f32; OUTPUTS]>,
    bias: [f32; OUTPUTS],
}

impl Kernels {
    /// # Panics
    ///
    /// When a layer is not of Maia-1's shape.
    pub(crate) fn new(layers: Layers) -> Self {
        let Layers {
            stem,
            policy_second,
            ..
        } = &layers;
        let from_plane = |plane| {
            std::array::from_fn(|tap| Channels::from_fn(|output| stem.kernel(output, plane)[tap]))
        };
        let to_plane = |plane| {
            std::array::from_fn(|tap| {
                Channels::from_fn(|input| policy_second.kernel(plane, input)[tap])
            })
        };
        Self {
            stem: (0..stem.shape[1]).map(from_plane).collect(),
            stem_bias: Channels::from_fn(|output| stem.bias[output]),
            blocks: layers.blocks.iter().map(Block::new).collect(),
            policy_first: Convolution::new(&layers.policy_first),
            policy_second: (0..policy_second.shape[0]).map(to_plane).collect(),
            policy_bias: layers.policy_second.bias,
            value: Dense::new(&layers.value),
            value_hidden: Dense::new(&layers.value_hidden),
            value_output: Dense::new(&layers.value_output),
        }
    }

    /// `moves` are places in the policy's planes.
    pub(crate) fn logits(&self, planes: &[Plane], moves: &[usize]) -> Logits {
        Pass {
            network: self,
            planes,
            moves,
        }
        .dispatch()
    }

    /// Adds each piece's weights to the squares around it. Planes that fill the board are summed first.
    #[inline(always)]
    fn stem(&self, planes: &[Plane]) -> Squares {
        let (mut board, mut everywhere) = ([self.stem_bias; 64], [Channels::ZERO; TAPS]);
        for (&Plane { squares, value }, weights) in planes.iter().zip(&self.stem) {
            if squares == Bitboard::FULL {
                for (sum, weights) in everywhere.iter_mut().zip(weights) {
                    sum.add_scaled(weights, value);
                }
            } else {
                scatter(&mut board, squares, weights, value);
            }
        }
        scatter(&mut board, Bitboard::FULL, &everywhere, 1.0);
        rectify(&mut board);
        board
    }

    #[inline(always)]
    fn move_logit(&self, board: &Squares, place: usize) -> f32 {
        let mut products = Channels::ZERO;
        for (tap, weights) in self.policy_second[place / 64].iter().enumerate() {
            if let Some(square) = neighbour(place % 64, tap) {
                products.add_product(weights, &board[square]);
            }
        }
        products.sum() + self.policy_bias[place / 64]
    }

    #[inline(always)]
    fn outcome_logits(&self, trunk: &Squares) -> [f32; 3] {
        let mut planes = [[0.0; 64]; VALUE_CHANNELS];
        for (square, row) in trunk.iter().enumerate() {
            for (plane, value) in planes.iter_mut().zip(self.value.apply(&row.0)) {
                plane[square] = rectified(value);
            }
        }
        self.value_output.apply(
            &self
                .value_hidden
                .apply(planes.as_flattened())
                .map(rectified),
        )
    }
}

#[inline(always)]
fn scatter(board: &mut Squares, squares: Bitboard, weights: &[Channels; TAPS], value: f32) {
    for square in squares {
        for (tap, weights) in weights.iter().rev().enumerate() {
            if let Some(reached) = neighbour(square.to_usize(), tap) {
                board[reached].add_scaled(weights, value);
            }
        }
    }
}

#[inline(always)]
fn rectify(board: &mut Squares) {
    for row in board {
        *row = Channels::from_fn(|channel| rectified(row.0[channel]));
    }
}

impl Block {
    fn new(layers: &Residual) -> Self {
        Self {
            first: Convolution::new(&layers.first),
            second: Convolution::new(&layers.second),
            squeeze: Dense::new(&layers.squeeze),
            gate: Dense::new(&layers.gate),
            shift: Dense::new(&layers.shift),
        }
    }

    #[inline(always)]
    fn apply(&self, isa: impl Isa, trunk: &mut Squares, scratch: &mut Transformed) {
        let mut branch = *trunk;
        self.first.apply(isa, &mut branch, scratch);
        rectify(&mut branch);
        self.second.apply(isa, &mut branch, scratch);

        let mut mean = Channels::ZERO;
        for row in &branch {
            mean.add_scaled(row, 1.0 / 64.0);
        }
        let squeezed = self.squeeze.apply(&mean.0).map(rectified);
        let gate = self
            .gate
            .apply(&squeezed)
            .map(|logit| 1.0 / (1.0 + (-logit).exp()));
        let shift = self.shift.apply(&squeezed);
        for (row, Channels(branch)) in trunk.iter_mut().zip(&branch) {
            *row = Channels::from_fn(|channel| {
                rectified(branch[channel] * gate[channel] + shift[channel] + row.0[channel])
            });
        }
    }
}

impl<const OUTPUTS: usize> Dense<OUTPUTS> {
    fn new(layer: &Linear) -> Self {
        let from_input = |input| std::array::from_fn(|output| layer.kernel(output, input)[0]);
        Self {
            weights: (0..layer.shape[1]).map(from_input).collect(),
            bias: std::array::from_fn(|output| layer.bias[output]),
        }
    }

    #[inline(always)]
    fn apply(&self, inputs: &[f32]) -> [f32; OUTPUTS] {
        let mut sums = self.bias;
        for (&input, weights) in inputs.iter().zip(&self.weights) {
            // In the one large layer, most inputs are zero, and reading its weights is the whole cost.
            if OUTPUTS < VALUE_HIDDEN || input != 0.0 {
                for output in 0..OUTPUTS {
                    sums[output] += input * weights[output];
                }
            }
        }
        sums
    }
}

struct Pass<'a> {
    network: &'a Kernels,
    planes: &'a [Plane],
    moves: &'a [usize],
}

impl SimdOp for Pass<'_> {
    type Output = Logits;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> Logits {
        let Self {
            network,
            planes,
            moves,
        } = self;
        let (mut board, mut scratch) = (network.stem(planes), [[Channels::ZERO; _]; _]);
        for block in &network.blocks {
            block.apply(isa, &mut board, &mut scratch);
        }
        let mut logits = Logits {
            moves: vec![0.0; moves.len()],
            outcome: network.outcome_logits(&board),
        };
        network.policy_first.apply(isa, &mut board, &mut scratch);
        rectify(&mut board);
        for (logit, &place) in logits.moves.iter_mut().zip(moves) {
            *logit = network.move_logit(&board, place);
        }
        logits
    }
}
