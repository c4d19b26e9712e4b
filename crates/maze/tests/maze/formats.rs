//! Files as people save them give the same maze as clean ones, and bad files a clear refusal.

use parlour_core::{Cell, Game, Rng, Seed};
use parlour_maze::{Format, Generator, Guidance, Layout, Maze, Picture, Plan, Position, Search, Solver, Unit, read};
use png::{BitDepth, ColorType};

use crate::support::{options, random_layout};

const MAZE: &str = "#S###/#...#/###.#/#...#/#G###";
const POSTS: &str = "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+\n";
const CELLS: &str = "#####/#S..#/###.#/#G..#/#####";

/// The maze as a position, or the refusal.
fn guided(file: impl AsRef<[u8]>, guidance: Guidance) -> String {
    read(file.as_ref(), &guidance)
        .map_or_else(|fault| fault.to_string(), |layout| Position::new(layout.into()).to_string())
}

fn opened(file: impl AsRef<[u8]>) -> String {
    guided(file, Guidance::default())
}

fn written(layout: &Layout, solved: bool, format: Format) -> Vec<u8> {
    let solution = Search::from(Solver::BreadthFirst).solve(layout);
    let mut bytes = Vec::new();
    let picture = Picture::new(layout, solution.path().filter(|_| solved), format).expect("a fitting format");
    picture.write(&mut bytes).expect("memory takes any bytes");
    bytes
}

/// The clean file, and the ways in which editors and people change it.
fn as_saved(clean: &str) -> Vec<Vec<u8>> {
    let texts = [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n"),
        clean.replace('\n', "\n\n"),
        clean.to_lowercase(),
        clean.lines().map(|line| format!("    {line}\n")).collect(),
        format!("\u{feff}{clean}"),
        format!("My first maze, 1/2/2024\n\n{clean}"),
        format!("# level one\n// 2\n{clean}\n# the end of it\n"),
        format!("Maze\n====\n```text\n{clean}\n```\n"),
        format!("{}\x1a", clean.trim_end()),
    ];
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[test]
fn character_grids_read_the_same_however_they_are_spelt() {
    let lines = MAZE.replace('/', "\n") + "\n";
    let join = |text: &str, separator: &str| -> String {
        text.lines().map(|line| line.chars().map(String::from).collect::<Vec<_>>().join(separator) + "\n").collect()
    };
    let alphabets = [("#", "."), ("#", " "), ("%", " "), ("W", "·"), ("█", " "), ("1", "0")];
    for (wall, floor) in alphabets {
        for (start, goal) in [("S", "G"), ("S", "E"), ("A", "B"), (floor, floor)] {
            let spelt = lines.replace('#', wall).replace('.', floor).replace('S', start).replace('G', goal);
            for separator in ["", " ", "  ", ",", ", ", ";", "\t"] {
                let clean = join(&spelt, separator);
                for file in as_saved(&clean).into_iter().chain([format!("5 5\n{clean}").into_bytes()]) {
                    assert_eq!(opened(&file), MAZE, "{}", String::from_utf8_lossy(&file));
                }
            }
        }
    }
    assert_eq!(opened("[[1, 0, 1],\n [1.0, 0.0, 1.0],\n [1, 0, 1]]"), "#S#/#.#/#G#");
}

#[test]
fn a_gap_that_an_editor_trimmed_is_still_a_gap() {
    assert_eq!(opened("#####\n    #\n# ###\n#\n#####"), "#####/S...#/#.###/#...G/#####");
    assert_eq!(opened("+--+--+\n      |\n+  +--+\n|\n+--+--+"), "#####/.S..#/#.###/#..G./#####");
}

#[test]
fn mazes_of_cells_read_the_same_in_every_format() {
    let list = "0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 0 1 1 0\n1 1 1 1 0 0\n";
    let guidance = || Guidance { start: Some(Cell::new(0, 0)), goal: Some(Cell::new(1, 0)), walls: None };
    let headed = format!("x,y,north,east,south,west\n{}", list.replace(' ', ","));
    for clean in [POSTS, &POSTS.replace('+', "o"), "+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+", list, &headed] {
        for file in as_saved(clean) {
            assert_eq!(guided(&file, guidance()), CELLS, "{}", String::from_utf8_lossy(&file));
        }
    }
    assert_eq!(opened(POSTS), CELLS);
}

#[test]
fn a_mouse_starts_at_the_bottom_left_and_seeks_the_centre() {
    let mut walls = [0; 256];
    walls[0] = 2;
    let layout = read(&walls, &Guidance::default()).unwrap();
    let places: Vec<_> =
        layout.goals().iter().filter_map(|&goal| Unit::Cell.place(goal)).map(|cell| cell.to_string()).collect();
    assert_eq!((layout.start(), places.join(" ")), (Cell::new(31, 1), "8,8 8,9 9,8 9,9".into()));
    assert!(!layout.grid().is_floor(Cell::new(31, 2)) && layout.grid().is_floor(Cell::new(30, 1)));
}

#[test]
fn a_map_takes_its_ends_from_the_user() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n";
    for file in as_saved(map) {
        let guidance = Guidance { start: Some(Cell::new(0, 0)), goal: Some(Cell::new(1, 2)), walls: None };
        assert_eq!(guided(file, guidance), "S.#/#.G");
    }
    assert!(opened(map).contains("pass --start ROW,COLUMN and --goal ROW,COLUMN"));
}

