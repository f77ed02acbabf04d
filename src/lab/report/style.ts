import { html } from './markup.ts';

/** Scoped, because the sandbox shows the same charts inside its own page. */
export const REPORT_STYLE = html`
.lab-report {
  --ink: #e8edf5; --soft: #a3b0c2; --card: #1c2434; --rule: #303b50; --well: #131925;
  color: var(--ink); font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere; container-type: inline-size;
  .team0 { --tone: #ff8a2b } .team1 { --tone: #3f9bff } .team2 { --tone: #c678f0 } .team3 { --tone: #3ecf9a }
  .nobody { --tone: #7b879b }
  .IDLE { --tone: #9aa7b8 } .ALERT { --tone: #ffd04d } .COMBAT { --tone: #ff6b5e } .GUARD { --tone: #5ec8f2 }
  .STANDBY { --tone: #8f9cff } .INTERACTING { --tone: #58d68d } .SCRIPT { --tone: #d99bf0 }
  .KNOCK { --tone: #b9793f } .DEAD { --tone: #788091 }
  * { box-sizing: border-box }
  h2 { margin: 1.7em 0 .6em; font-size: 1.3em; text-transform: none; letter-spacing: 0; color: inherit }
  h3, summary { margin: 0 0 .8em; font-size: 1em; font-weight: 600; text-transform: none; letter-spacing: 0; color: inherit }
  summary { margin: 0; cursor: pointer }
  small, .note, .legend, figcaption, th { color: var(--soft); font-size: 12px; font-weight: 400 }
  .note, .legend { margin: .7em 0 0 }
  code { font: 12px/1.5 ui-monospace, monospace; background: var(--well); padding: .15em .45em; border-radius: 4px; user-select: all }
  .findings { margin: 1em 0; padding: .1em 1em; border-left: 3px solid #ff8a2b; font-size: 1.12em; p { margin: .3em 0 } }
  .cards { display: grid; gap: 12px; grid-template-columns: minmax(0, 1fr) }
  @container (min-width: 760px) { .cards { grid-template-columns: repeat(2, minmax(0, 1fr)) } }
  .card { padding: 14px 16px; background: var(--card); border: 1px solid var(--rule); border-radius: 10px; break-inside: avoid }
  .wide { grid-column: 1 / -1 }
  .ranked { margin: 0; padding-left: 1.6em; li + li { margin-top: .9em } .note { margin: .15em 0 0 } }
  .watch { display: flex; flex-wrap: wrap; gap: .3em .6em; margin: .3em 0 0 }
  .pattern { margin-bottom: 1.2em; p { margin: 0 0 .3em } .bar { margin-bottom: 4px; gap: 1px 1em } .track { height: 12px } }
  .legend { display: flex; flex-wrap: wrap; gap: .2em 1.1em }
  .key::before { content: ''; display: inline-block; width: .7em; height: .7em; margin-right: .45em; border-radius: 2px; background: var(--tone) }
  .bar { display: grid; grid-template-columns: 1fr auto; gap: 4px 1em; align-items: baseline; margin-bottom: 12px; b { font-size: 1.15em } }
  .track { grid-column: 1 / -1; position: relative; height: 16px; background: var(--well); border-radius: 4px; i { position: absolute } }
  .fill { top: 0; bottom: 0; background: var(--tone); border-radius: 4px }
  .base .fill { opacity: .5 }
  .zero { top: -3px; bottom: -3px; border-left: 1px solid var(--soft) }
  .whisker { top: 3px; bottom: 3px; border-inline: 2px solid var(--ink); background: linear-gradient(var(--ink) 0 0) center / 100% 2px no-repeat }
  .stack { display: grid; grid-template-columns: 9.5em 1fr; gap: .6em; align-items: center; margin-bottom: 5px; font-size: 13px }
  .stack div { display: flex; height: 19px; border-radius: 4px; overflow: hidden }
  .stack i { background: var(--tone); color: #0b0f17; font: 12px/19px system-ui, sans-serif; text-align: center }
  .scroll { overflow: auto; max-height: 42em }
  table { width: 100%; border-collapse: collapse; font-size: 13px; overflow-wrap: normal }
  th, td { padding: .4em .6em; border-bottom: 1px solid var(--rule); text-align: right; white-space: nowrap }
  :is(th, td):first-child { padding-left: 0; text-align: left }
  tbody tr:last-child td { border: 0 }
  .matrix :is(th, td):not(:first-child) { padding: 2px; text-align: center }
  .score { display: grid; padding: .35em .4em; border-radius: 4px; background: color-mix(in srgb, var(--tone) var(--lead), transparent); small { color: inherit; white-space: normal } }
  .runs :is(th, td) { text-align: left; white-space: normal }
  .runs code { display: inline-block; overflow-wrap: anywhere }
  svg { display: block; width: 100%; height: auto; overflow: visible }
  svg text { fill: var(--soft) }
  svg:not(.plan) text { font-size: 12px }
  @container (max-width: 440px) { svg:not(.plan) text { font-size: 16px } svg:not(.plan) text.cell { font-size: 13px } }
  svg :is(circle, rect), .band { fill: var(--tone) }
  svg text.cell { fill: #10151f; text-anchor: middle; pointer-events: none }
  .grid { stroke: var(--rule) }
  .guide { stroke: var(--soft); stroke-dasharray: 4 4 }
  .band { opacity: .18 }
  .line { fill: none; stroke: var(--tone); stroke-width: 2; stroke-linejoin: round }
  .plans { display: grid; gap: 12px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)) }
  figure { margin: 0; text-align: center }
  .plan { max-height: 540px }
  .plan .ground { fill: var(--well) } .plan .low { fill: var(--rule) } .plan .solid { fill: var(--soft); opacity: .75 }
  .plan .outline { fill: none; stroke: var(--soft); stroke-width: 1.5; vector-effect: non-scaling-stroke }
  .plan text { fill: var(--ink); stroke: var(--well); paint-order: stroke; text-anchor: middle }
}`;

export const PAGE_STYLE = html`
body { margin: 0; background: #141a26; color-scheme: dark; print-color-adjust: exact }
main { max-width: 1040px; margin: auto; padding: 32px 20px }
header p { margin: 0; color: var(--soft); font-size: 12px; letter-spacing: .14em; text-transform: uppercase }
h1 { margin: 0 0 .2em; font-size: 2.2em; line-height: 1.2 }
footer { margin-top: 2em; color: var(--soft); font-size: 12px }
@media (prefers-color-scheme: light), print {
  body { background: #f5f6f9; color-scheme: light }
  .lab-report { --ink: #182030; --soft: #566277; --card: #fff; --rule: #d7dce5; --well: #eef1f5 }
}`;
