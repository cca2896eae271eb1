//! The markup that embeds a draft in another site. `app` is the address of this page, without a fragment.

use loopscope_trace::link::{self, Link};
use loopscope_trace::{Draft, Host, Scenario};

/// A script tag, and the code in a `<loop-scope>`. `None` if it takes a link and is too large for one.
pub fn element_markup(link: &Link, app: &str) -> Option<String> {
    let Link { draft, step } = link;
    let mut attributes = String::new();
    let mut add = |name: &str, value: &str| attributes += &format!(" {name}=\"{}\"", escape_attribute(value));
    let plain = Draft {
        source: draft.source.clone(),
        host: draft.host,
        module: draft.module,
        scenario: draft.scenario.clone(),
        ..Draft::default()
    };
    let host = match draft.host {
        _ if *draft == plain.comparing_hosts() => Some("compare"),
        _ if *draft != plain => None,
        Host::Browser => Some("browser"),
        Host::Node => Some("node"),
    };
    match host.filter(|_| survives_a_code_block(&draft.source)) {
        None => add("link", &link::encode(link)?),
        Some(host) => {
            add("host", host);
            if draft.module {
                add("module", "");
            }
            if *draft.scenario != Scenario::default() {
                add("scenario", &serde_json::to_string(&draft.scenario).ok()?);
            }
            if *step > 0 {
                add("step", &step.to_string());
            }
        }
    }
    add("app", app);
    // In Markdown a blank line would end the block of HTML.
    let lines = escape(&draft.source).split('\n').map(str::to_owned).reduce(|text, line| {
        let is_blank = line.trim().is_empty();
        text + if is_blank { "&#10;" } else { "\n" } + &line
    });
    Some(format!(
        "{}\n<loop-scope{attributes}>\n<pre><code>{}</code></pre>\n</loop-scope>",
        script(app),
        lines.unwrap_or_default()
    ))
}

/// The script only sizes the frame, so a site may strip it. `None` if the draft is too large for a link.
pub fn iframe_markup(link: &Link, app: &str) -> Option<String> {
    let address = escape_attribute(&format!("{}#{}", beside(app, "embed.html"), link::encode(link)?));
    Some(format!(
        "<iframe src=\"{address}\" title=\"Loopscope\" width=\"100%\" height=\"500\" frameborder=\"0\"></iframe>\n{}",
        script(app)
    ))
}

fn script(app: &str) -> String {
    format!("<script type=\"module\" src=\"{}\"></script>", escape_attribute(&beside(app, "element.js")))
}

fn beside(app: &str, file: &str) -> String {
    let path = app.split('?').next().unwrap_or_default();
    format!("{}{file}", path.trim_end_matches(|letter| letter != '/'))
}

/// HTML's parser rewrites these two.
fn survives_a_code_block(source: &str) -> bool {
    !source.contains(['\r', '\0'])
}

/// `{{` would open a template in Vue, Jekyll and mdBook.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace("{{", "&#123;&#123;")
}

fn escape_attribute(text: &str) -> String {
    escape(text).replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    const APP: &str = "https://example.com/tools/index.html?from=a";

    fn markup(draft: Draft) -> String {
        element_markup(&Link { draft, step: 3 }, APP).unwrap()
    }

    #[test]
    fn code_and_scenario_stay_text_in_html_and_in_markdown() {
        let scenario = Scenario { html: "\"><b>".into(), ..Scenario::default() };
        let source = "a('</code>&');\n  \n\nb(`{{c}}`);";
        let markup = markup(Draft::default().with_source(source.into()).with_scenario(scenario));
        assert!(markup.starts_with("<script type=\"module\" src=\"https://example.com/tools/element.js\">"));
        assert!(markup.contains("<code>a('&lt;/code&gt;&amp;');&#10;  &#10;\nb(`&#123;&#123;c}}`);</code>"));
        assert!(markup.contains("&quot;html&quot;:&quot;\\&quot;&gt;&lt;b&gt;&quot;"), "{markup}");
    }

    #[test]
    fn attributes_say_what_they_can_and_a_link_the_rest() {
        assert!(markup(Draft::default().with_host(Host::Node)).contains("<loop-scope host=\"node\" step=\"3\" app="));
        assert!(markup(Draft::default().comparing_hosts()).contains("<loop-scope host=\"compare\""));
        assert!(markup(Draft { choices: vec![true], ..Draft::default() }).contains("<loop-scope link=\"share=1."));
    }

    #[test]
    fn a_frame_opens_the_link_beside_the_app() {
        let markup = iframe_markup(&Link::default(), APP).unwrap();
        assert!(markup.starts_with("<iframe src=\"https://example.com/tools/embed.html#share=1."));
    }
}
