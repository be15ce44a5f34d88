//! Writes the small part of the ONNX format that a float network needs.

use prost::Message;

const FLOAT: i32 = 1;
const INTEGER: i32 = 2;

#[derive(Message)]
struct Model {
    #[prost(int64, tag = "1")]
    ir_version: i64,
    #[prost(message, required, tag = "7")]
    graph: Graph,
    #[prost(message, required, tag = "8")]
    opset: Opset,
}

#[derive(Message)]
struct Opset {
    #[prost(int64, tag = "2")]
    version: i64,
}

/// A graph under construction. Values are referred to by name.
#[derive(Message)]
pub(crate) struct Graph {
    #[prost(message, repeated, tag = "1")]
    nodes: Vec<Node>,
    #[prost(string, tag = "2")]
    name: String,
    #[prost(message, repeated, tag = "5")]
    constants: Vec<Tensor>,
    #[prost(message, repeated, tag = "11")]
    inputs: Vec<ValueInfo>,
    #[prost(message, repeated, tag = "12")]
    outputs: Vec<ValueInfo>,
}

#[derive(Message)]
struct Node {
    #[prost(string, repeated, tag = "1")]
    inputs: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    outputs: Vec<String>,
    #[prost(string, tag = "4")]
    operator: String,
    #[prost(message, repeated, tag = "5")]
    attributes: Vec<Attribute>,
}

/// A setting of one operator.
#[derive(Message)]
pub(crate) struct Attribute {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int64, optional, tag = "3")]
    single: Option<i64>,
    #[prost(int32, tag = "20")]
    kind: i32,
}

#[derive(Message)]
struct Tensor {
    #[prost(int64, repeated, packed = "false", tag = "1")]
    shape: Vec<i64>,
    #[prost(int32, tag = "2")]
    element: i32,
    #[prost(string, tag = "8")]
    name: String,
    #[prost(bytes = "vec", tag = "9")]
    bytes: Vec<u8>,
}

#[derive(Message)]
struct ValueInfo {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(message, required, tag = "2")]
    kind: ValueKind,
}

#[derive(Message)]
struct ValueKind {
    #[prost(message, required, tag = "1")]
    tensor: TensorKind,
}

#[derive(Message)]
struct TensorKind {
    #[prost(int32, tag = "1")]
    element: i32,
    #[prost(message, required, tag = "2")]
    shape: Shape,
}

#[derive(Message)]
struct Shape {
    #[prost(message, repeated, tag = "1")]
    dimensions: Vec<Dimension>,
}

#[derive(Message)]
struct Dimension {
    #[prost(int64, tag = "1")]
    size: i64,
}

impl Attribute {
    pub(crate) fn integer(name: &str, value: i64) -> Self {
        Self {
            name: name.to_owned(),
            single: Some(value),
            kind: INTEGER,
        }
    }
}

fn value_info(name: &str, shape: &[usize]) -> ValueInfo {
    let shape = Shape {
        dimensions: shape
            .iter()
            .map(|&size| Dimension { size: size as i64 })
            .collect(),
    };
    ValueInfo {
        name: name.to_owned(),
        kind: ValueKind {
            tensor: TensorKind {
                element: FLOAT,
                shape,
            },
        },
    }
}

impl Graph {
    pub(crate) fn input(&mut self, name: &str, shape: &[usize]) -> String {
        self.inputs.push(value_info(name, shape));
        name.to_owned()
    }

    pub(crate) fn constant(&mut self, shape: &[usize], values: &[f32]) -> String {
        let name = format!("constant{}", self.constants.len());
        self.constants.push(Tensor {
            shape: shape.iter().map(|&size| size as i64).collect(),
            element: FLOAT,
            name: name.clone(),
            bytes: values
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        });
        name
    }

    pub(crate) fn apply(&mut self, operator: &str, inputs: &[&str]) -> String {
        self.apply_with(operator, inputs, Vec::new())
    }

    pub(crate) fn apply_with(
        &mut self,
        operator: &str,
        inputs: &[&str],
        attributes: Vec<Attribute>,
    ) -> String {
        let name = format!("value{}", self.nodes.len());
        let inputs = inputs.iter().map(|&input| input.to_owned()).collect();
        self.nodes.push(Node {
            inputs,
            outputs: vec![name.clone()],
            operator: operator.to_owned(),
            attributes,
        });
        name
    }

    /// Makes the result of the latest operator an output.
    pub(crate) fn output_last(&mut self, name: &str, shape: &[usize]) {
        if let Some(last) = self.nodes.last_mut() {
            last.outputs = vec![name.to_owned()];
        }
        self.outputs.push(value_info(name, shape));
    }

    /// The bytes of an `.onnx` file.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.name = "network".to_owned();
        Model {
            ir_version: 8,
            graph: self,
            opset: Opset { version: 17 },
        }
        .encode_to_vec()
    }
}
