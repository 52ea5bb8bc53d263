import { resolve } from 'node:path';

/**
 * Gzip finds repeats only within 32 KB, so alike code should sit together. Rollup lays modules out in import order;
 * importing these first saves about 2.5%. The order came from a random search, and any order is correct.
 */
const FIRST = `
  catalogs/basic/icons.generated src/surface/markdown-lexer src/surface/markdown-chunks
  catalogs/basic/catalog.generated src/transport/stream src/surface/policy src/protocol/limits src/protocol/documents
  src/transport/websocket catalogs/basic/icons.generated src/transport/ag-ui src/protocol/pointer
  src/protocol/envelope src/state/coerce src/protocol/basic-dialects src/protocol/respell src/protocol/legacy
  src/catalog/catalog-error src/state/composition src/surface/markdown-lexer src/transport/index src/transport/index
  src/protocol/versions src/state/evaluation src/protocol/envelope src/protocol/json src/state/edits
  src/state/renderer-calls catalogs/basic/icons.generated src/state/one-shot src/state/engine src/state/calls
  src/protocol/documents src/state/data-model src/session/session src/state/coerce src/protocol/outgoing
  src/transport/mcp-client src/surface/stage src/state/node src/state/one-shot src/transport/mcp-client
  src/state/one-shot src/surface/markdown-chunks src/protocol/limits src/transport/backoff src/state/actions
  src/state/renderer-calls src/surface/catalogs src/state/watcher src/state/one-shot src/transport/ag-ui
  src/state/coerce src/protocol/respell src/surface/dom src/state/one-shot src/hosts/mount src/state/evaluation
  src/surface/markdown-lexer src/transport/a2a src/transport/websocket src/transport/http src/hosts/mount
  src/state/edits src/surface/shared-session src/state/rows src/transport/a2ui src/surface/surface-element
  catalogs/basic/elements/glyph catalogs/basic/functions/format-string src/surface/markdown-lexer src/state/data-model
  catalogs/basic/functions/regex src/surface/stage src/catalog/types src/protocol/limits src/protocol/pointer
  src/surface/services src/surface/catalogs src/protocol/respell catalogs/basic/elements/form-scope
  catalogs/basic/icons.generated src/state/one-shot src/surface/catalogs src/transport/stream
  src/catalog/wire.generated src/transport/fault src/protocol/limits src/state/actions src/protocol/shape
  catalogs/basic/catalog.generated src/protocol/respell src/surface/markdown-styles src/transport/ag-ui
  catalogs/basic/functions/intl src/protocol/outgoing src/state/renderer-calls src/transport/stream
  src/surface/instance src/state/tree src/surface/surface-element src/protocol/shape src/protocol/envelope
  src/transport/mcp src/transport/mcp-client src/protocol/envelope src/state/renderer-calls
  src/protocol/basic-dialects src/surface/media-gate catalogs/basic/elements/slider src/catalog/wire.generated
  src/surface/strings src/state/engine src/surface/page-services src/protocol/versions src/hosts/mount src/api
  src/state/rows src/protocol/envelope catalogs/basic/elements/text-field src/transport/mcp-client
  catalogs/basic/elements/check-box src/surface/catalogs src/catalog/types src/state/one-shot src/state/renderer-calls
  src/protocol/versions src/transport/websocket src/protocol/shape src/state/events src/surface/policy
  catalogs/basic/elements/slider catalogs/basic/elements/media src/surface/markdown src/state/edits
  src/state/composition src/protocol/respell catalogs/basic/elements/choice-picker src/state/composition
  src/hosts/mount src/surface/color-scheme src/protocol/json src/surface/stage src/protocol/respell src/hosts/mount
  src/surface/markdown-view catalogs/basic/functions/regex catalogs/basic/elements/tabs src/surface/media-gate
  src/surface/color-scheme src/surface/page-services src/surface/page-services src/transport/websocket
  src/protocol/shape src/state/watcher src/state/one-shot src/state/engine src/surface/catalogs src/protocol/bindings
  catalogs/basic/functions/regex src/state/evaluation src/catalog/check src/state/calls src/state/renderer-calls
  src/transport/ag-ui src/surface/markdown-lexer src/state/surface src/state/engine src/surface/view
  catalogs/basic/elements/checked src/surface/markdown src/state/data-model src/transport/a2ui src/state/events
  catalogs/basic/elements/form-scope src/surface/events src/surface/page-services src/state/evaluation
  src/protocol/bindings src/state/uplink src/state/rows catalogs/basic/catalog.generated src/surface/dom
  src/state/node src/catalog/registry src/protocol/respell src/surface/stage catalogs/basic/functions/regex
  src/protocol/limits src/protocol/pointer src/surface/markdown-chunks src/surface/policy src/protocol/problem
  src/surface/page-services src/state/binding src/state/one-shot src/state/one-shot src/surface/styles
  catalogs/basic/elements/modal src/state/data-model src/catalog/check src/transport/index src/surface/theme
  catalogs/basic/elements/layout-styles catalogs/basic/elements/choice-picker src/state/renderer-calls
  catalogs/basic/elements/media src/protocol/versions catalogs/basic/elements/text-field src/surface/view
  catalogs/basic/elements/divider src/state/binding src/protocol/shape src/state/node src/transport/index
  catalogs/basic/functions/regex catalogs/basic/elements/layout-styles catalogs/basic/icons.generated
  catalogs/basic/elements/layout-styles catalogs/basic/elements/glyph catalogs/basic/catalog.generated src/state/rows
  src/state/renderer-calls src/state/actions catalogs/basic/elements/button src/state/tree src/transport/http
  catalogs/basic/elements/button src/catalog/check catalogs/basic/icons.generated catalogs/basic/elements/text
  src/transport/mcp-client src/surface/stage catalogs/basic/elements/list src/surface/list-window src/surface/instance
  src/surface/stage src/surface/markdown-view catalogs/basic/elements/column src/surface/catalog-element
  src/surface/policy src/state/actions src/surface/color-scheme src/surface/services src/state/renderer-calls
  src/protocol/shape catalogs/basic/functions/regex src/surface/dom src/state/tree src/surface/services
  catalogs/basic/elements/choice-picker src/transport/turns src/surface/markdown-lexer src/state/events
  src/hosts/mount src/transport/a2a src/protocol/documents src/transport/turns src/session/session src/state/one-shot
  src/transport/a2ui src/state/events catalogs/basic/elements/card src/state/calls catalogs/basic/elements/input
  src/transport/rpc catalogs/basic/elements/card src/session/session catalogs/basic/functions/format-string
  catalogs/basic/elements/choice-picker catalogs/basic/catalog.generated catalogs/basic/elements
  catalogs/basic/elements/audio-player src/transport/a2ui src/state/evaluation src/state/calls src/transport/fault
  catalogs/basic/elements/button src/state/watcher src/protocol/respell catalogs/basic/elements/modal
  src/protocol/limits src/transport/index src/catalog/types src/protocol/documents src/surface/shared-session
  src/surface/page-services catalogs/basic/elements/checked catalogs/basic/functions/format-string
  catalogs/basic/elements/card src/protocol/versions src/state/renderer-calls catalogs/basic/elements/checked
  catalogs/basic/elements/audio-player src/transport/mcp-client src/surface/stage src/state/events
  catalogs/basic/elements/layout-styles catalogs/basic/elements catalogs/basic/elements/date-time src/state/uplink
  catalogs/basic/functions/numbers src/state/composition src/surface/styles src/protocol/basic-dialects
  src/state/data-model catalogs/basic/elements/divider src/state/node src/state/tree src/transport/a2ui
  src/surface/page-services src/protocol/shape src/surface/theme src/state/rows src/protocol/versions
  catalogs/basic/elements/audio-player src/protocol/bindings catalogs/basic/elements/list catalogs/basic/elements/icon
  catalogs/basic/elements/input src/surface/catalog-element src/catalog/registry catalogs/basic/elements/row
  catalogs/basic/functions/format-string catalogs/basic/elements/date-time src/state/calls src/state/rows
  src/protocol/outgoing catalogs/basic/elements/choice-picker src/protocol/legacy catalogs/basic/elements/checked
  src/surface/services src/surface/dom catalogs/basic/elements/video src/protocol/basic-dialects
  src/protocol/documents src/state/edits src/surface/view catalogs/basic/elements/input src/surface/stage
  catalogs/basic/functions/regex src/surface/policy src/state/actions src/protocol/basic-dialects src/transport/turns
  src/transport/http src/surface/catalog-element src/surface/services catalogs/basic/elements/primitive
  catalogs/basic/elements/text-field catalogs/basic/functions src/surface/list-window catalogs/basic/elements/media
  catalogs/basic/functions/intl src/surface/view src/transport/stream src/protocol/versions
  catalogs/basic/elements/checked src/state/coerce src/state/tree src/surface/catalog-element src/transport/rpc
  src/catalog/wire.generated catalogs/basic/functions/numbers catalogs/basic/elements/icon src/transport/turns
  src/catalog/types src/protocol/legacy src/define src/catalog/registry src/protocol/respell src/protocol/json
  catalogs/basic/index src/session/session src/state/data-model catalogs/basic/elements/icon
  src/surface/markdown-lexer catalogs/basic/elements/text src/state/one-shot src/define catalogs/basic/elements/media
  catalogs/basic/elements/image src/transport/turns src/state/binding src/surface/markdown-styles
  catalogs/basic/elements/audio-player src/surface/policy src/transport/a2a-discovery src/state/uplink
  src/protocol/outgoing src/session/session catalogs/basic/elements/checked catalogs/basic/functions
  src/surface/page-services src/transport/mcp-client src/surface/markdown-view src/state/data-model
  catalogs/basic/elements/card src/protocol/pointer src/state/calls src/protocol/pointer src/transport/websocket
  src/surface/markdown-lexer src/state/calls src/state/data-model catalogs/basic/elements/modal src/hosts/mount
  src/surface/controls src/surface/styles src/transport/mcp src/surface/markdown-view src/transport/a2a
  src/hosts/mount src/protocol/documents src/surface/color-scheme catalogs/basic/catalog.generated src/protocol/json
  src/catalog/types src/transport/mcp src/transport/a2a-discovery catalogs/basic/elements/date-time-input
  src/surface/shared-session catalogs/basic/elements/glyph src/state/renderer-calls src/state/binding
  src/transport/a2a catalogs/basic/elements/primitive catalogs/basic/elements/primitive src/state/one-shot
  src/surface/instance src/state/watcher src/transport/http src/protocol/legacy catalogs/basic/elements/tabs
  catalogs/basic/functions catalogs/basic/elements/checked src/surface/theme src/surface/strings
  catalogs/basic/elements/glyph catalogs/basic/elements catalogs/basic/elements/glyph
  catalogs/basic/elements/primitive catalogs/basic/elements/divider catalogs/basic/elements/check-box
  src/protocol/limits src/state/rows catalogs/basic/elements/glyph src/transport/mcp src/transport/mcp-client
  src/state/edits catalogs/basic/elements/form-scope src/protocol/envelope src/surface/surface-element
  catalogs/basic/elements/reflect catalogs/basic/elements/modal src/surface/markdown-styles
  catalogs/basic/elements/column catalogs/basic/elements/video src/transport/websocket src/transport/backoff
  src/transport/a2a-discovery catalogs/basic/catalog.generated catalogs/basic/functions/format-date
  src/surface/list-window src/state/tree catalogs/basic/elements/button catalogs/basic/elements/image src/state/tree
  src/protocol/shape src/state/binding src/transport/http src/catalog/registry src/surface/instance src/state/binding
  src/transport/stream src/protocol/respell src/transport/websocket src/protocol/basic-dialects src/surface/dom
  catalogs/basic/elements/column src/protocol/outgoing src/state/renderer-calls src/surface/view src/state/node
  src/surface/markdown-styles src/catalog/check catalogs/basic/elements/reflect src/state/watcher src/state/events
  catalogs/basic/functions/format-string catalogs/basic/elements/date-time src/surface/strings src/surface/dom
  src/transport/index src/transport/a2a src/surface/shared-session src/transport/a2a-discovery
  src/catalog/wire.generated src/transport/rpc src/protocol/respell catalogs/basic/elements/row src/transport/http
  src/catalog/wire.generated src/surface/catalog-element src/catalog/check catalogs/basic/elements/check-box
  catalogs/basic/elements/input src/surface/list-window src/surface/page-services src/surface/list-window
  src/catalog/types src/transport/rpc src/surface/styles src/surface/color-scheme src/state/tree
  src/surface/markdown-view catalogs/basic/icons.generated src/state/surface src/surface/catalogs src/transport/index
  src/catalog/registry src/catalog/wire.generated src/transport/a2ui src/state/engine src/surface/instance
  catalogs/basic/elements/form-scope src/state/binding catalogs/basic/elements/list src/state/surface src/state/events
  src/surface/strings src/state/uplink src/catalog/registry catalogs/basic/elements/glyph
  catalogs/basic/elements/modal catalogs/basic/functions/format-date catalogs/basic/elements/check-box
  src/catalog/catalog-error catalogs/basic/functions/intl src/surface/strings src/protocol/basic-dialects
  src/hosts/mount src/state/node src/protocol/json src/state/rows src/surface/view src/surface/markdown-styles
  catalogs/basic/functions/regex src/transport/http src/transport/mcp src/surface/strings src/surface/dom
  src/transport/stream src/session/session catalogs/basic/functions/intl src/protocol/shape src/transport/http
  src/catalog/types src/transport/stream catalogs/basic/elements/reflect catalogs/basic/catalog.generated
  src/state/watcher src/state/watcher src/session/session src/transport/backoff src/transport/stream src/transport/a2a
  src/surface/media-gate catalogs/basic/functions/format-string src/surface/shared-session src/catalog/registry
  catalogs/basic/functions/regex src/surface/view src/protocol/json src/surface/surface-element src/surface/view
  catalogs/basic/elements/choice-picker src/protocol/shape src/surface/markdown-lexer src/state/uplink
  src/protocol/bindings src/catalog/registry catalogs/basic/elements/layout-styles src/surface/services
  src/transport/a2a catalogs/basic/elements/video src/transport/index catalogs/basic/elements/column
  src/transport/a2a-discovery src/state/data-model catalogs/basic/elements/layout-styles
  catalogs/basic/catalog.generated catalogs/basic/elements/check-box catalogs/basic/elements/row src/surface/strings
  src/surface/dom src/api catalogs/basic/elements/icon src/state/evaluation catalogs/basic/elements/row
  catalogs/basic/elements/image src/transport/mcp src/state/watcher catalogs/basic/elements/tabs src/hosts/mount
  src/surface/stage src/surface/theme catalogs/basic/icons.generated catalogs/basic/elements/list src/transport/stream
  src/catalog/wire.generated src/state/edits catalogs/basic/elements/divider catalogs/basic/elements/divider
  src/state/calls catalogs/basic/functions/format-string catalogs/basic/functions/validators src/transport/http
  src/protocol/json src/state/actions src/state/node catalogs/basic/functions/regex catalogs/basic/elements/text
  src/state/engine src/protocol/limits src/surface/events src/state/coerce src/protocol/legacy
  catalogs/basic/elements/choice-picker src/protocol/basic-dialects catalogs/basic/elements/column src/surface/styles
  catalogs/basic/elements/list catalogs/basic/functions/format-string src/surface/markdown src/catalog/catalog-error
  catalogs/basic/elements/primitive src/transport/turns src/protocol/versions catalogs/basic/index
  catalogs/basic/functions/format-string src/transport/a2ui src/state/engine src/surface/policy src/surface/controls
  src/state/edits src/protocol/pointer src/protocol/bindings catalogs/basic/elements/checked src/surface/list-window
  catalogs/basic/elements/list catalogs/basic/elements/image src/transport/stream src/transport/a2a
  src/surface/color-scheme src/surface/page-services src/protocol/problem src/protocol/bindings src/api
  catalogs/basic/elements/icon src/transport/ag-ui src/state/evaluation src/surface/markdown-view
  catalogs/basic/elements/glyph src/state/data-model src/transport/http catalogs/basic/elements/input
  src/surface/styles src/protocol/limits catalogs/basic/elements/check-box catalogs/basic/elements/divider
  src/protocol/envelope src/surface/list-window src/surface/surface-element src/transport/http
  src/protocol/basic-dialects src/state/tree src/surface/page-services catalogs/basic/elements/date-time
  src/catalog/wire.generated src/surface/strings catalogs/basic/elements/layout-styles src/surface/markdown-lexer
  src/transport/a2a-discovery catalogs/basic/elements/list catalogs/basic/elements/primitive src/surface/policy
  src/transport/index catalogs/basic/elements/icon src/state/events src/protocol/pointer
  catalogs/basic/elements/form-scope src/state/surface src/state/edits src/surface/markdown-styles
  src/transport/backoff catalogs/basic/functions/numbers src/transport/fault src/surface/markdown-view
  src/protocol/limits src/state/node src/protocol/shape src/state/coerce src/surface/shared-session
  src/protocol/versions src/state/edits catalogs/basic/elements/card src/transport/stream src/surface/media-gate
  catalogs/basic/elements/date-time src/surface/surface-element src/surface/controls catalogs/basic/elements/reflect
  src/surface/policy src/catalog/wire.generated src/protocol/outgoing catalogs/basic/elements/text
  src/protocol/documents src/state/actions src/transport/http src/state/watcher src/protocol/pointer
  src/session/session src/surface/stage src/state/one-shot catalogs/basic/elements/reflect src/transport/turns
  catalogs/basic/functions/validators src/transport/ag-ui src/protocol/pointer catalogs/basic/elements/row
  src/transport/rpc catalogs/basic/elements/reflect src/state/watcher src/surface/color-scheme
  catalogs/basic/elements/form-scope src/transport/turns catalogs/basic/elements src/surface/surface-element
  catalogs/basic/functions/regex src/protocol/bindings catalogs/basic/elements/media src/state/rows src/protocol/json
  src/catalog/wire.generated src/surface/markdown-lexer src/protocol/basic-dialects src/transport/a2ui
  catalogs/basic/functions/regex src/state/evaluation src/surface/catalogs src/protocol/legacy
  src/surface/markdown-lexer catalogs/basic/elements/layout-styles catalogs/basic/elements/column src/session/session
  src/protocol/versions catalogs/basic/elements/button catalogs/basic/elements/text-field src/state/composition
  src/protocol/documents src/transport/a2a src/protocol/problem src/protocol/outgoing catalogs/basic/elements/checked
  src/surface/color-scheme src/transport/fault src/surface/strings src/hosts/mount src/protocol/shape
  catalogs/basic/icons.generated src/protocol/problem src/state/edits src/protocol/problem
  catalogs/basic/elements/form-scope src/protocol/bindings catalogs/basic/elements/layout-styles src/api
  src/surface/styles src/surface/policy src/surface/styles src/protocol/documents catalogs/basic/elements/video
  catalogs/basic/elements/tabs catalogs/basic/elements/modal src/session/session src/state/surface
  catalogs/basic/elements/media src/catalog/catalog-error catalogs/basic/elements/modal
  catalogs/basic/catalog.generated catalogs/basic/elements/checked catalogs/basic/functions/intl
  catalogs/basic/elements/choice-picker catalogs/basic/elements/slider src/state/one-shot catalogs/basic/index
  src/catalog/wire.generated catalogs/basic/elements/modal catalogs/basic/elements/list catalogs/basic/elements/icon
  catalogs/basic/elements/slider src/protocol/versions src/state/calls src/protocol/legacy src/surface/dom
  src/transport/rpc src/state/coerce src/state/node src/surface/styles src/state/composition src/state/watcher
  src/surface/strings catalogs/basic/elements/divider catalogs/basic/functions/format-string
  catalogs/basic/elements/text src/surface/catalogs catalogs/basic/elements/button src/state/evaluation
  src/protocol/limits catalogs/basic/elements/row src/state/composition src/surface/page-services
  catalogs/basic/elements/icon src/surface/shared-session src/surface/events src/protocol/versions
  catalogs/basic/elements/divider src/state/uplink src/catalog/catalog-error src/surface/markdown-view
  catalogs/basic/functions/regex src/surface/policy src/transport/a2a-discovery catalogs/basic/functions/numbers
  catalogs/basic/elements/video src/protocol/legacy src/protocol/json src/surface/surface-element
  catalogs/basic/elements/slider src/transport/ag-ui src/api src/state/calls src/state/uplink src/catalog/registry
  src/state/binding src/define src/protocol/outgoing src/protocol/json catalogs/basic/elements/checked
  catalogs/basic/functions/format-string src/surface/catalogs catalogs/basic/catalog.generated
  src/surface/color-scheme src/catalog/registry catalogs/basic/elements/primitive src/protocol/envelope
  catalogs/basic/elements/form-scope src/surface/page-services src/protocol/problem src/surface/markdown-lexer
  src/transport/stream src/protocol/problem src/transport/a2ui src/state/engine src/catalog/wire.generated
  catalogs/basic/elements/audio-player src/surface/catalogs src/transport/fault src/surface/shared-session
  src/state/edits src/surface/markdown-view src/transport/http src/state/node catalogs/basic/elements/checked
  src/surface/events catalogs/basic/functions/regex src/protocol/respell src/protocol/documents src/protocol/legacy
  src/catalog/types src/catalog/types src/session/session src/state/events src/surface/dom src/state/rows
  src/surface/markdown-view src/surface/view src/state/data-model src/protocol/basic-dialects
  catalogs/basic/elements/image src/transport/http src/transport/a2a catalogs/basic/elements/column
  catalogs/basic/elements/button src/protocol/outgoing src/surface/theme catalogs/basic/elements/check-box
  src/state/surface catalogs/basic/elements/divider src/surface/markdown-styles src/surface/markdown-chunks src/api
  src/transport/rpc catalogs/basic/functions/intl src/protocol/shape src/surface/page-services
  catalogs/basic/elements/tabs src/state/evaluation catalogs/basic/elements/choice-picker src/state/node
  catalogs/basic/elements/text-field src/surface/markdown src/catalog/types src/transport/rpc
  catalogs/basic/functions/format-string src/state/renderer-calls src/surface/markdown-chunks src/state/coerce src/api
  src/surface/view catalogs/basic/elements/image src/state/coerce src/state/tree src/protocol/outgoing src/hosts/mount
  src/state/rows catalogs/basic/functions/format-string src/transport/ag-ui src/transport/a2a
  catalogs/basic/functions/intl src/protocol/problem src/catalog/check src/protocol/outgoing src/state/watcher
  src/surface/page-services catalogs/basic/elements/row catalogs/basic/elements/text-field src/surface/dom
  catalogs/basic/elements/date-time-input src/state/composition catalogs/basic/elements/date-time-input
  src/transport/turns src/protocol/legacy src/surface/strings src/hosts/mount src/surface/theme
  catalogs/basic/elements/date-time catalogs/basic/functions/format-date src/transport/websocket src/define
  src/surface/media-gate src/transport/rpc src/surface/markdown-chunks catalogs/basic/elements/image
  src/state/one-shot catalogs/basic/elements/list src/surface/stage src/protocol/bindings src/protocol/pointer
  src/surface/strings catalogs/basic/elements/layout-styles catalogs/basic/elements/list catalogs/basic/elements/card
  src/hosts/mount src/transport/backoff catalogs/basic/elements/glyph src/catalog/wire.generated
  catalogs/basic/elements/layout-styles src/transport/fault src/state/evaluation src/define src/protocol/problem
  src/protocol/problem src/surface/styles src/state/evaluation src/protocol/limits src/catalog/types
  catalogs/basic/elements/date-time-input src/state/data-model src/surface/policy src/state/one-shot
  src/surface/services src/transport/rpc catalogs/basic/elements/modal catalogs/basic/functions/format-string
  src/transport/http catalogs/basic/elements/audio-player src/surface/catalogs src/transport/a2a
  catalogs/basic/catalog.generated src/surface/media-gate src/surface/catalogs src/transport/index src/state/edits
  src/transport/turns src/state/surface src/surface/list-window src/transport/backoff src/transport/turns
  catalogs/basic/functions/numbers src/hosts/mount catalogs/basic/functions/intl src/surface/markdown-lexer
  catalogs/basic/catalog.generated src/surface/catalogs src/surface/theme src/transport/backoff
  src/catalog/wire.generated src/state/coerce src/state/coerce src/surface/strings src/surface/media-gate
  src/state/tree catalogs/basic/elements/divider src/state/one-shot src/surface/shared-session src/state/binding
  src/state/data-model src/state/actions catalogs/basic/elements/tabs src/catalog/registry src/surface/theme
  src/surface/color-scheme catalogs/basic/elements catalogs/basic/elements/audio-player catalogs/basic/elements/column
  src/transport/rpc src/surface/dom catalogs/basic/elements/input src/state/engine src/transport/a2a
  src/surface/surface-element catalogs/basic/elements/slider catalogs/basic/functions/intl src/protocol/envelope
  catalogs/basic/elements/image catalogs/basic/functions/validators src/surface/styles src/state/watcher
  src/protocol/bindings src/transport/mcp src/surface/styles src/protocol/basic-dialects catalogs/basic/functions/intl
  src/protocol/shape src/state/binding src/catalog/check catalogs/basic/elements/primitive src/protocol/problem
  src/state/uplink catalogs/basic/elements/date-time-input src/state/calls src/state/rows src/transport/a2ui
  src/surface/surface-element catalogs/basic/elements/form-scope src/transport/a2ui catalogs/basic/elements/image
  src/protocol/outgoing src/transport/index src/session/session src/surface/events catalogs/basic/elements/divider
  src/state/surface src/surface/surface-element catalogs/basic/elements/column catalogs/basic/elements/date-time-input
  catalogs/basic/elements/list src/protocol/bindings src/state/evaluation src/surface/events
  src/protocol/basic-dialects catalogs/basic/functions/format-string src/transport/fault src/surface/markdown-chunks
  src/state/one-shot catalogs/basic/functions/validators src/state/events src/state/rows src/surface/markdown
  src/protocol/documents src/state/coerce src/state/node src/transport/ag-ui catalogs/basic/elements/card
  catalogs/basic/elements/layout-styles catalogs/basic/elements/text catalogs/basic/elements/form-scope
  src/state/watcher src/surface/shared-session src/session/session catalogs/basic/elements/primitive src/state/engine
  src/transport/index catalogs/basic/functions/format-string src/state/uplink src/surface/color-scheme
  catalogs/basic/elements/card src/transport/mcp catalogs/basic/functions/numbers src/transport/mcp
  catalogs/basic/icons.generated src/state/watcher src/protocol/bindings src/surface/view
  catalogs/basic/elements/divider src/transport/fault src/protocol/outgoing catalogs/basic/elements/input
  catalogs/basic/elements/slider src/surface/view src/catalog/catalog-error src/state/data-model src/state/rows
  src/state/uplink src/transport/fault catalogs/basic/elements/column catalogs/basic/elements/tabs src/api
  src/state/uplink src/state/node src/catalog/wire.generated src/protocol/pointer src/protocol/versions
  src/protocol/shape src/protocol/legacy src/protocol/legacy src/state/evaluation src/state/node src/catalog/registry
  catalogs/basic/elements/image src/state/binding catalogs/basic/elements/reflect src/state/node src/state/node
  src/surface/dom src/surface/list-window src/state/rows src/transport/mcp-client src/surface/markdown-lexer
  src/surface/shared-session src/surface/color-scheme src/state/actions catalogs/basic/elements/glyph
  catalogs/basic/elements/glyph src/protocol/documents src/transport/backoff src/surface/list-window src/api
  src/state/composition src/define src/surface/catalogs src/protocol/pointer src/protocol/basic-dialects
  src/surface/styles src/state/tree catalogs/basic/functions/format-date src/state/uplink src/state/evaluation
  catalogs/basic/functions/validators src/surface/markdown-chunks src/state/actions src/state/events
  catalogs/basic/elements/text src/transport/http catalogs/basic/elements/slider src/surface/theme src/state/node
  src/surface/markdown-view src/catalog/catalog-error src/transport/websocket src/transport/fault src/state/actions
  src/state/renderer-calls src/state/node catalogs/basic/functions/format-string src/transport/a2a
  src/state/evaluation src/catalog/registry src/protocol/respell src/state/watcher src/surface/markdown-view
  src/surface/view catalogs/basic/functions/regex src/transport/rpc src/state/coerce src/protocol/outgoing src/api
  catalogs/basic/elements/date-time-input src/hosts/mount src/surface/controls src/surface/view
  catalogs/basic/functions/format-date src/protocol/json src/state/one-shot src/surface/dom
  catalogs/basic/elements/video src/surface/shared-session src/protocol/outgoing src/protocol/documents
  src/state/renderer-calls catalogs/basic/elements/form-scope src/transport/backoff catalogs/basic/catalog.generated
  src/protocol/shape catalogs/basic/elements/glyph catalogs/basic/elements/reflect catalogs/basic/elements/image
  src/catalog/wire.generated catalogs/basic/elements/check-box src/surface/policy src/surface/catalog-element
  src/state/coerce src/state/renderer-calls src/hosts/mount src/transport/a2ui src/surface/catalogs
  src/protocol/legacy catalogs/basic/functions/numbers catalogs/basic/elements/glyph catalogs/basic/elements/icon
  catalogs/basic/elements/divider src/surface/surface-element catalogs/basic/elements/layout-styles
  catalogs/basic/index src/state/node src/transport/backoff catalogs/basic/elements/glyph src/surface/markdown-lexer
  src/protocol/shape src/define src/state/tree src/transport/a2a-discovery catalogs/basic/functions/validators
  catalogs/basic/functions/format-string catalogs/basic/elements/checked catalogs/basic/functions/format-string
  src/transport/turns src/state/rows src/transport/a2a src/surface/markdown-view src/surface/events
  catalogs/basic/elements/layout-styles src/hosts/mount src/surface/color-scheme catalogs/basic/elements/layout-styles
  catalogs/basic/elements/check-box src/transport/index src/protocol/pointer src/protocol/pointer src/surface/theme
  src/transport/http src/transport/index src/protocol/versions catalogs/basic/functions/format-string
  src/state/one-shot catalogs/basic/elements/layout-styles src/transport/fault src/surface/theme src/surface/instance
  src/state/surface src/catalog/wire.generated catalogs/basic/elements/divider catalogs/basic/elements/date-time-input
  src/state/coerce catalogs/basic/functions/numbers catalogs/basic/elements/input src/transport/turns
  src/surface/policy src/state/actions src/protocol/respell src/surface/styles src/state/edits src/api
  catalogs/basic/elements/tabs src/surface/shared-session catalogs/basic/elements/image src/protocol/documents
  src/protocol/outgoing catalogs/basic/elements/form-scope src/state/actions src/surface/color-scheme
  src/transport/http src/state/rows src/state/evaluation catalogs/basic/elements/layout-styles src/state/surface
  src/surface/list-window src/protocol/basic-dialects src/surface/markdown-view src/catalog/wire.generated
  src/protocol/limits catalogs/basic/elements/checked src/surface/events src/protocol/bindings
  catalogs/basic/elements/row src/surface/catalog-element src/protocol/envelope src/transport/fault
  catalogs/basic/elements/column catalogs/basic/elements/icon catalogs/basic/elements/reflect src/transport/a2ui
  catalogs/basic/elements/date-time src/hosts/mount src/hosts/mount catalogs/basic/icons.generated src/catalog/types
  src/surface/catalog-element catalogs/basic/elements/glyph src/surface/shared-session
  catalogs/basic/elements/form-scope src/surface/stage src/state/evaluation src/protocol/legacy
  catalogs/basic/elements/checked catalogs/basic/elements/list src/transport/a2ui catalogs/basic/elements/text
  catalogs/basic/elements/tabs src/transport/websocket catalogs/basic/elements/media src/state/evaluation
  src/state/composition catalogs/basic/elements/date-time src/state/node catalogs/basic/functions
  src/surface/markdown-styles catalogs/basic/elements/checked src/protocol/documents catalogs/basic/elements/check-box
  src/protocol/pointer src/protocol/legacy src/surface/events catalogs/basic/elements/text-field src/state/calls
  src/surface/view src/protocol/problem catalogs/basic/elements/tabs catalogs/basic/elements/row
  catalogs/basic/elements src/state/coerce catalogs/basic/elements/image src/protocol/bindings
  catalogs/basic/elements/icon src/protocol/pointer catalogs/basic/elements/row src/protocol/envelope
  src/catalog/catalog-error src/protocol/respell src/state/tree catalogs/basic/elements/modal
  catalogs/basic/elements/image catalogs/basic/functions/regex src/transport/fault src/catalog/wire.generated
  src/protocol/basic-dialects src/protocol/basic-dialects catalogs/basic/elements/choice-picker src/protocol/versions
  src/surface/controls catalogs/basic/elements/image src/surface/surface-element
  catalogs/basic/elements/date-time-input src/catalog/catalog-error src/protocol/bindings src/surface/events
  src/surface/services src/surface/color-scheme src/catalog/wire.generated src/state/rows
  catalogs/basic/elements/primitive catalogs/basic/catalog.generated catalogs/basic/elements/choice-picker
  catalogs/basic/elements/card catalogs/basic/catalog.generated src/transport/rpc src/transport/fault
  catalogs/basic/icons.generated src/surface/styles src/catalog/types src/surface/stage
  catalogs/basic/elements/checked
`;

/** A Rollup plugin for the main script. */
export const moduleOrder = () => ({
  name: 'module-order',
  transform(code, id) {
    const imports = FIRST.match(/\S+/g).map((name) => `import ${JSON.stringify(resolve(`${name}.ts`))};`);
    return this.getModuleInfo(id).isEntry ? imports.join('') + code : null;
  },
});
