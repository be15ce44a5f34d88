//! The web app as a folder of static files, in which a worker answers the routes.

mod folder;
mod packing;
mod page;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use flate2::read::GzDecoder;
use foible::Host;
use foible::bot::pack::Pack;
use foible::lab::measure::BANK_FILE;
use foible::library::store::StoreError;
use foible::library::{BUILT_IN, INTERPRETER};
use foible::maia::{MAIA1_RATINGS, Network};

use self::folder::SiteFiles;
pub use self::folder::{SiteWriteError, check_destination};
use self::packing::{AssetContent, hashed_path, packed};
use self::page::{Asset, SiteIndex};
use crate::assets::FILES;

const CORE: &[u8] = include_bytes!("../../../browser/prebuilt/core.wasm");
const SOURCE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/source.tar.gz"));
const LICENCE: &str = include_str!("../../../../LICENSE");
const CRATES_LICENCES: &str = include_str!("../../../browser/prebuilt/licences.txt");

fn embedded(path: &str) -> &'static [u8] {
    FILES.get_file(path).expect("the bundle has it").contents()
}

/// Without its gzip, since xz does better.
fn network(host: &Host, network: Network) -> Result<Vec<u8>, StoreError> {
    let (path, mut bytes) = (host.engines.maia.path(network), Vec::new());
    let read =
        std::fs::File::open(&path).and_then(|file| GzDecoder::new(file).read_to_end(&mut bytes));
    read.map(|_| bytes)
        .map_err(|cause| StoreError::Read { path, cause })
}

/// Each by the name that the core asks for.
fn assets(
    host: &Host,
    [script, module]: [Vec<u8>; 2],
) -> Result<Vec<(String, AssetContent)>, StoreError> {
    let code = [
        ("core.wasm", CORE.to_vec()),
        ("builtin.wasm", BUILT_IN.to_vec()),
        ("script.wasm", INTERPRETER.to_vec()),
        (BANK_FILE.0, BANK_FILE.1.into()),
        ("stockfish.js", script),
        ("stockfish.wasm", module),
    ];
    let mut assets =
        Vec::from(code.map(|(name, bytes)| (name.to_owned(), AssetContent::Bytes(bytes))));
    for one in MAIA1_RATINGS.map(Network::Maia1) {
        assets.push((one.file_name(), AssetContent::Weights(network(host, one)?)));
    }
    Ok(assets)
}

fn fixed_files() -> SiteFiles {
    let scripts = FILES
        .get_dir("assets")
        .into_iter()
        .flat_map(|folder| folder.files());
    let mut files: SiteFiles = scripts
        .map(|file| {
            (
                file.path().to_string_lossy().replace('\\', "/"),
                file.contents().to_vec(),
            )
        })
        .collect();
    for name in [
        "icon-192.png",
        "icon-512.png",
        "manifest.webmanifest",
        "about.html",
    ] {
        files.insert(name.to_owned(), embedded(&format!("site/{name}")).to_vec());
    }
    let others = [
        embedded("site/licences.md"),
        b"\n\n",
        CRATES_LICENCES.as_bytes(),
    ]
    .concat();
    files.insert("third-party-licences.txt".to_owned(), others);
    files.insert("LICENSE.txt".to_owned(), LICENCE.into());
    files.insert("foible-source.tar.gz".to_owned(), SOURCE.into());
    // GitHub Pages would otherwise run the folder through Jekyll.
    files.insert(".nojekyll".to_owned(), Vec::new());
    files
}

/// Writes the site, in place of any earlier one, and gives its size in bytes.
/// `stockfish` is the script and the module of its browser build. The networks must be installed.
pub fn write(
    host: &Host,
    packs: &[Arc<Pack>],
    stockfish: [Vec<u8>; 2],
    folder: &Path,
) -> Result<usize, SiteWriteError> {
    let (mut assets, mut files) = (assets(host, stockfish)?, fixed_files());
    for pack in packs {
        if assets.iter().any(|(name, _)| *name == pack.file_name()) {
            return Err(SiteWriteError::Twice(pack.label()));
        }
        assets.push((pack.file_name(), AssetContent::Bytes(pack.bytes.clone())));
        // For visitors who have Foible, and as the source of its scripts.
        files.insert(pack.file_name(), pack.bytes.clone());
    }

    let mut listed = BTreeMap::new();
    for (name, bytes) in packed(assets, &host.home.site_cache()) {
        let path = hashed_path(&name, &bytes);
        listed.insert(
            name,
            Asset {
                path: path.clone(),
                bytes: bytes.len(),
            },
        );
        files.insert(path, bytes);
    }
    let worker = packing::gzipped(embedded("site/worker.js"));
    let app = String::from_utf8_lossy(embedded("index.html"));
    let (shell, pages) = page::scripts(&files, &app);
    let index = SiteIndex {
        assets: listed,
        packs: packs.iter().map(|pack| pack.file_name()).collect(),
        worker: hashed_path("worker.js", &worker),
        shell,
        pages,
    };
    let page = index.page(&app);
    files.insert(index.worker.clone(), worker);
    files.insert(
        folder::SERVICE_WORKER.to_owned(),
        index.service_worker(&page, embedded("site/offline.js")),
    );
    files.insert(folder::PAGE.to_owned(), page.into());
    folder::replace(folder, &files)?;
    Ok(files.values().map(Vec::len).sum())
}
