//! Blanks out TypeScript's types, as Node does, so that everything else keeps its line and column.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use crate::reading::{nodes_of, parse, typescript};

pub(crate) const MODIFIERS: [&str; 5] = ["public", "protected", "private", "readonly", "override"];

/// Syntax that has a meaning at run time, which blanking cannot give it.
pub(crate) struct Unsupported {
    pub name: &'static str,
    pub span: Span,
}

/// `source` must parse as TypeScript. The result has as many bytes.
pub(crate) fn blank_types(source: &str) -> Result<String, Unsupported> {
    let allocator = Allocator::default();
    let parsed = parse(&allocator, source, typescript());
    let mut blanker = Blanker { bare: source.into(), blanked: source.into(), gone: Span::default() };
    for comment in &parsed.program.comments {
        blanker.bare[bytes(comment.span)].fill(b' ');
    }
    for node in nodes_of(&parsed.program).nodes().iter() {
        let span = node.kind().span();
        if blanker.gone.contains_inclusive(span) {
            continue;
        }
        if is_only_types(node.kind()) {
            blanker.remove_statement(span);
        } else if let Some(name) = needs_compiling(node.kind()) {
            return Err(Unsupported { name, span });
        } else {
            blanker.visit(node.kind());
        }
    }
    Ok(String::from_utf8(blanker.blanked).expect("whole characters are blanked"))
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

fn is_only_types(kind: AstKind) -> bool {
    match kind {
        AstKind::TSTypeAliasDeclaration(_) | AstKind::TSInterfaceDeclaration(_) | AstKind::TSIndexSignature(_) => true,
        AstKind::TSGlobalDeclaration(_) | AstKind::TSExternalModuleDeclaration(_) => true,
        AstKind::TSNamespaceExportDeclaration(_) => true,
        AstKind::TSNamespaceDeclaration(it) => is_empty_namespace(it),
        AstKind::TSEnumDeclaration(it) => it.declare,
        AstKind::TSImportEqualsDeclaration(it) => it.import_kind.is_type(),
        AstKind::VariableDeclaration(it) => it.declare,
        AstKind::Class(it) => it.declare,
        AstKind::Function(it) => it.body.is_none(),
        AstKind::MethodDefinition(it) => it.value.body.is_none(),
        AstKind::PropertyDefinition(it) => it.declare || it.r#type.is_abstract(),
        AstKind::AccessorProperty(it) => it.r#type.is_abstract(),
        AstKind::ImportDeclaration(it) => it.import_kind.is_type(),
        AstKind::ExportNamedDeclaration(it) => it.export_kind.is_type(),
        AstKind::ExportFromDeclaration(it) => it.export_kind.is_type(),
        AstKind::ExportAllDeclaration(it) => it.export_kind.is_type(),
        AstKind::ExportDeclaration(it) => declares_only_types(&it.declaration),
        AstKind::ExportDefaultDeclaration(it) => match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
            other => matches!(other, ExportDefaultDeclarationKind::TSInterfaceDeclaration(_)),
        },
        _ => false,
    }
}

fn declares_only_types(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        Declaration::TSNamespaceDeclaration(namespace) => is_empty_namespace(namespace),
        Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
        other => other.declare(),
    }
}

fn is_empty_namespace(namespace: &TSNamespaceDeclaration) -> bool {
    let is_type = |statement: &Statement| match statement {
        Statement::ExportDeclaration(export) => declares_only_types(&export.declaration),
        other => other.as_declaration().is_some_and(declares_only_types),
    };
    namespace.declare
        || match &namespace.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => is_empty_namespace(inner),
            TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(is_type),
        }
}

fn needs_compiling(kind: AstKind) -> Option<&'static str> {
    Some(match kind {
        AstKind::TSEnumDeclaration(_) => "TypeScript's enum",
        AstKind::TSNamespaceDeclaration(_) => "TypeScript's namespace with values",
        AstKind::TSImportEqualsDeclaration(_) => "TypeScript's import =",
        AstKind::TSExportAssignment(_) => "TypeScript's export =",
        AstKind::TSTypeAssertion(_) => "TypeScript's angle-bracket type assertion",
        AstKind::FormalParameter(it) if it.accessibility.is_some() || it.readonly || it.r#override => {
            "TypeScript's parameter property"
        }
        AstKind::Decorator(_) => "a decorator",
        AstKind::AccessorProperty(_) => "an accessor field",
        _ => return None,
    })
}

struct Blanker {
    /// The source without its comments, in which to look for the tokens that have no node.
    bare: Vec<u8>,
    blanked: Vec<u8>,
    /// The last node to go whole. Its children, which come next, need no look.
    gone: Span,
}

