//! Files to pixels: each format, depth and orientation, and headers that are not to be believed.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma};

use crate::budget::Budget;
use crate::draw::Picture;
use crate::read::job::Job;
use crate::read::picture::decode::{self, Pixels};
use crate::read::{self, Diagnostic, Format, Hints};
use crate::route::Router;
use crate::{Cell, GaveUp, Options};

/// No turn or reflection leaves it the same.
const PLAN: [&str; 7] = [
    "#.#######",
    "#...#...#",
    "###.#.#.#",
    "#...#.#.#",
    "#.###.#.#",
    "#.....#.#",
    "#######.#",
];
const STEPS: u64 = 24;

fn plan<T: image::Primitive>(wall: T, floor: T) -> ImageBuffer<Luma<T>, Vec<T>> {
    ImageBuffer::from_fn(9, 7, |x, y| match PLAN[y as usize].as_bytes()[x as usize] {
        b'#' => Luma([wall]),
        _ => Luma([floor]),
    })
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn still_png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let image = image.into();
    let deep = image.as_flat_samples_u16();
    let samples = match &deep {
        Some(flat) => flat
            .samples
            .iter()
            .flat_map(|sample| sample.to_be_bytes())
            .collect(),
        None => image.as_bytes().to_vec(),
    };
    png((image.width(), image.height()), &[&samples], |info| {
        if deep.is_some() {
            info.bit_depth = png::BitDepth::Sixteen;
        }
        info.color_type = match image.color().channel_count() {
            1 => png::ColorType::Grayscale,
            3 => png::ColorType::Rgb,
            _ => png::ColorType::Rgba,
        };
    })
}

fn png(size: (u32, u32), frames: &[&[u8]], prepare: impl Fn(&mut png::Info)) -> Vec<u8> {
    let mut info = png::Info::with_size(size.0, size.1);
    prepare(&mut info);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::with_info(&mut file, info).unwrap();
    if frames.len() > 1 {
        encoder.set_animated(frames.len() as u32, 0).unwrap();
    }
    let mut writer = encoder.write_header().unwrap();
    for frame in frames {
        writer.write_image_data(frame).unwrap();
    }
    writer.finish().unwrap();
    file
}

fn gif(size: [u16; 2], frames: &[&GrayImage]) -> Vec<u8> {
    let greys: Vec<u8> = (0..=255).flat_map(|grey| [grey; 3]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], &greys).unwrap();
    for frame in frames {
        let [width, height] = [frame.width(), frame.height()].map(|side| side as u16);
        let frame = gif::Frame::from_indexed_pixels(width, height, frame.to_vec(), None);
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// The plan as a PBM, PGM or PPM.
fn netpbm(header: &str, wall: &[u8], floor: &[u8]) -> Vec<u8> {
    let samples = PLAN.concat().into_bytes().into_iter();
    let samples = samples.flat_map(|cell| if cell == b'#' { wall } else { floor });
    header.as_bytes().iter().chain(samples).copied().collect()
}

fn decoded(file: &[u8], options: &Options) -> Result<Pixels, Diagnostic> {
    let (hints, budget) = (Hints::default(), Budget::new(options));
    assert_eq!(Format::of_picture(file), Some(Format::Image));
    decode::pixels(file, &Job::new(&hints, &budget)?)
}

fn complaint(file: &[u8]) -> String {
    decoded(file, &Options::default())
        .err()
        .unwrap()
        .to_string()
}

/// It is solved, and drawn on in black and white, the right way up.
#[track_caller]
fn assert_is_the_plan(file: &[u8]) {
    let reading = read::maze(file, &Hints::default()).unwrap();
    let backdrop = reading.backdrop().unwrap().clone();
    let maze = reading.into_maze().unwrap();
    let ends = (maze.start(), maze.exits().next().unwrap());
    assert_eq!(ends, (Cell::new(0, 1), Cell::new(6, 7)));
    assert_eq!(
        Router::new(maze.grid()).distance(ends.0, ends.1),
        Some(STEPS)
    );
    let expected: Vec<[u8; 3]> = plan(0, 255).iter().map(|&grey| [grey; 3]).collect();
    assert_eq!(backdrop.raster().unwrap().pixels, expected);
    let picture = Picture::new(&maze).on(&backdrop);
    let mut svg = Vec::new();
    picture.write_svg(&mut svg).unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("data:image/png"));
    picture.write_jpeg(Vec::new()).unwrap();
}

