//! Telling a picture from text by its first bytes.

use super::Format;

/// Enough for the comments in the header of a PGM, and for some of its samples.
pub(super) const HEAD_BYTES: usize = 4096;

impl Format {
    /// The format of a picture that begins with `head`.
    pub(crate) fn of_picture(head: &[u8]) -> Option<Self> {
        let head = &head[..head.len().min(HEAD_BYTES)];
        let has = |at: usize, bytes: &[u8]| head.get(at..at + bytes.len()) == Some(bytes);
        let is_image = is_png(head)
            || has(0, b"\xff\xd8\xff")
            || has(0, b"GIF87a")
            || has(0, b"GIF89a")
            || has(0, b"BM") && has(13, b"\0") && has(15, b"\0\0\0")
            || has(0, b"RIFF") && has(8, b"WEBP")
            || has(0, b"II*\0")
            || has(0, b"MM\0*")
            || is_netpbm(head);
        is_image.then_some(Self::Image)
    }
}

pub(super) fn is_png(head: &[u8]) -> bool {
    head.starts_with(b"\x89PNG")
}

/// Whether `head` begins a PBM, PGM or PPM. A maze may begin with `P1` too, so this asks for a
/// whole header, and then for nothing but its samples. Too few will do: that picture is cut off.
fn is_netpbm(head: &[u8]) -> bool {
    let [b'P', kind @ b'1'..=b'6', gap, ref rest @ ..] = *head else {
        return false;
    };
    let mut rest = rest;
    let mut number = || take_number(&mut rest).filter(|&number| number > 0);
    let size = number().zip(number());
    let most = if matches!(kind, b'1' | b'4') {
        Some(1)
    } else {
        number()
    };
    let (Some((width, height)), Some(most @ ..=0xffff)) = (size, most) else {
        return false;
    };
    if !gap.is_ascii_whitespace() {
        return false;
    }
    let channels = if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    let samples = width.saturating_mul(height).saturating_mul(channels);
    // Where `P1` is not the first of a row of cells, `#` is no wall, and begins a comment.
    let plain = match gap {
        b'\n' | b'\r' => rest.split(|&byte| byte == b'#').next().unwrap_or(rest),
        _ => rest,
    };
    let words = plain
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    let mut digits = words.clone().flatten();
    let bytes = rest.trim_ascii().len() as u64;
    match kind {
        b'1' => {
            digits.clone().count() as u64 <= samples && digits.all(|digit| b"01".contains(digit))
        }
        b'2' | b'3' => words.count() as u64 <= samples && digits.all(u8::is_ascii_digit),
        b'4' => bytes <= width.div_ceil(8).saturating_mul(height),
        _ => bytes <= samples.saturating_mul(if most > 0xff { 2 } else { 1 }),
    }
}

/// Takes a number of a header off `rest`, with the comments before it.
fn take_number(rest: &mut &[u8]) -> Option<u64> {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        let end = rest.iter().position(|byte| b"\r\n".contains(byte))?;
        *rest = rest[end..].trim_ascii_start();
    }
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = rest.split_off(..digits)?;
    str::from_utf8(number).ok()?.parse().ok()
}
