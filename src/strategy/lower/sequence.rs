//! Reading sequences: measuring, indexing, slicing, unpacking and sorting them.
//!
//! A sequence whose length depends on the run has a guard for each item. An item's index is then the number of true
//! guards before it, which is computed only where an index is asked for.

use ruff_python_ast::Expr;

use super::arithmetic::is_type;
use super::value::{Collection, Entry, Items, ONE, Value, ZERO};
use super::{Flow, Lowerer};
use crate::base::words::counted;
use crate::strategy::ir::{Atom, Binary};

const BAD_INDEX: &str = "an index is out of range";

/// What stands between square brackets.
pub enum Index {
    One(Value),
    /// Start, stop and step.
    Slice(Option<Atom>, Option<Atom>, i64),
}

impl<'a> Lowerer<'a> {
    pub(super) fn index(&mut self, index: &'a Expr) -> Flow<Index> {
        let Expr::Slice(slice) = index else { return self.expression(index).map(Index::One) };
        let mut bounds = [None; 3];
        for (bound, part) in bounds.iter_mut().zip([&slice.lower, &slice.upper, &slice.step]) {
            *bound = match part.as_ref().map_or(Ok(Value::None), |part| self.expression(part))? {
                Value::None => None,
                value if value.alternatives().contains(&Value::None) => {
                    return self.refuse("this bound of a slice may be `None`", "test `is not None` first");
                }
                value => Some(self.integer(&value, "a slice needs integers")?),
            };
        }
        match bounds[2].unwrap_or(ONE) {
            ZERO => self.fail("a slice has a step of 0"),
            Atom::Const(step) => Ok(Index::Slice(bounds[0], bounds[1], step.max(-i64::MAX))),
            _ => self.refuse(
                "the step of a slice must be a constant",
                "write `items[::-1] if backwards else items`",
            ),
        }
    }

    /// Each entry's index, if it is there, and then the length.
    pub(super) fn positions(&mut self, entries: &[Entry]) -> Vec<Atom> {
        let mut positions = vec![ZERO];
        for (guard, _) in entries {
            positions.push(self.binary(Binary::Add, positions[positions.len() - 1], *guard));
        }
        positions
    }

    pub(super) fn count(&mut self, items: &Items) -> Atom {
        self.work += items.entries.len() / 16;
        let sure = items.entries.iter().filter(|entry| entry.0 == ONE).count() as i64;
        let unsure = items.entries.iter().filter(|entry| entry.0 != ONE);
        unsure.fold(Atom::Const(sure), |count, entry| self.binary(Binary::Add, count, entry.0))
    }

    pub(super) fn length(&mut self, value: &Value) -> Flow<Atom> {
        self.split_atom(value, |this, value| match value {
            Value::Neighbours(_, degree) => Ok(*degree),
            Value::Range(range) => {
                let count = this.range_count(*range);
                Ok(this.binary(Binary::Max, count, ZERO))
            }
            _ => this.contents(value).map(|items| this.count(&items)),
        })
    }

    /// A range's length, or a number below 1 if it is empty.
    pub(super) fn range_count(&mut self, [start, stop, step]: [Atom; 3]) -> Atom {
        if step == ONE {
            return self.binary(Binary::Sub, stop, start);
        }
        let back = self.binary(Binary::Sub, start, stop);
        let steps_back = self.binary(Binary::FloorDiv, back, step);
        self.binary(Binary::Sub, ZERO, steps_back)
    }

    pub(super) fn range_contains(&mut self, range @ [start, stop, step]: [Atom; 3], number: Atom) -> Atom {
        if step == ONE {
            return self.between(start, number, stop);
        }
        let offset = self.binary(Binary::Sub, number, start);
        let (index, rest) =
            (self.binary(Binary::FloorDiv, offset, step), self.binary(Binary::FloorMod, offset, step));
        let (count, on_step) = (self.range_count(range), self.not(rest));
        let inside = self.between(ZERO, index, count);
        self.both(on_step, inside)
    }

    pub(super) fn subscript(&mut self, owner: &Value, index: &Index) -> Flow<Value> {
        let is_sequence = matches!(owner, Value::Text(_) | Value::Range(_))
            || matches!(owner.collection(), Some(Collection::Tuple | Collection::List));
        match (owner, index) {
            _ if owner.is_varied() => self.split(owner, &mut |this, owner| this.subscript(owner, index)),
            (Value::Enum(class), Index::One(name)) => {
                self.split(name, &mut |this, name| this.member_named(*class, name))
            }
            (Value::Given(name), Index::One(parameters)) if is_type(owner) => {
                self.generic_type(name, parameters)
            }
            (_, Index::One(key)) if owner.collection() == Some(Collection::Dict) => self.get_key(owner, key),
            _ if !is_sequence => {
                self.not_a_sequence("only a tuple, a list, a dict, a range or a string can be indexed", owner)
            }
            (_, Index::One(index)) => {
                let index = self.checked_index(owner, index)?;
                self.item(owner, index)
            }
            (Value::Range(_), _) => {
                self.refuse("a range cannot be sliced", "make a list first: `list(range(width))[1:]`")
            }
            (_, &Index::Slice(start, stop, step)) => {
                let items = self.collect(owner)?;
                let entries = self.slice(&items.entries, start, stop, step)?;
                match owner.collection() {
                    Some(collection) => self.new_object(collection, entries),
                    None => self.library(
                        "str__join",
                        &[&Value::Text("".into()), &Value::items(Collection::Tuple, entries)],
                    ),
                }
            }
        }
    }

