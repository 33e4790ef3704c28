//! Bounds the depth of the syntax tree from the tokens alone, since even dropping a deep tree takes stack.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer};
use ruff_text_size::{TextRange, TextSize};

use crate::strategy::diagnostic::Problem;

/// The most brackets and indented blocks that may be open at once.
const MAX_OPEN: usize = 90;

/// The most operators in one expression, not counting those of other items in the same brackets.
const MAX_OPERATORS: usize = 1000;

/// A statement or a pair of brackets that is being read.
#[derive(Default)]
struct Group {
    /// In the current item.
    operators: usize,
    /// The depth of the deepest brackets in the current item.
    inner: usize,
    /// The depth of the deepest earlier item.
    earlier: usize,
}

impl Group {
    fn depth(&self) -> usize {
        self.earlier.max(self.operators + self.inner)
    }
}

pub fn check(source: &str) -> Result<(), Box<Problem>> {
    let mut tokens = lexer::lex(source, Mode::Module);
    let (mut group, mut outer) = (Group::default(), Vec::new());
    // `lambda a, b:` and `yield a, b` nest across commas.
    let (mut indents, mut across_commas) = (0_usize, 0);
    let mut statements = 0;
    loop {
        match tokens.next_token() {
            TokenKind::EndOfFile => return Ok(()),
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            TokenKind::Newline => {
                (group, across_commas) = (Group::default(), 0);
                statements += 1;
            }
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                group.operators += 1;
                outer.push(std::mem::take(&mut group));
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                if let Some(parent) = outer.pop() {
                    group = Group { inner: parent.inner.max(group.depth()), ..parent };
                }
            }
            TokenKind::Comma => group = Group { earlier: group.depth(), ..Group::default() },
            TokenKind::Colon | TokenKind::Yield | TokenKind::Lambda => across_commas += 1,
            TokenKind::Int | TokenKind::String | TokenKind::Comment | TokenKind::NonLogicalNewline => {}
            kind => group.operators += usize::from(kind.is_operator() || kind.is_keyword()),
        }
        let message = if indents + outer.len() > MAX_OPEN {
            format!("this statement nests brackets and blocks more than {MAX_OPEN} deep")
        } else if group.depth() + across_commas > MAX_OPERATORS {
            format!("this statement has an expression of more than {MAX_OPERATORS} operators")
        } else {
            continue;
        };
        let at = TextRange::empty(start_of_statement(source, statements));
        return Err(Problem::new(at, message, "split it up, with variables or functions for its parts"));
    }
}

/// Where the statement with this number starts. The lexer gives no places, so this finds the shortest run of
/// lines that holds the statements before it.
fn start_of_statement(source: &str, number: usize) -> TextSize {
    let starts: Vec<usize> = source.match_indices('\n').map(|(at, _)| at + 1).collect();
    let statements_before = |end: usize| {
        let mut tokens = lexer::lex(&source[..end], Mode::Module);
        let kinds = std::iter::from_fn(|| Some(tokens.next_token()).filter(|kind| !kind.is_eof()));
        kinds.filter(|&kind| kind == TokenKind::Newline).count()
    };
    let line = starts.partition_point(|&end| statements_before(end) <= number);
    TextSize::new(line.checked_sub(1).map_or(0, |line| starts[line]) as u32)
}
