//! Random layers in every encoding, objects as marks, and the maps that must be refused.

use std::io::Read;

use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};

use crate::random::Random;
use crate::read::structured::tests::{advised, drawn, legend, refusal};
use crate::read::{self, Format, Hints};
use crate::{Cell, GaveUp, Grid, Maze, Options};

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
            let reading = read::maze(text.as_bytes(), &legend("0=floor 1=wall").layer("walls"));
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

/// Three rows of four empty tiles, each 16 pixels wide and 8 high.
fn tmx(attributes: &str, more: &str) -> String {
    let tiles = ["0"; 12].join(",");
    format!(
        "<map tilewidth='16' tileheight='8' {attributes}><layer name='×＆' width='4' height='3'><data encoding='csv'>{tiles}</data></layer>{more}</map>"
    )
}

fn objects(layer: &str, objects: &str) -> String {
    tmx(
        "",
        &format!("<objectgroup name='{layer}'>{objects}</objectgroup>"),
    )
}

fn maze(text: &str, hints: &Hints) -> Maze {
    read::maze(text.as_bytes(), hints)
        .unwrap()
        .into_maze()
        .unwrap()
}

#[test]
fn an_object_is_at_the_cell_where_it_stands() {
    let (iso, oblique) = ("orientation='isometric'", "orientation='oblique' skewx='8'");
    let top_left = "<tileset firstgid='1' objectalignment='topleft'/>";
    for (map, tileset, offset, object) in [
        ("", "", "", "x='40' y='12'"),
        ("", "", "", "x='32' y='8' width='16' height='8'"),
        (
            "",
            "",
            "",
            "x='48' y='16' width='16' height='8' rotation='180'",
        ),
        ("", "", "", "gid='1' x='32' y='16' width='16' height='24'"),
        (
            "",
            top_left,
            "",
            "gid='1' x='32' y='8' width='16' height='8'",
        ),
        ("", "", "offsetx='32' offsety='-8'", "x='8' y='20'"),
        (iso, "", "", "x='20' y='12'"),
        (iso, "", "", "gid='1' x='24' y='16' width='16' height='32'"),
        (iso, "", "offsetx='8' offsety='12'", "x='4' y='4'"),
        (oblique, "", "", "x='40' y='12'"),
        (oblique, "", "offsetx='8' offsety='8'", "x='40' y='4'"),
    ] {
        let more = format!(
            "{tileset}<group {offset}><objectgroup><object class='Hero' {object}/></objectgroup></group>"
        );
        let hints = legend("0=floor Hero=start")
            .layer("×＆")
            .to(Cell::new(0, 0));
        assert_eq!(
            maze(&tmx(map, &more), &hints).start(),
            Cell::new(1, 2),
            "{map} {more}"
        );
    }
}

#[test]
fn objects_that_make_walls_are_not_ignored() {
    let floor = legend("0=floor");
    let block = "x='16' y='0' width='16' height='16'";
    for text in [
        objects("Layer", &format!("<object {block}/>")),
        objects("", &format!("<object {block}><ellipse/></object>")),
        objects("Collision", &format!("<object name='rock' {block}/>")),
        objects("Layer", &format!("<object name='a' type='Solid' {block}/>")),
        objects(
            "Layer",
            &format!(
                "<object name='a' {block}><properties><property name='collides' value='true'/></properties></object>"
            ),
        ),
        objects(
            "Layer",
            "<object x='16' y='0'><polygon points='0,0 16,0 16,16 0,16'/></object>",
        ),
    ] {
        assert_eq!(
            drawn(&text, &advised(&text, &floor)),
            Ok(".#../.#../....".into()),
            "{text}"
        );
        assert_eq!(
            drawn(&text, &legend("0=floor objects=floor")),
            Ok("..../..../....".into())
        );
    }
    for thin in [
        "<object x='15' y='0' width='2' height='24'/>",
        "<object><polyline points='16,0 16,24'/></object>",
    ] {
        refusal(objects("Layer", thin), &legend("0=floor Layer=wall"));
    }
    let scenery = objects(
        "Layer",
        &format!("<object name='tree' {block}/><object gid='3' {block}/>"),
    );
    assert!(drawn(scenery, &floor).is_ok());
}

