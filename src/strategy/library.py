"""Python's built-in functions and methods, written in the strategy language.

The front end inlines them like a strategy's own functions, so `min(cells, key=...)` becomes the loop that a person
would write. `list__pop` is the method `list.pop`, and `math__dist` is `math.dist`. `given.rs` lists the names that the
front end implements itself. Of those, `_fail` makes the move illegal, and `_refuse` refuses the file.
"""


def _missing():
    """Stands for an argument that was left out."""


def bool(value=False, /):
    return not not value


def divmod(a, b, /):
    return a // b, a % b


def pow(base, exp):
    return base**exp


def list(items=(), /):
    return [*items]


def set(items=(), /):
    return {item for item in items}


def frozenset(items=(), /):
    return _frozen(set(items))


def dict(pairs=(), /):
    return {**pairs} if isinstance(pairs, dict) else {key: value for key, value in pairs}


def any(items, /):
    for item in items:
        if item:
            return True
    return False


def all(items, /):
    for item in items:
        if not item:
            return False
    return True


def sum(items, /, start=0):
    if isinstance(start, str):
        _refuse("`sum` cannot add strings", 'write `"".join(strings)`')
    for item in items:
        start = start + item
    return start


def _contains(items, wanted):
    return any(item == wanted for item in items)


def _best(is_max, *items, key=None, default=_missing):
    name = "max" if is_max else "min"
    if not items or len(items) > 1 and default is not _missing:
        _refuse(f"`{name}` takes a sequence, or several items and no default", f"write `{name}(a, b)`")
    if len(items) == 1:
        items = _any_order(items[0]) if key is None else items[0]
    best = None
    for item in items:
        score = item if key is None else key(item)
        if best is None or (score > best[0] if is_max else score < best[0]):
            best = score, item
    if best is not None:
        return best[1]
    if default is _missing:
        _fail(f"it takes the {name} of nothing")
    return default


def sorted(items, /, *, key=None, reverse=False):
    if key is None:
        pairs = [(item, item) for item in _any_order(items)]
    else:
        pairs = [(key(item), item) for item in tuple(items)]
    return [*(_sort(pairs, True) if reverse else _sort(pairs, False))]


def iter(items, /):
    return items if _is_iterator(items) else (item for item in items)


def next(iterator, default=_missing, /):
    if not _is_iterator(iterator):
        _refuse("`next` needs an iterator", "write `next(iter(items))`, or `items[0]`")
    for item in iterator:
        return item
    if default is _missing:
        _stop()
    return default


def enumerate(iterable, start=0):
    if not isinstance(start, int):
        _refuse("`enumerate` counts from an integer", "write `enumerate(items, 1)`")
    return _numbered(iterable, start + 0)


def _numbered(items, number):
    for item in items:
        yield number, item
        number += 1


def reversed(items, /):
    if _is_iterator(items):
        _refuse("an iterator cannot be reversed", "write `reversed(list(items))`")
    if isinstance(items, range):
        return iter(range(items.start + (len(items) - 1) * items.step, items.start - items.step, -items.step))
    return _backwards(items, len(items))


def _backwards(items, length):
    before = tuple(items)
    for item in before[::-1]:
        # CPython reads a list as it goes, so it sees what has changed.
        length -= 1
        if isinstance(items, list) and tuple(items) != before:
            if length >= len(items):
                return
            item = items[length]
        yield item


def _indexed(items):
    if _is_iterator(items):
        _refuse("this takes items from two iterators in turn", "make one a list first: `list(items)`")
    return items if isinstance(items, (list, range)) else tuple(items)


def zip(*columns, strict=False):
    # Only one column can be pulled lazily. The others are indexed.
    if not columns:
        return
    lead = next((place for place, column in enumerate(columns) if _is_iterator(column)), 0)
    before = [_indexed(column) for column in columns[:lead]]
    after = [_indexed(column) for column in columns[lead + 1 :]]
    if not strict and not all(before):
        return
    row = 0
    for item in columns[lead]:
        if any(row >= len(column) for column in before + after):
            if strict:
                _fail("`zip` is given sequences of different lengths")
            return
        yield (*[column[row] for column in before], item, *[column[row] for column in after])
        row += 1
        if not strict and any(row >= len(column) for column in before):
            return
    if strict and any(row != len(column) for column in before + after):
        _fail("`zip` is given sequences of different lengths")


def map(function, items, /, *others):
    if others:
        yield from itertools__starmap(function, zip(items, *others))
    else:
        for item in items:
            yield function(item)


def filter(test, items, /):
    for item in items:
        if item if test is None else test(item):
            yield item


def tuple__index(self, wanted, /):
    for place, item in enumerate(self):
        if item == wanted:
            return place
    _fail("it looks for an item that is not there")


def tuple__count(self, wanted, /):
    return sum(item == wanted for item in self)


def list__index(self, wanted, /):
    return tuple__index(self, wanted)


def list__count(self, wanted, /):
    return tuple__count(self, wanted)


def list__extend(self, items, /):
    if _is_iterator(items):
        for item in items:
            self.append(item)
    else:
        self[:] = *self, *items


def list__insert(self, index, item, /):
    self[index + 0 : index] = (item,)


def list__pop(self, index=-1, /):
    item = self[index]
    _pop(self, index + len(self) if index < 0 else index)
    return item


def list__remove(self, item, /):
    _pop(self, self.index(item))


def list__clear(self, /):
    self[:] = ()


