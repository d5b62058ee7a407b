-- Tells an edited export from the one that was written. It goes by values, so reformatting does not count.
local MODULUS = require("statewick.random").MODULUS
local json = require("statewick.json")

---@type fun(digest: number, following: number): number
local function mixed(digest, following)
    return (digest * 48271 + following) % MODULUS
end

---@type fun(digest: number, following: number): number
local function scrambled(digest, following)
    local joined = mixed(digest, following)
    local low = joined % 65536
    return (joined + low * low) % MODULUS
end

---@type fun(number: number): number
local function digest_of_number(number)
    local whole, doublings = math.abs(number * 1.0), 0
    while whole ~= math.floor(whole) do
        whole, doublings = whole * 2, doublings + 1
    end
    return mixed(mixed(number < 0 and 5 or 4, doublings), math.fmod(whole, MODULUS))
end

---@type fun(text: string): number
local function digest_of_text(text)
    local digest = 6.0
    for position = 1, #text do
        digest = mixed(digest, text:byte(position))
    end
    return digest
end

---@param value any
---@param omitted? string A key that does not count.
---@return number
local function digest_of(value, omitted)
    if type(value) == "number" then
        return digest_of_number(value)
    elseif type(value) == "string" then
        return digest_of_text(value)
    elseif json.is_list(value) then
        local digest = 7.0
        for _, item in ipairs(value) do
            digest = scrambled(digest, digest_of(item))
        end
        return digest
    elseif json.is_object(value) then
        local sum = 8.0
        for key, item in pairs(value) do
            if key ~= omitted then
                sum = (sum + scrambled(digest_of_text(key), digest_of(item))) % MODULUS
            end
        end
        return sum
    end
    return value == json.null and 1 or value and 3 or 2
end

---@param root table
---@return boolean
return function(root)
    return root.checksum == nil or root.checksum == digest_of(root, "checksum")
end
