//! The names that a script defines and uses.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTFlags, ASTNode, Expr, Module, Position, ScriptFuncDef, Stmt};

use crate::script::api;
use crate::script::catalog::Role;
use crate::script::layer::Layer;
use crate::script::program::Program;

/// Functions that are keywords to Rhai, and so are in no list of its functions.
pub const KEYWORDS: [&str; 8] =
    ["print", "debug", "type_of", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

/// Where a piece of code stands.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub depth: usize,
    pub function: Option<&'a ScriptFuncDef>,
    /// Where the function's last statement is.
    pub last_statement: Position,
}

impl<'a> Site<'a> {
    /// The function's name, which is empty at the top level.
    fn name(self) -> &'a str {
        self.function.map_or("", |function| &function.name)
    }
}

pub struct Inventory<'a> {
    pub program: &'a Program,
    pub layers: &'a [Layer],
    pub role: Role,
    /// Settings, moves, and the variables of earlier lines at the REPL.
    pub constants: BTreeSet<String>,
    /// The functions of Rhai and of vingtun, by name and number of parameters.
    pub native: BTreeSet<(String, usize)>,
    /// The script's functions, by name and number of parameters.
    pub scripted: BTreeSet<(String, usize)>,
    /// Every word that could be the key of a map.
    pub keys: BTreeSet<String>,
    /// Every text in quotes.
    pub texts: BTreeSet<String>,
    /// Whether the script also makes keys as it runs, as in `tally[outcome] = 1`.
    pub makes_keys: bool,
    /// The variables that are given a record's `moves`, whose keys are the names of a game's moves.
    pub holders_of_moves: BTreeSet<String>,
    /// Every function that is called, and every setting that is read.
    pub used: BTreeSet<String>,
    /// The variables of each function, which may hide its parameters.
    declared: BTreeSet<(String, String)>,
    /// For each variable that is given a value, the property that it holds, if it never holds another value.
    holding: BTreeMap<(String, String), Option<String>>,
}

