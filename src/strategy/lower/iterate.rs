//! Iteration: `for`, `while`, comprehensions and generators.
//!
//! A generator is inlined where it is used, with the loop's body in place of each `yield`. That runs the two in the
//! order that CPython does, and keeps no list in between.

use std::cell::Cell;
use std::rc::Rc;

use ruff_python_ast::{Comprehension, Expr, Stmt, StmtFor, StmtWhile};
use ruff_text_size::{Ranged, TextRange};

use super::call::Code;
use super::flow::Target;
use super::value::{Closure, Collection, Items, ONE, Reason, Value};
use super::{Context, Flow, Lowerer, Stop};
use crate::strategy::ir::{Atom, Binary};

/// Writes the code that takes one item.
pub type Consumer<'a> = Rc<dyn Fn(&mut Lowerer<'a>, Value) -> Flow<()> + 'a>;

/// Writes what a comprehension does once its variables are bound.
type Innermost<'a> = Rc<dyn Fn(&mut Lowerer<'a>) -> Flow<()> + 'a>;

impl<'a> Lowerer<'a> {
    pub(super) fn for_statement(&mut self, each: &'a StmtFor) -> Flow<()> {
        self.section(|this, after| {
            let pass = move |this: &mut Self, item: Value| {
                this.loop_body(after, &each.body, |this| {
                    this.begin_line(each);
                    this.assign(&each.target, &item)
                })
            };
            let outcome = this
                .expression(&each.iter)
                .and_then(|source| this.within(each.iter.range(), |this| this.each(&source, pass)));
            if this.context.is_library {
                outcome?;
            } else if this.recover(outcome)?.is_none() {
                // The body may have errors of its own.
                let maybe = Atom::Var(this.fresh());
                this.when(maybe, |this| {
                    this.loop_body(after, &each.body, |this| this.assign(&each.target, &Value::REFUSED))
                })?;
            }
            this.statements(&each.orelse)
        })
    }

    pub(super) fn while_statement(&mut self, each: &'a StmtWhile) -> Flow<()> {
        self.section(|this, after| {
            this.section(|this, done| {
                this.open_loop(&|this, _| {
                    this.loop_body(after, &each.body, |this| {
                        this.begin_line(each);
                        this.branch(&each.test, false, done)
                    })
                })
            })?;
            this.statements(&each.orelse)
        })
    }

    fn loop_body(
        &mut self,
        after: Target,
        body: &'a [Stmt],
        begin: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        self.section(|this, next| {
            let in_loop = this.context.in_loop || !this.context.is_library;
            let context = Context { exits: Some((after, next)), in_loop, ..this.context.clone() };
            this.inside(context, |this| begin(this).and_then(|()| this.statements(body)))
        })
    }

    /// Writes `consumer`, in the present context, for each item of `source`.
    pub(super) fn each(
        &mut self,
        source: &Value,
        consumer: impl Fn(&mut Self, Value) -> Flow<()> + 'a,
    ) -> Flow<()> {
        let context = Context { is_alternative: false, ..self.context.clone() };
        let consumer: Consumer<'a> =
            Rc::new(move |this, item| this.inside(context.clone(), |this| consumer(this, item)));
        self.split(source, &mut |this, source| this.feed(source, &consumer).map(|()| Value::None)).map(drop)
    }

    fn feed(&mut self, source: &Value, consumer: &Consumer<'a>) -> Flow<()> {
        let count = match source {
            Value::Range(range) => self.range_count(*range),
            Value::Neighbours(_, degree) => *degree,
            Value::Iterator(slot) => {
                let generator = self.read(slot);
                if self.constants.contains_key(&slot.0) {
                    return self.refuse(
                        "an iterator of the top level would be used up in the first turn",
                        "keep its items in a list: `list(items)`",
                    );
                }
                self.write(slot, Value::Unusable(Reason::Spent))?;
                return self
                    .split(&generator, &mut |this, generator| this.resume(generator, consumer))
                    .map(drop);
            }
            _ => return self.feed_items(source, consumer),
        };
        self.counted_loop(count, 0, &|this, index| {
            let item = this.item(source, index)?;
            consumer(this, item)
        })
    }

    fn feed_items(&mut self, source: &Value, consumer: &Consumer<'a>) -> Flow<()> {
        let (items, mark, has_changed) = (self.ordered_contents(source)?, self.mark(), Cell::new(false));
        let count = items.entries.len();
        let outcome = self.counted_loop(Atom::Const(count as i64), 10 * count, &|this, place| {
            let (guard, item) = this.entry(&items, place)?;
            this.when(guard, |this| {
                consumer(this, item)?;
                if matches!(source, Value::Object(..) | Value::View(..))
                    && this.ordered_contents(source)? != items
                {
                    has_changed.set(true);
                }
                Ok(())
            })
        });
        if !has_changed.get() || matches!(outcome, Err(Stop::Exhausted(_))) {
            return outcome;
        }
        self.go_back(&mark);
        if source.collection() != Some(Collection::List) {
            return self.refuse(
                "this loop changes the dict that it runs over",
                "loop over a copy: `list(table.items())`",
            );
        }
        // CPython goes by index, and so sees each change.
        self.within(TextRange::default().cover(self.context.at), |this| {
            this.section(|this, done| {
                this.open_loop(&|this, index| {
                    let length = this.length(source)?;
                    let goes_on = this.binary(Binary::Less, index, length);
                    this.leave_if(goes_on, false, done, Value::None)?;
                    let item = this.item(source, index)?;
                    consumer(this, item)
                })
            })
        })
    }

