//! The networks by name, and what they predict.

use crate::kernels::Logits;

/// The ratings of the nine Maia-1 networks.
pub const MAIA1_RATINGS: [u16; 9] = [1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Network {
    /// One of [`MAIA1_RATINGS`].
    Maia1(u16),
    /// The one network that takes both players' ratings as input.
    Maia3,
}

impl Network {
    pub fn nearest_maia1(rating: f64) -> Self {
        Self::Maia1(Self::nearest_maia1_rating(rating))
    }

    pub fn nearest_maia1_rating(rating: f64) -> u16 {
        (rating / 100.0).round().clamp(11.0, 19.0) as u16 * 100
    }

    pub fn name(self) -> String {
        match self {
            Self::Maia1(rating) => format!("maia-{rating}"),
            Self::Maia3 => "maia-3".to_owned(),
        }
    }

    pub fn file_name(self) -> String {
        match self {
            Self::Maia1(_) => format!("{}.pb.gz", self.name()),
            Self::Maia3 => "maia3_simplified.onnx".to_owned(),
        }
    }

    pub fn how_to_get(self) -> &'static str {
        if self == Self::Maia3 {
            "foible setup maia-3 FILE"
        } else {
            "foible setup maia"
        }
    }
}

/// Both players' ratings. Only Maia-3 reads them.
#[derive(Clone, Copy, Debug)]
pub struct Ratings {
    pub own: f64,
    pub opponent: f64,
}

impl Ratings {
    pub fn both(own: f64) -> Self {
        Self { own, opponent: own }
    }
}

#[derive(Clone, Debug)]
pub struct Prediction {
    /// The probability of each of the moves asked about. They sum to 1.
    pub policy: Vec<f64>,
    /// Win, draw and loss for the side to move.
    pub outcome: [f64; 3],
}

impl TryFrom<Logits> for Prediction {
    type Error = String;

    fn try_from(logits: Logits) -> Result<Self, String> {
        if !logits
            .moves
            .iter()
            .chain(&logits.outcome)
            .all(|logit| logit.is_finite())
        {
            return Err("it gives numbers that are not finite".to_owned());
        }
        let outcome = softmax(&logits.outcome);
        Ok(Self {
            policy: softmax(&logits.moves),
            outcome: [outcome[0], outcome[1], outcome[2]],
        })
    }
}

pub(crate) fn softmax(logits: &[f32]) -> Vec<f64> {
    let top = f64::from(logits.iter().copied().fold(f32::MIN, f32::max));
    let weights: Vec<f64> = logits
        .iter()
        .map(|&logit| (f64::from(logit) - top).exp())
        .collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
