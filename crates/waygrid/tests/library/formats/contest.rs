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
