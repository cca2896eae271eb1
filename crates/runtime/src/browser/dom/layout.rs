//! Block layout from explicit pixel sizes. `None` means that the answer needs more: fonts, flexbox, percentages.

use super::css::Declarations;
use super::node::Node;

pub const X: usize = 0;
pub const Y: usize = 1;
pub const AXES: [usize; 2] = [X, Y];
/// Its scrollbars, like all others, take no room.
pub const VIEWPORT: [f64; 2] = [800.0, 600.0];

const SIZES: [&str; 2] = ["width", "height"];
const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];
/// For each axis, the indices in [`SIDES`] of its start and its end.
const ENDS: [[usize; 2]; 2] = [[3, 1], [0, 2]];
/// The starts of the names of properties that change a box in ways not worked out here.
const BEYOND: [&str; 12] = [
    "min-",
    "max-",
    "float",
    "aspect-ratio",
    "zoom",
    "inset",
    "contain",
    "column",
    "writing-mode",
    "direction",
    "inline-size",
    "block-size",
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub start: [f64; 2],
    pub size: [f64; 2],
}

impl Rect {
    pub const VIEWPORT: Self = Self { start: [0.0; 2], size: VIEWPORT };

    pub fn area(self) -> f64 {
        self.size[X] * self.size[Y]
    }

    /// Rectangles that only touch still intersect.
    pub fn intersect(self, other: Self) -> Option<Self> {
        let start = AXES.map(|axis| self.start[axis].max(other.start[axis]));
        let size = AXES
            .map(|axis| (self.start[axis] + self.size[axis]).min(other.start[axis] + other.size[axis]) - start[axis]);
        size.iter().all(|size| *size >= 0.0).then_some(Self { start, size })
    }
}

/// Chromium lays out in 64ths of a pixel.
pub fn pixels(value: &str) -> Option<f64> {
    let length: f64 = value.strip_suffix("px").or((value == "0").then_some(value))?.parse().ok()?;
    Some((length * 64.0).trunc() / 64.0)
}

fn side_of(shorthand: &str, side: usize) -> Option<f64> {
    let parts: Vec<_> = shorthand.split_ascii_whitespace().collect();
    pixels(parts.get(side).or(parts.get(side % 2)).or(parts.first())?)
}

pub fn four_sides(shorthand: &str) -> Option<[f64; 4]> {
    Some([side_of(shorthand, 0)?, side_of(shorthand, 1)?, side_of(shorthand, 2)?, side_of(shorthand, 3)?])
}

fn both(measure: impl Fn(usize) -> Option<f64>) -> Option<[f64; 2]> {
    Some([measure(X)?, measure(Y)?])
}

pub fn is_rendered(node: &Node) -> bool {
    node.is_connected() && node.lineage().filter(Node::is_element).all(|it| it.style().get("display") != Some("none"))
}

pub fn is_animated(style: &Declarations) -> bool {
    style
        .0
        .iter()
        .any(|(name, value)| (name.starts_with("transition") || name.starts_with("animation")) && value != "none")
}

pub fn clips(node: &Node) -> bool {
    let is_box = node.is_element() && !node.is("html") && !node.is("body");
    is_box
        && node
            .style()
            .0
            .iter()
            .any(|(name, value)| name.starts_with("overflow") && name != "overflow-wrap" && value != "visible")
}

/// A rendered element that layout understands.
struct Block {
    node: Node,
    style: Declarations,
}

impl Block {
    fn of(node: &Node) -> Option<Self> {
        let style = node.style();
        let is_beyond = style.0.iter().any(|(name, _)| BEYOND.iter().any(|start| name.starts_with(start)));
        let block = Self { node: node.clone(), style };
        let is_box =
            block.is_out_of_flow() || matches!(block.style.get("display")?, "block" | "inline-block" | "flex" | "grid");
        (is_box && !is_beyond && !is_animated(&block.style) && !node.dom.sheet().is_partial).then_some(block)
    }

    fn is_out_of_flow(&self) -> bool {
        matches!(self.style.get("position"), Some("absolute" | "fixed"))
    }

    /// Whether it fills a line of its parent.
    fn is_stacked(&self) -> bool {
        !self.is_out_of_flow() && self.style.get("display") != Some("inline-block") && !self.node.is("button")
    }

    /// A margin, padding or border.
    fn edge(&self, kind: &str, side: usize) -> Option<f64> {
        self.style.0.iter().try_fold(Some(0.0), |so_far, (name, value)| {
            let Some(rest) = name.strip_prefix(kind) else { return Some(so_far) };
            let (is_mine, value) = (rest.strip_prefix('-') == Some(SIDES[side]), value.trim_end_matches(" !important"));
            Some(match kind {
                "border" if (rest.is_empty() || is_mine) && matches!(value, "none" | "0") => Some(0.0),
                "border" if rest.is_empty() || is_mine => value
                    .split(' ')
                    .find_map(pixels)
                    .filter(|_| ["solid", "dashed", "dotted", "outset"].iter().any(|it| value.contains(it))),
                _ if rest.is_empty() => side_of(value, side),
                _ if is_mine => pixels(value),
                _ if ["-width", "-style", "-inline", "-block"].iter().any(|part| rest.contains(part)) => return None,
                _ => so_far,
            })
        })?
    }

