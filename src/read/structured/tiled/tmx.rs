//! A Tiled map in XML.

use roxmltree::{Document, Node, ParsingOptions};

use super::map::{self, Layer, Map};
use super::tiles::{self, Data};
use crate::read::diagnostic::clipped;
use crate::read::structured::document::{MOST_DEPTH, Source};
use crate::read::{Diagnostic, Hints, Reading};

const MOST_ATTRIBUTES: usize = 64;

pub(super) fn read(source: Source, hints: &Hints) -> Result<Reading, Diagnostic> {
    check_limits(source)?;
    // Old maps name a DTD. None declares entities, with which a small file can be a huge one.
    let options = ParsingOptions {
        allow_dtd: !source.text.contains("<!ENTITY"),
        ..ParsingOptions::default()
    };
    // A declaration must come first, so blank lines that were pasted above it are passed over.
    let xml = source.text.trim_start();
    let skipped = source.text.len() - xml.len();
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let cause = error.to_string().replace(char::is_control, " ");
        Diagnostic::new(format!("the XML is broken: {cause}"))
    })?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        return Err(Diagnostic::new(format!(
            "the input is XML, but no Tiled map: it is a `<{}>`, not a `<map>`",
            clipped(root.tag_name().name())
        )));
    }
    let mut map = Map {
        orientation: root.attribute("orientation").map(String::from),
        is_infinite: root.attribute("infinite") == Some("1"),
        ..Map::default()
    };
    add_layers(&mut map, root, "", source, skipped);
    map.read(hints)
}

/// `skipped` bytes of `source` stand before the XML.
fn add_layers<'a>(
    map: &mut Map<'a>,
    group: Node<'a, 'a>,
    outer: &str,
    source: Source<'a>,
    skipped: usize,
) {
    for node in group.children().filter(Node::is_element) {
        let path = map::path(outer, node.attribute("name").unwrap_or(""));
        let line = source.line(skipped + node.range().start);
        let count = |name: &str| node.attribute(name)?.parse().ok();
        match node.tag_name().name() {
            "group" | "objectgroup" => add_layers(map, node, &path, source, skipped),
            "object" => {
                for name in ["name", "type", "class"]
                    .iter()
                    .filter_map(|&name| node.attribute(name))
                {
                    map.object(name, line);
                }
            }
            "layer" => {
                map.is_infinite |= node.descendants().any(|inner| inner.has_tag_name("chunk"));
                map.layers.push(Layer {
                    path,
                    line,
                    width: count("width"),
                    height: count("height"),
                    data: data(node),
                });
            }
            _ => {}
        }
    }
}

fn data<'a>(layer: Node<'a, 'a>) -> Data<'a> {
    let Some(data) = layer.children().find(|node| node.has_tag_name("data")) else {
        return Data::Faulty("it has no data".into());
    };
    let text = data.text().unwrap_or("").trim();
    match data.attribute("encoding") {
        Some("csv") => Data::Listed(Box::new(text.split_terminator(',').map(tiles::number))),
        Some("base64") => Data::Base64 {
            text: text.into(),
            compression: data.attribute("compression").unwrap_or("").into(),
        },
        Some(other) => Data::Faulty(format!("its encoding `{}` is unknown", clipped(other))),
        None => {
            let listed = data.children().filter(|node| node.has_tag_name("tile"));
            Data::Listed(Box::new(
                listed.map(|tile| tile.attribute("gid").map_or(Ok(0), tiles::number)),
            ))
        }
    }
}

/// The XML parser recurses into each element, and compares every two attributes of one, so both
/// are limited before it starts. Whatever is malformed is left for it to report.
fn check_limits(source: Source) -> Result<(), Diagnostic> {
    let text = source.text;
    let mut depth = 0_usize;
    let mut at = 0;
    while let Some(offset) = text[at..].find('<') {
        at += offset;
        let rest = &text[at..];
        let unparsed = [
            ("<!--", "-->"),
            ("<![CDATA[", "]]>"),
            ("<?", "?>"),
            ("<!", ""),
        ];
        if let Some((opening, end)) = unparsed
            .iter()
            .find(|(opening, _)| rest.starts_with(opening))
        {
            at += rest[opening.len()..]
                .find(end)
                .map_or(rest.len(), |length| opening.len() + length);
            continue;
        }
        let mut attributes = 0;
        let mut quote = None;
        let length = rest.find(|next| {
            match quote {
                None if next == '"' || next == '\'' => quote = Some(next),
                None => attributes += usize::from(next == '='),
                Some(open) if open == next => quote = None,
                Some(_) => {}
            }
            quote.is_none() && next == '>'
        });
        let tag = &rest[..length.unwrap_or(rest.len())];
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MOST_DEPTH {
            return Err(source.fault(at, format!("the XML is nested more than {MOST_DEPTH} deep")));
        }
        if attributes > MOST_ATTRIBUTES {
            return Err(source.fault(
                at,
                format!("this tag has more than {MOST_ATTRIBUTES} attributes"),
            ));
        }
        at += tag.len();
    }
    Ok(())
}
