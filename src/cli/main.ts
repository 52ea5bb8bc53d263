#!/usr/bin/env node
import { Command } from 'commander';
import { RENDERER_VERSION } from '../core.js';
import { addAgentCommands } from './agent-commands.js';
import { addCompileCommand } from './compile.js';
import { addEmbedCommand } from './embed.js';
import { addValidateCommand } from './validate.js';

const program = new Command('a2ui-surface')
  .description('Tools for A2UI catalogs, streams and agents.')
  .version(RENDERER_VERSION)
  // 1 means that the input has faults; 2 that the command could not do its job.
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2));

addCompileCommand(program);
addValidateCommand(program);
addEmbedCommand(program);
addAgentCommands(program);

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 2;
}
