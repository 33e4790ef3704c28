//! Building and changing tuples, lists, sets and dicts.

use std::rc::Rc;

use ruff_python_ast::{DictItem, Expr};

use super::sequence::Index;
use super::value::{Collection, Entry, Items, ONE, Slot, Value, ZERO};
use super::variables::MAX_NESTING;
use super::{Flow, Lowerer, Stop};
use crate::base::words::grouped;
use crate::strategy::ir::{Atom, Binary};

/// The most values in a collection, those of inner tuples included.
const MAX_ITEMS: usize = 20_000;

/// A dict's entry as its key and its value.
fn pair(entry: &Value) -> Flow<(&Value, &Value)> {
    match entry {
        Value::Items(pair) if pair.entries.len() == 2 => Ok((&pair.entries[0].1, &pair.entries[1].1)),
        _ => Err(Stop::Refused(None)),
    }
}

impl<'a> Lowerer<'a> {
    fn check_size(&self, contents: &Value) -> Flow<()> {
        // The weight counts the collection itself.
        if contents.weight() - 1 <= MAX_ITEMS && contents.depth() <= MAX_NESTING {
            return Ok(());
        }
        let most = grouped(MAX_ITEMS as u64);
        self.refuse(
            format!(
                "a tuple may hold {most} values in all, nested at most {MAX_NESTING} deep, and so may a list"
            ),
            "",
        )
    }

