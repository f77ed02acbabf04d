import { endings } from './endings.ts';

endings()
  .catch((error) => `${error}\n${error.stack}`)
  .then((found) => {
    const body = JSON.stringify({ browser: navigator.userAgent, found });
    return fetch(new URLSearchParams(location.search).get('report'), { method: 'POST', mode: 'no-cors', body });
  });
