//! Users' text as Markdown that shows it and does nothing else.

use crate::base::words::printable;

/// One line of text. What stands between two backquotes is code.
pub fn line(text: &str) -> String {
    let text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let parts: Vec<&str> = text.split('`').collect();
    if parts.len().is_multiple_of(2) || text.contains("``") {
        return escaped(&text, true);
    }
    let part =
        |(index, part): (usize, &&str)| if index % 2 == 0 { escaped(part, index == 0) } else { code(part) };
    parts.iter().enumerate().map(part).collect()
}

/// Paragraphs, each followed by a blank line.
pub fn paragraphs(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let paragraphs = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| format!("{}\n\n", line(&lines.join(" ")))).collect()
}

/// Code within a line. A bar would end a table's cell even there, so code with one is shown as plain text.
pub fn code(text: &str) -> String {
    let text = printable(text);
    if text.contains(['`', '|']) || text.is_empty() { escaped(&text, true) } else { format!("`{text}`") }
}

/// A block of Python, followed by a blank line.
pub fn python(source: &str) -> String {
    let longest_run = source.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let lines: String =
        source.trim().lines().map(|line| printable(&line.replace('\t', "    ")) + "\n").collect();
    format!("{fence}python\n{lines}{fence}\n\n")
}

fn escaped(text: &str, begins_line: bool) -> String {
    // At the start of a line these would open a list or a rule.
    let after_digits = text.find(|character: char| !character.is_ascii_digit()).filter(|_| begins_line);
    let mut shown = String::new();
    for (place, character) in text.char_indices() {
        if "\\`*_[]<>|&#~$".contains(character)
            || (Some(place) == after_digits && "-+.)=".contains(character))
        {
            shown.push('\\');
        }
        shown.push(character);
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_text_stays_text() {
        assert_eq!(line("<b>[a](b)|\n# `x < y`"), r"\<b\>\[a\](b)\| \# `x < y`");
        assert_eq!(line("1. `a|<b>` and ` <i>"), r"1\. \`a\|\<b\>\` and \` \<i\>");
        assert_eq!(line("`a|<b>`"), r"a\|\<b\>");
        assert_eq!(paragraphs("a\nb\n \n- c\n"), "a b\n\n\\- c\n\n");
        assert_eq!(python("# ```\n"), "````python\n# ```\n````\n\n");
    }
}