    fn edges(&self, kind: &str, axis: usize) -> Option<f64> {
        ENDS[axis].iter().map(|side| self.edge(kind, *side)).sum()
    }

    fn inset(&self, side: usize) -> Option<f64> {
        Some(self.edge("border", side)? + self.edge("padding", side)?)
    }

    fn insets(&self, axis: usize) -> Option<f64> {
        Some(self.edges("border", axis)? + self.edges("padding", axis)?)
    }

    fn declared(&self, axis: usize) -> Option<&str> {
        self.style.get(SIZES[axis]).filter(|size| *size != "auto")
    }

    fn parent(&self) -> Option<Self> {
        Self::of(&self.node.parent().filter(Node::is_element)?)
            .filter(|parent| parent.style.get("display") == Some("block"))
    }

    fn content(&self, axis: usize) -> Option<f64> {
        let is_flexed =
            || self.node.parent().is_some_and(|it| it.style().get("display").is_some_and(|it| it.ends_with("flex")));
        let size = match self.declared(axis) {
            _ if !self.is_out_of_flow() && is_flexed() => return None,
            Some(size) if self.style.get("box-sizing") == Some("border-box") => pixels(size)? - self.insets(axis)?,
            Some(size) => pixels(size)?,
            None if axis == Y => self.flow(None)?,
            None if !self.is_stacked() => return None,
            None => {
                let room = if self.node.is("html") { VIEWPORT[X] } else { self.parent()?.content(X)? };
                room - self.edges("margin", X)? - self.insets(X)?
            }
        };
        Some(size.max(0.0))
    }

    fn outer(&self, axis: usize) -> Option<f64> {
        Some(self.content(axis)? + self.insets(axis)?)
    }

    /// Its children in the flow. An item is `None` where text or an inline element needs a line.
    fn stack(&self) -> Vec<Option<Self>> {
        let block = |child: Node| match child.data() {
            Some(data) => (child.at().is_text() && !data.trim().is_empty()).then_some(None),
            None if child.style().get("display") == Some("none") => None,
            None => match Self::of(&child) {
                Some(block) if block.is_out_of_flow() => None,
                block => Some(block.filter(|block| block.is_stacked() && self.style.get("display") == Some("block"))),
            },
        };
        self.node.children().into_iter().filter_map(block).collect()
    }

    /// Whether the margin of its first or last child merges with its own.
    fn merges_at(&self, side: usize) -> Option<bool> {
        let is_open = self.is_stacked() && !clips(&self.node) && !self.node.is("html");
        Some(is_open && self.inset(side)? == 0.0 && (side == 0 || self.declared(Y).is_none()))
    }

    /// Its top or bottom margin, with those that merge into it.
    fn margin(&self, side: usize) -> Option<f64> {
        let (own, stack) = (self.edge("margin", side).filter(|margin| *margin >= 0.0)?, self.stack());
        let nearest = if side == 0 { stack.first() } else { stack.last() };
        match nearest {
            Some(Some(child)) if self.merges_at(side)? => Some(own.max(child.margin(side)?)),
            _ => Some(own),
        }
    }

    /// How far down its content a child starts or, with none given, how tall that content is.
    fn flow(&self, until: Option<&Node>) -> Option<f64> {
        let (mut y, mut pending) = (0.0, None);
        for child in self.stack() {
            let child = child?;
            let above = child.margin(0)?;
            y += pending.map_or(if self.merges_at(0)? { 0.0 } else { above }, |below: f64| below.max(above));
            if Some(&child.node) == until {
                return Some(y);
            }
            let (height, below) = (child.outer(Y)?, child.margin(2)?);
            // Margins would merge through an empty block.
            y += Some(height).filter(|height| *height > 0.0 || above + below == 0.0)?;
            pending = Some(below);
        }
        until.is_none().then_some(y + if self.merges_at(2)? { 0.0 } else { pending.unwrap_or(0.0) })
    }

    fn is_positioned(node: &Node) -> bool {
        node.is_element() && node.style().get("position").is_some_and(|position| position != "static")
    }

