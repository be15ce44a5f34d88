//! Builds the browser app with npm, outside the source tree. If that fails, the program still
//! builds, and `foible serve` gives the reason. `./x dist` has the build fail instead.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const INPUTS: [&str; 6] = ["package.json", "package-lock.json", "index.html", "vite.config.ts", "tsconfig.json", "src"];

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| entry.and_then(|entry| copy(&entry.path(), &to.join(entry.file_name()))))
}

fn npm(folder: &Path, args: &[&str]) -> io::Result<()> {
    let program = which::which("npm").map_err(|_| io::Error::other("npm was not installed"))?;
    let output = Command::new(program).args(args).current_dir(folder).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let start = said.lines().filter(|line| !line.trim().is_empty() && !line.contains(" warn ")).take(8);
    let failure = || io::Error::other(format!("`npm {}` failed: {}", args[0], start.collect::<Vec<_>>().join(" ")));
    output.status.success().then_some(()).ok_or_else(failure)
}

fn build(source: &Path, work: &Path) -> io::Result<()> {
    INPUTS.iter().try_for_each(|name| copy(&source.join(name), &work.join(name)))?;
    let (lock, installed) = (fs::read(work.join("package-lock.json"))?, work.join("node_modules/installed.json"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(work, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
        fs::write(installed, lock)?;
    }
    npm(work, &["run", "build"])
}

fn main() -> io::Result<()> {
    let variable = |name: &str| PathBuf::from(env::var_os(name).unwrap_or_default());
    let (source, work) = (variable("CARGO_MANIFEST_DIR").join("../../web"), variable("OUT_DIR"));
    INPUTS.iter().for_each(|name| println!("cargo::rerun-if-changed={}", source.join(name).display()));
    fs::create_dir_all(work.join("dist"))?;
    println!("cargo::rerun-if-env-changed=FOIBLE_REQUIRE_WEB");
    if let Err(cause) = build(&source, &work) {
        if env::var_os("FOIBLE_REQUIRE_WEB").is_some() {
            return Err(cause);
        }
        println!("cargo::warning=the web app is left out, because {cause}");
        println!("cargo::rustc-env=FOIBLE_WEB_MISSING={cause}");
        // Installing Node.js changes PATH or one of its folders.
        println!("cargo::rerun-if-env-changed=PATH");
        let folders = env::split_paths(&variable("PATH")).filter(|folder| folder.is_dir()).collect::<Vec<_>>();
        folders.iter().for_each(|folder| println!("cargo::rerun-if-changed={}", folder.display()));
    }
    Ok(())
}