fn image(size: u32, colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size, size);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().expect("a header");
    if !pixels.is_empty() {
        writer.write_image_data(pixels).expect("enough pixels");
    }
    drop(writer);
    bytes
}

#[test]
fn light_or_clear_pixels_are_floor() {
    let kinds: [(ColorType, BitDepth, &[u8], &[u8]); 5] = [
        (ColorType::Grayscale, BitDepth::Eight, &[40], &[200]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 255], &[255, 0]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255], &[0, 0]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 255], &[255, 255, 0]),
        (ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 255], &[0, 0, 0, 0]),
    ];
    for (colour, depth, wall, floor) in kinds {
        let pixels: Vec<u8> = MAZE
            .replace('/', "")
            .chars()
            .flat_map(|square| if square == '#' { wall } else { floor })
            .copied()
            .collect();
        assert_eq!(opened(image(5, colour, depth, &pixels)), MAZE);
    }
    assert_eq!(opened(include_bytes!("interlaced.png")), MAZE);
    let negative = image(3, ColorType::Grayscale, BitDepth::One, &[0b1010_0000; 3]);
    assert_eq!(guided(negative, Guidance { walls: Some("light".into()), ..Guidance::default() }), "#S#/#.#/#G#");
}

#[test]
fn a_refusal_names_the_cause_and_what_to_pass() {
    let refusals = [
        ("", "the maze is empty"),
        ("###\n#.#\n###", "no start or goal marked, and no gap in its border: mark S and G, or pass --start"),
        ("#.#.#\n#...#\n#.###", "3 gaps"),
        ("S.S.G", "more than one start, at 1,1 and 1,3"),
        ("XXXXX\nXS GX\nXXXXX", "line 1: \"X\" is not a wall"),
        ("*****\n*S G*\n*****", "pass --walls"),
        ("##x##\n#S.G#\n#####", "line 1: \"x\""),
        ("inf,1,1,1,1,1,1,1\n1,S,0,0,0,0,G,1\n1,1,1,1,1,1,1,1", "line 1: \"inf\" is not a square"),
        ("#####/#S.G/#####", "row 2: this row has 4 squares, but the widest has 5"),
        ("#####/#SG#/#####", "row 2: this row has 4 squares, but the widest has 5"),
        ("#S\x1b[G#", "\"\\u{1b}\""),
        ("+---+---+\n| S  | G|\n+---+---+", "line 2: expected the space between two posts in column 6"),
        ("+---+---+\n| S   G |", "line 2: the maze stops here"),
        ("0 0 1 1 1 1\n9 9 1 1 1 1", "needs 100 lines"),
        ("0 0 1 1 1 1\n99999 9 1 1 1 1", "too large"),
        ("height 3\nwidth 1\nmap\n.", "a height of 3, but the map has 1 row"),
        ("height 999999\nwidth 999999\nmap\n.", "the limit is 32,767 x 32,767"),
        ("GIF89a\0\0", "this is not a maze"),
    ];
    for (file, expected) in refusals {
        assert!(opened(file).contains(expected), "{file:?}: {}", opened(file));
    }
    assert!(opened(image(100_000, ColorType::Grayscale, BitDepth::One, &[])).contains("too large"));
    let from = |start| guided(MAZE, Guidance { start: Some(start), ..Guidance::default() });
    assert!(from(Cell::new(0, 0)).starts_with("the start 1,1 is inside a wall"));
    assert!(from(Cell::new(u32::MAX, 0)).ends_with("rows run from 1 to 5, and columns from 1 to 5"));
    assert_eq!(
        guided("XXXXX\nXS-GX\nXXXXX", Guidance { walls: Some("X".into()), ..Guidance::default() }),
        "#####/#S.G#/#####"
    );
}

