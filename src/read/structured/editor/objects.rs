//! What the objects of a map mean.
//!
//! An object has several names: its own, its class, its layer's. The first that the legend names is
//! its symbol, and `floor` leaves it out. An object that has no symbol is scenery, unless a name says
//! that it is a part of a maze, or it is a bare shape, as walls are drawn. Then the map is refused.

use super::shape::Footprint;
use crate::read::characters::tidied;
use crate::read::hints::NeededEnds;
use crate::read::job::Job;
use crate::read::lines::Line;
use crate::read::meaning::Meaning;
use crate::read::structured::layers;
use crate::read::structured::names::{Name, NameRole};
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Legend, Offer, Remedy, Setting};
use crate::{Letter, Mark};

/// The last name of every object.
const ANY_OBJECT: &str = "objects";
/// An offer names no more objects than this, and the next refusal the rest.
const MOST_OFFERED: usize = 26;

pub(super) struct Object<'a> {
    /// Its name, its class and the like. Some may be empty.
    pub(super) names: Vec<String>,
    /// Those of its layer, and of the groups round that.
    pub(super) layer_names: &'a [String],
    pub(super) line: Line<'a>,
    /// It has no picture, and is no point.
    pub(super) is_bare_shape: bool,
    /// Or why the file does not tell it.
    pub(super) shape: Result<Footprint, &'static str>,
}

enum Sense {
    Given(Symbol, Meaning),
    Suspected(Symbol, NameRole),
    Scenery,
}

/// A number in a legend is a tile's.
fn symbols<'n>(names: impl IntoIterator<Item = &'n String>) -> impl Iterator<Item = Symbol> {
    let symbols = names
        .into_iter()
        .map(|name| Symbol::parse(tidied(name).trim()));
    symbols.filter(|symbol| *symbol != Symbol::SPACE && symbol.as_number().is_none())
}

impl Object<'_> {
    fn sense(&self, hints: &Hints) -> Sense {
        let own: Vec<Symbol> = symbols(&self.names).collect();
        let shared: Vec<Symbol> = symbols(self.layer_names)
            .chain([Symbol::parse(ANY_OBJECT)])
            .collect();
        let given = |symbols: &[Symbol]| {
            symbols
                .iter()
                .find_map(|symbol| Some((symbol.clone(), hints.legend.named(symbol)?)))
        };
        // Of `door_3` and its class `Door`, the class settles more.
        let role = |symbol: &Symbol| Name::new(&symbol.to_string()).role();
        let said = |symbols: &[Symbol]| {
            let first = symbols.iter().find_map(role)?;
            Some((
                symbols
                    .iter()
                    .rfind(|symbol| role(symbol) == Some(first))?
                    .clone(),
                first,
            ))
        };
        let suspected = match (given(&own), given(&shared), said(&own)) {
            // The player in a layer of walls is no wall.
            (None, Some((_, Meaning::Wall)), Some((symbol, role))) if role != NameRole::Wall => {
                Some((symbol, role))
            }
            (Some((symbol, meaning)), ..) | (None, Some((symbol, meaning)), _) => {
                return Sense::Given(symbol, meaning);
            }
            (None, None, said_of_it) => said_of_it.or_else(|| said(&shared)),
        };
        match suspected {
            Some((_, NameRole::Start))
                if hints.from.is_some() || hints.needed_ends == NeededEnds::Neither =>
            {
                Sense::Scenery
            }
            Some((_, NameRole::Exit))
                if !hints.to.is_empty() || hints.needed_ends != NeededEnds::Both =>
            {
                Sense::Scenery
            }
            Some((symbol, role)) => Sense::Suspected(symbol, role),
            None if self.is_bare_shape && own.is_empty() => {
                Sense::Suspected(shared[0].clone(), NameRole::Wall)
            }
            None => Sense::Scenery,
        }
    }
}

/// The objects that the legend makes a part of the maze.
pub(super) fn pieces<'o>(
    objects: &'o [Object],
    job: &Job,
) -> Result<Vec<GamePiece<'o>>, Diagnostic> {
    let (mut given, mut suspects) = (Vec::new(), Vec::new());
    for object in objects {
        job.work(object.names.len() + object.layer_names.len())?;
        match object.sense(job.hints) {
            Sense::Given(_, Meaning::Floor) | Sense::Scenery => {}
            Sense::Given(symbol, meaning) => given.push(GamePiece {
                object,
                symbol,
                meaning,
            }),
            Sense::Suspected(symbol, role) => {
                if suspects.len() < MOST_OFFERED
                    && suspects.iter().all(|(_, known, _)| *known != symbol)
                {
                    suspects.push((object, symbol, role));
                }
            }
        }
    }
    if !suspects.is_empty() {
        job.doubt(unexplained(&suspects))?;
    }
    Ok(given)
}

fn unexplained(suspects: &[(&Object, Symbol, NameRole)]) -> Diagnostic {
    let mut colours = Vec::new();
    let mut letter = |symbol: &Symbol| {
        let colour = Name::new(&symbol.to_string()).qualifier();
        let known = colours.iter().position(|known| *known == colour);
        Letter::nth(known.unwrap_or_else(|| {
            colours.push(colour);
            colours.len() - 1
        }))
    };
    let likely: Vec<Meaning> = suspects
        .iter()
        .map(|(_, symbol, role)| match role {
            NameRole::Start => Meaning::Start,
            NameRole::Exit => Meaning::Mark(Mark::Exit),
            NameRole::Wall => Meaning::Wall,
            NameRole::Key => Meaning::Mark(Mark::Key(letter(symbol))),
            NameRole::Door => Meaning::Mark(Mark::Door(letter(symbol))),
            NameRole::Portal => Meaning::Portal,
        })
        .collect();
    let offer = |kept: &[NameRole], gist: &str| {
        let mut legend = Legend::default();
        for ((_, symbol, role), &meaning) in suspects.iter().zip(&likely) {
            legend.add(
                symbol.clone(),
                if kept.contains(role) {
                    meaning
                } else {
                    Meaning::Floor
                },
            );
        }
        Offer::new([Setting::Legend(legend)], gist)
    };
    let has = |roles: &[NameRole]| suspects.iter().any(|(.., role)| roles.contains(role));
    let all = [
        NameRole::Start,
        NameRole::Exit,
        NameRole::Wall,
        NameRole::Key,
        NameRole::Door,
        NameRole::Portal,
    ];
    let mut offers = vec![offer(&all, "the objects are a part of the maze")];
    offers
        .extend(has(&all[3..]).then(|| offer(&all[..3], "keys, doors and portals do not matter")));
    offers.extend(has(&[NameRole::Wall]).then(|| offer(&all[..2], "only the tiles are walls")));
    offers.push(offer(&[], "the objects do not matter"));

    let names: Vec<String> = suspects
        .iter()
        .map(|(_, symbol, _)| symbol.to_string())
        .collect();
    let names = layers::listed(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let (object, ..) = &suspects[0];
    Diagnostic::new(format!(
        "the map has objects that may be a part of the maze: {names}"
    ))
    .at(object.line.place("the first"))
    .with_remedy(
        "say what each is, or call it `floor` to leave it out",
        Remedy::Legend,
    )
    .offering(offers)
}

/// An object, and what the legend says of it.
pub(super) struct GamePiece<'o> {
    pub(super) object: &'o Object<'o>,
    pub(super) symbol: Symbol,
    pub(super) meaning: Meaning,
}
