//! No module imports one that imports it, at any depth. A module may use the one that it is part of.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path as FilePath,
};

use syn::{ItemMod, ItemUse, UseTree, visit::Visit};

use crate::layout::root;

type Path = Vec<String>;

/// Every path that a module names outside its tests.
#[derive(Default)]
struct Named {
    imports: Vec<Path>,
    others: Vec<Path>,
}

impl Named {
    fn import(&mut self, mut path: Path, tree: &UseTree) {
        match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                self.import(path, &it.tree);
            }
            UseTree::Group(it) => it.items.iter().for_each(|it| self.import(path.clone(), it)),
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.imports.push(path);
            }
            UseTree::Glob(_) => self.imports.push(path),
        }
    }
}

impl Visit<'_> for Named {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Path::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.others.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

#[derive(Default)]
struct Modules(BTreeMap<Path, Named>);

impl Modules {
    fn add(&mut self, module: &[&str], code: &str) {
        let module = module.iter().map(|it| it.to_string()).collect();
        self.0.entry(module).or_default().visit_file(&syn::parse_file(code).unwrap());
    }

    fn read(&mut self, folder: &FilePath, module: &[&str]) {
        for path in std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let inner = match name {
                "tests" => continue,
                "lib" | "main" | "mod" => module.to_vec(),
                _ => [module, &[name]].concat(),
            };
            if path.is_dir() {
                self.read(&path, &inner);
            } else if path.extension().is_some_and(|it| it == "rs") {
                self.add(&inner, &std::fs::read_to_string(&path).unwrap());
            }
        }
    }

    /// The module that defines what `from` calls `path`, unless that is another crate's.
    fn home(&self, from: &[String], path: &[String]) -> Option<Path> {
        let (first, rest) = path.split_first()?;
        let inner = [from, &path[..1]].concat();
        let module = match &**first {
            "crate" => &[],
            "self" => from,
            "super" => from.split_last()?.1,
            _ if self.0.contains_key(&inner) => &inner,
            _ => {
                let is_it = |it: &&Path| it.last() == Some(first) && it[0] != *first;
                return self.home(from, self.0[from].imports.iter().find(is_it)?);
            }
        };
        Some(self.home(module, rest).unwrap_or(module.to_vec()))
    }

    /// Those that are in a circle or use one, each with the modules beside it that it uses.
    fn circles(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, Named { imports, others }) in &self.0 {
            for to in imports.iter().chain(others).filter_map(|path| self.home(from, path)) {
                let parting = from.iter().zip(&to).position(|(one, other)| one != other);
                if let Some(at) = parting {
                    uses.entry(from[..=at].join("/")).or_default().insert(to[..=at].join("/"));
                }
            }
        }
        while let Some((leaf, _)) =
            uses.iter().find(|(_, used)| used.iter().all(|it| !uses.contains_key(it)))
        {
            uses.remove(&leaf.clone());
        }
        uses
    }
}

#[test]
fn a_circle_is_found_through_the_names_that_a_folder_passes_on() {
    let mut modules = Modules::default();
    modules.add(&[], "");
    modules.add(&["room"], "pub use self::{a::A, b::B}; pub struct Room;");
    modules.add(&["room", "a"], "use super::{B, Room};");
    modules.add(&["room", "b"], "use super::Room;");
    assert!(modules.circles().is_empty());
    modules.add(&["room", "b"], "fn f(_: crate::room::A) {}");
    assert!(modules.circles().keys().eq(["room/a", "room/b"]));
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for name in ["shared", "session", "frontend", "platform", "server", "client", "web/module"] {
        let mut modules = Modules::default();
        modules.read(&root().join(name).join("src"), &[]);
        let circles = modules.circles();
        assert!(circles.is_empty(), "{name} has a circle among {circles:#?}");
    }
}
