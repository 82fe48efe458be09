//! A solution to both contest problems with one fault, named by its argument. The tests of
//! `stress` and `gen` compile it with `rustc`.

use std::collections::VecDeque;
use std::io::Read;

type Cell = (usize, usize);

fn around((row, column): Cell) -> [Cell; 4] {
    [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
}

fn distance(floor: &[Vec<bool>], from: Cell, to: Cell) -> Option<usize> {
    let (mut open, mut queue) = (floor.to_vec(), VecDeque::from([(from, 0)]));
    while let Some((cell, steps)) = queue.pop_front() {
        if cell == to {
            return Some(steps);
        }
        let next = around(cell).into_iter().filter(|next| std::mem::take(&mut open[next.0][next.1]));
        queue.extend(next.map(|next| (next, steps + 1)));
    }
    None
}

fn key(text: &str, fault: &str) {
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let side = next();
        let places = [(); 3].map(|()| (next(), next()));
        let [start, key, exit] = places.map(|(row, column)| if fault == "swapped" { (column, row) } else { (row, column) });
        let mut floor = vec![vec![false; side + 2]; side + 2];
        floor[1..=side].iter_mut().flat_map(|row| &mut row[1..=side]).for_each(|cell| *cell = next() == 0);
        let key = if fault == "key-ignored" { start } else { key };
        let rest = distance(&floor, key, exit);
        floor[exit.0][exit.1] &= fault != "exit-as-wall";
        let steps = distance(&floor, start, key).zip(rest).map_or(0, |(first, second)| first + second);
        println!("{}", if fault == "short-queue" && steps > 12 { 12 } else { steps });
    }
}

fn extend(open: &mut [Vec<bool>], cell: Cell, ends: [Cell; 2], left: usize, fault: &str) -> bool {
    let is_too_far = cell.0.abs_diff(ends[1].0) + cell.1.abs_diff(ends[1].1) > left;
    if cell == ends[1] || fault != "unpruned" && (is_too_far || fault != "never-unmarks" && distance(open, cell, ends[1]).is_none()) || left == 0 {
        return cell == ends[1] && left == 0;
    }
    open[cell.0][cell.1] = fault == "start-not-marked" && cell == ends[0];
    let found = around(cell).into_iter().any(|next| open[next.0][next.1] && extend(open, next, ends, left - 1, fault));
    open[cell.0][cell.1] = fault != "never-unmarks";
    found
}

fn exact(text: &str, fault: &str) {
    let (mut words, mut was_yes) = (text.split_whitespace(), false);
    loop {
        let [rows, columns, steps]: [usize; 3] = [(); 3].map(|()| words.next().unwrap().parse().unwrap());
        if rows == 0 {
            return;
        }
        let letters: String = words.by_ref().take(rows).collect();
        let (rows, columns) = if fault == "swapped" { (columns, rows) } else { (rows, columns) };
        let cell = |index: usize| (index / columns + 1, index % columns + 1);
        let mut floor = vec![vec![false; columns + 2]; rows + 2];
        letters.char_indices().for_each(|(index, letter)| floor[cell(index).0][cell(index).1] = letter != 'X');
        let ends = ['S', 'D'].map(|letter| cell(letters.find(letter).unwrap()));
        let shortest = distance(&floor, ends[0], ends[1]);
        let is_hopeful = shortest.is_some_and(|shortest| shortest % 2 == steps % 2) && steps < letters.replace('X', "").len();
        let is_yes = match fault {
            "at-most" => shortest.is_some_and(|shortest| shortest <= steps),
            "bfs" => shortest == Some(steps),
            "stale" if was_yes => true,
            "long-path" if steps > 7 => false,
            "huge-t" if steps > 40 => panic!("T is beyond the table"),
            "start-not-marked" if rows * columns > 20 => is_hopeful,
            "unpruned" | "start-not-marked" => extend(&mut floor, ends[0], ends, steps, fault),
            _ => is_hopeful && extend(&mut floor, ends[0], ends, steps, fault),
        };
        was_yes = is_yes;
        println!("{}", [["NO", "YES"], ["No", "Yes"]][usize::from(fault == "case")][usize::from(is_yes)]);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (problem, fault, mut text) = (&*arguments[1], &*arguments[2], String::new());
    match fault {
        "floods" => loop {
            println!("YES");
        },
        "drips" => loop {
            println!("YES");
            std::thread::sleep(std::time::Duration::from_millis(5));
        },
        // The child holds a lock on a file for as long as it lives.
        "child" => {
            let lock = std::fs::File::create(&arguments[3]).unwrap();
            lock.lock().unwrap();
            std::thread::sleep(std::time::Duration::from_secs(60));
        }
        "spawns" => drop(std::process::Command::new(&arguments[0]).args([problem, "child", &arguments[3]]).status()),
        _ => drop(std::io::stdin().read_to_string(&mut text)),
    }
    match problem {
        _ if fault == "single-characters" && text.contains(['\r']) => println!("?"),
        "key" => key(&text, fault),
        _ => exact(&text, fault),
    }
}
