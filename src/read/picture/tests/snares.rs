//! Pictures whose plainest reading has a wrong route, though no threshold changes it.

use image::{Rgb, RgbImage, imageops};

use super::painter::{BLACK, BLUE, GREEN, RED, WHITE};
use super::spoiled::{bytes, in_pixels, offered, repaint, steps};
use crate::Cell;
use crate::read::Hints;

/// Three rooms side by side, with a door low in the first wall and one high in the second. Its
/// corner is cut off, so that it is not made of equal squares.
fn rooms(change: impl Fn(u32, u32) -> Option<[u8; 3]>) -> RgbImage {
    RgbImage::from_fn(300, 360, |x, y| {
        let is_within = (60..246).contains(&x) && (60..306).contains(&y) && x + y > 120;
        let is_upright = x % 60 < 6 && !(x / 60 == 2 && y >= 246) && !(x / 60 == 3 && y < 120);
        let is_wall = is_within && (is_upright || !(66..300).contains(&y));
        Rgb(change(x, y).unwrap_or(if is_wall { BLACK } else { WHITE }))
    })
}

fn soft(image: &RgbImage) -> Vec<u8> {
    bytes(imageops::blur(image, 0.8))
}

fn first_to_last() -> Hints {
    in_pixels().from(Cell::new(90, 90)).to(Cell::new(90, 210))
}

#[track_caller]
fn assert_goes_round(found: Option<u64>) {
    assert!(
        found.is_some_and(|steps| (425..445).contains(&steps)),
        "{found:?}"
    );
}

#[test]
fn a_crack_in_a_wall_is_no_door() {
    let cracked = rooms(|x, y| (x / 6 == 20 && (88..94).contains(&y)).then_some(WHITE));
    assert_goes_round(steps(&soft(&cracked), &first_to_last()).unwrap());
}

#[test]
fn a_patch_of_colour_that_makes_a_short_cut_is_asked_about() {
    let patched = rooms(|x, y| ((120..144).contains(&x) && (75..105).contains(&y)).then_some(BLUE));
    assert_eq!(offered(&bytes(patched), &first_to_last()), [Some(120)]);
}

#[test]
fn a_ring_round_a_given_end_does_not_shut_it_in() {
    let is_on_ring =
        |x: u32, y: u32| (100..196).contains(&(x.abs_diff(90).pow(2) + y.abs_diff(90).pow(2)));
    let ringed = rooms(|x, y| is_on_ring(x, y).then_some(BLACK));
    assert_goes_round(steps(&bytes(ringed), &first_to_last()).unwrap());
}

#[test]
fn an_end_outside_does_not_move_through_the_wall() {
    let hints = in_pixels().from(Cell::new(90, 50)).to(Cell::new(90, 210));
    let refusal = steps(&soft(&rooms(|_, _| None)), &hints).unwrap_err();
    assert!(refusal.message().contains("outside"), "{refusal}");
}

/// A pixel for each character.
fn pixels(rows: &[&str]) -> RgbImage {
    RgbImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        Rgb(match rows[y as usize].as_bytes()[x as usize] {
            b'#' => BLACK,
            b'S' => GREEN,
            b'E' => RED,
            _ => WHITE,
        })
    })
}

#[test]
fn a_route_round_the_outside_shows_that_the_other_shade_is_the_floor() {
    let mut image = pixels(&[
        "###S#####",
        "#.#.....#",
        "#.#####.#",
        "#.......#",
        "#.#####.#",
        "#.#.....#",
        "#.#.###.#",
        "#...#...#",
        "###E#####",
    ]);
    assert_eq!(steps(&bytes(image.clone()), &in_pixels()), Ok(Some(16)));
    repaint(&mut image, |_, _, colour| match colour {
        BLACK => WHITE,
        WHITE => BLACK,
        mark => mark,
    });
    assert_eq!(steps(&bytes(image), &in_pixels()), Ok(Some(16)));
}

#[test]
fn walls_that_are_thicker_than_the_floor_are_still_the_dark_parts() {
    let image = pixels(&[
        "####S#######",
        "####.#######",
        "####......##",
        "#########.##",
        "#########.##",
        "####......##",
        "####.#######",
        "####E#######",
    ]);
    assert_eq!(steps(&bytes(image), &in_pixels()), Ok(Some(17)));
}

#[test]
fn the_halves_of_one_opening_are_no_two_ends() {
    let split = rooms(|x, y| {
        ((60..66).contains(&y) && (66..120).contains(&x) && x / 4 != 23).then_some(WHITE)
    });
    assert!(steps(&bytes(split), &in_pixels()).is_err());
}

#[test]
fn the_bays_of_a_track_are_no_openings_with_no_way_between() {
    let strokes = [
        (20..340, 20..30),
        (330..340, 20..110),
        (80..340, 100..110),
        (80..90, 100..300),
        (80..250, 200..210),
        (20..90, 290..300),
        (20..30, 290..380),
        (20..370, 370..380),
        (360..370, 200..380),
    ];
    let track = RgbImage::from_fn(400, 400, |x, y| {
        let mut strokes = strokes.iter();
        let is_ink = strokes.any(|(across, down)| across.contains(&x) && down.contains(&y));
        Rgb(if is_ink { BLACK } else { WHITE })
    });
    assert_ne!(steps(&bytes(track), &in_pixels()), Ok(None));
}

#[test]
fn a_route_along_the_outer_wall_of_a_photograph_is_not_astray() {
    let mut random = crate::random::Random::new(1);
    let comb = RgbImage::from_fn(320, 280, |x, y| {
        let x = x + y / 25;
        let is_within = (40..283).contains(&x) && (40..243).contains(&y);
        let is_door = if y < 43 { 243..260 } else { 263..280 }.contains(&x);
        let is_across = !(43..240).contains(&y) && !is_door;
        let upright = match x {
            43..260 => 40..220,
            260..280 => 60..243,
            _ => 40..243,
        };
        let is_upright = x % 20 < 3 && upright.contains(&y);
        let tone = if is_within && (is_across || is_upright) {
            40
        } else {
            215
        };
        Rgb([tone + random.below(24) as u8; 3])
    });
    let found = steps(&soft(&comb), &in_pixels());
    assert!(matches!(found, Ok(Some(190..240))), "{found:?}");
}
