//! Moves, and the stored forms of a maze.

use parlour_core::Direction::{Down, Left, Right, Up};
use parlour_core::{Game, Seed, Session, Status};
use parlour_maze::Maze;

use crate::support::{load, options, random_layout};

#[test]
fn the_ball_walks_to_the_goal_and_never_through_a_wall() {
    let mut maze = load("#####/#S.G#/#####");
    assert_eq!(maze.play(Up, None).unwrap_err().to_string(), "a wall blocks the way up from 2,2: go right");
    maze.play(Right, None).unwrap();
    let last = maze.play(Right, None).unwrap();
    assert_eq!((maze.status(), maze.position().to_string()), (Status::Won, "#####/#..S#/#####".into()));
    assert!(maze.legal_moves().is_empty() && maze.play(Left, None).is_err());
    assert_eq!(maze.ending(4), "Out in 4 moves; the shortest way takes 2.");
    maze.take_back(&last);
    assert_eq!(maze.position().to_string(), "#####/#.SG#/#####");
}

#[test]
fn a_finished_position_can_be_examined_but_not_played() {
    assert!(Maze::examine(b"#####/#..S#/#####", &options()).unwrap().0.is_won());
    assert!(Maze::load(b"#####/#..S#/#####", &options()).unwrap_err().to_string().contains("no goal"));
}

#[test]
fn a_run_follows_bends_and_stops_where_there_is_a_choice() {
    assert_eq!(load("S.#.#/#...G/###.#").position().run(Right), [Right, Down, Right, Right]);
    assert_eq!(load("S.G..").position().run(Right), [Right, Right]);
    assert_eq!(load("....../S...../.....G").position().run(Right), [Right; 5]);
    assert_eq!(load("S..#G/.#.##/...##").position().run(Down).len(), 8);
    assert_eq!(load("S#G").position().run(Right), []);
}

#[test]
fn start_lines_and_packed_bytes_hold_any_maze() {
    for number in 0..600 {
        let maze = Maze::new(random_layout(number), &options()).unwrap();
        assert_eq!(load(&maze.start_line()).position(), maze.position());
        assert_eq!(Maze::unpack(&maze.pack(), &options()).unwrap().position(), maze.position());
    }
}

#[test]
fn packed_bytes_never_change() {
    let pinned: [(&str, &[u8]); 2] = [
        ("#####/#S..#/###.#/#..G#/#####", &[3, 5, 0, 5, 0, 0b1101]),
        ("S.#/#.G", &[0, 2, 0, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0b110011]),
    ];
    for (position, bytes) in pinned {
        assert_eq!(load(position).pack(), bytes);
        assert_eq!(Maze::unpack(bytes, &options()).unwrap().start_line(), position);
    }
    assert_eq!(Maze::deal(&options(), Seed(1)).unwrap().pack().len(), 32);
}

#[test]
fn a_huge_maze_is_recorded_packed() {
    assert_eq!(load("packed:AwUABQAN").start_line(), "#####/#S..#/###.#/#..G#/#####");
    let options = options().with("width", 2050).unwrap().with("height", 2050).unwrap();
    let maze = Maze::deal(&options.with("generator", "binary-tree").unwrap(), Seed(1)).unwrap();
    let line = maze.start_line();
    assert!(line.len() < 2050 * 2050 / 2 && load(&line).position() == maze.position());
}

#[test]
fn a_record_reopens_whatever_options_placed_its_marks() {
    let options = options().with("start", "1,2").unwrap().with("goal", "1,1").unwrap();
    let maze = Maze::load(b"+-+-+\n|   |\n+-+-+\n", &options).unwrap();
    let record = Session::new(maze, options, Seed(0)).record();
    assert_eq!(Session::<Maze>::from_record(&record).unwrap().game().start_line(), "#####/#G.S#/#####");
}