    /// Where its border box starts on the page, before scrolling and transforms.
    fn position(&self, axis: usize) -> Option<f64> {
        let [start, end] = ENDS[axis];
        let offset = self.style.get(SIDES[start]).filter(|offset| *offset != "auto");
        if self.is_out_of_flow() {
            let anchor = self
                .node
                .lineage()
                .skip(1)
                .find(Self::is_positioned)
                .filter(|_| self.style.get("position") != Some("fixed"));
            let origin = match anchor {
                Some(anchor) => {
                    Self::of(&anchor).and_then(|it| Some(it.position(axis)? + it.edge("border", start)?))?
                }
                None => 0.0,
            };
            return Some(origin + pixels(offset?)? + self.edge("margin", start)?);
        }
        if self.node.is("html") {
            return self.edge("margin", start);
        }
        let shift = match (self.style.get("position"), offset) {
            (Some("relative"), Some(offset)) => pixels(offset)?,
            (Some("relative"), None) if self.style.get(SIDES[end]).is_none() => 0.0,
            (None | Some("static"), _) => 0.0,
            _ => return None,
        };
        let parent = self.parent().filter(|_| self.is_stacked())?;
        let inside = if axis == X { self.edge("margin", start)? } else { parent.flow(Some(&self.node))? };
        Some(parent.position(axis)? + parent.inset(start)? + inside + shift)
    }
}

fn measure<T: Default>(node: &Node, measure: impl FnOnce(&Block) -> Option<T>) -> Option<T> {
    if is_rendered(node) { measure(&Block::of(node)?) } else { Some(T::default()) }
}

pub fn offset_size(node: &Node, axis: usize) -> Option<f64> {
    measure(node, |block| block.outer(axis))
}

pub fn border_size(node: &Node) -> Option<[f64; 2]> {
    both(|axis| offset_size(node, axis))
}

/// What `width` or `height` comes to.
pub fn used_size(node: &Node, axis: usize) -> Option<f64> {
    measure(node, |it| if it.style.get("box-sizing") == Some("border-box") { it.outer(axis) } else { it.content(axis) })
}

pub fn client_size(node: &Node, axis: usize) -> Option<f64> {
    measure(node, |it| {
        if node.is("html") { Some(VIEWPORT[axis]) } else { Some(it.content(axis)? + it.edges("padding", axis)?) }
    })
}

/// Measured from the padding's edge.
pub fn content_rect(node: &Node) -> Option<Rect> {
    measure(node, |it| {
        Some(Rect { start: both(|axis| it.edge("padding", ENDS[axis][0]))?, size: both(|axis| it.content(axis))? })
    })
}

pub fn scroll_size(node: &Node, axis: usize) -> Option<f64> {
    measure(node, |block| {
        let reach = |child: Option<Block>| child.and_then(|it| Some(it.outer(X)? + it.edges("margin", X)?));
        let content = match axis {
            Y => block.flow(None)?,
            _ => block.stack().into_iter().try_fold(0.0, |widest: f64, child| Some(widest.max(reach(child)?)))?,
        };
        Some(client_size(node, axis)?.max(content + block.edges("padding", axis)?))
    })
}

pub fn offset_start(node: &Node, axis: usize) -> Option<f64> {
    measure(node, |block| match node.lineage().skip(1).find(Block::is_positioned) {
        _ if node.is("body") => Some(0.0),
        Some(anchor) => Block::of(&anchor)
            .and_then(|it| Some(block.position(axis)? - it.position(axis)? - it.edge("border", ENDS[axis][0])?)),
        None => block.position(axis),
    })
}

fn translation(node: &Node) -> Option<[f64; 2]> {
    let style = node.style();
    if ["translate", "rotate", "scale"].iter().any(|name| style.get(name).is_some()) {
        return None;
    }
    let Some(transform) = style.get("transform").filter(|transform| *transform != "none") else {
        return Some([0.0; 2]);
    };
    match transform.strip_suffix(')')?.split_once('(')? {
        ("translateX", x) => Some([pixels(x)?, 0.0]),
        ("translateY", y) => Some([0.0, pixels(y)?]),
        ("translate", pair) => pair.split_once(", ").and_then(|(x, y)| Some([pixels(x)?, pixels(y)?])),
        _ => None,
    }
}

/// Its border box in the viewport.
pub fn client_rect(node: &Node) -> Option<Rect> {
    measure(node, |block| {
        let mut start = both(|axis| block.position(axis))?;
        // A box out of the flow does not scroll with the ancestors between it and its anchor.
        let mut position = "static".to_owned();
        for ancestor in node.lineage().filter(Node::is_element) {
            let carries = position != "fixed"
                && (position != "absolute" || Block::is_positioned(&ancestor) || ancestor.is("html"));
            let scroll =
                if carries && (ancestor != *node || node.is("html")) { ancestor.scroll_offset() } else { [0.0; 2] };
            let moved = translation(&ancestor)?;
            start = AXES.map(|axis| start[axis] + moved[axis] - scroll[axis]);
            if carries {
                ancestor.style().get("position").unwrap_or("static").clone_into(&mut position);
            }
        }
        Some(Rect { start, size: border_size(node)? })
    })
}

/// The part of the viewport that it lets its content show in.
pub fn clip_rect(node: &Node) -> Option<Rect> {
    measure(node, |block| {
        let outer = client_rect(node)?;
        let start = both(|axis| Some(outer.start[axis] + block.edge("border", ENDS[axis][0])?))?;
        Some(if clips(node) { Rect { start, size: both(|axis| client_size(node, axis))? } } else { outer })
    })
}