    /// The entry in this place, whether or not it is there at run time.
    fn entry(&mut self, items: &Items, place: Atom) -> Flow<(Atom, Value)> {
        if let Atom::Const(place) = place {
            return Ok(items.entries[place as usize].clone());
        }
        let (mut guards, mut values) = (Vec::new(), Vec::new());
        for (number, (guard, item)) in (0..).zip(&items.entries) {
            let is_this = self.binary(Binary::Equal, place, Atom::Const(number));
            guards.push((is_this, Value::Bool(*guard)));
            values.push((is_this, item.clone()));
        }
        Ok((self.choose(&guards)?.number().expect("a guard is a bool"), self.choose(&values)?))
    }

    /// All the items of anything that can be iterated over.
    pub(super) fn collect(&mut self, source: &Value) -> Flow<Rc<Items>> {
        let collected = self.split(source, &mut |this, source| {
            if !matches!(source, Value::Range(_) | Value::Neighbours(..) | Value::Iterator(_)) {
                let items = this.ordered_contents(source)?;
                return Ok(if items.collection == Collection::Tuple {
                    Value::Items(items)
                } else {
                    Value::items(Collection::Tuple, items.entries.clone())
                });
            }
            let slot = this.new_slot(Value::tuple([]));
            let filled = slot.clone();
            this.each(source, move |this, item| this.push(&filled, (ONE, item)))?;
            Ok(this.read(&slot))
        })?;
        if let Value::Items(items) = collected { Ok(items) } else { Err(Stop::Refused(None)) }
    }

    /// A list, set or dict comprehension. A dict's results are a key and a value.
    pub(super) fn comprehension(
        &mut self,
        whole: &'a Expr,
        collection: Collection,
        clauses: &'a [Comprehension],
        result: &'a Expr,
        value: Option<&'a Expr>,
    ) -> Flow<Value> {
        let source = self.expression(&clauses[0].iter)?;
        let object = self.new_object(collection, [])?;
        let filled = object.clone();
        let innermost: Innermost<'a> = Rc::new(move |this| {
            let item = this.expression(result)?;
            match value {
                Some(value) => this.expression(value).and_then(|value| this.set_key(&filled, &item, &value)),
                None => this.add(&filled, item),
            }
        });
        // A set may be made from a set, since their order matters only if the comprehension has an effect.
        let has_set = Rc::new(Cell::new(false));
        let any_order = (collection == Collection::Set).then(|| has_set.clone());
        let (outer_change, own) =
            (std::mem::replace(&mut self.oldest_change, u32::MAX), self.slots.len() as u32 - 1);
        let outcome = self.clauses_in_scope(whole, clauses, &source, any_order, innermost);
        let has_effect = self.oldest_change < own;
        self.oldest_change = self.oldest_change.min(outer_change);
        outcome?;
        if has_set.get() && has_effect { self.refuse_order_of_set() } else { Ok(object) }
    }

    /// A generator expression. Only its first iterable is evaluated now.
    pub(super) fn generator_expression(
        &mut self,
        whole: &'a Expr,
        clauses: &'a [Comprehension],
    ) -> Flow<Value> {
        let source = self.expression(&clauses[0].iter)?;
        let generator = self.closure(
            Code::generator(whole, self.context.is_library),
            self.context.env.clone(),
            vec![Some(source)],
        );
        Ok(Value::Iterator(self.new_slot(generator)))
    }

    /// Runs a generator expression, in a context that has its consumer.
    pub(super) fn run_generator_expression(&mut self, whole: &'a Expr, closure: &Closure) -> Flow<()> {
        let (Expr::Generator(lazy), [Some(source)]) = (whole, &closure.defaults[..]) else {
            unreachable!("a generator expression keeps its iterable")
        };
        let innermost: Innermost<'a> =
            Rc::new(|this| this.expression(&lazy.elt).and_then(|item| this.yield_item(item)));
        self.clauses_in_scope(whole, &lazy.generators, source, None, innermost)
    }

    pub(super) fn yield_item(&mut self, item: Value) -> Flow<()> {
        let consumer = self.context.consumer.clone().ok_or(Stop::Refused(None))?;
        consumer(self, item)
    }

    fn clauses_in_scope(
        &mut self,
        whole: &Expr,
        clauses: &'a [Comprehension],
        source: &Value,
        any_order: Option<Rc<Cell<bool>>>,
        innermost: Innermost<'a>,
    ) -> Flow<()> {
        let scope = self.scope_of(whole.range(), self.context.is_library)?;
        let env = self.new_env(scope, self.context.env.clone(), &[]);
        let context = Context { env: Some(env), ..self.context.clone() };
        self.inside(context, |this| this.clauses(clauses, source, any_order, innermost))
    }

    /// Writes a loop for the first clause, over `source`, with those for the others within it.
    fn clauses(
        &mut self,
        clauses: &'a [Comprehension],
        source: &Value,
        any_order: Option<Rc<Cell<bool>>>,
        innermost: Innermost<'a>,
    ) -> Flow<()> {
        let (clause, rest) = clauses.split_first().expect("a comprehension has a clause");
        let ordered = if any_order.is_some() { self.in_any_order(source)? } else { source.clone() };
        any_order.iter().filter(|_| ordered != *source).for_each(|has_set| has_set.set(true));
        self.within(clause.iter.range(), |this| {
            this.each(&ordered, move |this, item| {
                this.context.in_loop |= !this.context.is_library;
                this.section(|this, next| {
                    this.assign(&clause.target, &item)?;
                    clause.ifs.iter().try_for_each(|test| this.branch(test, false, next))?;
                    let Some(inner) = rest.first() else { return innermost(this) };
                    let source = this.expression(&inner.iter)?;
                    this.clauses(rest, &source, any_order.clone(), innermost.clone())
                })
            })
        })
    }
}