impl Blanker {
    fn visit(&mut self, kind: AstKind) {
        match kind {
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSTypeParameterDeclaration(_)
            | AstKind::TSTypeParameterInstantiation(_) => self.remove(kind.span()),
            AstKind::TSAsExpression(it) => self.blank_suffix(&it.expression, it.span),
            AstKind::TSSatisfiesExpression(it) => self.blank_suffix(&it.expression, it.span),
            AstKind::TSNonNullExpression(it) => self.blank(Span::new(it.span.end - 1, it.span.end)),
            AstKind::TSThisParameter(it) => self.remove_from_list(it.span),
            AstKind::ImportSpecifier(it) if it.import_kind.is_type() => self.remove_from_list(it.span),
            AstKind::ExportSpecifier(it) if it.export_kind.is_type() => self.remove_from_list(it.span),
            AstKind::VariableDeclarator(it) if it.definite => self.blank_next(b'!', it.id.span().end),
            AstKind::FormalParameter(it) if it.optional => self.blank_mark(it.pattern.span(), it.span),
            AstKind::ArrowFunctionExpression(it) => self.keep_arrow_whole(it),
            AstKind::Class(it) => self.blank_heading(it),
            AstKind::MethodDefinition(it) => self.blank_member(it.span, &it.key, it.optional),
            AstKind::PropertyDefinition(it) => {
                self.blank_member(it.span, &it.key, it.optional || it.definite);
                // Without its type, a field named `get` or `static` would join the next member.
                let is_keyword = ["get", "set", "static"].iter().any(|word| it.key.is_specific_static_name(word));
                if let Some(annotation) = it.type_annotation.as_ref().filter(|_| is_keyword && it.value.is_none()) {
                    self.remove_statement(annotation.span);
                }
            }
            _ => {}
        }
    }

    /// A token that was put in the place of a type stays.
    fn blank(&mut self, span: Span) {
        for at in bytes(span) {
            let is_moved =
                self.blanked[at] != self.bare[at] && b"();".contains(&self.blanked[at]) && self.bare[at] != b' ';
            if !is_moved && !b"\r\n".contains(&self.blanked[at]) {
                self.blanked[at] = b' ';
            }
        }
    }

    fn remove(&mut self, span: Span) {
        self.blank(span);
        self.gone = span;
    }

    /// Leaves a `;`, so that its neighbours do not run together.
    fn remove_statement(&mut self, span: Span) {
        self.remove(span);
        self.put(b';', span.start);
    }

    fn remove_from_list(&mut self, span: Span) {
        self.remove(span);
        if let Some((at, b',')) = self.next_token(span.end) {
            self.blanked[at] = b' ';
        }
    }

    /// In place of an ASCII character or a blank.
    fn put(&mut self, token: u8, at: u32) {
        if let Some(byte) = self.blanked.get_mut(at as usize).filter(|byte| byte.is_ascii()) {
            *byte = token;
        }
    }

    fn next_token(&self, from: u32) -> Option<(usize, u8)> {
        (from as usize..self.bare.len()).map(|at| (at, self.bare[at])).find(|(_, byte)| byte.is_ascii_graphic())
    }

    fn blank_next(&mut self, token: u8, from: u32) {
        if let Some((at, _)) = self.next_token(from).filter(|(_, next)| *next == token) {
            self.blanked[at] = b' ';
        }
    }

    /// The `?` or `!` after a name.
    fn blank_mark(&mut self, name: Span, within: Span) {
        if let Some(at) = (name.end as usize..within.end as usize).find(|at| b"?!".contains(&self.bare[*at])) {
            self.blanked[at] = b' ';
        }
    }

    fn blank_suffix(&mut self, kept: &Expression, whole: Span) {
        let suffix = Span::new(kept.span().end, whole.end);
        self.blank(suffix);
        // A type ends its statement before a line that a value would take for a call or an index.
        if let (Some((_, b'(' | b'[' | b'`')), Some((word, _))) =
            (self.next_token(whole.end), self.next_token(suffix.start))
        {
            self.put(b';', word as u32);
        }
    }

    /// No line may end before `=>`, or after `async` or `return`, so the brackets move across types that span lines.
    fn keep_arrow_whole(&mut self, arrow: &ArrowFunctionExpression) {
        let mut moves = Vec::new();
        if let Some(generics) = &arrow.type_parameters {
            moves.push((b'(', arrow.params.span.start, generics.span.start));
        }
        if let Some(result) = &arrow.return_type {
            moves.push((b')', arrow.params.span.end - 1, result.span.end - 1));
        }
        for (bracket, from, to) in moves {
            if self.bare[bytes(Span::new(from.min(to), from.max(to)))].iter().any(|byte| b"\r\n".contains(byte)) {
                arrow.return_type.iter().for_each(|result| self.blank(result.span));
                self.put(b' ', from);
                self.put(bracket, to);
            }
        }
    }

    fn blank_heading(&mut self, class: &Class) {
        if class.r#abstract {
            self.blank_words(&["abstract"], Span::new(class.span.start, class.body.span.start), 1);
        }
        if let (Some(first), Some(last)) = (class.implements.first(), class.implements.last()) {
            let before = &self.bare[..first.span.start as usize];
            let keyword = before.windows("implements".len()).rposition(|word| word == b"implements");
            self.blank(Span::new(keyword.map_or(first.span.start, |at| at as u32), last.span.end));
        }
    }

    fn blank_member(&mut self, member: Span, key: &PropertyKey, is_marked: bool) {
        let key = key.span();
        self.blank_words(&MODIFIERS, Span::new(member.start, key.start), MODIFIERS.len());
        if self.blanked[member.start as usize] == b' ' {
            self.put(b';', member.start);
        }
        if is_marked {
            self.blank_mark(key, member);
        }
    }

    /// Looks at no more than the first `count` words.
    fn blank_words(&mut self, words: &[&str], within: Span, count: usize) {
        let mut at = within.start as usize;
        for word in
            self.bare[bytes(within)].chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()).take(count * 2)
        {
            if words.iter().any(|known| known.as_bytes() == word) {
                self.blanked[at..at + word.len()].fill(b' ');
            }
            at += word.len();
        }
    }
}
