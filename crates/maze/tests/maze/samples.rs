//! Other people's files, against the lengths published with them. Skipped without `PARLOUR_SAMPLES`.

use std::path::Path;

use parlour_maze::{Guidance, Search, Solver, read};

use crate::support::is_optimal;

#[test]
fn every_sample_has_its_published_length() {
    let Some(samples) = std::env::var_os("PARLOUR_SAMPLES") else { return };
    let folder = Path::new(&samples).join("maze");
    for line in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [file, arguments, steps, cost] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let place =
            |flag| arguments.split(' ').skip_while(|word| *word != flag).nth(1).map(|cell| cell.parse().unwrap());
        let guidance = Guidance { start: place("--start"), goal: place("--goal"), walls: None };
        let layout = read(&std::fs::read(folder.join(file)).unwrap(), &guidance).unwrap();
        for solver in Solver::ALL.into_iter().filter(|&solver| is_optimal(solver)) {
            let search = if steps.is_empty() { Search::diagonal(solver) } else { Ok(solver.into()) };
            let Ok(search) = search else { continue };
            let found = search.solve(&layout).path().unwrap().cost() / f64::from(layout.unit().pitch());
            let expected: f64 = format!("{steps}{cost}").parse().unwrap();
            assert!((found - expected).abs() < 1e-3, "{line}: {solver:?} found {found}");
        }
    }
}
