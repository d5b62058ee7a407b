// The generator of the language. Every step is exact in a double, so each runtime gets the same sequence.

export const MODULUS = 2147483647;

/** @param {number} state */
export function nextRandom(state) {
    return (state * 48271) % MODULUS;
}

/** @param {number} seed */
export function seeded(seed) {
    let state = (seed % (MODULUS - 1)) + 1;
    for (let round = 0; round < 3; ++round) {
        const drawn = nextRandom(state);
        const low = drawn % 65536;
        state = ((drawn + low * low) % (MODULUS - 1)) + 1;
    }
    return state;
}
