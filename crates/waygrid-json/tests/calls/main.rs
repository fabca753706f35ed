//! The table of cases must hold every call and option, since each interface's tests run it.

mod table;

use waygrid::{Profiles, Reader, Source};
use waygrid_json::{Ask, Call, Context, CrowdCall, Edit, ErrorJson, Line, OPTIONS, World, identified};

#[test]
fn the_table_has_every_call_and_option() {
    let requests = Vec::from_iter(table::levels().into_iter().flat_map(|(_, cases)| cases).map(|(request, _)| request));
    for name in Ask::names() {
        assert!(requests.iter().any(|it| it["ask"].as_str().unwrap_or("solve") == name), "no case asks for {name}");
    }
    for name in CrowdCall::names() {
        assert!(requests.iter().any(|it| it["crowd"] == name), "no case has a crowd {name}");
    }
    let lists = ["from", "to", "avoid", "extra", "units", "walkers", "leave"];
    for key in OPTIONS.iter().map(|option| option.name).chain(lists).chain(Edit::KEYS) {
        assert!(requests.iter().any(|it| it.get(key).is_some()), "no case has {key}");
    }
}

#[test]
fn every_case_is_answered() {
    for (level, cases) in table::levels() {
        let mut world = World::from(Profiles::from(Reader::new().read(Source::bytes(&level)).unwrap()));
        for case in cases {
            let answer = Line::read(case.0.to_string().as_bytes(), false).call.and_then(|call| match call {
                Call::Edit(edit) => Ok(Edit::answer(world.edit(|all| edit.make(all))?).to_string()),
                Call::Crowd(call) => call.answer(world.crowd()?, None),
                Call::Ask(ask, request) => {
                    let (profiles, fatal_move) = (&*world, |_: &_, _: &_| Ok(None));
                    Ok(ask
                        .answer(&request, Context { profiles, id: None, warnings: &[], confirms: true, fatal_move })?
                        .0)
                }
            });
            let answer = answer.unwrap_or_else(|error| identified(None, ErrorJson::of(&error)));
            table::assert_answers(&case, &serde_json::from_str(&answer).unwrap());
        }
    }
}
