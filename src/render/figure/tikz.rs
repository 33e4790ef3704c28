//! Writes a drawing as TikZ that needs no library, and no font beyond LaTeX's own.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::drawing::{Anchor, Figure, Ink, Mark, Pen, Point, Stroke, number};

/// TeX points for each pixel. The widest figure then fits the 345 points of an article's text.
const POINTS: f64 = 0.535;

/// TeX builds a path in time quadratic in its length, so a long one is cut into paths of about this many strokes.
const STROKES: usize = 60;

/// A file that compiles alone, and is just the picture to a document that has loaded TikZ.
pub fn document(figure: &Figure) -> String {
    let inks = figure.drawing.0.iter().flat_map(|mark| match mark {
        Mark::Path(_, pen) | Mark::Disc(_, _, pen) => [pen.fill, pen.stroke],
        Mark::Text(_, _, font) => [Some(font.ink), None],
    });
    let define = |ink: &Ink| format!("  \\definecolor{{gc{}}}{{HTML}}{{{:06X}}}\n", ink.name, ink.rgb);
    let colours: String = inks.flatten().collect::<BTreeSet<Ink>>().iter().map(define).collect();
    let marks: String = figure.drawing.0.iter().map(mark).collect();
    let (width, height) = ((figure.size.0 * POINTS).ceil() + 1.0, (figure.size.1 * POINTS).ceil() + 1.0);
    format!(
        r"% Drawn by ghostcheck. Compile this file with pdflatex, or load the tikz package in a paper and
% \input it there, or paste its tikzpicture. \resizebox{{\linewidth}}{{!}}{{...}} changes its size.
\ifdefined\tikzpicture\def\ghostcheckend{{}}\else
  \documentclass{{article}}
  \usepackage[papersize={{{width}pt,{height}pt}},margin=0pt]{{geometry}}
  \usepackage{{tikz}}
  \pagestyle{{empty}}
  \setlength{{\parindent}}{{0pt}}
  \def\ghostcheckend{{\end{{document}}}}
  \begin{{document}}
\fi
\begin{{tikzpicture}}[x={POINTS}pt, y=-{POINTS}pt, line join=round, line cap=round,
    every node/.style={{inner sep=0pt, font=\fontsize{{10}}{{12}}\sffamily}}]
{colours}  \useasboundingbox (0,0) rectangle {};
{marks}\end{{tikzpicture}}%
\ghostcheckend
",
        pair(figure.size)
    )
}

fn pair(point: Point) -> String {
    format!("({},{})", number(point.0), number(point.1))
}

fn options(pen: &Pen) -> String {
    let width = pen.width * POINTS;
    let options = [
        pen.fill.map(|ink| format!("fill=gc{}", ink.name)),
        pen.stroke.map(|ink| format!("draw=gc{}, line width={}pt", ink.name, number(width))),
        pen.dashed.then(|| format!("dash pattern=on {0}pt off {0}pt", number(2.5 * width))),
    ];
    options.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn mark(mark: &Mark) -> String {
    match mark {
        Mark::Path(strokes, pen) => {
            let mut text = format!("  \\path[{}]", options(pen));
            let mut length = 0;
            for stroke in strokes {
                if length >= STROKES && matches!(stroke, Stroke::Move(_) | Stroke::Rectangle(..)) {
                    text += &format!(";\n  \\path[{}]", options(pen));
                    length = 0;
                }
                length += 1;
                text += &match *stroke {
                    Stroke::Move(to) => format!(" {}", pair(to)),
                    Stroke::Line(to) => format!(" -- {}", pair(to)),
                    Stroke::Curve(a, b, to) => {
                        format!(" .. controls {} and {} .. {}", pair(a), pair(b), pair(to))
                    }
                    Stroke::Rectangle(low, high) => format!(" {} rectangle {}", pair(low), pair(high)),
                    Stroke::Close => " -- cycle".into(),
                };
            }
            text + ";\n"
        }
        Mark::Disc(centre, radius, pen) => {
            format!("  \\path[{}] {} circle[radius={}];\n", options(pen), pair(*centre), number(*radius))
        }
        Mark::Text(at, text, font) => {
            let anchor = match font.anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
            };
            let (width, ink, at, text) = (font.width(text), font.ink.name, pair(*at), escaped(text));
            // A code point is much wider than its character, so the text shrinks to keep its place.
            let shrink = width / (width + text.matches("[U+").count() as f64 * 3.5 * font.size).max(1e-9);
            let (scale, weight) = (
                number(shrink * font.size * POINTS / 10.0).max(0.05),
                if font.bold { "\\bfseries " } else { "" },
            );

            format!("  \\node[anchor={anchor}, scale={scale}, text=gc{ink}] at {at} {{{weight}{text}}};\n")
        }
    }
}

/// `text` in ASCII that LaTeX prints as it is. A character that its fonts lack is shown by its code point.
pub fn escaped(text: &str) -> String {
    let mut letters: Vec<String> = Vec::new();
    for character in text.nfd() {
        match (accent(character), letters.last_mut()) {
            (Some(accent), Some(letter)) if letter.len() == 1 && *letter != " " => {
                let base = if *letter == "i" && !"cdb".contains(accent) { "\\i" } else { letter.as_str() };
                *letter = format!("\\{accent}{{{base}}}");
            }
            _ => letters.push(symbol(character)),
        }
    }
    letters.concat()
}

fn accent(mark: char) -> Option<char> {
    let marks =
        "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30A}\u{30B}\u{30C}\u{323}\u{327}\u{331}";
    marks.chars().zip("`'^~=u.\"rHvdcb".chars()).find(|pair| pair.0 == mark).map(|pair| pair.1)
}

fn symbol(character: char) -> String {
    const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho \
        varsigma sigma tau upsilon phi chi psi omega";
    // Each entry is a character, and then its command.
    const NAMED: &str = "ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi …dots –textendash —textemdash ’textquoteright";
    const MATHS: &str = "<mathord< >mathord> |vert \\backslash {lbrace }rbrace →to ×times ΓGamma ΔDelta ΘTheta ΛLambda \
        ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";
    let command = |table: &'static str| table.split(' ').find_map(|entry| entry.strip_prefix(character));
    let greek = (character as usize).checked_sub('α' as usize).and_then(|index| GREEK.split(' ').nth(index));
    match (character, command(NAMED), command(MATHS).or(greek)) {
        (_, Some(name), _) => format!("\\{name}{{}}"),
        (_, _, Some(name)) => format!("\\ensuremath{{\\{name}}}"),
        ('#' | '%' | '&' | '_', ..) => format!("\\{character}"),
        ('$' | '^' | '~' | '"' | '`', ..) => format!("\\texttt{{\\char{}}}", character as u32),
        // These would join their neighbours in a ligature.
        ('-' | '\'', ..) => format!("{character}{{}}"),
        (' '..='~', ..) => character.to_string(),
        _ => format!("[U+{:04X}]", character as u32),
    }
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn names_become_plain_latex() {
        assert_eq!(escaped("a_b & 5% #1"), r"a\_b \& 5\% \#1");
        assert_eq!(
            escaped(r"\x{$}"),
            r"\ensuremath{\backslash}x\ensuremath{\lbrace}\texttt{\char36}\ensuremath{\rbrace}"
        );
        assert_eq!(escaped("Nîmes ça ß β 東"), r"N\^{\i}mes \c{c}a \ss{} \ensuremath{\beta} [U+6771]");
    }
}
