//! Writes each kind of layer in the form that a runtime is fastest at.

use super::onnx::{Attribute, Graph};

const SQUARES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// A plane for each channel, and convolutions. ONNX Runtime has kernels of its own for them.
    Planes,
    /// A row for each square, and matrix products. The embedded runtime packs a product's weights once,
    /// but a convolution's on every run.
    Squares,
}

impl Layout {
    /// From `[1, channels, 8, 8]`.
    pub(super) fn enter(self, graph: &mut Graph, planes: &str) -> String {
        match self {
            Self::Planes => planes.to_owned(),
            Self::Squares => {
                let rows = graph.apply_with("Flatten", &[planes], vec![Attribute::integer("axis", 2)]);
                graph.apply("Transpose", &[&rows])
            }
        }
    }

    /// To one row, a plane after a plane.
    pub(super) fn leave(self, graph: &mut Graph, input: &str) -> String {
        let planes = match self {
            Self::Planes => input.to_owned(),
            Self::Squares => graph.apply("Transpose", &[input]),
        };
        graph.apply_with("Flatten", &[&planes], vec![Attribute::integer("axis", 0)])
    }

    /// Each channel's mean over the board.
    pub(super) fn mean(self, graph: &mut Graph, input: &str) -> String {
        match self {
            Self::Planes => graph.apply("GlobalAveragePool", &[input]),
            Self::Squares => {
                let shares = graph.constant(&[1, SQUARES], &[1.0 / SQUARES as f32; SQUARES]);
                graph.apply("MatMul", &[&shares, input])
            }
        }
    }

    /// `shape` is the kernel's: outputs, inputs, and a side of 1 or 3 twice.
    pub(super) fn conv(
        self,
        graph: &mut Graph,
        input: &str,
        kernel: &[f32],
        bias: &[f32],
        shape: [usize; 4],
    ) -> String {
        let ([outputs, inputs, side, _], bias) = (shape, graph.constant(&shape[..1], bias));
        match self {
            Self::Planes => {
                let (kernel, side) = (graph.constant(&shape, kernel), side as i64);
                let attributes =
                    vec![Attribute::integers("kernel_shape", &[side; 2]), Attribute::integers("pads", &[side / 2; 4])];
                graph.apply_with("Conv", &[input, &kernel, &bias], attributes)
            }
            Self::Squares => {
                let (taps, mut matrix) = (side * side, vec![0.0; kernel.len()]);
                for (place, &weight) in kernel.iter().enumerate() {
                    let (output, input, tap) = (place / (inputs * taps), place / taps % inputs, place % taps);
                    matrix[(tap * inputs + input) * outputs + output] = weight;
                }
                let matrix = graph.constant(&[taps * inputs, outputs], &matrix);
                let rows = if side == 1 { input.to_owned() } else { neighbourhoods(graph, input, inputs) };
                let product = graph.apply("MatMul", &[&rows, &matrix]);
                graph.apply("Add", &[&product, &bias])
            }
        }
    }
}

/// For each square, the rows of the nine around it, side by side. An extra row of zeros stands for those off the board.
fn neighbourhoods(graph: &mut Graph, input: &str, channels: usize) -> String {
    let neighbour = |place: i64| {
        let (square, tap) = (place / 9, place % 9);
        let (rank, file) = (square / 8 + tap / 3 - 1, square % 8 + tap % 3 - 1);
        if (0..8).contains(&rank) && (0..8).contains(&file) { 8 * rank + file } else { SQUARES as i64 }
    };
    let neighbours = graph.indices(&[SQUARES, 9], &(0..9 * SQUARES as i64).map(neighbour).collect::<Vec<_>>());
    let zeros = graph.constant(&[1, channels], &vec![0.0; channels]);
    let padded = graph.apply_with("Concat", &[input, &zeros], vec![Attribute::integer("axis", 0)]);
    let gathered = graph.apply("Gather", &[&padded, &neighbours]);
    graph.apply("Flatten", &[&gathered])
}
