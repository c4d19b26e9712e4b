//! Times every generator, solver and format on one thread, and prints a Markdown table.
//!
//! `cargo bench -p parlour-maze [--features peers] -- [WORD]...` runs the rows whose names hold one of the words.
//! `PARLOUR_BENCH_SCALE` multiplies the number of cells.

use std::alloc::{GlobalAlloc, Layout as Block, System};
use std::cell::LazyCell;
use std::hint::black_box;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use parlour_core::Seed;
use parlour_maze::{Format, Generator, Guidance, Layout, Picture, Plan, Search, Solver, read};

/// Cells on a side: a tenth of the area, and the full size.
static SIDES: LazyLock<[u32; 2]> = LazyLock::new(|| {
    let scale: f64 = std::env::var("PARLOUR_BENCH_SCALE").map_or(1.0, |scale| scale.parse().expect("a number"));
    [scale / 10.0, scale].map(|area| (4000.0 * area.sqrt()).round() as u32)
});
/// Times differ from maze to maze, so each is a mean over these seeds.
const SEEDS: [u64; 3] = [1, 2, 3];

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// Counts the bytes held, so that a row can give its peak.
struct Counting;

impl Counting {
    fn note(freed: usize, taken: usize) {
        let held = HELD.load(Relaxed) + taken - freed;
        HELD.store(held, Relaxed);
        PEAK.store(PEAK.load(Relaxed).max(held), Relaxed);
    }
}

// SAFETY: every call is passed to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, block: Block) -> *mut u8 {
        Self::note(0, block.size());
        // SAFETY: the caller's promises are the system's.
        unsafe { System.alloc(block) }
    }

    unsafe fn alloc_zeroed(&self, block: Block) -> *mut u8 {
        Self::note(0, block.size());
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(block) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, block: Block, size: usize) -> *mut u8 {
        Self::note(block.size(), size);
        // SAFETY: as above.
        unsafe { System.realloc(pointer, block, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, block: Block) {
        Self::note(block.size(), 0);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, block) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Milliseconds, and the most bytes taken.
fn measure<T>(job: impl FnOnce() -> T) -> (f64, usize) {
    let (before, started) = (HELD.load(Relaxed), Instant::now());
    PEAK.store(before, Relaxed);
    black_box(job());
    (started.elapsed().as_secs_f64() * 1e3, PEAK.load(Relaxed) - before)
}

/// Prints a row, given how to measure it for one size and one seed, each by its index.
fn row(name: &str, run: impl Fn(usize, usize) -> (f64, usize)) {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
        return;
    }
    let [small, large] = [0, 1].map(|size| [0, 1, 2].map(|seed| run(size, seed)));
    let mean = |runs: &[(f64, usize)]| runs.iter().map(|run| run.0).sum::<f64>() / runs.len() as f64;
    let (least, most) = large.iter().fold((f64::MAX, 0.0), |(least, most), run| (run.0.min(least), run.0.max(most)));
    let peak = large.iter().map(|run| run.1).max().unwrap_or(0) as f64 / f64::from(1 << 20);
    println!("| {name} | {:.1} | {:.0} ({least:.0} to {most:.0}) | {peak:.0} |", mean(&small), mean(&large));
}

fn generate(plan: Plan, seed: usize) -> Layout {
    plan.generate(Seed(SEEDS[seed])).expect("a size within the limit")
}

fn plan(generator: Generator, size: usize) -> Plan {
    Plan::new(SIDES[size], SIDES[size], generator)
}

fn mazes(generator: Generator) -> [[Layout; 3]; 2] {
    [0, 1].map(|size| [0, 1, 2].map(|seed| generate(plan(generator, size), seed)))
}

fn main() {
    println!("| Job | {0}x{0} cells, ms | {1}x{1} cells, ms | MiB |\n|---|--:|--:|--:|", SIDES[0], SIDES[1]);
    for generator in Generator::ALL {
        row(&format!("generate {}", generator.name()), |size, seed| measure(|| generate(plan(generator, size), seed)));
    }
    row("generate backtracker, braid 0.5", |size, seed| {
        measure(|| generate(Plan { braid: 0.5, ..plan(Generator::Backtracker, size) }, seed))
    });

    let (winding, bushy) =
        (LazyCell::new(|| mazes(Generator::Backtracker)), LazyCell::new(|| mazes(Generator::Kruskal)));
    let solve = |search: Search, maze: &Layout| measure(|| search.solve(maze));
    for solver in Solver::ALL {
        row(&format!("solve {}", solver.name()), |size, seed| solve(solver.into(), &winding[size][seed]));
    }
    let diagonal = Search::diagonal(Solver::AStar).expect("A* takes diagonals");
    row("solve a-star, diagonal", |size, seed| solve(diagonal, &winding[size][seed]));
    row("solve breadth-first, Kruskal's maze", |size, seed| solve(Solver::BreadthFirst.into(), &bushy[size][seed]));

    for (format, name) in Format::ALL.into_iter().zip(Format::NAMES) {
        let picture =
            |size: usize, seed: usize| Picture::new(&winding[size][seed], None, format).expect("a maze of cells");
        row(&format!("write {name}"), |size, seed| {
            let picture = picture(size, seed);
            measure(|| picture.write(&mut std::io::sink()))
        });
        if format != Format::Svg {
            row(&format!("read {name}"), |size, seed| {
                let mut bytes = Vec::new();
                picture(size, seed).write(&mut bytes).expect("memory takes any bytes");
                measure(|| read(&bytes, &Guidance::default()).expect("what was written"))
            });
        }
    }

    #[cfg(feature = "peers")]
    {
        row("peer knossos: generate backtracker", |size, seed| peers::backtracker(SIDES[size], SEEDS[seed]));
        row("peer pathfinding: solve breadth-first", |size, seed| peers::shortest_path(&winding[size][seed]));
    }
}

#[cfg(feature = "peers")]
mod peers {
    use knossos::maze::{OrthogonalMazeBuilder, RecursiveBacktracking};
    use parlour_core::Cell;
    use parlour_maze::{Layout, Search, Solver};

    use super::measure;

    /// It recurses once for each cell, so it needs a large stack, which is not counted.
    pub fn backtracker(side: u32, seed: u64) -> (f64, usize) {
        let build = move || {
            let builder = OrthogonalMazeBuilder::new().width(side as usize).height(side as usize).seed(Some(seed));
            measure(|| builder.algorithm(Box::new(RecursiveBacktracking)).build())
        };
        std::thread::Builder::new()
            .stack_size((side as usize).pow(2) * 96)
            .spawn(build)
            .expect("a thread")
            .join()
            .expect("a maze")
    }

    /// It steps from cell to cell, which is half as many steps as parlour takes from square to square.
    pub fn shortest_path(maze: &Layout) -> (f64, usize) {
        let (grid, goal) = (maze.grid(), maze.goals()[0]);
        let beyond = |&cell: &Cell| {
            grid.exits(cell).map(move |(_, door)| Cell::new(2 * door.row - cell.row, 2 * door.col - cell.col))
        };
        let mut cells = 0;
        let measured = measure(|| {
            cells = pathfinding::prelude::bfs(&maze.start(), beyond, |&cell| cell == goal).map_or(0, |path| path.len())
        });
        let steps = Search::from(Solver::BreadthFirst).solve(maze).path().map(|path| path.steps());
        assert_eq!(Some(2 * (cells as u64 - 1)), steps);
        measured
    }
}
