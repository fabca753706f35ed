//! `--lang`, `--ascii`, the catalogues and the fonts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use waygrid_draw::Phrasebook;
use waygrid_draw::words::columns;

use crate::literals::{files_under, literals};
use crate::scratch::{Ran, Scratch};

const CHESS: (&str, &str) = ("chess.txt", "2 2\n1 1 0\n2 2 1\n");

fn names(message: &str) -> BTreeSet<&str> {
    message.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0)).collect()
}

fn has_words(message: &str) -> bool {
    message.split(['{', '}']).step_by(2).any(|text| text.contains(char::is_alphabetic))
}

#[test]
fn every_message_is_translated_with_the_same_names() {
    for name in ["waygrid-draw", "waygrid-cli"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name);
        let catalogue: BTreeMap<String, String> =
            toml::from_str(&fs::read_to_string(root.join("locales/zh.toml")).unwrap()).unwrap();
        for (english, chinese) in &catalogue {
            assert_eq!(names(english), names(chinese), "{english}");
        }
        let source: String = files_under(&root.join("src")).iter().map(|it| fs::read_to_string(it).unwrap()).collect();
        let calls = source.split("tr!(").zip(source.split("tr!(").skip(1)).filter(|(before, _)| !before.ends_with('s'));
        let messages: Vec<_> =
            calls.filter_map(|(_, call)| call.trim_start().strip_prefix('"')?.split('"').next()).collect();
        let missing: Vec<_> = messages.iter().filter(|&&it| has_words(it) && !catalogue.contains_key(it)).collect();
        assert!(!messages.is_empty() && missing.is_empty(), "{name}/locales/zh.toml lacks {missing:#?}");
    }
}

/// The words of a text, but for those in backticks and the names of things that have no other.
fn english_in(text: &str) -> Vec<&str> {
    const NAMES: &str =
        "waygrid MiB JSON TOML XML YAML CSV UTF PNG JPEG BMP GIF PNM NumPy Moving AI Tiled LDtk ROS LURD";
    let prose = text.split('`').step_by(2).flat_map(|prose| prose.split(|it: char| !it.is_ascii_alphabetic()));
    prose.filter(|word| word.len() > 1 && !NAMES.split(' ').any(|name| name == *word)).collect()
}

/// The text of a format string between its holes, and their names. Those with none are numbered.
fn cut_at_holes(format: &str) -> (Vec<String>, BTreeSet<String>) {
    let format = format.replace("{{", "\u{1}").replace("}}", "}");
    let mut pieces = format.split('{').map(|piece| piece.replace('\u{1}', "{"));
    let (mut texts, mut holes, mut numbers) = (Vec::from_iter(pieces.next()), BTreeSet::new(), 0..);
    for piece in pieces {
        match piece.split_once('}').filter(|(inside, _)| !inside.contains(' ')) {
            Some((inside, after)) => {
                let name = inside.split([':', '!']).next().filter(|name| !name.is_empty());
                holes.insert(name.map_or_else(|| numbers.next().unwrap().to_string(), String::from));
                texts.push(after.into());
            }
            None => *texts.last_mut().unwrap() += &format!("{{{piece}"),
        }
    }
    (texts, holes)
}

