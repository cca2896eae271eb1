//! `toLocaleString`, `toLocaleDateString` and `toLocaleTimeString` of dates.

use boa_engine::object::builtins::JsDate;
use boa_engine::{Context, JsResult, JsValue, js_error};

use super::Options;
use crate::builtin::{Call, text};
use crate::date::{MONTHS, ZONE_NAME};

const LACKING: &[&str] = &["calendar", "dayPeriod", "era", "numberingSystem"];
const NUMERIC: Width = Some("numeric");
const TWO_DIGITS: Width = Some("2-digit");
const LONG: Width = Some("long");
const SHORT: Width = Some("short");
const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/// How a field is written, if it is.
type Width = Option<&'static str>;

/// What a method shows when its options ask for nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parts {
    Date,
    Time,
    Both,
}

struct Layout {
    /// Weekday, year, month and day.
    date: [Width; 4],
    /// Hour, minute and second.
    time: [Width; 3],
    fraction: Option<usize>,
    twelve_hours: bool,
    zone: Width,
}

pub(super) fn format(call: &Call, parts: Parts, context: &mut Context) -> JsResult<JsValue> {
    let date = call.this.as_object().and_then(|object| JsDate::from_object(object).ok());
    let date = date.ok_or_else(|| js_error!(TypeError: "this is not a Date object."))?;
    if date.get_time(context)?.to_number(context)?.is_nan() {
        return Ok(text("Invalid Date"));
    }
    let method = match parts {
        Parts::Date => "toLocaleDateString",
        Parts::Time => "toLocaleTimeString",
        Parts::Both => "toLocaleString",
    };
    let options = Options::read(method, &call.arg(0), &call.arg(1), LACKING, context)?;
    let layout = Layout::read(&options, parts, context)?;
    let fields = [
        JsDate::get_utc_day,
        JsDate::get_utc_full_year,
        JsDate::get_utc_month,
        JsDate::get_utc_date,
        JsDate::get_utc_hours,
        JsDate::get_utc_minutes,
        JsDate::get_utc_seconds,
        JsDate::get_utc_milliseconds,
    ];
    let [weekday, year, month, day, hour, minute, second, millisecond] =
        fields.map(|field| field(&date, context).ok().and_then(|value| value.as_number()).unwrap_or_default() as usize);
    if year == 0 {
        return Err(options.refuse("a year before 1", context));
    }
    let halves =
        layout.date_text([weekday, year, month, day]).zip(layout.time_text([hour, minute, second, millisecond]));
    let (day, time) = halves.ok_or_else(|| options.refuse("this mix of fields", context))?;
    let joint = match layout.date {
        _ if day.is_empty() || time.is_empty() => "",
        [_, _, LONG, _] => " at ",
        [Some(_), None, None, None] if layout.is_plain_clock() => " ",
        _ => ", ",
    };
    Ok(text(format!("{day}{joint}{time}")))
}

impl Layout {
    fn read(options: &Options, parts: Parts, context: &mut Context) -> JsResult<Self> {
        let mut choice = |name, known: &[_]| options.choice(name, known, context);
        let (digits, names) = (["numeric", "2-digit"], ["long", "short"]);
        choice("timeZone", &["UTC", "utc", "Etc/UTC"])?;
        let month = choice("month", &["numeric", "2-digit", "long", "short"])?;
        let mut date = [choice("weekday", &names)?, choice("year", &digits)?, month, choice("day", &digits)?];
        let mut time = [choice("hour", &digits)?, choice("minute", &digits)?, choice("second", &digits)?];
        let mut zone = choice("timeZoneName", &names)?;
        let styles = ["full", "long", "medium", "short"];
        let (date_style, time_style) = (choice("dateStyle", &styles)?, choice("timeStyle", &styles)?);
        let cycle = choice("hourCycle", &["h12", "h23"])?;
        let twelve_hours = options.flag("hour12", context)?.unwrap_or(cycle != Some("h23"));
        let fraction = options.count("fractionalSecondDigits", 1, 3, context)?;

        let (no_date, no_time) = (date == [None; 4], time == [None; 3] && fraction.is_none());
        if date_style.or(time_style).is_some() {
            let misplaced = match parts {
                Parts::Date => time_style,
                Parts::Time => date_style,
                Parts::Both => None,
            };
            if !no_date || !no_time || zone.or(misplaced).is_some() {
                return Err(options.refuse("this mix of styles and fields", context));
            }
            date = match date_style {
                Some("full") => [LONG, NUMERIC, LONG, NUMERIC],
                Some("long") => [None, NUMERIC, LONG, NUMERIC],
                Some("medium") => [None, NUMERIC, SHORT, NUMERIC],
                Some(_) => [None, TWO_DIGITS, NUMERIC, NUMERIC],
                None => date,
            };
            (time, zone) = match time_style {
                Some("full") => ([NUMERIC; 3], LONG),
                Some("long") => ([NUMERIC; 3], SHORT),
                Some("medium") => ([NUMERIC; 3], None),
                Some(_) => ([NUMERIC, NUMERIC, None], None),
                None => (time, None),
            };
        } else {
            if no_date && (parts == Parts::Date || parts == Parts::Both && no_time) {
                date = [None, NUMERIC, NUMERIC, NUMERIC];
            }
            if no_time && (parts == Parts::Time || parts == Parts::Both && no_date) {
                time = [NUMERIC; 3];
            }
        }
        Ok(Self { date, time, fraction, twelve_hours, zone })
    }

