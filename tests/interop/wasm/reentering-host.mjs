// Calls the exports of reentered.ll, and checks what an exception that leaves one leaves behind.
import assert from 'node:assert';
import {readFileSync} from 'node:fs';

const said = [], locals = [];
const actions = [
  () => { throw new Error('escaped'); },
  () => assert.throws(() => exports.catches(0), /escaped/),
  () => {
    try {
      exports.throws();
    } finally {
      assert.throws(exports.plain, /escaped/); // its frame must not take the thrown object's place
      new Uint8Array(exports.memory.buffer, locals.pop(), 4096).fill(0xFF);
    }
  },
];
const env = {
  host: (request, local) => {
    locals.push(local);
    actions[request]();
  },
  printf: (pattern, extra) => said.push(new DataView(exports.memory.buffer).getInt32(extra, true)),
  'ehc.terminate': () => { throw new Error('terminated'); },
};
const {exports} = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])), {env});

for (const call of [exports.plain, () => exports.catches(0)]) {
  for (let i = 0; i < 3; i++) assert.throws(call, /escaped/);
  assert.equal(new Set(locals.splice(0)).size, 1, 'each call has its frame in the same place');
}
assert.deepEqual(said.splice(0), [0, 0, 0], 'a catch that is left destroys its object');
assert.throws(exports.throws, /terminated/, 'no dead frame is left to catch anything');

exports.catches(1);
assert.deepEqual(said.splice(0), [0, 1], 'a catch outside the host goes on');
assert.equal(exports.surrounds(2), 7, 'an exception of the module passes through the host');
assert.deepEqual(said.splice(0), [7]);
assert.throws(exports.cleans, /escaped/);
assert.deepEqual(said, [9]);