    /// A new list, set or dict, or a tuple or a message.
    pub(super) fn new_object(
        &mut self,
        collection: Collection,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Flow<Value> {
        let items = Items::new(collection, entries);
        self.spend(items.entries.len() / 4)?;
        let contents = Value::Items(items.into());
        self.check_size(&contents)?;
        Ok(match collection {
            Collection::List | Collection::Set | Collection::Dict => {
                Value::Object(self.new_slot(contents), collection)
            }
            _ => contents,
        })
    }

    /// What a collection holds now. A string holds its letters, and an Enum its members.
    pub(super) fn contents(&mut self, value: &Value) -> Flow<Rc<Items>> {
        let items: Vec<Value> = match value {
            Value::Items(items) if !value.is_string() => return Ok(items.clone()),
            Value::Object(slot, _) => return self.contents(&self.read(slot)),
            Value::Neighbours(..) => return self.collect(value),
            Value::View(slot, part) => {
                let mut items = Items::new(Collection::Tuple, []);
                for (guard, entry) in &self.contents(&self.read(slot))?.entries {
                    let (key, value) = pair(entry)?;
                    items.push((*guard, [key, value, entry][*part].clone()));
                }
                return self.spend(items.entries.len() / 4).map(|()| items.into());
            }
            Value::Text(text) => text.chars().map(|letter| Value::Text(letter.to_string().into())).collect(),
            Value::Enum(class) => self.declared.enums[*class].members.clone(),
            _ => {
                return self
                    .not_a_sequence("this needs a tuple, a list, a range, a set, a dict or a string", value);
            }
        };
        self.spend(items.len())?;
        Ok(Items::new(Collection::Tuple, items.into_iter().map(|item| (ONE, item))).into())
    }

    /// The items that `in` looks through, which are a dict's keys.
    fn members(&mut self, value: &Value) -> Flow<Rc<Items>> {
        let items = self.contents(value)?;
        if items.collection != Collection::Dict {
            return Ok(items);
        }
        let keys = items.entries.iter().map(|(guard, entry)| Ok((*guard, pair(entry)?.0.clone())));
        self.spend(items.entries.len() / 4)?;
        Ok(Items::new(Collection::Tuple, keys.collect::<Flow<Vec<_>>>()?).into())
    }

    /// The items that a loop goes through.
    pub(super) fn ordered_contents(&mut self, value: &Value) -> Flow<Rc<Items>> {
        if value.collection() == Some(Collection::Set) {
            self.refuse_order_of_set()
        } else {
            self.members(value)
        }
    }

    pub(super) fn refuse_order_of_set<T>(&self) -> Flow<T> {
        self.refuse(
            "this depends on the order of a set, which Python leaves open",
            "give it one: `sorted(cells)`",
        )
    }

    /// The value with a tuple in place of a set, for a caller whose result does not depend on the order.
    pub(super) fn in_any_order(&mut self, value: &Value) -> Flow<Value> {
        if value.alternatives().iter().all(|one| one.collection() != Some(Collection::Set)) {
            return Ok(value.clone());
        }
        self.split(value, &mut |this, one| match one.collection() {
            Some(Collection::Set) => Ok(Value::items(Collection::Tuple, this.contents(one)?.entries.clone())),
            _ => Ok(one.clone()),
        })
    }

    /// For each entry, 1 if it is there and equals `wanted`, or has it as its key.
    pub(super) fn matches(&mut self, collection: &Value, wanted: &Value) -> Flow<Vec<Atom>> {
        let members = self.members(collection)?;
        if matches!(collection.collection(), Some(Collection::Set | Collection::Dict))
            || matches!(collection, Value::View(_, 0 | 2))
        {
            let is_mutable = |part: &Value| {
                matches!(part, Value::View(..))
                    || matches!(
                        part.collection(),
                        Some(Collection::List | Collection::Set | Collection::Dict)
                    )
            };
            if wanted.any(is_mutable) {
                return self.refuse(
                    "a list, a set or a dict cannot be a key, or an item of a set",
                    "write a tuple: `(x, y)`",
                );
            }
        }
        if !matches!(collection.collection(), Some(Collection::Dict))
            || members.entries.iter().any(|entry| entry.0 != ONE)
        {
            self.check_comparable(wanted, members.entries.iter().flat_map(|(_, item)| item.alternatives()))?;
        }
        let hits = members
            .entries
            .iter()
            .map(|(guard, member)| self.equal(wanted, member).map(|same| self.both(*guard, same)));
        hits.collect()
    }

    /// `(a, *b)` or `[a, *b]`.
    pub(super) fn display(&mut self, collection: Collection, parts: &'a [Expr]) -> Flow<Value> {
        let mut entries = Vec::new();
        for part in parts {
            match part {
                Expr::Starred(items) => entries.extend(
                    self.expression(&items.value).and_then(|items| self.collect(&items))?.entries.clone(),
                ),
                _ => entries.push((ONE, self.expression(part)?)),
            }
        }
        self.new_object(collection, entries)
    }

    pub(super) fn set_display(&mut self, parts: &'a [Expr]) -> Flow<Value> {
        let set = self.new_object(Collection::Set, [])?;
        for part in parts {
            let items = match part {
                Expr::Starred(items) => {
                    self.expression(&items.value).and_then(|items| self.in_any_order(&items))?
                }
                _ => Value::tuple([self.expression(part)?]),
            };
            for (guard, item) in &self.collect(&items)?.entries {
                self.add_if(*guard, &set, item.clone())?;
            }
        }
        Ok(set)
    }

    pub(super) fn dict_display(&mut self, parts: &'a [DictItem]) -> Flow<Value> {
        let dict = self.new_object(Collection::Dict, [])?;
        for DictItem { key, value } in parts {
            if let Some(key) = key {
                let (key, value) = (self.expression(key)?, self.expression(value)?);
                self.set_key(&dict, &key, &value)?;
                continue;
            }
            let other = self.expression(value)?;
            if other.collection() != Some(Collection::Dict) {
                return self.mismatch("`**` needs a dict", &other);
            }
            for (guard, entry) in &self.contents(&other)?.entries {
                let (key, value) = pair(entry)?;
                self.when(*guard, |this| this.set_key(&dict, key, value))?;
            }
        }
        Ok(dict)
    }

    /// `sequence * times`.
    pub(super) fn repeated(&mut self, sequence: &Value, times: &Value) -> Flow<Value> {
        if !matches!(sequence, Value::Text(_))
            && !matches!(sequence.collection(), Some(Collection::Tuple | Collection::List))
        {
            return self.mismatch("`*` needs numbers", sequence);
        }
        let (times, items) = (self.integer(times, "`*` needs an integer")?, self.collect(sequence)?);
        let is_new_ghost = |(_, item): &Entry| matches!(*item, Value::Piece(number) if self.program.ghosts.get(number - 1).is_some_and(|ghost| ghost.name.is_empty()));
        if items.entries.iter().any(is_new_ghost) {
            return self.refuse(
                "this repeats one ghost, and makes no others",
                "write `[Ghost() for _ in range(2)]`",
            );
        }
        // One item too many is enough for a refusal.
        let most =
            self.estimate(times).high.clamp(0, (MAX_ITEMS / items.entries.len().max(1)) as i128 + 1) as i64;
        let (mut entries, is_over) = (Vec::new(), self.binary(Binary::Less, Atom::Const(most), times));
        for copy in 0..most {
            let is_there = self.binary(Binary::Less, Atom::Const(copy), times);
            entries.extend(
                items.entries.iter().map(|(guard, item)| (self.both(is_there, *guard), item.clone())),
            );
        }
        let repeated = self.new_object(sequence.collection().unwrap_or(Collection::Tuple), entries)?;
        self.when(is_over, |this| this.give_up(format!("a sequence is repeated more than {most} times")))?;
        if sequence.is_string() {
            self.library("str__join", &[&Value::Text("".into()), &repeated])
        } else {
            Ok(repeated)
        }
    }

    fn slot_to_change(&mut self, object: &Value) -> Flow<Slot> {
        match (object, object.collection()) {
            (Value::Object(slot, _), _) => Ok(slot.clone()),
            (_, Some(Collection::List | Collection::Set | Collection::Dict)) => self.refuse(
                format!(
                    "this changes {} that is frozen, or is left from an earlier turn or pass of a loop",
                    object.describe()
                ),
                "assign a new one instead, as in `cells = [*cells, cell]`",
            ),
            (_, Some(Collection::Tuple)) => self.raises(
                "a tuple cannot be changed",
                "assign a new one, as in `cell = (cell[0] + 1, cell[1])`",
            ),
            _ => self.mismatch("only a list or a dict has items that can be assigned", object),
        }
    }

    pub(super) fn replace(&mut self, object: &Value, entries: Vec<Entry>) -> Flow<()> {
        let slot = self.slot_to_change(object)?;
        self.spend(entries.len() / 4)?;
        let contents = Value::items(object.collection().expect("an object is a collection"), entries);
        self.check_size(&contents)?;
        self.write(&slot, contents)
    }

    pub(super) fn push(&mut self, slot: &Slot, entry: Entry) -> Flow<()> {
        let mut items = self.contents(&self.read(slot))?;
        // With the slot emptied, the items are mostly changed where they are, and not copied.
        self.write(slot, Value::REFUSED)?;
        self.spend(if Rc::strong_count(&items) > 1 { items.entries.len() / 8 } else { 0 })?;
        Rc::make_mut(&mut items).push(entry);
        let contents = Value::Items(items);
        self.check_size(&contents)?;
        self.write(slot, contents)
    }

    /// Appends to a list, or adds to a set.
    pub(super) fn add(&mut self, object: &Value, item: Value) -> Flow<()> {
        self.add_if(ONE, object, item)
    }

    fn add_if(&mut self, mut guard: Atom, object: &Value, item: Value) -> Flow<()> {
        let slot = self.slot_to_change(object)?;
        if object.collection() == Some(Collection::Set) {
            let hits = self.leniently(|this| this.matches(object, &item))?;
            guard = hits.into_iter().fold(guard, |is_new, hit| self.select(hit, ZERO, is_new));
        }
        self.push(&slot, (guard, item))
    }

    pub(super) fn get_key(&mut self, dict: &Value, key: &Value) -> Flow<Value> {
        let (hits, mut choices) = (self.matches(dict, key)?, Vec::new());
        let found = hits.iter().fold(ZERO, |any, &hit| self.either(any, hit));
        self.ensure(found, "it looks up a key that is not in the dict")?;
        for (hit, (_, entry)) in hits.into_iter().zip(&self.contents(dict)?.entries) {
            choices.push((hit, pair(entry)?.1.clone()));
        }
        self.choose(&choices)
    }

    pub(super) fn set_key(&mut self, dict: &Value, key: &Value, value: &Value) -> Flow<()> {
        let assigned = self.split(key, &mut |this, key| {
            let (hits, mut entries) =
                (this.leniently(|this| this.matches(dict, key))?, this.contents(dict)?.entries.clone());
            let mut is_new = ONE;
            for (hit, (_, entry)) in hits.into_iter().zip(&mut entries).filter(|(hit, _)| *hit != ZERO) {
                let (key, old) = pair(entry)?;
                *entry =
                    Value::tuple([key.clone(), this.choose(&[(hit, value.clone()), (ONE, old.clone())])?]);
                is_new = this.select(hit, ZERO, is_new);
            }
            entries.push((is_new, Value::tuple([key.clone(), value.clone()])));
            this.replace(dict, entries).map(|()| Value::None)
        });
        assigned.map(drop)
    }

    /// `object[index] = value`, or `del object[index]`.
    pub(super) fn set_item(&mut self, object: &Value, index: &Index, value: Option<&Value>) -> Flow<()> {
        if object.is_varied() {
            return self
                .split(object, &mut |this, object| this.set_item(object, index, value).map(|()| Value::None))
                .map(drop);
        }
        self.slot_to_change(object)?;
        match (object.collection(), index, value) {
            (Some(Collection::Dict), Index::One(key), Some(value)) => self.set_key(object, key, value),
            (Some(Collection::Dict), Index::One(key), None) => {
                self.library("dict__pop", &[object, key]).map(drop)
            }
            (Some(Collection::List), Index::One(index), _) => {
                let index = self.checked_index(object, index)?;
                self.change_item(object, index, value)
            }
            (Some(Collection::List), &Index::Slice(start, stop, 1), _) => {
                let new = self.collect(value.unwrap_or(&Value::tuple([])))?;
                let old = self.contents(object)?;
                let mut entries =
                    start.map_or(Ok(Vec::new()), |start| self.slice(&old.entries, None, Some(start), 1))?;
                entries.extend(new.entries.clone());
                if let Some(stop) = stop {
                    let length = self.count(&old);
                    let [start, stop] =
                        [start.unwrap_or(ZERO), stop].map(|bound| self.counted_from_start(bound, length));
                    let resume = [start, ZERO]
                        .into_iter()
                        .fold(stop, |most, bound| self.binary(Binary::Max, most, bound));
                    entries.extend(self.slice(&old.entries, Some(resume), None, 1)?);
                }
                self.replace(object, entries)
            }
            _ => self.refuse(
                format!("this part of {} cannot be assigned", object.describe()),
                "assign one item of a list or a dict",
            ),
        }
    }

    /// Replaces or removes the item at an index that is known to be in range.
    pub(super) fn change_item(&mut self, object: &Value, index: Atom, value: Option<&Value>) -> Flow<()> {
        let mut entries = self.contents(object)?.entries.clone();
        for (position, (guard, item)) in self.positions(&entries).into_iter().zip(&mut entries) {
            let is_this = self.binary(Binary::Equal, position, index);
            match value {
                _ if is_this == ZERO => {}
                Some(value) => *item = self.choose(&[(is_this, value.clone()), (ONE, item.clone())])?,
                None => *guard = self.select(is_this, ZERO, *guard),
            }
        }
        self.replace(object, entries)
    }
}
