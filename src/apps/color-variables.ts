/** The colour variables of the MCP Apps specification that one of our theme's tokens stands for. */
export const COLOR_VARIABLES = {
  '--color-background-primary': 'surface',
  '--color-background-secondary': 'fill',
  '--color-text-primary': 'text',
  '--color-text-secondary': 'muted',
  '--color-text-danger': 'danger',
  '--color-text-warning': 'warning',
  '--color-text-success': 'success',
  '--color-border-primary': 'border',
} as const;
