//! A maze and its answer as text, SVG or PNG.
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

mod evidence;
mod layout;
mod letters;
#[cfg(feature = "png")]
mod overlay;
mod palette;
#[cfg(feature = "png")]
mod raster;
mod svg;
mod terminal;
#[cfg(all(test, feature = "png"))]
mod tests;

use std::io::{self, Write};

use self::evidence::{Evidence, Tint};
use self::layout::Layout;
pub use self::letters::letters;
#[cfg(feature = "png")]
use self::overlay::Overlay;
pub use self::terminal::TextStyle;
#[cfg(feature = "png")]
use crate::read::Backdrop;
use crate::route::{Rules, waypoints};
use crate::words::counted;
use crate::{Answer, Cell, Direction, Mark, Maze, Path, Reason, verify};

/// One stretch of a path, up to the next key or stop.
#[derive(Clone, Debug)]
struct Leg {
    path: Path,
    label: String,
}

/// A maze, with a path or the reason why there is none.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    maze: &'a Maze,
    title: String,
    caption: String,
    /// The symbols of the start and the exit.
    ends: [char; 2],
    legs: Vec<Leg>,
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
            legs: Vec::new(),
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

    /// Draws the path of `answer`, or its reason.
    #[must_use]
    pub fn answer(self, answer: &Answer, rules: Rules) -> Self {
        match answer {
            Answer::Found(path) => self.path(path, rules),
            Answer::Impossible(reason) => self.reason(reason),
            Answer::Unknown { cause, best } => best
                .iter()
                .fold(self, |picture, path| picture.path(path, rules))
                .caption(&cause.to_string()),
        }
    }

    /// Draws `path`, with a new leg at each key and each stop that `rules` count. A path that
    /// leaves the floor is not drawn.
    #[must_use]
    pub fn path(mut self, path: &Path, rules: Rules) -> Self {
        let (maze, end) = (self.maze, path.end());
        if verify::leg(maze.grid(), path.start(), end, path).is_err() {
            return self;
        }
        let mut breaks: Vec<(u64, String)> = waypoints(maze, rules, path)
            .iter()
            .map(|at| (at.step, name(maze, at.cell, at.mark)))
            .collect();
        if rules.round_trip && maze.exits().next().is_some() {
            let ready = breaks.last().map_or(0, |last| last.0);
            let leaves = (0..)
                .zip(path.cells())
                .skip(ready as usize)
                .find(|&(_, cell)| maze.exits().any(|exit| exit == cell));
            breaks.extend(leaves.map(|(step, _)| (step, "the exit".into())));
        }
        breaks.push((
            path.steps(),
            if rules.round_trip {
                "the start"
            } else {
                "the exit"
            }
            .into(),
        ));
        let (mut from, mut done) = (path.start(), 0);
        self.legs.clear();
        for (step, name) in breaks {
            let leg = Path::new(from, path.moves()[done..step as usize].to_vec());
            (from, done) = (leg.end(), step as usize);
            self.legs.extend((leg.steps() > 0).then(|| Leg {
                label: format!("{} to {name}", counted(leg.steps(), "step")),
                path: leg,
            }));
        }
        self.caption = format!(
            "{} from {} to {end}",
            counted(path.steps(), "step"),
            path.start()
        );
        self
    }

    /// Draws what `reason` rests on: the part that can be reached, the door that bars the way, the
    /// chessboard colouring, or the bottleneck.
    #[must_use]
    pub fn reason(mut self, reason: &Reason) -> Self {
        self.evidence = Evidence::of(self.maze, reason);
        self.legs = self
            .evidence
            .path
            .take()
            .map(|path| Leg {
                label: "a shortest way".into(),
                path,
            })
            .into_iter()
            .collect();
        self.caption(&format!("No: {reason}"))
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

    fn is_tinted(&self, cell: Cell) -> bool {
        self.evidence
            .tint
            .as_ref()
            .is_some_and(|(tint, _)| match tint {
                Tint::Cells(cells) => cells.is_floor(cell),
                Tint::Chessboard => (cell.row + cell.column).is_multiple_of(2),
            })
    }

    /// Each cell that a leg leaves, with that move and the leg's number.
    fn moves(&self) -> impl Iterator<Item = (Cell, Direction, usize)> + '_ {
        let legs = self.legs.iter().enumerate();
        legs.flat_map(|(number, leg)| {
            leg.path
                .cells()
                .zip(leg.path.moves())
                .map(move |(cell, &way)| (cell, way, number))
        })
    }
}

fn name(maze: &Maze, cell: Cell, mark: Mark) -> String {
    match mark {
        Mark::Key(letter) => format!("key {letter}"),
        Mark::Stop => format!(
            "stop {}",
            1 + maze
                .cells_marked(mark)
                .position(|stop| stop == cell)
                .unwrap_or(0)
        ),
        _ => format!("the {}", mark.noun()),
    }
}

/// Each mark with its cell and the few characters that stand for it.
fn symbols(maze: &Maze, exit: char) -> impl Iterator<Item = (Cell, Mark, String)> + '_ {
    let mut stops = 0;
    maze.marks().map(move |(cell, mark)| {
        stops += usize::from(mark == Mark::Stop);
        let symbol = match mark {
            Mark::Exit => exit.into(),
            Mark::Stop => stops.to_string(),
            Mark::ExitKey => "K".into(),
            Mark::Key(letter) => letter.key().into(),
            Mark::Door(letter) => letter.door().into(),
            Mark::Arrow(way) => ["^", ">", "v", "<"][way as usize].into(),
            Mark::Portal(_) => "O".into(),
        };
        (cell, mark, symbol)
    })
}
