//! The two files that tie one deployment together.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::folder::SiteFiles;

/// Workers come from blobs, so that this holds in them too.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; \
    connect-src 'self' blob:; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'";

/// `Site` in `web/src/site/messages.ts`.
#[derive(Serialize)]
pub(super) struct SiteIndex {
    pub assets: BTreeMap<String, Asset>,
    pub packs: Vec<String>,
    pub worker: String,
    pub shell: Vec<String>,
    pub pages: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Asset {
    pub path: String,
    pub bytes: usize,
}

/// The bundle's files that the first page needs, and the rest.
pub(super) fn scripts(files: &SiteFiles, page: &str) -> (Vec<String>, Vec<String>) {
    let bundled = |path: &&String| path.starts_with("assets/") && !path.ends_with(".bin");
    let paths = files.keys().filter(bundled).cloned();
    paths.partition(|path| page.contains(path.as_str()))
}

impl SiteIndex {
    /// The app's page, told that it has no server.
    pub(super) fn page(&self, app: &str) -> String {
        let index = json!(self).to_string().replace('<', "\\u003c");
        let head = format!(
            r#"<meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="{POLICY}" />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <script type="application/json" id="site">{index}</script>"#
        );
        app.replacen(r#"<meta charset="utf-8" />"#, &head, 1)
    }

    /// It holds the page, so that it can never show one that does not go with the files that it keeps.
    pub(super) fn service_worker(&self, page: &str, script: &[u8]) -> Vec<u8> {
        let deployment = json!({ "site": self, "page": page });
        [
            format!("const deployment = {deployment};\n").as_bytes(),
            script,
        ]
        .concat()
    }
}
