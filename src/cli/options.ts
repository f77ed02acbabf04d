import type { GenerateOptions } from '../scene/generate/index.ts';
// The options of each group of commands, as the command line parser hands them over.

export interface SceneOptions {
  plugin?: string[];
  params?: string[];
  set?: string[];
  json?: boolean;
}

export interface OpenOptions extends SceneOptions {
  seed: number;
  tick?: number;
  agent?: string;
  port?: number;
  browser: boolean;
}

export interface RunOptions extends SceneOptions {
  seed?: number;
  trace?: string;
  traceEvery: number;
  force?: boolean;
}

export interface WhyOptions extends SceneOptions {
  seed?: number;
  tick: number;
  agent: string;
  schedule?: string;
}

export interface LabOptions extends SceneOptions {
  seed: number;
  runs?: number;
  workers: number;
  queue?: string | false;
}

export interface AskOptions extends LabOptions {
  by?: string[];
  limit?: number;
  eventsOut?: string;
  team?: string;
  role?: string;
  causes?: boolean;
  allRules?: boolean;
  report?: string;
  force?: boolean;
}

export interface StudyOptions extends LabOptions {
  metric?: string[];
  never?: string[];
  eventsOut?: string;
  where?: string;
  profile?: boolean;
  out?: string;
  agentsOut?: string;
  report?: string;
  force?: boolean;
  resume?: boolean;
  expect?: string[];
  precision?: number;
  with?: string[];
  vary?: string[];
  sample?: number;
  target?: string[];
  maximize?: string;
  budget?: number;
  maxRuns?: number;
  validationRuns?: number;
  saveParams?: string;
  brains?: string[];
  teams?: string[];
}

export interface ParamsOptions extends SceneOptions {
  search?: string;
}

export interface GraphOptions extends SceneOptions {
  scene?: string;
}

export interface NewOptions extends Omit<GenerateOptions, 'kind'> {
  generate?: boolean;
  seed?: number;
  kind?: string;
  force?: boolean;
}

export interface WorkerOptions {
  queue?: string;
  workers: number;
  plugin?: string[];
}
