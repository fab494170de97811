//! The commands with which both programs describe themselves, to a shell and to `man`.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use clap::{Command, Subcommand};
use minoduel_words::say;

#[derive(Debug, Subcommand)]
pub enum ReferenceCommand {
    #[command(about = say!(help_completions))]
    Completions { shell: clap_complete::Shell },
    #[command(about = say!(help_manual))]
    Manual {
        #[arg(id = "FOLDER")]
        folder: PathBuf,
    },
}

impl ReferenceCommand {
    pub fn run(self, mut program: Command) -> anyhow::Result<()> {
        match self {
            Self::Completions { shell } => {
                // Clap would panic if nobody reads the output.
                let (name, mut script) = (program.get_name().to_owned(), Vec::new());
                clap_complete::generate(shell, &mut program, name, &mut script);
                let mut out = io::stdout().lock();
                out.write_all(&script).and_then(|()| out.flush()).context(say!(cannot_write_output))
            }
            Self::Manual { folder } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(program, &folder))
                .with_context(|| say!(manual_not_written, folder = folder.display())),
        }
    }
}
