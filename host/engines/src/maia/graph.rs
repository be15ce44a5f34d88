//! Maia-1's layers as an ONNX graph.

use prost::Message;

use super::layers::Layout;
use super::maia1::{INPUT, OUTCOME_OUTPUT, PLANES, POLICY_OUTPUT, POLICY_PLANES};
use super::onnx::{Attribute, Graph};
use super::weights::{Block, Conv, Layer, Weights};

const BLOCKS: usize = 6;
const CHANNELS: usize = 64;
const SQUEEZED: usize = 8;
const VALUE_CHANNELS: usize = 32;
const VALUE_HIDDEN: usize = 128;

pub(super) fn build(weights: &Weights, layout: Layout) -> Result<Vec<u8>, String> {
    if weights.blocks.len() != BLOCKS {
        return Err(format!("it has {} residual blocks where Maia-1 has {BLOCKS}", weights.blocks.len()));
    }
    let mut graph = Graph::default();
    let input = graph.input(INPUT, &[1, PLANES, 8, 8]);
    let input = layout.enter(&mut graph, &input);
    let mut trunk = rectified(&mut graph, layout, &input, &weights.stem, [CHANNELS, PLANES, 3, 3])?;
    for block in &weights.blocks {
        let block = Block::decode(block.as_slice()).map_err(|_| "a residual block is damaged")?;
        trunk = residual(&mut graph, layout, &trunk, &block)?;
    }

    let policy = rectified(&mut graph, layout, &trunk, &weights.policy_first, [CHANNELS, CHANNELS, 3, 3])?;
    let policy = stored_conv(&mut graph, layout, &policy, &weights.policy_second, [POLICY_PLANES, CHANNELS, 3, 3])?;
    layout.leave(&mut graph, &policy);
    graph.output_last(POLICY_OUTPUT, &[1, POLICY_PLANES * 64]);

    let value = rectified(&mut graph, layout, &trunk, &weights.value, [VALUE_CHANNELS, CHANNELS, 1, 1])?;
    let value = layout.leave(&mut graph, &value);
    let hidden = [VALUE_HIDDEN, VALUE_CHANNELS * 64];
    let value = dense(&mut graph, &value, &weights.value_hidden, &weights.value_hidden_bias, hidden)?;
    let value = graph.apply("Relu", &[&value]);
    dense(&mut graph, &value, &weights.value_output, &weights.value_output_bias, [3, VALUE_HIDDEN])?;
    graph.output_last(OUTCOME_OUTPUT, &[1, 3]);
    Ok(graph.finish())
}

/// Squeeze-and-excitation is written as 1×1 convolutions, which need no reshaping.
fn residual(graph: &mut Graph, layout: Layout, input: &str, block: &Block) -> Result<String, String> {
    let shape = [CHANNELS, CHANNELS, 3, 3];
    let first = rectified(graph, layout, input, &block.first, shape)?;
    let second = stored_conv(graph, layout, &first, &block.second, shape)?;

    let layers = &block.excitation;
    let mean = layout.mean(graph, &second);
    let (kernel, bias) = (layers.squeeze.values(SQUEEZED * CHANNELS)?, layers.squeeze_bias.values(SQUEEZED)?);
    let squeezed = layout.conv(graph, &mean, &kernel, &bias, [SQUEEZED, CHANNELS, 1, 1]);
    let squeezed = graph.apply("Relu", &[&squeezed]);

    let (kernel, bias) = (layers.expand.values(2 * CHANNELS * SQUEEZED)?, layers.expand_bias.values(2 * CHANNELS)?);
    let (kernels, biases) = (kernel.split_at(CHANNELS * SQUEEZED), bias.split_at(CHANNELS));
    let gate = layout.conv(graph, &squeezed, kernels.0, biases.0, [CHANNELS, SQUEEZED, 1, 1]);
    let gate = graph.apply("Sigmoid", &[&gate]);
    let shift = layout.conv(graph, &squeezed, kernels.1, biases.1, [CHANNELS, SQUEEZED, 1, 1]);

    let gated = graph.apply("Mul", &[&second, &gate]);
    let shifted = graph.apply("Add", &[&gated, &shift]);
    let sum = graph.apply("Add", &[&shifted, input]);
    Ok(graph.apply("Relu", &[&sum]))
}

fn rectified(
    graph: &mut Graph,
    layout: Layout,
    input: &str,
    stored: &Conv,
    shape: [usize; 4],
) -> Result<String, String> {
    let output = stored_conv(graph, layout, input, stored, shape)?;
    Ok(graph.apply("Relu", &[&output]))
}

fn stored_conv(
    graph: &mut Graph,
    layout: Layout,
    input: &str,
    stored: &Conv,
    shape: [usize; 4],
) -> Result<String, String> {
    let (kernel, bias) = stored.folded(shape[0], shape[1..].iter().product())?;
    Ok(layout.conv(graph, input, &kernel, &bias, shape))
}

fn dense(graph: &mut Graph, input: &str, matrix: &Layer, bias: &Layer, shape: [usize; 2]) -> Result<String, String> {
    let matrix = graph.constant(&shape, &matrix.values(shape[0] * shape[1])?);
    let bias = graph.constant(&shape[..1], &bias.values(shape[0])?);
    Ok(graph.apply_with("Gemm", &[input, &matrix, &bias], vec![Attribute::integer("transB", 1)]))
}
