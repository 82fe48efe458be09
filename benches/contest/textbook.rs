//! The contest problems as a student solves them.

use std::collections::VecDeque;

type Cell = (usize, usize);

/// The floor has a border of walls, so positions count from 1.
pub(crate) struct Case {
    floor: Vec<Vec<bool>>,
    places: Vec<Cell>,
    steps: usize,
}

fn around((row, column): Cell) -> [Cell; 4] {
    [
        (row + 1, column),
        (row - 1, column),
        (row, column + 1),
        (row, column - 1),
    ]
}

pub(crate) fn parse_key(text: &str) -> Vec<Case> {
    let mut numbers = text
        .split_ascii_whitespace()
        .map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    (0..next())
        .map(|_| {
            let size = next();
            let places = (0..3).map(|_| (next(), next())).collect();
            let mut floor = vec![vec![false; size + 2]; size + 2];
            floor[1..=size]
                .iter_mut()
                .flat_map(|row| &mut row[1..=size])
                .for_each(|cell| *cell = next() == 0);
            Case {
                floor,
                places,
                steps: 0,
            }
        })
        .collect()
}

pub(crate) fn parse_exact(text: &str) -> Vec<Case> {
    let (mut words, mut cases) = (text.split_ascii_whitespace(), Vec::new());
    loop {
        let [rows, columns, steps] = [(); 3].map(|()| words.next().unwrap().parse().unwrap());
        if rows == 0 {
            return cases;
        }
        let mut case = Case {
            floor: vec![vec![false; columns + 2]; rows + 2],
            places: vec![(0, 0); 2],
            steps,
        };
        for row in 1..=rows {
            for (column, letter) in (1..).zip(words.next().unwrap().chars()) {
                case.floor[row][column] = letter != 'X';
                if let Some(which) = "SD".find(letter) {
                    case.places[which] = (row, column);
                }
            }
        }
        cases.push(case);
    }
}

/// Breadth-first search, one leg after the other.
pub(crate) fn solve_key(case: &Case) -> Option<u64> {
    let leg = |ends: &[Cell]| {
        let (mut open, mut queue) = (case.floor.clone(), VecDeque::from([(ends[0], 0)]));
        while let Some((cell, steps)) = queue.pop_front() {
            if cell == ends[1] {
                return Some(steps);
            }
            queue.extend(
                around(cell)
                    .into_iter()
                    .filter(|next| std::mem::take(&mut open[next.0][next.1]))
                    .map(|next| (next, steps + 1)),
            );
        }
        None
    };
    case.places.windows(2).map(leg).sum()
}

/// Backtracking with the parity test, the count of free cells and the distance cut.
pub(crate) fn solve_exact(case: &Case) -> bool {
    fn distance(one: Cell, other: Cell) -> usize {
        one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
    }
    fn extend(open: &mut [Vec<bool>], cell: Cell, door: Cell, left: usize) -> bool {
        if cell == door || distance(cell, door) > left {
            return cell == door && left == 0;
        }
        open[cell.0][cell.1] = false;
        let found = around(cell)
            .into_iter()
            .any(|next| open[next.0][next.1] && extend(open, next, door, left - 1));
        open[cell.0][cell.1] = true;
        found
    }
    let (start, door, free) = (
        case.places[0],
        case.places[1],
        case.floor.iter().flatten().filter(|&&floor| floor).count(),
    );
    distance(start, door) % 2 == case.steps % 2
        && case.steps < free
        && extend(&mut case.floor.clone(), start, door, case.steps)
}