    fn is_plain_clock(&self) -> bool {
        self.zone.is_none() && self.time[0].is_some() && (self.twelve_hours || self.time[1].is_some())
    }

    /// `None` for a mix of fields that has no usual pattern.
    fn date_text(&self, [weekday, year, month, day]: [usize; 4]) -> Option<String> {
        let name =
            |width: Width, name: &str| width.map(|width| if width == "long" { name } else { &name[..3] }.to_owned());
        let named_month = matches!(self.date[2], LONG | SHORT);
        let weekday = name(self.date[0], WEEKDAYS[weekday]);
        let year = digits(self.date[1], year);
        let month = if named_month { name(self.date[2], MONTHS[month]) } else { digits(self.date[2], month + 1) };
        let (after_month, after_day) = if named_month { (" ", ", ") } else { ("/", "/") };
        match (weekday, month, digits(self.date[3], day), year) {
            (weekday, Some(month), Some(day), year) => {
                let weekday = weekday.map(|weekday| weekday + ", ").unwrap_or_default();
                let year = year.map(|year| format!("{after_day}{year}")).unwrap_or_default();
                Some(format!("{weekday}{month}{after_month}{day}{year}"))
            }
            (None, Some(month), None, Some(year)) => Some(format!("{month}{after_month}{year}")),
            (only, None, None, None)
            | (None, only, None, None)
            | (None, None, only, None)
            | (None, None, None, only) => Some(only.unwrap_or_default()),
            _ => None,
        }
    }

    /// `None` for a mix of fields that has no usual pattern.
    fn time_text(&self, [hour, minute, second, millisecond]: [usize; 4]) -> Option<String> {
        let hours =
            if self.twelve_hours { digits(self.time[0], (hour + 11) % 12 + 1) } else { digits(TWO_DIGITS, hour) }
                .unwrap_or_default();
        let mut text = match (self.time, self.fraction) {
            ([None, None, None], None) if self.zone.is_none() => String::new(),
            ([Some(_), None, None], None) => hours,
            ([Some(_), Some(_), None], None) => format!("{hours}:{minute:02}"),
            ([Some(_), Some(_), Some(_)], _) => format!("{hours}:{minute:02}:{second:02}"),
            ([None, Some(_), Some(_)], _) if self.zone.is_none() => format!("{minute:02}:{second:02}"),
            _ => return None,
        };
        if let Some(places) = self.fraction {
            text += &format!(".{millisecond:03}")[..=places];
        }
        if self.twelve_hours && self.time[0].is_some() {
            text += if hour < 12 { " AM" } else { " PM" };
        }
        if let Some(width) = self.zone {
            text += &format!(" {}", if width == "long" { ZONE_NAME } else { "UTC" });
        }
        Some(text)
    }
}

fn digits(width: Width, value: usize) -> Option<String> {
    width.map(|width| if width == "2-digit" { format!("{:02}", value % 100) } else { value.to_string() })
}
