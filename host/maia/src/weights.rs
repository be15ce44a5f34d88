//! The lc0 weights file that holds a Maia-1 network.

use std::io::ErrorKind;

use foible_chess::text::read_at_most;
use prost::Message;

/// Several times the size of a Maia-1 network, packed or unpacked.
pub const MAX_BYTES: usize = 16 << 20;

const MAGIC: u32 = 0x1c0;
/// The field that holds it.
const UNPACKED_START: [u8; 3] = [0x0d, 0xc0, 0x01];

/// Classical input planes, squeeze-and-excitation blocks, convolutional policy, win-draw-loss value.
const MAIA_ARCHITECTURE: Architecture = Architecture {
    input: 1,
    structure: 4,
    policy: 2,
    value: 2,
};
const LINEAR16: u32 = 1;

#[derive(Message)]
struct Net {
    #[prost(fixed32, tag = "1")]
    magic: u32,
    #[prost(message, required, tag = "4")]
    format: Format,
    #[prost(message, required, tag = "10")]
    weights: Weights,
}

#[derive(Message)]
struct Format {
    #[prost(uint32, tag = "1")]
    encoding: u32,
    #[prost(message, required, tag = "2")]
    architecture: Architecture,
}

#[derive(PartialEq, Message)]
struct Architecture {
    #[prost(uint32, tag = "1")]
    input: u32,
    #[prost(uint32, tag = "3")]
    structure: u32,
    #[prost(uint32, tag = "4")]
    policy: u32,
    #[prost(uint32, tag = "5")]
    value: u32,
}

#[derive(Message)]
pub(super) struct Weights {
    #[prost(message, required, tag = "1")]
    pub stem: Conv,
    /// Left encoded until they are counted: two bytes of a file make a [`StoredBlock`] of half a kilobyte.
    #[prost(bytes = "vec", repeated, tag = "2")]
    pub blocks: Vec<Vec<u8>>,
    #[prost(message, required, tag = "11")]
    pub policy_first: Conv,
    #[prost(message, required, tag = "3")]
    pub policy_second: Conv,
    #[prost(message, required, tag = "6")]
    pub value: Conv,
    #[prost(message, required, tag = "7")]
    pub value_hidden: Layer,
    #[prost(message, required, tag = "8")]
    pub value_hidden_bias: Layer,
    #[prost(message, required, tag = "9")]
    pub value_output: Layer,
    #[prost(message, required, tag = "10")]
    pub value_output_bias: Layer,
}

#[derive(Message)]
pub(super) struct StoredBlock {
    #[prost(message, required, tag = "1")]
    pub first: Conv,
    #[prost(message, required, tag = "2")]
    pub second: Conv,
    #[prost(message, required, tag = "3")]
    pub excitation: Excitation,
}

#[derive(Message)]
pub(super) struct Conv {
    #[prost(message, required, tag = "1")]
    kernel: Layer,
    #[prost(message, required, tag = "2")]
    bias: Layer,
    #[prost(message, required, tag = "3")]
    mean: Layer,
    /// lc0 calls this "stddiv".
    #[prost(message, required, tag = "4")]
    variance: Layer,
    #[prost(message, required, tag = "5")]
    gamma: Layer,
    #[prost(message, required, tag = "6")]
    beta: Layer,
}

#[derive(Message)]
pub(super) struct Excitation {
    #[prost(message, required, tag = "1")]
    pub squeeze: Layer,
    #[prost(message, required, tag = "2")]
    pub squeeze_bias: Layer,
    #[prost(message, required, tag = "3")]
    pub expand: Layer,
    #[prost(message, required, tag = "4")]
    pub expand_bias: Layer,
}

/// Sixteen-bit steps between `min` and `max`.
#[derive(Message)]
pub(super) struct Layer {
    #[prost(float, tag = "1")]
    min: f32,
    #[prost(float, tag = "2")]
    max: f32,
    #[prost(bytes = "vec", tag = "3")]
    data: Vec<u8>,
}

impl Layer {
    /// The file stores no shapes, so the caller says how many values to expect.
    pub(super) fn values(&self, count: usize) -> Result<Vec<f32>, String> {
        if self.data.len() != 2 * count {
            return Err(format!(
                "a layer has {} values where Maia-1 has {count}",
                self.data.len() / 2
            ));
        }
        let steps = self
            .data
            .chunks_exact(2)
            .map(|pair| f32::from(u16::from_le_bytes([pair[0], pair[1]])));
        Ok(steps
            .map(|step| self.min + (self.max - self.min) * step / 65535.0)
            .collect())
    }
}

impl Conv {
    /// The kernel and bias, with any batch normalisation folded in.
    pub(super) fn folded(
        &self,
        outputs: usize,
        per_output: usize,
    ) -> Result<(Vec<f32>, Vec<f32>), String> {
        let mut kernel = self.kernel.values(outputs * per_output)?;
        let mut bias = if self.bias.data.is_empty() {
            vec![0.0; outputs]
        } else {
            self.bias.values(outputs)?
        };
        if !self.mean.data.is_empty() {
            let (mean, variance) = (self.mean.values(outputs)?, self.variance.values(outputs)?);
            let (gamma, beta) = (self.gamma.values(outputs)?, self.beta.values(outputs)?);
            for (output, weights) in kernel.chunks_mut(per_output).enumerate() {
                let scale = gamma[output] / (variance[output] + 1e-5).sqrt();
                weights.iter_mut().for_each(|weight| *weight *= scale);
                bias[output] = beta[output] + scale * (bias[output] - mean[output]);
            }
        }
        Ok((kernel, bias))
    }
}

/// Packed with gzip or not.
pub(super) fn decode(file: &[u8]) -> Result<Weights, String> {
    let unpacked = match file.starts_with(&UNPACKED_START) {
        true => read_at_most(file, MAX_BYTES),
        false => read_at_most(flate2::read::GzDecoder::new(file), MAX_BYTES),
    };
    let bytes = unpacked.map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => "it is far larger than a Maia-1 network".to_owned(),
        _ => format!("it is truncated or damaged ({cause})"),
    })?;
    let net = Net::decode(bytes.as_slice())
        .ok()
        .filter(|net| net.magic == MAGIC);
    let net = net.ok_or("it is truncated, or not an lc0 weights file")?;
    if net.format.encoding != LINEAR16 || net.format.architecture != MAIA_ARCHITECTURE {
        return Err("it is an lc0 network of another architecture than Maia-1".to_owned());
    }
    Ok(net.weights)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::unpack;

    fn packed(bytes: &[u8]) -> Vec<u8> {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(bytes).unwrap();
        packer.finish().unwrap()
    }

    fn net(architecture: Architecture) -> Vec<u8> {
        let format = Format {
            encoding: LINEAR16,
            architecture,
        };
        packed(
            &Net {
                magic: MAGIC,
                format,
                weights: Weights::default(),
            }
            .encode_to_vec(),
        )
    }

    #[test]
    fn wrong_files_are_refused_with_the_reason() {
        for (file, cause) in [
            (Vec::new(), "truncated"),
            (b"<html>".to_vec(), "damaged"),
            (packed(b"hello"), "not an lc0 weights file"),
            (packed(&vec![0; MAX_BYTES + 1]), "far larger"),
            (
                net(Architecture {
                    policy: 3,
                    ..MAIA_ARCHITECTURE
                }),
                "another architecture",
            ),
        ] {
            assert!(decode(&file).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn missing_layers_are_refused() {
        let weights = decode(&net(MAIA_ARCHITECTURE)).unwrap();
        assert!(unpack::layers(&weights).is_err_and(|cause| cause.contains("where Maia-1 has")));
    }
}
