//! What the maintenance commands under `bin/` and the tests share.

pub mod pty;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The top of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}

/// The binary that was named, or else a fresh release build.
pub fn parlour(named: Option<PathBuf>) -> Result<PathBuf> {
    if let Some(named) = named {
        return named.canonicalize().with_context(|| named.display().to_string());
    }
    let target = root().join("target");
    run(cargo().args(["build", "--release", "--package", "parlour", "--target-dir"]).arg(&target))?;
    Ok(target.join("release").join(format!("parlour{}", std::env::consts::EXE_SUFFIX)))
}
