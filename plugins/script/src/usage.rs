//! The names that a script uses. They say what it needs of the host, so that it need not declare that.

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Variable,
    Property,
    Call,
}

pub(crate) struct Mention {
    pub form: Form,
    pub name: String,
    pub place: Position,
    /// For a call: its first argument that is text in quotation marks, and where that is.
    pub quoted: Option<(String, Position)>,
}

#[derive(Default)]
pub(crate) struct Usage {
    pub mentions: Vec<Mention>,
    /// Its own variables, parameters, functions and keys of maps, wherever they are.
    pub own: Vec<String>,
    /// Its own variables that a closure takes from the function around it.
    pub captured: Vec<String>,
}

impl Usage {
    pub(crate) fn of(script: &AST) -> Self {
        let mut usage = Self::default();
        script.walk(&mut |path: &[ASTNode]| {
            match path.last() {
                Some(ASTNode::Expr(expression)) => usage.see_expression(expression),
                Some(ASTNode::Stmt(statement)) => usage.see_statement(statement),
                _ => {}
            }
            true
        });
        for function in script.iter_functions() {
            // A closure's parameters include whatever it takes from outside, known or not.
            if !function.name.contains('$') {
                usage.own.extend(
                    function
                        .params
                        .iter()
                        .chain([&function.name])
                        .map(ToString::to_string),
                );
            }
        }
        usage.mentions.sort_by_key(|mention| mention.place);
        usage
    }

    fn add(&mut self, form: Form, name: &str, place: Position) {
        self.mentions.push(Mention {
            form,
            name: name.to_owned(),
            place,
            quoted: None,
        });
    }

    fn see_call(&mut self, call: &FnCallExpr, place: Position) {
        let quoted = call.args.iter().find_map(|argument| match argument {
            Expr::StringConstant(text, place) => Some((text.to_string(), *place)),
            _ => None,
        });
        if call.name.starts_with(char::is_alphabetic) {
            self.mentions.push(Mention {
                form: Form::Call,
                name: call.name.to_string(),
                place,
                quoted,
            });
        }
    }

    fn see_expression(&mut self, expression: &Expr) {
        match expression {
            // One with an index is declared in its own function.
            Expr::Variable(variable, _, place) if variable.0.is_none() => {
                self.add(Form::Variable, &variable.1, *place)
            }
            Expr::Property(property, place) => self.add(Form::Property, &property.2, *place),
            Expr::FnCall(call, place) | Expr::MethodCall(call, place) => {
                self.see_call(call, *place)
            }
            Expr::Map(map, _) => self
                .own
                .extend(map.0.iter().map(|(key, _)| key.name.to_string())),
            _ => {}
        }
    }

    fn see_statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FnCall(call, place) => self.see_call(call, *place),
            Stmt::Var(variable, ..) => self.own.push(variable.0.name.to_string()),
            Stmt::For(parts, _) => self.own.push(parts.0.name.to_string()),
            Stmt::Share(variables) => {
                let declared = variables.iter().filter(|(_, index)| index.is_some());
                self.captured
                    .extend(declared.map(|(variable, _)| variable.name.to_string()));
            }
            _ => {}
        }
    }

    pub(crate) fn named<'a>(
        &'a self,
        form: Form,
        names: &'a [&str],
    ) -> impl Iterator<Item = &'a Mention> {
        self.mentions
            .iter()
            .filter(move |mention| mention.form == form && names.contains(&mention.name.as_str()))
    }

    pub(crate) fn has(&self, form: Form, names: &[&str]) -> bool {
        self.named(form, names).next().is_some()
    }
}
