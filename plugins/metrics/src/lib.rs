//! Board measurements, after Blundermind's custom controls.

mod pawns;

use foible_sdk::prelude::*;

export!(metric(pawns::PassedPawns));
