// Piscina loads its worker with `require`, and Node aborts if a thread is ended while it is requiring an ES module.
module.exports = import('./pool-worker.js').then((worker) => worker.default);
