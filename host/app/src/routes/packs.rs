//! Installing, listing, removing and exporting packs.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use foible::Host;
use foible::bot::file::Finder;
use foible::bot::pack::{FORMAT, Manifest, Pack, PackError};
use foible::library::packs::{Installed, PackSource};
use foible::packs::CheckedPack;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::given::given_bot;
use crate::state::{App, AppState};

#[derive(Serialize, JsonSchema)]
pub(super) struct InstalledPack {
    /// With its version.
    name: String,
    new: bool,
    /// A later version that is installed too, and whose bots are the ones that are listed.
    newer: Option<String>,
    key: Option<String>,
    bots: Vec<String>,
    plugins: Vec<String>,
}

impl InstalledPack {
    pub(super) fn of(
        host: &Host,
        CheckedPack {
            pack,
            contents,
            is_new,
            ..
        }: &CheckedPack,
    ) -> Self {
        let newest = Installed::in_home(&host.home)
            .versions(&pack.manifest.name)
            .pop();
        let newer = newest.filter(|newest| *newest > pack.manifest.version);
        Self {
            name: pack.label(),
            new: *is_new == Some(true),
            newer: newer.map(|version| version.to_string()),
            key: pack.signer.clone(),
            bots: (contents.bots.iter().map(|bot| bot.name().to_owned())).collect(),
            plugins: (contents
                .plugins
                .iter()
                .map(|plugin| plugin.name().to_owned()))
            .collect(),
        }
    }
}

pub(super) async fn install(
    State(app): AppState,
    body: Result<Bytes, BytesRejection>,
) -> Reply<InstalledPack> {
    let body = body?;
    blocking(move || {
        let pack = Pack::from_archive(body.into()).map_err(Refusal::refused)?;
        let installed =
            foible::packs::install_fetched(&app.host, pack, PackSource::Dropped, false)?;
        Ok(Json(InstalledPack::of(&app.host, &installed)))
    })
    .await
}

/// All but `versions` is of the newest. Its bots are the cards that name it.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct PackView {
    name: String,
    /// Newest first.
    versions: Vec<String>,
    description: String,
    authors: Vec<String>,
    license: String,
    key: Option<String>,
    plugins: Vec<String>,
    /// Where its updates come from.
    source: Option<String>,
    /// Whether it came with a static site.
    is_sites: bool,
    /// Why it does not open.
    error: Option<String>,
}

fn view(host: &Host, name: String) -> PackView {
    let installed = Installed::in_home(&host.home);
    let versions = installed.versions(&name);
    let source = versions
        .last()
        .and_then(|newest| installed.source(&name, newest));
    let mut view = PackView {
        versions: versions.iter().rev().map(ToString::to_string).collect(),
        is_sites: source.is_none() && cfg!(target_family = "wasm"),
        source: source.and_then(|source| match source {
            PackSource::Path(path) => Some(path.display().to_string()),
            PackSource::Url(url) | PackSource::Git(url) | PackSource::Index(url) => Some(url),
            PackSource::Dropped => None,
        }),
        ..PackView::default()
    };
    match host.pack(&name, None) {
        Ok(pack) => {
            let plugins = host.plugins_of(&pack).unwrap_or_default();
            view.plugins = plugins
                .iter()
                .map(|plugin| plugin.name().to_owned())
                .collect();
            view.key.clone_from(&pack.signer);
            let manifest = pack.manifest.clone();
            (view.description, view.authors, view.license) =
                (manifest.description, manifest.authors, manifest.license);
        }
        Err(error) => view.error = Some(error.to_string()),
    }
    PackView { name, ..view }
}

pub(super) async fn list(State(app): AppState) -> Reply<Vec<PackView>> {
    blocking(move || {
        let names = Installed::in_home(&app.host.home).names().into_iter();
        Ok(Json(names.map(|name| view(&app.host, name)).collect()))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Removal {
    #[serde(default)]
    force: bool,
}

#[derive(Serialize)]
pub(super) struct RemovedPack {
    name: String,
}

/// What would break without `NAME` or `NAME@VERSION`, in sentences.
fn losses(app: &App, reference: &str) -> Vec<String> {
    let (name, wanted) = reference.split_once('@').unwrap_or((reference, ""));
    let mut versions = Installed::in_home(&app.host.home).versions(name);
    versions.retain(|version| wanted.is_empty() || version.to_string() == wanted);
    let bots = app.host.dependants(name, &versions);
    let games: usize = (versions
        .iter()
        .map(|version| app.tables.needing(name, &version.to_string())))
    .sum();
    let losses = [
        (!bots.is_empty()).then(|| {
            format!(
                "These bots of yours would stop working: {}.",
                bots.join(", ")
            )
        }),
        (games > 0).then(|| format!("Unfinished games that could not go on: {games}.")),
    ];
    losses.into_iter().flatten().collect()
}

pub(super) async fn remove(
    State(app): AppState,
    Path(name): Path<String>,
    Query(Removal { force }): Query<Removal>,
) -> Reply<RemovedPack> {
    blocking(move || {
        let losses = if force {
            Vec::new()
        } else {
            losses(&app, &name)
        };
        if !losses.is_empty() {
            return Err(Refusal::new(StatusCode::CONFLICT, losses.join(" ")));
        }
        foible::packs::remove(&app.host, &name, true)?;
        Ok(Json(RemovedPack { name }))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Export {
    name: String,
    version: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    authors: Vec<String>,
    license: String,
    /// Names, or whole bots.
    #[serde(default)]
    bots: Vec<Value>,
    /// Names and texts.
    #[serde(default)]
    scripts: Vec<(String, String)>,
}

/// The archive.
pub(super) async fn export(
    State(app): AppState,
    JsonBody(export): JsonBody<Export>,
) -> Result<Vec<u8>, Refusal> {
    let host = Arc::clone(&app.host);
    blocking(move || {
        let no_version = |_| Refusal::field("version", "a version is three numbers, such as 1.0.0");
        let manifest = Manifest {
            format: FORMAT,
            name: export.name,
            version: export.version.trim().parse().map_err(no_version)?,
            description: export.description,
            authors: export.authors,
            license: export.license,
            interface: None,
            files: None,
        };
        let load = |bot: &Value| {
            let listing = host.bots().into_iter().find(|listing| *bot == *listing.id);
            Ok((listing, given_bot(&host, bot)?))
        };
        let bots = export
            .bots
            .iter()
            .map(load)
            .collect::<Result<Vec<_>, Refusal>>()?;
        let pack = manifest
            .checked()
            .and_then(|manifest| host.export_pack(&manifest, &bots, &export.scripts));
        Ok(pack
            .map_err(|error: PackError| Refusal::refused(error))?
            .bytes
            .clone())
    })
    .await
}
