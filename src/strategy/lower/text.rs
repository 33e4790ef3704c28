//! Strings and `print`. A string is a constant, or a message whose parts are put together only when it is shown.

use ruff_python_ast::{ConversionFlag, ExprFString, FStringPart, InterpolatedStringElement};

use super::call::Arguments;
use super::value::{Collection, ONE, PACMAN, Value};
use super::{Flow, Lowerer};
use crate::base::words::shortened;
use crate::strategy::ir::{Atom, Note};
use crate::strategy::shown::{Format, Reader, Shown};

impl<'a> Lowerer<'a> {
    pub(super) fn text(&mut self, text: &str) -> Flow<Value> {
        self.spend(text.len() / 16).map(|()| Value::Text(text.into()))
    }

    /// The strings joined. The result is a constant if they all are.
    pub(super) fn message(&mut self, parts: &[Value]) -> Flow<Value> {
        let texts = parts.iter().map(|part| if let Value::Text(text) = part { Some(&**text) } else { None });
        if let Some(joined) = texts.collect::<Option<String>>() {
            return self.text(&joined);
        }
        let entries = parts.iter().flat_map(|part| match part {
            Value::Items(items) if items.collection == Collection::Message => items.entries.clone(),
            _ => vec![(ONE, part.clone())],
        });
        self.new_object(Collection::Message, entries)
    }

    /// The value as it is now, as a string.
    pub(super) fn field(&mut self, value: &Value, format: Format) -> Flow<Value> {
        let value = self.detached(&self.narrowed(value), &|_, _| true, 0)?;
        if value.any(|part| *part == Value::REFUSED) {
            return Ok(Value::REFUSED);
        } else if value.any(|part| part.collection() == Some(Collection::Set)) {
            return self.refuse_order_of_set();
        } else if value.any(|part| {
            matches!(
                part,
                Value::Unusable(_) | Value::Given(_) | Value::Type(_) | Value::Module(_) | Value::Enum(_)
            )
        }) {
            return self.refuse(
                "a function, a type, an iterator or a view has no text to show",
                "show its items: `list(items)`",
            );
        }
        let value =
            if let Value::Neighbours(..) = value { Value::Items(self.collect(&value)?) } else { value };
        let is_known = value.atoms().iter().all(|atom| matches!(atom, Atom::Const(_)))
            && !value.any(|part| matches!(part, Value::Piece(_)));
        let field = Value::items(Collection::Field(format), [(ONE, value)]);
        if !is_known {
            return self.message(&[field]);
        }
        let shown = self.shown(&field, &mut { usize::MAX });
        self.text(&Reader { values: &[], board: self.topology.board() }.text(&shown, false))
    }

    /// `format(value, specification)`.
    pub(super) fn formatted(&mut self, value: &Value, specification: &str) -> Flow<Value> {
        if specification.is_empty() {
            return self.field(value, Format::default());
        }
        let refuse = |this: &Self, value: &Value| {
            let message = format!(
                "the format `{}` cannot be used here for {}",
                shortened(specification, 20),
                value.describe()
            );
            this.refuse(message, "write a width or decimals, as in `f\"{red.x:>3} {0.5:.2f}\"`")
        };
        let Some((format, kind)) = parse_format(specification) else { return refuse(self, value) };
        self.split(value, &mut |this, value| match (value, value.number(), kind) {
            (Value::None, ..) => this.mismatch("a format needs a number or a string", value),
            (Value::Float(_), _, None) => this.field(value, format),
            (Value::Float(_), _, Some('f')) | (_, Some(_), Some('f')) => {
                let float = Value::Float(this.float(value, "")?);
                this.field(&float, format)
            }
            (_, Some(number), None | Some('d')) => this.field(&Value::int(number), format),
            (_, None, None | Some('s'))
                if (value.is_string() || matches!(value, Value::Member(..)))
                    && !format.shows_plus
                    && format.align != Some('=') =>
            {
                this.field(value, format)
            }
            _ => refuse(this, value),
        })
    }

    fn converted(&mut self, value: &Value, conversion: Option<char>, specification: &str) -> Flow<Value> {
        let value = match conversion {
            None => value.clone(),
            Some(letter @ ('s' | 'r')) => {
                self.field(value, Format { is_repr: letter == 'r', ..Format::default() })?
            }
            Some(letter) => {
                return self
                    .refuse(format!("`!{letter}` is not part of the strategy language"), "write `!r`");
            }
        };
        self.formatted(&value, specification)
    }

    pub(super) fn f_string(&mut self, text: &'a ExprFString) -> Flow<Value> {
        let mut parts = Vec::new();
        for part in &text.value {
            parts.push(match part {
                FStringPart::Literal(literal) => self.text(&literal.value)?,
                FStringPart::FString(text) => self.interpolated(&text.elements)?,
            });
        }
        self.message(&parts)
    }

