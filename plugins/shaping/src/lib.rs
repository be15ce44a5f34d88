//! Stages that reshape the distribution.

mod temperature;

use foible_sdk::prelude::*;

export!(stage(temperature::Temperature));
