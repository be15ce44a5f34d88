//! Installs ONNX Runtime from Microsoft's Python package, which holds the library for every platform.

use std::env::consts::OS;
use std::fs;
use std::process::Stdio;

use foible_chess::text::excerpt;
use tokio::process::Command;

use crate::setup::SetupError;
use crate::store::Home;

/// How to get ONNX Runtime by hand on this platform.
pub fn onnx_runtime_hint() -> String {
    let (archive, library) = match OS {
        "macos" => return "Run `brew install onnxruntime`".to_owned(),
        "windows" => ("win", "lib\\onnxruntime.dll"),
        _ => ("linux", "lib/libonnxruntime.so"),
    };
    format!(
        "Unpack the onnxruntime-{archive} archive from https://github.com/microsoft/onnxruntime/releases \
         and run `foible setup onnxruntime FOLDER/{library}`"
    )
}

/// Fails when there is no Python with pip, or pip fails. Nothing is left behind.
pub async fn install_onnx_runtime(home: &Home) -> Result<(), SetupError> {
    let failed = |cause: std::io::Error| {
        SetupError::OnnxRuntime(format!("{}: {cause}", home.root().display()))
    };
    // On Windows, `python3` is often a stub that opens the Store.
    let names = if cfg!(windows) {
        ["py", "python"]
    } else {
        ["python3", "python"]
    };
    let python = names.into_iter().find_map(|name| which::which(name).ok());
    let python = python
        .ok_or_else(|| SetupError::OnnxRuntime("there is no Python to fetch it with".to_owned()))?;
    fs::create_dir_all(home.root()).map_err(failed)?;
    let draft = tempfile::tempdir_in(home.root()).map_err(failed)?;
    let unpacked = draft.path().join("unpacked");

    let mut pip = Command::new(python);
    pip.args([
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-compile",
        "--only-binary=:all:",
        "--target",
    ]);
    // `python -m` would prefer a pip.py in the user's current folder to the real one.
    pip.arg(&unpacked)
        .arg("onnxruntime>=1.20")
        .current_dir(draft.path())
        .stdin(Stdio::null())
        .kill_on_drop(true);
    let output = pip.output().await.map_err(failed)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        let last = said
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .unwrap_or_default();
        return Err(SetupError::OnnxRuntime(format!(
            "pip said \"{}\"",
            excerpt(last, 200)
        )));
    }
    let old = draft.path().join("old");
    if home.onnx_runtime().exists() {
        fs::rename(home.onnx_runtime(), &old).map_err(failed)?;
    }
    // The first failure is the one to report, and there may be nothing to put back.
    let put_back = |_: &_| drop(fs::rename(old, home.onnx_runtime()));
    fs::rename(unpacked, home.onnx_runtime())
        .inspect_err(put_back)
        .map_err(failed)
}