    fn interpolated(&mut self, elements: &'a [InterpolatedStringElement]) -> Flow<Value> {
        let mut parts = Vec::new();
        for element in elements {
            let field = match element {
                InterpolatedStringElement::Literal(literal) => {
                    parts.push(self.text(&literal.value)?);
                    continue;
                }
                InterpolatedStringElement::Interpolation(field) => field,
            };
            parts.extend(field.debug_text.as_ref().map(|debug| Value::Text(debug.as_str().into())));
            let value = self.expression(&field.expression)?;
            let specification =
                field.format_spec.as_ref().map(|inner| self.interpolated(&inner.elements)).transpose()?;
            let conversion = match field.conversion {
                ConversionFlag::None if field.debug_text.is_some() && specification.is_none() => Some('r'),
                flag => flag.to_char(),
            };
            let specification =
                self.constant_text(&specification.unwrap_or(Value::Text("".into())), "a format")?;
            parts.push(self.converted(&value, conversion, &specification)?);
        }
        self.message(&parts)
    }

    pub(super) fn constant_text(&mut self, value: &Value, what: &str) -> Flow<std::rc::Rc<str>> {
        if let Value::Text(text) = value {
            Ok(text.clone())
        } else {
            self.mismatch(&format!("{what} must be a constant string"), value)
        }
    }

    fn refuse_template<T>(&self) -> Flow<T> {
        self.refuse(
            "this template does not fit its values, or is too intricate",
            "write an f-string: `f\"red is at {red.cell}\"`",
        )
    }

    /// `template % values`.
    pub(super) fn percent_format(&mut self, template: &str, values: &Value) -> Flow<Value> {
        self.split(values, &mut |this, values| {
            let values = if values.collection() == Some(Collection::Tuple) {
                this.collect(values)?.fixed()
            } else {
                Some(vec![values.clone()])
            };
            let Some(values) = values else { return this.refuse_template() };
            let (mut values, mut parts, mut rest) = (values.into_iter(), Vec::new(), template);
            while let Some((before, after)) = rest.split_once('%') {
                parts.push(Value::Text(before.into()));
                let (flags, after) =
                    after.split_at(after.find(|c| !"0123456789.+".contains(c)).unwrap_or(after.len()));
                let letter = after.chars().next();
                rest = &after[letter.map_or(0, char::len_utf8)..];
                if (flags, letter) == ("", Some('%')) {
                    parts.push(Value::Text("%".into()));
                    continue;
                }
                parts.push(match (letter, values.next()) {
                    (Some('s' | 'r'), Some(value)) if !flags.starts_with('0') => {
                        this.converted(&value, letter, &format!(">{flags}"))?
                    }
                    (Some('d' | 'i'), Some(value)) => this.library("int", &[&value]).and_then(|n| {
                        if value.any(Value::is_string) {
                            this.refuse_template()
                        } else {
                            this.formatted(&n, &format!("{flags}d"))
                        }
                    })?,
                    (Some('f'), Some(value)) => this.formatted(&value, &format!("{flags}f"))?,
                    _ => return this.refuse_template(),
                });
            }
            parts.push(Value::Text(rest.into()));
            if values.next().is_some() { this.refuse_template() } else { this.message(&parts) }
        })
    }

    /// `template.format(...)`.
    pub(super) fn format_method(&mut self, arguments: Arguments) -> Flow<Value> {
        let template = self.constant_text(&arguments.positional[0], "a template")?;
        let (mut parts, mut rest, mut next, mut is_numbered) = (Vec::new(), &*template, 0, false);
        while let Some(place) = rest.find(['{', '}']) {
            let (brace, after) = rest[place..].split_at(1);
            parts.push(Value::Text(rest[..place].into()));
            if let Some(after) = after.strip_prefix(brace) {
                parts.push(Value::Text(brace.into()));
                rest = after;
                continue;
            }
            let Some((field, after)) = after.split_once('}').filter(|_| brace == "{") else {
                return self.refuse_template();
            };
            let (field, specification) = field.split_once(':').unwrap_or((field, ""));
            let (name, conversion) = field.strip_suffix("!r").map_or((field, None), |name| (name, Some('r')));
            let number = name.parse::<u8>().ok().filter(|_| !name.starts_with('+'));
            (next, is_numbered) = (next + usize::from(name.is_empty()), is_numbered || number.is_some());
            let value = match number {
                _ if next > 0 && is_numbered || specification.contains('{') => None,
                Some(number) => arguments.positional.get(usize::from(number) + 1),
                None if name.is_empty() => arguments.positional.get(next),
                None => arguments.named.iter().find(|named| named.0 == name).map(|named| &named.1),
            };
            let Some(value) = value else { return self.refuse_template() };
            parts.push(self.converted(value, conversion, specification)?);
            rest = after;
        }
        parts.push(Value::Text(rest.into()));
        self.message(&parts)
    }

