//! Scaffolds, builds and tests plugins, with nothing from Foible's source tree at hand.

mod advice;
#[cfg(not(target_family = "wasm"))]
mod build;
mod cases;
mod conformance;
mod project;
mod scaffold;

use std::path::PathBuf;

pub use conformance::{Check, Example, TestReport, test};
use foible_core::contract::NAME_RULE;
pub use project::{Language, Project, unbuilt_source};
pub use scaffold::{NewKind, scaffold, script_templates};

use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum AuthorError {
    #[error("the name \"{0}\" must be {rule}", rule = NAME_RULE)]
    Name(String),
    #[error("\"{0}\" is the name of something built in; choose another")]
    Taken(String),
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    #[error("only an attractor has a Python scaffold; change its kind in app.py afterwards")]
    PythonKind,
    #[error(
        "a source or a voice has a scaffold only as a script; change another kind's trait in src/lib.rs afterwards"
    )]
    RustKind,
    #[error("{} holds no plugin project (no Cargo.toml, app.py or plugins/NAME.rhai); `foible plugin new NAME` makes one", .0.display())]
    NoProject(PathBuf),
    #[error("{what} is not installed; get it with: {command}")]
    Missing {
        what: &'static str,
        command: &'static str,
    },
    #[error("{0} failed; its messages are above")]
    Failed(&'static str),
    #[error("the build made no component; Cargo.toml needs crate-type = [\"cdylib\"] under [lib]")]
    NoArtifact,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
}
