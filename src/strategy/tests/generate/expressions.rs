//! Generates expressions from patterns, whose `<holes>` name the type of a smaller expression.

use super::{Type, Writer};

/// The patterns for one type: those without holes, those with, and those that may fail at run time.
type Patterns = [&'static [&'static str]; 3];

const INT: Patterns = [
    &["1", "0", "2", "-3", "distance(red, pacman)", "len(neighbours(pacman))"],
    &[
        "(<int> + <int>)",
        "(<int> - <int>)",
        "(<int> % 7 * <small>)",
        "(<int> // -2)",
        "(<int> % (abs(<int>) + 1))",
        "(<int> // (<int> or 3))",
        "(<bool> + <int>)",
        "(-<int>)",
        "abs(<int>)",
        "sign(<int>)",
        "min(<int>, <int>, <int>)",
        "max(<pair>)",
        "max(range(<small>, 5, 2))",
        "(<int> if <test> else <int>)",
        "(<int> and <int>)",
        "(<maybe_int> or <int>)",
        "TABLE[<int> % 8 - 4]",
        "<pair>[<bool>]",
        "len(<range>)",
        "len(<text>)",
        "distance(<piece>, <piece>)",
        "distance(<cell>, <piece>)",
        "len(neighbours(<cell>))",
    ],
    &["(<int> // <int>)", "(<int> % <int>)", "TABLE[<int>]", "<range>[<small>]", "min(<range>)"],
];

const COORDINATE: Patterns = [
    &["red.x", "pacman.x", "red.y", "pacman.y", "width", "height"],
    &["<piece>.x", "<piece>.y", "dx(<piece>, <piece>)", "dy(<piece>, <piece>)", "<cell>[-1]"],
    &["<maybe_ghost>.x"],
];

const BOOL: Patterns = [
    &["True", "False", "(distance(red, pacman) > 1)"],
    &[
        "(<int> < <int>)",
        "(<int> == <int>)",
        "(<int> != <int>)",
        "(<int> >= <int>)",
        "(<int> <= <int> < <int>)",
        "(<bool> and <bool>)",
        "(<bool> or <bool> or <bool>)",
        "(not <test>)",
        "(<bool> is <bool>)",
        "(<int> in <range>)",
        "(<int> not in (<int>, <int>))",
        "(<pair> <= <pair>)",
        "(<pair> == <pair>)",
        "(<pair> > (<int>,))",
        "(<text> == <text>)",
        "(<text> < <text>)",
        "(<text> in (\"wait\", \"\"))",
        "(<maybe_ghost> is None)",
        "(<maybe_ghost> == <ghost>)",
        "(<piece> is not pacman)",
        "(<maybe_int> == <maybe_int>)",
        "(<cell> == <cell>)",
        "(<cell> in neighbours(<piece>))",
    ],
    &[],
];

/// Conditions, which need not be bools.
const TEST: &[&str] = &[
    "<bool>",
    "<bool>",
    "<int>",
    "<maybe_ghost>",
    "<text>",
    "<maybe_int>",
    "<range>",
    "(<maybe_ghost> and <int>)",
    "(<text> and <bool> or <maybe_int>)",
];

const RANGE: &[&str] =
    &["range(<small>)", "range(<small>, <small>)", "range(<small>, <small>, <small> or -2)"];

