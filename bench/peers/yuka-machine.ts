import { State, StateMachine } from 'yuka';
import {
  codeOf,
  DOWN,
  HAS_ROUTE,
  HEARD_NOISE,
  record,
  SEE_ENEMY,
  type StateName,
  SUSPICIOUS,
  UNDER_FIRE,
} from '../guard-machine.ts';

// Yuka has no nesting, so a parent state updates a machine of its own. States hold no data and are shared by all agents.

class Traced extends State {
  code: number;

  constructor(name: StateName) {
    super();
    this.code = codeOf(name);
  }

  enter(guard: YukaGuard): void {
    guard.changed = true;
    record(guard.traces, guard.id, this.code);
  }

  exit(guard: YukaGuard): void {
    record(guard.traces, guard.id, -this.code);
  }
}

function close(machine: StateMachine): void {
  machine.currentState.exit(machine.owner);
  machine.currentState = null;
}

class Up extends Traced {
  enter(guard: YukaGuard): void {
    super.enter(guard);
    guard.middle.changeTo('IDLE');
  }

  execute(guard: YukaGuard): void {
    if (guard.conditions & DOWN) guard.outer.changeTo('KNOCK');
    else guard.middle.update();
  }

  exit(guard: YukaGuard): void {
    close(guard.middle);
    super.exit(guard);
  }
}

class Knock extends Traced {
  execute(guard: YukaGuard): void {
    if (!(guard.conditions & DOWN)) guard.outer.changeTo('UP');
  }
}

class Parent extends Traced {
  initial: StateName;

  constructor(name: StateName, initial: StateName) {
    super(name);
    this.initial = initial;
  }

  enter(guard: YukaGuard): void {
    super.enter(guard);
    guard.inner.changeTo(this.initial);
  }

  exit(guard: YukaGuard): void {
    close(guard.inner);
    super.exit(guard);
  }
}

class Idle extends Parent {
  execute(guard: YukaGuard): void {
    if (guard.conditions & SEE_ENEMY) guard.middle.changeTo('COMBAT');
    else if (guard.conditions & SUSPICIOUS) guard.middle.changeTo('ALERT');
    else guard.inner.update();
  }
}

class Alert extends Parent {
  execute(guard: YukaGuard): void {
    if (guard.conditions & SEE_ENEMY) guard.middle.changeTo('COMBAT');
    else if (!(guard.conditions & SUSPICIOUS)) guard.middle.changeTo('IDLE');
    else guard.inner.update();
  }
}

class Combat extends Parent {
  execute(guard: YukaGuard): void {
    if (!(guard.conditions & SEE_ENEMY)) guard.middle.changeTo('ALERT');
    else guard.inner.update();
  }
}

class Leaf extends Traced {
  condition: number;
  leavesOn: number;
  next: StateName;

  constructor(name: StateName, condition: number, leavesWhenSet: boolean, next: StateName) {
    super(name);
    this.condition = condition;
    this.leavesOn = leavesWhenSet ? condition : 0;
    this.next = next;
  }

  execute(guard: YukaGuard): void {
    if ((guard.conditions & this.condition) === this.leavesOn) guard.inner.changeTo(this.next);
  }
}

const STATES = new Map<StateName, Traced>([
  ['UP', new Up('UP')],
  ['KNOCK', new Knock('KNOCK')],
  ['IDLE', new Idle('IDLE', 'STAND')],
  ['ALERT', new Alert('ALERT', 'SEARCH')],
  ['COMBAT', new Combat('COMBAT', 'ATTACK')],
  ['STAND', new Leaf('STAND', HAS_ROUTE, true, 'PATROL')],
  ['PATROL', new Leaf('PATROL', HAS_ROUTE, false, 'STAND')],
  ['SEARCH', new Leaf('SEARCH', HEARD_NOISE, true, 'LOOK')],
  ['LOOK', new Leaf('LOOK', HEARD_NOISE, false, 'SEARCH')],
  ['ATTACK', new Leaf('ATTACK', UNDER_FIRE, true, 'COVER')],
  ['COVER', new Leaf('COVER', UNDER_FIRE, false, 'ATTACK')],
]);

export class YukaGuard {
  conditions = 0;
  changed = false;
  outer = new StateMachine(this);
  middle = new StateMachine(this);
  inner = new StateMachine(this);
  traces: Int32Array;
  id: number;

  constructor(traces: Int32Array, id: number) {
    this.traces = traces;
    this.id = id;
    for (const machine of [this.outer, this.middle, this.inner]) machine.states = STATES;
    this.outer.changeTo('UP');
  }

  /** Updates until the state settles, as one think does. */
  update(): void {
    do {
      this.changed = false;
      this.outer.update();
    } while (this.changed);
  }
}
