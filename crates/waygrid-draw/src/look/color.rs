//! Colours that have a light and a dark form.

/// Which form of the colours to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// The viewer's choice where the output can ask; otherwise light for a picture and dark for a terminal.
    #[default]
    Auto,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

/// Red, green, blue and opacity, not premultiplied.
pub type Rgba = [u8; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color {
    pub light: Rgba,
    pub dark: Rgba,
}

impl Color {
    pub const CLEAR: Self = Self { light: [0; 4], dark: [0; 4] };

    pub const fn new(light: u32, dark: u32) -> Self {
        Self { light: (light << 8 | 0xff).to_be_bytes(), dark: (dark << 8 | 0xff).to_be_bytes() }
    }

    pub fn get(self, theme: Theme) -> Rgba {
        if theme == Theme::Dark { self.dark } else { self.light }
    }

    pub fn is_clear(self) -> bool {
        self.light[3] == 0
    }

    /// The same colour with this opacity.
    pub const fn faded(mut self, opacity: f64) -> Self {
        self.light[3] = (opacity * 255.0 + 0.5) as u8;
        self.dark[3] = self.light[3];
        self
    }

    /// This colour laid over another.
    pub fn over(self, below: Self) -> Self {
        Self { light: over(self.light, below.light), dark: over(self.dark, below.dark) }
    }

    /// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
    pub fn css([r, g, b, a]: Rgba) -> String {
        format!("#{r:02x}{g:02x}{b:02x}{}", if a == 255 { String::new() } else { format!("{a:02x}") })
    }
}

fn over(top: Rgba, below: Rgba) -> Rgba {
    match top[3] {
        0 => below,
        255 => top,
        opacity => {
            let (near, far) = (u32::from(opacity) * 255, u32::from(255 - opacity) * u32::from(below[3]));
            let mix = |at: usize| ((u32::from(top[at]) * near + u32::from(below[at]) * far) / (near + far)) as u8;
            [mix(0), mix(1), mix(2), ((near + far) / 255) as u8]
        }
    }
}
