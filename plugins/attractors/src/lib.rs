//! Attractors and piece preferences, after Blundermind.

mod attacker;
mod chaos;
mod fort_knox;
mod gambito;
mod king_safety;
mod pawn_grabber;
mod prefer;
mod prophylaxis;
mod space_cadet;
mod structure;
mod tension;
mod trade;

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![
    attractor(attacker::Attacker),
    attractor(chaos::Chaos),
    attractor(chaos::Complicate),
    attractor(fort_knox::FortKnox),
    attractor(gambito::Gambito),
    attractor(king_safety::KingSafety),
    attractor(pawn_grabber::PawnGrabber),
    attractor(prefer::Prefer(Role::Pawn)),
    attractor(prefer::Prefer(Role::Knight)),
    attractor(prefer::Prefer(Role::Bishop)),
    attractor(prefer::Prefer(Role::Rook)),
    attractor(prefer::Prefer(Role::Queen)),
    attractor(prefer::Prefer(Role::King)),
    attractor(prophylaxis::Prophylaxis),
    attractor(space_cadet::SpaceCadet),
    attractor(structure::Structure),
    attractor(tension::Tension),
    attractor(trade::Trade),
];
