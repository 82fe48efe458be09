//! A maze and its answer as text, SVG, PNG or JPEG.
//!
//! ```
//! use mazewise::draw::{Picture, TextStyle};
//! use mazewise::route::{self, Rules};
//!
//! let maze = "S.#\n#.E".parse()?;
//! let answer = route::shortest(&maze, Rules::default(), &Default::default())?;
//! let picture = Picture::new(&maze).answer(&answer, Rules::default());
//! assert_eq!(picture.text(TextStyle::default()).unwrap(), "S ↓ ██\n██→ E\n");
//! picture.write_svg(Vec::new())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod course;
#[cfg(feature = "fronts")]
mod drawing;
mod evidence;
mod layout;
mod legs;
mod letters;
#[cfg(feature = "png")]
mod overlay;
mod palette;
mod puzzle;
#[cfg(feature = "png")]
mod raster;
mod shading;
mod shape;
mod svg;
mod symbols;
mod terminal;
#[cfg(all(test, feature = "png"))]
mod tests;

use std::io::{self, Write};

use self::course::{Course, Move};
#[cfg(feature = "fronts")]
pub use self::drawing::{Drawing, DrawnLeg, Rings};
use self::evidence::{Evidence, Tint};
use self::layout::Layout;
use self::legs::Leg;
pub use self::letters::letters;
#[cfg(feature = "png")]
use self::overlay::Overlay;
#[cfg(feature = "png")]
pub use self::overlay::SpotPicture;
use self::palette::Colour;
pub use self::puzzle::PuzzlePicture;
use self::shading::Shading;
use self::symbols::symbols;
pub use self::terminal::TextStyle;
#[cfg(feature = "png")]
use crate::read::Backdrop;
use crate::route::{Audit, Rules, Safety};
use crate::words::{self, counted};
use crate::{Answer, Cell, Maze, Path, Reason, Walk, verify};

/// A maze, with a path or the reason why there is none.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    maze: &'a Maze,
    title: String,
    caption: String,
    /// The symbols of the start and the exit.
    ends: [char; 2],
    /// `None` if the maze's start only stands in for one that is missing.
    start: Option<Cell>,
    shading: Option<Shading>,
    legs: Vec<Leg>,
    /// It follows the last leg.
    losing_move: Option<Move>,
    evidence: Evidence,
    #[cfg(feature = "png")]
    backdrop: Option<Backdrop>,
}

