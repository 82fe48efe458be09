//! Random layers in every encoding, and the maps that must be refused.

use std::io::Read;

use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};

use crate::random::Random;
use crate::read::{self, Hints};
use crate::{Grid, Maze};

fn base64(mut packed: impl Read) -> String {
    let mut bytes = Vec::new();
    packed.read_to_end(&mut bytes).unwrap();
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

#[test]
fn a_random_layer_is_read_back_from_every_encoding() {
    let mut random = Random::new(11);
    for _ in 0..50 {
        let height = random.between(1, 9);
        let width = random.between(2, 9);
        let tiles: Vec<u32> = (0..height * width)
            .map(|_| random.pick(&[0, 0, 1, 1 | 5 << 29]))
            .collect();
        let expected = Grid::from_fn(height, width, |cell| {
            tiles[cell.row * width + cell.column] == 0
        })
        .unwrap();
        let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
        let csv = format!("{tiles:?}").replace(['[', ']'], "");
        let listed: String = tiles
            .iter()
            .map(|tile| format!("<tile gid='{tile}'/>"))
            .collect();
        let tmx = |attributes: &str, data: &str| {
            format!(
                "<map><layer name='ground'/><group name='g'><layer name='walls' width='{width}' height='{height}'><data {attributes}>{data}</data></layer></group></map>"
            )
        };
        let tmj = |fields: String| {
            format!(
                r#"{{"orientation": "isometric", "layers": [{{"name": "walls", "width": {width}, "height": {height}, {fields}}}]}}"#
            )
        };
        let mut texts = vec![
            tmx("encoding='csv'", &csv),
            tmx("", &listed),
            tmj(format!(r#""data": [{csv}]"#)),
        ];
        for (packing, data) in [
            ("", base64(&bytes[..])),
            (
                "zlib",
                base64(ZlibEncoder::new(&bytes[..], Compression::fast())),
            ),
            (
                "gzip",
                base64(GzEncoder::new(&bytes[..], Compression::fast())),
            ),
        ] {
            texts.push(tmx(
                &format!("encoding='base64' compression='{packing}'"),
                &data,
            ));
            texts.push(tmj(format!(
                r#""compression": "{packing}", "data": "{data}""#
            )));
        }
        for text in texts {
            let reading = read::maze(text.as_bytes(), &Hints::default().layer("walls"));
            assert_eq!(reading.unwrap().grid(), &expected, "{text}");
        }
    }
}

#[test]
fn what_is_no_grid_is_refused_by_name() {
    let packed = |packing: &str| {
        let data = base64(ZlibEncoder::new(&[0; 4000][..], Compression::fast()));
        format!(
            "<map><layer width='2' height='2'><data encoding='base64' compression='{packing}'>{data}</data></layer></map>"
        )
    };
    for (text, words) in [
        ("<map orientation='hexagonal'/>", "hexagonal"),
        ("<map orientation='staggered'/>", "staggered"),
        ("<map infinite='1'/>", "infinite"),
        ("<map><layer name='a'/><layer name='b'/></map>", "`a`, `b`"),
        ("<svg></svg>", "no Tiled map"),
        (&packed("zstd"), "zstd"),
        (&packed("zlib"), "more than 4 tiles"),
        (&("<a>".repeat(100_000) + "</a>"), "nested"),
    ] {
        let fault = text.parse::<Maze>().unwrap_err();
        assert!(fault.message().contains(words), "{text:.99}: {fault}");
    }
}
