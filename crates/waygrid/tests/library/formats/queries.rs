use waygrid::{Cell, Level, QueryLine, Reader, Source};

use super::assert_mistake;

fn read(text: &str) -> Vec<QueryLine> {
    Reader::new().read_queries(Source::bytes(text), &Level::builder(9, 5).build().unwrap()).unwrap()
}

#[test]
fn every_layout_gives_the_same_query() {
    let layouts = [
        "version 1\n0\tmaps/my map.map\t9\t5\t1\t2\t3\t4\t2.5\n\n",
        "version 1.0\r\n7 a.map 9 5 1 2 3 4 2.50",
        "0 my a.map 9 5 1 2 3 4 2.5",
        "0 a.map 1 2 3 4 2.5",
        "#sx,sy,gx,gy\n#0,0,1,1\n1,2,3,4,2.5",
        "1,2,3,4,2.5",
        "Queries of run 7\nsx;sy;gx;gy;cost\n1;2;3;4;2,5",
        "id,length,goal_y,goal_x,start_row,start_col\n77,2.5,4,3,2,1",
        "# start, goal\n1 2 3 4 2.5",
        "r1,c1,r2,c2,cost\n2,1,4,3,2.5",
        ",row0,col0,row1,col1,cost\n0,2,1,4,3,2.5",
        "1.000000000000000000e+00 2.000000000000000000e+00 3.0 4.00 2.500000000000000000e+00",
    ];
    for text in layouts {
        let [line] = &read(text)[..] else { panic!("{text:?}") };
        let query = line.query.as_ref().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!((query.starts[0], query.targets[0], line.expected), (Cell::new(1, 2), Cell::new(3, 4), Some(2.5)));
    }
}

#[test]
fn a_bad_line_fails_alone() {
    let lines = read("0,zero,1,1\n\n0,0,1\n0,0,1,1\n0,0,-1,1\n");
    assert_eq!(lines.iter().map(|line| line.line).collect::<Vec<_>>(), [1, 3, 4, 5]);
    assert_mistake(lines[0].query.as_ref().unwrap_err(), 1, "zero", "the start's y");
    assert_mistake(lines[1].query.as_ref().unwrap_err(), 3, "0,0,1", "3 fields");
    assert!(lines[2].query.is_ok() && lines[2].expected.is_none());
    assert_mistake(lines[3].query.as_ref().unwrap_err(), 5, "-1", "the goal's x");
    assert_mistake(read("version 1\n0 a.map 5 9 0 0 1 1 2")[0].query.as_ref().unwrap_err(), 2, "5", "map of 5 x 9");
}

#[test]
fn a_file_with_nothing_in_it_is_a_mistake() {
    for text in ["\n".to_owned(), "1\n".repeat(200)] {
        let error = Reader::new().read_queries(Source::bytes(&text), &Level::builder(1, 1).build().unwrap());
        assert!(error.unwrap_err().to_string().contains("no queries"));
    }
}

#[test]
fn columns_in_an_unknown_order_and_marks_of_thousands_are_refused() {
    for header in ["row,col,row,col", "y,x,y,x", "id,a,b,c,d", ",a,b,c,d", "start_y,start_x,a,b"] {
        let (text, level) = (format!("{header}\n0,1,2,3\n"), Level::builder(9, 5).build().unwrap());
        let error = Reader::new().read_queries(Source::bytes(&text), &level).unwrap_err();
        assert_mistake(&error, 1, header, "name them start_x");
    }
    assert_mistake(read("1.000;0;0;0")[0].query.as_ref().unwrap_err(), 1, "1.000", "whole number");
}

#[test]
fn a_failed_formula_is_no_comment() {
    for failed in ["#DIV/0!,0,1,1", "#N/A,0,1,1,5", "#REF!,#REF!,#REF!,#REF!", "####,0,1,1"] {
        let lines = read(&format!("sx,sy,gx,gy\n{failed}\n0,0,1,1\n#TODO!"));
        assert_eq!(Vec::from_iter(lines.iter().map(|line| line.query.is_ok())), [false, true], "{failed}");
    }
}

#[test]
fn cells_have_three_numbers_on_a_level_with_floors() {
    let level: Level = "floors = ['...', '...']".parse().unwrap();
    let first = |text| Reader::new().read_queries(Source::bytes(text), &level).unwrap().remove(0);
    for text in ["0,0,1,2,0,0,4", "(0, 0, 1), (2, 0, 0), 4", "cost,sx,sy,gx,gy,goal_floor,sz\n4,0,0,2,0,0,1"] {
        let QueryLine { query, expected, .. } = first(text);
        let query = query.unwrap();
        assert_eq!(
            (query.starts[0], query.targets[0], expected),
            (Cell::new(0, 0).on_floor(1), Cell::new(2, 0), Some(4.0))
        );
    }
    assert_mistake(&first("0,0,2,0").query.unwrap_err(), 1, "0,0,2,0", "x, y and z");
    assert_mistake(&first("sx,sy,gx,gy\n0,0,2,0").query.unwrap_err(), 2, "0,0,2,0", "does not say which");
}
