//! From a weights file to Maia-1's layers, each checked against its shape.

use prost::Message;

use super::weights::{Conv, Layer, StoredBlock, Weights};
use crate::kernels::layers::{
    BLOCKS, CHANNELS, Layers, Linear, PLANES, POLICY_PLANES, Residual, SQUEEZED, VALUE_CHANNELS,
    VALUE_HIDDEN,
};

pub(super) fn layers(weights: &Weights) -> Result<Layers, String> {
    if weights.blocks.len() != BLOCKS {
        return Err(format!(
            "it has {} residual blocks where Maia-1 has {BLOCKS}",
            weights.blocks.len()
        ));
    }
    Ok(Layers {
        stem: conv(&weights.stem, CHANNELS, PLANES, 3)?,
        blocks: weights
            .blocks
            .iter()
            .map(|block| residual(block))
            .collect::<Result<_, _>>()?,
        policy_first: conv(&weights.policy_first, CHANNELS, CHANNELS, 3)?,
        policy_second: conv(&weights.policy_second, POLICY_PLANES, CHANNELS, 3)?,
        value: conv(&weights.value, VALUE_CHANNELS, CHANNELS, 1)?,
        value_hidden: dense(
            &weights.value_hidden,
            &weights.value_hidden_bias,
            VALUE_HIDDEN,
            VALUE_CHANNELS * 64,
        )?,
        value_output: dense(
            &weights.value_output,
            &weights.value_output_bias,
            3,
            VALUE_HIDDEN,
        )?,
    })
}

fn residual(encoded: &[u8]) -> Result<Residual, String> {
    let StoredBlock {
        first,
        second,
        excitation,
    } = StoredBlock::decode(encoded).map_err(|_| "a residual block is damaged")?;
    let Linear {
        mut weights,
        mut bias,
        ..
    } = dense(
        &excitation.expand,
        &excitation.expand_bias,
        2 * CHANNELS,
        SQUEEZED,
    )?;
    let shape = [CHANNELS, SQUEEZED, 1, 1];
    Ok(Residual {
        first: conv(&first, CHANNELS, CHANNELS, 3)?,
        second: conv(&second, CHANNELS, CHANNELS, 3)?,
        squeeze: dense(
            &excitation.squeeze,
            &excitation.squeeze_bias,
            SQUEEZED,
            CHANNELS,
        )?,
        shift: Linear {
            shape,
            weights: weights.split_off(CHANNELS * SQUEEZED),
            bias: bias.split_off(CHANNELS),
        },
        gate: Linear {
            shape,
            weights,
            bias,
        },
    })
}

fn conv(stored: &Conv, outputs: usize, inputs: usize, side: usize) -> Result<Linear, String> {
    let (weights, bias) = stored.folded(outputs, inputs * side * side)?;
    Ok(Linear {
        shape: [outputs, inputs, side, side],
        weights,
        bias,
    })
}

fn dense(matrix: &Layer, bias: &Layer, outputs: usize, inputs: usize) -> Result<Linear, String> {
    Ok(Linear {
        shape: [outputs, inputs, 1, 1],
        weights: matrix.values(outputs * inputs)?,
        bias: bias.values(outputs)?,
    })
}
