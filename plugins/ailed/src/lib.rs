//! Mood and the signal chain, after Ailed.

mod psyche;

use foible_sdk::prelude::*;

export!(signal(psyche::Psyche));
