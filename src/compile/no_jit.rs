//! Stands in for the compiler where the `jit` feature is off. No code exists, so the interpreter plays every turn.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::{Flight, Numbered, Outcome};
use crate::base::{Budget, Limit};
use crate::board::Cell;
use crate::strategy::{BoardQueries, Interpreter, Reading};

pub struct Code<'a>(CompiledTurn<'a>);

impl<'a> Code<'a> {
    pub fn new(_: &Interpreter, _: &'a BoardQueries<'a>, _: &Budget) -> Result<Option<Self>, Limit> {
        Ok(None)
    }

    pub fn turn(&self) -> CompiledTurn<'_> {
        self.0
    }

    pub fn flee(&self, _: Numbered) -> Flight {
        match self.0.0 {}
    }

    pub fn read(&self, _: usize, _: Numbered) -> Option<Reading> {
        match self.0.0 {}
    }
}

#[derive(Clone, Copy)]
pub struct CompiledTurn<'a>(Infallible, PhantomData<&'a ()>);

impl CompiledTurn<'_> {
    pub fn answer(self, _: Numbered, _: &mut [Cell]) -> Outcome {
        match self.0 {}
    }
}
