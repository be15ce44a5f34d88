//! The routes that the web app calls, whether a server or a browser's worker answers them.
//!
//! All chess logic is here or below. The page only shows states and sends intentions.

mod bench;
mod board;
mod card;
mod error;
mod fitting;
mod given;
mod portrait;
mod routes;
mod state;
mod tables;
mod tastes;
mod visitor;
mod why;

pub use error::Refusal;
#[cfg(not(target_family = "wasm"))]
pub use routes::schema::answers_schema;
pub use state::App;
pub use visitor::Visitor;
