//! What all routes share.

use std::sync::Arc;

use foible::Host;
use foible::bot::SearchMemo;
use foible::bot::pack::{Pack, PackError};
use foible::engines::cores;
use foible::engines::uci::Pool;
use foible::library::packs::Installed;

use crate::fitting::Fitting;
use crate::tables::LiveGames;

/// Stockfish takes over 100 MB a process, so a large machine does not get one for each core.
const MOST_PLAYING_ENGINES: usize = 4;
const MOST_SLOW_ENGINES: usize = 2;
pub(crate) const MOST_ANALYSING_ENGINES: usize = 2;

pub(crate) type AppState = axum::extract::State<Arc<App>>;

pub struct App {
    pub(crate) host: Arc<Host>,
    /// Other processes than the opponents', so that no bot waits for an evaluation bar.
    pub(crate) analyst: Option<Pool>,
    /// The searches behind the builder's chart and the evaluation bar.
    pub(crate) memo: Arc<SearchMemo>,
    pub(crate) tables: LiveGames,
    pub(crate) fitting: Fitting,
}

impl App {
    pub fn new(host: Arc<Host>) -> Arc<Self> {
        let playing = host.engines.stockfish.as_ref().ok();
        let playing = playing.inspect(|pool| pool.limit_to(MOST_PLAYING_ENGINES));
        for pool in playing.into_iter().chain(host.engines.registered.values()) {
            pool.open_slow_lane(MOST_SLOW_ENGINES);
        }
        let spare = (cores() - 1).clamp(1, MOST_ANALYSING_ENGINES);
        Arc::new(Self {
            analyst: playing
                .map(Pool::another)
                .inspect(|pool| pool.limit_to(spare)),
            tables: LiveGames::new(Arc::clone(&host)),
            host,
            memo: Arc::default(),
            fitting: Fitting::default(),
        })
    }

    /// For a static site: installs its packs, and removes those that it had before, unless a bot or a game needs them.
    pub fn adopt_packs(&self, packs: &[Pack]) -> Result<(), PackError> {
        let installed = Installed::in_home(&self.host.home);
        packs.iter().try_for_each(|pack| installed.adopt(pack))?;
        for name in installed.names() {
            for version in installed.versions(&name) {
                let is_it =
                    |pack: &Pack| pack.manifest.name == name && pack.manifest.version == version;
                let is_visitors = installed.source(&name, &version).is_some();
                if !is_visitors
                    && !packs.iter().any(is_it)
                    && self.tables.needing(&name, &version.to_string()) == 0
                {
                    // It is refused if a bot of the visitor's requires it.
                    let _ = foible::packs::remove(&self.host, &format!("{name}@{version}"), false);
                }
            }
        }
        Ok(())
    }

    /// Finishes saving the games that an earlier run could not.
    pub async fn save_what_is_owed(&self) {
        self.tables.save_what_is_owed().await;
    }
}
