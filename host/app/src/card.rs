//! A bot as the gallery shows it.

use foible::Bot;
use foible::bot::file;
use foible::library::bots::Listing;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::portrait::portrait_route;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Card {
    id: String,
    name: String,
    rating: f64,
    description: String,
    biography: Option<String>,
    /// A route.
    portrait: Option<String>,
    family: Option<String>,
    own: bool,
    pack: Option<String>,
    strengths: IndexMap<String, f64>,
    game: Option<file::GameTerms>,
}

/// A bot from a link has no listing.
pub(crate) fn card(listing: Option<&Listing>, bot: &Bot) -> Card {
    let mut strengths = IndexMap::new();
    for (step, strength) in bot
        .steps
        .iter()
        .filter(|step| !step.bypass)
        .filter_map(|step| Some((step, step.strength_at_rest()?)))
    {
        strengths
            .entry(step.plugin.name().to_owned())
            .or_insert(strength);
    }
    Card {
        id: bot.id.clone(),
        name: bot.name().to_owned(),
        rating: bot.rating().round(),
        description: bot.description().to_owned(),
        biography: bot.file.biography.clone(),
        portrait: listing.and_then(portrait_route),
        family: bot.file.family.clone(),
        own: listing.is_some_and(|listing| listing.path.is_some()),
        pack: listing.and_then(|listing| Some(listing.pack.as_ref()?.manifest.name.clone())),
        strengths,
        game: bot.file.game.clone(),
    }
}
