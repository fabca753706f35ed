use waygrid::{Cell, ErrorKind, Format, Limit, Reader, Source};

use super::{assert_mistake, cost, load, load_as};

pub const METEOR: &str = "3\n0 0 2\n2 1 2\n0 3 5\n";
pub const CHESS: &str = "3 3\n1 1 0\n1 2 1\n2 3 1\n";
pub const SPRINGS: &str = "4 6\n1\n2 2 3\n2 1\n2 5\n";

#[test]
fn each_problem_becomes_a_level_in_its_own_frame() {
    let meteor = load_as(Format::Meteor, METEOR).unwrap().level;
    assert_eq!((meteor.width(), meteor.height(), meteor.starts()), (5, 6, &[Cell::new(0, 5)][..]));
    assert_eq!(meteor.label(meteor.hazards().nth(1).unwrap().at), [2.0, 1.0]);
    let chess = load_as(Format::Chess, CHESS).unwrap().level;
    assert_eq!(chess.tile((2, 1)).unwrap().color(), Some("yellow"));
    assert_eq!(chess.label((2, 1)), [2.0, 3.0]);
    assert_eq!(cost(&chess), Some(5.0));
    assert_eq!(cost(&load_as(Format::Springs, SPRINGS).unwrap().level), Some(1.0));
}

#[test]
fn mistakes_are_placed() {
    use Format::{Chess, Meteor, Springs};
    let cases = [
        (Meteor, "", 1, "", "empty"),
        (Meteor, "2\n0 0 2\n1 1", 3, "", "promises 2 meteors, but the data has 1"),
        (Meteor, "99999999999999\n0 0 2\n", 2, "", "but the data has 1"),
        (Meteor, "1\n0 two 2\n", 2, "two", "whole number for a meteor's Y"),
        (Meteor, "one\n0 0 2\n", 1, "one", "whole number for the number of meteors"),
        (Meteor, "1\n0 0 2\n1 1 5\n", 3, "1 1 5", "leftover"),
        (Meteor, "1\n-1 0 2\n", 2, "-1", "off the board"),
        (Meteor, "1\n1 0 2.5\n", 2, "2.5", "whole number"),
        (Chess, "2 2\n1 1 0\n1 1 1\n", 3, "1", "two colours"),
        (Chess, "2 1\n1 2 0\n", 1, "1", "uncoloured"),
        (Chess, "2 2\n1 1 0\n3 1 1\n", 3, "3", "off the board"),
        (Chess, "2 1\n1 1 2\n", 2, "2", "0 or 1"),
        (Chess, "two 1\n1 1 0\n", 1, "two", "the board's side"),
        (Springs, "3 3\n2\n2 2 1\n2 2 7\n1 1\n3 3\n", 4, "7", "two powers"),
        (Springs, "3 3\n1\n2 2 0\n1 1\n3 3\n", 3, "0", "at least 1"),
        (Springs, "3 3\n0\n1 1\n3 4\n", 4, "4", "the princess's column"),
        (Springs, "3 3\n0\n1 1\n", 3, "", "ends where the princess's row"),
    ];
    for (format, text, line, underlined, says) in cases {
        let error = load_as(format, text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
        assert_mistake(&error, line, underlined, says);
    }
}

#[test]
fn repeats_that_agree_and_any_line_breaks_are_fine() {
    let level = |format, text| load_as(format, text).unwrap().level;
    assert_eq!(level(Format::Chess, "2 2\n1 1 1\n1 1 1"), level(Format::Chess, "2 1 1 1 1"));
    assert_eq!(
        level(Format::Springs, "3 3\n2\n1 2 1\n1 2 1\n1 1\n3 3"),
        level(Format::Springs, "3\n3 1 1 2 1 1 1 3 3")
    );
    assert_eq!(level(Format::Meteor, "Input: 3\n0 0 2\n2 1 2\n0 3 5"), level(Format::Meteor, METEOR));
    assert_eq!(level(Format::Meteor, &*format!("Example: 1\n{METEOR}").leak()), level(Format::Meteor, METEOR));
    assert_eq!(level(Format::Meteor, "1\n0 0 5000000000").hazards().next().unwrap().window.from, 5_000_000_000);
}

#[test]
fn the_wrong_problem_or_none_suggests_the_right_one() {
    // The last also has as many numbers as three meteors.
    let inputs = [("meteor", METEOR), ("chess", CHESS), ("springs", SPRINGS), ("springs", "3 3\n1\n2 2 1\n1 1\n3 3\n")];
    for (name, text) in inputs {
        let others = [Format::Meteor, Format::Chess, Format::Springs].into_iter().filter(|other| other.name() != name);
        for error in others.map(|other| load_as(other, text)).chain([load(text)]).map(Result::unwrap_err) {
            assert!(error.to_string().contains(&format!("waygrid judge {name}")), "{error}");
        }
    }
}

#[test]
fn only_strict_holds_to_the_statement() {
    let cases = [(Format::Meteor, "1\n301 0 0", 2, "301"), (Format::Springs, "3 3\n1\n1 2 1\n1 1\n3 3", 3, "1")];
    for (format, text, line, underlined) in cases {
        assert!(load_as(format, text).is_ok());
        let error =
            Reader::new().with_format(format).with_statement_limits(true).read(Source::bytes(text)).unwrap_err();
        assert_mistake(&error, line, underlined, "statement");
    }
}

#[test]
fn a_huge_board_is_a_limit() {
    for (format, text) in [(Format::Meteor, "1\n99999999999 9 0"), (Format::Chess, "99999 1\n1 1 0")] {
        assert_eq!(load_as(format, text).unwrap_err().kind(), ErrorKind::Limit(Limit::Cells));
    }
}

#[test]
fn numbers_of_every_length_are_read_at_every_alignment() {
    let mut random = fastrand::Rng::with_seed(1);
    // The longest input is read in parts, and one number of eight digits sends the shortest ones the slow way.
    for count in (0..200).chain([600, 250_000]) {
        let mut number = |most_digits| {
            let digits = random.u32(1..=most_digits);
            random.u32(..10u32.pow(digits))
        };
        let meteors = Vec::from_iter((0..count).map(|_| [number(2), number(2), number(7 + u32::from(count < 20))]));
        let lines = Vec::from_iter(meteors.iter().map(|[x, y, time]| format!("{x} {y}  {time}")));
        let level =
            load_as(Format::Meteor, format!("{count}\n{}", lines.join(["\n", "\r\n"][count % 2]))).unwrap().level;
        let read = level.hazards().map(|it| [it.at.x, level.height() - 1 - it.at.y, it.window.from as u32]);
        assert!(read.eq(meteors), "{count}");
    }
}

#[test]
fn a_record_is_three_whole_numbers() {
    for record in ["1 2", "1 2 3 4", "1 2 -3", "1 2 3.0", "1 2 3\n4 5 6", "1 2 :"] {
        assert!(load_as(Format::Meteor, format!("1\n{record}")).is_err(), "{record}");
    }
    let springs = |power| load_as(Format::Springs, format!("3 3\n1\n2 2 {power}\n1 1\n3 3")).unwrap().level;
    assert_eq!(springs(5_000_000_000u64), springs(u32::MAX.into()));
    let error = load_as(Format::Meteor, "1\n0 0 2000000000000000000").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Range));
    assert_mistake(&load_as(Format::Meteor, "2\n0 0 0\n99999 9999 0").unwrap_err(), 3, "99999", "limit");
}
