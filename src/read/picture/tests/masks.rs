//! Masks and their parts, against versions that go pixel by pixel.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::Cell;
use crate::read::picture::mask::Mask;
use crate::read::picture::parts::{Touching, parts};

/// With widths on both sides of a word's end.
fn speckled(percent: u32) -> impl Iterator<Item = Mask> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    [1, 63, 64, 65, 130].into_iter().map(move |columns| {
        let mut mask = Mask::new(12, columns);
        for pixel in mask.frame().pixels() {
            mask.set(pixel, random.next_u32() % 100 < percent);
        }
        mask
    })
}

fn set_pixels(mask: &Mask) -> Vec<Cell> {
    mask.frame()
        .pixels()
        .filter(|&pixel| mask.get(pixel))
        .collect()
}

fn squared_distance(one: Cell, other: Cell) -> usize {
    one.row.abs_diff(other.row).pow(2) + one.column.abs_diff(other.column).pow(2)
}

#[test]
fn a_large_disc_is_round_to_a_few_hundredths() {
    let middle = Cell::new(210, 203);
    let mut dot = Mask::new(420, 420);
    dot.set(middle, true);
    for radius in [33, 64, 129, 190] {
        let disc = dot.dilated(radius);
        for pixel in dot.frame().pixels() {
            let share = (squared_distance(pixel, middle) as f64).sqrt() / radius as f64;
            let is_right = if disc.get(pixel) {
                share < 1.04
            } else {
                share > 0.94
            };
            assert!(is_right, "{pixel} at radius {radius}");
        }
    }
}

#[test]
fn growing_sets_the_pixels_within_reach() {
    for mask in speckled(2) {
        let seeds = set_pixels(&mask);
        let within = |reach: usize| -> Vec<Cell> {
            let is_near = |&pixel: &Cell| {
                seeds
                    .iter()
                    .any(|&seed| squared_distance(pixel, seed) <= reach)
            };
            mask.frame().pixels().filter(is_near).collect()
        };
        assert_eq!(set_pixels(&mask.stepped()), within(1));
        for radius in 0..6 {
            assert_eq!(
                set_pixels(&mask.dilated(radius)),
                within(radius * radius + radius)
            );
        }
    }
}

#[test]
fn parts_are_what_a_flood_reaches() {
    for mask in speckled(45) {
        for (touching, reach) in [(Touching::Sides, 1), (Touching::Corners, 2)] {
            let mut left = set_pixels(&mask);
            for part in parts(&mask, touching) {
                let mut flooded = vec![left.remove(0)];
                let mut done = 0;
                while let Some(&pixel) = flooded.get(done) {
                    flooded.extend(
                        left.extract_if(.., |other| squared_distance(pixel, *other) <= reach),
                    );
                    done += 1;
                }
                flooded.sort();
                assert_eq!(part.pixels().collect::<Vec<_>>(), flooded);
            }
            assert_eq!(left, []);
        }
    }
}
