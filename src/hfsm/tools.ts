export { checkMachine, type Finding } from './check.ts';
export { type Graph, type GraphEdge, type GraphState, toGraph, toMermaid } from './diagram.ts';
export { type Obstacle, type RuleReport, type WhyNot, whyNot } from './explain.ts';
