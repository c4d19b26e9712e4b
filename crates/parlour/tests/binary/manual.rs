//! The manual's commands work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(xtask::root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths =
        docs.chain([xtask::root().join("README.md")]).filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The lines that call parlour in the blocks with this label.
fn commands(page: &str, label: &str) -> Vec<String> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(label)?.strip_prefix('\n'));
    let lines = blocks.flat_map(|block| block.replace("\\\n", " ").lines().map(str::to_owned).collect::<Vec<_>>());
    lines.filter(|line| !line.starts_with("cargo ") && !line.starts_with('#') && !line.trim().is_empty()).collect()
}

#[test]
fn every_command_runs() {
    let path = format!("{}:{}", Path::new(PARLOUR).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    for (file, page) in pages() {
        let home = Home::default();
        std::os::unix::fs::symlink(xtask::root().join("examples"), home.path().join("examples")).unwrap();
        if let Some((_, rest)) = page.split_once("```python\n") {
            home.write("bot.py", rest.split("```").next().unwrap());
        }
        for line in commands(&page, "sh").iter().take_while(|line| !line.contains("python3") || has_python()) {
            let script = format!("{line}\nprintf '\\nended with %s.' $?");
            let mut pty = Launch::new("sh", home.path()).args(["-c", &script]).env("PATH", &path).spawn();
            if pty
                .wait_until(line, |screen| ["q Quit", "ended with"].iter().position(|end| words(screen).contains(end)))
                == 0
            {
                pty.keys("q");
            }
            pty.wait_for_exit();
            let (status, screen) =
                (line.split_once("# exits ").map_or("0", |(_, rest)| &rest[..1]), words(&pty.screen()));
            assert!(screen.ends_with(&format!("ended with {status}.")), "{}: {line}\n{screen}", file.display());
            count += 1;
        }
        for line in commands(&page, "sh long").iter().filter(|line| line.starts_with("parlour ")) {
            let parsed = parlour::cli::command().try_get_matches_from(shell_words::split(line).unwrap());
            assert!(parsed.is_ok(), "{}: {line}", file.display());
        }
    }
    assert!(count > 20);
}

#[test]
fn every_link_leads_to_a_file() {
    for (file, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(file.with_file_name(target).exists(), "{}: {target}", file.display());
        }
    }
}
