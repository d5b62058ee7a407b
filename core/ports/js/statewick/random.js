// The generator of the language. Every step is exact in a double, so each runtime gets the same sequence.

export const MODULUS = 2147483647;

/**
 * For a number past 32 bits, `%` is several times slower. This is exact while the quotient is below 2 ** 20.
 * @type {(number: number, divisor: number) => number}
 */
function remainder(number, divisor) {
    return (number - Math.floor(number / divisor) * divisor) | 0;
}

/** @param {number} state */
export function nextRandom(state) {
    return remainder(state * 48271, MODULUS);
}

/** @param {number} seed */
export function seeded(seed) {
    let state = ((seed % (MODULUS - 1)) + 1) | 0;
    for (let round = 0; round < 3; ++round) {
        const drawn = nextRandom(state);
        const low = drawn % 65536;
        state = remainder(drawn + low * low, MODULUS - 1) + 1;
    }
    return state;
}
