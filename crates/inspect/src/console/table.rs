//! `console.table`.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};

use super::{forward, string};
use crate::cursor::{self, Cursor, Entry, Yields};
use crate::kind::Kind;
use crate::proxy::unwrapped;
use crate::reflect::{array_length, get, is_enumerable, key, own, to_text};
use crate::style::without_colors;
use crate::{InspectOptions, inspect, text};

struct Column {
    heading: String,
    /// May stop short of the last row.
    cells: Vec<String>,
}

impl Column {
    fn new(heading: &str) -> Self {
        Self { heading: heading.to_owned(), cells: Vec::new() }
    }

    fn put(&mut self, row: usize, cell: String) {
        self.cells.resize(row, String::new());
        self.cells.push(cell);
    }
}

pub fn table(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let wanted = wanted_keys(args.get_or_undefined(1), context)?;
    let data = args.get_or_undefined(0);
    let Some(data) = data.as_object().filter(|data| !data.is_callable()).map(|data| unwrapped(&data)) else {
        return forward("log", std::slice::from_ref(data), context);
    };
    let cursor = data.downcast_ref::<Cursor>().map(|cursor| cursor.clone());
    let columns = match (Kind::of(&data), cursor) {
        (Kind::Map, _) => entry_columns(cursor::entries(&data).collect(), Yields::Entries, context)?,
        (Kind::Set, _) => entry_columns(cursor::entries(&data).collect(), Yields::Values, context)?,
        (_, Some(cursor)) if cursor.yields == Yields::Entries && !cursor.is_over_map() => {
            // Node lists both halves of each pair as values.
            entry_columns(
                cursor.remaining().flat_map(|entry| [entry.clone(), entry]).collect(),
                Yields::Values,
                context,
            )?
        }
        (_, Some(cursor)) => entry_columns(cursor.remaining().collect(), cursor.yields, context)?,
        _ => property_columns(&data, wanted.as_deref(), context)?,
    };
    forward("log", &[string(&draw(&columns))], context)
}

fn wanted_keys(properties: &JsValue, context: &mut Context) -> JsResult<Option<Vec<PropertyKey>>> {
    if properties.is_undefined() {
        return Ok(None);
    }
    let Some(array) = properties.as_object().map(|array| unwrapped(&array)).filter(JsObject::is_array) else {
        return Err(not_an_array(properties, context)?);
    };
    let keys = (0..array_length(&array)).map(|index| get(&array, &index.into(), context)?.to_property_key(context));
    keys.collect::<JsResult<_>>().map(Some)
}

fn not_an_array(given: &JsValue, context: &mut Context) -> JsResult<JsError> {
    let received = match given.as_object() {
        Some(object) => {
            let constructor = get(&object, &key("constructor"), context)?.as_object().unwrap_or(object);
            format!("an instance of {}", to_text(&get(&constructor, &key("name"), context)?, context)?)
        }
        None if given.is_null() => "null".to_owned(),
        None => format!("type {} ({})", given.type_of(), inspect(given, &InspectOptions::default(), context)?),
    };
    let message = format!("The \"properties\" argument must be an instance of Array. Received {received}");
    let error = JsNativeError::typ().with_message(message).into_opaque(context);
    error.create_data_property_or_throw(key("code"), string("ERR_INVALID_ARG_TYPE"), context)?;
    Ok(JsError::from_opaque(error.into()))
}

fn entry_columns(entries: Vec<Entry>, yields: Yields, context: &mut Context) -> JsResult<Vec<Column>> {
    let [mut index, mut keys, mut values] = ["(iteration index)", "Key", "Values"].map(Column::new);
    for (row, (key, value)) in entries.iter().enumerate() {
        index.put(row, row.to_string());
        if yields == Yields::Entries {
            keys.put(row, cell(key, context)?);
        }
        values.put(row, cell(if yields == Yields::Keys { key } else { value }, context)?);
    }
    Ok(if yields == Yields::Entries { vec![index, keys, values] } else { vec![index, values] })
}