#[test]
fn netpbm_and_tiff_are_read() {
    let comment = format!("P2\r\n# {}\r\n9 7\r\n255\r\n", "long ".repeat(40));
    let mut packed = b"P4\n9 7\n".to_vec();
    for row in PLAN {
        let bits = row
            .bytes()
            .fold(0_u16, |bits, cell| bits << 1 | u16::from(cell == b'#'));
        packed.extend((bits << 7).to_be_bytes());
    }
    assert_is_the_plan(&netpbm("P1\n9 7\n", b"1", b"0"));
    assert_is_the_plan(&netpbm("P1 9 7 ", b"1 ", b"0 "));
    assert_is_the_plan(&netpbm(&comment, b"0 ", b"255 "));
    assert_is_the_plan(&netpbm("P3\n9 7\n9\n", b"0 0 0\n", b"9 9 9\n"));
    assert_is_the_plan(&packed);
    assert_is_the_plan(&netpbm("P5\n# a map\n9 7\n255\n", &[0], &[255]));
    assert_is_the_plan(&netpbm("P6 9 7 255\n", &[0; 3], &[255; 3]));
    assert_is_the_plan(&encoded(plan(0_u8, 255), ImageFormat::Tiff));
    assert!(complaint(b"P5\n9 7\n255\n\0\0").contains("cut off"));
}

