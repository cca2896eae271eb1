//! Each translation says all that the English catalogue does.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_bundle::{FluentBundle, FluentResource};
use loopscope_wording::messages::{Catalogue, message};

const TRANSLATIONS: [&str; 2] = ["uk", "ru"];

fn catalogue_text(language: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/messages").join(language);
    fs::read_dir(folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap() + "\n").collect()
}

/// The text of each message, by its id.
fn messages(language: &str) -> BTreeMap<&'static str, String> {
    let (mut messages, mut id) = (BTreeMap::<_, String>::new(), "");
    for mut line in catalogue_text(language).leak().lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with(char::is_alphabetic) {
            (id, line) = line.split_once(" =").unwrap();
        }
        messages.entry(id).or_default().push_str(line);
    }
    messages
}

/// The words that follow `sign`.
fn named_after(sign: char, text: &str) -> BTreeSet<&str> {
    let names = text.split(sign).skip(1).filter_map(|rest| rest.split(|it: char| !it.is_ascii_alphabetic()).next());
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn translations_have_the_same_messages_variables_and_tags() {
    let english = messages("en");
    for language in TRANSLATIONS {
        let translated = messages(language);
        let ids = |messages: &BTreeMap<&'static str, String>| BTreeSet::from_iter(messages.keys().copied());
        assert_eq!(&ids(&english) ^ &ids(&translated), BTreeSet::new(), "{language}");
        for ((id, text), sign) in translated.iter().flat_map(|entry| [(entry, '$'), (entry, '<')]) {
            assert_eq!(named_after(sign, text), named_after(sign, &english[id]), "{language}: {id}");
        }
    }
}

#[test]
fn a_choice_by_plural_has_every_form_of_its_language() {
    for language in TRANSLATIONS {
        for (id, text) in messages(language) {
            let counts = ["[one]", "[few]", "[many]"].map(|form| text.matches(form).count());
            assert_eq!(counts, [counts[0]; 3], "{language}: {id}");
        }
    }
}

#[test]
fn every_translated_message_resolves_for_any_number() {
    for language in TRANSLATIONS {
        let mut bundle = FluentBundle::new(vec![language.parse().unwrap()]);
        bundle.add_resource(FluentResource::try_new(catalogue_text(language)).unwrap()).unwrap();
        let say = Catalogue::new(bundle);
        for (id, text) in messages(language) {
            let variables = named_after('$', text.leak());
            for number in [0.0, 1.0, 1.5, 2.0, 5.0, 21.0] {
                let filled = variables.iter().fold(message(id), |message, name| message.with(name, number));
                assert!(!say.resolve(&filled).unwrap().is_empty(), "{language}: {id}");
            }
        }
    }
}
