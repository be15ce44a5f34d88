//! Runs an ONNX model on ONNX Runtime or on the embedded runtime, one thread per inference.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ort::environment::Environment;
use ort::session::SessionInputValue;
use ort::value::TensorRef;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// Microsoft's library, at this path.
    Onnx(PathBuf),
    /// Pure Rust, always available.
    Embedded,
}

impl fmt::Display for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Embedded { "embedded runtime" } else { "ONNX Runtime" })
    }
}

#[derive(Clone)]
pub(super) enum Backend {
    Onnx(&'static Environment),
    Embedded,
}

impl Runtime {
    /// # Errors
    ///
    /// With the reason, when the library does not load.
    pub fn check(&self) -> Result<(), String> {
        self.open().map(drop)
    }

    pub(super) fn open(&self) -> Result<Backend, String> {
        // A process can load the library only once.
        static ENVIRONMENT: OnceLock<Result<Environment, String>> = OnceLock::new();
        let Self::Onnx(path) = self else { return Ok(Backend::Embedded) };
        let environment = ENVIRONMENT.get_or_init(|| {
            let library = if path.exists() { std::path::absolute(path).map_err(text)? } else { path.clone() };
            let builder = ort::init_from(library).map_err(text)?;
            let environment = builder.with_telemetry(false).build().map_err(text)?;
            // Failures come back as errors; its own log would only repeat them on standard error.
            environment.set_log_level(ort::logging::LogLevel::Fatal);
            Ok(environment)
        });
        environment.as_ref().map(Backend::Onnx).map_err(|cause| format!("ONNX Runtime does not load: {cause}"))
    }
}

fn text(error: impl fmt::Display) -> String {
    foible_text::excerpt(&error.to_string(), 400)
}

pub(super) struct Input<'a> {
    pub name: &'static str,
    pub shape: &'a [usize],
    pub values: &'a [f32],
}

#[derive(Clone, Copy)]
pub(super) struct Output {
    pub name: &'static str,
    pub len: usize,
}

/// A model with as many sessions as threads have used it at once.
pub(super) struct Model {
    backend: Backend,
    onnx: Vec<u8>,
    idle: Mutex<Vec<Session>>,
}

enum Session {
    Onnx(ort::session::Session),
    Embedded(Box<rten::Model>, Arc<rten::ThreadPool>),
}

impl Model {
    pub(super) fn new(backend: Backend, onnx: Vec<u8>) -> Self {
        Self { backend, onnx, idle: Mutex::default() }
    }

    pub(super) fn run<const N: usize>(&self, inputs: &[Input], outputs: [Output; N]) -> Result<[Vec<f32>; N], String> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let mut session = reused.map_or_else(|| self.session(), Ok)?;
        let results = match &mut session {
            Session::Onnx(session) => run_onnx(session, inputs, &outputs),
            Session::Embedded(model, thread) => run_embedded(model, thread, inputs, &outputs),
        }?;
        idle().push(session);
        if let Some((output, values)) = outputs.iter().zip(&results).find(|(output, values)| values.len() != output.len)
        {
            return Err(format!("{} has {} values, not {}", output.name, values.len(), output.len));
        }
        results.try_into().map_err(|_| "an output is missing".to_owned())
    }

    fn session(&self) -> Result<Session, String> {
        match self.backend {
            Backend::Onnx(environment) => {
                let builder = ort::session::Session::builder(environment).map_err(text)?;
                let mut builder = builder.with_intra_threads(1).map_err(text)?;
                builder.commit_from_memory(&self.onnx).map(Session::Onnx).map_err(text)
            }
            Backend::Embedded => {
                let model = rten::ModelOptions::with_all_ops().prepack_weights(true).load(self.onnx.clone());
                Ok(Session::Embedded(Box::new(model.map_err(text)?), Arc::new(rten::ThreadPool::with_num_threads(1))))
            }
        }
    }
}

fn run_onnx(
    session: &mut ort::session::Session,
    inputs: &[Input],
    outputs: &[Output],
) -> Result<Vec<Vec<f32>>, String> {
    let mut tensors: Vec<(&str, SessionInputValue)> = Vec::new();
    for input in inputs {
        let tensor = TensorRef::from_array_view((input.shape.to_vec(), input.values)).map_err(text)?;
        tensors.push((input.name, tensor.into()));
    }
    let results = session.run(tensors).map_err(text)?;
    let extract = |output: &Output| {
        let value = results.get(output.name).ok_or_else(|| format!("it has no output {}", output.name))?;
        Ok(value.try_extract_tensor::<f32>().map_err(text)?.1.to_vec())
    };
    outputs.iter().map(extract).collect()
}

fn run_embedded(
    model: &rten::Model,
    thread: &Arc<rten::ThreadPool>,
    inputs: &[Input],
    outputs: &[Output],
) -> Result<Vec<Vec<f32>>, String> {
    let mut tensors = Vec::new();
    for input in inputs {
        let tensor = rten::ValueView::from_shape(input.shape, input.values).map_err(text)?;
        tensors.push((model.node_id(input.name).map_err(text)?, tensor.into()));
    }
    let wanted =
        outputs.iter().map(|output| model.node_id(output.name)).collect::<Result<Vec<_>, _>>().map_err(text)?;
    let options = rten::RunOptions::default().with_thread_pool(Some(Arc::clone(thread)));
    let results = model.run(tensors, &wanted, Some(options)).map_err(text)?;
    let extract =
        |value: rten::Value| Ok(value.into_tensor::<f32>().ok_or("an output is not made of floats")?.into_data());
    results.into_iter().map(extract).collect()
}