fn property_columns(data: &JsObject, wanted: Option<&[PropertyKey]>, context: &mut Context) -> JsResult<Vec<Column>> {
    let [mut index, mut primitives] = ["(index)", "Values"].map(Column::new);
    let mut by_key: Vec<(PropertyKey, Column)> = Vec::new();
    for (row, row_key) in enumerable_keys(data, context)?.into_iter().enumerate() {
        index.put(row, heading(&row_key));
        let item = data.get(row_key, context)?;
        let object = item.as_object().map(|object| unwrapped(&object));
        let keys = match (wanted, &object) {
            (Some(wanted), _) => wanted.to_vec(),
            (None, Some(object)) => enumerable_keys(object, context)?,
            (None, None) => {
                primitives.put(row, cell(&item, context)?);
                continue;
            }
        };
        for key in keys {
            let position = by_key.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                by_key.push((key.clone(), Column::new(&heading(&key))));
                by_key.len() - 1
            });
            if let Some(object) = &object
                && object.has_own_property(key.clone(), context)?
            {
                by_key[position].1.put(row, cell(&object.get(key, context)?, context)?);
            }
        }
    }
    // Columns come in the order of an object's keys: indices first.
    by_key.sort_by_key(|(key, _)| if let PropertyKey::Index(index) = key { index.get() } else { u32::MAX });
    let mut columns = vec![index];
    columns.extend(by_key.into_iter().map(|(_, column)| column));
    columns.extend(Some(primitives).filter(|primitives| !primitives.cells.is_empty()));
    Ok(columns)
}

/// `Object.keys`. The keys that are not in storage, such as a typed array's indices, are all enumerable.
fn enumerable_keys(object: &JsObject, context: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let mut keys = object.own_property_keys(context)?;
    keys.retain(|key| {
        !matches!(key, PropertyKey::Symbol(_)) && (own(object, key).is_none() || is_enumerable(object, key))
    });
    Ok(keys)
}

fn heading(key: &PropertyKey) -> String {
    match key {
        PropertyKey::String(name) => name.to_std_string_lossy(),
        other => other.to_string(),
    }
}

fn cell(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let record = value.as_object().map(|it| unwrapped(&it)).filter(|it| !it.is_callable() && !Kind::of(it).is_list());
    let is_large =
        record.map(|record| enumerable_keys(&record, context)).transpose()?.is_some_and(|keys| keys.len() > 2);
    let depth = Some(if is_large { -1.0 } else { 0.0 });
    let options = InspectOptions { depth, max_array_length: 3, break_length: usize::MAX, ..InspectOptions::default() };
    inspect(value, &options, context)
}

fn draw(columns: &[Column]) -> String {
    let width = |cell: &str| text::width(&without_colors(cell));
    let widest = |column: &Column| column.cells.iter().map(|cell| width(cell)).fold(width(&column.heading), usize::max);
    let widths: Vec<usize> = columns.iter().map(widest).collect();
    let rule = |left: &str, middle: &str, right: &str| {
        let dashes: Vec<_> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        format!("{left}{}{right}", dashes.join(middle))
    };
    let line = |cells: Vec<&str>| {
        let padded: Vec<_> =
            cells.iter().zip(&widths).map(|(cell, full)| cell.to_string() + &" ".repeat(full - width(cell))).collect();
        format!("│ {} │", padded.join(" │ "))
    };

    let headings = line(columns.iter().map(|column| column.heading.as_str()).collect());
    let mut lines = vec![rule("┌", "┬", "┐"), headings, rule("├", "┼", "┤")];
    for row in 0..columns[0].cells.len() {
        lines.push(line(columns.iter().map(|column| column.cells.get(row).map_or("", String::as_str)).collect()));
    }
    lines.push(rule("└", "┴", "┘"));
    lines.join("\n")
}
