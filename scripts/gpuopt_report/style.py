"""The page's style sheet."""

STYLE = """
:root { color-scheme: light dark; --page: #fff; --text: #1f2328; --dim: #59636e; --rule: #d1d9e0;
  --panel: #f6f8fa; --blue: #0969da; --green: #1a7f37; --amber: #9a6700; --red: #cf222e;
  --purple: #8250df; --cause: #fff8c5; --mono: ui-monospace, "DejaVu Sans Mono", monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1117; --text: #e6edf3; --dim: #9ba5b0; --rule: #3d444d; --panel: #161b22;
    --blue: #58a6ff; --green: #3fb950; --amber: #d29922; --red: #ff7b72; --purple: #bc8cff;
    --cause: #352b10; }
}
body { max-width: 66rem; margin: 0 auto; padding: 1rem 1.25rem 4rem; background: var(--page);
  color: var(--text); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h2 { margin: 2.5rem 0 .4rem; padding-top: 1rem; border-top: 1px solid var(--rule); }
h3 { margin: 1.25rem 0 .4rem; font-size: 1rem; }
p { margin: .5rem 0; }
a { color: var(--blue); }
code, .footprint td, .line, .file { font: 13px/1.5 var(--mono); }
.aside { color: var(--dim); }
.regression { color: var(--red); font-weight: 600; }
.scroll { overflow-x: auto; }

table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; border-bottom: 1px solid var(--rule); text-align: left;
  vertical-align: top; }
th { color: var(--dim); font-size: 13px; white-space: nowrap; }
.figures td:first-child { min-width: 11rem; }
.figures tr > :not(:first-child) { text-align: right; white-space: nowrap; }
.footprint td:first-child { white-space: nowrap; }

.listing { margin: 1rem 0; padding-bottom: .4rem; border: 1px solid var(--rule);
  border-radius: 6px; }
.file { margin-bottom: .4rem; padding: .3rem .7rem; border-bottom: 1px solid var(--rule);
  color: var(--dim); }
.line { display: flex; }
.line span { flex: 0 0 3rem; padding-right: 1rem; color: var(--dim); text-align: right;
  user-select: none; }
.line code { white-space: pre-wrap; tab-size: 4; }
.cause { background: var(--cause); }
.remark, details, .plots { margin: .25rem .7rem .25rem 4rem; font-size: 13px; }
.remark { padding: .2rem .6rem; border-left: 3px solid var(--kind); background: var(--panel); }
.remark > b { color: var(--kind); }
.applied { --kind: var(--green); }
.refused { --kind: var(--amber); }
.note { --kind: var(--dim); }
.hint b { color: var(--blue); }
details .remark { margin: .25rem 0; }
summary { color: var(--dim); cursor: pointer; }

.plots { display: flex; flex-wrap: wrap; gap: 0 1.5rem; padding: .4rem; background: var(--panel); }
.plots svg { max-width: 100%; height: auto; }
svg text { fill: var(--dim); font-size: 11px; }
svg .title { fill: var(--text); font-weight: 600; }
.grid { stroke: var(--rule); }
.chosen { stroke: var(--green); stroke-width: 1.5; stroke-dasharray: 4 3; }
.time { fill: var(--blue); stroke: var(--blue); }
.occupancy { fill: var(--purple); stroke: var(--purple); }
svg polyline[class] { fill: none; stroke-width: 2; }
.edge { fill: none; stroke: var(--dim); stroke-width: 1.5; }
.head { fill: var(--dim); }
.node rect { fill: var(--panel); stroke: var(--dim); }
.node text { fill: var(--text); font: 12px var(--mono); }
.free rect { stroke: var(--green); stroke-width: 3; }
"""