#[test]
fn what_is_written_reads_back() {
    for (number, layout) in (0..300).map(|number| (number, random_layout(number))) {
        let position = Position::new(layout.clone().into()).to_string();
        let has_cells = number % 3 < 2;
        // Stars with no wall beside them could be walls themselves.
        for solved in [false, position.contains('#')] {
            assert_eq!(opened(written(&layout, solved, Format::Grid)), position);
            let image = read(&written(&layout, solved, Format::Png), &Guidance::default()).unwrap();
            // An image moves the start and the goal into gaps in the border, if they are beside it.
            let mut expected = layout.grid().clone();
            [image.start(), image.goals()[0]].into_iter().for_each(|gap| expected.set_floor(gap, true));
            assert_eq!(
                (image.grid(), image.start().col, image.goals().len()),
                (&expected, layout.start().col, layout.goals().len())
            );
            if has_cells {
                assert_eq!((image.start().row, image.goals()[0].row + 1), (0, expected.rows()));
                assert_eq!(opened(written(&layout, solved, Format::Posts)), position);
            }
        }
    }
}

#[test]
fn solutions_are_drawn() {
    let layout = read(POSTS.as_bytes(), &Guidance::default()).unwrap();
    let text = |format| String::from_utf8(written(&layout, true, format)).unwrap();
    assert_eq!(text(Format::Grid), "#####\n#S**#\n###*#\n#G**#\n#####\n");
    assert_eq!(text(Format::Posts), "+---+---+\n| S * * |\n+---+ * +\n| G * * |\n+---+---+\n");
    assert!(text(Format::Svg).contains("M0 0h4\nM0 2h2M4 2h0\nM0 4h4\nM0 0v4\n"));
    assert!(text(Format::Svg).contains(r#"points="1,1 2,1 3,1 3,2 3,3 2,3 1,3 ""#));
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let layout = Plan::new(4, 3, Generator::Prim).generate(Seed(1)).unwrap();
    let mut files = [Format::Grid, Format::Posts, Format::Png].map(|format| written(&layout, true, format)).to_vec();
    let texts = [
        MAZE,
        "1,0,1\n1,0,1",
        "# S #\n█ G █",
        "0 0 0 1 1 1\n0 1 0 1 0 1\n0 2 1 1 0 1",
        "type octile\nheight 1\nwidth 2\nmap\n..",
    ];
    files.extend(texts.map(Vec::from));
    files.extend([
        vec![3; 256],
        Maze::new(layout, &options()).unwrap().pack(),
        Maze::new(random_layout(2), &options()).unwrap().pack(),
    ]);
    let (mut rng, mut accepted) = (Rng::new(1), 0);
    for round in 0..40_000 {
        let mut file = files[round % files.len()].clone();
        for _ in 0..1 + rng.below(4) {
            let (at, byte) = (rng.below(file.len() + 1), *rng.pick(b"\n\n  /,\t#.SG+-|o019\0\x01\x03\xe2").unwrap());
            let removed = (at + rng.below(3).pow(3)).min(file.len());
            file.splice(at..removed, std::iter::repeat_n(byte, rng.below(3)));
        }
        for maze in [Maze::load(&file, &options()), Maze::unpack(&file, &options())] {
            match maze {
                Ok(maze) => accepted += usize::from(maze.position().grid().is_floor(maze.position().ball())),
                Err(fault) => assert!(!fault.to_string().contains(char::is_control)),
            }
        }
        assert!(Maze::examine(&file, &options()).is_ok() || Maze::load(&file, &options()).is_err());
    }
    assert!(accepted > 1000, "the damage is too heavy to reach the later checks");
}
