//! Owns the machine code of one strategy on one board, and calls it.

#![allow(unsafe_code, reason = "calling generated code cannot be checked by the compiler")]

mod callbacks;
mod frame;
mod lower;
mod math;
mod query;
mod reciprocal;

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, OnceLock};

use cranelift_codegen::ir::{AbiParam, types};
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module};

use super::{Flight, Numbered, Outcome};
use crate::base::{Budget, Limit};
use crate::board::Cell;
use crate::strategy::{BoardQueries, Interpreter, Reading, Side};
use callbacks::BoardTables;
use frame::{CAUGHT, FAULT};
use lower::Lowering;

/// Takes a row, Pac-Man's cell and a place for results: each moved piece's cell for a turn, the value for a lemma.
type Function = unsafe extern "C" fn(u64, u64, *mut u8) -> u64;

pub struct Code<'a> {
    turn: Function,
    lemmas: Vec<Function>,
    /// How many cells the turn writes.
    ghosts: usize,
    _memory: CodeMemory,
    /// The code holds its address.
    _tables: Arc<BoardTables<'a>>,
}

/// Frees the code when dropped. The lock is there only to let threads share the [`Code`].
struct CodeMemory(Mutex<Option<JITModule>>);

impl Drop for CodeMemory {
    fn drop(&mut self) {
        if let Ok(Some(module)) = self.0.get_mut().map(Option::take) {
            // SAFETY: the only pointers to the code are in the `Code` that is being dropped with this.
            unsafe { module.free_memory() };
        }
    }
}

impl<'a> Code<'a> {
    /// Compiles a program whose rows pack into 63 bits. It gives nothing where the system cannot run generated code.
    pub fn new(
        interpreter: &Interpreter,
        queries: &'a BoardQueries<'a>,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        // Whether a fast Pac-Man can reach a cell takes a search, which is left to the interpreter.
        if interpreter.side() == Side::Pacman && interpreter.rules.pacman_speed > 1 {
            return Ok(None);
        }
        let tables = Arc::new(BoardTables::new(queries, budget)?);
        let Some(isa) = host() else { return Ok(None) };
        let mut module = JITModule::new(JITBuilder::with_isa(isa, cranelift_module::default_libcall_names()));
        let functions = compile(&mut module, interpreter, &tables);
        let memory = CodeMemory(Mutex::new(Some(module)));
        let ghosts = if interpreter.side() == Side::Ghosts { interpreter.program.ghosts.len() } else { 1 };
        Ok(functions.map(|(turn, lemmas)| Self { turn, lemmas, ghosts, _memory: memory, _tables: tables }))
    }

    #[inline(always)]
    pub fn turn(&self) -> CompiledTurn<'_> {
        CompiledTurn { function: self.turn, ghosts: self.ghosts, code: PhantomData }
    }

    #[inline]
    pub fn flee(&self, numbered: Numbered) -> Flight {
        let mut pacman = [0];
        match self.turn().answer(numbered, &mut pacman) {
            Outcome::Moved(row) => Flight::Free(Numbered { row, pacman: pacman[0] }),
            Outcome::Caught => Flight::Caught,
            Outcome::Fault => Flight::Fault,
        }
    }

    #[inline]
    pub fn read(&self, lemma: usize, Numbered { row, pacman }: Numbered) -> Option<Reading> {
        let mut value = 0_i64;
        // SAFETY: a lemma's code writes one `i64`, and reads memory only through the board tables, which `self` keeps.
        let tested = unsafe { self.lemmas[lemma](row, pacman.into(), (&raw mut value).cast()) };
        (tested != FAULT).then_some(Reading { value, tested: tested != 0 })
    }
}

/// The ghosts' turn alone, for inner loops to keep at hand.
#[derive(Clone, Copy)]
pub struct CompiledTurn<'a> {
    function: Function,
    ghosts: usize,
    code: PhantomData<&'a ()>,
}

impl CompiledTurn<'_> {
    /// Plays the turn. After [`Outcome::Moved`], `ghosts` begins with their new cells.
    #[inline(always)]
    pub fn answer(self, Numbered { row, pacman }: Numbered, ghosts: &mut [Cell]) -> Outcome {
        assert!(ghosts.len() >= self.ghosts);
        // SAFETY: the code writes one cell for each ghost, and reads memory only through the board tables. Both live in the
        // `Code` that this borrows.
        match unsafe { (self.function)(row, pacman.into(), ghosts.as_mut_ptr().cast()) } {
            row @ ..CAUGHT => Outcome::Moved(row),
            CAUGHT => Outcome::Caught,
            FAULT => Outcome::Fault,
        }
    }
}

/// The code generator for this processor, if Cranelift has one.
fn host() -> Option<Arc<dyn TargetIsa>> {
    static HOST: OnceLock<Option<Arc<dyn TargetIsa>>> = OnceLock::new();
    let detect = || {
        let mut flags = settings::builder();
        flags.set("opt_level", "speed").ok()?;
        // Windows grows a stack one page at a time, so a large frame must touch its pages in order.
        flags.set("enable_probestack", "true").ok()?;
        flags.set("probestack_strategy", "inline").ok()?;
        flags.set("enable_verifier", if cfg!(test) { "true" } else { "false" }).ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        (isa.pointer_type() == types::I64).then_some(isa)
    };
    HOST.get_or_init(detect).clone()
}

fn compile(
    module: &mut JITModule,
    interpreter: &Interpreter,
    tables: &BoardTables,
) -> Option<(Function, Vec<Function>)> {
    let turn = define(module, interpreter, tables, frame::turn)?;
    let lemmas = interpreter
        .program
        .lemmas
        .iter()
        .map(|lemma| define(module, interpreter, tables, |code| frame::lemma(code, lemma)));
    let lemmas: Vec<FuncId> = lemmas.collect::<Option<_>>()?;
    module.finalize_definitions().ok()?;
    // SAFETY: `define` gave each function three 64-bit parameters and one result, in the platform's C convention.
    let pointer =
        |id| unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) };
    Some((pointer(turn), lemmas.into_iter().map(pointer).collect()))
}

fn define(
    module: &mut JITModule,
    interpreter: &Interpreter,
    tables: &BoardTables,
    body: impl FnOnce(&mut Lowering),
) -> Option<FuncId> {
    let mut context = module.make_context();
    context.func.signature.params = vec![AbiParam::new(types::I64); 3];
    context.func.signature.returns = vec![AbiParam::new(types::I64)];
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let mut scratch = FunctionBuilderContext::new();
    let mut lowering =
        Lowering::new(FunctionBuilder::new(&mut context.func, &mut scratch), interpreter, tables);
    body(&mut lowering);
    lowering.finish().finalize(module.target_config());
    module.define_function(id, &mut context).ok()?;
    Some(id)
}
