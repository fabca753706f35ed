//! The table of cases must hold every call and option, since each interface's tests run it.

mod table;

use waygrid::{Profiles, Reader, Source};
use waygrid_json::{Ask, Call, Context, Edit, ErrorJson, Line, OPTIONS, identified};

#[test]
fn the_table_has_every_call_and_option() {
    let requests = Vec::from_iter(table::levels().into_iter().flat_map(|(_, cases)| cases).map(|(request, _)| request));
    for name in Ask::names() {
        assert!(requests.iter().any(|it| it["ask"].as_str().unwrap_or("solve") == name), "no case asks for {name}");
    }
    let lists = ["from", "to", "avoid", "extra", "units"];
    for key in OPTIONS.iter().map(|option| option.name).chain(lists).chain(Edit::KEYS) {
        assert!(requests.iter().any(|it| it.get(key).is_some()), "no case has {key}");
    }
}

#[test]
fn every_case_is_answered() {
    for (level, cases) in table::levels() {
        let mut profiles = Profiles::from(Reader::new().read(Source::bytes(&level)).unwrap());
        for case in cases {
            let answer = Line::read(case.0.to_string().as_bytes(), false).call.and_then(|call| match call {
                Call::Edit(edit) => Ok(Edit::answer(edit.make(&mut profiles)?).to_string()),
                Call::Ask(ask, request) => {
                    let (solver, fatal_move) = (request.solver(&profiles)?, |_: &_, _: &_| Ok(None));
                    Ok(ask.answer(&request, Context { solver, id: None, warnings: &[], confirms: true, fatal_move })?.0)
                }
            });
            let answer = answer.unwrap_or_else(|error| identified(None, ErrorJson::of(&error)));
            table::assert_answers(&case, &serde_json::from_str(&answer).unwrap());
        }
    }
}
