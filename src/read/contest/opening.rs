//! What comes before the first case and after the last: titles, the case count, and which
//! problem the file is.

use std::io::Read;
use std::sync::Arc;

use super::Problem;
use super::header::PlacedNumber;
use super::layout::{Framing, InputLayout};
use super::source::{BytePosition, MEMORY, Source, is_space};
use super::undecoded::{self, is_garbled_data};
use crate::read::{Diagnostic, Place, Remedy};

/// What a line outside a case looks like.
enum OuterLine {
    /// Numbers, which begin at this position.
    Data(BytePosition),
    /// Nothing but cell letters.
    Row,
    /// Numbers or cells, among bytes that did not decode.
    Garbled,
    Text,
}

/// What the beginning of the file says about the rest.
pub(super) struct Preamble {
    pub(super) layout: Arc<InputLayout>,
    pub(super) count: Option<u64>,
}

impl<R: Read> Source<R> {
    /// Looks at the line ahead, and consumes it unless it is data.
    fn classify_line(&mut self) -> OuterLine {
        let layout = Arc::clone(&self.layout);
        let is_cell_letter = |symbol| layout.alphabet.is_letter(symbol);
        let first = self.position();
        let mut words = 0;
        let mut numbers = 0;
        let mut only_cells = true;
        let mut only_data = layout.built_in.is_none();
        let mut only_dots = true;
        let mut run = 0;
        let mut run_start = first;
        let mut leads_with_number = false;
        while self
            .skip_while(|symbol| symbol == ' ')
            .is_some_and(|symbol| symbol != '\n')
        {
            let from = self.position();
            let mut numeric = true;
            let mut has_digit = false;
            self.skip_while(|symbol| {
                if !is_space(symbol) {
                    // A third number may run into the first row: `4 4 5S.X.`.
                    numeric &= symbol.is_ascii_digit()
                        || symbol == '-' && !has_digit
                        || run == 2 && has_digit && is_cell_letter(symbol);
                    has_digit |= symbol.is_ascii_digit();
                    only_data &= symbol.is_ascii_digit() || is_cell_letter(symbol);
                    only_cells &= is_cell_letter(symbol);
                    only_dots &= !symbol.is_ascii_alphabetic() && layout.built_in.is_some();
                }
                !is_space(symbol)
            });
            let numeric = numeric && has_digit;
            leads_with_number |= numeric && words == 0;
            words += 1;
            numbers += usize::from(numeric);
            if run == 0 {
                run_start = from;
            }
            run = if numeric { run + 1 } else { 0 };
            // A short header may share its line with its rows.
            if leads_with_number && only_data && words > numbers {
                return OuterLine::Data(first);
            }
            if run == 3 {
                return OuterLine::Data(if leads_with_number { first } else { run_start });
            }
        }
        if leads_with_number && 2 * numbers > words {
            OuterLine::Data(first)
        } else if only_cells && !only_dots {
            OuterLine::Row
        } else if is_garbled_data(&self.text_since(first), &layout.alphabet) {
            OuterLine::Garbled
        } else {
            OuterLine::Text
        }
    }

    /// Skips to the first number, and returns the warning owed if that passed any text.
    fn skip_title(&mut self) -> Result<Option<Diagnostic>, Diagnostic> {
        let mut title = None;
        let mut row = None;
        while self.skip_space().is_some() {
            let first = self.checkpoint();
            let line = self.classify_line();
            let end = if let OuterLine::Data(data) = line {
                data
            } else {
                self.position()
            };
            if end != first && title.is_none() {
                title = Some(self.place(first, end.offset, "skipped"));
            }
            match line {
                OuterLine::Data(data) if row.is_none() => {
                    self.rewind(data);
                    return Ok(title.map(|place| {
                        Diagnostic::new("the text before the first number is taken for a title")
                            .at(place)
                    }));
                }
                OuterLine::Data(_) => break,
                OuterLine::Row => {
                    row = row.or_else(|| Some(self.place(first, end.offset, "a row of cells")))
                }
                OuterLine::Garbled => {
                    return Err(undecoded::fault(
                        "case 1",
                        self.place(first, end.offset, ""),
                    ));
                }
                OuterLine::Text => {}
            }
        }
        let help = "a contest case begins with a line of numbers; a maze alone can be solved";
        Err(match (row, title) {
            (Some(place), _) => Diagnostic::new("case 1 has no header")
                .at(place)
                .with_remedy(help, Remedy::ReadAsMaze),
            (_, Some(place)) => Diagnostic::new("the input is not a contest file")
                .at(Place {
                    label: "no case follows".into(),
                    ..place
                })
                .with_remedy(help, Remedy::ReadAsMaze),
            _ => Diagnostic::new("the input is empty"),
        })
    }

