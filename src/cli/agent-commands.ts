import type { Command } from 'commander';

/** Adds the commands for agent authors. */
export function addAgentCommands(_program: Command): void {}
