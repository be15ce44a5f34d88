//! Plugins, the components that hold them, and their instances.

use std::sync::Arc;

use super::{Call, Fault, declarations, output, wit};
use crate::Pending;

/// Runs the plugins of one component, within the contract's [limits](super::limits).
pub trait PluginRunner: Send + Sync {
    /// Another instance of the component, which remembers nothing of any call.
    fn fresh(&self) -> Box<dyn PluginRunner>;

    /// Runs the plugin at `index` among the component's descriptors.
    fn run<'a>(
        &'a mut self,
        index: usize,
        turn: &'a wit::Turn,
        candidates: &'a [wit::Candidate],
    ) -> Pending<'a, Call>;
}

/// Shared by every game that uses it.
pub struct Component {
    descriptors: Vec<wit::Descriptor>,
    /// The SHA-256 of its file.
    pub(crate) digest: [u8; 32],
    runner: Box<dyn PluginRunner>,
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
    index: usize,
}

impl Plugin {
    pub fn descriptor(&self) -> &wit::Descriptor {
        &self.component.descriptors[self.index]
    }

    pub fn name(&self) -> &str {
        &self.descriptor().name
    }
}

/// One instance of each component that a move has used so far.
#[derive(Default)]
pub struct Instances(Vec<(Arc<Component>, Box<dyn PluginRunner>)>);

impl Instances {
    pub async fn run(
        &mut self,
        plugin: &Plugin,
        turn: &wit::Turn,
        candidates: &[wit::Candidate],
    ) -> Call {
        let known = self
            .0
            .iter()
            .position(|(known, _)| Arc::ptr_eq(known, &plugin.component));
        let place = known.unwrap_or_else(|| {
            self.0.push((
                Arc::clone(&plugin.component),
                plugin.component.runner.fresh(),
            ));
            self.0.len() - 1
        });
        let call = self.0[place].1.run(plugin.index, turn, candidates).await;
        let vet = |output| {
            output::vet(output, plugin.descriptor(), candidates.len()).map_err(Fault::BadOutput)
        };
        Call {
            result: call.result.and_then(vet),
            ..call
        }
    }
}
