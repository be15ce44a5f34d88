//! The shapes of the routes' answers.

use foible::library::games::GameSummary;
use schemars::generate::SchemaSettings;

use super::{
    analysis, archive, bots, catalogue, collections, indexes, links, measure, openings, packs,
    people, review,
};
use crate::error::Refusal;
use crate::fitting::FitProgress;
use crate::tables::{GameView, Unfinished};

/// A JSON Schema whose definitions are all that the routes give. The app's types are generated from it.
pub fn answers_schema() -> serde_json::Value {
    let mut generator = SchemaSettings::draft07().for_serialize().into_generator();
    generator.subschema_for::<(analysis::Viewed, analysis::Evaluated, openings::ShownLine)>();
    generator.subschema_for::<(
        review::Reviewed,
        review::Attempted,
        collections::CollectionView,
    )>();
    generator.subschema_for::<(packs::InstalledPack, packs::PackView, indexes::IndexView)>();
    generator.subschema_for::<(people::Me, people::Guest, people::BotMood)>();
    generator.subschema_for::<(
        bots::Cards,
        bots::BotWithText,
        bots::ReadFile,
        bots::WrittenFile,
    )>();
    generator.subschema_for::<(
        bots::Preview,
        bots::SavedBot,
        catalogue::Parts,
        catalogue::Scripting,
    )>();
    generator.subschema_for::<(GameView, Unfinished, GameSummary, archive::ArchivedGame)>();
    generator.subschema_for::<(archive::ImportedGames, links::SharedBot, links::OpenedLink)>();
    generator.subschema_for::<(measure::QuickRating, FitProgress)>();
    generator.into_root_schema_for::<Refusal>().to_value()
}
