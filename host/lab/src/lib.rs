//! Work that takes many games or many searches: matches, ratings, reviews, learning and benchmarks.

pub mod arena;
#[cfg(not(target_family = "wasm"))]
pub mod bench;
pub mod learn;
pub mod measure;
pub mod review;
