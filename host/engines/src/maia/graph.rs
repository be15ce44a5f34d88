//! Maia-1's layers as an ONNX graph.

use foible_kernels::layers::{Layers, Linear, PLANES, POLICY_PLANES, Residual};

use super::maia1::{INPUT, OUTCOME_OUTPUT, POLICY_OUTPUT};
use super::onnx::{Attribute, Graph};

pub(super) fn build(layers: &Layers) -> Vec<u8> {
    let mut graph = Graph::default();
    let input = graph.input(INPUT, &[1, PLANES, 8, 8]);
    let stem = rectified(&mut graph, &input, &layers.stem);
    let trunk = layers.blocks.iter().fold(stem, |trunk, block| residual(&mut graph, &trunk, block));

    let policy = rectified(&mut graph, &trunk, &layers.policy_first);
    let policy = conv(&mut graph, &policy, &layers.policy_second);
    graph.apply("Flatten", &[&policy]);
    graph.output_last(POLICY_OUTPUT, &[1, POLICY_PLANES * 64]);

    let value = rectified(&mut graph, &trunk, &layers.value);
    let value = graph.apply("Flatten", &[&value]);
    let value = dense(&mut graph, &value, &layers.value_hidden);
    let value = graph.apply("Relu", &[&value]);
    dense(&mut graph, &value, &layers.value_output);
    graph.output_last(OUTCOME_OUTPUT, &[1, 3]);
    graph.finish()
}

/// Squeeze-and-excitation is written as 1×1 convolutions, which need no reshaping.
fn residual(graph: &mut Graph, input: &str, block: &Residual) -> String {
    let first = rectified(graph, input, &block.first);
    let second = conv(graph, &first, &block.second);

    let mean = graph.apply("GlobalAveragePool", &[&second]);
    let squeezed = rectified(graph, &mean, &block.squeeze);
    let gate = conv(graph, &squeezed, &block.gate);
    let gate = graph.apply("Sigmoid", &[&gate]);
    let shift = conv(graph, &squeezed, &block.shift);

    let gated = graph.apply("Mul", &[&second, &gate]);
    let shifted = graph.apply("Add", &[&gated, &shift]);
    let sum = graph.apply("Add", &[&shifted, input]);
    graph.apply("Relu", &[&sum])
}

fn rectified(graph: &mut Graph, input: &str, layer: &Linear) -> String {
    let output = conv(graph, input, layer);
    graph.apply("Relu", &[&output])
}

fn conv(graph: &mut Graph, input: &str, Linear { shape, weights, bias }: &Linear) -> String {
    let (kernel, bias, side) = (graph.constant(shape, weights), graph.constant(&shape[..1], bias), shape[2] as i64);
    let attributes = vec![Attribute::integers("kernel_shape", &[side; 2]), Attribute::integers("pads", &[side / 2; 4])];
    graph.apply_with("Conv", &[input, &kernel, &bias], attributes)
}

fn dense(graph: &mut Graph, input: &str, Linear { shape, weights, bias }: &Linear) -> String {
    let (matrix, bias) = (graph.constant(&shape[..2], weights), graph.constant(&shape[..1], bias));
    graph.apply_with("Gemm", &[input, &matrix, &bias], vec![Attribute::integer("transB", 1)])
}
