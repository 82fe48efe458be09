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

mod book;
#[cfg(feature = "fronts")]
mod drawing;
mod layout;
mod legs;
#[cfg(feature = "png")]
mod overlay;
mod palette;
mod puzzle;
#[cfg(feature = "png")]
mod raster;
mod rings;
mod shading;
mod shape;
mod stretch;
mod svg;
mod symbols;
mod terminal;
#[cfg(all(test, feature = "png"))]
mod tests;

use std::io::{self, Write};

pub use self::book::BookPage;
#[cfg(feature = "fronts")]
pub use self::drawing::{Drawing, DrawnLeg, Rings};
use self::layout::Layout;
use self::legs::Leg;
#[cfg(feature = "png")]
use self::overlay::Overlay;
#[cfg(feature = "png")]
pub use self::overlay::SpotPicture;
use self::palette::Colour;
pub use self::puzzle::PuzzlePicture;
use self::rings::{RingRole, Ringed};
use self::shading::Shading;
use self::stretch::Hop;
use self::symbols::symbols;
pub use self::terminal::TextStyle;
use crate::grade::{Grade, Verdict};
use crate::model::{Audit, Evidence, Rules, Safety, Tint};
#[cfg(feature = "png")]
use crate::read::Backdrop;
use crate::route::DistanceField;
use crate::words::{self, counted};
use crate::{Answer, Cell, Mark, Maze, Path, Reason};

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
    losing_move: Option<Hop>,
    /// With its words for the legend.
    tint: Option<(Tint, &'static str)>,
    ringed: Vec<Ringed>,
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
            ends: usual_ends(maze),
            start: Some(maze.start()),
            shading: Shading::of(maze),
            legs: Vec::new(),
            losing_move: None,
            tint: None,
            ringed: Vec::new(),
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

    /// Draws the path of `answer`, or its [reason](Self::reason).
    ///
    /// ```
    /// use mazewise::draw::{Picture, TextStyle};
    /// use mazewise::route::{self, Rules};
    ///
    /// let maze = "S..\n...\n..E".parse()?;
    /// let rules = Rules::default().diagonal(true);
    /// let answer = route::shortest(&maze, rules, &Default::default())?;
    /// let picture = Picture::new(&maze).answer(&answer, rules);
    /// assert_eq!(picture.text(TextStyle::default()).unwrap(), "S · ·\n· ↘ ·\n· · E\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn answer(self, answer: &Answer, rules: Rules) -> Self {
        match answer {
            Answer::Found(path) => self.path(path, rules),
            Answer::Impossible(reason) => self.reason(reason),
            Answer::Unknown { cause, best } => match best {
                Some(path) => self.path(path, rules).caption(&cause.to_string()),
                None => self.caption(&cause.to_string()),
            },
        }
    }

    /// Draws what an audit under `rules` found: the best route of a safe level, the way to lose
    /// with its last move marked, or the reason why the level cannot be won.
    #[must_use]
    pub fn audit(self, audit: &Audit, rules: Rules) -> Self {
        match audit.safety() {
            Safety::Safe { route: Ok(path) } => {
                let picture = self.path(path, rules);
                let caption = format!("Safe: the best route takes {}", picture.caption);
                picture.caption(&caption)
            }
            Safety::Safe { route: Err(_) } => self.caption("Safe"),
            Safety::Losable { way, reason } => self
                .reason(reason)
                .losing_way(way, rules)
                .caption(&format!("Losable: {reason}")),
            Safety::Unwinnable { reason } => self
                .reason(reason)
                .caption(&format!("Unwinnable: {reason}")),
            Safety::Unknown { cause } => self.caption(&cause.to_string()),
        }
    }

    /// Draws a graded path as far as it is legal, with a ring where it breaks a rule.
    #[must_use]
    pub fn grade(self, grade: &Grade, rules: Rules) -> Self {
        let mut picture = self.path(&grade.played, rules);
        if let Verdict::Illegal { to, .. } = grade.verdict {
            let grid = picture.maze.grid();
            let cells = [to, grade.played.end()].into_iter();
            picture.ringed = vec![Ringed {
                cells: cells.filter(|&cell| grid.contains(cell)).take(1).collect(),
                role: RingRole::Cause,
                label: "breaks a rule",
            }];
        }
        picture.caption(&format!("Graded {}: {grade}", grade.verdict.kind()))
    }

    /// Shades the floor as a heat map of `field`, in place of its costs: the darker, the further.
    /// What the field does not reach stays plain. It is not drawn [on](Self::on) a picture.
    #[must_use]
    pub fn field(mut self, field: &DistanceField) -> Self {
        self.shading = Some(Shading::of_field(field, self.maze.grid()));
        #[cfg(feature = "png")]
        self.backdrop.take();
        if self.caption.is_empty() {
            let reached = field.reached().count() as u64;
            self.caption = format!("A field of {}", counted(reached, "cell"));
        }
        self
    }

    /// Draws `path`, with a new leg at each key and each stop that `rules` count. A path that
    /// leaves the floor is not drawn.
    #[must_use]
    pub fn path(mut self, path: &Path, rules: Rules) -> Self {
        if !self.is_on_the_floor(path) {
            return self;
        }
        self.legs = legs::of_path(self.maze, rules, path);
        self.losing_move = None;
        let steps = counted(path.steps(), "step");
        self.caption = format!("{steps} from {} to {}", path.start(), path.end());
        if rules.has_costs(self.maze) {
            self.caption += &format!(", at a cost of {}", words::cost(path.cost()));
        }
        self
    }

    /// Rings the cells that `reason` names, such as the door that bars the way or the bottleneck.
    /// [`evidence`](Self::evidence) adds what it rests on.
    #[must_use]
    pub fn reason(mut self, reason: &Reason) -> Self {
        self.ringed = rings::named_by(reason, self.maze.grid());
        self.tint = None;
        self.legs.clear();
        self.losing_move = None;
        self.caption(&format!("No: {reason}"))
    }

    /// Adds to a reason that is drawn already what it [rests on](crate::evidence).
    #[must_use]
    pub fn evidence(mut self, evidence: Evidence) -> Self {
        self.tint = evidence.tint;
        let way = evidence
            .shortest_way
            .filter(|way| self.is_on_the_floor(way));
        self.legs.extend(way.map(|path| Leg {
            path,
            label: "a shortest way".into(),
            colour: palette::of_leg(0),
        }));
        self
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

    fn losing_way(mut self, way: &Path, rules: Rules) -> Self {
        if way.steps() == 0 || !self.is_on_the_floor(way) {
            return self;
        }
        let between = way.cells().take(way.moves().len()).skip(1);
        self.legs = legs::of_path(self.maze, rules, &Path::through(way.start(), between));
        for (number, leg) in self.legs.iter_mut().enumerate() {
            leg.colour = palette::of_leg_before_loss(number);
        }
        self.losing_move = legs::as_drawn(self.maze, way).last();
        self
    }

    fn is_on_the_floor(&self, path: &Path) -> bool {
        path.cells().all(|cell| self.maze.grid().is_floor(cell))
    }

    /// Each cell that has a ring.
    fn rings(&self) -> impl Iterator<Item = (Cell, RingRole)> + '_ {
        let groups = self.ringed.iter();
        groups.flat_map(|ringed| ringed.cells.iter().map(|&cell| (cell, ringed.role)))
    }

    fn is_tinted(&self, cell: Cell) -> bool {
        self.tint.as_ref().is_some_and(|(tint, _)| match tint {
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
        if first.path.start() == last.path.end() || self.losing_move.is_some() {
            return Vec::new();
        }
        let mut ends = vec![
            (first.path.start(), first.colour),
            (last.path.end(), last.colour),
        ];
        ends.retain(|&(cell, _)| !self.is_marked(cell));
        ends
    }
}

/// The symbols for the start and the exit. Where letters are keys and doors, they are no letters.
fn usual_ends(maze: &Maze) -> [char; 2] {
    let is_lettered = |(_, mark)| matches!(mark, Mark::Key(_) | Mark::Door(_));
    if maze.marks().any(is_lettered) {
        ['@', '^']
    } else {
        ['S', 'E']
    }
}