    /// An index counted from 0. One that is out of range makes the move illegal.
    pub(super) fn checked_index(&mut self, sequence: &Value, index: &Value) -> Flow<Atom> {
        let (index, length) = (self.integer(index, "an index must be an integer")?, self.length(sequence)?);
        let index = self.counted_from_start(index, length);
        let inside = if length == ZERO { ZERO } else { self.between(ZERO, index, length) };
        self.ensure(inside, BAD_INDEX).map(|()| index)
    }

    pub(super) fn counted_from_start(&mut self, index: Atom, length: Atom) -> Atom {
        let is_negative = self.binary(Binary::Less, index, ZERO);
        let shift = self.select(is_negative, length, ZERO);
        self.binary(Binary::Add, index, shift)
    }

    /// The item at an index that is known to be from 0 to below the length.
    pub(super) fn item(&mut self, sequence: &Value, index: Atom) -> Flow<Value> {
        match *sequence {
            Value::Range([start, _, step]) => {
                let offset = self.binary(Binary::Mul, index, step);
                Ok(Value::int(self.binary(Binary::Add, start, offset)))
            }
            Value::Neighbours(cell, _) => Ok(self.neighbour(cell, index)),
            _ => self.contents(sequence).and_then(|items| self.item_among(&items.entries, None, index)),
        }
    }

    fn item_among(&mut self, entries: &[Entry], positions: Option<&[Atom]>, index: Atom) -> Flow<Value> {
        let first =
            if let Atom::Const(index) = index { (index.max(0) as usize).min(entries.len()) } else { 0 };
        if matches!(index, Atom::Const(_))
            && entries.get(..=first).is_some_and(|start| start.iter().all(|entry| entry.0 == ONE))
        {
            return self.spend(first / 64).map(|()| entries[first].1.clone());
        }
        self.spend(entries.len())?;
        if index == ZERO {
            return self.choose(entries);
        }
        let positions = positions.map_or_else(|| self.positions(entries), <[Atom]>::to_vec);
        // The wanted item is the first with more than `index` items up to and including it.
        let mut choices = Vec::new();
        for ((_, item), &after) in entries.iter().zip(&positions[1..]).skip(first) {
            choices.push((self.binary(Binary::Less, index, after), item.clone()));
        }
        self.choose(&choices)
    }

    /// The first `most` items, moved up so that each one's place is its index.
    pub(super) fn dense(&mut self, items: &Items, most: usize) -> Flow<Vec<Entry>> {
        if items.entries.iter().take(most).all(|entry| entry.0 == ONE) {
            return Ok(items.entries.iter().take(most).cloned().collect());
        }
        let (positions, mut entries) = (self.positions(&items.entries), Vec::new());
        let sure = items.entries.iter().filter(|entry| entry.0 == ONE).count();
        for place in 0..most.min(items.entries.len()) {
            let index = Atom::Const(place as i64);
            let guard = if place < sure {
                ONE
            } else {
                self.binary(Binary::Less, index, positions[items.entries.len()])
            };
            entries.push((guard, self.item_among(&items.entries, Some(&positions), index)?));
        }
        Ok(entries)
    }

    pub(super) fn slice(
        &mut self,
        entries: &[Entry],
        start: Option<Atom>,
        stop: Option<Atom>,
        step: i64,
    ) -> Flow<Vec<Entry>> {
        self.spend(entries.len())?;
        if step < 0 {
            let reversed: Vec<Entry> = entries.iter().rev().cloned().collect();
            let [start, stop] = [start, stop]
                .map(|bound| bound.map(|bound| self.binary(Binary::Sub, Atom::Const(-1), bound)));
            return self.slice(&reversed, start, stop, -step);
        }
        if (start, stop, step) == (None, None, 1) {
            return Ok(entries.to_vec());
        }
        let positions = self.positions(entries);
        let [low, high] = [start, stop]
            .map(|bound| bound.map(|bound| self.counted_from_start(bound, positions[entries.len()])));
        let low = low.map(|low| self.binary(Binary::Max, low, ZERO));
        let mut kept = Items::new(Collection::Tuple, []);
        for ((guard, item), &position) in entries.iter().zip(&positions) {
            let offset = self.binary(Binary::Sub, position, low.unwrap_or(ZERO));
            let off_step = self.binary(Binary::FloorMod, offset, Atom::Const(step));
            let tests = [
                low.map_or(ONE, |_| self.binary(Binary::LessOrEqual, ZERO, offset)),
                high.map_or(ONE, |high| self.binary(Binary::Less, position, high)),
                self.not(off_step),
            ];
            kept.push((tests.into_iter().fold(*guard, |all, test| self.both(all, test)), item.clone()));
        }
        match (start, stop) {
            (_, Some(Atom::Const(most @ 0..))) if (most as usize) < kept.entries.len() => {
                self.dense(&kept, most as usize)
            }
            (Some(Atom::Const(from_end @ ..0)), _)
                if (from_end.unsigned_abs() as usize) < kept.entries.len() =>
            {
                self.dense(&kept, from_end.unsigned_abs() as usize)
            }
            _ => Ok(kept.entries),
        }
    }

