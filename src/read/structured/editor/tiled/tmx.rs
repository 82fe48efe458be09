//! A Tiled map in XML.

use std::borrow::Cow;

use roxmltree::{Document, ParsingOptions};

use super::{MapPart, ObjectForm, PartKind, map, packing};
use crate::read::excerpt::clipped;
use crate::read::job::Job;
use crate::read::lines::Line;
use crate::read::structured::document::{DocumentText, MOST_DEPTH};
use crate::read::structured::editor::layer::{TileNumbers, no_tile};
use crate::read::{Diagnostic, Reading};

/// About what the parser keeps for each tag and each attribute.
const BYTES_OF_A_NODE: u64 = 128;
const MOST_ATTRIBUTES: usize = 64;

pub(in crate::read::structured::editor) fn read(
    source: DocumentText,
    job: &Job,
) -> Result<Reading, Diagnostic> {
    check_limits(source, job)?;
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
    map::read(
        XmlPart {
            node: root,
            source,
            skipped,
        },
        job,
    )
}

#[derive(Clone, Copy)]
struct XmlPart<'a> {
    node: roxmltree::Node<'a, 'a>,
    source: DocumentText<'a>,
    /// How many bytes of `source` stand before the XML.
    skipped: usize,
}

impl<'a> XmlPart<'a> {
    fn children(self, tags: &'static [&str]) -> impl Iterator<Item = Self> + use<'a> {
        let children = self
            .node
            .children()
            .filter(|node| tags.contains(&node.tag_name().name()));
        children.map(move |node| Self { node, ..self })
    }
}

impl<'a> MapPart<'a> for XmlPart<'a> {
    fn text(self, name: &str) -> Option<Cow<'a, str>> {
        self.node.attribute(name).map(Cow::from)
    }

    fn line(self) -> Line<'a> {
        self.source.line(self.skipped + self.node.range().start)
    }

    fn parts(self, kind: PartKind) -> Vec<Self> {
        let tags: &[&str] = match kind {
            PartKind::Layer => &["layer", "objectgroup", "group"],
            PartKind::Object => &["object"],
            PartKind::Tileset => &["tileset"],
            PartKind::Tile => &["tile"],
        };
        self.children(tags).collect()
    }

    fn is_of_tiles(self) -> bool {
        self.node.has_tag_name("layer")
    }

    fn tiles(self) -> Result<TileNumbers<'a>, Diagnostic> {
        let data = self
            .children(&["data"])
            .next()
            .ok_or_else(|| Diagnostic::new("it has no data"))?;
        let text = data.node.text().unwrap_or("").trim();
        let number = |word: &str| word.trim().parse().map_err(|_| no_tile(word.trim()));
        match data.node.attribute("encoding") {
            Some("csv") => Ok(Box::new(text.split_terminator(',').map(number))),
            Some("base64") => {
                packing::unpacked(text, &data.text("compression").unwrap_or_default())
            }
            Some(other) => Err(Diagnostic::new(format!(
                "its encoding `{}` is unknown",
                clipped(other)
            ))),
            None => {
                Ok(Box::new(data.children(&["tile"]).map(move |tile| {
                    tile.node.attribute("gid").map_or(Ok(0), number)
                })))
            }
        }
    }

    fn has_chunks(self) -> bool {
        self.children(&["data"])
            .any(|data| data.children(&["chunk"]).next().is_some())
    }

    fn form(self) -> ObjectForm {
        let Some(form) = self
            .children(&["polygon", "polyline", "ellipse", "text"])
            .next()
        else {
            return ObjectForm::Box;
        };
        let corner = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some([x.parse().ok()?, y.parse().ok()?])
        };
        match form.node.tag_name().name() {
            "ellipse" => ObjectForm::Ellipse,
            "text" => ObjectForm::Text,
            "polygon" => {
                let corners = form
                    .node
                    .attribute("points")
                    .unwrap_or("")
                    .split_whitespace()
                    .map(corner);
                corners
                    .collect::<Option<_>>()
                    .map_or(ObjectForm::Polyline, ObjectForm::Polygon)
            }
            _ => ObjectForm::Polyline,
        }
    }

    fn flags(self) -> Vec<String> {
        let properties = self
            .children(&["properties"])
            .flat_map(|all| all.children(&["property"]));
        let flags = properties.filter(|property| property.node.attribute("value") == Some("true"));
        flags
            .filter_map(|flag| flag.text("name"))
            .map(String::from)
            .collect()
    }
}

/// The XML parser recurses into each element, and compares every two attributes of one, so both
/// are limited before it starts. Whatever is malformed is left for it to report.
fn check_limits(source: DocumentText, job: &Job) -> Result<(), Diagnostic> {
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
        job.work(tag.len())?;
        job.charge(BYTES_OF_A_NODE * (1 + attributes as u64))?;
        at += tag.len();
    }
    Ok(())
}
