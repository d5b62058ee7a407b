-- The generator of the language. Every step is exact in a double, so each runtime gets the same sequence.
local random = {}

random.MODULUS = 2147483647

---@param state integer
---@return integer
function random.next(state)
    return state * 48271 % random.MODULUS
end

---@param seed integer
---@return integer state
function random.seeded(seed)
    local state = seed % (random.MODULUS - 1) + 1
    for _ = 1, 3 do
        local drawn = random.next(state)
        local low = drawn % 65536
        state = (drawn + low * low) % (random.MODULUS - 1) + 1
    end
    return state
end

return random
