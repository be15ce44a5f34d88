//! Numbers per candidate that plugins ask for by name.

use foible_chess::openings::CATALOGUE;
use shakmaty::Chess;

use super::state::Turn;
use crate::PlayError;
use crate::contract::wire;

impl Turn<'_> {
    /// An earlier step's hides the host's.
    pub(super) async fn fact(&mut self, name: &str) -> Result<Vec<Option<f64>>, PlayError> {
        if let Some(values) = self
            .published_facts
            .get(name)
            .or(self.cache.facts.get(name))
        {
            return Ok(values.clone());
        }
        let values = match name {
            "human-policy" => self.human_policy().await,
            "named-opening" => self.by_position(|after| CATALOGUE.contains(after).into()),
            "gambit" => self.by_position(|after| CATALOGUE.gambit(after)),
            _ => self
                .supplied_fact(name)
                .await?
                .unwrap_or_else(|| vec![None; self.moves.len()]),
        };
        self.cache.facts.insert(name.to_owned(), values.clone());
        Ok(values)
    }

    fn by_position(&self, fact: impl Fn(&Chess) -> f64) -> Vec<Option<f64>> {
        self.moves
            .iter()
            .map(|&mv| Some(fact(&wire::after(self.history, mv))))
            .collect()
    }

    /// From a step that is there only to supply it, and so runs only when it is wanted.
    async fn supplied_fact(&mut self, name: &str) -> Result<Option<Vec<Option<f64>>>, PlayError> {
        let bot = self.bot;
        let mut suppliers = bot.sources.end..bot.steps.len();
        let Some(index) =
            suppliers.find(|&index| bot.steps[index].plugin.descriptor().publishes(name))
        else {
            return Ok(None);
        };
        self.run_nested_step(index).await?;
        // It goes in the cache, which is dropped with the priors that it was worked out for.
        Ok(self.published_facts.shift_remove(name))
    }
}
