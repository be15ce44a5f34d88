//! The bots that a [`Host`](crate::Host) can load: built in, the user's own, and those of packs.

mod export;
mod finder;
mod lineage;
mod listing;
mod load;
mod packs;
mod portable;
mod portraits;
mod save;
mod showcase;

pub use listing::{DEFAULT_BOT, Listing};
pub use packs::{PackContents, is_reserved, vet_apart};
pub use portable::{KeptBot, ShareError};
pub use portraits::Portrait;
pub use save::{Replacing, SaveError};
