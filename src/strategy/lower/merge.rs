//! Makes one value out of several, where paths meet or a run-time test chooses, and takes a union apart again.

use std::collections::HashMap;

use super::flow::Fact;
use super::value::{Kind, ONE, PACMAN, Reason, Role, Value, ZERO};
use super::{Flow, Lowerer, Stop};
use crate::strategy::ir::{Atom, Binary};
use crate::strategy::syntax::Module;

/// Makes one atom of those that the numbered inputs have in one place. An input that is not listed has no such place.
pub type Join<'j, 'a> = dyn FnMut(&mut Lowerer<'a>, &[(usize, Atom)]) -> Atom + 'j;

/// Numbers `None` and the pieces as memory does, and then the file's strings in their order.
pub fn first_tags(module: &Module) -> HashMap<Kind, i64> {
    let texts = module.texts.iter().map(|text| Value::Text(text.as_str().into()));
    let values = [Value::None].into_iter().chain((1..=PACMAN).map(Value::Piece)).chain(texts);
    values.map(|value| value.kind()).zip(0..).collect()
}

impl<'a> Lowerer<'a> {
    /// The number that stands for the kind of `value`, which is no union.
    pub(super) fn number_of(&mut self, value: &Value) -> i64 {
        let next = self.tags.len() as i64;
        *self.tags.entry(value.kind()).or_insert(next)
    }

    pub(super) fn tag(&mut self, value: &Value) -> Atom {
        if let Value::Union(tag, _) = value { *tag } else { Atom::Const(self.number_of(value)) }
    }

    /// 1 if `value` is of the kind of `other`, which is no union.
    pub(super) fn is(&mut self, value: &Value, other: &Value) -> Atom {
        let kind = other.kind();
        if value.alternatives().iter().all(|alternative| alternative.kind() != kind) {
            return ZERO;
        }
        let tag = self.tag(value);
        self.tag_is(tag, other)
    }

    fn tag_is(&mut self, tag: Atom, alternative: &Value) -> Atom {
        let number = self.number_of(alternative);
        let test = self.binary(Binary::Equal, tag, Atom::Const(number));
        if let Atom::Var(_) = test {
            self.facts.insert(test, Fact { tag, number, reveals: [Some(false), Some(true)] });
        }
        test
    }

    /// The value without the alternatives that the tests in `known` rule out.
    pub(super) fn narrowed_by(&self, known: &[(Atom, i64, bool)], value: &Value) -> Value {
        let Value::Union(tag, alternatives) = value else { return value.clone() };
        let mut known: Vec<_> =
            known.iter().filter(|fact| fact.0 == *tag).map(|fact| (fact.1, fact.2)).collect();
        if let Atom::Const(number) = *tag {
            known.push((number, true));
        }
        if known.is_empty() {
            return value.clone();
        }
        let is_possible = |alternative: &&Value| {
            let own = self.tags.get(&alternative.kind());
            known.iter().all(|(number, is)| (own == Some(number)) == *is)
        };
        match &alternatives.iter().filter(is_possible).cloned().collect::<Vec<_>>()[..] {
            // With nothing left this point is never reached, and any type will do.
            [] => alternatives[0].clone(),
            [only] => only.clone(),
            several => Value::Union(*tag, several.into()),
        }
    }

    pub(super) fn narrowed(&self, value: &Value) -> Value {
        self.narrowed_by(&self.state.known, value)
    }

    pub(super) fn unusable<T>(&self, reason: Reason) -> Flow<T> {
        match reason {
            Reason::Refused => Err(Stop::Refused(None)),
            Reason::Spent => {
                self.refuse("this iterator has been used already", "keep its items in a list: `list(items)`")
            }
            Reason::Stale => self.refuse(
                "this function or iterator comes from an earlier pass of a loop",
                "make it before the loop, or in the pass that uses it",
            ),
        }
    }

    /// Writes `each` once for each type that `value` may have, and gives what they come to.
    pub(super) fn split(
        &mut self,
        value: &Value,
        each: &mut dyn FnMut(&mut Self, &Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let value = self.narrowed(value);
        if let Some(&Value::Unusable(reason)) = value.alternatives().iter().find(|one| one.is_varied()) {
            return self.unusable(reason);
        }
        let Value::Union(tag, alternatives) = &value else { return each(self, &value) };
        let (last, before) = alternatives.split_last().expect("a union has alternatives");
        self.leniently(|this| {
            this.block(|this, end| {
                for alternative in before {
                    let test = this.tag_is(*tag, alternative);
                    this.when(test, |this| {
                        each(this, alternative).and_then(|result| this.leave(end, result))
                    })?;
                }
                each(this, last)
            })
        })
    }

    /// [`Self::split`], for an operation that gives an atom.
    pub(super) fn split_atom(
        &mut self,
        value: &Value,
        mut each: impl FnMut(&mut Self, &Value) -> Flow<Atom>,
    ) -> Flow<Atom> {
        let result = self.split(value, &mut |this, one| each(this, one).map(Value::int))?;
        Ok(result.number().expect("integers merge into an integer"))
    }

    /// Runs `walk` on operands that a run may never bring together.
    pub(super) fn leniently<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context.is_alternative, true);
        let outcome = walk(self);
        self.context.is_alternative = outer;
        outcome
    }

    /// Like [`Self::split`] without a branch, for an `each` that has no effect and cannot fail.
    pub(super) fn pick(
        &mut self,
        value: &Value,
        each: &mut dyn FnMut(&mut Self, &Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let Value::Union(tag, alternatives) = value else { return each(self, value) };
        let mut choices = Vec::new();
        for (place, alternative) in alternatives.iter().enumerate() {
            let test = if place + 1 < alternatives.len() { self.tag_is(*tag, alternative) } else { ONE };
            choices.push((test, each(self, alternative)?));
        }
        self.choose(&choices)
    }

    /// The first choice whose test is true, without a branch. One of them must be.
    pub(super) fn choose(&mut self, choices: &[(Atom, Value)]) -> Flow<Value> {
        let sure = choices.iter().position(|(test, _)| *test == ONE).map_or(choices.len(), |place| place + 1);
        let inputs: Vec<_> =
            choices[..sure].iter().enumerate().filter(|(_, choice)| choice.0 != ZERO).collect();
        if inputs.is_empty() {
            return self.fail("an index is out of range");
        }
        let inputs: Vec<_> = inputs.into_iter().map(|(place, choice)| (place, &choice.1)).collect();
        self.merge(&inputs, &mut |this, atoms| {
            let (&(_, last), before) = atoms.split_last().expect("some input has the place");
            before
                .iter()
                .rev()
                .fold(last, |so_far, &(place, atom)| this.select(choices[place].0, atom, so_far))
        })
    }

    /// One value that covers all the numbered inputs, of which there is at least one.
    pub(super) fn merge(&mut self, inputs: &[(usize, &Value)], join: &mut Join<'_, 'a>) -> Flow<Value> {
        let first = inputs[0].1;
        if inputs.iter().all(|(_, value)| *value == first) {
            return Ok(first.clone());
        }
        if inputs.iter().any(|(_, value)| **value == Value::REFUSED) {
            return Ok(Value::REFUSED);
        }
        self.spend(inputs.len())?;
        let kind = first.kind();
        if inputs.iter().any(|(_, value)| matches!(value, Value::Union(..)) || value.kind() != kind) {
            return self.unite(inputs, join);
        }
        let mut joined = |this: &mut Self, atoms: Vec<(usize, Atom)>| {
            if atoms.iter().all(|(_, atom)| *atom == atoms[0].1) { atoms[0].1 } else { join(this, &atoms) }
        };
        let Value::Items(items) = first else {
            let atoms: Vec<_> = inputs.iter().map(|(input, value)| (*input, value.atoms())).collect();
            let mut places = 0..;
            let merged = first.map(&mut |_| {
                let place = places.next().unwrap_or_default();
                joined(self, atoms.iter().map(|(input, atoms)| (*input, atoms[place])).collect())
            });
            let roles = inputs.iter().map(|(_, value)| value.role());
            let shared = |a: Role, b: Role| match a.axis() {
                _ if a == b => a,
                Some(axis) if a.axis() == b.axis() => Role::Near(axis),
                _ => Role::Plain,
            };
            return Ok(if let Value::Int(atom, role) = merged {
                Value::Int(atom, roles.fold(role, shared))
            } else {
                merged
            });
        };
        // Items are paired by their places. One that an input lacks is absent there.
        let mut lists = Vec::new();
        for (input, value) in inputs {
            lists.extend(if let Value::Items(items) = value { Some((*input, &items.entries)) } else { None });
        }
        let length = lists.iter().map(|(_, entries)| entries.len()).max().unwrap_or(0);
        self.spend(length * lists.len() / 8)?;
        let guards = (0..length).map(|place| {
            joined(
                self,
                lists
                    .iter()
                    .map(|(input, entries)| (*input, entries.get(place).map_or(ZERO, |entry| entry.0)))
                    .collect(),
            )
        });
        let guards: Vec<Atom> = guards.collect();
        let mut entries = Vec::new();
        for (place, guard) in guards.into_iter().enumerate() {
            let present: Vec<_> =
                lists.iter().filter_map(|(input, entries)| Some((*input, &entries.get(place)?.1))).collect();
            entries.push((guard, self.merge(&present, join)?));
        }
        Ok(Value::items(items.collection, entries))
    }

    fn unite(&mut self, inputs: &[(usize, &Value)], join: &mut Join<'_, 'a>) -> Flow<Value> {
        let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<(usize, &Value)>>::new());
        for &(input, value) in inputs {
            self.spend(value.alternatives().len() / 4)?;
            for alternative in value.alternatives() {
                let place = *places.entry(self.number_of(alternative)).or_insert(groups.len());
                groups.resize(groups.len().max(place + 1), Vec::new());
                groups[place].push((input, alternative));
            }
        }
        let tags: Vec<_> = inputs.iter().map(|(input, value)| (*input, self.tag(value))).collect();
        let tag = if tags.iter().all(|(_, tag)| *tag == tags[0].1) { tags[0].1 } else { join(self, &tags) };
        Ok(Value::Union(tag, groups.iter().map(|group| self.merge(group, join)).collect::<Flow<_>>()?))
    }
}
