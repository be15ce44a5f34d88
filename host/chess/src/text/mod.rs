//! Reading and showing text that other people wrote.

mod decode;
mod limited;
mod printable;
mod suggest;

pub use decode::{decode, encode_like, narrow};
pub use limited::{read_at_most, too_large};
pub use printable::{excerpt, printable, printable_json};
pub use suggest::{LONGEST_GUESS, did_you_mean, is_one_slip_from, nearest, or_list};
