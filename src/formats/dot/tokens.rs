//! The tokens of Graphviz's language.

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    /// A name or a number without quotes, which may be a keyword.
    Word(String),
    Quoted(String),
    Edge,
    Arrow,
    Mark(char),
    /// Text that is no token, and why. Nothing follows it.
    Broken(&'static str),
    End,
}

impl Token {
    pub fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Word(word) if word.eq_ignore_ascii_case(keyword))
    }
}

#[derive(Debug)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !belongs(character)).unwrap_or(self.rest.len()))
    }

    fn broken(&mut self, why: &'static str) -> Token {
        self.rest = "";
        Token::Broken(why)
    }

    pub fn next(&mut self) -> Token {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.take_while(|character| character != '\n');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let Some(length) = comment.find("*/") else {
                    return self.broken("this comment is not closed");
                };
                self.take(length + 4);
            } else {
                return self.token();
            }
        }
    }

    fn token(&mut self) -> Token {
        let in_name = |character: char| {
            character.is_ascii_alphanumeric()
                || character == '_'
                || !(character.is_ascii() || character.is_whitespace())
        };
        let mut characters = self.rest.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Token::End,
            (Some('"'), _) => self.string(),
            (Some('<'), _) => self.html(),
            (Some('-'), Some(second @ ('-' | '>'))) => {
                self.take(2);
                if second == '-' { Token::Edge } else { Token::Arrow }
            }
            (Some('0'..='9'), _) | (Some('-' | '.'), Some('0'..='9' | '.')) => {
                let number =
                    self.take(1).to_owned() + self.take_while(|next| next.is_ascii_digit() || next == '.');
                if self.rest.starts_with(in_name) {
                    return self.broken("a name that begins with a digit needs double quotes");
                }
                Token::Word(number)
            }
            (Some(first), _) if in_name(first) => Token::Word(self.take_while(in_name).into()),
            (Some(mark), _) => {
                self.take(mark.len_utf8());
                Token::Mark(mark)
            }
        }
    }

    /// Only `\"` and a backslash at the end of a line are escapes; any other backslash stays.
    fn string(&mut self) -> Token {
        let mut text = String::new();
        let mut characters = self.rest.char_indices().skip(1);
        while let Some((at, character)) = characters.next() {
            match character {
                '"' => {
                    self.take(at + 1);
                    return Token::Quoted(text);
                }
                '\\' => match characters.next() {
                    Some((_, '"')) => text.push('"'),
                    Some((_, '\n')) | None => {}
                    Some((_, other)) => text.extend(['\\', other]),
                },
                _ => text.push(character),
            }
        }
        self.broken("a quotation mark is not closed")
    }

    fn html(&mut self) -> Token {
        let mut depth = 0_usize;
        for (at, bracket) in self.rest.match_indices(['<', '>']) {
            depth = if bracket == "<" { depth + 1 } else { depth - 1 };
            if depth == 0 {
                return Token::Quoted(self.take(at + 1)[1..at].into());
            }
        }
        self.broken("a `<` is not closed")
    }
}
