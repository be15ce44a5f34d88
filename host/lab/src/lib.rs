//! Work that takes many games or many searches: matches, ratings, reviews, learning and benchmarks.

pub mod arena;
pub mod bench;
pub mod learn;
pub mod measure;
pub mod review;
