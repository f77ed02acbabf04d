/**
 * The manual, written as plainly as possible: names and sets, and every rule checked in every think.
 * It covers machines whose actions and tasks leave conditions alone.
 */
export function createReference(definition, context) {
  const { states, schedules, actions } = definition;
  const lineageOf = (name) => (name ? [...lineageOf(states[name].parent), name] : []);
  const childOf = (name) => states[name].initial ?? Object.keys(states).find((other) => states[other].parent === name);
  const holds = (rule, set) => rule.when.every((name) => set.has(name)) && !rule.unless.some((name) => set.has(name));
  const rules = () => [...definition.rules, ...active.flatMap((name) => states[name].rules)];
  const previousState = () => (active.at(-1) === origin ? previous : origin) ?? definition.initial;
  const resolve = (name) => (name === 'previous' ? previousState() : name);
  const rests = new Map();
  let active = [];
  let now = new Set();
  let clock = 0;
  let changes = 0;
  let origin = null;
  let previous = null;
  let job = null;

  function stopTask() {
    if (job?.started) schedules[job.name].tasks[job.step].stop(context);
    if (job) job.started = false;
  }

  function mayChange() {
    if (changes++ === 10) context.log.push('cycle');
    return changes <= 10;
  }

  function goTo(target) {
    stopTask();
    job = null;
    const ancestors = lineageOf(target).slice(0, -1);
    while (active.length && !ancestors.includes(active.at(-1))) {
      actions[states[active.at(-1)].exit](context);
      active = active.slice(0, -1);
    }
    const below = () => lineageOf(target)[active.length] ?? childOf(active.at(-1));
    for (let next = below(); next; next = below()) {
      active = [...active, next];
      const redirect = actions[states[next].enter](context);
      if (redirect && mayChange()) return goTo(resolve(redirect));
    }
  }

  function followGoRules(before) {
    const rule = rules().find(
      (rule) =>
        rule.go && holds(rule, now) && (!active.includes(resolve(rule.go)) || (rule.reenter && !holds(rule, before))),
    );
    if (!rule || !mayChange()) return;
    const seen = new Set(now);
    consume(rule);
    goTo(resolve(rule.go));
    followGoRules(seen);
  }

  function consume(rule) {
    for (const name of rule.when) if (definition.events.includes(name)) now.delete(name);
  }

  const offers = () => rules().filter((rule) => rule.run && holds(rule, now) && !(rests.get(rule.run)?.until > clock));
  const urgentOffer = () => offers().find((rule) => rule.urgent && rules().indexOf(rule) < rules().indexOf(job.rule));

  function begin(rule, name = rule?.run) {
    stopTask();
    job = rule ? { rule, name, step: 0, started: false, since: clock } : null;
  }

  function fail(reason) {
    const recovery = schedules[job.name].onFail[reason];
    const rest = rests.get(recovery);
    const least = job.since === clock ? 5 : 0;
    if (!recovery || (rest?.failed && rest.until > clock)) {
      rests.set(job.name, { until: clock + Math.max(least, schedules[job.name].retryAfter), failed: true });
      return begin(offers()[0]);
    }
    if (least) rests.set(job.name, { until: clock + least, failed: true });
    const urgent = urgentOffer();
    begin(urgent ?? job.rule, urgent && urgent.run !== job.name ? urgent.run : recovery);
  }

  function runTasks() {
    for (let steps = 0; job && steps < 10; steps++) {
      const { tasks, cooldown } = schedules[job.name];
      if (!job.started) tasks[job.step].start(context);
      job.started = true;
      const status = tasks[job.step].run(context);
      if (status === 'running') return;
      stopTask();
      if (status !== 'done') fail(status);
      else if (++job.step === tasks.length) {
        rests.set(job.name, { until: clock + cooldown });
        if (job.since === clock && definition.events.some((name) => job.rule.when.includes(name) && now.has(name))) {
          const seen = new Set(now);
          consume(job.rule);
          followGoRules(seen);
        }
        begin(offers()[0]);
      }
    }
  }

  return function think(conditions) {
    const raised = definition.events.filter((name) => conditions.includes(name));
    const before = new Set([...now].filter((name) => !raised.includes(name)));
    now = new Set(conditions);
    clock++;
    changes = 0;
    if (!active.length) goTo(definition.initial);
    origin = active.at(-1);
    const interrupted = schedules[job?.name]?.interrupts.some((text) =>
      text[0] === '!' ? before.has(text.slice(1)) && !now.has(text.slice(1)) : now.has(text) && !before.has(text),
    );
    followGoRules(before);
    if (!job || interrupted) begin(offers()[0]);
    else if (urgentOffer() && urgentOffer().run !== job.name) begin(urgentOffer());
    runTasks();
    if (active.at(-1) !== origin) previous = origin;
    return { path: active.filter((name) => !states[name].hidden), schedule: job?.name ?? null };
  };
}
