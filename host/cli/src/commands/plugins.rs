//! `foible plugins`

use std::path::Path;

use anyhow::{Result, anyhow};
use foible::Host;
use foible::bot::contract::PluginJson;
use foible::bot::contract::wit::Descriptor;
use foible::bot::file::Finder;
use foible::bot::{Plugin, split_pack_reference};
use foible::library::is_script;
use foible::library::packs::Installed;
use foible::text::nearest;

use crate::output::{DIM, Output};
use crate::view::reference;
use crate::view::table::TextTable;

#[derive(clap::Args)]
pub(crate) struct PluginsArgs {
    /// A plugin or a script to describe, or a .wasm file whose plugins to list
    plugin: Option<String>,
    /// Print the whole reference as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

/// The plugins that a reference names: one, or all in a `.wasm` file.
pub(super) fn find(host: &Host, reference: &str) -> Result<Vec<Plugin>> {
    let (file, name) = reference.rsplit_once('#').unwrap_or((reference, ""));
    let (plugins, name) = match split_pack_reference(reference) {
        _ if file.ends_with(".wasm") || is_script(file) => {
            (host.plugins.in_file(Path::new(file))?, name)
        }
        Some((pack, version, name)) => (
            host.plugins_of(&host.pack(pack, version.as_ref())?)
                .map_err(anyhow::Error::msg)?,
            name,
        ),
        None => (host.plugins.built_in()?.to_vec(), reference),
    };
    if name.is_empty() {
        return Ok(plugins);
    }
    plugins
        .iter()
        .find(|plugin| plugin.name() == name)
        .map(|plugin| vec![plugin.clone()])
        .ok_or_else(|| {
            let hint = nearest(name, plugins.iter().map(Plugin::name));
            anyhow!(
                "no plugin \"{name}\"{}",
                hint.map_or(String::new(), |known| format!(
                    "; did you mean \"{known}\"?"
                ))
            )
        })
}

/// The plugins of the installed packs, under the names that bots use.
fn from_packs(host: &Host, out: &mut Output) -> Vec<Descriptor> {
    let mut descriptors = Vec::new();
    for pack in Installed::in_home(&host.home).names() {
        let load = || host.plugins_of(&host.installed_pack(&pack, None)?);
        let plugins = load()
            .inspect_err(|error| out.notices([error]))
            .unwrap_or_default();
        let renamed = |plugin: &Plugin| Descriptor {
            name: format!("{pack}/{}", plugin.name()),
            ..plugin.descriptor().clone()
        };
        descriptors.extend(plugins.iter().map(renamed));
    }
    descriptors
}

pub(crate) fn run(args: PluginsArgs, out: &mut Output) -> Result<()> {
    let (host, wanted) = (Host::discover()?, args.plugin.unwrap_or_default());
    let found = find(&host, &wanted)?;
    let mut plugins: Vec<&Descriptor> = found.iter().map(Plugin::descriptor).collect();
    plugins.sort_by_key(|plugin| (plugin.kind_name(), &plugin.name));
    if args.markdown {
        return Ok(out.line(reference::markdown(&plugins, wanted.is_empty()))?);
    }
    if !wanted.is_empty() && !wanted.ends_with(".wasm") {
        return Ok(out.result(
            &PluginJson::from(plugins[0]),
            reference::describe(plugins[0]),
        )?);
    }
    let installed = if wanted.is_empty() {
        from_packs(&host, out)
    } else {
        Vec::new()
    };
    plugins.extend(&installed);
    let mut table = TextTable::default();
    table.styled_row(DIM, ["plugin", "kind", "what it does"]);
    plugins
        .iter()
        .for_each(|plugin| table.row([&plugin.name, plugin.kind_name(), &plugin.summary]));
    Ok(out.result(
        &plugins
            .into_iter()
            .map(PluginJson::from)
            .collect::<Vec<_>>(),
        table,
    )?)
}
