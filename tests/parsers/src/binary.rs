//! Packs, Polyglot books and Maia networks.

use std::io::Read;
use std::sync::LazyLock;

use foible::bot::pack::{MANIFEST, Pack, sha256};
use foible::chess::History;
use foible::chess::openings::{Book, DEFAULT_BOOK};
use foible::engines::maia::Maia;
use foible::library::packs::Index;
use foible::library::store::env_path;
use foible::maia::{Network, Ratings};
use serde_json::json;

use crate::{Parser, gzip, refused};

const BOT: (&str, &[u8]) = (
    "bots/one.json",
    br#"{"format": 1, "name": "One", "rating": 1500}"#,
);

fn manifest() -> Vec<u8> {
    let manifest = json!({
        "format": 1, "name": "small", "version": "1.0.0-rc.1", "authors": ["Foible"], "license": "MIT",
        "interface": "1.0.0", "files": { BOT.0: sha256(BOT.1) },
    });
    manifest.to_string().into()
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for &(path, content) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, path, content).unwrap();
    }
    archive.into_inner().unwrap()
}

/// Makes the checksum of each block that looks like a header right again.
fn mended(tar: &[u8]) -> Vec<u8> {
    let mut tar = tar.to_vec();
    for block in tar
        .chunks_exact_mut(512)
        .filter(|block| block[257..].starts_with(b"ustar"))
    {
        let mut header = tar::Header::from_byte_slice(block).clone();
        header.set_cksum();
        block.copy_from_slice(header.as_bytes());
    }
    tar
}

/// The input is tried as an archive, as its tar, as a manifest, as a signature and as an index.
pub(crate) const PACKS: Parser = Parser {
    name: "packs",
    samples: || {
        let entry = json!({
            "name": "small", "version": "1.0.0", "description": "", "authors": [], "license": "MIT",
            "file": "small.foible", "sha256": "", "key": null,
        });
        let index = json!({ "format": 1, "packs": [entry], "key": "1".repeat(64), "signature": "0".repeat(128) });
        let whole = tar(&[(MANIFEST, &manifest()), BOT]);
        vec![gzip(&whole), whole, manifest(), index.to_string().into()]
    },
    read: |input| {
        let signed = gzip(&tar(&[(MANIFEST, &manifest()), BOT, ("pack.sig", input)]));
        assert!(
            !Pack::from_archive(signed).map_or_else(refused, |_| true),
            "a made-up signature passed"
        );

        let is_whole = |pack: Pack| {
            for (path, hash) in pack.manifest.files.iter().flatten() {
                assert_eq!(pack.file(path).map(sha256).as_ref(), Some(hash));
                assert!(!path.starts_with('/') && !path.contains(".."), "{path}");
            }
            !pack.file_name().contains(['/', '\\'])
        };
        let archives = [
            input.to_vec(),
            gzip(&mended(input)),
            gzip(&tar(&[(MANIFEST, input), BOT])),
        ];
        let is_pack =
            archives.map(|archive| Pack::from_archive(archive).map_or_else(refused, is_whole));
        Index::parse(input).map_or_else(refused, |_| true) || is_pack.contains(&true)
    },
};

pub(crate) const POLYGLOT: Parser = Parser {
    name: "polyglot",
    samples: || vec![DEFAULT_BOOK.as_polyglot().to_vec()],
    read: |input| {
        Book::from_polyglot(input.to_vec()).map_or_else(refused, |book| {
            let mut lines = vec![History::default()];
            for _ in 0..100 {
                let Some(line) = lines.pop() else { break };
                for (mv, weight) in book.moves(&line) {
                    assert!(weight > 0.0 && weight.is_finite());
                    lines.push(line.clone());
                    lines.last_mut().unwrap().play(mv);
                }
            }
            true
        })
    },
};

const NETWORK: Network = Network::Maia1(1500);

/// Empty without the networks.
static REAL_NETWORK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (path, mut bytes) = (env_path("FOIBLE_MAIA_DIR"), Vec::new());
    if let Some(Ok(file)) = path.map(|folder| std::fs::File::open(folder.join(NETWORK.file_name())))
    {
        flate2::read::GzDecoder::new(file)
            .read_to_end(&mut bytes)
            .unwrap();
    }
    bytes
});

/// The input is tried as a file, as its content, and after a real network's, whose fields it then overrides.
pub(crate) const NETWORKS: Parser = Parser {
    name: "networks",
    samples: || {
        let format = b"\x0d\xc0\x01\0\0\x22\x0c\x08\x01\x12\x08\x08\x01\x18\x04\x20\x02\x28\x02";
        let range_of_a_kernel = b"\x52\x0e\x0a\x0c\x0a\x0a\x0d\0\0\x80\xbf\x15\0\0\x80\x3f";
        let last_biases = b"\x52\x0a\x52\x08\x1a\x06\x01\x02\x03\x04\x05\x06";
        vec![
            format.to_vec(),
            range_of_a_kernel.to_vec(),
            last_biases.to_vec(),
        ]
    },
    read: |input| {
        let (folder, start) = (tempfile::tempdir().unwrap(), History::default());
        let plays = |file: Vec<u8>| {
            let maia = Maia::new(folder.path().to_owned(), None);
            std::fs::write(maia.path(NETWORK), file).unwrap();
            let prediction = maia.predict(
                NETWORK,
                &start,
                &start.legal_moves(),
                Ratings {
                    own: 0.0,
                    opponent: 0.0,
                },
            );
            prediction.map_or_else(refused, |prediction| {
                assert!((prediction.policy.iter().sum::<f64>() - 1.0).abs() < 1e-9);
                true
            })
        };
        [
            input.to_vec(),
            gzip(input),
            gzip(&[&REAL_NETWORK, input].concat()),
        ]
        .map(plays)
        .contains(&true)
    },
};