impl Type {
    pub(super) fn hole(self) -> &'static str {
        match self {
            Self::Int => "<int>",
            Self::Bool => "<bool>",
            Self::Text => "<text>",
            Self::Ghost => "<ghost>",
            Self::GhostOrNone => "<maybe_ghost>",
            Self::IntOrNone => "<maybe_int>",
            Self::Pair => "<pair>",
            Self::Cell => "<cell>",
        }
    }

    fn patterns(self) -> Patterns {
        match self {
            Self::Int => INT,
            Self::Bool => BOOL,
            Self::Text => [
                &["\"chase\"", "\"wait\"", "\"\""],
                &["(<text> if <test> else <text>)", "(<text> or <text>)", "max(<text>, <text>)"],
                &[],
            ],
            Self::Ghost => [
                &["red", "team[-1]"],
                &[
                    "(<ghost> if <test> else <ghost>)",
                    "team[<int> % len(team)]",
                    "(<maybe_ghost> or <ghost>)",
                ],
                &["team[<small>]"],
            ],
            Self::GhostOrNone => [
                &["None", "red"],
                &["(<ghost> if <test> else None)", "(<maybe_ghost> and <ghost>)", "<ghost>"],
                &[],
            ],
            Self::IntOrNone => {
                [&["None", "0"], &["(None if <test> else <int>)", "(None, <int>)[<bool>]"], &[]]
            }
            Self::Pair => [
                &["(0, 1)"],
                &[
                    "(<int>, <int>)",
                    "(<int>, <int>)",
                    "(<pair> if <test> else <pair>)",
                    "min(<pair>, <pair>)",
                ],
                &[],
            ],
            Self::Cell => [
                &["red.cell", "pacman.cell"],
                &["<piece>.cell", "(<cell> if <test> else <cell>)"],
                &["neighbours(<piece>)[<small>]"],
            ],
        }
    }
}

impl Writer {
    /// Replaces each `<hole>` with an expression at most `depth` patterns deep.
    pub(super) fn fill(&mut self, pattern: &str, depth: usize) -> String {
        let mut pieces = pattern.split('<');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('>').filter(|_| piece.starts_with(char::is_alphabetic)) {
                Some((hole, after)) => text += &(self.hole(hole, depth) + after),
                None => text += &format!("<{piece}"),
            }
        }
        text
    }

    fn hole(&mut self, hole: &str, depth: usize) -> String {
        let pattern = match hole {
            "test" => self.pick(TEST),
            "range" => self.pick(RANGE),
            "small" => "(<int> % 7 - 3)",
            "piece" => {
                self.pick(&["pacman", "<ghost>", "<ghost>", "(red, pacman)[distance(red, pacman) % 2]"])
            }
            "pure" => {
                let may_have_effects = std::mem::take(&mut self.may_have_effects);
                let text = self.expression(Type::Int, depth);
                self.may_have_effects = may_have_effects;
                return text;
            }
            _ => {
                let kind = super::TYPES.into_iter().find(|kind| kind.hole().trim_matches(['<', '>']) == hole);
                return self.expression(kind.expect("each hole names a type"), depth);
            }
        };
        self.fill(pattern, depth)
    }

    fn expression(&mut self, kind: Type, depth: usize) -> String {
        let uses_coordinates = kind == Type::Int && self.has_coordinates && self.one_in(4);
        let [plain, compound, risky] = if uses_coordinates { COORDINATE } else { kind.patterns() };
        let pattern = match self.below(if depth == 0 { 3 } else { 10 }) {
            0 => self.pick(plain).to_owned(),
            1 | 2 => {
                let mut names = self.locals_of(kind);
                names.extend(
                    self.memory.iter().filter(|memory| memory.1 == kind).map(|memory| memory.0.into()),
                );
                if names.is_empty() || uses_coordinates { self.pick(plain).into() } else { self.pick(&names) }
            }
            3 | 4 => self.call(kind).unwrap_or_else(|| self.pick(compound).into()),
            9 if self.is_reckless && !risky.is_empty() && self.one_in(2) => self.pick(risky).into(),
            _ => self.pick(compound).into(),
        };
        self.fill(&pattern, depth.saturating_sub(1))
    }

    fn call(&mut self, result: Type) -> Option<String> {
        let callable =
            self.functions.iter().filter(|f| f.result == result && (self.may_have_effects || !f.has_effects));
        let calls: Vec<_> = callable.map(|f| (f.name.clone(), f.parameter.hole())).collect();
        if calls.is_empty() {
            return None;
        }
        let (name, argument) = self.pick(&calls);
        Some(format!("{name}({})", self.pick(&["A", "A, <int>", "b=<int>, a=A"]).replace('A', argument)))
    }
}
