//! `install.sh`, with a release on loopback.

use std::fs::File;

use flate2::Compression;
use flate2::write::GzEncoder;
use foible::bot::pack::sha256;

use crate::support::{Desk, Run, assert_has, files_under, serve_folder};

const NAME: &str = "foible-1.2.3-x86_64-unknown-linux-gnu";

/// Publishes an archive and its hash. Its program only hands over to the real one, which is slow to pack.
fn publish(desk: &Desk) {
    let body = format!("exec '{}' \"$@\"", env!("CARGO_BIN_EXE_foible"));
    let program = desk.script("program", &body);
    let path = desk.write(&format!("release/{NAME}.tar.gz"), "");
    let packer = GzEncoder::new(File::create(&path).unwrap(), Compression::fast());
    let mut archive = tar::Builder::new(packer);
    archive
        .append_path_with_name(program, format!("{NAME}/foible"))
        .unwrap();
    archive.into_inner().unwrap().finish().unwrap();
    let hash = sha256(&std::fs::read(&path).unwrap());
    desk.write(
        &format!("release/{NAME}.tar.gz.sha256"),
        format!("{hash}  {NAME}.tar.gz\n"),
    );
}

/// A user with the installer of a release, on a machine that calls its processor this.
fn user(processor: &str) -> Desk {
    let desk = Desk::new();
    publish(&desk);
    let script = include_str!("../../scripts/install.sh")
        .replace("@VERSION@", "1.2.3")
        .replace("@RELEASE_URL@", &serve_folder(desk.path("release")));
    desk.write("install.sh", script);
    desk.script(
        "uname",
        &format!("case $1 in -s) echo Linux;; -m) echo {processor};; esac"),
    );
    // The name needs quoting in a profile.
    let home = desk.path("Pat O'Brien");
    std::fs::create_dir(&home).unwrap();
    let path = format!("{}:/usr/bin:/bin", desk.path("").display());
    desk.with("HOME", home)
        .with("PATH", path)
        .with("SHELL", "/bin/sh")
        .with("no_proxy", "127.0.0.1")
        .with("FOIBLE_DOWNLOAD_URL", "")
        .with("FOIBLE_INSTALL_DIR", "")
        .with("FOIBLE_KEEP_PATH", "")
}

fn install(desk: &Desk) -> Run {
    desk.tool("", &["sh", "install.sh"])
}

#[track_caller]
fn assert_refused(desk: &Desk, cause: &str) {
    assert_has(install(desk).failure(), &[cause]);
    assert!(files_under(&desk.path("Pat O'Brien")).is_empty());
}

#[test]
fn the_installer_puts_the_program_on_the_path_once() {
    let desk = user("x86_64");
    install(&desk).succeeded();
    install(&desk).succeeded();
    assert_eq!(
        desk.read("Pat O'Brien/.profile").matches("export").count(),
        1
    );
    let shell = desk.tool(
        "",
        &[
            "sh",
            "-c",
            ". \"$HOME/.profile\"; command -v foible; foible --version",
        ],
    );
    assert_has(
        &shell.succeeded().out,
        &["O'Brien/.local/bin/foible", env!("CARGO_PKG_VERSION")],
    );
}

#[test]
fn the_installer_takes_another_address_and_folder_and_can_leave_profiles_alone() {
    let desk = user("x86_64");
    std::fs::rename(desk.path("release"), desk.path("mirror")).unwrap();
    assert_refused(&desk, "cannot download");

    let mirror = serve_folder(desk.path("mirror"));
    let desk = desk
        .with("FOIBLE_DOWNLOAD_URL", mirror + "/")
        .with("FOIBLE_INSTALL_DIR", "programs")
        .with("FOIBLE_KEEP_PATH", "1");
    install(&desk).succeeded();
    assert!(desk.path("programs/foible").is_file());
    assert!(files_under(&desk.path("Pat O'Brien")).is_empty());
}

#[test]
fn the_installer_refuses_a_wrong_hash_and_an_unknown_processor() {
    let desk = user("x86_64");
    for hash in [sha256(b"another archive"), String::new()] {
        desk.write(&format!("release/{NAME}.tar.gz.sha256"), hash);
        assert_refused(&desk, "does not have its published SHA-256");
    }
    assert_refused(&user("riscv64"), "no archive for Linux riscv64");
}
