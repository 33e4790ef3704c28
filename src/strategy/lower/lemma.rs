//! Lemmas: their values, and whether a true one was put to the test.

use ruff_python_ast::helpers::ReturnStatementVisitor;
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{BoolOp, Expr};
use ruff_text_size::Ranged;

use super::call::Body;
use super::flow::Target;
use super::value::{Closure, ONE, Value, ZERO};
use super::{Flow, Lowerer, Phase};
use crate::strategy::ir::{Atom, Lemma, LemmaKind};

impl<'a> Lowerer<'a> {
    pub(super) fn lemma(&mut self, kind: LemmaKind, function: &Closure) -> Flow<()> {
        let Body::Def(definition) = self.functions[function.code].body else {
            unreachable!("only a `def` has a decorator")
        };
        let name = &definition.name;
        self.context.at = name.range;
        let mut returns = ReturnStatementVisitor::default();
        returns.visit_body(&definition.body);
        if returns.returns.is_empty() {
            self.warn(
                "this lemma returns nothing, which counts as false",
                "`return` the condition that it claims",
            );
        }
        let (value, tested) = (self.fresh(), self.fresh());
        let (body, _) = self.body(|this| {
            if this.program.lemmas.iter().any(|lemma| *name == lemma.name) {
                return this
                    .refuse(format!("there is already a lemma called `{name}`"), "give each its own name");
            }
            this.recall(Phase::Lemma, this.memory.len())?;
            let reading = this.enter(function, Some(kind))?;
            for (var, part) in [value, tested].into_iter().zip(this.unpack(&reading, 2, None)?) {
                this.set(var, part.number().expect("a reading is two integers"));
            }
            Ok(())
        })?;
        let line = self.module.line(name.range);
        self.program.lemmas.push(Lemma { name: name.to_string(), line, kind, body, value, tested });
        Ok(())
    }

    /// Leaves a lemma with the reading of `result`, which is `None` where it returns nothing.
    pub(super) fn conclude(&mut self, kind: LemmaKind, result: Option<&'a Expr>, end: Target) -> Flow<()> {
        let Some(result) = result else { return self.read_as(kind, &Value::None, end) };
        let is_claim = kind != LemmaKind::NeverIncreases;
        self.within(result.range(), |this| match result {
            Expr::BooleanLiteral(literal) if is_claim && literal.value => this.report(ONE, ZERO, end),
            Expr::BoolOp(chain) if is_claim && chain.op == BoolOp::Or => {
                let (last, before) = chain.values.split_last().expect("`or` has operands");
                this.section(|this, excused| {
                    before.iter().try_for_each(|operand| this.branch(operand, true, excused))?;
                    this.conclude(kind, Some(last), end)
                })?;
                this.report(ONE, ZERO, end)
            }
            Expr::If(choice) => {
                this.section(|this, otherwise| {
                    this.branch(&choice.test, false, otherwise)?;
                    this.conclude(kind, Some(&choice.body), end)
                })?;
                this.conclude(kind, Some(&choice.orelse), end)
            }
            _ => {
                let value = this.expression(result)?;
                this.read_as(kind, &value, end)
            }
        })
    }

    fn read_as(&mut self, kind: LemmaKind, value: &Value, end: Target) -> Flow<()> {
        let reading = match kind {
            LemmaKind::NeverIncreases => {
                self.integer(value, "a `@never_increases` lemma returns an integer")?
            }
            _ => {
                if let Value::Int(Atom::Var(_), _) = value {
                    let advice = "compare it with something, or mark the lemma `@never_increases`";
                    self.warn("this lemma returns an integer, which counts as true unless it is 0", advice);
                }
                self.truth(value)?
            }
        };
        self.report(reading, ONE, end)
    }

    fn report(&mut self, value: Atom, tested: Atom, end: Target) -> Flow<()> {
        self.leave_function(end, Value::tuple([value, tested].map(Value::int)))
    }
}
