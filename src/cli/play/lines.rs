//! Plays one line at a time, for scripts and for terminals that have no screen.

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs::{Decoder, UTF_8};

use crate::base::{Error, Input, Result};
use crate::board::Shape;
use crate::cli::{Context, Exit};
use crate::jobs::{PlayCommand, Session};
use crate::render::play as render;
use crate::report::{PlayState, Unanswered};

/// The longest line, in bytes.
const LONGEST: usize = 1 << 20;

/// The most lines for the board or for a list of vertices.
const HEIGHT: usize = 44;

/// Plays until the game is decided or the input ends. A refused line changes nothing, and makes the exit code 2.
pub fn play(session: &mut Session, context: &Context) -> Result<Exit> {
    let mut state = session.state();
    if !context.json {
        context.print(&format!("{}\n", render::title(&state)))?;
    }
    show(&state, context)?;
    let (mut lines, mut exit) = (Lines::open(context.input("-"))?, Exit::Success);
    for number in 1_u64.. {
        let Some(line) = (!state.is_decided()).then(|| lines.next()).transpose()?.flatten() else { break };
        context.budget.check_time()?;
        let outcome = match session.read(&line) {
            Ok(None) => continue,
            Ok(Some(PlayCommand::Quit)) => break,
            Ok(Some(command)) => session.apply(command),
            Err(_) if line.contains([char::REPLACEMENT_CHARACTER, '\0']) => Err(Error::input(format!(
                "it is not {} text: name its encoding, as in --encoding windows-1252",
                lines.decoder.encoding().name()
            ))),
            Err(error) => Err(error),
        };
        match outcome {
            Ok(next) => {
                state = next;
                show(&state, context)?;
            }
            Err(error @ Error::Input(_)) => {
                let error = error.at(&format!("line {number}"));
                if context.json {
                    context.print_line(&Unanswered::new((&*state.board).into(), &error))?;
                }
                exit = context.error(&error);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(exit)
}

/// The lines of an input, each decoded as soon as it has arrived.
struct Lines {
    input: Input,
    reader: Option<Box<dyn Read + Send>>,
    decoder: Decoder,
    /// The text after the last line feed.
    unfinished: String,
    finished: VecDeque<String>,
}

impl Lines {
    fn open(input: Input) -> Result<Self> {
        let (reader, decoder) = (Some(input.open()?), input.encoding().unwrap_or(UTF_8).new_decoder());
        Ok(Self { input, reader, decoder, unfinished: String::new(), finished: VecDeque::new() })
    }

    fn next(&mut self) -> Result<Option<String>> {
        while let Some(reader) = self.reader.as_mut().filter(|_| self.finished.is_empty()) {
            let mut bytes = [0; 4096];
            let length = reader.read(&mut bytes).map_err(|error| self.input.unreadable(&error))?;
            self.unfinished.reserve(self.decoder.max_utf8_buffer_length(length).expect("the piece is small"));
            // With that much room, the decoder takes the whole piece.
            let _ = self.decoder.decode_to_string(&bytes[..length], &mut self.unfinished, length == 0);
            self.reader.take_if(|_| length == 0);
            let end = if length == 0 {
                self.unfinished.len()
            } else {
                self.unfinished.rfind('\n').map_or(0, |at| at + 1)
            };
            let text: String = self.unfinished.drain(..end).collect();
            // DOS programs end a file with Ctrl-Z, and old Macintosh ones end a line with a carriage return.
            self.finished.extend(
                text.trim_end_matches('\u{1A}').lines().flat_map(|line| line.split('\r')).map(String::from),
            );
            if self.unfinished.len() > LONGEST {
                return Err(Error::input(
                    "standard input is not a list of moves: write one move on each line",
                ));
            }
        }
        Ok(self.finished.pop_front())
    }
}

fn show(state: &PlayState, context: &Context) -> Result<()> {
    if context.json {
        return context.print_line(state);
    }
    if let Some(hint) = state.hint {
        return context.print(&format!("{}\n", render::hint(state, hint)));
    }
    let picture = render::board(state, None, (context.width(), HEIGHT));
    let choices = match state.board.shape() {
        Shape::Graph(_) if !state.is_decided() => {
            render::vertices(state, &state.choices().collect::<Vec<_>>(), None, HEIGHT)
        }
        _ => String::new(),
    };
    context.print(&format!("\n{picture}{}{}\n{choices}", render::pieces(state), render::status(state)))
}
