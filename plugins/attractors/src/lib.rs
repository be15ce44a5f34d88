//! Attractors, after Blundermind.

mod attacker;

use foible_sdk::prelude::*;

export!(attractor(attacker::Attacker));
