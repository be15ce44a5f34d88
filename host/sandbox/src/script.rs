//! What the interpreter says about scripts.

pub(crate) struct Mistake {
    pub line: u32,
    pub column: u32,
    pub message: String,
}

/// Something that a script can use.
#[derive(Clone, Debug, serde::Serialize, schemars::JsonSchema)]
pub struct ScriptWord {
    pub topic: String,
    /// Such as `position.attackers(side, square)`.
    pub usage: String,
    pub meaning: String,
}