    /// Reads up to the first case's header. Without a `layout`, it is one of the two problems.
    pub(super) fn opening(
        &mut self,
        layout: Option<Arc<InputLayout>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Preamble, Diagnostic> {
        // The titles of both problems are told from rows by the letters of the one that has some.
        if let Some(layout) = layout.as_ref().filter(|layout| layout.built_in.is_none()) {
            self.layout = Arc::clone(layout);
        }
        warnings.extend(self.skip_title()?);
        let first = self.checkpoint();
        let (layout, has_count) = match layout {
            Some(layout) if layout.built_in.is_none() => {
                (Arc::clone(&layout), self.has_count(&layout))
            }
            _ => {
                let (problem, has_count) =
                    self.problem_and_count(layout.and_then(|layout| layout.built_in));
                (Arc::clone(&problem.statement().layout), has_count)
            }
        };
        self.rewind(first);
        let mut count = (layout.framing == Framing::One).then_some(1);
        if has_count {
            let number = self.number();
            let number = number.map_err(|bad| self.describe(bad, "the file", "number of cases"))?;
            if layout.framing == Framing::Counted {
                count = Some(number.value);
            } else {
                let message =
                    "the first number is taken for a case count, which this problem does not have";
                warnings.push(Diagnostic::new(message).at(self.place_of(number, "skipped")));
                count = None;
            }
        }
        Ok(Preamble { layout, count })
    }

    /// Whether the file begins with a count of its cases. The problem's word stands, unless the
    /// numbers before the first cell leave no doubt.
    fn has_count(&mut self, layout: &InputLayout) -> bool {
        let is_counted = layout.framing == Framing::Counted;
        let (line, in_header) = (self.position().line(), layout.header.len());
        if self.take_last_line(&layout.framing) {
            return false;
        }
        let (mut numbers, mut on_first_line) = (0, 0);
        while numbers <= in_header + 1
            && self.skip_space().is_some_and(|next| next.is_ascii_digit())
        {
            let Ok(number) = self.number() else { break };
            numbers += 1;
            on_first_line += usize::from(number.from.line() == line);
            if numbers == 1 && number.value == 0 && is_counted {
                return true;
            }
        }
        let has_digit_cells = (b'0'..=b'9').any(|digit| layout.alphabet.of_byte(digit).is_some());
        let letters_follow = !has_digit_cells && self.peek().is_some();
        let first_line = layout.line_lengths[0];
        if is_counted {
            let is_header = on_first_line == first_line && first_line > 1;
            let is_only_header =
                letters_follow && numbers == in_header && on_first_line >= first_line;
            !is_header && !is_only_header
        } else {
            letters_follow && numbers == in_header + 1 && on_first_line == 1 && first_line > 1
        }
    }

    /// Which of the two problems the file is, unless that is given, and whether it begins with a count.
    fn problem_and_count(&mut self, problem: Option<Problem>) -> (Problem, bool) {
        let first = self.position();
        let (numbers, next) = self.leading_numbers();
        let on_first_line = numbers
            .iter()
            .filter(|number| number.from.line() == first.line())
            .count();
        let letters_follow = next.is_some_and(|symbol| !symbol.is_ascii_digit());
        let looks_exact =
            is_terminator(&numbers) || (numbers.len() <= 4 && letters_follow) || on_first_line == 3;
        let problem = problem.unwrap_or(if looks_exact {
            Problem::Exact
        } else {
            Problem::Key
        });
        let has_count = match problem {
            Problem::Exact => numbers.len() == 4 && letters_follow && on_first_line == 1,
            Problem::Key if on_first_line == 8 => self.run_on_line_has_count(&numbers),
            Problem::Key => on_first_line < 4,
        };
        (problem, has_count)
    }

    /// As many numbers as it takes to tell the forms apart, and the character after them.
    fn leading_numbers(&mut self) -> (Vec<PlacedNumber>, Option<char>) {
        let mut numbers: Vec<PlacedNumber> = Vec::new();
        while numbers.len() < 8 && !is_terminator(&numbers) {
            let no_cases =
                matches!(numbers[..], [PlacedNumber { value: 0, .. }]) && self.peek() != Some(' ');
            match if no_cases { None } else { self.skip_space() } {
                Some('0'..='9') => {
                    let from = self.position();
                    // An unspaced row of digits is no number, but still shows which form this is.
                    let unspaced = PlacedNumber {
                        value: 0,
                        from,
                        to: from.offset,
                    };
                    numbers.push(self.number().unwrap_or(unspaced));
                }
                other => return (numbers, other),
            }
        }
        (numbers, None)
    }

    /// Whether eight or more numbers on the first line of a key file begin with the case count.
    /// If both readings give a possible header, the cells that follow decide.
    fn run_on_line_has_count(&mut self, numbers: &[PlacedNumber]) -> bool {
        let is_header = |header: &[PlacedNumber]| {
            header[1..]
                .iter()
                .all(|position| (1..=header[0].value).contains(&position.value))
        };
        match (is_header(&numbers[1..]), is_header(&numbers[..7])) {
            (true, true) => {
                self.rewind(numbers[7].from);
                let mut cells = 0;
                let mut word_ends_case = false;
                let wanted = numbers[0].value.saturating_mul(numbers[0].value);
                let limit = numbers[0].from.offset + MEMORY as u64 / 2;
                while cells < wanted
                    && self.position().offset < limit
                    && matches!(self.skip_space(), Some('0' | '1'))
                {
                    let after = self.skip_while(|symbol| {
                        matches!(symbol, '0' | '1') && cells <= wanted && {
                            cells += 1;
                            true
                        }
                    });
                    word_ends_case = cells == wanted && after.is_none_or(is_space);
                }
                // A header never begins with a lone 0 or 1, so another cell means another size.
                let more_cells = self
                    .skip_while(|symbol| symbol == ' ')
                    .is_some_and(|next| next != '\n')
                    && self.number().is_ok_and(|next| next.value < 2);
                !word_ends_case || more_cells
            }
            (with_count, without) => with_count || !without,
        }
    }

    /// Text stands where the header of case number `case` should. If no case follows, this is
    /// the warning that it is ignored; otherwise it is an error.
    pub(super) fn closing_text(
        &mut self,
        layout: &InputLayout,
        case: u64,
    ) -> Result<Diagnostic, Diagnostic> {
        let place = self.place(self.position(), u64::MAX, "");
        let labelled = |label: &str| Place {
            label: label.into(),
            ..place.clone()
        };
        while self.skip_space().is_some() {
            let first = self.checkpoint();
            match self.classify_line() {
                OuterLine::Text => {}
                OuterLine::Garbled => {
                    let line = self.place(first, u64::MAX, "");
                    return Err(undecoded::fault(&format!("case {case}"), line));
                }
                // The sample's output, pasted with it, has one number a line.
                OuterLine::Data(data) if self.is_lone_number(data) => {}
                OuterLine::Data(_) | OuterLine::Row => {
                    return Err(Diagnostic::new(format!(
                        "case {case} does not begin with its header"
                    ))
                    .at(labelled("not a number"))
                    .with_help(layout.header_help()));
                }
            }
        }
        Ok(ignored_after_last_case(labelled("ignored from here on")))
    }

    fn is_lone_number(&mut self, from: BytePosition) -> bool {
        self.rewind(from);
        self.number().is_ok()
            && self
                .skip_while(|symbol| symbol == ' ')
                .is_none_or(|next| next == '\n')
    }
}

pub(super) fn ignored_after_last_case(place: Place) -> Diagnostic {
    Diagnostic::new("there is data after the last case").at(place)
}

fn is_terminator(numbers: &[PlacedNumber]) -> bool {
    numbers.len() == 3 && numbers.iter().all(|number| number.value == 0)
}
