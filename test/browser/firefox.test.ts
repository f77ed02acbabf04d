import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { folderWith, start } from '../support/command.ts';
import { servePage } from '../support/page.ts';
import { describeWithFirefox, FIREFOX } from '../support/programs.ts';
import { endings } from './firefox-page/endings.ts';

/** Whatever Firefox asks of the outside world goes to the test's own port, which ignores it. */
function offlineProfile(port) {
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
    'network.dns.forceResolve': '127.0.0.1',
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'datareporting.healthreport.uploadEnabled': false,
    'dom.max_script_run_time': 0,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  return folderWith({ 'user.js': lines.join('\n') });
}

// Playwright drives only its own build of Firefox, so the page reports by itself.
describeWithFirefox('in Firefox', () => {
  it('a seed of each scene ends on the same hash as in Node', async () => {
    const site = await servePage('test/browser/firefox-page');
    const inbox = createServer((request, response) => {
      if (request.url !== '/report') return response.writeHead(404).end();
      json(request).then((report) => response.end(() => inbox.emit('report', report)));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => Promise.all([site.close(), inbox.close()]));
    await once(inbox, 'listening');
    const { port } = inbox.address();

    const profile = offlineProfile(port);
    const url = `${site.url}?report=http://127.0.0.1:${port}/report`;
    const env = { HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' };
    const firefox = start(FIREFOX, ['--headless', '--no-remote', '--profile', profile, url], { env });
    const quit = firefox.ended.then(({ stderr }) => [{ browser: `It quit: ${stderr}` }]);
    const [{ browser, found }] = await Promise.race([once(inbox, 'report'), quit]);
    firefox.child.kill();
    await firefox.ended;

    expect(browser).toMatch(/Gecko\/\d+ Firefox\//);
    expect(found).toEqual(await endings());
  });
});
