//! Generates well-typed strategy source, for property tests.
//!
//! A file is written from a list of random choices, and the first option of each choice is the simplest. So when
//! proptest shrinks the list, the file shrinks too.

mod expressions;
pub mod rich;

use proptest::prelude::*;

/// Strategies for lattices, with memory, loops, calls and lemmas. Most moves are legal, and some fail.
pub fn source() -> impl Strategy<Value = String> {
    choices().prop_map(|choices| Writer::new(choices, true).file())
}

/// Strategies that use only `cell`, `neighbours` and `distance`, and so suit every board.
pub fn source_for_any_board() -> impl Strategy<Value = String> {
    choices().prop_map(|choices| Writer::new(choices, false).file())
}

fn choices() -> impl Strategy<Value = Vec<u8>> {
    proptest::collection::vec(any::<u8>(), 0..900)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Type {
    Int,
    Bool,
    Text,
    Ghost,
    GhostOrNone,
    IntOrNone,
    Pair,
    Cell,
}

const TYPES: [Type; 8] = [
    Type::Int,
    Type::Bool,
    Type::Ghost,
    Type::Pair,
    Type::Text,
    Type::GhostOrNone,
    Type::IntOrNone,
    Type::Cell,
];

/// The memory that a file may have: its type and its declaration.
const MEMORY: [(&str, Type, &str); 4] = [
    ("flag", Type::Bool, "flag = False"),
    ("count", Type::Int, "count: range(-1, 2) = 0"),
    ("leader", Type::GhostOrNone, "leader = None"),
    ("mode", Type::Text, "mode = \"chase\""),
];

struct Function {
    name: String,
    parameter: Type,
    result: Type,
    has_effects: bool,
}

struct Writer {
    choices: std::vec::IntoIter<u8>,
    has_coordinates: bool,
    /// Whether the file may do what fails at run time.
    is_reckless: bool,
    text: String,
    indent: usize,
    ghosts: &'static [&'static str],
    memory: Vec<(&'static str, Type)>,
    functions: Vec<Function>,
    /// The locals that are sure to be assigned.
    locals: Vec<(String, Type)>,
    names: usize,
    may_have_effects: bool,
    /// What the current function returns, if anything.
    result: Option<Type>,
    loops: usize,
}

impl Writer {
    fn new(choices: Vec<u8>, has_coordinates: bool) -> Self {
        Self {
            choices: choices.into_iter(),
            has_coordinates,
            is_reckless: false,
            text: String::new(),
            indent: 0,
            ghosts: &[],
            memory: Vec::new(),
            functions: Vec::new(),
            locals: Vec::new(),
            names: 0,
            may_have_effects: false,
            result: None,
            loops: 0,
        }
    }

    fn below(&mut self, options: usize) -> usize {
        usize::from(self.choices.next().unwrap_or(0)) * options / 256
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Writes a line, in which each `<hole>` is filled as [`Self::fill`] says.
    fn line(&mut self, pattern: &str) {
        let line = self.fill(pattern, 2);
        self.text += &format!("{}{line}\n", "    ".repeat(self.indent));
    }

    fn suite(&mut self, header: &str, body: impl FnOnce(&mut Self)) {
        self.line(header);
        let locals = self.locals.len();
        self.indent += 1;
        body(self);
        self.indent -= 1;
        self.locals.truncate(locals);
    }

    fn file(mut self) -> String {
        self.ghosts = &["red", "blue", "pink"][..self.pick(&[1, 1, 2, 2, 2, 2, 2, 3])];
        self.is_reckless = self.one_in(4);
        for ghost in self.ghosts {
            let starts = ["", "start=(1, 1)", "start=(width, height)", "(width // 2 + 1, 1)"];
            let start = if self.has_coordinates { self.pick(&starts) } else { "" };
            self.line(&format!("{ghost} = Ghost({start})"));
        }
        self.line(&format!("team = [{}]", self.ghosts.join(", ")));
        self.line("TABLE = (2, -1, 0, 3)");
        for (name, kind, declaration) in MEMORY {
            if self.memory.len() < 2 && self.one_in(2) {
                self.line(declaration);
                self.memory.push((name, kind));
            }
        }
        for _ in 0..self.below(4) {
            self.function();
        }
        self.turn();
        for _ in 0..self.below(3) {
            self.lemma();
        }
        self.text
    }

    fn definition(
        &mut self,
        header: &str,
        has_effects: bool,
        result: Option<Type>,
        body: impl FnOnce(&mut Self),
    ) {
        (self.may_have_effects, self.result) = (has_effects, result);
        self.suite(header, |this| {
            if has_effects && !this.memory.is_empty() {
                let names: Vec<_> = this.memory.iter().map(|(name, _)| *name).collect();
                this.line(&format!("global {}", names.join(", ")));
            }
            body(this);
        });
    }

    fn function(&mut self) {
        let (name, parameter, result) = (self.name("f"), self.pick(&TYPES), self.pick(&TYPES[..4]));
        let has_effects = self.one_in(2);
        self.definition(&format!("def {name}(a, b=1):"), has_effects, Some(result), |this| {
            this.locals.extend([("a".into(), parameter), ("b".into(), Type::Int)]);
            this.statements(2);
            this.line(&format!("return {}", result.hole()));
        });
        self.functions.push(Function { name, parameter, result, has_effects });
    }

    fn turn(&mut self) {
        self.definition("def move():", true, None, |this| {
            this.statements(2);
            if this.ghosts.len() > 1 && this.one_in(3) {
                this.line("first, second = (red, blue) if <bool> else (blue, red)");
                ["first", "second"].into_iter().for_each(|ghost| this.step(ghost));
            } else if this.one_in(3) {
                this.suite("for ghost in team:", |this| this.step("ghost"));
            } else {
                this.ghosts.iter().for_each(|ghost| this.step(ghost));
            }
            for (name, kind) in this.memory.clone() {
                this.assign(name, kind);
            }
        });
    }

    /// Moves one ghost, by a legal step unless the file is reckless.
    fn step(&mut self, ghost: &str) {
        if !self.has_coordinates || self.one_in(5) {
            let goal =
                self.pick(&["distance(near, pacman) < distance(G, pacman)", "<bool>"]).replace('G', ghost);
            return self.suite(&format!("for near in neighbours({ghost}):"), |this| {
                this.suite(&format!("if {goal}:"), |this| {
                    this.line(&format!("{ghost}.cell = near"));
                    this.line("break");
                });
            });
        }
        let steps = [
            "G.x += sign(pacman.x - G.x)",
            "G.y += sign(dy(G, pacman))",
            "G.x += sign(dx(G, pacman))",
            "G.y = G.y + sign(pacman.y - G.y)",
            "G.x = max(1, min(width, G.x + sign(<pure>)))",
            "G.x, G.y = G.x, min(height, G.y + 1)",
            "G.x += sign(<int>)",
            "G.y -= 1",
        ];
        let steps = &steps[..if self.is_reckless { 8 } else { 6 }];
        let first =
            self.pick(&["if G.x != pacman.x:", "if <bool>:", "if abs(dx(G, pacman)) > abs(dy(G, pacman)):"]);
        for (place, header) in [first, "else:"].into_iter().enumerate() {
            let step = if self.one_in(2) { self.pick(steps) } else { steps[place] };
            self.suite(&header.replace('G', ghost), |this| this.line(&step.replace('G', ghost)));
        }
    }

    fn lemma(&mut self) {
        let kind = self.pick(&["always", "eventually", "stays_true", "never_increases"]);
        let result = if kind == "never_increases" { Type::Int } else { Type::Bool };
        let name = self.name("lemma");
        self.line(&format!("@{kind}"));
        self.definition(&format!("def {name}():"), false, Some(result), |this| {
            this.statements(1);
            this.line(&format!("return {}", result.hole()));
        });
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..=self.below(3) {
            self.statement(depth);
        }
    }

    fn assign(&mut self, name: &str, kind: Type) {
        let is_bounded = name == "count" && !(self.is_reckless && self.one_in(3));
        self.line(&format!("{name} = {}", if is_bounded { "<int> % 3 - 1" } else { kind.hole() }));
    }

    fn statement(&mut self, depth: usize) {
        match self.below(if depth == 0 { 8 } else { 13 }) {
            1 | 2 if !self.locals.is_empty() => {
                let (name, kind) = self.pick(&self.locals.clone());
                self.assign(&name, kind);
            }
            3 if self.may_have_effects && !self.memory.is_empty() => {
                let (name, kind) = self.pick(&self.memory.clone());
                self.assign(name, kind);
            }
            4 if !self.locals_of(Type::Int).is_empty() => {
                let [a, b] = [(); 2].map(|()| self.pick(&self.locals_of(Type::Int)));
                let update = self.pick(&[
                    "A += <int>",
                    "A, B = B, A",
                    "A, B = B, A - <int>",
                    "A, B = <pair>",
                    "A = B",
                ]);
                self.line(&update.replace('A', &a).replace('B', &b));
            }
            5 | 6 => {
                let leave = match (self.below(3), self.result) {
                    (0, _) if self.loops > 0 => "break".into(),
                    (1, _) if self.loops > 0 => "continue".into(),
                    (_, Some(result)) => format!("return {}", result.hole()),
                    _ => self.pick(&["pass", "pass", "return"]).into(),
                };
                self.suite("if <bool>:", |this| this.line(&leave));
            }
            7 if self.is_reckless => self.line("assert <bool> or <bool>, \"unlucky\""),
            8 | 9 => {
                for header in &["if <test>:", "elif <test>:", "else:"][..=self.below(3)] {
                    self.suite(header, |this| this.statements(depth - 1));
                }
            }
            10.. => self.for_loop(depth),
            _ => {
                let (name, kind) =
                    (self.name("v"), if self.one_in(2) { self.pick(&TYPES) } else { Type::Int });
                self.assign(&name, kind);
                self.locals.push((name, kind));
            }
        }
    }

    fn for_loop(&mut self, depth: usize) {
        let (items, kind, is_never_empty) = self.pick(&[
            ("range(3)", Type::Int, true),
            ("<range>", Type::Int, false),
            ("<range>", Type::Int, false),
            ("(<int>, <int>)", Type::Int, true),
            ("team", Type::Ghost, true),
            ("neighbours(<piece>)", Type::Cell, false),
            ("[(1, 0), <pair>]", Type::Pair, true),
        ]);
        let name = self.name("i");
        self.suite(&format!("for {name} in {items}:"), |this| {
            this.locals.push((name.clone(), kind));
            this.loops += 1;
            this.statements(depth - 1);
            this.loops -= 1;
        });
        if self.one_in(5) {
            self.suite("else:", |this| this.statements(depth - 1));
        }
        if is_never_empty {
            self.locals.push((name, kind));
        }
    }

    fn locals_of(&self, kind: Type) -> Vec<String> {
        self.locals.iter().filter(|local| local.1 == kind).map(|local| local.0.clone()).collect()
    }
}
