//! Reading and showing text that other people wrote.

mod decode;
mod printable;
mod suggest;

pub use decode::{decode, read_at_most, read_limited, too_large};
pub use printable::{excerpt, printable, printable_json};
pub use suggest::{LONGEST_GUESS, did_you_mean, nearest, or_list};
