//! Puts a module's functions in the order of their names, and then of their sizes. Those that are
//! alike then lie near each other, which makes the compressed module a thirtieth smaller.

use std::{collections::BTreeMap, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

struct Reorder {
    /// Imported functions have the first indices, and keep them.
    imported: usize,
    /// The old index of each function, in the new order.
    order: Vec<usize>,
    new_indices: BTreeMap<usize, u32>,
}

impl Reorder {
    fn own(&self) -> Vec<usize> {
        self.order[self.imported..].iter().map(|index| index - self.imported).collect()
    }
}

impl Reencode for Reorder {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[&(old as usize)])
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        self.own().into_iter().for_each(|place| _ = out.function(types[place]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.own()
            .into_iter()
            .try_for_each(|place| self.parse_function_body(out, bodies[place].clone()))
    }

    /// No browser needs the names.
    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}

pub fn by_name(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut sizes, mut names) = (0, Vec::new(), BTreeMap::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
            Payload::CustomSection(section) if let KnownCustom::Name(all) = section.as_known() => {
                for kind in all {
                    let Name::Function(namings) = kind? else { continue };
                    for naming in namings {
                        // What follows is a hash, which may differ between machines.
                        naming.map(|it| {
                            names.insert(
                                it.index as usize,
                                it.name.rsplit_once("::h").map_or(it.name, |it| it.0),
                            )
                        })?;
                    }
                }
            }
            _ => {}
        }
    }
    let mut order: Vec<_> = (0..imported + sizes.len()).collect();
    order[imported..].sort_by_key(|index| (names.get(index), sizes[index - imported]));
    let new_indices = order.iter().copied().zip(0..).collect();
    let mut reordered = Module::new();
    Reorder { imported, order, new_indices }.parse_core_module(
        &mut reordered,
        Parser::new(0),
        module,
    )?;
    Ok(reordered.finish())
}
