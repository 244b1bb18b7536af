// usage: node graphs.mjs SEED COUNT
//
// Prints a subject for prelude/thrown.ll: functions whose branches, unwind edges and catchrets go
// anywhere that the IR allows. Toy code is too well nested to have irreducible loops through pads.
let state = Number(process.argv[2]), names = 0;
const count = Number(process.argv[3]), lines = [];
const PERSONALITY = 'personality ptr @__CxxFrameHandler3', MAX_DEPTH = 2;

function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state >>> 16) % limit;
}

const pick = choices => choices[below(choices.length)];
const labels = length => Array.from({length}, () => `b${++names}`);
const unwind = pad => pad ? `unwind label %${pad}` : 'unwind to caller';
const bundle = token => token === 'none' ? '' : `[ "funclet"(token ${token}) ]`;

function putCall(callee, token, pad) {
  const [next] = labels(1), call = `void @${callee}(i32 ${names}) ${bundle(token)}`;
  lines.push(pad ? `invoke ${call} to label %${next} ${unwind(pad)}\n${next}:` : `call ${call}`);
}

// Some cleanups hold a loop, and a way to a dead end that is never taken.
function putCleanup(name, parent, next) {
  const token = `%${name}.pad`, [loop, end, dead] = labels(3);
  lines.push(`${name}:`, `${token} = cleanuppad within ${parent} []`, `br label %${loop}`, `${loop}:`);
  putCall('say', token, null);
  if (below(2)) {
    lines.push(`%${loop}.way = call i32 @choose(i32 2) ${bundle(token)}`);
    lines.push(`switch i32 %${loop}.way, label %${end} [ i32 1, label %${loop} i32 3, label %${dead} ]`);
    lines.push(`${dead}:`, 'unreachable', `${end}:`);
  }
  lines.push(`cleanupret from ${token} ${unwind(next)}`);
}

// Returns its token.
function openCatch(name, parent, next) {
  const token = `%${name}.pad`;
  lines.push(`${name}:`, `%${name}.try = catchswitch within ${parent} [label %${name}.catch] ${unwind(next)}`);
  lines.push(`${name}.catch:`, `${token} = catchpad within %${name}.try [ptr @int, i32 0, ptr null]`);
  return token;
}

function putCatch(name, parent, next, continuations, depth) {
  const token = openCatch(name, parent, next);
  putFunclet(token, next, depth + 1, () => `catchret from ${token} to label %${pick(continuations)}`);
}

// The body of a function or of a catch. Exceptions leave it for `outside`, and @choose in the end gives 0.
function putFunclet(token, outside, depth, leave) {
  const blocks = labels(1 + below(depth === 0 ? 8 : 3)), exits = labels(2);
  const pads = labels(depth === MAX_DEPTH ? 0 : below(depth === 0 ? 6 : 3)), targets = [...blocks, ...blocks, ...exits];
  const putBranch = () => {
    const cases = labels(1 + below(3)).map((_, i) => `i32 ${i + 1}, label %${pick(targets)}`);
    lines.push(`%way${names} = call i32 @choose(i32 ${cases.length}) ${bundle(token)}`);
    lines.push(`switch i32 %way${names}, label %${pick(exits)} [ ${cases.join(' ')} ]`);
  };
  putBranch();
  for (const block of blocks) {
    lines.push(`${block}:`);
    for (let calls = 1 + below(2); calls > 0; calls--) putCall(pick(['step', 'risk']), token, pick([...pads, outside]));
    putBranch();
  }
  for (const exit of exits) lines.push(`${exit}:`, leave());
  pads.forEach((pad, i) => {
    const next = pick([...pads.slice(i + 1), outside]);
    if (below(2)) putCleanup(pad, token, next);
    else putCatch(pad, token, next, targets, depth);
  });
}

lines.push(`@dice = internal global i32 0
@fuel = internal global i32 0

; A number from 1 to %limit, or 0 once the fuel is gone.
define i32 @choose(i32 %limit) nounwind {
  %old = load i32, ptr @dice
  %product = mul i32 %old, 1664525
  %new = add i32 %product, 1013904223
  store i32 %new, ptr @dice
  %high = lshr i32 %new, 16
  %rest = urem i32 %high, %limit
  %choice = add i32 %rest, 1
  %fuel = load i32, ptr @fuel
  %less = sub i32 %fuel, 1
  store i32 %less, ptr @fuel
  %has_fuel = icmp sgt i32 %fuel, 0
  %result = select i1 %has_fuel, i32 %choice, i32 0
  ret i32 %result
}

define void @risk(i32 %n) {
  call void @say(i32 %n)
  %choice = call i32 @choose(i32 2)
  %throws = icmp eq i32 %choice, 1
  br i1 %throws, label %throw, label %done
throw:
  call void @throw(i32 %n, ptr @int.info)
  unreachable
done:
  ret void
}`);

for (let i = 0; i < count; i++) {
  lines.push(`define void @graph${i}(i32 %number) ${PERSONALITY} {`, 'store i32 25, ptr @fuel');
  putFunclet('none', null, 0, () => 'ret void');
  lines.push('}');
}

lines.push(`define void @subject() ${PERSONALITY} {`, `store i32 ${below(65536)}, ptr @dice`);
for (let i = 0; i < count; i++) {
  const [pad, next] = labels(2);
  putCall(`graph${i}`, 'none', pad);
  lines.push(`br label %${next}`);
  const token = openCatch(pad, 'none', null);
  lines.push(`catchret from ${token} to label %${next}`, `${next}:`);
}
lines.push('ret void', '}');
console.log(lines.join('\n'));
