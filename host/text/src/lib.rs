//! Reading and showing text that other people wrote.

mod decode;
mod printable;
mod suggest;

pub use decode::{decode, read_limited};
pub use printable::{excerpt, printable, printable_json};
pub use suggest::{did_you_mean, nearest, or_list};