#[test]
fn text_that_begins_like_netpbm_is_text() {
    for text in [
        "P1..#\n.#..E\n",
        "P1\n#.\n#E\n",
        "P2\n11\n11\n11\n.E\n",
        "P1 # # #\n1 1 1 E\n",
        "P1 2 2 #\n1 0 1 E\n",
        "P1 1 1 0\n0 0 1 0\n",
        "P2 0 0 1\n1 1 0 0\n",
        "P2 3 4 5\n1 1 2 P1\n",
        "P5 1 1 1\n0 0 1 E\n",
        "P123 4 5\n1 1 1\n",
    ] {
        assert_eq!(Format::of_picture(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn small_values_keep_their_contrast() {
    for floor in [1_u16, 255, 4095, u16::MAX] {
        let grey = DynamicImage::from(plan(0, floor));
        assert_is_the_plan(&encoded(grey.clone(), ImageFormat::Tiff));
        for image in [grey.to_rgb16().into(), grey.to_rgba16().into(), grey] {
            assert_is_the_plan(&still_png(image));
        }
        assert_is_the_plan(&netpbm("P5 9 7 65535\n", &[0, 0], &floor.to_be_bytes()));
    }
    assert_is_the_plan(&netpbm("P2 9 7 1\n", b"0 ", b"1 "));
    assert_is_the_plan(&netpbm("P5 9 7 255\n", &[0], &[1]));
    assert_is_the_plan(&encoded(plan(0_u8, 1), ImageFormat::Tiff));
    assert_is_the_plan(&still_png(plan(0_u8, 1)));
}

#[test]
fn a_png_is_turned_as_its_exif_says() {
    for code in 1..=8 {
        let big = [
            b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[code, 0, 0][..],
        ]
        .concat();
        let little = [
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0",
            &[code, 0, 0, 0][..],
        ]
        .concat();
        // Each orientation undoes itself, but for the two quarter turns.
        let inverse = [0, 1, 2, 3, 4, 5, 8, 7, 6][usize::from(code)];
        let mut stored = DynamicImage::from(plan(0_u8, 255));
        stored.apply_orientation(Orientation::from_exif(inverse).unwrap());
        for exif in [big, little] {
            let size = (stored.width(), stored.height());
            let file = png(size, &[stored.as_bytes()], |info| {
                info.exif_metadata = Some(exif.clone().into());
            });
            assert!(matches!(
                decoded(&file, &Options::default()),
                Ok(Pixels::TwoTone(_))
            ));
            assert_is_the_plan(&file);
        }
    }
    assert_is_the_plan(&png((9, 7), &[&plan(0, 255)], |info| {
        info.exif_metadata = Some(b"MM\0*\xff\xff\xff\xff"[..].into());
    }));
}

#[test]
fn an_animation_is_refused() {
    let [unfinished, finished] = [plan(0, 0), plan(0, 255)];
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let still = encoded(finished.clone(), ImageFormat::WebP);
    let frame = chunk(
        b"ANMF",
        &[b"\0\0\0\0\0\0\x08\0\0\x06\0\0\x64\0\0\0", &still[12..]].concat(),
    );
    let canvas = chunk(b"VP8X", b"\x02\0\0\0\x08\0\0\x06\0\0");
    let webp = [
        &b"WEBP"[..],
        &canvas,
        &chunk(b"ANIM", &[0; 6]),
        &frame,
        &frame,
    ]
    .concat();
    for file in [
        gif([9, 7], &[&unfinished, &finished]),
        png((9, 7), &[&unfinished, &finished], |_| ()),
        chunk(b"RIFF", &webp),
    ] {
        assert!(complaint(&file).contains("is an animation"));
    }
    assert_is_the_plan(&gif([9, 7], &[&finished]));
    assert_is_the_plan(&still);
}

#[test]
fn a_picture_is_charged_before_it_is_decoded() {
    let mut image = GrayImage::new(1000, 1000);
    let limit = |megabytes: u64| Options::default().memory_limit(megabytes << 20);
    assert!(decoded(&still_png(image.clone()), &limit(1)).is_ok());
    image[(1, 0)] = Luma([100]);
    image[(2, 0)] = Luma([200]);
    for file in [gif([1000; 2], &[&image]), still_png(image)] {
        assert!(decoded(&file, &limit(12)).is_ok());
        // To decode it would be to find that it is cut off.
        let refusal = decoded(&file[..file.len() - 40], &limit(8)).err().unwrap();
        assert_eq!(refusal.gave_up(), Some(GaveUp::MemoryLimit), "{refusal}");
    }
}

#[test]
fn a_size_that_the_file_cannot_hold_is_refused() {
    let speck = GrayImage::new(1, 1);
    let mut file = gif([11_000; 2], &[&speck]);
    file.resize(100_000, 0);
    assert!(complaint(&file).contains("its frame has 1x1"));
    let whole_frame = b"GIF89a\xf8\x2a\xf8\x2a\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xf8\x2a\xf8\x2a\0\x02\x02\x44\x01\0;";
    assert!(complaint(whole_frame).contains("35 bytes are too few"));
    assert!(complaint(b"P5 11000 11000 255\n\0").contains("too few"));
    let file = still_png(GrayImage::new(3000, 3000));
    assert!(complaint(&file[..200]).contains("too few"));
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    let options = Options::default().memory_limit(1 << 20);
    for file in [
        encoded(plan(0_u8, 255), ImageFormat::Tiff),
        encoded(
            DynamicImage::from(plan(0_u16, 9)).to_rgb16(),
            ImageFormat::Tiff,
        ),
        netpbm("P2 9 7 1\n", b"0 ", b"1 "),
        netpbm("P5 9 7 999\n", &[0, 0], &[0, 9]),
    ] {
        for at in 0..file.len() {
            for byte in [0, 1, 2, 3, 4, 5, 8, 16, 32, b'0', b'9', 255] {
                let mut damaged = file.clone();
                damaged[at] = byte;
                if Format::of_picture(&damaged).is_some() {
                    let _ = decoded(&damaged, &options);
                }
            }
        }
    }
}