def list__copy(self, /):
    return [*self]


def list__reverse(self, /):
    self[:] = self[::-1]


def list__sort(self, /, *, key=None, reverse=False):
    items = tuple(self)
    self.clear()
    self[:] = sorted(items, key=key, reverse=reverse)


def dict__get(self, key, default=None, /):
    return self[key] if key in self else default


def dict__setdefault(self, key, default=None, /):
    if key not in self:
        self[key] = default
    return self[key]


def dict__pop(self, key, default=_missing, /):
    if default is not _missing and key not in self:
        return default
    value = self[key]
    _pop(self, tuple__index(self, key))
    return value


def dict__copy(self, /):
    return {**self}


def dict__update(self, pairs, /):
    for key, value in dict(pairs).items():
        self[key] = value


def _equal_dicts(a, b):
    return len(a) == len(b) and all(key in b and b[key] == value for key, value in a.items())


def set__add(self, item, /):
    if item not in self:
        list__append(self, item)


def set__remove(self, item, /):
    if item not in self:
        _fail("it looks for an item that is not there")
    _pop(self, tuple__index(_any_order(self), item))


def set__discard(self, item, /):
    if item in self:
        self.remove(item)


def set__copy(self, /):
    return set(self)


def set__update(self, items, /):
    for item in tuple(_any_order(items)):
        self.add(item)


def set__union(self, items, /):
    return {*self, *items}


def set__intersection(self, items, /):
    others = set(items)
    return {item for item in self if item in others}


def set__difference(self, items, /):
    others = set(items)
    return {item for item in self if item not in others}


def set__symmetric_difference(self, items, /):
    others = set(items)
    return (self - others) | (others - self)


def set__issubset(self, items, /):
    return not self.difference(items)


def set__isdisjoint(self, items, /):
    return not any(item in self for item in _any_order(items))


def _equal_sets(a, b):
    return len(a) == len(b) and a <= b


def _is_proper_subset(a, b):
    return len(a) < len(b) and a <= b


def str__join(self, parts, /):
    joined, separator = "", ""
    for part in tuple(parts):
        joined, separator = joined + separator + part, self
    return joined


def str__index(self, letter, /):
    if len(letter) != 1:
        _refuse("`index` looks for one letter of a string", 'write `"NESW".index(letter)`')
    return tuple__index(self, letter)


def math__hypot(x, y, /):
    return _hypot(x * 1.0, y * 1.0)


def math__dist(p, q, /):
    (a, b), (c, d) = p, q
    return _hypot(a * 1.0 - c * 1.0, b * 1.0 - d * 1.0)


def math__pow(x, y, /):
    return (x * 1.0) ** y


def math__fabs(x, /):
    return abs(x * 1.0)


def math__copysign(x, y, /):
    return -math__fabs(x) if math__atan2(y, -1.0) < 0 else math__fabs(x)


def math__isinf(x, /):
    return abs(x) == math__inf


def math__prod(items, /, *, start=1):
    for item in items:
        start = start * item
    return start


def itertools__product(*pools, repeat=1):
    if repeat < 0:
        _fail("`repeat` is negative")
    rows = iter(((),))
    for pool in [pool if isinstance(pool, range) else tuple(pool) for pool in pools if repeat] * repeat:
        rows = _longer(rows, pool, None)
    return rows


def _longer(rows, pool, may_follow):
    for row in rows:
        for item in pool:
            if may_follow is None or may_follow(row, item):
                yield *row, item


def _selections(items, length, may_follow):
    pool = tuple(items)
    if length is None:
        length = len(pool)
    if length < 0:
        _fail("it selects a negative number of items")
    rows = iter(((),))
    for _ in range(length):
        rows = _longer(rows, range(len(pool)), may_follow)
    return (tuple([pool[place] for place in row]) for row in rows)


def itertools__permutations(iterable, r=None):
    return _selections(iterable, r, lambda row, place: place not in row)


def itertools__combinations(iterable, r):
    return _selections(iterable, r + 0, lambda row, place: not row or row[-1] < place)


def itertools__combinations_with_replacement(iterable, r):
    return _selections(iterable, r + 0, lambda row, place: not row or row[-1] <= place)


def itertools__chain(*parts):
    return itertools__chain__from_iterable(parts)


def itertools__chain__from_iterable(parts, /):
    for part in parts:
        yield from part


def itertools__starmap(function, rows, /):
    for row in rows:
        yield function(*row)


def itertools__pairwise(items, /):
    last = None
    for item in items:
        if last is not None:
            yield last[0], item
        last = (item,)


def itertools__count(start=0, step=1):
    while True:
        yield start
        start += step


def functools__partial(function, /, *first):
    return lambda *rest: function(*first, *rest)


def functools__reduce(function, items, first=_missing, /):
    result = None if first is _missing else (first,)
    for item in items:
        result = (item if result is None else function(result[0], item),)
    if result is None:
        _fail("it reduces nothing")
    return result[0]


def operator__itemgetter(index, /, *more):
    return lambda items, /: (items[index], *[items[other] for other in more]) if more else items[index]


def operator__attrgetter(name, /):
    return lambda owner, /: getattr(owner, name)


def operator__add(a, b, /):
    return a + b


def operator__sub(a, b, /):
    return a - b


def operator__mul(a, b, /):
    return a * b


def _enum_member(members, value):
    for member in members:
        if member.value == value or member is value:
            return member
    _fail("no member of the Enum has that value")
