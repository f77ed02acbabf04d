import { render } from 'preact';
import { hashWorld } from '../sim/index.ts';
import { start } from './start.ts';
import { session, view, work } from './state.ts';
import { App } from './ui/app.tsx';
import './styles/base.css';
import './styles/layout.css';
import './styles/stage.css';
import './styles/timeline.css';
import './styles/panels.css';
import './styles/work.css';

// For the browser's console, and for tests.
Object.assign(window, {
  heistlab: {
    get session() {
      return session.value;
    },
    get work() {
      return work.value;
    },
    get view() {
      return view.value;
    },
    hashWorld,
  },
});

render(<App />, document.body);
void start();
