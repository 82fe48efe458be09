//! Generated mazes.

use mazewise::generate::{Ends, Kind, Recipe};
use mazewise::read::Draft;
use serde::Deserialize;
use tsify::Tsify;

use super::fault::Outcome;
use super::host;
use crate::given::Request;
use crate::maze::MazeData;

const USUAL_WALL_PERCENT: u8 = 25;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum MazeKind {
    Random,
    Rooms,
    Perfect,
    Loops,
    Uniform,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
struct MazeChoices {
    /// How many keys, up to 26, each with a door that the way out must pass.
    keys: usize,
    /// For the kind `random`, how many cells in a hundred are walls. The default is 25.
    wall_percent: Option<u8>,
    ends: Ends,
    /// No way out is shorter.
    min_steps: u64,
    /// Thin walls, with an entrance and an exit in the border.
    thin: bool,
    /// The same seed gives the same mazes. The default is a new one.
    seed: u64,
}

pub(super) fn generate(request: &Request) -> Outcome<Vec<MazeData>> {
    let choices: MazeChoices = request.field("choices").parse()?;
    let (rows, columns) = request.field("size").parse()?;
    host::check_cells(rows, columns)?;
    let kind = match request.field("kind").parse()? {
        MazeKind::Random => Kind::RandomWalls(choices.wall_percent.unwrap_or(USUAL_WALL_PERCENT)),
        MazeKind::Rooms => Kind::Rooms,
        MazeKind::Perfect => Kind::Perfect,
        MazeKind::Loops => Kind::Loops,
        MazeKind::Uniform => Kind::Uniform,
    };
    let recipe = Recipe::new(kind, rows, columns)
        .keys(choices.keys)
        .ends(choices.ends)
        .min_steps(choices.min_steps)
        .thin(choices.thin);
    let mazes = recipe
        .mazes(choices.seed)
        .take(request.field("count").parse()?);
    mazes
        .map(|maze| Ok(MazeData::of(&Draft::from(&maze?))?))
        .collect()
}
