//! What the name of a field or a variable says about its value.

const MAZES: &[&str] = &[
    "board",
    "cells",
    "collision",
    "grid",
    "labyrinth",
    "layout",
    "level",
    "map",
    "matrix",
    "maze",
    "tiles",
    "walls",
];
const NO_MAZES: &[&str] = &[
    "about",
    "answer",
    "colors",
    "colours",
    "deltas",
    "description",
    "directions",
    "dirs",
    "distances",
    "expected",
    "legend",
    "moves",
    "palette",
    "path",
    "paths",
    "route",
    "seen",
    "solution",
    "solutions",
    "solved",
    "tags",
    "title",
    "visited",
];
/// What keeps a walker from where the grid alone would let it go.
const WALLS: &[&str] = &[
    "barrier",
    "barriers",
    "blocked",
    "blocker",
    "blockers",
    "blocks",
    "collide",
    "collides",
    "collider",
    "colliders",
    "collidable",
    "collision",
    "collisions",
    "impassable",
    "obstacle",
    "obstacles",
    "solid",
    "solids",
    "wall",
    "walls",
];
const DOORS: &[&str] = &["door", "doors", "gate", "gates"];
const KEYS: &[&str] = &["key", "keys"];
const PORTALS: &[&str] = &[
    "portal",
    "portals",
    "teleport",
    "teleporter",
    "teleporters",
    "teleports",
];
/// Words for how a thing is shown or counted, and not for where it is.
const OF_LOOKS: &[&str] = &[
    "color",
    "colors",
    "colour",
    "colours",
    "count",
    "image",
    "images",
    "img",
    "rgb",
    "size",
    "sprite",
    "sprites",
    "style",
    "texture",
    "textures",
    "thickness",
];
const STARTS: &[&str] = &[
    "begin", "entrance", "entry", "player", "source", "spawn", "src", "start",
];
const EXITS: &[&str] = &[
    "dest",
    "destination",
    "end",
    "exit",
    "exits",
    "finish",
    "goal",
    "goals",
    "target",
];
/// Words that may stand beside a start or an exit.
const OF_PLACES: &[&str] = &[
    "cell", "col", "column", "coord", "coords", "index", "location", "node", "point", "pos",
    "position", "row", "x", "y",
];
const WIDTHS: &[&str] = &[
    "col", "cols", "column", "columns", "ncol", "ncols", "w", "width",
];
const HEIGHTS: &[&str] = &["h", "height", "nrow", "nrows", "row", "rows"];
const SIZES: &[&str] = &["dim", "dimensions", "dims", "size"];
/// Words that may stand beside a width or a height.
const OF_COUNTS: &[&str] = &["count", "n", "num", "number", "of"];

/// A longer name says nothing.
const LONGEST: usize = 64;

/// What a name says that a number or a pair measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Width,
    Height,
    /// Both, in no known order.
    Size,
    /// The rows and then the columns, as in numpy.
    Shape,
}

/// What a name says that a thing is, in a maze.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameRole {
    Start,
    Exit,
    Wall,
    Key,
    Door,
    Portal,
}

/// A name as its words in lower case: `mazeWidth`, `MAZE_WIDTH` and `maze-width2` are the same.
pub(super) struct Name(Vec<String>);

impl Name {
    pub(super) fn new(name: &str) -> Self {
        let mut spaced = String::new();
        let mut follows_lower_case = false;
        for character in name.chars().take(LONGEST) {
            if !character.is_alphabetic() || character.is_uppercase() && follows_lower_case {
                spaced.push(' ');
            }
            if character.is_alphabetic() {
                spaced.push(character.to_ascii_lowercase());
            }
            follows_lower_case = character.is_lowercase();
        }
        Self(spaced.split_whitespace().map(String::from).collect())
    }

    pub(super) fn has(&self, words: &[&str]) -> bool {
        self.0.iter().any(|word| words.contains(&word.as_str()))
    }

    /// Whether it is one of `words`, with nothing but `fillers` and words for a maze beside it.
    fn is(&self, words: &[&str], fillers: &[&str]) -> bool {
        let is_known = |word: &String| {
            [words, fillers, MAZES]
                .iter()
                .any(|known| known.contains(&word.as_str()))
        };
        self.has(words) && self.0.iter().all(is_known)
    }

    /// Whether it names a group that tells of the file.
    pub(super) fn describes(&self) -> bool {
        self.has(&["header", "info", "meta", "metadata"])
    }

    pub(super) fn says_maze(&self) -> bool {
        self.has(MAZES)
    }

    pub(super) fn says_no_maze(&self) -> bool {
        self.has(NO_MAZES) || self.has(OF_LOOKS) || self.end().is_some()
    }

    /// The start or the exit, if it names the place of one and nothing else.
    pub(super) fn end(&self) -> Option<NameRole> {
        if self.is(STARTS, OF_PLACES) {
            Some(NameRole::Start)
        } else {
            self.is(EXITS, OF_PLACES).then_some(NameRole::Exit)
        }
    }

    /// What any of its words says. `EnemySpawn` is no start, but `NorthExit` is an exit.
    pub(super) fn role(&self) -> Option<NameRole> {
        let roles: [(&[&str], NameRole); 6] = [
            (&["exit", "finish", "goal"], NameRole::Exit),
            (&["entrance", "hero", "player", "start"], NameRole::Start),
            (KEYS, NameRole::Key),
            (DOORS, NameRole::Door),
            (PORTALS, NameRole::Portal),
            (WALLS, NameRole::Wall),
        ];
        let said = roles
            .into_iter()
            .find(|(words, _)| self.has(words) && !self.has(OF_LOOKS));
        self.end().or(said.map(|(_, role)| role))
    }

    /// What tells a key or a door from the others: the `red` of `RedKey`.
    pub(super) fn qualifier(mut self) -> Vec<String> {
        self.0
            .retain(|word| !KEYS.contains(&word.as_str()) && !DOORS.contains(&word.as_str()));
        self.0
    }

    pub(super) fn measure(&self) -> Option<Measure> {
        let measures = [
            (WIDTHS, Measure::Width),
            (HEIGHTS, Measure::Height),
            (SIZES, Measure::Size),
            (&["shape"], Measure::Shape),
        ];
        let found = measures
            .into_iter()
            .find(|(words, _)| self.is(words, OF_COUNTS));
        found.map(|(_, measure)| measure)
    }
}