impl<'a> Inventory<'a> {
    pub fn of(program: &'a Program, layers: &'a [Layer], role: Role, variables: &[String]) -> Inventory<'a> {
        let settings = program.context.settings.names().into_iter();
        let functions =
            layers.iter().map(|layer| &layer.ast).chain([&program.functions]).flat_map(AST::iter_functions);
        let native = |found: rhai::FuncInfo| {
            found.script.is_none().then(|| (found.metadata.name.to_string(), found.metadata.num_params))
        };
        let mut inventory = Inventory {
            program,
            layers,
            role,
            constants: settings
                .chain(api::CONSTANTS.map(|constant| constant.0.to_owned()))
                .chain(variables.iter().cloned())
                .collect(),
            native: program.engine.collect_fn_metadata(None, native, true).into_iter().collect(),
            scripted: functions.map(|function| (function.name.to_owned(), function.params.len())).collect(),
            keys: BTreeSet::new(),
            texts: BTreeSet::new(),
            makes_keys: false,
            holders_of_moves: BTreeSet::new(),
            used: BTreeSet::new(),
            declared: BTreeSet::new(),
            holding: BTreeMap::new(),
        };
        inventory.find_names();
        inventory.holding = inventory.find_holdings();
        inventory
    }

    fn find_names(&mut self) {
        let mut keys = BTreeSet::new();
        let mut used = BTreeSet::new();
        let mut declared = BTreeSet::new();
        let mut texts = BTreeSet::new();
        let mut holders_of_moves = BTreeSet::new();
        let mut makes_keys = false;
        self.walk(|site, path| {
            let mut declare = |name: &str| {
                declared.insert((site.name().to_owned(), name.to_owned()));
            };
            match path[path.len() - 1] {
                ASTNode::Expr(Expr::Map(map, _)) => {
                    keys.extend(map.0.iter().map(|entry| entry.0.name.to_string()))
                }
                ASTNode::Expr(Expr::StringConstant(text, _)) => {
                    texts.insert(text.to_string());
                }
                // At the top level, a setting is a variable to those below it.
                ASTNode::Expr(Expr::Variable(variable, short_index, _))
                    if site.function.is_none() || variable.0.is_none() && short_index.is_none() =>
                {
                    used.insert(variable.1.to_string());
                }
                ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
                | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
                    makes_keys |= ["parse_json", "set"].contains(&call.name.as_str());
                    used.insert(call.name.to_string());
                }
                ASTNode::Stmt(Stmt::Assignment(assignment)) => {
                    makes_keys |= last_property(&assignment.1.lhs).is_none()
                        && !matches!(assignment.1.lhs, Expr::Variable(..));
                    keys.extend(last_property(&assignment.1.lhs))
                }
                ASTNode::Stmt(Stmt::Var(var, ..)) => {
                    declare(&var.0.name);
                    if last_property(&var.1).is_some_and(|property| property == "moves") {
                        holders_of_moves.insert(var.0.name.to_string());
                    }
                }
                ASTNode::Stmt(Stmt::For(each, _)) => declare(&each.0.name),
                _ => {}
            }
        });
        keys.extend(texts.iter().cloned());
        self.keys = keys;
        self.used = used;
        self.declared = declared;
        self.texts = texts;
        self.holders_of_moves = holders_of_moves;
        self.makes_keys = makes_keys;
    }

    fn find_holdings(&self) -> BTreeMap<(String, String), Option<String>> {
        let mut holding = BTreeMap::new();
        self.walk(|site, path| {
            let (name, property) = match path[path.len() - 1] {
                ASTNode::Stmt(Stmt::Var(var, ..)) => (&var.0.name, last_property(&var.1)),
                ASTNode::Stmt(Stmt::For(each, _)) => (&each.0.name, None),
                ASTNode::Stmt(Stmt::Assignment(assignment)) => match head(&assignment.1.lhs) {
                    Expr::Variable(variable, ..) => (&variable.1, None),
                    _ => return,
                },
                // A method may change what it is called on.
                ASTNode::Expr(Expr::Dot(link, ..)) => match &link.lhs {
                    Expr::Variable(variable, ..) => (&variable.1, None),
                    _ => return,
                },
                _ => return,
            };
            let variable = (site.name().to_owned(), name.to_string());
            holding.entry(variable).and_modify(|held| *held = None).or_insert(property);
        });
        holding
    }

    /// The property that an expression reads, itself or through a variable of its function.
    pub fn property_in(&self, site: Site, value: &Expr) -> Option<String> {
        let Expr::Variable(variable, ..) = value else { return last_property(value) };
        if site.function?.params.contains(&variable.1) {
            return None;
        }
        self.holding.get(&(site.name().to_owned(), variable.1.to_string()))?.clone()
    }

    /// Visits every statement and expression, with the path down to it.
    pub fn walk(&self, mut visit: impl FnMut(Site, &[ASTNode])) {
        for (depth, layer) in self.layers.iter().enumerate() {
            let mut walk = |ast: AST, function| {
                let mut last_statement = Position::NONE;
                ast.walk(&mut |path| {
                    last_statement = path[0].position();
                    true
                });
                ast.walk(&mut |path| {
                    visit(Site { depth, function, last_statement }, path);
                    true
                })
            };
            walk(layer.ast.clone_statements_only(), None);
            let mut functions: Vec<_> = layer.ast.iter_fn_def().collect();
            functions.sort_by_key(|function| function.body.start_position());
            for function in functions {
                let mut alone = Module::new();
                alone.set_script_fn(function.clone());
                walk(AST::new_from_module(alone), Some(&**function));
            }
        }
    }

    /// The type of a variable that is a hook's parameter, as the API names it.
    pub fn parameter_type(&self, site: Site, variable: &Expr) -> Option<&'static str> {
        let function = site.function?;
        let Expr::Variable(variable, ..) = variable else { return None };
        let hook =
            self.role.hooks().into_iter().find(|hook| {
                hook.name() == function.name && hook.parameters().len() == function.params.len()
            })?;
        if self.declares(&function.name, &variable.1) {
            return None;
        }
        let place = function.params.iter().position(|name| *name == variable.1)?;
        match hook.parameters()[place] {
            "dealer" | "first" | "second" => Some("hand"),
            "offer" => Some("move"),
            "name" => None,
            other => Some(other),
        }
    }

    /// Whether a script defines a function of this name, with any number of parameters.
    pub fn has_function(&self, name: &str) -> bool {
        self.scripted.range((name.to_owned(), 0)..).next().is_some_and(|function| function.0 == name)
    }

    pub fn declares(&self, function: &str, variable: &str) -> bool {
        self.declared.contains(&(function.to_owned(), variable.to_owned()))
    }

    /// The variables of a function, or of the top level.
    pub fn variables(&self, site: Site<'a>) -> impl Iterator<Item = &str> {
        let name = site.name();
        let parameters =
            site.function.into_iter().flat_map(|function| function.params.iter().map(|name| name.as_str()));
        self.declared.iter().filter(move |each| each.0 == name).map(|each| each.1.as_str()).chain(parameters)
    }
}

/// The `c` of `a.b.c`.
pub fn last_property(target: &Expr) -> Option<String> {
    match target {
        // In `a[b.c]`, the chain ends at the bracket.
        Expr::Index(_, flags, _) if flags.contains(ASTFlags::BREAK) => None,
        Expr::Dot(link, ..) | Expr::Index(link, ..) => last_property(&link.rhs),
        Expr::Property(property, _) => Some(property.2.to_string()),
        _ => None,
    }
}

/// The `b` of `b.c` or `b[0].c`.
pub fn head(chain: &Expr) -> &Expr {
    match chain {
        Expr::Dot(link, ..) | Expr::Index(link, ..) => head(&link.lhs),
        other => other,
    }
}
