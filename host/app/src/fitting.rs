//! The one fit that the server runs at a time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use foible::lab::learn::{Fit, Portfolio, fit};
use foible::platform::tasks::aside;
use foible::{Host, fresh_seed};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::sync::oneshot::Receiver;
use tokio::sync::oneshot::error::TryRecvError;

use crate::bench::bench;
use crate::error::Refusal;

#[derive(Default)]
pub(crate) struct Fitting(Mutex<Option<FitJob>>);

struct FitJob {
    id: String,
    done: Arc<AtomicUsize>,
    steps: usize,
    running: Receiver<Result<Fit, String>>,
    result: Option<Result<Arc<Fit>, String>>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FitProgress {
    id: String,
    done: usize,
    steps: usize,
    fit: Option<Arc<Fit>>,
}

impl FitJob {
    fn progress(&mut self) -> Result<FitProgress, Refusal> {
        if self.result.is_none() {
            self.result = match self.running.try_recv() {
                Ok(result) => Some(result.map(Arc::new)),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Closed) => Some(Err("the fit broke off".to_owned())),
            };
        }
        Ok(FitProgress {
            id: self.id.clone(),
            done: self.done.load(Ordering::Relaxed),
            steps: self.steps,
            fit: self
                .result
                .clone()
                .transpose()
                .map_err(Refusal::unavailable)?,
        })
    }
}

impl Fitting {
    fn job(&self) -> MutexGuard<'_, Option<FitJob>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It takes the place of any that is running.
    pub(crate) fn start(
        &self,
        host: Arc<Host>,
        portfolio: Portfolio,
    ) -> Result<FitProgress, Refusal> {
        let done = Arc::new(AtomicUsize::new(0));
        let job = FitJob {
            id: fresh_seed().to_string(),
            done: Arc::clone(&done),
            steps: portfolio.steps(),
            result: None,
            running: aside(async move || {
                let step = |_: &[&String]| _ = done.fetch_add(1, Ordering::Relaxed);
                let fitted = fit(&bench(host, &step), &portfolio).await;
                fitted.map_err(|error| error.to_string())
            }),
        };
        self.job().insert(job).progress()
    }

    pub(crate) fn progress(&self, id: &str) -> Result<FitProgress, Refusal> {
        let gone = "this fit has stopped, since another began or Foible was restarted";
        let mut job = self.job();
        let job = job.as_mut().filter(|job| job.id == id);
        job.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, gone))?
            .progress()
    }

    pub(crate) fn stop(&self, id: &str) {
        self.job().take_if(|job| job.id == id);
    }
}
