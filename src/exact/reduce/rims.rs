//! What the plane forbids: two parts of one path cannot cross.
//!
//! ```text
//!    S . . 2        S . < . E
//!    . . . .        . . . . .
//!    E . . 1        . . . . .
//! ```
//!
//! Take four cells in turn round one face. A way from the first to the third, with a line back through the
//! face, is a ring that parts the second from the fourth. So on the left, the leg from S to 1 leaves none
//! from 2 to E. And on the right, no path walks the top against the way from S to E.
//!
//! With only one end on a face, the ring is the way from that end to some edge of the face. It parts the
//! face's edges before that one from those after it. So a path that walks one of them away from its
//! start, going round, walks none of the earlier ones back.
//!
//! A path crosses each block from the vertex where it must enter to the one where it must leave, so these
//! stand for S and E. All this holds only for paths that end at the exit.

use super::faces::Faces;
use super::graph::{CorridorGraph, EdgeId, VertexId};
use crate::model::Finish;

const ENTRY: u32 = 0;
const EXIT: u32 = u32::MAX;

/// The vertices round `face` that every path passes in a known order: that order, and the place round it.
fn waypoints(graph: &CorridorGraph, boundary: &[(VertexId, EdgeId)]) -> Vec<(u32, usize)> {
    let block = graph.edge(boundary[0].1).block;
    let order = |id: VertexId| match &graph.vertices[id as usize] {
        vertex if id == graph.exit || vertex.block > block => Some(EXIT),
        vertex if vertex.begins_block => Some(ENTRY),
        vertex => vertex.role.stop.map(|before| before + 1),
    };
    let places = boundary.iter().enumerate();
    let mut waypoints: Vec<_> = places
        .filter_map(|(place, &(id, _))| Some((order(id)?, place)))
        .collect();
    waypoints.sort_unstable();
    waypoints
}

fn boundaries<'a>(
    graph: &CorridorGraph,
    faces: &'a Faces,
) -> impl Iterator<Item = &'a [(VertexId, EdgeId)]> + use<'a> {
    let count = if graph.finish() == Finish::Exit {
        faces.len()
    } else {
        0
    };
    (0..count).map(|face| faces.boundary(face))
}

/// Whether two legs would have to cross, so that there is no path.
pub(crate) fn legs_cross(graph: &CorridorGraph, faces: &Faces) -> bool {
    boundaries(graph, faces).any(|boundary| {
        let waypoints = waypoints(graph, boundary);
        let legs: Vec<[usize; 2]> = waypoints
            .windows(2)
            .map(|ends| [ends[0].1, ends[1].1])
            .collect();
        legs.iter().enumerate().any(|(index, &[from, to])| {
            let is_within = |place| (from.min(to)..from.max(to)).contains(&place);
            // The next leg begins where this one ends.
            let mut apart = legs.iter().skip(index + 2);
            apart.any(|&[from, to]| is_within(from) != is_within(to))
        })
    })
}

/// Edges, each with the end from which no path walks it.
pub(crate) fn wrong_ways(graph: &CorridorGraph, faces: &Faces) -> Vec<(EdgeId, VertexId)> {
    let mut wrong = Vec::new();
    for boundary in boundaries(graph, faces) {
        let [(ENTRY, entry), .., (EXIT, exit)] = waypoints(graph, boundary)[..] else {
            continue;
        };
        let after_entry = |place: usize| (place + boundary.len() - entry) % boundary.len();
        wrong.extend(boundary.iter().enumerate().map(|(place, &(vertex, edge))| {
            match after_entry(place) < after_entry(exit) {
                true => (edge, graph.edge(edge).other_end(vertex)),
                false => (edge, vertex),
            }
        }));
    }
    wrong
}

/// The edges round a face that has just one end of the path, in turn from that end. Each is given with
/// the vertex from which it is walked *onward*: away from the entry, or toward the exit.
pub(crate) type OneEndedRim = Vec<(EdgeId, VertexId)>;

pub(crate) fn with_one_end(graph: &CorridorGraph, faces: &Faces) -> Vec<OneEndedRim> {
    let rim = |boundary: &[(VertexId, EdgeId)]| {
        let (is_entry, end) = match waypoints(graph, boundary)[..] {
            [(ENTRY, _), .., (EXIT, _)] => return None,
            [(ENTRY, entry), ..] => (true, entry),
            [.., (EXIT, exit)] => (false, exit),
            _ => return None,
        };
        let onward = |&(vertex, edge): &(VertexId, EdgeId)| match is_entry {
            true => (edge, vertex),
            false => (edge, graph.edge(edge).other_end(vertex)),
        };
        Some(
            boundary[end..]
                .iter()
                .chain(&boundary[..end])
                .map(onward)
                .collect(),
        )
    };
    boundaries(graph, faces).filter_map(rim).collect()
}
