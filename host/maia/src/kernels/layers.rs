//! Maia-1's layers, with batch normalisation folded in.

pub(crate) const BLOCKS: usize = 6;
pub(crate) const PLANES: usize = 112;
pub(crate) const CHANNELS: usize = 64;
pub(crate) const SQUEEZED: usize = 8;
pub(crate) const POLICY_PLANES: usize = 80;
pub(crate) const VALUE_CHANNELS: usize = 32;
pub(crate) const VALUE_HIDDEN: usize = 128;

/// A convolution or, with a side of 1, a dense layer.
pub(crate) struct Linear {
    /// Outputs, inputs, and the kernel's side twice.
    pub shape: [usize; 4],
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
}

/// Two convolutions, whose result is scaled by `gate` and moved by `shift`. Both read the squeezed mean of that result.
pub(crate) struct Residual {
    pub first: Linear,
    pub second: Linear,
    pub squeeze: Linear,
    pub gate: Linear,
    pub shift: Linear,
}

pub(crate) struct Layers {
    pub stem: Linear,
    pub blocks: Vec<Residual>,
    pub policy_first: Linear,
    pub policy_second: Linear,
    pub value: Linear,
    pub value_hidden: Linear,
    pub value_output: Linear,
}

impl Linear {
    /// The weights from one input to one output, rank by rank.
    pub(crate) fn kernel(&self, output: usize, input: usize) -> &[f32] {
        let [_, inputs, side, _] = self.shape;
        &self.weights[(output * inputs + input) * side * side..][..side * side]
    }
}
