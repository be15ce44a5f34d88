//! Runs Maia-3 on ONNX Runtime, one thread for each inference.

use std::fmt;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use foible_chess::text::excerpt;
use foible_maia::{Prediction, Ratings, maia3};
use ort::environment::Environment;
use ort::session::{Session, SessionInputValue};
use ort::value::TensorRef;
use shakmaty::{Chess, Move, Position};

const SHAPE: &str = "tokens [N,64,12], elo_self and elo_oppo to logits_move and logits_value";

fn text(error: impl fmt::Display) -> String {
    excerpt(&error.to_string(), 400)
}

fn environment(library: &Path) -> Result<&'static Environment, String> {
    // A process can load the library only once.
    static ENVIRONMENT: OnceLock<Result<Environment, String>> = OnceLock::new();
    let environment = ENVIRONMENT.get_or_init(|| {
        let library = if library.exists() {
            std::path::absolute(library).map_err(text)?
        } else {
            library.to_owned()
        };
        let environment = ort::init_from(library)
            .map_err(text)?
            .with_telemetry(false)
            .build()
            .map_err(text)?;
        // Failures come back as errors; its own log would only repeat them on standard error.
        environment.set_log_level(ort::logging::LogLevel::Fatal);
        Ok(environment)
    });
    environment
        .as_ref()
        .map_err(|cause| format!("ONNX Runtime does not load: {cause}"))
}

/// Fails with the reason that the library does not load.
pub fn check_onnx_runtime(library: &Path) -> Result<(), String> {
    environment(library).map(drop)
}

/// It has as many sessions as threads have used it at once.
pub(super) struct Maia3 {
    environment: &'static Environment,
    onnx: Vec<u8>,
    idle: Mutex<Vec<Session>>,
}

impl Maia3 {
    pub(super) fn new(library: Option<&Path>, onnx: Vec<u8>) -> Result<Self, String> {
        let environment = environment(library.ok_or("Maia-3 needs ONNX Runtime")?)?;
        Ok(Self {
            environment,
            onnx,
            idle: Mutex::default(),
        })
    }

    pub(super) fn predict(
        &self,
        position: &Chess,
        moves: &[Move],
        ratings: Ratings,
    ) -> Result<Prediction, String> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let unfit = |cause| format!("it is not a model from {SHAPE} ({cause})");
        let reused = idle().pop();
        let mut session = reused.map_or_else(|| self.session(), Ok).map_err(unfit)?;
        let [policy, outcome] = run(&mut session, position, ratings).map_err(unfit)?;
        idle().push(session);
        maia3::prediction(position.turn(), moves, &policy, &outcome)
    }

    fn session(&self) -> Result<Session, String> {
        let builder = Session::builder(self.environment).map_err(text)?;
        builder
            .with_intra_threads(1)
            .map_err(text)?
            .commit_from_memory(&self.onnx)
            .map_err(text)
    }
}

fn run(session: &mut Session, position: &Chess, ratings: Ratings) -> Result<[Vec<f32>; 2], String> {
    let tokens = maia3::tokens(position);
    let [own, opponent] = [ratings.own, ratings.opponent].map(maia3::elo);
    let mut inputs: Vec<(&str, SessionInputValue)> = Vec::new();
    for (name, shape, values) in [
        ("tokens", vec![1, 64, 12], &tokens[..]),
        ("elo_self", vec![1], &own),
        ("elo_oppo", vec![1usize], &opponent),
    ] {
        inputs.push((
            name,
            TensorRef::from_array_view((shape, values))
                .map_err(text)?
                .into(),
        ));
    }

    let outputs = session.run(inputs).map_err(text)?;
    let extract = |name: &str, length: usize| {
        let output = outputs
            .get(name)
            .ok_or_else(|| format!("it has no output {name}"))?;
        match output.try_extract_tensor::<f32>().map_err(text)?.1 {
            values if values.len() == length => Ok(values.to_vec()),
            values => Err(format!("{name} has {} values, not {length}", values.len())),
        }
    };
    Ok([
        extract("logits_move", maia3::MOVES)?,
        extract("logits_value", 3)?,
    ])
}
