//! Turns a project into a component.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::author::project::scripts_in;
use crate::author::{AuthorError, Language, Project};
use crate::store::{env_path, write_over_link};

const TARGET: &str = "wasm32-unknown-unknown";

impl Project {
    /// Builds the component into the `plugins` folder, and gives its path; or else gives the scripts
    /// there, which need no build. The compiler's messages go to standard error.
    /// Fails when a tool is missing, with the command that installs it, or when the build fails. An
    /// earlier component is then left as it was.
    pub fn build(&self) -> Result<Vec<PathBuf>, AuthorError> {
        self.supply()?;
        let (name, bytes) = match self.language {
            Language::Script => return Ok(scripts_in(&self.folder)),
            Language::Rust => self.build_rust()?,
            Language::Python => (self.name(), self.build_python()?),
        };
        let path = self
            .pack_folder()
            .join("plugins")
            .join(format!("{name}.wasm"));
        write_over_link(&path, &bytes)?;
        Ok(vec![path])
    }

    fn tool(&self, program: &'static str, command: &'static str) -> Result<Command, AuthorError> {
        let mut tool = Command::new(which::which(program).map_err(|_| AuthorError::Missing {
            what: program,
            command,
        })?);
        tool.current_dir(&self.folder)
            .stdin(Stdio::null())
            .stderr(Stdio::inherit());
        Ok(tool)
    }

    fn build_rust(&self) -> Result<(String, Vec<u8>), AuthorError> {
        let rust = |program| self.tool(program, "the installer at https://rustup.rs");
        let libraries = rust("rustc")?
            .args(["--print", "target-libdir", "--target", TARGET])
            .output()?;
        if !Path::new(String::from_utf8_lossy(&libraries.stdout).trim()).is_dir() {
            return Err(AuthorError::Missing {
                what: "Rust's WebAssembly target",
                command: "rustup target add wasm32-unknown-unknown",
            });
        }
        if !rust("cargo")?
            .args(["fetch", "--quiet", "--target", TARGET])
            .status()?
            .success()
        {
            return Err(AuthorError::Failed("cargo fetch"));
        }

        let mut cargo = rust("cargo")?;
        cargo.args([
            "build",
            "--lib",
            "--release",
            "--target",
            TARGET,
            "--message-format",
            "json-render-diagnostics",
        ]);
        // The crates of one pack share the work of building the SDK's dependencies.
        if self.pack_folder() != self.folder && env_path("CARGO_TARGET_DIR").is_none() {
            let shared = self.pack_folder().join(".foible");
            write_over_link(&shared.join(".gitignore"), b"*\n")?;
            cargo.env("CARGO_TARGET_DIR", shared.join("target"));
        }
        let output = cargo
            .env("CARGO_ENCODED_RUSTFLAGS", rust_flags().join("\x1f"))
            .output()?;
        if !output.status.success() {
            return Err(AuthorError::Failed("cargo build"));
        }
        let messages = String::from_utf8_lossy(&output.stdout).into_owned();
        let artifact = messages.lines().rev().find_map(|line| {
            let message: serde_json::Value = serde_json::from_str(line).ok()?;
            message["filenames"]
                .as_array()?
                .iter()
                .filter_map(|file| file.as_str())
                .find(|file| file.ends_with(".wasm"))
                .map(PathBuf::from)
        });
        let artifact = artifact.ok_or(AuthorError::NoArtifact)?;
        let name = artifact
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('_', "-");
        Ok((name, std::fs::read(artifact)?))
    }

    fn build_python(&self) -> Result<Vec<u8>, AuthorError> {
        let scratch = tempfile::tempdir()?;
        let built = scratch.path().join("plugin.wasm");
        let mut tool = self.tool("componentize-py", "pip install componentize-py")?;
        // A plugin may import only `log`, so the interpreter's system calls are stubbed out.
        tool.args([
            "--quiet",
            "-d",
            ".foible/wit",
            "-w",
            "plugin",
            "componentize",
            "--stub-wasi",
            "app",
            "-o",
        ])
        .arg(&built);
        if !tool.output()?.status.success() {
            return Err(AuthorError::Failed("componentize-py"));
        }
        Ok(std::fs::read(built)?)
    }
}

fn rust_flags() -> Vec<String> {
    // This linker ships with Rust, and wraps the module as a component.
    let linking = ["-Clinker=wasm-component-ld", "-Clinker-flavor=wasm-ld"].map(str::to_owned);
    // Panic messages hold source paths, which would tell strangers the author's user name.
    let cargo_home = env_path("CARGO_HOME")
        .or_else(|| Some(std::env::home_dir()?.join(".cargo")))
        .unwrap_or_default();
    let registries = std::fs::read_dir(cargo_home.join("registry").join("src"))
        .into_iter()
        .flatten()
        .flatten();
    let home = std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    let crates = registries
        .map(|registry| format!("--remap-path-prefix={}=crates", registry.path().display()));
    linking.into_iter().chain(home).chain(crates).collect()
}
