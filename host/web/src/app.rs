//! What all routes share.

use std::sync::Arc;

use foible::Host;
use foible::bot::SearchMemo;
use foible::engines::uci::Pool;

use crate::fitting::Fitting;
use crate::tables::LiveGames;

pub(crate) const MOST_ANALYSING_ENGINES: usize = 2;

pub(crate) type AppState = axum::extract::State<Arc<App>>;

pub(crate) struct App {
    pub host: Arc<Host>,
    /// Other processes than the opponents', so that no bot waits for an evaluation bar.
    pub analyst: Option<Pool>,
    /// The searches behind the builder's chart and the evaluation bar.
    pub memo: Arc<SearchMemo>,
    pub tables: LiveGames,
    pub fitting: Fitting,
}
