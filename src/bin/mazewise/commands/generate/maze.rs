//! `mazewise gen maze`.

use std::io::{self, Write};
use std::path::{Path as FilePath, PathBuf};

use clap::{Args, ValueEnum};
use mazewise::draw::{BookPage, Picture, TextStyle};
use mazewise::generate::{Ends, Kind, Recipe};
use mazewise::read::Draft;
use mazewise::report::MadeMaze;
use mazewise::route::{self, Rules};
use mazewise::write::MazeText;
use mazewise::{Maze, Path};

use super::seed_or_new;
use crate::arguments::{Limits, size};
use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::{out_file, pictures, print};

const USUAL_SIZE: (usize, usize) = (21, 39);
const USUAL_THIN_SIZE: (usize, usize) = (15, 15);

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    /// Each cell is a wall by chance; see --walls
    Random,
    /// Rectangular rooms joined by doorways
    Rooms,
    /// Long corridors with exactly one way between any two cells
    Perfect,
    /// Corridors with loops
    Loops,
    /// As perfect, with every such maze equally likely
    Uniform,
}

#[derive(Clone, Copy, ValueEnum)]
enum EndsName {
    /// Top left and bottom right
    Corners,
    /// Any two cells
    Random,
    /// The two that are the most steps apart
    Farthest,
}

/// A maze that can be won, or many different ones
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise gen maze --kind loops --size 21x41 --keys 3
  mazewise gen maze --kind uniform --thin --size 20 --seed 1 --out maze.svg
  mazewise gen maze --kind uniform --size 11 --ends random --count 1000 --json")]
pub(super) struct NewMaze {
    /// How the walls are laid out [default: loops, or perfect with --thin]
    #[arg(long)]
    kind: Option<KindName>,

    /// The size [default: 21x39, or 15x15 with --thin]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: Option<(usize, usize)>,

    /// For the kind `random`, how many cells in a hundred are walls
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = clap::value_parser!(u8).range(0..=90))]
    walls: u8,

    /// How many keys, each with a door that the way out must pass
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=26))]
    keys: u8,

    /// Where the start and the exit are
    #[arg(long, default_value = "corners")]
    ends: EndsName,

    /// No way out is shorter than this
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_steps: u64,

    /// As in a puzzle book: thin walls, and an entrance and an exit in the border
    #[arg(long)]
    thin: bool,

    /// Draw the way out, for the answer page
    #[arg(long, conflicts_with = "json")]
    solution: bool,

    /// How many mazes, which all differ
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// Print one JSON object a maze, with its rows and its way out
    #[arg(long)]
    json: bool,

    /// The same seed gives the same mazes [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write to this file: .txt, a picture as .svg, .png or .jpg, or with --json, .json or .jsonl
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl NewMaze {
    pub(super) fn run(&self) -> Outcome<()> {
        self.out
            .as_deref()
            .map_or(Ok(()), |path| self.check(path))?;
        let seed = seed_or_new(self.seed);
        let recipe = self.recipe();
        match self.out.as_deref() {
            Some(path) if pictures::is_picture(path) => self.draw(&recipe.maze(seed)?, seed, path),
            Some(path) => {
                // A batch that runs out keeps the mazes that it has.
                let mut text = Vec::new();
                let written = self.write(recipe, seed, &mut text);
                if !text.is_empty() {
                    out_file::write(path, |out| out.write_all(&text))?;
                }
                written
            }
            None => self.write(recipe, seed, &mut io::BufWriter::new(io::stdout().lock())),
        }
    }

    fn check(&self, path: &FilePath) -> Outcome<()> {
        match (self.json, self.count) {
            (true, _) => out_file::check_ending(path, &["json", "jsonl"])?,
            (_, 1) => pictures::check_picture_or_text(path)?,
            _ => out_file::check_ending(path, &["txt"])?,
        }
        out_file::check_folder(path)
    }

    fn recipe(&self) -> Recipe {
        let kind = match self.kind {
            Some(KindName::Random) => Kind::RandomWalls(self.walls),
            Some(KindName::Rooms) => Kind::Rooms,
            Some(KindName::Uniform) => Kind::Uniform,
            Some(KindName::Perfect) => Kind::Perfect,
            None if self.thin => Kind::Perfect,
            Some(KindName::Loops) | None => Kind::Loops,
        };
        let ends = match self.ends {
            EndsName::Corners => Ends::Corners,
            EndsName::Random => Ends::Random,
            EndsName::Farthest => Ends::Farthest,
        };
        let (rows, columns) = self.size.unwrap_or(if self.thin {
            USUAL_THIN_SIZE
        } else {
            USUAL_SIZE
        });
        let recipe = Recipe::new(kind, rows, columns).keys(self.keys.into());
        recipe.ends(ends).min_steps(self.min_steps).thin(self.thin)
    }

    /// The way out, if it is wanted.
    fn way_out(&self, maze: &Maze) -> Outcome<Option<Path>> {
        if !self.json && !self.solution {
            return Ok(None);
        }
        let way = route::shortest(maze, Rules::default(), &Limits::none())?.found();
        way.map(Some)
            .ok_or_else(|| Failure::new(mazewise::GaveUp::Defect))
    }

    fn page<'a>(&self, maze: &'a Maze, way: Option<&'a Path>) -> Option<BookPage<'a>> {
        let page = self.thin.then(|| BookPage::new(maze))??;
        Some(
            way.into_iter()
                .filter(|_| self.solution)
                .fold(page, BookPage::solution),
        )
    }

    fn draw(&self, maze: &Maze, seed: u64, path: &FilePath) -> Outcome<()> {
        let way = self.way_out(maze)?;
        // The page names what makes it again, or its solution.
        let caption = format!(
            "{}x{}, seed {seed}",
            maze.grid().rows(),
            maze.grid().columns()
        );
        match self.page(maze, way.as_ref()) {
            Some(page) => pictures::save_page(&page.caption(&caption), path),
            None => pictures::save(&picture(maze, way.as_ref()), path),
        }
    }

    fn write(&self, recipe: Recipe, seed: u64, out: &mut impl Write) -> Outcome<()> {
        let mut line = String::new();
        for (_, maze) in (0..self.count).zip(recipe.mazes(seed)) {
            let maze = maze?;
            let way = self.way_out(&maze)?;
            let text = match self.page(&maze, way.as_ref()) {
                Some(page) => page.text(),
                None if self.solution => {
                    let text = picture(&maze, way.as_ref()).text(TextStyle::default());
                    text.ok_or_else(|| {
                        Failure::with_help(
                            "the maze is too large to draw as text",
                            "add --out maze.png",
                        )
                    })?
                }
                None => MazeText::in_usual_letters(&Draft::from(&maze)).map_err(Failure::new)?,
            };
            line.clear();
            match way.filter(|_| self.json) {
                Some(way) => print::push_json(&mut line, &MadeMaze::new(&text, &way)),
                // With its size over each, the file is one of several cases.
                None if self.count > 1 => {
                    let width = text.lines().next().unwrap_or_default().chars().count();
                    line = format!("{} {width}\n{text}", text.lines().count());
                }
                None => line = text,
            }
            out.write_all(line.as_bytes())?;
        }
        Ok(out.flush()?)
    }
}

fn picture<'a>(maze: &'a Maze, way: Option<&Path>) -> Picture<'a> {
    way.into_iter().fold(Picture::new(maze), |picture, way| {
        picture.path(way, Rules::default())
    })
}