#[test]
fn every_finished_message_has_a_phrase_and_every_phrase_a_message() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let book = Phrasebook::new(include_str!("../../locales/failures.zh.toml"));
    let exempt = BTreeSet::from_iter(include_str!("no_phrase.txt").lines().filter(|line| !line.starts_with("# ")));
    let catalogue: BTreeMap<String, String> = toml::from_str(include_str!("../../locales/zh.toml")).unwrap();
    let (mut faults, mut unused) = (Vec::new(), exempt.clone());
    for (file, names) in [
        ("waygrid-draw/locales/library.zh.toml", &["waygrid", "waygrid-json"][..]),
        ("waygrid-cli/locales/failures.zh.toml", &["waygrid-cli"]),
    ] {
        let tables: BTreeMap<String, BTreeMap<String, String>> =
            toml::from_str(&fs::read_to_string(crates.join(file)).unwrap()).unwrap();
        let written = BTreeSet::from_iter(names.iter().flat_map(|name| literals(&crates.join(name).join("src"))));
        for text in &written {
            let parts = cut_at_holes(text).0;
            let is_message = text.contains(' ') && !english_in(&parts.join(" ")).is_empty();
            let is_exempt = exempt.contains(&*format!("<{text}>")) || catalogue.contains_key(text);
            unused.remove(&*format!("<{text}>"));
            if is_message
                && !is_exempt
                && !tables["source"].contains_key(text)
                && book.chinese(&parts.join("7")).is_none()
            {
                faults
                    .push(format!("add {text:?} and its Chinese to [source] in {file}, or <{text}> to no_phrase.txt"));
            }
        }
        let stale = tables["source"].keys().filter(|key| !written.contains(*key));
        faults.extend(stale.map(|key| format!("{key:?} is not in the source: reword or remove it in {file}")));
        for (english, chinese) in tables.values().flatten() {
            let ((parts, holes), (_, kept)) = (cut_at_holes(english), cut_at_holes(chinese));
            if holes != kept
                || book.chinese(&parts.join("7")).is_none()
                || !english_in(&cut_at_holes(chinese).0.join(" ")).is_empty()
            {
                faults.push(format!("in {file}, {chinese:?} must have the holes of {english:?} and no English"));
            }
        }
    }
    faults.extend(unused.iter().map(|line| format!("remove {line} from no_phrase.txt")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// All that a command says in Chinese of a level in the file `L`, which must have no English but for quoted lines.
#[track_caller]
fn in_chinese(level: &str, line: &str) -> String {
    let ran = Scratch::with(&[("L", level)]).run(&format!("{line} --lang zh"));
    let said = ran.out + &ran.err;
    let is_quote = |line: &&str| line.trim_start().starts_with("-->") || line.contains(" | ");
    let english = Vec::from_iter(said.lines().filter(|line| !is_quote(line)).flat_map(english_in));
    assert!(english.is_empty(), "{english:?} in:\n{said}");
    said
}

#[test]
fn bad_levels_are_refused_in_chinese() {
    for (level, words) in [
        ("map = 'S?G'", "地图字符 '?' 没有定义"),
        ("map = '''\nS.\n..G\n'''", "长短不一"),
        ("map = 'S..'", "错误: 没有终点"),
        ("map = 'SaG'\ntiles.a.cots = 3", "提示: 是不是想写 `cost`？"),
        ("map = 'SaG'\ntiles.a.zzzzzz = 3", "这里可用的键有"),
        ("map = 'SaG'\ntiles.a.damage = 3", "`docs/recipes.md`"),
        ("map = 'SaG'\ntiles.a.cost = -1", "`cost` 必须是非负数，不能是 -1"),
        ("map = 'SaG'\ntiles.a.wall = 'yes'", "实际是文本 `yes`"),
        ("map = 'SaG'\ntiles.a.if = '1 && 2'", "请写 `and`"),
        ("map = 'SaG'\ntiles.a.if = 'hp > 0'", "未知的名字 `hp`"),
        ("map = 'SaG'\ntiles.a.door = 'big gate'", "警告: 没有哪个格子给出钥匙 `big gate`"),
        ("map = \"S.G\n", "双引号文本有误"),
        ("map = 'S.G'\nmap = 'SG'", "键重复"),
        ("map = 'S.G'\ntitle = cave", "文本必须加引号"),
        ("map = 'S.G'\nstart = [0, 0", "列表没有闭合"),
        ("map = 'S.G'\nstart = [9, 9]", "起点 [9, 9] 在地图之外"),
    ] {
        for command in ["verify L R --format level", "check L --format level"] {
            let said = in_chinese(level, command);
            assert!(command.starts_with("check") || said.contains(words), "no {words} in:\n{said}");
        }
    }
    for (input, line, words) in [
        ("2\n1 1 x\n", "judge meteor L", "流星的时刻应为整数"),
        ("2 2\n1 1 0\n", "solve L --format chess", "开头说有 2 个格子，实际只有 1 个"),
        ("3 4\n....\n.#..\n....\n1 1 1 3\n", "solve L", "或者，如果是从 1 开始的 x 和 y"),
        ("<a></b>", "solve L --format tiled", "XML 格式有误：应为标签"),
        ("image: [a", "solve L --format ros", "YAML 格式有误"),
        ("S.G", "solve M", "M: 没有这个文件"),
        ("S.G", "solve L --from 7,7", "`--from 7,7` 在地图之外"),
        ("S.G", "convert L -o A/B", "无法写入 A/B：没有这个文件或文件夹"),
        ("S.G", "solve L --max-cells 2", "可以用 `--max-cells` 提高这个上限"),
        ("S.G", "field L --to 2,0", "可到达 3 格"),
        ("S.G", "verify L jump", "`jump` 不是一个动作"),
        ("S.G", "verify L RE", "不能混用"),
    ] {
        let said = in_chinese(input, line);
        assert!(said.contains(words), "no {words} in:\n{said}");
    }
}

#[test]
fn every_verdict_on_a_route_is_in_chinese() {
    let floors = "floors = ['S.', '.G']\nlinks = [{ from = [0, 0, 0], to = [0, 0, 1] }]";
    let eight = "moves.steps = 'eight'\nmap = '''\nS#\n";
    let ability = "map = 'SaaG'\ntiles.a.needs = 'dig'\nabilities.dig.";
    for (level, route, words) in [
        ("map = 'S.G'", "RR", "这条路线合法，而且是最优的：代价 2"),
        ("map = 'S.G'", "RLRR", "从第 2 步（从 (1, 0) 出发，向西）起不再最优"),
        ("map = 'S.G'", "[2,0]", "[2, 0] 不是本关卡的走法"),
        ("map = 'S.G'", "wait", "不能原地等待"),
        ("map = 'S.G'", "U", "从 (0, 0) 出发向北走会离开地图"),
        ("map = 'S#G'", "R", "在第 1 步（从 (0, 0) 出发，向东）违反规则：(1, 0) 是墙"),
        (
            "moves.size = 2\nmap = '''\nSG.\n...\n'''\nlinks = [{ from = [0, 0], to = [2, 0] }]",
            "link [2,0]",
            "超出地图的边界",
        ),
        ("map = 'SaG'\nvars = { n = 0, hp = 2 }\ntiles.a.if = 'n > hp'", "R", "`n > hp`"),
        ("map = 'Sa#G'\ntiles.a.crate = true", "R", "(1, 0) 的箱子无法向东推动"),
        (floors, "R upstairs", "没有通道或楼梯"),
        (floors, "downstairs", "没有通往那里的通道或楼梯"),
        (&format!("{}\ntiles.a.crate = true", floors.replace(".G", "aG")), "link [0,0,1]", "另一端 (0, 0, 1) 上有箱子"),
        ("map = 'SaG'\nvars.hp = { start = 1, min = 1 }\ntiles.a.do = 'hp -= 1'", "R", "`hp` 降到 0"),
        ("map = 'SaGk'\ntiles.a.door = 'red'\ntiles.k.key = 'red'", "R", "需要钥匙 `red`"),
        ("map = 'SaG'\ntiles.a.exits = ['west']", "RR", "不能向东离开 (1, 0)"),
        ("map = 'SaG'\ntiles.a.entries = ['west']", "R", "不能向东进入 (1, 0)"),
        ("map = 'SaG'\ntiles.a.fences = ['west']", "R", "穿过 (1, 0) 西侧的围栏"),
        ("map = 'SaG'\ntiles.a.height = 3\nmoves.max_climb = 1", "R", "要上升 3"),
        ("map = 'SaG'\ntiles.a.height = 3\nmoves.max_drop = 1", "RR", "要下降 3"),
        (&format!("{eight}.G\n'''"), "southeast", "斜穿 (1, 0) 的墙角"),
        (&format!("moves.corners = 1\n{eight}#G\n'''"), "southeast", "两堵墙之间"),
        ("map = 'S.G'\nmoves.reverse = false", "RL", "不能掉头"),
        ("map = 'S.G'\nmoves.max_run = 1", "RR", "至多只能连续向东走 1 步"),
        ("map = '''\nS.\n.G\n'''\nmoves.min_run = 2", "RD", "转弯太早"),
        (&format!("{ability}charges = 1"), "RR", "次数已用完"),
        (&format!("{ability}cooldown = 3"), "RR", "还要冷却"),
        ("map = 'SaG'\ntiles.a.deadly = true", "R", "(1, 0) 是致命的"),
        ("map = 'SaG'\nvars.n = 1\ntiles.a.deadly = 'n'", "R", "时是致命的（`n` 为 1）"),
        ("map = 'S.G'\nhazards = [{ at = [1, 0], from = 1 }]", "R", "(1, 0) 在时刻 1 处于危险区"),
        ("map = 'S.G'\nfires = [{ at = [1, 0] }]", "R", "着火"),
        ("map = 'S.G'\npatrols = [{ path = [[2, 0], [1, 0]] }]", "R", "巡逻者在时刻 1 位于 (1, 0)"),
        ("map = 'S.G'\npatrols = [{ path = [[1, 0], [0, 0]] }]", "R", "迎面相撞"),
        ("map = 'SabG'\ntiles.a.conveyor = 'east'\ntiles.b.conveyor = 'west'", "R", "无休止"),
        ("map = 'S.G'", "R", "路线结束于 (1, 0)，而终点在 (2, 0)"),
        ("map = 'S..G'\ngoal.within = 1", "R", "距离超过 1"),
        ("map = 'SGk'\ntiles.k.key = 'red'\ngoal.keys = ['red']", "R", "没有钥匙 `red`"),
        ("map = 'SG'\nvars.n = 0\ngoal.if = 'n'", "R", "终点要求满足 `n`"),
        ("map = 'S.G'\ngoal.by = 1", "RR", "不能晚于时刻 1"),
        ("map = 'SG'\ngoal.safe = true\nhazards = [{ at = [1, 0], from = 5 }]", "R", "不安全"),
        ("map = 'SG'\nmoves.min_run = 2", "R", "结束得太早"),
        ("map = 'S.G'", "from [1,0] R", "但起点是 (0, 0)"),
    ] {
        let said = in_chinese(level, &format!("verify L '{route}' --format level"));
        assert!(said.contains(words), "no {words} in:\n{said}");
    }
    let drawn = in_chinese("S#G", "show L --route R");
    assert!(drawn.contains("你的路线在第 1 步") && drawn.contains("无解：终点被墙隔开了"), "{drawn}");
}

#[test]
fn check_reports_in_chinese_and_json_stays_english_unless_asked() {
    let level = "map = 'kaS.G#.'\ntiles.a.exits = ['west']\ntiles.k.key = 'red'";
    let said = in_chinese(level, "check L L --format level");
    for words in
        ["L: 未通过，最优代价 2", "问题: 时刻 1 在 (1, 0) 陷入死局", "(6, 0) 永远到不了", "2 个关卡：2 个未通过"]
    {
        assert!(said.contains(words), "no {words} in:\n{said}");
    }
    let desk = Scratch::with(&[("L.toml", level)]);
    let is_english = |line: &str| {
        let ran = Ran::of(desk.command(line).env("LC_ALL", "zh_CN.UTF-8"));
        (ran.out + &ran.err).is_ascii()
    };
    for line in ["check L.toml", "verify L.toml U", "solve L.toml --from 9,9"] {
        assert!(!is_english(line) && is_english(&format!("{line} --json")), "{line}");
        assert!(!is_english(&format!("{line} --json --lang zh")), "{line}");
    }
}

#[test]
fn plates_are_told_of_in_plain_words() {
    let puzzle = |rows: &str| format!("#######\n{rows}\n#######\n");
    let room = puzzle("#     #\n#@$  .#\n#     #");
    let tiles = "[tiles]\na.crate = true\np.plate = 'p'\nq.plate = 'q'\nH.if = 'p'\n";
    let level = |map: &str, goal: &str| format!("map = '''\n{map}\n'''\n{goal}\n{tiles}");
    let lost = ("the crate at (2, 1) can no longer reach a plate", "(2, 1) 的箱子再也无法到达踏板");
    for (text, line, (english, chinese)) in [
        (room.clone(), "check L --format sokoban", lost),
        (room.clone(), "show L --softlock --format sokoban", lost),
        (
            room.clone(),
            "verify L R --format sokoban",
            ("a crate on every plate, and there is none on (5, 2)", "但 (5, 2) 上没有"),
        ),
        (
            puzzle("#$ @ .#"),
            "solve L --format sokoban",
            ("No route: the crate at (1, 1) cannot reach a plate", "箱子无法到达踏板"),
        ),
        (
            puzzle("#@$$..#"),
            "check L --format sokoban",
            ("no route: the crates cannot cover every plate", "箱子无法压住每个踏板"),
        ),
        (level("aS.pHG", ""), "solve L --format level", ("the crate at (0, 0) cannot reach a plate", "(0, 0) 的箱子")),
        // The crate in the corner is not needed, so it is not to blame.
        (
            level("aSaap", "goal.if = 'p'"),
            "solve L --format level",
            ("the crates cannot cover every plate", "箱子无法压住"),
        ),
        (level("aS.pq", "goal.if = 'p'"), "solve L --format level", ("cannot reach a plate of `p`", "名为 `p` 的踏板")),
        // The plate can be covered, but then the crate is in the way.
        (
            level("Sap#\n##G#", "goal.if = 'p'"),
            "solve L --format level",
            ("the goal's need for a crate on every plate", "终点要求箱子压住每个踏板"),
        ),
    ] {
        let said = Scratch::with(&[("L", &text)]).run(line).out;
        assert!(said.contains(english) && !said.contains("targets"), "no {english} in:\n{said}");
        let said = in_chinese(&text, line);
        assert!(said.contains(chinese), "no {chinese} in:\n{said}");
    }
    let desk = Scratch::with(&[("room.xsb", &room)]);
    for (language, rule) in [("en", "with a crate on every plate"), ("zh", "每个踏板上都有箱子")] {
        desk.run(&format!("show room.xsb -o room.svg --lang {language}")).exits(0);
        assert!(desk.read("room.svg").contains(rule));
    }
}

#[test]
fn the_flag_outranks_the_locale() {
    let desk = Scratch::with(&[CHESS]);
    let solve = |flag: &str, variables: &[(&str, &str)]| {
        let mut command = desk.command(&format!("solve --format chess chess.txt {flag}"));
        command.env_remove("LC_ALL").env_remove("LC_MESSAGES").envs(variables.iter().copied());
        Ran::of(&mut command).exits(0).to_owned()
    };
    let (english, chinese) = (solve("", &[("LANG", "C")]), solve("--lang zh", &[("LANG", "en_GB.UTF-8")]));
    assert!(
        english.contains("Reaches (2, 2) for 3 coins") && chinese.contains("花费 3 个金币到达 (2, 2)"),
        "{chinese}"
    );
    assert!(!chinese.split(|it: char| !it.is_ascii_alphabetic()).any(|word| word.len() > 1), "{chinese}");
    assert!(chinese.contains("步数  金币  位置    动作\n   0     0  (1, 1)  起点"), "{chinese}");
    assert_eq!(solve("", &[("LANG", "zh_CN.UTF-8")]), chinese);
    assert_eq!(solve("--lang en", &[("LANG", "zh_CN.UTF-8")]), english);
    assert_eq!(solve("", &[("LANG", "zh_CN.UTF-8"), ("LC_ALL", "fr_FR")]), english);
    desk.run("solve chess.txt --lang fr").fails(2, "en and zh");
}

#[test]
fn chess_is_refused_in_its_own_words() {
    let desk = Scratch::with(&[("chess.txt", "2 1\n1 1 0\n")]);
    assert!(desk.run("solve --format chess chess.txt").exits(1).contains("two blank squares in a row"));
}

#[test]
fn a_large_empty_board_is_drawn_close_up_where_something_stands() {
    let desk = Scratch::with(&[("chess.txt", "100 3\n1 1 0\n50 50 1\n100 100 0\n")]);
    let drawing = desk.run("solve --format chess chess.txt").exits(1).to_owned();
    let row = drawing.lines().find(|line| line.trim_start().starts_with("50 ")).unwrap();
    assert_eq!(row.find('y').map(|at| columns(&row[..at])), drawing.find("50").map(|at| columns(&drawing[..at]) + 1));
    assert!(drawing.lines().count() < 20, "{drawing}");
}

#[test]
fn a_long_way_that_ends_short_of_the_goal_is_drawn_where_it_ends() {
    let squares: String = (1..=70).map(|at| format!("{at} {at} 0\n")).collect();
    let desk = Scratch::with(&[("chess.txt", &format!("100 70\n{squares}"))]);
    let drawing = desk.run("solve --format chess chess.txt").exits(1).to_owned();
    assert!(drawing.lines().any(|line| line.trim_start().starts_with("70 ") && line.contains('•')), "{drawing}");
    assert!(desk.run("solve --format chess chess.txt --whole").exits(1).contains("A map of 100"));
}

#[test]
fn ascii_boards_have_the_same_shape() {
    let desk = Scratch::with(&[("large.txt", &format!("S{}G\n", ".".repeat(300)))]);
    let examples = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples"));
    let levels = examples.into_iter().filter(|path| path.extension().is_some_and(|it| it == "toml"));
    for level in levels.chain([desk.path("large.txt")]) {
        let is_crowd = waygrid::Level::open(&level).unwrap().crowd().is_some();
        let effort = if is_crowd { &["--budget", "0"][..] } else { &[] };
        let [fancy, plain] =
            [&[][..], &["--ascii"]].map(|flags| Ran::of(desk.command("show").arg(&level).args(effort).args(flags)).out);
        assert!(plain.is_ascii() && !fancy.is_ascii(), "{plain}");
        for (fancy, plain) in fancy.lines().zip(plain.lines()).take_while(|(line, _)| !line.is_empty()) {
            // A stand-in of two characters may take the blank at the end of a line.
            assert!(columns(fancy).abs_diff(plain.len()) <= 1, "{fancy}\n{plain}");
            assert!(plain.matches('?').count() == fancy.matches('?').count(), "no stand-in:\n{fancy}\n{plain}");
        }
    }
}

#[test]
fn colours_named_in_chinese_get_those_colours() {
    let desk = Scratch::with(&[]);
    let fills = |one: &str, other: &str| {
        let level = format!("map = 'SabbG'\n[tiles]\na = {{ color = '{one}' }}\nb = {{ color = '{other}' }}\n");
        fs::write(desk.path("level.toml"), level).unwrap();
        desk.run("show level.toml -o level.svg").exits(0);
        desk.read("level.svg").split("fill=").skip(1).map(|rest| rest[..8].to_owned()).collect::<BTreeSet<_>>()
    };
    assert_eq!(fills("红", "黄色"), fills("red", "yellow"));
    assert_ne!(fills("红", "黄色"), fills("甲", "乙"));
}

#[test]
fn a_picture_draws_chinese_or_warns_that_it_cannot() {
    let desk = Scratch::with(&[CHESS]);
    let picture = |title: &str| {
        let ran = desk.run(&format!("show --format chess chess.txt --title {title} -o out.png"));
        ran.exits(0);
        (fs::read(desk.path("out.png")).unwrap(), ran.err.contains("no installed font"))
    };
    let [(one, warned), (other, _)] = ["棋盘", "城堡"].map(picture);
    assert_eq!(one == other, warned);
    assert!(!picture("board").1);
    assert!(picture("\u{10fff0}").1, "no font has this private character");
}
