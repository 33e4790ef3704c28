//! Hex and Go.

use super::{Reports, SearchMethod, sizes};
use crate::base::text::Text;
use crate::base::{Budget, Error, Input, Result};
use crate::games::diagram;
use crate::games::go::first_capture::{FirstCapture, count_legal};
use crate::games::go::{self as rules, Chain, sgf};
use crate::games::hex::Hex;
use crate::games::stones::{Cell, Outcome, Record, Stones};
use crate::report::Header;
use crate::report::game::stones::{
    Colour, GoChain, GoCountReport, GoReport, GoStone, HexReport, Point, Prisoners, StonesSolution,
};
use crate::report::game::{Method, Winner};

const MAX_FILE: u64 = 4 << 20;

/// The pruned search finds every winning move by default if at most this many cells are empty.
const HEX_ALL_MOVES: usize = 25;
const GO_ALL_MOVES: usize = 18;

/// On a board of at most this many cells, a user expects first-capture Go to be solved.
const SMALL_GO_BOARD: usize = 25;

/// A position of Hex or Go, and how to search it.
#[derive(Debug, Clone)]
pub struct StonesPosition {
    /// A size or a range of sizes, a file, or rows such as `.B./.W./...`.
    pub board: Input,
    /// Whose turn it is on that board. By default the file says, or else the numbers of stones do.
    pub to_move: Option<Colour>,
    /// Moves to play first, such as `b2,c3`.
    pub moves: Option<String>,
    /// By default the search is exhaustive if at most 16 cells are empty.
    pub method: Option<SearchMethod>,
    /// Whether the pruned search goes on after the first winning move, even on a large board.
    pub all_moves: bool,
}

impl StonesPosition {
    /// The position on `board`, with default options.
    pub fn new(board: impl Into<Input>) -> Self {
        Self { board: board.into(), to_move: None, moves: None, method: None, all_moves: false }
    }

    fn moves(&self) -> impl Iterator<Item = &str> {
        self.moves.iter().flat_map(|moves| moves.split([',', ' ', ';'])).filter(|name| !name.is_empty())
    }

    fn is_exhaustive(&self, by_default: bool) -> bool {
        self.method.map_or(by_default, |method| method == SearchMethod::Search)
    }
}

fn is_size(board: &Input) -> bool {
    board.path().is_some() && sizes::looks_like(board.name())
}

/// The report that `solve` makes on each position that `board` stands for.
fn each_position<'a, R>(
    game: &str,
    board: &'a Input,
    read: fn(&Text, &Budget) -> Result<Record>,
    budget: &'a Budget,
    solve: impl Fn(Header, Record) -> Result<R> + Send + 'a,
) -> Reports<'a, R> {
    let name = board.name();
    if is_size(board) {
        return Reports::of_sizes(game, name, budget, move |header, (width, height)| {
            solve(header, Record::new(Stones::empty(width, height)?))
        });
    }
    let is_inline = name.contains(['[', '\n']) || name.chars().all(|sign| "BWXObwxo.+*_/ ●○·".contains(sign));
    if is_inline && board.path().is_some_and(|path| !path.is_file()) {
        return Reports::of_one(format!("{game}:{name}"), budget, move |header| {
            solve(header, read(&Text::decode("the board", name.as_bytes(), None)?, budget)?)
        });
    }
    Reports::of_one(name.into(), budget, move |header| {
        let bytes = board.bytes(MAX_FILE)?;
        let encoding = board.encoding().or_else(|| sgf::declared_encoding(&bytes));
        let text = Text::decode(&board.shown(), &bytes, encoding)?;
        solve(header, read(&text, budget).map_err(|error| error.at(&board.shown()))?)
    })
}

fn solution(board: &Stones, mover: Colour, outcome: Outcome) -> StonesSolution {
    let is_exhaustive = outcome.plies.is_some();
    StonesSolution {
        to_move: mover,
        winner: outcome.mover_wins.map_or(Winner::Draw, Winner::first_if),
        winning_colour: outcome.mover_wins.map(|wins| if wins { mover } else { mover.other() }),
        winning_moves: outcome.winning_moves.iter().map(|&cell| board.name(cell)).collect(),
        winning_moves_complete: outcome.complete,
        plies: outcome.plies,
        method: if is_exhaustive { Method::Search } else { Method::Pruned },
        positions: is_exhaustive.then_some(outcome.positions),
        positions_visited: (!is_exhaustive).then_some(outcome.positions),
    }
}

/// A position of Hex.
#[derive(Debug, Clone)]
pub struct HexRequest {
    /// The position.
    pub position: StonesPosition,
    /// Whether either player may join either pair of opposite sides.
    pub any_sides: bool,
}

impl HexRequest {
    /// The usual rules on `board`.
    pub fn new(board: impl Into<Input>) -> Self {
        Self { position: StonesPosition::new(board), any_sides: false }
    }
}

/// Solves Hex on each board.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::{HexRequest, hex};
///
/// let report = hex(&HexRequest::new("2x2"), &Budget::default()).single()?;
/// assert_eq!(report.solution.winning_moves, ["b1", "a2"]);
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn hex<'a>(request: &'a HexRequest, budget: &'a Budget) -> Reports<'a, HexReport> {
    let &HexRequest { ref position, any_sides } = request;
    each_position(
        "hex",
        &position.board,
        |text, _| diagram::read_signs(text),
        budget,
        move |header, record| {
            let mover = position.to_move.map_or_else(|| record.mover(), Ok)?;
            let mut hex = Hex::new(record.board, mover, any_sides)?;
            position.moves().try_for_each(|name| hex.play(name))?;
            let (outcome, counts) = if position.is_exhaustive(hex.is_small()) {
                hex.search(budget)?
            } else {
                (hex.prune(position.all_moves || hex.stones.count(None) <= HEX_ALL_MOVES, budget)?, None)
            };
            let solution = solution(&hex.stones, hex.mover, outcome);
            Ok(HexReport {
                header,
                position: hex.stones.text(),
                solution,
                counts,
                notes: record.notes,
                any_sides,
            })
        },
    )
}

