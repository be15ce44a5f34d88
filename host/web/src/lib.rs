//! The web app's two homes: the server behind `foible serve`, and the static site of `foible site`.

mod assets;
mod guard;
mod server;
pub mod site;
mod tokens;

pub use server::{ServeError, Server};
