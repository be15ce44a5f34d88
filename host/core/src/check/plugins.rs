//! Finds the plugin that a step names.

use std::sync::Arc;

use foible_chess::text::{excerpt, nearest};

use super::Checker;
use crate::file::{Located, Node, Place, SCRIPT_EXTENSION, StepFile, step_id};
use crate::pack::Pack;
use crate::{Plugin, split_pack_reference};

/// Where a plugin that is not built in was found.
pub(super) enum Found {
    File(std::path::PathBuf),
    Pack(Arc<Pack>),
}

impl Checker<'_> {
    pub(super) fn plugin(
        &self,
        reference: &str,
        at: &Node,
        list: &str,
    ) -> Result<(Plugin, Option<Found>), String> {
        let (path, name) = reference
            .rsplit_once('#')
            .map_or((reference, None), |(path, name)| (path, Some(name)));
        let (plugins, found, name) = if let Some(Some(script)) = self.inline_scripts.get(reference)
        {
            (vec![script.clone()], None, None)
        } else if path.ends_with(".wasm") || path.ends_with(SCRIPT_EXTENSION) {
            let file = at.origin.resolve(self.finder, path)?;
            let plugins = self.finder.plugins_in(&file)?;
            let found = match file {
                Located::Disk(file) => Found::File(file),
                Located::Packed(pack, _) => Found::Pack(pack),
            };
            (plugins, Some(found), name)
        } else if let Some((pack, None, name)) = split_pack_reference(reference) {
            let pack = at.origin.pack(self.finder, pack)?;
            (
                self.finder.plugins_of(&pack)?,
                Some(Found::Pack(pack)),
                Some(name),
            )
        } else {
            (
                self.finder.built_in_plugins()?.to_vec(),
                None,
                Some(reference),
            )
        };
        let script = format!("{reference}{SCRIPT_EXTENSION}");
        let plugin = choose(&plugins, name, path).map_err(|message| {
            let is_beside = || at.origin.resolve(self.finder, &script).is_ok();
            match self.inline_scripts.contains_key(&script) || is_beside() {
                true => format!("no plugin \"{reference}\"; did you mean the script \"{script}\"?"),
                false => message,
            }
        })?;
        let (kind, proper) = (plugin.descriptor().kind_name(), plugin.descriptor().rack());
        if proper != list && kind != list {
            return Err(format!(
                "the {} \"{}\" belongs under \"{proper}\"",
                kind,
                plugin.name()
            ));
        }
        Ok((plugin, found))
    }

    /// Rewrites a step's `use`, if need be, so that the merged file works on its own beside `root`.
    pub(super) fn make_standalone(
        &mut self,
        step: &mut StepFile,
        id: &str,
        plugin: &Plugin,
        found: Option<Found>,
    ) {
        let written = step.plugin.split('#').next().unwrap_or_default();
        step.plugin = match (found, &self.root.origin.place) {
            (None, _) => return,
            (Some(Found::File(_)), _) if plugin.component.script.is_some() => {
                self.take_in(written, plugin)
            }
            (Some(Found::File(file)), Place::Folder(folder))
                if file == folder.join(written.trim_start_matches("./")) =>
            {
                return;
            }
            (Some(Found::File(file)), _) => {
                format!(
                    "{}#{}",
                    self.finder.find_file(&file).unwrap_or(file).display(),
                    plugin.name()
                )
            }
            (Some(Found::Pack(pack)), _) => {
                self.packs.insert(
                    pack.manifest.name.clone(),
                    pack.manifest.version.to_string(),
                );
                format!("{}/{}", pack.manifest.name, plugin.name())
            }
        };
        // The id seeds the step, so it must not change with the spelling.
        if step_id(None, &step.plugin, |_| false) != id {
            step.id = Some(id.to_owned());
        }
    }
}

fn choose(plugins: &[Plugin], name: Option<&str>, path: &str) -> Result<Plugin, String> {
    let Some(name) = name else {
        let example = format!("{path}#{}", plugins[0].name());
        let several = || {
            format!(
                "this component holds {} plugins; name one, as in \"{example}\"",
                plugins.len()
            )
        };
        return if plugins.len() == 1 {
            Ok(plugins[0].clone())
        } else {
            Err(several())
        };
    };
    plugins
        .iter()
        .find(|plugin| plugin.name() == name)
        .cloned()
        .ok_or_else(|| {
            let listing = if path.ends_with(".wasm") {
                format!("`foible plugins {path}`")
            } else {
                "`foible plugins`".to_owned()
            };
            let hint = nearest(name, plugins.iter().map(Plugin::name))
                .map(|known| format!("did you mean \"{known}\"?"));
            format!(
                "no plugin \"{}\"; {}",
                excerpt(name, 80),
                hint.unwrap_or(format!("{listing} lists them"))
            )
        })
}
