//! Colours, and the two that a picture is mostly made of.

pub(super) type Colour = [u8; 3];

/// Colours are counted in cubes of this side.
const BIN: usize = 32;
const BINS_A_SIDE: usize = 256 / BIN;
const MOST_SAMPLES: usize = 1 << 20;
/// Two colours closer than this are one, with noise.
const LEAST_CONTRAST: f32 = 40.0;
/// A colour that stands out this many times less than another still competes with it.
const RIVAL_FACTOR: f32 = 8.0;
/// The least difference between the channels of a colour that is no grey.
const LEAST_CHROMA: u8 = 64;

pub(super) fn brightness([red, green, blue]: Colour) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

pub(super) fn chroma([red, green, blue]: Colour) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

pub(super) fn is_vivid(colour: Colour) -> bool {
    chroma(colour) >= LEAST_CHROMA
}

/// The angle on the colour wheel, in degrees from red by way of green.
pub(super) fn hue(colour: Colour) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    (3_f32.sqrt() * (green - blue))
        .atan2(2.0 * red - green - blue)
        .to_degrees()
        .rem_euclid(360.0)
}

/// The way from one colour to another.
#[derive(Clone, Copy)]
pub(super) struct Shift(pub(super) [f32; 3]);

impl Shift {
    pub(super) fn between(from: Colour, to: Colour) -> Self {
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
    pub(super) fn add(&mut self, colour: Colour) {
        self.count += 1;
        for (sum, value) in self.sums.iter_mut().zip(colour) {
            *sum += u64::from(value);
        }
    }

    pub(super) fn mean(self) -> Colour {
        self.sums
            .map(|sum| ((sum + self.count / 2) / self.count.max(1)) as u8)
    }
}

/// The colours of the walls and the floor, not yet told apart.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub(super) dark: Colour,
    pub(super) light: Colour,
    /// The share of the pixels that are nearer to `light`.
    pub(super) light_share: f32,
    /// The share that are like neither: small in a drawing, and large in a photograph.
    pub(super) other_share: f32,
}

impl Palette {
    /// The commonest colour, and the one that stands out most against it. Standing out is counted
    /// by area and, far more, by contrast: so it is the walls, and neither a darker caption nor a
    /// larger watermark. `None` for a blank picture.
    pub(super) fn of(pixels: &[Colour]) -> Option<Self> {
        let mut bins = vec![Mix::default(); BINS_A_SIDE.pow(3)];
        // A prime stride keeps in step with no lattice.
        let stride = [1, 3, 7, 31, 127]
            .into_iter()
            .find(|stride| pixels.len() / stride <= MOST_SAMPLES)
            .unwrap_or(127);
        for &colour in pixels.iter().step_by(stride) {
            let index = colour.iter().fold(0, |index, &value| {
                index * BINS_A_SIDE + usize::from(value) / BIN
            });
            bins[index].add(colour);
        }
        bins.retain(|bin| bin.count > 0);

        let commonest = bins.iter().max_by_key(|bin| bin.count)?.mean();
        let distance = |bin: &Mix, colour: Colour| Shift::between(bin.mean(), colour).length();
        let prominence = |bin: &&Mix| bin.count as f32 * distance(bin, commonest).powi(3);
        let contrasting = bins
            .iter()
            .filter(|bin| distance(bin, commonest) >= LEAST_CONTRAST);
        let most_prominent = |is_darker: bool| {
            let on_side =
                |bin: &&Mix| (brightness(bin.mean()) < brightness(commonest)) == is_darker;
            contrasting
                .clone()
                .filter(on_side)
                .max_by(|one, other| prominence(one).total_cmp(&prominence(other)))
        };
        let sides: Vec<&Mix> = [true, false]
            .into_iter()
            .filter_map(most_prominent)
            .collect();
        let most = sides.iter().map(prominence).fold(0.0, f32::max);
        // On a tinted page, both the walls and the floor stand out. The walls take less room.
        let rivals = sides
            .iter()
            .filter(|bin| RIVAL_FACTOR * prominence(bin) >= most);
        let other = rivals.min_by_key(|bin| bin.count)?.mean();

        let [dark, light] = if brightness(other) < brightness(commonest) {
            [other, commonest]
        } else {
            [commonest, other]
        };
        let near = 0.25 * Shift::between(dark, light).length();
        let flat_area = bins.iter().map(|bin| bin.count).sum::<u64>() / 8;
        // The floor on a tinted page is further from the walls than the page is.
        let is_beyond = |bin: &Mix| {
            sides.len() == 2
                && Shift::between(commonest, bin.mean()).along(Shift::between(commonest, other))
                    < 0.0
                && bin.count > flat_area
        };
        let share = |holds: &dyn Fn(&Mix) -> bool| {
            let count = |holds: &dyn Fn(&Mix) -> bool| {
                bins.iter()
                    .filter(|bin| holds(bin))
                    .map(|bin| bin.count)
                    .sum::<u64>()
            };
            count(holds) as f32 / count(&|_| true) as f32
        };
        Some(Self {
            dark,
            light,
            light_share: share(&|bin| distance(bin, light) < distance(bin, dark)),
            other_share: share(&|bin| {
                !is_beyond(bin) && distance(bin, light).min(distance(bin, dark)) > near
            }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_tinted_page_the_floor_is_no_wall() {
        let page = [120, 190, 240];
        let pixels = [vec![page; 550], vec![[255; 3]; 420], vec![[0; 3]; 30]].concat();
        let palette = Palette::of(&pixels).unwrap();
        assert_eq!([palette.dark, palette.light], [[0; 3], page]);
        assert!(palette.other_share < 0.01);
    }
}
