//! Values of a strategy's memory as text: Python's literals, with the quotes of a name or a string optional.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;
use serde_json::Value;

use crate::base::words::{did_you_mean, listed, printable, shortened};
use crate::base::{Error, Result};
use crate::strategy::{Interpreter, Position};

/// A longer text is taken for one string. This bounds the depth of the parser's recursion.
const MAX_PARSED: usize = 2000;

/// Gives each named memory of `position` its value.
pub fn set(interpreter: &Interpreter, position: &mut Position, settings: &[(String, String)]) -> Result<()> {
    let memory = interpreter.memory_json(position);
    for (index, (name, text)) in settings.iter().enumerate() {
        let refusal =
            |why: String| Error::input(format!("--set {}={}: {why}", printable(name), shortened(text, 60)));
        if !memory.contains_key(name) {
            let known: Vec<&str> = memory.keys().map(String::as_str).collect();
            let remembered =
                if known.is_empty() { "nothing".into() } else { format!("only {}", listed(&known)) };
            return Err(refusal(format!(
                "the strategy remembers {remembered}.{}",
                did_you_mean(name, known)
            )));
        }
        if settings[..index].iter().any(|(earlier, _)| earlier == name) {
            return Err(refusal("it is set twice".into()));
        }
        // A string such as `None` or `1, 2` is shown without quotes, so the whole text is tried as one too.
        interpreter.set_memory(position, name, &read(text)).or_else(|why| {
            interpreter.set_memory(position, name, &text.as_str().into()).map_err(|_| refusal(why))
        })?;
    }
    Ok(())
}

fn read(text: &str) -> Value {
    let text = text.trim();
    let parsed =
        (text.len() <= MAX_PARSED).then(|| ruff_python_parser::parse_expression(text).ok()).flatten();
    parsed.map_or_else(|| text.into(), |parsed| value(parsed.expr(), text))
}

fn value(node: &Expr, source: &str) -> Value {
    match (node, &source[node.range()]) {
        (Expr::Tuple(tuple), _) => tuple.iter().map(|item| value(item, source)).collect(),
        (Expr::List(list), _) => list.iter().map(|item| value(item, source)).collect(),
        (Expr::StringLiteral(text), _) => text.value.to_str().into(),
        (_, "None" | "null") => Value::Null,
        (_, "True" | "true") => true.into(),
        (_, "False" | "false") => false.into(),
        (_, word) => word.parse::<i64>().map_or_else(|_| word.into(), Value::from),
    }
}

/// Text that [`set`] reads back as `value`.
pub fn write(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(write).collect();
            format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
        }
        Value::String(text)
            if !text.is_empty() && read(&format!("({text},)")) == Value::Array(vec![value.clone()]) =>
        {
            text.clone()
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{read, write};

    #[test]
    fn a_value_is_read_as_traces_show_it_and_as_it_is_written() {
        for (texts, value) in [
            (&["(1, -1)", "1,-1", "[1,-1]"][..], json!([1, -1])),
            (&["((1, 2), None, Mode.CHASE, ghosts[0])"], json!([[1, 2], null, "Mode.CHASE", "ghosts[0]"])),
            (&["(True,)", "[true]"], json!([true])),
            (&["go left", "'go left'"], json!("go left")),
            (&["('None', '1', '', 'a, b', ' \\n\"')"], json!(["None", "1", "", "a, b", " \n\""])),
        ] {
            assert!(texts.iter().all(|text| read(text) == value), "{texts:?}");
            assert_eq!(read(&write(&value)), value);
        }
    }
}
