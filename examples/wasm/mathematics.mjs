// The functions of C's mathematics library that LLVM's intrinsics become.

// A finite double as integer * 2 ** exponent.
function split(number) {
  const bits = new DataView(Float64Array.of(number).buffer).getBigUint64(0, true);
  const biased = Number(bits >> 52n & 0x7FFn), fraction = BigInt.asUintN(52, bits);
  const integer = biased === 0 ? fraction : fraction | 1n << 52n;
  return {integer: number < 0 ? -integer : integer, exponent: Math.max(biased, 1) - 1075};
}

const magnitude = integer => integer < 0n ? -integer : integer;
const width = integer => magnitude(integer).toString(2).length;
const FLOAT = {digits: 24, least: -149}, DOUBLE = {digits: 53, least: -1074};

// The nearest number of a format to integer * 2 ** exponent, with ties going to the even one.
function nearest(integer, exponent, {digits, least}) {
  const dropped = Math.max(width(integer) - digits, least - exponent, 0), unit = 1n << BigInt(dropped);
  const kept = magnitude(integer) / unit, twiceTheRest = 2n * (magnitude(integer) % unit);
  const goesUp = twiceTheRest > unit || (twiceTheRest === unit && kept % 2n === 1n);
  return (integer < 0n ? -1 : 1) * Number(kept + BigInt(goesUp)) * 2 ** (exponent + dropped);
}

const isOrdinary = number => Number.isFinite(number) && number !== 0;

function fma(a, b, c, format) {
  if (!isOrdinary(a) || !isOrdinary(b)) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const [x, y, z] = [a, b, c].map(split), exponent = Math.min(x.exponent + y.exponent, z.exponent);
  const product = x.integer * y.integer << BigInt(x.exponent + y.exponent - exponent);
  return nearest(product + (z.integer << BigInt(z.exponent - exponent)), exponent, format);
}

function ldexp(number, power) {
  const {integer, exponent} = split(number), FAR = 4096;
  return isOrdinary(number) ? nearest(integer, exponent + Math.min(Math.max(power, -FAR), FAR), DOUBLE) : number;
}

const withSignOf = (model, size) => model < 0 || Object.is(model, -0) ? -size : size;
const round = number => withSignOf(number, Math.round(Math.abs(number)));
const rint = number => Math.abs(number % 1) === 0.5 ? 2 * round(number / 2) : round(number);
const toLong = whole => Number.isFinite(whole) ? BigInt(whole) : 0n;

export function mathematicalFunctions(memory) {
  const asInMath = 'acos asin atan atan2 ceil cos cosh exp floor log log10 log2 sin sinh sqrt tan tanh trunc';
  const forBothTypes = {
    ...Object.fromEntries(asInMath.split(' ').map(name => [name, Math[name]])),
    rint,
    round,
    exp2: number => 2 ** number,
    fabs: Math.abs,
    fmod: (a, b) => a % b,
    nearbyint: rint,
    pow: (a, b) => a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b,
  };
  return {
    ...forBothTypes,
    ...Object.fromEntries(Object.entries(forBothTypes).map(([name, body]) => [`${name}f`, body])),
    abs: Math.abs,
    fma: (a, b, c) => fma(a, b, c, DOUBLE),
    fmaf: (a, b, c) => fma(a, b, c, FLOAT),
    ldexp,
    llround: number => toLong(round(number)),
    llrint: number => toLong(rint(number)),
    frexp: (number, address) => {
      const {integer, exponent} = split(number), power = isOrdinary(number) ? exponent + width(integer) : 0;
      memory.view.setInt32(address >>> 0, power, true);
      return ldexp(number, -power);
    },
    modf: (number, address) => {
      memory.view.setFloat64(address >>> 0, Math.trunc(number), true);
      return Math.abs(number) === Infinity ? withSignOf(number, 0) : number % 1;
    },
  };
}
