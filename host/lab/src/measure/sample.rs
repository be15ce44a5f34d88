//! Summaries of many measurements.

/// Half the width of a 95% interval, in standard errors.
use crate::arena::CONFIDENCE_95;

#[derive(Clone, Debug, Default)]
pub struct Sample(pub Vec<f64>);

impl Sample {
    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    fn squares(&self) -> Option<f64> {
        let mean = self.mean()?;
        Some(self.0.iter().map(|value| (value - mean).powi(2)).sum())
    }

    pub fn deviation(&self) -> Option<f64> {
        self.squares()
            .filter(|_| self.0.len() > 1)
            .map(|squares| (squares / (self.0.len() - 1) as f64).sqrt())
    }

    /// Half the width of the mean's 95% interval.
    pub fn margin(&self) -> Option<f64> {
        Some(CONFIDENCE_95 * self.deviation()? / (self.0.len() as f64).sqrt())
    }

    /// Cohen's d: how many pooled standard deviations its mean is above the other's.
    pub fn effect(&self, other: &Self) -> Option<f64> {
        let pooled = ((self.squares()? + other.squares()?)
            / (self.0.len() + other.0.len() - 2) as f64)
            .sqrt();
        Some((self.mean()? - other.mean()?) / pooled).filter(|effect| effect.is_finite())
    }

    /// Whether the two means differ by more than chance would make them one time in twenty.
    pub fn differs_from(&self, other: &Self) -> bool {
        let gap =
            || Some((self.mean()? - other.mean()?).abs() - self.margin()?.hypot(other.margin()?));
        gap().is_some_and(|gap| gap > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Sample;

    #[test]
    fn an_effect_is_in_pooled_deviations_and_needs_some_spread() {
        let (low, high) = (Sample(vec![0.0, 2.0, 4.0]), Sample(vec![3.0, 5.0, 7.0]));
        assert_eq!(
            (high.effect(&low), high.differs_from(&low)),
            (Some(1.5), false)
        );
        assert_eq!(
            [
                Sample(vec![1.0; 3]).effect(&Sample(vec![1.0; 3])),
                low.effect(&Sample::default())
            ],
            [None; 2]
        );
    }
}
