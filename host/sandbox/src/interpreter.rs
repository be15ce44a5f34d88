//! The component that runs scripts.

use std::sync::Arc;

use foible_chess::text::excerpt;
use foible_core::contract::{Component, Fault, limits};
use sha2::{Digest, Sha256};

use crate::instance::Instance;
use crate::runtime::Linked;
use crate::{LoadError, Sandbox, ScriptWord};

#[derive(Debug)]
pub struct ScriptError {
    /// The line and the column, if it has a place.
    pub position: Option<(usize, usize)>,
    pub message: String,
}

impl ScriptError {
    fn unplaced(message: impl ToString) -> Self {
        Self {
            position: None,
            message: message.to_string(),
        }
    }
}

impl From<Fault> for ScriptError {
    fn from(fault: Fault) -> Self {
        Self::unplaced(format!("at its top level it {fault}"))
    }
}

pub struct Interpreter {
    linked: Arc<Linked>,
    digest: [u8; 32],
}

impl Interpreter {
    pub fn new(sandbox: &Sandbox, component: &[u8]) -> Result<Self, LoadError> {
        Ok(Self {
            linked: sandbox.link(component)?.into(),
            digest: Sha256::digest(component).into(),
        })
    }

    /// The interpreter with one script, as a component whose one plugin that is.
    pub fn load(&self, name: &str, text: &str) -> Result<Component, ScriptError> {
        let text: Arc<str> = text.into();
        let instance = Instance::new(
            Arc::clone(&self.linked),
            Some((name.into(), Arc::clone(&text))),
        );
        let descriptors = instance.describe_script()?.map_err(|mistake| ScriptError {
            position: Some((mistake.line as usize, mistake.column as usize)),
            message: excerpt(&mistake.message, limits::TEXT_BYTES),
        })?;
        let digest = Sha256::new()
            .chain_update(self.digest)
            .chain_update(name)
            .chain_update("\n")
            .chain_update(&*text);
        let mut component =
            Component::new(descriptors, digest.finalize().into(), Box::new(instance))
                .map_err(ScriptError::unplaced)?;
        component.script = Some(text);
        Ok(component)
    }

    pub fn vocabulary(&self) -> Result<Vec<ScriptWord>, Fault> {
        Instance::new(Arc::clone(&self.linked), None).vocabulary()
    }
}
