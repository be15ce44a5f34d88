//! Packs a site's large files, since a plain web host may not.

use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzEncoder;
use foible::bot::pack::sha256;
use foible::engines::cores;
use foible::library::store::write_atomically;
use lzma_rust2::{CheckType, XzOptions, XzReader, XzWriter};

const IN_MEMORY: &str = "it is all in memory";

pub(super) enum AssetContent {
    Bytes(Vec<u8>),
    /// Numbers of 16 bits, which pack 3% better if that is known.
    Weights(Vec<u8>),
}

impl AssetContent {
    fn bytes(&self) -> &[u8] {
        let (Self::Bytes(bytes) | Self::Weights(bytes)) = self;
        bytes
    }

    fn xz(&self) -> Vec<u8> {
        let mut options = XzOptions::with_preset(6);
        options.set_check_sum_type(CheckType::Crc32);
        let lzma = &mut options.lzma_options;
        // A visitor's browser has to hold the whole dictionary.
        lzma.dict_size =
            (self.bytes().len().next_power_of_two() as u32).clamp(1 << 16, lzma.dict_size);
        (lzma.lc, lzma.lp, lzma.pb) = match self {
            Self::Bytes(_) => (3, 0, 0),
            Self::Weights(_) => (0, 1, 1),
        };
        let mut packer = XzWriter::new(Vec::new(), options).expect(IN_MEMORY);
        packer.write_all(self.bytes()).expect(IN_MEMORY);
        packer.finish().expect(IN_MEMORY)
    }

    fn is_in(&self, packed: &[u8]) -> bool {
        let mut bytes = Vec::new();
        XzReader::new(packed, false).read_to_end(&mut bytes).is_ok() && bytes == self.bytes()
    }

    /// Packing takes seconds, and checking what was kept a tenth of that.
    fn cached_xz(&self, path: &Path) -> Vec<u8> {
        let kept = std::fs::read(path).ok().filter(|kept| self.is_in(kept));
        kept.unwrap_or_else(|| {
            let packed = self.xz();
            // Without the cache, it is only packed again.
            let _ = write_atomically(path, &packed);
            packed
        })
    }
}

pub(super) fn packed(assets: Vec<(String, AssetContent)>, cache: &Path) -> Vec<(String, Vec<u8>)> {
    let pack = |(name, content): &(String, AssetContent)| {
        (
            name.clone(),
            content.cached_xz(&cache.join(format!("{name}.xz"))),
        )
    };
    let (assets, threads) = (&assets, cores());
    std::thread::scope(|scope| {
        let share = |first| {
            scope
                .spawn(move || Vec::from_iter(assets.iter().skip(first).step_by(threads).map(pack)))
        };
        let running: Vec<_> = (0..threads).map(share).collect();
        running
            .into_iter()
            .flat_map(|thread| thread.join().expect(IN_MEMORY))
            .collect()
    })
}

pub(super) fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::best())
        .read_to_end(&mut packed)
        .expect(IN_MEMORY);
    packed
}

/// Some hosts unpack what ends in `.gz`, or refuse an ending that they do not know.
pub(super) fn hashed_path(name: &str, bytes: &[u8]) -> String {
    let stem = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    format!("assets/{stem}-{:.16}.bin", sha256(bytes))
}