    pub(super) fn print(&mut self, arguments: Arguments) -> Flow<Value> {
        let (mut separator, mut end) = (Value::Text(" ".into()), Value::Text("\n".into()));
        for (name, value) in arguments.named {
            match name {
                "sep" | "end" if value == Value::None => {}
                "sep" if value.alternatives().iter().all(Value::is_string) => separator = value,
                "end" if value.alternatives().iter().all(Value::is_string) => end = value,
                "flush" => {}
                _ => {
                    return self.refuse(
                        format!("`print` cannot take this `{name}`"),
                        "it is `print(values, sep=\" \", end=\"\")`",
                    );
                }
            }
        }
        let mut parts = Vec::new();
        for (place, value) in arguments.positional.iter().enumerate() {
            parts.extend((place > 0).then(|| separator.clone()));
            parts.push(self.field(value, Format::default())?);
        }
        parts.push(end);
        let message = self.message(&parts)?;
        let shown = self.shown(&message, &mut { usize::MAX });
        self.note(Note::Print(shown));
        self.oldest_change = 0;
        Ok(Value::None)
    }

    /// How to show the value at run time. Parts beyond `room` become an ellipsis.
    pub(super) fn shown(&mut self, value: &Value, room: &mut usize) -> Shown {
        let named = |name: &str| Shown::Named(name.into(), name.into());
        let Some(left) = room.checked_sub(1) else { return named("…") };
        *room = left;
        match value {
            Value::None => Shown::None,
            Value::Bool(atom) => Shown::Bool(*atom),
            Value::Int(atom, _) => Shown::Int(*atom),
            Value::Float(atom) => Shown::Float(*atom),
            Value::Vertex(atom) => Shown::Vertex(*atom),
            Value::Text(text) => Shown::Text(text.to_string()),
            Value::Piece(PACMAN) => named("pacman"),
            Value::Piece(number) => named(&self.program.ghosts[number - 1].name),
            Value::Member(class, index, number) => {
                let (name, value) =
                    (self.member_name(*class, *index), self.declared.enums[*class].values[*index].clone());
                let value = self.shown(&value, room);
                let repr = format!("<{name}: {}>", Reader { values: &[], board: None }.text(&value, true));
                Shown::Named(number.map_or(name, |number| number.to_string()), repr)
            }
            Value::Range([start, stop, step]) => {
                let is_stepped = |part| (if *step == ONE { Atom::Const(0) } else { ONE }, part);
                let parts = [named("range("), Shown::Int(*start), named(", "), Shown::Int(*stop)]
                    .map(|part| (ONE, part));
                let parts = parts
                    .into_iter()
                    .chain([named(", "), Shown::Int(*step)].map(is_stepped))
                    .chain([(ONE, named(")"))]);
                Shown::Items(Collection::Field(Format::default()), parts.collect())
            }
            Value::Object(slot, _) => {
                stacker::maybe_grow(64 << 10, 1 << 20, || self.shown(&self.read(slot), room))
            }
            Value::Items(items) => {
                let entries = items.entries.iter().take(room.saturating_add(1));
                Shown::Items(
                    items.collection,
                    entries.map(|(guard, item)| (*guard, self.shown(item, room))).collect(),
                )
            }
            Value::Union(tag, each) => Shown::Choice(
                *tag,
                each.iter().map(|one| (self.number_of(one), self.shown(one, room))).collect(),
            ),
            _ => named(&format!("<{}>", value.describe())),
        }
    }
}

/// `[[fill]align][+][0][width][.decimals][type]`, and the type.
fn parse_format(specification: &str) -> Option<(Format, Option<char>)> {
    let letters: Vec<char> = specification.chars().collect();
    let (fill, align, rest) = match letters[..] {
        [fill, align @ ('<' | '^' | '>'), ref rest @ ..] => (Some(fill), Some(align), rest),
        [align @ ('<' | '^' | '>'), ref rest @ ..] => (None, Some(align), rest),
        _ => (None, None, &letters[..]),
    };
    let rest = String::from_iter(rest);
    let kind = rest.chars().last().filter(|letter| "dfs".contains(*letter));
    let sizes = &rest[..rest.len() - usize::from(kind.is_some())];
    let (shows_plus, sizes) = sizes.strip_prefix('+').map_or((false, sizes), |sizes| (true, sizes));
    let number = |digits: &str| digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'));
    let (width, decimals) = match sizes.split_once('.') {
        Some((width, decimals)) if kind == Some('f') => (width, Some(number(decimals)?)),
        _ => (sizes, (kind == Some('f')).then_some(6)),
    };
    let (fill, align) =
        if width.starts_with('0') { (fill.or(Some('0')), align.or(Some('='))) } else { (fill, align) };
    let width = if width.is_empty() { 0 } else { number(width)? };
    Some((Format { is_repr: false, fill, align, shows_plus, width, decimals }, kind))
}