#[test]
fn objects_named_as_marks_are_offered() {
    let point = |name, column| format!("<object name='{name}' x='{}' y='4'/>", 16 * column + 8);
    let text = objects(
        "Layer",
        &[
            point("Player", 0),
            point("RedKey", 1),
            point("RedDoor", 2),
            point("Goal", 3),
        ]
        .concat(),
    );
    let expected: Maze = "@aA^\n....\n....".parse().unwrap();
    let read = maze(&text, &advised(&text, &legend("0=floor")));
    assert_eq!(read.start(), expected.start());
    assert!(
        expected
            .marks()
            .all(|mark| read.marks().any(|other| other == mark))
    );

    let text = objects("Layer", &[point("Player", 0), point("Goal", 3)].concat());
    assert!(
        drawn(
            &text,
            &legend("0=floor").from(Cell::new(1, 1)).to(Cell::new(2, 2))
        )
        .is_ok()
    );
    let costly = maze(&text, &legend("0=cost:5 Player=start Goal=exit"));
    assert_eq!(costly.costs().unwrap().of(Cell::new(0, 3)), 5.0);
    refusal(&text, &legend("0=wall Player=start Goal=exit"));
}

#[test]
fn the_exports_to_lua_and_javascript_are_maps() {
    let lua = r#"return { orientation = "SHAPE", tilewidth = 8, tileheight = 8, properties = { ["a"] = true }, layers = {
        { type = "tilelayer", width = 3, height = 2, encoding = "lua", data = { 0, 2147483653, 0,
          0, 0, 0 } },
        { type = "objectgroup", name = "Walls", objects = { { shape = "rectangle", x = 0, y = 8, width = 8, height = 8 } } } } }"#;
    let script = r#"(function(id, map) { onTileMapLoaded(id, map); })("one", { "orientation": "SHAPE", "layers": [
        { "type": "tilelayer", "width": 3, "height": 2, "data": [0, 5, 0, 5, 0, 0] }] });"#;
    let hints = legend("0=floor 5=wall Walls=wall");
    for text in [lua, script] {
        assert_eq!(
            drawn(text.replace("SHAPE", "orthogonal"), &hints),
            Ok(".#./#..".into())
        );
        assert!(
            refusal(text.replace("SHAPE", "hexagonal"), &hints)
                .message()
                .contains("hexagonal")
        );
    }
}

#[test]
fn an_ldtk_layer_is_read_with_its_entities() {
    let level = |name: &str, cells: [u8; 6]| {
        serde_json::json!({"identifier": name, "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__gridSize": 4, "__pxTotalOffsetX": 8,
             "entityInstances": [{"__identifier": "Player", "__grid": [2, 3]}]},
            {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 2, "intGridCsv": cells},
        ]})
    };
    let (first, second) = (level("A", [0; 6]), level("B", [0, 1, 0, 0, 0, 0]));
    let text = serde_json::json!({"levels": [first, second]}).to_string();
    let hints = legend("0=floor 1=wall").to(Cell::new(0, 0));
    assert_eq!(
        maze(&text, &advised(&text, &hints)).start(),
        Cell::new(1, 2)
    );
    let hints = legend("0=floor 1=wall Player=start");
    assert_eq!(
        drawn(&text, &hints.clone().layer("B/Walls")),
        Ok(".#./...".into())
    );
    let alone = read::maze(second.to_string().as_bytes(), &hints.layer("Walls"));
    assert_eq!(alone.unwrap().format(), Format::Ldtk);
}

#[test]
fn a_huge_layer_is_refused_before_it_is_unpacked() {
    let text =
        "<map><layer width='30000' height='30000'><data encoding='csv'>0</data></layer></map>";
    let options = Options::default().memory_limit(1 << 24);
    let fault = read::maze_within(text.as_bytes(), &Hints::default(), &options).unwrap_err();
    assert_eq!(fault.gave_up(), Some(GaveUp::MemoryLimit));
}
