//! The sum of impartial games: a move is a move in one of them.

use super::euclid::Euclid;
use super::heap_rule::HeapRule;
use super::nim::Nim;
use super::strip::Strip;
use super::{Impartial, Position, list_move, read_numbers};
use crate::base::{Budget, Error, Limit, Result, words};
use crate::games::chomp::Chomp;

const KINDS: [&str; 7] = ["nim", "subtract", "half", "octal", "euclid", "strip", "chomp"];

pub struct Term {
    /// What stands before the position when the term is written: `nim:` or `octal:0.77:`.
    pub prefix: String,
    pub game: Box<dyn Impartial>,
}

/// A position of a sum is the positions of its terms, each preceded by its length.
pub struct Sum(pub Vec<Term>);

impl Term {
    /// Reads `KIND:POSITION`, or `KIND:RULE:HEAPS` for subtraction and octal games.
    pub fn read(text: &str, budget: &Budget) -> Result<Self> {
        let (prefix, position) = text.rsplit_once(':').unwrap_or((text, ""));
        let (kind, rule) = prefix.split_once(':').map_or((prefix, None), |(kind, rule)| (kind, Some(rule)));
        let heaps = |rule| -> Result<Box<dyn Impartial>> {
            Ok(Box::new(Nim::new(read_numbers(position, "the size of a heap")?, rule, budget)?))
        };
        let game = match (kind, rule) {
            ("nim", None) => heaps(HeapRule::Nim)?,
            ("half", None) => heaps(HeapRule::Half { rounded_down: false })?,
            ("subtract", Some(list)) => heaps(HeapRule::subtraction(list)?)?,
            ("octal", Some(code)) => heaps(HeapRule::octal(code)?)?,
            ("euclid", None) => Box::new(Euclid::read(position)?),
            ("strip", None) => Box::new(Strip::read(position)?),
            ("chomp", None) => Box::new(Chomp::solve(Chomp::read(position)?, budget)?),
            _ => {
                let hint =
                    if KINDS.contains(&kind) { String::new() } else { words::did_you_mean(kind, KINDS) };
                return Err(Error::input(format!(
                    "`{}` is not a term of a sum.{hint} Terms look like nim:1,3  subtract:1,2,3:10  half:9  \
                     octal:0.77:12  euclid:7,38  strip:.oo.o  chomp:3x2",
                    words::printable(text)
                )));
            }
        };
        Ok(Self { prefix: format!("{}:", words::printable(prefix)), game })
    }

    pub fn show(&self, position: &[u64]) -> String {
        format!("{}{}", self.prefix, self.game.show(position))
    }
}

impl Sum {
    /// Each term with its part of `position`.
    pub fn parts<'a>(&'a self, mut position: &'a [u64]) -> impl Iterator<Item = (&'a Term, &'a [u64])> {
        self.0.iter().map(move |term| {
            let (part, rest) = position[1..].split_at(position[0] as usize);
            position = rest;
            (term, part)
        })
    }

    fn replaced(&self, position: &[u64], index: usize, next: &[u64]) -> Position {
        joined(self.parts(position).enumerate().map(|(at, (_, part))| if at == index { next } else { part }))
    }
}

fn joined(parts: impl Iterator<Item = impl AsRef<[u64]>>) -> Position {
    parts.fold(Vec::new(), |mut position, part| {
        position.push(part.as_ref().len() as u64);
        position.extend(part.as_ref());
        position
    })
}

impl Impartial for Sum {
    fn start(&self) -> Position {
        joined(self.0.iter().map(|term| term.game.start()))
    }

    fn each_move(&self, position: &[u64], each: &mut dyn FnMut(Position)) {
        for (index, (term, part)) in self.parts(position).enumerate() {
            term.game.each_move(part, &mut |next| each(self.replaced(position, index, &next)));
        }
    }

    fn canonical(&self, position: Position) -> Position {
        joined(self.parts(&position).map(|(term, part)| term.game.canonical(part.to_vec())))
    }

    fn size(&self) -> (u128, u128) {
        let sizes = self.0.iter().map(|term| term.game.size());
        sizes.fold((1, 0), |sum, size| (sum.0.saturating_mul(size.0), sum.1.saturating_add(size.1)))
    }

    fn theorem(&self) -> Option<&'static str> {
        Some("the Sprague-Grundy theorem (the Grundy value is the exclusive or of the terms' values)")
    }

    fn grundy(&self, position: &[u64]) -> u64 {
        self.parts(position).fold(0, |sum, (term, part)| sum ^ term.game.grundy(part))
    }

    fn moves_to(&self, value: u64, budget: &Budget) -> Result<Vec<Position>, Limit> {
        let start = &self.start();
        let (change, mut moves) = (self.grundy(start) ^ value, Vec::new());
        // No move keeps the Grundy value.
        for (index, (term, part)) in self.parts(start).enumerate().filter(|_| change != 0) {
            for next in term.game.moves_to(term.game.grundy(part) ^ change, budget)? {
                budget.check_time()?;
                if !list_move(&mut moves, self.replaced(start, index, &next), budget)? {
                    return Ok(moves);
                }
            }
        }
        Ok(moves)
    }

    fn show(&self, position: &[u64]) -> String {
        self.parts(position).map(|(term, part)| term.show(part)).collect::<Vec<_>>().join(" + ")
    }
}
