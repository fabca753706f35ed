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
pub const CHASER: Color = Color::new(0x5c1440, 0xff8ad1);
/// Text on the ramp, which is the same in both themes.
pub const RAMP_INK: Color = Color::new(0x1f2530, 0x1f2530);

const RED: Color = Color::new(0xcf3333, 0xff7373);
const ORANGE: Color = Color::new(0xc96410, 0xffa257);
const GREEN: Color = Color::new(0x2b8a3e, 0x69db7c);
const BLUE: Color = Color::new(0x3558c9, 0x8aa8ff);
const GOLD: Color = Color::new(0xa87900, 0xf0c23c);
const VIOLET: Color = Color::new(0x7649cf, 0xb69cff);
const PINK: Color = Color::new(0xc0397f, 0xf78fc4);
const BROWN: Color = Color::new(0x8c5a33, 0xd2a074);
const OLIVE: Color = Color::new(0x5f7d16, 0xb1d25c);

/// For named things in turn.
pub const HUES: [Color; 6] = [VIOLET, GOLD, SPRING, PINK, OLIVE, BROWN];

/// For the pieces of a team in turn. Only the first is near red.
pub const PIECE_HUES: [Color; 16] = [
    RED,
    BLUE,
    GOLD,
    GREEN,
    VIOLET,
    SPRING,
    BROWN,
    Color::new(0x2f8fd8, 0x9ad7ff),
    OLIVE,
    MUTED,
    Color::new(0xb45fc4, 0xe9b3f5),
    Color::new(0x1d2f6b, 0x5f78d6),
    ORANGE,
    Color::new(0x14543a, 0x2f9e6e),
    Color::new(0x8d8262, 0xd8cfae),
    PINK,
];

/// For the kinds of walker in a crowd so large that a hue cannot tell one walker from the others.
pub const KIND_HUES: [Color; 6] = [BLUE, ORANGE, GREEN, PINK, SPRING, BROWN];

/// For the walkers of a large crowd that are singled out. Their lines show over the blue of its traffic.
pub const SINGLED_OUT_HUES: [Color; 3] = [RED, GOLD, GREEN];

/// The colour of a piece's body. As a hue, which is also for text, yellow is dark and white is grey.
pub fn paint(name: &str, hue: Color) -> Color {
    let says = |color| name.eq_ignore_ascii_case(color) || chinese_color(name) == Some(color);
    match hue {
        GOLD => Color::new(0xf2c12e, 0xf0c23c),
        ORANGE => Color::new(0xf28c28, 0xffa257),
        MUTED if says("white") => Color::new(0xffffff, 0xffffff),
        INK => Color::new(0x1f2530, 0x050608),
        _ => hue,
    }
}

/// Black or white, whichever is easier to read on a colour.
pub fn ink_on(ground: Color) -> Color {
    let ink = |[red, green, blue, _]: [u8; 4]| {
        let is_light = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) > 140_000;
        if is_light { RAMP_INK.light } else { PAPER.light }
    };
    Color { light: ink(ground.light), dark: ink(ground.dark) }
}

/// The colour of a tile's `fill`. On ground, a name is a paler shade, which leaves routes and pieces in view.
pub fn fill(text: &str, is_ground: bool) -> Option<Color> {
    let strength = if is_ground && !matches!(text, "black" | "white") { 0.5 } else { 1.0 };
    let Some(digits) = text.strip_prefix('#') else {
        return suggested_hue(text).map(|hue| paint(text, hue).faded(strength).over(FLOOR));
    };
    let digits =
        if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.to_owned() };
    u32::from_str_radix(&digits, 16).ok().map(|rgb| Color::new(rgb, rgb))
}

/// The hue that a name such as `red`, `brass` or `红色` suggests.
pub fn suggested_hue(name: &str) -> Option<Color> {
    name.to_lowercase().split(|character: char| !character.is_alphabetic()).chain(chinese_color(name)).find_map(
        |word| match word {
            "red" | "ruby" | "crimson" => Some(RED),
            "yellow" | "gold" | "golden" | "brass" => Some(GOLD),
            "orange" | "amber" | "copper" => Some(ORANGE),
            "green" | "emerald" | "jade" => Some(GREEN),
            "blue" | "sapphire" => Some(BLUE),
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