    /// The items for `count` targets. The one in the place `star` gets a list of the rest.
    pub(super) fn unpack(&mut self, value: &Value, count: usize, star: Option<usize>) -> Flow<Vec<Value>> {
        let least = count - usize::from(star.is_some());
        let wanted = format!("this assignment needs {}", counted(least as u64, "item"));
        let unpacked = self.split(value, &mut |this, value| {
            let sequence = match value {
                Value::Range(_) | Value::Neighbours(..) if star.is_none() => value.clone(),
                Value::None
                | Value::Bool(_)
                | Value::Int(..)
                | Value::Float(_)
                | Value::Piece(_)
                | Value::Vertex(_) => {
                    return this.not_a_sequence(&wanted, value);
                }
                _ => Value::Items(this.collect(value)?),
            };
            let length = this.length(&sequence)?;
            let fits = this.binary(
                if star.is_some() { Binary::LessOrEqual } else { Binary::Equal },
                Atom::Const(least as i64),
                length,
            );
            if let (ZERO, Atom::Const(length), Value::Items(_), false) =
                (fits, length, value, this.context.in_loop)
            {
                return this
                    .raises(format!("{wanted}, but is given {length}"), "write one target for each item");
            }
            this.ensure(fits, "it unpacks the wrong number of items")?;
            let mut items = Vec::new();
            for place in 0..count as i64 {
                let from_end = Atom::Const(place - count as i64);
                items.push(match star.map(|star| place.cmp(&(star as i64))) {
                    Some(std::cmp::Ordering::Equal) => {
                        let stop = (place + 1 < count as i64).then(|| Atom::Const(place + 1 - count as i64));
                        let all = this.contents(&sequence)?;
                        let rest = this.slice(&all.entries, Some(Atom::Const(place)), stop, 1)?;
                        this.new_object(Collection::List, rest)?
                    }
                    Some(std::cmp::Ordering::Greater) => {
                        let index = this.binary(Binary::Add, length, from_end);
                        this.item(&sequence, index)?
                    }
                    _ => this.item(&sequence, Atom::Const(place))?,
                });
            }
            Ok(Value::tuple(items))
        })?;
        self.contents(&unpacked).map(|items| items.entries.iter().map(|(_, item)| item.clone()).collect())
    }

    /// The items of pairs `(key, item)`, in a stable order of their keys.
    ///
    /// Every two keys are compared. CPython compares fewer, but it meets two that have no order whenever there are any.
    pub(super) fn sort(&mut self, pairs: &Items, is_reversed: bool) -> Flow<Value> {
        let (mut keys, mut items) = (Vec::new(), Vec::new());
        for (guard, pair) in &pairs.entries {
            let pair = self.unpack(pair, 2, None)?;
            if self
                .detached(&pair[0], &|_, _| true, 0)?
                .any(|part| part.collection() == Some(Collection::Set))
            {
                return self.refuse("sets cannot be sorted", "sort by a number, as in `key=len`");
            }
            keys.push((*guard, pair[0].clone()));
            items.push(pair[1].clone());
        }
        let mut ranks = vec![ZERO; keys.len()];
        for (later, (has_later, b)) in keys.iter().enumerate() {
            for (earlier, (has_earlier, a)) in keys[..later].iter().enumerate() {
                let (has_both, (low, high)) =
                    (self.both(*has_earlier, *has_later), if is_reversed { (a, b) } else { (b, a) });
                let swaps = self.block(|this, end| {
                    this.leave_if(has_both, false, end, Value::Bool(ZERO))?;
                    this.ordered(Binary::Less, low, high).map(Value::Bool)
                })?;
                let swaps = swaps.number().expect("bools merge into a bool");
                let stays = self.binary(Binary::Sub, has_both, swaps);
                ranks[earlier] = self.binary(Binary::Add, ranks[earlier], swaps);
                ranks[later] = self.binary(Binary::Add, ranks[later], stays);
            }
        }
        let (length, sure) = (self.count(pairs), keys.iter().filter(|key| key.0 == ONE).count());
        let mut sorted = Vec::new();
        for place in 0..keys.len() {
            self.spend(keys.len() / 4)?;
            let (index, mut choices) = (Atom::Const(place as i64), Vec::new());
            for ((&rank, (guard, _)), item) in ranks.iter().zip(&keys).zip(&items) {
                let is_here = self.binary(Binary::Equal, rank, index);
                choices.push((self.both(*guard, is_here), item.clone()));
            }
            if choices.iter().any(|choice| choice.0 != ZERO) {
                let guard = if place < sure { ONE } else { self.binary(Binary::Less, index, length) };
                sorted.push((guard, self.choose(&choices)?));
            }
        }
        Ok(Value::items(Collection::Tuple, sorted))
    }
}