impl<'a> Picture<'a> {
    /// The maze alone.
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            title: String::new(),
            caption: String::new(),
            ends: letters::ends(maze),
            start: Some(maze.start()),
            shading: Shading::of(maze),
            legs: Vec::new(),
            losing_move: None,
            evidence: Evidence::default(),
            #[cfg(feature = "png")]
            backdrop: None,
        }
    }

    /// Files are drawn on the picture that the maze was read from, with no heading or legend.
    /// Nothing changes if `backdrop` is that of a maze of another size. It needs the feature `png`.
    #[cfg(feature = "png")]
    #[must_use]
    pub fn on(mut self, backdrop: &Backdrop) -> Self {
        if backdrop.fits(self.maze.grid()) {
            self.backdrop = Some(backdrop.clone());
        }
        self
    }

    /// The heading of an SVG or PNG picture. It stays text, whatever it holds.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }

    /// The words under the heading, in place of those that a path or a reason brought.
    #[must_use]
    pub fn caption(self, caption: &str) -> Self {
        Self {
            caption: caption.into(),
            ..self
        }
    }

    /// The symbols for the start and the exit, such as those of the maze's file. They must be
    /// printable ASCII, or nothing changes.
    #[must_use]
    pub fn ends(self, start: char, exit: char) -> Self {
        if start.is_ascii_graphic() && exit.is_ascii_graphic() {
            Self {
                ends: [start, exit],
                ..self
            }
        } else {
            self
        }
    }

    #[cfg(feature = "fronts")]
    pub(crate) fn without_start(mut self) -> Self {
        self.start = None;
        self
    }

    /// Draws the path of `answer`, or its reason.
    #[must_use]
    pub fn answer(self, answer: &Answer, rules: Rules) -> Self {
        self.any_answer(answer, rules, Self::path)
    }

    /// As [`answer`](Self::answer), for that of [`cheapest`](crate::route::cheapest).
    ///
    /// ```
    /// use mazewise::draw::{Picture, TextStyle};
    /// use mazewise::route::{self, Rules};
    ///
    /// let maze = "S..\n...\n..E".parse()?;
    /// let rules = Rules::default().diagonal(true);
    /// let answer = route::cheapest(&maze, rules, &Default::default())?;
    /// let picture = Picture::new(&maze).walk_answer(&answer, rules);
    /// assert_eq!(picture.text(TextStyle::default()).unwrap(), "S · ·\n· ↘ ·\n· · E\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn walk_answer(self, answer: &Answer<Walk>, rules: Rules) -> Self {
        self.any_answer(answer, rules, Self::walk)
    }

    /// Draws what an audit under `rules` found: the best route of a safe level, the way to lose
    /// with its last move marked, or the reason why the level cannot be won.
    #[must_use]
    pub fn audit(self, audit: &Audit, rules: Rules) -> Self {
        match audit.safety() {
            Safety::Safe { route: Ok(walk) } => {
                let picture = self.walk(walk, rules);
                let caption = format!("Safe: the best route takes {}", picture.caption);
                picture.caption(&caption)
            }
            Safety::Safe { route: Err(_) } => self.caption("Safe"),
            Safety::Losable { way, reason } => self
                .reason_under(reason, rules)
                .losing_walk(way, rules)
                .caption(&format!("Losable: {reason}")),
            Safety::Unwinnable { reason } => self
                .reason_under(reason, rules)
                .caption(&format!("Unwinnable: {reason}")),
            Safety::Unknown { cause } => self.caption(&cause.to_string()),
        }
    }

    /// Draws `path`, with a new leg at each key and each stop that `rules` count. A path that
    /// leaves the floor is not drawn.
    #[must_use]
    pub fn path(mut self, path: &Path, rules: Rules) -> Self {
        let end = path.end();
        if verify::leg(self.maze.grid(), path.start(), end, path).is_err() {
            return self;
        }
        self.legs = legs::of_path(self.maze, rules, path);
        self.losing_move = None;
        self.caption(&summary(path.steps(), path.start(), end))
    }

    /// As [`path`](Self::path), with diagonals and jumps. A move to a cell that is not next to
    /// the last is drawn as a jump.
    #[must_use]
    pub fn walk(mut self, walk: &Walk, rules: Rules) -> Self {
        if !self.is_on_the_floor(walk) {
            return self;
        }
        self.legs = legs::of_walk(self.maze, rules, walk);
        self.losing_move = None;
        self.caption = summary(walk.steps(), walk.start(), walk.end());
        if self.maze.costs().is_some() || rules.diagonal {
            self.caption += &format!(", at a cost of {}", words::cost(walk.cost()));
        }
        self
    }

    /// Draws what `reason` rests on: the part that can be reached, the door that bars the way, the
    /// chessboard colouring, or the bottleneck. It assumes the default [`Rules`];
    /// [`walk_answer`](Self::walk_answer) takes others.
    #[must_use]
    pub fn reason(self, reason: &Reason) -> Self {
        self.reason_under(reason, Rules::default())
    }

    /// The picture for a terminal, or `None` if it does not fit `style`.
    pub fn text(&self, style: TextStyle) -> Option<String> {
        #[cfg(feature = "png")]
        if let Some(backdrop) = &self.backdrop
            && backdrop.has_wide_passages(self.maze.grid())
        {
            // Scaled down, the thin walls of such a picture would vanish.
            terminal::draw(self, style.colour(false))?;
        }
        terminal::draw(self, style)
    }

    /// Writes the picture as SVG.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        #[cfg(feature = "png")]
        if let Some(backdrop) = &self.backdrop {
            return Overlay::new(self, backdrop)?.write_svg(out);
        }
        svg::write(self, &Layout::new(self), out)
    }

    /// Writes the picture as PNG: row by row, unless it is drawn [`on`](Self::on) another.
    /// It needs the feature `png`.
    ///
    /// # Errors
    ///
    /// If writing fails.
    #[cfg(feature = "png")]
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        match &self.backdrop {
            Some(backdrop) => raster::write_whole(&Overlay::new(self, backdrop)?.painted(), out),
            None => raster::write(self, &Layout::new(self), out),
        }
    }

    /// Writes the picture as JPEG. It needs the feature `images`.
    ///
    /// # Errors
    ///
    /// If writing fails, or a side has more than 65,535 pixels.
    #[cfg(feature = "images")]
    pub fn write_jpeg(&self, out: impl Write) -> io::Result<()> {
        let mut png = Vec::new();
        self.write_png(&mut png)?;
        raster::write_as_jpeg(&png, out)
    }

    fn any_answer<T>(
        self,
        answer: &Answer<T>,
        rules: Rules,
        draw: fn(Self, &T, Rules) -> Self,
    ) -> Self {
        match answer {
            Answer::Found(way) => draw(self, way, rules),
            Answer::Impossible(reason) => self.reason_under(reason, rules),
            Answer::Unknown { cause, best } => match best {
                Some(way) => draw(self, way, rules).caption(&cause.to_string()),
                None => self.caption(&cause.to_string()),
            },
        }
    }

    fn reason_under(mut self, reason: &Reason, rules: Rules) -> Self {
        self.evidence = Evidence::of(self.maze, rules, reason);
        self.legs.clear();
        self.losing_move = None;
        if let Some(path) = self.evidence.path.take() {
            self.legs.push(Leg {
                course: Course::new(path.start(), legs::moves_of_path(&path)),
                label: "a shortest way".into(),
                colour: palette::of_leg(0),
            });
        }
        self.caption(&format!("No: {reason}"))
    }

    fn losing_walk(mut self, way: &Walk, rules: Rules) -> Self {
        let [start, between @ .., _] = way.cells() else {
            return self;
        };
        if !self.is_on_the_floor(way) {
            return self;
        }
        let before = Walk::new(*start, between.iter().copied(), way.cost());
        self.legs = legs::of_walk(self.maze, rules, &before);
        for (number, leg) in self.legs.iter_mut().enumerate() {
            leg.colour = palette::of_leg_before_loss(number);
        }
        self.losing_move = legs::moves_of_walk(self.maze, way).last();
        self
    }

    fn is_on_the_floor(&self, walk: &Walk) -> bool {
        let grid = self.maze.grid();
        walk.cells().iter().all(|&cell| grid.is_floor(cell))
    }

    fn is_tinted(&self, cell: Cell) -> bool {
        self.evidence
            .tint
            .as_ref()
            .is_some_and(|(tint, _)| match tint {
                Tint::Cells(cells) => cells.is_floor(cell),
                Tint::Chessboard => cell.is_dark(),
            })
    }

    fn shade(&self, cell: Cell) -> u8 {
        self.shading.as_ref().map_or(0, |shading| shading.at(cell))
    }

    /// The colour of `cell` under all lines and marks.
    fn ground(&self, cell: Cell) -> Colour {
        if self.maze.grid().is_floor(cell) {
            palette::of_floor(self.shade(cell), self.is_tinted(cell))
        } else {
            palette::WALL
        }
    }

    fn is_marked(&self, cell: Cell) -> bool {
        cell == self.maze.start() || self.maze.marks().any(|(marked, _)| marked == cell)
    }

    /// Where the line begins or ends with nothing else to show it. A loop has no such place.
    fn free_ends(&self) -> Vec<(Cell, Colour)> {
        let (Some(first), Some(last)) = (self.legs.first(), self.legs.last()) else {
            return Vec::new();
        };
        if first.course.start() == last.course.end() || self.losing_move.is_some() {
            return Vec::new();
        }
        let mut ends = vec![
            (first.course.start(), first.colour),
            (last.course.end(), last.colour),
        ];
        ends.retain(|&(cell, _)| !self.is_marked(cell));
        ends
    }
}

fn summary(steps: u64, start: Cell, end: Cell) -> String {
    format!("{} from {start} to {end}", counted(steps, "step"))
}
