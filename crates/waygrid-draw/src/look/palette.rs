//! Every colour. Blue and orange carry the main contrast because colour-blind readers tell them apart, and no meaning
//! rests on hue alone: whatever has a hue has a shape or a letter too.

use super::color::Color;

pub const PAPER: Color = Color::new(0xffffff, 0x11141a);
pub const INK: Color = Color::new(0x1f2530, 0xe9ecf1);
pub const MUTED: Color = Color::new(0x666e7c, 0x98a2b3);
pub const FLOOR: Color = Color::new(0xf6f4ef, 0x222833);
pub const WALL: Color = Color::new(0x3d4656, 0x535e73);
/// It stands out from walls as well as floor.
pub const FENCE: Color = Color::new(0x232a36, 0xb9c2d0);
/// The lines between cells, which vanish on walls.
pub const GRID: Color = Color { light: WALL.faded(0.13).light, dark: WALL.faded(0.24).dark };
pub const PIT: Color = Color::new(0x232833, 0x000000);
pub const BRINK: Color = Color::new(0xc9ccd3, 0x12151b);
pub const MUD: Color = Color::new(0xc49a55, 0x8f6c30);
pub const WOOD: Color = Color::new(0x9a6530, 0xd2a074);
pub const HILL: Color = Color::new(0x7fa368, 0x5c7f4c);
pub const ICE: Color = Color::new(0xd5edf8, 0x1c3a4b);
pub const FROST: Color = Color::new(0x93c8e0, 0x467f9c);
pub const BELT: Color = Color::new(0xdee1e7, 0x333b4a);
pub const SPRING: Color = Color::new(0x0b7f8c, 0x4fd0dd);
pub const ROUTE: Color = Color::new(0x1561d6, 0x62b1ff);
pub const USER_ROUTE: Color = Color::new(0xc97a00, 0xffc24d);
pub const GOAL: Color = Color::new(0x00805c, 0x3bd3a1);
pub const DANGER: Color = Color::new(0xe2542a, 0xf0663a);
/// Danger as text and thin lines, which need more contrast.
pub const ALARM: Color = Color::new(0xab2f0c, 0xffa585);
/// Text on the ramp, which is the same in both themes.
pub const RAMP_INK: Color = Color::new(0x1f2530, 0x1f2530);

const GOLD: Color = Color::new(0xa87900, 0xf0c23c);
const VIOLET: Color = Color::new(0x7649cf, 0xb69cff);
const PINK: Color = Color::new(0xc0397f, 0xf78fc4);
const BROWN: Color = Color::new(0x8c5a33, 0xd2a074);
const OLIVE: Color = Color::new(0x5f7d16, 0xb1d25c);

/// For named things in turn.
pub const HUES: [Color; 6] = [VIOLET, GOLD, SPRING, PINK, OLIVE, BROWN];

/// The hue that a name such as `red`, `brass` or `红色` suggests.
pub fn suggested_hue(name: &str) -> Option<Color> {
    name.to_lowercase().split(|character: char| !character.is_alphabetic()).chain(chinese_color(name)).find_map(
        |word| match word {
            "red" | "ruby" | "crimson" => Some(Color::new(0xcf3333, 0xff7373)),
            "yellow" | "gold" | "golden" | "brass" => Some(GOLD),
            "orange" | "amber" | "copper" => Some(Color::new(0xc96410, 0xffa257)),
            "green" | "emerald" | "jade" => Some(Color::new(0x2b8a3e, 0x69db7c)),
            "blue" | "sapphire" => Some(Color::new(0x3558c9, 0x8aa8ff)),
            "cyan" | "teal" => Some(SPRING),
            "purple" | "violet" => Some(VIOLET),
            "pink" | "magenta" => Some(PINK),
            "brown" | "bronze" => Some(BROWN),
            "grey" | "gray" | "silver" | "iron" | "steel" | "white" => Some(MUTED),
            "black" => Some(INK),
            _ => None,
        },
    )
}

/// The English word for the colour in a Chinese name. Chinese has no spaces, so its characters are looked for.
pub fn chinese_color(name: &str) -> Option<&'static str> {
    const COLORS: [(&str, &str); 12] = [
        // 粉红 is pink and 橙黄 orange, so those come first.
        ("粉", "pink"),
        ("橙橘", "orange"),
        ("紫", "purple"),
        ("红紅赤", "red"),
        ("黄黃金", "yellow"),
        ("绿綠", "green"),
        ("蓝藍", "blue"),
        ("棕褐铜銅", "brown"),
        ("青", "cyan"),
        ("灰银銀铁鐵", "grey"),
        ("白", "white"),
        ("黑", "black"),
    ];
    COLORS.iter().find(|(characters, _)| name.chars().any(|it| characters.contains(it))).map(|&(_, word)| word)
}

/// A hue as the ground of a cell. Yellow is kept light, so that it differs from red in more than hue.
pub fn tint(hue: Color) -> Color {
    if hue == GOLD { Color::new(0xfbe9a0, 0x7d6a20) } else { hue.faded(0.42) }
}

/// The colour of `shade`, from 0 to 255, in a heat map. Lightness falls steadily, so it reads in grey as well.
pub fn ramp(shade: u8) -> Color {
    const STOPS: [u32; 5] = [0xfdf4bf, 0xb4e2ad, 0x6fc3c4, 0x7399d9, 0x9a6cc0];
    let at = f64::from(shade) / 255.0 * 4.0;
    let below = (at as usize).min(3);
    let [low, high] = [below, below + 1].map(|stop| Color::new(STOPS[stop], STOPS[stop]));
    high.faded(at - below as f64).over(low)
}
