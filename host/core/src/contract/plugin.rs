//! Plugins, and the components that hold them.

use std::sync::Arc;

use super::wit::{rounds, voice};
use super::{Call, declarations, wit};
use crate::Pending;

#[derive(Clone, Copy)]
pub struct RoundInput<'a> {
    /// The plugin's place among its component's descriptors.
    pub index: usize,
    pub turn: &'a wit::Turn,
    pub candidates: &'a [wit::Candidate],
    pub answers: &'a [rounds::Answer],
    pub fuel: u64,
}

/// Runs the plugins of one component, within the contract's [limits](super::limits).
pub trait PluginRunner: Send + Sync {
    /// Another instance of the component, which remembers nothing of any call.
    fn fresh(&self) -> Box<dyn PluginRunner>;

    /// One round. A component that has no `rounds` is always done in the first.
    fn run<'a>(&'a mut self, input: RoundInput<'a>) -> Pending<'a, Call<rounds::Round>>;

    fn speak<'a>(
        &'a mut self,
        index: usize,
        turn: &'a wit::Turn,
        event: &'a voice::Event,
    ) -> Pending<'a, Call<voice::Speech>>;
}

/// Shared by every game that uses it.
pub struct Component {
    descriptors: Vec<wit::Descriptor>,
    /// The SHA-256 of its file.
    pub(crate) digest: [u8; 32],
    pub(super) runner: Box<dyn PluginRunner>,
    /// Its text, if it is the interpreter with a script.
    pub script: Option<Arc<str>>,
}

impl Component {
    /// Fails with what is wrong in its declarations.
    pub fn new(
        mut descriptors: Vec<wit::Descriptor>,
        digest: [u8; 32],
        runner: Box<dyn PluginRunner>,
    ) -> Result<Self, String> {
        declarations::vet(&mut descriptors)?;
        Ok(Self {
            descriptors,
            digest,
            runner,
            script: None,
        })
    }

    pub fn descriptors(&self) -> &[wit::Descriptor] {
        &self.descriptors
    }

    pub fn plugins(self: &Arc<Self>) -> Vec<Plugin> {
        let plugin = |index| Plugin {
            component: Arc::clone(self),
            index,
        };
        (0..self.descriptors.len()).map(plugin).collect()
    }
}

/// One plugin of a component.
#[derive(Clone)]
pub struct Plugin {
    pub component: Arc<Component>,
    pub(super) index: usize,
}

impl Plugin {
    pub fn descriptor(&self) -> &wit::Descriptor {
        &self.component.descriptors[self.index]
    }

    pub fn name(&self) -> &str {
        &self.descriptor().name
    }
}