/// A position of Go. Its board may also be rows of 0, 1 and -1, or an SGF record.
#[derive(Debug, Clone)]
pub struct GoRequest {
    /// The position.
    pub position: StonesPosition,
    /// A stone to describe, as `d4` or as `ROW,COLUMN`.
    pub at: Option<String>,
    /// Whether to solve first-capture Go even if more than 16 cells are empty.
    pub solve: bool,
    /// Whether suicide is legal. It loses at once.
    pub suicide: bool,
    /// Whether a player may pass. Two passes in a row are a draw.
    pub pass: bool,
}

impl GoRequest {
    /// The usual rules on `board`.
    pub fn new(board: impl Into<Input>) -> Self {
        Self { position: StonesPosition::new(board), at: None, solve: false, suicide: false, pass: false }
    }
}

/// Lists the chains of each board, and solves first-capture Go if the board is small or the request asks for it.
///
/// ```
/// use ghostcheck::jobs::game::{GoRequest, go};
/// use ghostcheck::{Budget, Input};
///
/// let record = Input::in_memory("corner.sgf", "(;SZ[9];B[ba];W[aa];B[ab])");
/// let report = go(&GoRequest::new(record), &Budget::default()).single()?;
/// assert_eq!((report.chains.len(), report.prisoners.white), (2, 1));
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn go<'a>(request: &'a GoRequest, budget: &'a Budget) -> Reports<'a, GoReport> {
    let position = &request.position;
    each_position("go", &position.board, rules::read, budget, move |header, mut record| {
        record.mover = position.to_move.or(record.mover);
        position.moves().try_for_each(|name| record.play(name))?;
        let mut report = describe_go(header, &record, request)?;
        let is_size = is_size(&position.board);
        let is_asked = request.solve || position.method.is_some() || (is_size && position.moves.is_none());
        match FirstCapture::after(&record, request.suicide, request.pass) {
            Ok(game) if is_asked || game.is_small() => {
                let outcome = if position.is_exhaustive(game.is_small() && !request.pass) {
                    game.search(budget)?
                } else {
                    game.prune(position.all_moves || game.board.count(None) <= GO_ALL_MOVES, budget)?
                };
                report.solution = Some(solution(&game.board, game.mover, outcome));
            }
            Err(error) if is_asked => return Err(error),
            Ok(_) if is_size => {
                report.why_unsolved = Some("--solve searches first-capture Go from this position".into());
            }
            Err(why) if record.board.cells.len() <= SMALL_GO_BOARD => {
                report.why_unsolved = Some(format!("first-capture Go is not solved: {why}"));
            }
            _ => {}
        }
        Ok(report)
    })
}

/// The report on a board's chains, with no game solved.
fn describe_go(header: Header, record: &Record, request: &GoRequest) -> Result<GoReport> {
    let board = &record.board;
    let points = |cells: &[Cell]| cells.iter().map(|&cell| board.point(cell)).collect::<Vec<Point>>();
    let describe = |chain: &Chain| GoChain {
        colour: chain.colour,
        stones: points(&chain.stones),
        liberties: points(&chain.liberties),
        liberty_count: chain.liberties.len(),
    };
    let stone = |name: &str| -> Result<GoStone> {
        let cell = board.cell(name)?;
        let no_stone = || Error::input(format!("{} holds no stone", board.name(cell)));
        let chain = rules::chain_at(board, cell).ok_or_else(no_stone)?;
        let liberties = points(&rules::liberties(board, &[cell]));
        Ok(GoStone { colour: chain.colour, liberties, chain: describe(&chain) })
    };
    let mut chains = rules::chains(board);
    chains.iter_mut().for_each(|chain| chain.stones.sort_unstable());
    let dead = chains.iter().filter(|chain| chain.liberties.is_empty());
    let captured: Vec<Cell> = dead.flat_map(|chain| chain.stones.iter().copied()).collect();
    let mut after = board.clone();
    captured.iter().for_each(|&cell| after.cells[cell] = None);
    let [black, white] = record.prisoners;
    Ok(GoReport {
        header,
        position: board.text(),
        solution: None,
        chains: chains.iter().map(describe).collect(),
        captured: points(&captured),
        after_captures: (!captured.is_empty()).then(|| after.text()),
        prisoners: Prisoners { black, white },
        stone: request.at.as_deref().map(stone).transpose()?,
        notes: record.notes.clone(),
        why_unsolved: None,
        suicide: request.suicide,
        pass: request.pass,
    })
}

/// Counts, for the size of each board, the Go positions in which every chain has a liberty.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::count_go_positions;
///
/// assert_eq!(count_go_positions(&"2x2".into(), &Budget::default()).single()?.legal_positions, 57);
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn count_go_positions<'a>(board: &'a Input, budget: &'a Budget) -> Reports<'a, GoCountReport> {
    each_position("go", board, rules::read, budget, move |header, Record { board, .. }| {
        Ok(GoCountReport {
            header,
            legal_positions: count_legal(&board, budget)?,
            size: (board.width, board.height),
        })
    })
}
