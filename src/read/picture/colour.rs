//! Colours.

pub(super) type Rgb8 = [u8; 3];

#[inline]
pub(super) fn brightness([red, green, blue]: Rgb8) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}

#[inline]
pub(super) fn chroma([red, green, blue]: Rgb8) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// The angle on the colour wheel, in degrees from red by way of green.
pub(super) fn hue(colour: Rgb8) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    (3_f32.sqrt() * (green - blue))
        .atan2(2.0 * red - green - blue)
        .to_degrees()
        .rem_euclid(360.0)
}

/// Which way the walls differ from the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shade {
    Dark,
    Light,
}

impl Shade {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Dark,
        }
    }

    /// `colour` in a picture that is turned into its negative if that makes walls of this shade dark.
    /// Doing so twice changes nothing.
    #[inline]
    pub(super) fn as_dark(self, colour: Rgb8) -> Rgb8 {
        let flip = if self == Self::Dark { 0 } else { u8::MAX };
        colour.map(|value| value ^ flip)
    }
}

/// The way from one colour to another.
#[derive(Clone, Copy)]
pub(super) struct Shift(pub(super) [f32; 3]);

impl Shift {
    pub(super) fn between(from: Rgb8, to: Rgb8) -> Self {
        Self(std::array::from_fn(|channel| {
            f32::from(to[channel]) - f32::from(from[channel])
        }))
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// How many times `axis` it goes along that.
    pub(super) fn along(self, axis: Self) -> f32 {
        self.dot(axis) / axis.dot(axis)
    }

    /// The part of it that does not go along `axis`.
    pub(super) fn across(self, axis: Self) -> Self {
        let along = self.along(axis);
        Self(std::array::from_fn(|channel| {
            self.0[channel] - along * axis.0[channel]
        }))
    }
}

/// A sum of colours.
#[derive(Clone, Copy, Default)]
pub(super) struct Mix {
    count: u64,
    sums: [u64; 3],
}

impl Mix {
    pub(super) fn add(&mut self, colour: Rgb8) {
        self.count += 1;
        for (sum, value) in self.sums.iter_mut().zip(colour) {
            *sum += u64::from(value);
        }
    }

    pub(super) fn mean(self) -> Rgb8 {
        self.sums
            .map(|sum| ((sum + self.count / 2) / self.count.max(1)) as u8)
    }
}
