import { describe, it } from 'vitest';
import which from 'which';

function onPath(...names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

export const CHROMIUM = onPath('chromium', 'chromium-browser', 'google-chrome', 'chrome');
export const FIREFOX = onPath('firefox-esr', 'firefox');
export const REDIS = onPath('redis-server');

function describeWith(program, path) {
  return (title: string, body: () => void) => {
    if (path) return describe(title, body);
    it(title, ({ skip }) => {
      if (process.env.CI === 'true') throw new Error(`${program} is not on PATH, and CI must run these tests.`);
      process.stderr.write(`SKIPPED "${title}": ${program} is not on PATH.\n`);
      skip();
    });
  };
}

/** Like `describe`. Without the program the tests are skipped with a notice, or fail under CI=true. */
export const describeWithChromium = describeWith('chromium', CHROMIUM);
export const describeWithFirefox = describeWith('firefox', FIREFOX);
export const describeWithRedis = describeWith('redis-server', REDIS);
