//! `cargo xtask release`: an archive of the binary with its man page, completions and manual, for this platform.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result};
use xtask::{root, run};

fn main() -> Result<()> {
    let binary = xtask::parlour(None)?;
    let version = String::from_utf8(Command::new(&binary).arg("--version").output()?.stdout)?;
    let name = format!("{}-{ARCH}-{OS}", version.trim().replace(' ', "-"));
    let stage = tempfile::tempdir()?;
    let folder = stage.path().join(&name);
    fs::create_dir_all(folder.join("completions"))?;
    fs::copy(&binary, folder.join(binary.file_name().context("the binary has a name")?))?;
    for (file, arguments) in [
        ("parlour.1", &["man"][..]),
        ("completions/parlour.bash", &["completions", "bash"]),
        ("completions/_parlour", &["completions", "zsh"]),
        ("completions/parlour.fish", &["completions", "fish"]),
        ("completions/_parlour.ps1", &["completions", "powershell"]),
    ] {
        run(Command::new(&binary).args(arguments).stdout(File::create(folder.join(file))?))?;
    }
    let tracked =
        Command::new("git").current_dir(root()).args(["ls-files", "*.md", "LICENSE", "docs", "examples"]).output()?;
    for file in String::from_utf8(tracked.stdout)?.lines() {
        let copy = folder.join(file);
        fs::create_dir_all(copy.parent().unwrap_or(&folder))?;
        fs::copy(root().join(file), copy)?;
    }
    let archive = root().join("target").join(format!("{name}.tar.gz"));
    run(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(stage.path()).arg(&name))?;
    println!("{}", archive.display());
    Ok(())
}
