//! The readers of mazes and maps.

use super::*;

const RING: &str = "##### #...# #.#.# #...# #####";

fn maze(text: &str, options: &ReadOptions) -> Board {
    read(text, options).unwrap().0.remove(0)
}

#[test]
fn a_maze_is_read_in_each_style_of_drawing() {
    for text in [
        "#####\n#...#\n#.#.#\n#...#\n#####",
        "# 5 5\n#####\n#...#\n#.#.#\n#...#\n#####",
        "%%%%%\n%P.o%  \n% % %\n%G.1% \n%%%%%",
        "Level one\n5 5\n#####\n#S  #\n# # #\n#  E#\n#####",
        "  # # # # #\n  # . G . #\n  # . # . #\n  # .   . #\n  # # # # #",
        "    █████\n    █   █\n    █ █ █\n    █   █\n    █████",
    ] {
        assert_reads(text, RING);
    }
    assert_reads("...\n.#.\n...", "... .#. ...");
    assert_reads(".....", ".....");
    let walls = ReadOptions { walls: Some("X".into()), ..ReadOptions::default() };
    assert_reads_with(&walls, "XXXXX\nX_a_X\nX_X_X\nX___X\nXXXXX", RING);
}

#[test]
fn sealed_pockets_are_dropped_with_a_note() {
    let (marked, unmarked) = ("########\n#P.#..G#\n########", "########\n#..#...#\n########");
    assert_reads(marked, "######## #..##### ########");
    assert!(
        notes(marked)
            .ends_with("dropped 3 cells in 1 sealed pocket that Pac-Man cannot reach, with 1 ghost marker")
    );
    assert_refuses(unmarked, "falls into 2 regions");
    let (largest, all) = (options("regions = 'largest'"), options("regions = 'all'"));
    assert_reads_with(&largest, unmarked, "######## ####...# ########");
    assert_reads_with(&all, unmarked, "######## #..#...# ########");
    assert_reads_with(&all, marked, "######## #..#...# ########");
    assert!(
        read(unmarked, &largest)
            .unwrap()
            .1
            .ends_with("2 cells in 1 sealed pocket outside the largest region")
    );
    assert!(read("#####\n#.#.#\n#####", &largest).unwrap().1.contains("the first of the largest regions"));
    assert_eq!(notes("#####\n#..###\n#####"), "");
}

#[test]
fn a_tunnel_needs_a_choice_even_where_an_editor_stripped_them() {
    let wrap = ReadOptions { wrap: Some(true), ..ReadOptions::default() };
    for text in ["%%%%%\n P%. \n%%%%%", "%%%%%\n P%.\n%%%%%"] {
        assert_refuses(text, "gaps at (1, 2) and (5, 2)");
        assert_eq!(maze(text, &options("wrap = false")).cells(), 2);
        let joined = maze(text, &wrap);
        assert_eq!((joined.cells(), joined.neighbours(0).to_vec()), (4, vec![1, 3]));
    }
    assert_reads("#.###\n#...#\n###.#", "#.### #...# ###.#");
    assert_reads("#####\n#P..#\n#####\n.....\n#####", "##### #...# ##### ##### #####");
    assert!(read("1 2\n2 3", &wrap).unwrap_err().to_string().contains("are for mazes"));
}

#[test]
fn ghost_markers_are_handed_out_by_number_and_then_in_reading_order() {
    let board = maze("%%%%%%%\n%2GP.G%\n%%%%%%%", &ReadOptions::default());
    let Shape::Maze(maze) = board.shape() else { panic!("{board:?}") };
    assert_eq!(maze.ghost_markers(), [1, 4, 0]);
}

#[test]
fn a_broken_maze_is_refused_at_its_line() {
    assert_refuses("#####\n#.X.#\n#####", "line 2: `X` in column 3 could be a wall or not");
    assert_refuses("#####\n#.\t.#\n#####", "line 2: a tab");
    assert_refuses("#####\n#..\n#...#\n#####", "line 2: this row is 3 wide, and the widest is 5");
    assert_refuses("*****\n* * *\n*****", "line 1: `*` in column 1 could be a wall");
    assert_refuses("###\n###", "only walls");
    assert_refuses("###\n#P#\n###\n\n###\n#P#\n###", "line 5: a second maze");
    assert_refuses(b"#####\n#.\xB7.#\n#####", "--encoding");
}

#[test]
fn a_map_has_four_neighbours_and_no_pockets() {
    let text = "type octile\nheight 3\nwidth 4\nmap\n.G@.\nS.TW\nOO.T";
    let largest = options("regions = 'largest'");
    assert_refuses(text, "falls into 3 regions");
    assert_reads_with(&largest, text, "..## ..## ####");
    assert_eq!(maze(text, &largest).neighbours(0).to_vec(), [1, 2]);
    assert!(read(text, &largest).unwrap().1.contains("dropped 2 cells in 2 sealed pockets"));
}

#[test]
fn a_map_must_agree_with_its_header() {
    let map = |rows: &str| format!("type octile\nheight 2\nwidth 3\nmap\n{rows}");
    assert_refuses(map("...\n.."), "line 6: this row is 2 wide, and the header says 3");
    assert_refuses(map("..."), "line 5: the map ends after 1 of the 2 rows");
    assert_refuses(map("...\n...\n..."), "line 7: the map goes on past the 2 rows");
    assert_refuses(map("...\n.x."), "line 6: `x` in column 2 is no known terrain");
    assert_refuses("type octile\nheight two\nwidth 3\nmap\n...", "line 2: the height `two`");
    assert_refuses("type octile\nheight 1\nwidth 3\n...", "lacks the line `map`");
}
